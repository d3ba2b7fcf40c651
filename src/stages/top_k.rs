//! Top-k. It has no shader of its own, since `select` does all of it.

use super::Stage;
use super::kind::{Form, Kind, Pass, Select};

pub(super) const KIND: Kind = Kind {
    name: "top_k",
    code: 1,
    fields: &[("", Form::Count)],
    build: |values| Stage::TopK(values.count(0)),
    is_off: |values| values.count(0) == 0,
    only_cuts_the_tail: true,
    rule: |kept, values, _| kept.keep_first(values.count(0)),
    passes: &[Pass::Select(Select::Count)],
};
