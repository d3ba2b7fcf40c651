//! Eta sampling: a least probability that falls as the entropy rises.

use super::Stage;
use super::kind::{Chance, Form, Kept, Kind, Measure, Pass, Values};
use super::range::UNIT;
use crate::math::real::Real;
use crate::math::sums::{log_total, surprise_of};

pub(super) const KIND: Kind = Kind {
    name: "eta",
    code: 7,
    fields: &[("", Form::Real(UNIT))],
    build: |values| Stage::Eta(values.real(0)),
    is_off: |values| values.real(0) == 0.0,
    only_cuts_the_tail: true,
    rule,
    passes: &[Pass::Measure(Measure::Entropy), Pass::Rule],
};

fn rule(kept: &mut dyn Kept, values: Values, _: Chance) {
    let (sums, of_e) = (kept.sums(), surprise_of(values.real(0)));
    let of_entropy = of_e * Real::new(1, -1) + sums.entropy();
    kept.keep_in_reach(of_e.max(of_entropy) - log_total(sums.mass));
}
