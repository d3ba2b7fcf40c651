//! How far a logit lies below the first token still kept.

use super::fixed::{FRACTION_BITS, mul_fraction};
use super::key::{KEY_ZERO, Key};
use super::real::{Real, Rounding};

/// Distances saturate at 64 bits. A token this far weighs nothing and no noise lets it win.
pub const FAR: u32 = 64 << FRACTION_BITS;

/// The lowest key that is at least `first − gap`.
pub fn key_within(first: Key, gap: Real) -> Key {
    (Real::from_key(first) - gap).to_key(Rounding::Up)
}

/// `logit · 2^shift`, truncated toward zero, modulo 2^32.
#[inline(always)]
pub fn scaled_logit(key: Key, shift: i32) -> u32 {
    let magnitude = key.abs_diff(KEY_ZERO);
    let biased = (magnitude >> 23).max(1);
    let significand = magnitude - ((biased - 1) << 23);
    let left = biased as i32 - 150 + shift;
    let scaled = significand.unbounded_shl(left as u32) | significand.unbounded_shr(-left as u32);
    if key < KEY_ZERO { scaled.wrapping_neg() } else { scaled }
}

/// Turns keys into distances from one first token at one temperature.
#[derive(Clone, Copy, Debug)]
pub struct Scale {
    first: Key,
    /// Bits of distance for each unit of logit.
    rate: Real,
    shift: i32,
    first_scaled: u32,
    /// Keys from here up differ from the first by about 2^31 at most, so wrapping is harmless.
    near: Key,
}

impl Scale {
    pub fn new(first: Key, temperature: Real) -> Self {
        let rate = Real::LOG2_E / temperature;
        let shift = rate.exponent + 32 + FRACTION_BITS as i32;
        Self {
            first,
            rate,
            shift,
            first_scaled: scaled_logit(first, shift),
            near: key_within(first, Real::new(1, 31 - shift)),
        }
    }

    /// `(first − logit) / temperature` in bits, up to [`FAR`]. Meaningless above the first.
    #[inline(always)]
    pub fn distance(&self, key: Key) -> u32 {
        let gap = self.first_scaled.wrapping_sub(scaled_logit(key, self.shift));
        let distance = mul_fraction(gap.min(i32::MAX as u32) as i32, self.rate.mantissa) as u32;
        if key < self.near { FAR } else { distance.min(FAR) }
    }

    /// `−log2` of a token's probability, at any distance.
    pub fn surprise(&self, key: Key, log_total: Real) -> Real {
        (Real::from_key(self.first) - Real::from_key(key)) * self.rate + log_total
    }

    /// A token's log-probability, as the key of an f32.
    pub fn logprob(&self, key: Key, log_total: Real) -> Key {
        (-self.surprise(key, log_total) * Real::LN_2).to_key(Rounding::NearestEven)
    }

    /// The lowest key at most `reach` bits below the first. A negative reach admits none.
    pub fn key_in_reach(&self, reach: Real) -> Key {
        if reach.negative { self.first + 1 } else { key_within(self.first, reach / self.rate) }
    }
}
