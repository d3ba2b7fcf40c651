//! Telling when a buffer that a burst of work made large is no longer worth keeping.

/// The recordings in a row for which a buffer may be far too large.
const PATIENCE: u32 = 8;
/// No buffer is given up for so few bytes.
const TRIFLE: u64 = 1 << 18;

#[derive(Debug, Default)]
pub(super) struct Idleness(u32);

impl Idleness {
    /// Notes what one more recording needs of a buffer. Returns whether to give that buffer up.
    pub fn is_over(&mut self, bytes: u64, needed: u64) -> bool {
        self.0 = if bytes > 4 * needed + TRIFLE { self.0.saturating_add(1) } else { 0 };
        self.0 >= PATIENCE
    }
}
