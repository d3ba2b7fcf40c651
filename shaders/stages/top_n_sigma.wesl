// Keeps the logits within `step.a` deviations of the first.

import package::abi::{Interval, SIGMA_RANGE, SQUARE_SHIFT, Step, Totals};
import package::shared::distance::key_within;
import package::shared::interval::{ANY_TOKEN, cut_at};
import package::shared::key::{floor_of, key_at};
import package::shared::noise::Noise;
import package::shared::real::{real_count, real_div, real_from_key, real_mul, real_new, real_sqrt, real_to_fixed};
import package::shared::sums::spread_new;
import package::shared::totals::last_end;

fn rule(kept: Interval, step: Step, totals: Totals, noise: Noise, thread: u32) -> Interval {
    var next = kept;
    let first = key_at(kept.first);
    let count = real_count(totals.count);
    if step.index == 0u {
        next.query = ANY_TOKEN;
        next.query.lowest_key = key_within(first, real_count(SIGMA_RANGE));
    } else if step.index == 1u {
        next.query.lowest_key = key_at(last_end(totals));
    } else if step.index == 2u {
        next.query.centre = real_to_fixed(real_div(real_new(totals.a, 0), count), 0);
    } else {
        let shift = spread_new(first, kept.query.lowest_key).shift;
        let variance = real_div(real_new(totals.a, i32(SQUARE_SHIFT) - 2 * shift), count);
        next = cut_at(kept, floor_of(key_within(first, real_mul(real_from_key(step.a), real_sqrt(variance)))));
    }
    return next;
}
