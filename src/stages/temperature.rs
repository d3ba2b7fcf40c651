//! Temperature, which multiplies the running one.

use super::Stage;
use super::kind::{Form, Kind, Pass};
use super::range::NON_NEGATIVE;
use crate::math::real::Real;

pub(super) const KIND: Kind = Kind {
    name: "temperature",
    code: 0,
    fields: &[("", Form::Real(NON_NEGATIVE))],
    build: |values| Stage::Temperature(values.real(0)),
    is_off: |_| false,
    only_cuts_the_tail: false,
    rule: |kept, values, _| kept.heat(Real::from_f32(values.real(0))),
    passes: &[Pass::Rule],
};
