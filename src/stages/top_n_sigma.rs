//! Top-n-sigma: the logits within some standard deviations of the first.

use super::kind::{Kept, Kind, Measure, Pass};
use crate::math::distance::key_within;
use crate::math::real::Real;
use crate::math::sums::{SIGMA_RANGE, SQUARE_SHIFT, Spread};

pub(super) const KIND: Kind = Kind {
    name: "top_n_sigma",
    only_cuts_the_tail: true,
    passes: &[
        Pass::Rule,
        Pass::Measure(Measure::Ends),
        Pass::Rule,
        Pass::Measure(Measure::Offsets),
        Pass::Rule,
        Pass::Measure(Measure::Squares),
        Pass::Rule,
    ],
};

pub(super) fn apply(kept: &mut dyn Kept, deviations: f32) {
    let first = kept.first_key();
    let floor = key_within(first, Real::new(SIGMA_RANGE.into(), 0));
    let mut lowest = first;
    kept.for_each_key(&mut |key| lowest = if key >= floor { lowest.min(key) } else { lowest });
    let spread = Spread::new(first, lowest);
    let mut mean_of = |term: &dyn Fn(u32) -> u64, exponent| {
        let (mut sum, mut count) = (0, 0);
        kept.for_each_key(&mut |key| {
            if key >= lowest {
                (sum, count) = (sum + term(key), count + 1);
            }
        });
        Real::new(sum, exponent) / Real::new(count, 0)
    };
    let mean = mean_of(&|key| spread.offset(key).into(), 0).to_fixed(0);
    let variance = mean_of(&|key| spread.square(key, mean), SQUARE_SHIFT as i32 - 2 * spread.shift);
    kept.keep_from(key_within(first, Real::from_f32(deviations) * variance.sqrt()));
}
