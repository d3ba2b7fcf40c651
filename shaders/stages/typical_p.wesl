// Keeps a share `step.a` of the mass among the tokens whose surprise is nearest the entropy.

import package::abi::{FRACTION_BITS, Interval, Step, Totals};
import package::shared::interval::ANY_TOKEN;
import package::shared::noise::Noise;
import package::shared::real::real_to_fixed;
import package::shared::sums::{mass_share, mean_distance};
import package::shared::totals::{first_end, has_ends, last_end};
import package::shared::wide::sub64;

fn rule(kept: Interval, step: Step, totals: Totals, noise: Noise, thread: u32) -> Interval {
    var next = kept;
    if step.index == 0u {
        next.query = ANY_TOKEN;
        next.query.centre = real_to_fixed(mean_distance(totals.a, totals.b), i32(FRACTION_BITS));
        next.query.amount = mass_share(step.a, totals.a);
        next.query.spare = sub64(totals.a, next.query.amount);
    } else if has_ends(totals) {
        next.first = first_end(totals);
        next.floor = last_end(totals);
    }
    return next;
}
