//! Eta sampling: a least probability that falls as the entropy rises.

use super::kind::{Kept, Kind, Measure, Pass};
use crate::math::real::Real;
use crate::math::sums::{log_total, surprise_of};

pub(super) const KIND: Kind = Kind {
    name: "eta",
    only_cuts_the_tail: true,
    passes: &[Pass::Measure(Measure::Entropy), Pass::Rule],
};

pub(super) fn apply(kept: &mut dyn Kept, eta: f32) {
    let (sums, from_eta) = (kept.sums(), surprise_of(eta));
    let from_entropy = from_eta * Real::new(1, -1) + sums.entropy();
    kept.keep_in_reach(from_eta.max(from_entropy) - log_total(sums.mass));
}
