// Whether a token lies inside top-p's cut, told without finding the cut.

import package::abi::{Interval, THREADS};
import package::shared::bits::pack_flags;
import package::shared::distance::{Scale, distance_of};
import package::shared::estimate::{ESTIMATE_MARGIN_BITS, float_mass, float_scale_new, float_weights};
import package::shared::fixed::weight;
import package::shared::interval::cut_at;
import package::shared::key::{Place, floor_of, key_at};
import package::shared::quad::{lane_place, precede, reach};
import package::shared::row::Row;
import package::shared::sums::mass_share;
import package::shared::sweep::{batch_quad, is_swept, next_batch, sweep_new};
import package::shared::wide::{U64, U64_ZERO, add64, less64, max64, min64, shr64, sub64};
import package::shared::workgroup::{agreed, workgroup_sum};

struct Masses {
    before: U64,
    total: U64,
}

// The masses of the tokens before `at` and of all in the interval, exactly or as estimates.
fn weigh_around(row: Row, whole: Interval, scale: Scale, at: Place, is_exact: bool, thread: u32) -> Masses {
    let floats = float_scale_new(scale);
    let kept = cut_at(whole, floor_of(scale.near));
    var own: Masses;
    var sweep = sweep_new(row, kept);
    loop {
        sweep = next_batch(sweep, row, kept.floor, thread);
        var before = vec4(0.0);
        var total = vec4(0.0);
        for (var index = thread; index < sweep.quads; index += THREADS) {
            let quad = batch_quad(sweep, row, index);
            let is_kept = reach(quad, kept.floor);
            let is_before = precede(quad, at);
            if is_exact {
                for (var hits = pack_flags(is_kept, 0u); hits != 0u; hits &= hits - 1u) {
                    let token = lane_place(quad, firstTrailingBit(hits));
                    let mass = weight(distance_of(scale, key_at(token)));
                    own = Masses(add64(own.before, select(U64_ZERO, mass, less64(at, token))), add64(own.total, mass));
                }
            } else {
                let weights = float_weights(floats, quad.keys, is_kept);
                before += select(vec4(0.0), weights, is_before);
                total += weights;
            }
        }
        own = Masses(add64(own.before, float_mass(before)), add64(own.total, float_mass(total)));
        if is_swept(sweep, thread) {
            break;
        }
    }
    return Masses(workgroup_sum(own.before, thread), workgroup_sum(own.total, thread));
}

// What is known of the mass that the cut keeps.
struct Nucleus {
    share: u32,
    // Zero until the interval has been weighed.
    mass: U64,
    is_exact: bool,
    holds_token: bool,
}

// `kept` is the interval that top-p sees: a prefix of the rank order. Only a token within the
// estimates' margin of the edge has it weighed exactly.
fn try_nucleus(known: Nucleus, row: Row, kept: Interval, scale: Scale, at: Place, thread: u32) -> Nucleus {
    var nucleus = known;
    loop {
        let is_weighed = any(nucleus.mass != U64_ZERO);
        let masses = weigh_around(row, cut_at(kept, select(U64_ZERO, at, is_weighed)), scale, at, nucleus.is_exact, thread);
        if !is_weighed {
            nucleus.mass = mass_share(nucleus.share, masses.total);
        }
        nucleus.holds_token = less64(masses.before, nucleus.mass);
        let gap = sub64(max64(masses.before, nucleus.mass), min64(masses.before, nucleus.mass));
        let is_clear = float_scale_new(scale).is_sound & less64(shr64(nucleus.mass, ESTIMATE_MARGIN_BITS), gap);
        if agreed(nucleus.is_exact | is_clear, thread) {
            break;
        }
        nucleus = Nucleus(nucleus.share, U64_ZERO, true, false);
    }
    return nucleus;
}
