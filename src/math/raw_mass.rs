//! The mass of a row as it was read, in a form that the scan can sum before it knows the row's first.
//!
//! Each tile is weighed against its own first token, and the tiles are joined afterwards. No token
//! depends on this, only raw log-probabilities.

use super::distance::{Scale, key_within, scaled_logit};
use super::fixed::{MANTISSA_BITS, WEIGHT_BITS, exp2_parts};
use super::key::Key;
use super::real::Real;

pub const TILE_TOKENS: u32 = 8192;
/// Gaps between logits have this many fractional bits, and a step of the powers takes this many.
pub const GAP_BITS: u32 = 20;
pub const STEP_BITS: u32 = 16;
/// A step as a distance.
pub const STEP_DISTANCE: u32 = 1_512_775;
/// The last power is 0.
pub const POWERS: u32 = 336;
/// A minimax fit of `(1 − e^−x) / x` within a step, as `start − fall · x` in Q16.
pub const SLOPE_START: u32 = 65_526;
pub const SLOPE_FALL: u32 = 31_975;

/// Weighs the tokens of a tile.
#[derive(Clone, Copy, Debug)]
pub struct TileScale {
    first: u32,
    /// Lower keys weigh nothing.
    pub near: Key,
}

impl TileScale {
    /// `first` is not masked.
    pub fn new(first: Key) -> Self {
        let near = key_within(first, Real::new(POWERS.into(), STEP_BITS as i32 - GAP_BITS as i32));
        Self { first: scaled_logit(first, GAP_BITS as i32), near }
    }

    /// `e^(logit − first)`, with `MANTISSA_BITS` fractional bits.
    #[inline(always)]
    pub fn weight(self, key: Key) -> u32 {
        const FARTHEST: u32 = (POWERS - 1) << STEP_BITS;
        let gap = self.first.wrapping_sub(scaled_logit(key, GAP_BITS as i32));
        let gap = if key < self.near { FARTHEST } else { gap.min(FARTHEST) };
        let (power, rest) = (power(gap >> STEP_BITS), gap % (1 << STEP_BITS));
        let fall = (rest * (SLOPE_START - ((rest * SLOPE_FALL) >> GAP_BITS))) >> 16;
        (power - (((power >> 15) * fall) >> 5)) >> (power % 32)
    }
}

/// The mantissa of `e^−steps`, with its halvings in the last five bits.
#[inline(always)]
fn power(steps: u32) -> u32 {
    let (mantissa, halvings) = exp2_parts(steps * STEP_DISTANCE);
    (mantissa & !31) | halvings.min(31)
}

/// What a tile with this first key and this sum of weights adds to the row's mass.
pub fn joined(row: Scale, first: Key, sum: u64) -> u64 {
    let (mantissa, halvings) = exp2_parts(row.distance(first));
    let product = u128::from(sum) * u128::from(mantissa);
    (product >> (2 * MANTISSA_BITS - WEIGHT_BITS)) as u64 >> halvings.min(63)
}
