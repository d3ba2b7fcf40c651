// Keeps probabilities of at least `step.a`.

import package::abi::{Interval, Step, Totals};
import package::shared::interval::keep_in_reach;
import package::shared::noise::Noise;
import package::shared::sums::probability_reach;

fn rule(kept: Interval, step: Step, totals: Totals, noise: Noise, thread: u32) -> Interval {
    return keep_in_reach(kept, probability_reach(step.a, totals.a));
}
