//! Locally typical sampling.

use super::kind::{Kept, Kind, Measure, Pass, Select};
use crate::math::fixed::FRACTION_BITS;
use crate::math::sums::mass_share;

pub(super) const KIND: Kind = Kind {
    name: "typical_p",
    only_cuts_the_tail: false,
    passes: &[Pass::Measure(Measure::Entropy), Pass::Rule, Pass::Select(Select::Nearest)],
};

pub(super) fn apply(kept: &mut dyn Kept, share: f32) {
    let sums = kept.sums();
    // At the mean distance, a token's surprise equals the entropy.
    let centre = sums.mean_distance().to_fixed(FRACTION_BITS as i32);
    kept.keep_nearest(centre, mass_share(share, sums.mass));
}
