// Keeps the tokens with at least `share` times the first one's probability.

import package::abi::{Interval, RuleCall, Totals};
import package::shared::interval::keep_in_reach;
import package::shared::noise::Noise;
import package::shared::sums::surprise_of;

fn rule(kept: Interval, call: RuleCall, totals: Totals, noise: Noise, thread: u32) -> Interval {
    let share = call.value;
    return keep_in_reach(kept, surprise_of(share));
}
