//! Temperature, which multiplies the running one.

use super::kind::{Kept, Kind, Pass};
use crate::math::real::Real;

pub(super) const KIND: Kind =
    Kind { name: "temperature", only_cuts_the_tail: false, passes: &[Pass::Rule] };

pub(super) fn apply(kept: &mut dyn Kept, temperature: f32) {
    kept.heat(Real::from_f32(temperature));
}
