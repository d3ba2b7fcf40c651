// Asks `select` for the shortest prefix with this `share` of the mass.

import package::abi::{Interval, RuleCall, Totals};
import package::shared::noise::Noise;
import package::shared::sums::mass_share;
import package::shared::wide::sub64;

fn rule(kept: Interval, call: RuleCall, totals: Totals, noise: Noise, thread: u32) -> Interval {
    let share = call.value;
    var asking = kept;
    asking.query.amount = mass_share(share, totals.sum);
    asking.query.spare = sub64(totals.sum, asking.query.amount);
    return asking;
}
