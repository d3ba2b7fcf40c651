// Keeps the tokens with at least `step.a` times the first one's probability.

import package::abi::{Interval, Step, Totals};
import package::shared::interval::keep_in_reach;
import package::shared::noise::Noise;
import package::shared::sums::surprise_of;

fn rule(kept: Interval, step: Step, totals: Totals, noise: Noise, thread: u32) -> Interval {
    return keep_in_reach(kept, surprise_of(step.a));
}
