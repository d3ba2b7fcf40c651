// Keeps probabilities of at least min(e, sqrt(e) * exp(-entropy)), where e is `step.a`.

import package::abi::{Interval, Step, Totals};
import package::shared::interval::keep_in_reach;
import package::shared::noise::Noise;
import package::shared::real::{REAL_HALF, real_add, real_max, real_mul, real_sub};
import package::shared::sums::{entropy, log_total, surprise_of};

fn rule(kept: Interval, step: Step, totals: Totals, noise: Noise, thread: u32) -> Interval {
    let of_e = surprise_of(step.a);
    let of_entropy = real_add(real_mul(of_e, REAL_HALF), entropy(totals.a, totals.b));
    return keep_in_reach(kept, real_sub(real_max(of_e, of_entropy), log_total(totals.a)));
}
