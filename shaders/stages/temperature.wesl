// Multiplies the running temperature by `step.a`.

import package::abi::{Interval, Step, Totals};
import package::shared::interval::heat;
import package::shared::noise::Noise;
import package::shared::real::real_from_key;

fn rule(kept: Interval, step: Step, totals: Totals, noise: Noise, thread: u32) -> Interval {
    return heat(kept, real_from_key(step.a));
}
