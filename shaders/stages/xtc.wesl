// With this `probability`, drops all but the last of the probabilities of at least `threshold`.

import package::abi::{Interval, NONE, RuleCall, SIGN, STREAM_COIN, Totals};
import package::shared::distance::key_in_reach;
import package::shared::interval::{ANY_TOKEN, scale_of};
import package::shared::noise::{Noise, random_bits};
import package::shared::sums::{mass_share, probability_reach};
import package::shared::totals::{has_ends, last_end};
import package::shared::wide::{U64, less64, shr64};

fn rule(kept: Interval, call: RuleCall, totals: Totals, noise: Noise, thread: u32) -> Interval {
    let probability = call.value;
    let threshold = call.second_value;
    var next = kept;
    if call.index == 0u {
        let coin = shr64(random_bits(noise, STREAM_COIN + call.coin), 1u);
        let acts = less64(coin, mass_share(probability, U64(0u, SIGN)));
        next.query = ANY_TOKEN;
        next.query.lowest_key = select(NONE, key_in_reach(scale_of(kept), probability_reach(threshold, totals.sum)), acts);
    } else if has_ends(totals) {
        next.first = last_end(totals);
    }
    return next;
}
