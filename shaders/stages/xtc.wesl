// With a chance of `step.a`, drops all but the last of the probabilities of at least `step.b`.

import package::abi::{Interval, NONE, SIGN, STREAM_COIN, Step, Totals};
import package::shared::distance::key_in_reach;
import package::shared::interval::{ANY_TOKEN, scale_of};
import package::shared::noise::{Noise, random_bits};
import package::shared::sums::{mass_share, probability_reach};
import package::shared::totals::{has_ends, last_end};
import package::shared::wide::{U64, less64, shr64};

fn rule(kept: Interval, step: Step, totals: Totals, noise: Noise, thread: u32) -> Interval {
    var next = kept;
    if step.index == 0u {
        let coin = shr64(random_bits(noise, STREAM_COIN + step.coin), 1u);
        let acts = less64(coin, mass_share(step.a, U64(0u, SIGN)));
        next.query = ANY_TOKEN;
        next.query.lowest_key = select(NONE, key_in_reach(scale_of(kept), probability_reach(step.b, totals.a)), acts);
    } else if has_ends(totals) {
        next.first = last_end(totals);
    }
    return next;
}
