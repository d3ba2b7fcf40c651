// Keeps the logits within so many standard `deviations` of the first.

import package::abi::{Interval, RuleCall, SIGMA_RANGE, SQUARE_SHIFT, Totals};
import package::shared::distance::key_within;
import package::shared::interval::{ANY_TOKEN, cut_at};
import package::shared::key::{floor_of, key_at};
import package::shared::noise::Noise;
import package::shared::real::{real_count, real_div, real_from_key, real_mul, real_new, real_sqrt, real_to_fixed};
import package::shared::sums::spread_new;
import package::shared::totals::last_end;

fn rule(kept: Interval, call: RuleCall, totals: Totals, noise: Noise, thread: u32) -> Interval {
    let deviations = call.value;
    var next = kept;
    let first = key_at(kept.first);
    let count = real_count(totals.count);
    if call.index == 0u {
        next.query = ANY_TOKEN;
        next.query.lowest_key = key_within(first, real_count(SIGMA_RANGE));
    } else if call.index == 1u {
        next.query.lowest_key = key_at(last_end(totals));
    } else if call.index == 2u {
        next.query.centre = real_to_fixed(real_div(real_new(totals.sum, 0), count), 0);
    } else {
        let shift = spread_new(first, kept.query.lowest_key).shift;
        let variance = real_div(real_new(totals.sum, i32(SQUARE_SHIFT) - 2 * shift), count);
        next = cut_at(kept, floor_of(key_within(first, real_mul(real_from_key(deviations), real_sqrt(variance)))));
    }
    return next;
}
