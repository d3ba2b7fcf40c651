//! Each stage's threshold, from the sums over the interval. Entropies and reaches are in bits.

use super::distance::{key_within, scaled_logit};
use super::fixed::{FRACTION_BITS, WEIGHT_BITS, exp2_neg, log2, weight};
use super::key::{Key, key_from_f32};
use super::noise::{Noise, STREAM_COIN};
use super::real::{Real, Rounding};

/// A running temperature below this keeps only the first token.
pub(crate) const GREEDY_BELOW: f32 = 1e-5;
/// Top-n-sigma leaves logits farther than this below the first out of σ.
pub(crate) const SIGMA_RANGE: u32 = 1000;
/// Squares lose this many bits, so that 2^20 of them fit in 64.
pub(crate) const SQUARE_SHIFT: u32 = 19;
/// Reaches every f32 at any temperature.
pub(crate) const ENDLESS_EXPONENT: i32 = 1 << 16;

pub(crate) fn is_greedy(temperature: Real) -> bool {
    temperature.is_below(Real::from_f32(GREEDY_BELOW))
}

/// Exact sums over an interval, the same in any order.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Sums {
    pub mass: u64,
    /// The sum of weight times distance.
    pub moment: u64,
}

impl Sums {
    pub fn with(self, distance: u32) -> Self {
        let weight = weight(distance);
        let moment = (u128::from(weight) * u128::from(distance)) >> FRACTION_BITS;
        Self { mass: self.mass + weight, moment: self.moment + moment as u64 }
    }

    pub fn mean_distance(self) -> Real {
        Real::new(self.moment, 0) / Real::new(self.mass, 0)
    }

    pub fn entropy(self) -> Real {
        log_total(self.mass) + self.mean_distance()
    }

    /// The distance at which a token's surprise equals the entropy.
    pub fn typical_distance(self) -> u32 {
        self.mean_distance().to_fixed(FRACTION_BITS as i32)
    }
}

/// The surprise of the first token.
pub(crate) fn log_total(mass: u64) -> Real {
    log2(Real::new(mass, -(WEIGHT_BITS as i32)))
}

/// `⌈share · mass⌉`, exactly, for a share from 0 to 1.
pub(crate) fn mass_share(share: f32, mass: u64) -> u64 {
    let share = Real::from_f32(share);
    let product = u128::from(mass) * u128::from(share.mantissa);
    product.div_ceil(1 << share.exponent.unsigned_abs().min(96)) as u64
}

/// `−log2 probability`; endless for 0.
pub(crate) fn surprise_of(probability: f32) -> Real {
    let probability = Real::from_f32(probability);
    if probability.is_zero() { Real::new(1, ENDLESS_EXPONENT) } else { -log2(probability) }
}

/// How far below the first a token still has this probability.
pub(crate) fn probability_reach(probability: f32, mass: u64) -> Real {
    surprise_of(probability) - log_total(mass)
}

pub(crate) fn eta_reach(eta: f32, sums: Sums) -> Real {
    let surprise = surprise_of(eta);
    surprise.max(surprise * Real::new(1, -1) + sums.entropy()) - log_total(sums.mass)
}

/// The coin of the chain's `ordinal`-th XTC stage.
pub(crate) fn coin(noise: Noise, ordinal: u32, probability: f32) -> bool {
    noise.random(STREAM_COIN + ordinal) >> 1 < mass_share(probability, 1 << 63)
}

/// The factor of a dynamic temperature stage over `count` tokens, at least two.
pub(crate) fn dynamic_factor([middle, range, exponent]: [f32; 3], sums: Sums, count: u32) -> Real {
    let (middle, range) = (Real::from_f32(middle), Real::from_f32(range));
    let (low, high) = ((middle - range).max(Real::ZERO), middle + range);
    let evenness = sums.entropy() / log2(Real::new(count.into(), 0));
    let power = if evenness.is_zero() && exponent != 0.0 {
        Real::ZERO
    } else if evenness.is_zero() || !evenness.is_below(Real::ONE) {
        Real::ONE
    } else {
        exp2_neg(log2(evenness) * Real::from_f32(exponent))
    };
    low + (high - low) * power
}

/// Mirostat's μ before its first draw.
pub(crate) fn starting_mu(tau: f32, mu: Option<f32>) -> Key {
    key_from_f32(mu.unwrap_or(2.0 * tau))
}

pub(crate) fn next_mu(mu: Key, tau: f32, eta: f32, surprise: Real) -> Key {
    let step = Real::from_f32(eta) * (surprise - Real::from_f32(tau));
    (Real::from_key(mu) - step).to_key(Rounding::NearestEven)
}

/// The lowest key that counts toward σ.
pub(crate) fn sigma_floor(first: Key) -> Key {
    key_within(first, Real::new(SIGMA_RANGE.into(), 0))
}

/// Measures the logits from `first` down to `lowest` in units that make the span 31 bits.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Spread {
    first: Key,
    shift: i32,
}

impl Spread {
    pub fn new(first: Key, lowest: Key) -> Self {
        let span = Real::from_key(first) - Real::from_key(lowest);
        Self { first, shift: if span.is_zero() { 0 } else { -1 - span.exponent } }
    }

    pub fn offset(self, key: Key) -> u32 {
        scaled_logit(self.first, self.shift).wrapping_sub(scaled_logit(key, self.shift))
    }

    pub fn mean(offsets: u64, count: u32) -> u32 {
        (Real::new(offsets, 0) / Real::new(count.into(), 0)).to_fixed(0)
    }

    pub fn square(self, key: Key, mean: u32) -> u64 {
        u64::from(self.offset(key).abs_diff(mean)).pow(2) >> SQUARE_SHIFT
    }

    /// The lowest key within `n` deviations of the first.
    pub fn cut(self, n: f32, squares: u64, count: u32) -> Key {
        let exponent = SQUARE_SHIFT as i32 - 2 * self.shift;
        let variance = Real::new(squares, exponent) / Real::new(count.into(), 0);
        key_within(self.first, Real::from_f32(n) * variance.sqrt())
    }
}
