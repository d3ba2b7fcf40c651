//! XTC, which excludes the top choices at some steps.

use super::Stage;
use super::kind::{Chance, Form, Kept, Kind, Measure, Pass, Values};
use super::range::UNIT;
use crate::math::noise::STREAM_COIN;
use crate::math::sums::{mass_share, probability_reach};

pub(super) const KIND: Kind = Kind {
    name: "xtc",
    code: 8,
    fields: &[("probability", Form::Real(UNIT)), ("threshold", Form::Real(UNIT))],
    build: |values| Stage::Xtc { probability: values.real(0), threshold: values.real(1) },
    is_off: |values| values.real(0) == 0.0 || values.real(1) > 0.5,
    only_cuts_the_tail: false,
    rule,
    passes: &[Pass::Measure(Measure::Mass), Pass::Rule, Pass::Measure(Measure::Ends), Pass::Rule],
};

fn rule(kept: &mut dyn Kept, values: Values, chance: Chance) {
    let coin = chance.noise.random(STREAM_COIN + chance.coin) >> 1;
    if coin < mass_share(values.real(0), 1 << 63) {
        let reach = probability_reach(values.real(1), kept.mass());
        kept.drop_until_last_from(kept.scale().key_in_reach(reach));
    }
}
