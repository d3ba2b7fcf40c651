// Keeps surprises of at most mu. After the draw it moves mu toward `tau` at the rate `eta`.

import package::abi::{Interval, RuleCall, STATUS_FORCED_BIT, Totals};
import package::shared::bits::has;
import package::shared::distance::surprise;
import package::shared::interval::{keep_in_reach, scale_of};
import package::shared::key::key_at;
import package::shared::noise::Noise;
import package::shared::real::{real_from_key, real_mul, real_nearest, real_sub};
import package::shared::sums::log_total;

fn rule(kept: Interval, call: RuleCall, totals: Totals, noise: Noise, thread: u32) -> Interval {
    let tau = call.value;
    let eta = call.second_value;
    var next = kept;
    let total = log_total(totals.sum);
    if call.index == 0u {
        next = keep_in_reach(kept, real_sub(real_from_key(kept.mu), total));
    } else if !has(kept.reading.y, STATUS_FORCED_BIT) {
        let excess = real_sub(surprise(scale_of(kept), key_at(kept.winner), total), real_from_key(tau));
        next.mu = real_nearest(real_sub(real_from_key(kept.mu), real_mul(real_from_key(eta), excess)));
    }
    return next;
}
