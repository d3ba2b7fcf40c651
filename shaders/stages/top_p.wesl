// Asks `select` for the shortest prefix with a share `step.a` of the mass.

import package::abi::{Interval, Step, Totals};
import package::shared::noise::Noise;
import package::shared::sums::mass_share;

fn rule(kept: Interval, step: Step, totals: Totals, noise: Noise) -> Interval {
    var asking = kept;
    asking.query.amount = mass_share(step.a, totals.a);
    return asking;
}
