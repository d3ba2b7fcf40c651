//! XTC, which excludes the top choices at some steps.

use super::kind::{Kept, Kind, Measure, Pass};
use crate::math::sums::{mass_share, probability_reach};

pub(super) const KIND: Kind = Kind {
    name: "xtc",
    only_cuts_the_tail: false,
    passes: &[Pass::Measure(Measure::Mass), Pass::Rule, Pass::Measure(Measure::Ends), Pass::Rule],
};

/// `coin` is 64 random bits.
pub(super) fn apply(kept: &mut dyn Kept, probability: f32, threshold: f32, coin: u64) {
    if coin >> 1 < mass_share(probability, 1 << 63) {
        let reach = probability_reach(threshold, kept.mass());
        kept.drop_until_last_from(kept.scale().key_in_reach(reach));
    }
}
