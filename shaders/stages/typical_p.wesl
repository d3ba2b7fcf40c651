// Asks `select` for this `share` of the mass among the tokens whose surprise is nearest the entropy.

import package::abi::{FRACTION_BITS, Interval, RuleCall, Totals};
import package::shared::noise::Noise;
import package::shared::real::real_to_fixed;
import package::shared::sums::{mass_share, mean_distance};
import package::shared::wide::sub64;

fn rule(kept: Interval, call: RuleCall, totals: Totals, noise: Noise, thread: u32) -> Interval {
    let share = call.value;
    var next = kept;
    next.query.centre = real_to_fixed(mean_distance(totals.sum, totals.moment), i32(FRACTION_BITS));
    next.query.amount = mass_share(share, totals.sum);
    next.query.spare = sub64(totals.sum, next.query.amount);
    return next;
}
