//! Penalties whose occurrences weigh less as they age.

use super::distance::FAR;
use super::fixed::{FRACTION_BITS, WEIGHT_BITS, log2, weight};
use super::key::key_to_f32;
use super::penalty::Penalties;
use super::real::{Real, Rounding};

/// All occurrences past the horizon weigh less than 2^−this together.
const TAIL_BITS: u64 = 22;

#[derive(Clone, Copy, Debug)]
pub struct Decay {
    /// Halvings for each token of age.
    pub rate: Real,
    /// The age from which an occurrence is left out.
    pub horizon: u32,
    pub of_presence: bool,
}

/// A token's occurrences within the horizon. The sums are exact, in any order.
#[derive(Clone, Copy, Debug, Default)]
pub struct Occurrences {
    mass: u64,
    oldest: u32,
    count: u32,
}

impl Decay {
    pub fn new(factor: f32, of_presence: bool) -> Self {
        let rate = -log2(Real::from_f32(factor));
        if rate.is_zero() {
            return Self { rate, horizon: u32::MAX, of_presence };
        }
        // The tail is its first weight over 1 − factor, and that is at least half of min(rate, 1).
        let bits = Real::new(TAIL_BITS + 1, 0) + (-log2(rate)).max(Real::ZERO);
        Self { rate, horizon: (bits / rate).to_fixed(0).saturating_add(1), of_presence }
    }

    fn weight(&self, age: u32) -> u64 {
        weight((self.rate * Real::new(age.into(), 0)).to_fixed(FRACTION_BITS as i32).min(FAR))
    }

    pub fn add(&self, to: &mut Occurrences, age: u32) {
        *to = Occurrences {
            mass: to.mass + self.weight(age),
            oldest: to.oldest.max(age),
            count: to.count + 1,
        };
    }

    /// What is taken from a token that occurs `count` times at any age.
    pub fn amount(&self, penalties: &Penalties, near: Occurrences, count: u32) -> f32 {
        let (presence, frequency) = match self.of_presence {
            false => (1 << WEIGHT_BITS, near.mass),
            true if near.count < count => (0, near.mass),
            true => (self.weight(near.oldest), near.mass - self.weight(near.oldest)),
        };
        let times =
            |penalty, mass| Real::from_f32(penalty) * Real::new(mass, -(WEIGHT_BITS as i32));
        let sum = times(penalties.presence, presence) + times(penalties.frequency, frequency);
        key_to_f32(sum.to_key(Rounding::NearestEven))
    }
}
