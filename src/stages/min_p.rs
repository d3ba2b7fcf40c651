//! Min-p: a share of the first token's probability.

use super::Stage;
use super::kind::{Form, Kind, Pass};
use super::range::UNIT;
use crate::math::sums::surprise_of;

pub(super) const KIND: Kind = Kind {
    name: "min_p",
    code: 3,
    fields: &[("", Form::Real(UNIT))],
    build: |values| Stage::MinP(values.real(0)),
    is_off: |values| values.real(0) == 0.0,
    only_cuts_the_tail: true,
    rule: |kept, values, _| kept.keep_in_reach(surprise_of(values.real(0))),
    passes: &[Pass::Rule],
};
