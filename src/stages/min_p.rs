//! Min-p: a share of the first token's probability.

use super::kind::{Kept, Kind, Pass};
use crate::math::sums::surprise_of;

pub(super) const KIND: Kind =
    Kind { name: "min_p", only_cuts_the_tail: true, passes: &[Pass::Rule] };

pub(super) fn apply(kept: &mut dyn Kept, share: f32) {
    kept.keep_in_reach(surprise_of(share));
}
