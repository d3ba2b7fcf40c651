//! A copy of all that one draw reads, from which the reference can repeat it.

use crate::api::draw::{Drafts, Draw, Mask, Target, set_bits};
use crate::api::dtype::Dtype;
use crate::math::noise::BLOCK;

#[derive(Clone, Debug)]
pub struct DrawInputs {
    pub(crate) dtype: Dtype,
    /// The bytes of each row of logits. Empty if a row index on the device was out of range.
    pub(crate) rows: Vec<Vec<u8>>,
    pub(crate) masks: Vec<Option<Vec<u32>>>,
    pub(crate) drafts: Vec<u32>,
    pub(crate) target: Option<u32>,
}

impl DrawInputs {
    /// What the draw itself holds, if it is valid. The sampler adds what lies in buffers.
    pub(crate) fn of(draw: &Draw, dtype: Dtype, vocab: u32) -> Option<Self> {
        draw.validate(vocab).ok()?;
        let mask = |row| match draw.mask_of(row) {
            Mask::Ids(tokens) => {
                let mut bits = vec![0; vocab.div_ceil(BLOCK) as usize];
                set_bits(&mut bits, tokens);
                Some(bits)
            }
            Mask::Bits(words) => Some(words.to_vec()),
            Mask::All | Mask::Buffer(_) => None,
        };
        Some(Self {
            dtype,
            rows: Vec::new(),
            masks: (0..draw.rows()).map(mask).collect(),
            drafts: if let Drafts::Host(tokens) = draw.drafts {
                tokens.to_vec()
            } else {
                Vec::new()
            },
            target: if let Some(Target::Host(token)) = draw.target { Some(token) } else { None },
        })
    }

    /// Whether an id from a device buffer is out of range.
    pub(crate) fn has_invalid_id(&self, vocab: u32) -> bool {
        self.rows.is_empty() || self.drafts.iter().chain(&self.target).any(|&token| token >= vocab)
    }
}
