//! Top-h: the first tokens that hold a share of the entropy.

use alloc::vec::Vec;

use super::Stage;
use super::kind::{Chance, Form, Kept, Kind, Pass, Values};
use super::range::UNIT;
use crate::math::fixed::{FRACTION_BITS, weight};
use crate::math::sums::{log_total, mass_share};

/// The tokens that it looks at, as in transformers.
const LEADERS: u32 = 100;

pub(super) const KIND: Kind = Kind {
    name: "top_h",
    code: 11,
    fields: &[("", Form::Real(UNIT))],
    build: |values| Stage::TopH(values.real(0)),
    is_off: |values| values.real(0) == 0.0,
    only_cuts_the_tail: true,
    rule,
    passes: &[Pass::List(LEADERS), Pass::Rule],
};

fn rule(kept: &mut dyn Kept, values: Values, _: Chance) {
    kept.keep_first(LEADERS);
    let (scale, mut distances) = (kept.scale(), Vec::new());
    kept.for_each_key(&mut |key| distances.push(scale.distance(key)));
    distances.sort_unstable();
    let first_surprise = log_total(kept.mass()).to_fixed(FRACTION_BITS as i32);
    // A token's part of the entropy, times the mass.
    let part = |&distance: &u32| {
        let surprise = u128::from(distance + first_surprise);
        ((u128::from(weight(distance)) * surprise) >> FRACTION_BITS) as u64
    };
    let (most, mut sum) = (mass_share(values.real(0), distances.iter().map(part).sum()), 0);
    let fitting = distances.iter().take_while(|distance| {
        sum += part(distance);
        sum <= most
    });
    kept.keep_first(fitting.count().max(1) as u32);
}
