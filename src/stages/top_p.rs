//! Top-p, or nucleus sampling.

use super::Stage;
use super::kind::{Form, Kind, Measure, Pass, Select};
use super::range::UNIT;
use crate::math::sums::mass_share;

pub(super) const KIND: Kind = Kind {
    name: "top_p",
    code: 2,
    fields: &[("", Form::Real(UNIT))],
    build: |values| Stage::TopP(values.real(0)),
    is_off: |values| values.real(0) == 1.0,
    only_cuts_the_tail: true,
    rule: |kept, values, _| kept.keep_mass(mass_share(values.real(0), kept.mass())),
    passes: &[Pass::Measure(Measure::Mass), Pass::Rule, Pass::Select(Select::Mass)],
};
