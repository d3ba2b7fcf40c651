//! What stages make of the sums over an interval. Entropies and reaches are in bits.

use super::distance::scaled_logit;
use super::fixed::{FRACTION_BITS, WEIGHT_BITS, log2, weight};
use super::key::{KEY_MASKED, Key, key_to_f32};
use super::real::{Real, Rounding};

/// A running temperature below this keeps only the first token.
pub const GREEDY_BELOW: f32 = 1e-5;
/// Top-n-sigma leaves logits farther than this below the first out of σ.
pub const SIGMA_RANGE: u32 = 1000;
/// Squares lose this many bits, so that 2^20 of them fit in 64.
pub const SQUARE_SHIFT: u32 = 19;
/// Reaches every f32 at any temperature.
pub const ENDLESS_EXPONENT: i32 = 1 << 16;

/// μ before mirostat's first draw.
pub const MU_UNSET: Key = KEY_MASKED;

pub fn is_greedy(temperature: Real) -> bool {
    temperature.is_below(Real::from_f32(GREEDY_BELOW))
}

/// Exact sums over an interval, the same in any order.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sums {
    pub mass: u64,
    /// The sum of weight times distance.
    pub moment: u64,
    pub count: u32,
}

impl Sums {
    pub fn with(self, distance: u32) -> Self {
        let weight = weight(distance);
        let moment = (u128::from(weight) * u128::from(distance)) >> FRACTION_BITS;
        Self {
            mass: self.mass + weight,
            moment: self.moment + moment as u64,
            count: self.count + 1,
        }
    }

    pub fn mean_distance(self) -> Real {
        Real::new(self.moment, 0) / Real::new(self.mass, 0)
    }

    pub fn entropy(self) -> Real {
        log_total(self.mass) + self.mean_distance()
    }

    /// As it is reported.
    pub fn entropy_in_nats(self) -> f32 {
        key_to_f32((self.entropy() * Real::LN_2).to_key(Rounding::NearestEven))
    }
}

/// The surprise of the first token.
pub fn log_total(mass: u64) -> Real {
    log2(Real::new(mass, -(WEIGHT_BITS as i32)))
}

/// `⌈share · mass⌉`, exactly, for a share from 0 to 1.
pub fn mass_share(share: f32, mass: u64) -> u64 {
    let share = Real::from_f32(share);
    let product = u128::from(mass) * u128::from(share.mantissa);
    product.div_ceil(1 << share.exponent.unsigned_abs().min(96)) as u64
}

/// `−log2 probability`; endless for 0.
pub fn surprise_of(probability: f32) -> Real {
    let probability = Real::from_f32(probability);
    if probability.is_zero() { Real::new(1, ENDLESS_EXPONENT) } else { -log2(probability) }
}

/// How far below the first a token still has this probability.
pub fn probability_reach(probability: f32, mass: u64) -> Real {
    surprise_of(probability) - log_total(mass)
}

/// Measures the logits from `first` down to `lowest` in units that make the span 31 bits.
#[derive(Clone, Copy, Debug)]
pub struct Spread {
    first: Key,
    pub shift: i32,
}

impl Spread {
    pub fn new(first: Key, lowest: Key) -> Self {
        let span = Real::from_key(first) - Real::from_key(lowest);
        Self { first, shift: if span.is_zero() { 0 } else { -1 - span.exponent } }
    }

    pub fn offset(self, key: Key) -> u32 {
        scaled_logit(self.first, self.shift).wrapping_sub(scaled_logit(key, self.shift))
    }

    pub fn square(self, key: Key, mean: u32) -> u64 {
        u64::from(self.offset(key).abs_diff(mean)).pow(2) >> SQUARE_SHIFT
    }
}
