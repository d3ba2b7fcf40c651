// Keeps the longest prefix with at most this `share` of the entropy. A thread has each listed token.

import package::abi::{FAR, FRACTION_BITS, Interval, RuleCall, THREADS, Totals};
import package::shared::distance::distance_of;
import package::shared::fixed::weight;
import package::shared::interval::{cut_at, scale_of};
import package::shared::key::{Place, key_at};
import package::shared::noise::Noise;
import package::shared::quad::{is_inside, load_place};
import package::shared::real::real_to_fixed;
import package::shared::sums::{log_total, mass_share, moment_of};
import package::shared::wide::{U64, U64_ZERO, add64, less64};
import package::shared::workgroup::{workgroup_max64, workgroup_sum};

var<workgroup> candidates: array<Place, THREADS>;
var<workgroup> entropy_parts: array<U64, THREADS>;

fn rule(kept: Interval, call: RuleCall, totals: Totals, noise: Noise, thread: u32) -> Interval {
    let share = call.value;
    var own = U64_ZERO;
    if thread < kept.listed {
        own = load_place(kept.list, thread);
    }
    let is_kept = is_inside(own, kept);
    let distance = select(FAR, distance_of(scale_of(kept), key_at(own)), is_kept);
    let mass = weight(distance);
    let first_surprise = real_to_fixed(log_total(workgroup_sum(mass, thread)), i32(FRACTION_BITS));
    let part = moment_of(mass, distance + first_surprise);
    candidates[thread] = own;
    entropy_parts[thread] = part;
    let most = mass_share(share, workgroup_sum(part, thread));
    var sum = U64_ZERO;
    for (var other = 0u; other < kept.listed; other++) {
        sum = add64(sum, select(entropy_parts[other], U64_ZERO, less64(candidates[other], own)));
    }
    let fits = is_kept & !less64(most, sum);
    return cut_at(kept, ~workgroup_max64(select(U64_ZERO, ~own, fits), 0u, thread).xy);
}
