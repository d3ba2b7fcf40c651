//! Mirostat 2, which steers the surprise of the text toward a target.

use super::kind::{Kept, Kind, Measure, Pass};
use crate::math::key::{Key, key_from_f32};
use crate::math::real::{Real, Rounding};
use crate::math::sums::log_total;

pub(super) const KIND: Kind = Kind {
    name: "mirostat",
    only_cuts_the_tail: true,
    passes: &[
        Pass::Measure(Measure::Mass),
        Pass::Rule,
        Pass::Draw,
        Pass::Measure(Measure::Mass),
        Pass::Rule,
    ],
};

pub(super) fn apply(kept: &mut dyn Kept, mu: Key) {
    kept.keep_in_reach(Real::from_key(mu) - log_total(kept.mass()));
}

/// μ before the first draw.
pub(crate) fn starting_mu(tau: f32, mu: Option<f32>) -> Key {
    key_from_f32(mu.unwrap_or(2.0 * tau))
}

/// μ after a token with this key is drawn from `kept`.
pub(crate) fn next_mu(mu: Key, tau: f32, eta: f32, kept: &dyn Kept, drawn: Key) -> Key {
    let surprise = kept.scale().surprise(drawn, log_total(kept.mass()));
    let step = Real::from_f32(eta) * (surprise - Real::from_f32(tau));
    (Real::from_key(mu) - step).to_key(Rounding::NearestEven)
}
