// Asks `select` for the shortest prefix with a share `step.a` of the mass.

import package::abi::{Interval, Step, Totals};
import package::shared::noise::Noise;
import package::shared::sums::mass_share;
import package::shared::wide::sub64;

fn rule(kept: Interval, step: Step, totals: Totals, noise: Noise, thread: u32) -> Interval {
    var asking = kept;
    asking.query.amount = mass_share(step.a, totals.a);
    asking.query.spare = sub64(totals.a, asking.query.amount);
    return asking;
}
