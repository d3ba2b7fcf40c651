// Multiplies the running temperature by this `temperature`.

import package::abi::{Interval, RuleCall, Totals};
import package::shared::interval::heat;
import package::shared::noise::Noise;
import package::shared::real::real_from_key;

fn rule(kept: Interval, call: RuleCall, totals: Totals, noise: Noise, thread: u32) -> Interval {
    let temperature = call.value;
    return heat(kept, real_from_key(temperature));
}
