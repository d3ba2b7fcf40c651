//! A temperature that rises with the entropy.

use super::kind::{Kept, Kind, Measure, Pass};
use crate::math::fixed::{exp2_neg, log2};
use crate::math::real::Real;

pub(super) const KIND: Kind = Kind {
    name: "dynamic_temperature",
    only_cuts_the_tail: false,
    passes: &[Pass::Measure(Measure::Entropy), Pass::Rule],
};

pub(super) fn apply(kept: &mut dyn Kept, middle: f32, range: f32, exponent: f32) {
    let sums = kept.sums();
    if sums.count == 1 {
        return;
    }
    let [middle, range, exponent] = [middle, range, exponent].map(Real::from_f32);
    let (low, high) = ((middle - range).max(Real::ZERO), middle + range);
    let evenness = sums.entropy() / log2(Real::new(sums.count.into(), 0));
    let power = if evenness.is_zero() && !exponent.is_zero() {
        Real::ZERO
    } else if evenness.is_zero() || !evenness.is_below(Real::ONE) {
        Real::ONE
    } else {
        exp2_neg(log2(evenness) * exponent)
    };
    kept.heat(low + (high - low) * power);
}
