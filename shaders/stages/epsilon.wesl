// Keeps probabilities of at least `least`.

import package::abi::{Interval, RuleCall, Totals};
import package::shared::interval::keep_in_reach;
import package::shared::noise::Noise;
import package::shared::sums::probability_reach;

fn rule(kept: Interval, call: RuleCall, totals: Totals, noise: Noise, thread: u32) -> Interval {
    let least = call.value;
    return keep_in_reach(kept, probability_reach(least, totals.sum));
}
