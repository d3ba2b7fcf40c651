//! Locally typical sampling.

use super::Stage;
use super::kind::{Chance, Form, Kept, Kind, Measure, Pass, Select, Values};
use super::range::UNIT;
use crate::math::fixed::FRACTION_BITS;
use crate::math::sums::mass_share;

pub(super) const KIND: Kind = Kind {
    name: "typical_p",
    code: 4,
    fields: &[("", Form::Real(UNIT))],
    build: |values| Stage::TypicalP(values.real(0)),
    is_off: |values| values.real(0) == 1.0,
    only_cuts_the_tail: false,
    rule,
    passes: &[
        Pass::Measure(Measure::Entropy),
        Pass::Rule,
        Pass::Select(Select::Nearest),
        Pass::Measure(Measure::Ends),
        Pass::Rule,
    ],
};

fn rule(kept: &mut dyn Kept, values: Values, _: Chance) {
    let sums = kept.sums();
    // At the mean distance, a token's surprise equals the entropy.
    let centre = sums.mean_distance().to_fixed(FRACTION_BITS as i32);
    kept.keep_nearest(centre, mass_share(values.real(0), sums.mass));
}
