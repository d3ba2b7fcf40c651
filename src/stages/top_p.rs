//! Top-p, or nucleus sampling.

use super::kind::{Kept, Kind, Measure, Pass, Select};
use crate::math::sums::mass_share;

pub(super) const KIND: Kind = Kind {
    name: "top_p",
    only_cuts_the_tail: true,
    passes: &[Pass::Measure(Measure::Mass), Pass::Rule, Pass::Select(Select::Mass)],
};

pub(super) fn apply(kept: &mut dyn Kept, share: f32) {
    kept.keep_mass(mass_share(share, kept.mass()));
}
