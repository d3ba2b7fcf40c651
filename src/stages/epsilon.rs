//! Epsilon sampling: a least probability.

use super::Stage;
use super::kind::{Form, Kind, Measure, Pass};
use super::range::UNIT;
use crate::math::sums::probability_reach;

pub(super) const KIND: Kind = Kind {
    name: "epsilon",
    code: 6,
    fields: &[("", Form::Real(UNIT))],
    build: |values| Stage::Epsilon(values.real(0)),
    is_off: |values| values.real(0) == 0.0,
    only_cuts_the_tail: true,
    rule: |kept, values, _| kept.keep_in_reach(probability_reach(values.real(0), kept.mass())),
    passes: &[Pass::Measure(Measure::Mass), Pass::Rule],
};
