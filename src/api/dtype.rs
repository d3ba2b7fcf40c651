//! The number formats of logits.

/// The number format of logits. Each is read exactly.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Dtype {
    /// IEEE binary32.
    #[default]
    F32,
    /// IEEE binary16.
    F16,
    /// The top half of a binary32.
    Bf16,
}

impl Dtype {
    /// Bytes in one logit.
    pub fn size(self) -> u32 {
        if self == Self::F32 { 4 } else { 2 }
    }
}
