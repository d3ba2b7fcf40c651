//! Top-k. It has no shader of its own, since `select` does all of it.

use super::kind::{Kept, Kind, Pass, Select};

pub(super) const KIND: Kind =
    Kind { name: "top_k", only_cuts_the_tail: true, passes: &[Pass::Select(Select::Count)] };

pub(super) fn apply(kept: &mut dyn Kept, k: u32) {
    kept.keep_first(k);
}
