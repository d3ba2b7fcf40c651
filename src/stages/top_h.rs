//! Top-h: the first tokens that hold a share of the entropy.

use alloc::vec::Vec;

use super::kind::{Kept, Kind, Pass};
use crate::math::fixed::{FRACTION_BITS, weight};
use crate::math::sums::{log_total, mass_share};

/// The tokens that it looks at, as in transformers.
const CANDIDATES: u32 = 100;

pub(super) const KIND: Kind =
    Kind { name: "top_h", only_cuts_the_tail: true, passes: &[Pass::List(CANDIDATES), Pass::Rule] };

pub(super) fn apply(kept: &mut dyn Kept, share: f32) {
    kept.keep_first(CANDIDATES);
    let (scale, mut distances) = (kept.scale(), Vec::new());
    kept.for_each_key(&mut |key| distances.push(scale.distance(key)));
    distances.sort_unstable();
    let first_surprise = log_total(kept.mass()).to_fixed(FRACTION_BITS as i32);
    // A token's part of the entropy, times the mass.
    let part = |&distance: &u32| {
        let surprise = u128::from(distance + first_surprise);
        ((u128::from(weight(distance)) * surprise) >> FRACTION_BITS) as u64
    };
    let (most, mut sum) = (mass_share(share, distances.iter().map(part).sum()), 0);
    let fitting = distances.iter().take_while(|distance| {
        sum += part(distance);
        sum <= most
    });
    kept.keep_first(fitting.count().max(1) as u32);
}
