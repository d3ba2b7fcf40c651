//! Adjustments to one logit. The host's IEEE f32 gives the same bits as the kernels' soft float.

use super::decay::{Decay, Occurrences};
use super::key::{KEY_MASKED, Key, key_from_f32, key_to_f32};

/// DRY's penalty stops growing at this power of its base.
pub const DRY_LARGEST_EXPONENT: u32 = 255;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Penalties {
    pub repetition: f32,
    pub frequency: f32,
    pub presence: f32,
}

/// What the parameters and the history say about one token.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    pub bias: f32,
    pub seen: bool,
    pub count: u32,
    pub near: Occurrences,
    pub dry: f32,
}

impl Penalties {
    pub const NONE: Self = Self { repetition: 1.0, frequency: 0.0, presence: 0.0 };

    pub fn adjust(&self, key: Key, tally: Tally, decay: Option<&Decay>) -> Key {
        if key == KEY_MASKED || tally.bias == f32::NEG_INFINITY {
            return KEY_MASKED;
        }
        let mut x = saturate(key_to_f32(key) + tally.bias);
        if tally.seen {
            x = saturate(if x > 0.0 { x / self.repetition } else { x * self.repetition });
        }
        if tally.count > 0 {
            let amount = match decay {
                Some(decay) => decay.amount(self, tally.near, tally.count),
                None => saturate(self.presence + saturate(self.frequency * tally.count as f32)),
            };
            x = saturate(x - amount);
        }
        key_from_f32(saturate(x - tally.dry))
    }
}

pub fn saturate(value: f32) -> f32 {
    value.clamp(f32::MIN, f32::MAX)
}
