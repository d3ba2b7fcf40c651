//! A temperature that rises with the entropy.

use super::Stage;
use super::kind::{Chance, Form, Kept, Kind, Measure, Pass, Values};
use super::range::NON_NEGATIVE;
use crate::math::fixed::{exp2_neg, log2};
use crate::math::real::Real;

pub(super) const KIND: Kind = Kind {
    name: "dynamic_temperature",
    code: 9,
    fields: &[
        ("temperature", Form::Real(NON_NEGATIVE)),
        ("range", Form::Real(NON_NEGATIVE)),
        ("exponent", Form::Real(NON_NEGATIVE)),
    ],
    build: |values| Stage::DynamicTemperature {
        temperature: values.real(0),
        range: values.real(1),
        exponent: values.real(2),
    },
    is_off: |_| false,
    only_cuts_the_tail: false,
    rule,
    passes: &[Pass::Measure(Measure::Entropy), Pass::Rule],
};

fn rule(kept: &mut dyn Kept, values: Values, _: Chance) {
    let sums = kept.sums();
    if sums.count == 1 {
        return;
    }
    let [middle, range, exponent] = [0, 1, 2].map(|index| Real::from_f32(values.real(index)));
    let (low, high) = ((middle - range).max(Real::ZERO), middle + range);
    let evenness = sums.entropy() / log2(Real::new(sums.count.into(), 0));
    let power = if evenness.is_zero() && !exponent.is_zero() {
        Real::ZERO
    } else if evenness.is_zero() || !evenness.is_below(Real::ONE) {
        Real::ONE
    } else {
        exp2_neg(log2(evenness) * exponent)
    };
    kept.heat(low + (high - low) * power);
}
