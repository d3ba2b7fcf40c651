// Takes `token` out, unless no other is kept.

import package::abi::{Interval, KEY_MASKED, RuleCall, Totals};
import package::shared::interval::ANY_TOKEN;
import package::shared::key::place;
import package::shared::noise::Noise;
import package::shared::totals::{first_end, has_ends};

fn rule(kept: Interval, call: RuleCall, totals: Totals, noise: Noise, thread: u32) -> Interval {
    let token = call.value;
    var next = kept;
    let id = place(KEY_MASKED, token).x;
    if call.index == 0u {
        next.query = ANY_TOKEN;
        next.query.excluded = id;
    } else if has_ends(totals) {
        next.first = first_end(totals);
        next.excluded = id;
    }
    return next;
}
