//! Epsilon sampling: a least probability.

use super::kind::{Kept, Kind, Measure, Pass};
use crate::math::sums::probability_reach;

pub(super) const KIND: Kind = Kind {
    name: "epsilon",
    only_cuts_the_tail: true,
    passes: &[Pass::Measure(Measure::Mass), Pass::Rule],
};

pub(super) fn apply(kept: &mut dyn Kept, least: f32) {
    kept.keep_in_reach(probability_reach(least, kept.mass()));
}
