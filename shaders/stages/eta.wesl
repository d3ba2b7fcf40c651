// Keeps probabilities of at least min(eta, sqrt(eta) * exp(-entropy)).

import package::abi::{Interval, RuleCall, Totals};
import package::shared::interval::keep_in_reach;
import package::shared::noise::Noise;
import package::shared::real::{REAL_HALF, real_add, real_max, real_mul, real_sub};
import package::shared::sums::{entropy, log_total, surprise_of};

fn rule(kept: Interval, call: RuleCall, totals: Totals, noise: Noise, thread: u32) -> Interval {
    let eta = call.value;
    let from_eta = surprise_of(eta);
    let from_entropy = real_add(real_mul(from_eta, REAL_HALF), entropy(totals.sum, totals.moment));
    return keep_in_reach(kept, real_sub(real_max(from_eta, from_entropy), log_total(totals.sum)));
}
