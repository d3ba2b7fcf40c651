// Many workgroups total something over an interval, a part each. The next kernel adds up the parts.

import package::abi::{
    Header, MEASURE_ENDS, MEASURE_ENTROPY, MEASURE_ESTIMATE, MEASURE_MASS, MEASURE_OFFSETS, MEASURE_SQUARES, NONE,
    PassTask, THREADS, TOTALS_WORDS, Totals, store_totals,
};
import package::shared::bits::{component, gaps_from, pack_flags, sum4};
import package::shared::distance::distances_of;
import package::shared::estimate::{float_mass, float_scale_new, float_weights};
import package::shared::fixed::weight;
import package::shared::interval::{cut_at, open_interval, scale_of};
import package::shared::key::{floor_of, key_at};
import package::shared::quad::{Quad, are_kept, lane_place, list_quad, quads_in, row_quad};
import package::shared::row::{is_served, row_new};
import package::shared::sums::{Spread, moment_of, spread_new, spread_offset, spread_square};
import package::shared::totals::{join_totals, sum_lanes};
import package::shared::wide::{U64, add64, max64};

struct Plan {
    header: Header,
    tasks: array<PassTask>,
}

@group(0) @binding(0) var<storage, read> plan: Plan;

fn add_weights(totals: Totals, bits: vec4<u32>, counts: vec4<bool>, with_moment: bool) -> Totals {
    var sum = totals;
    let weights = array(weight(bits.x), weight(bits.y), weight(bits.z), weight(bits.w));
    sum.a = add64(sum.a, sum_lanes(weights[0], weights[1], weights[2], weights[3], counts));
    if with_moment {
        sum.count += sum4(vec4<u32>(counts));
        sum.b = add64(sum.b, sum_lanes(
            moment_of(weights[0], bits.x), moment_of(weights[1], bits.y),
            moment_of(weights[2], bits.z), moment_of(weights[3], bits.w), counts,
        ));
    }
    return sum;
}

fn add_ends(totals: Totals, quad: Quad, counts: vec4<bool>) -> Totals {
    var ends = totals;
    for (var hits = pack_flags(counts, 0u); hits != 0u; hits &= hits - 1u) {
        let at = lane_place(quad, firstTrailingBit(hits));
        ends = Totals(0u, max64(ends.a, at), max64(ends.b, ~at));
    }
    return ends;
}

// `mean` is NONE for the offsets themselves.
fn add_offsets(totals: Totals, spread: Spread, mean: u32, keys: vec4<u32>, counts: vec4<bool>) -> Totals {
    var sum = totals;
    for (var hits = pack_flags(counts, 0u); hits != 0u; hits &= hits - 1u) {
        let offset = spread_offset(spread, component(keys, firstTrailingBit(hits)));
        sum.a = add64(sum.a, select(spread_square(offset, mean), U64(offset, 0u), mean == NONE));
        sum.count++;
    }
    return sum;
}

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) id: vec3<u32>, @builtin(local_invocation_index) thread: u32) {
    let task = plan.tasks[id.y];
    let view = task.view;
    let row = row_new(plan.header, view);
    if !is_served(plan.header, view, row, thread) {
        return;
    }
    let job = task.job;
    var kept = open_interval(view, thread);
    let query = kept.query;
    let scale = scale_of(kept);
    let floats = float_scale_new(scale);
    var spread: Spread;
    if (job == MEASURE_MASS) | (job == MEASURE_ESTIMATE) {
        kept = cut_at(kept, floor_of(scale.near));
    } else if job != MEASURE_ENTROPY {
        kept.floor = max64(kept.floor, floor_of(min(query.lowest_key, key_at(kept.first) + 1u)));
        spread = spread_new(key_at(kept.first), query.lowest_key);
    }

    var totals: Totals;
    var estimate = vec4(0.0);
    let listed_quads = quads_in(kept.listed);
    let quads = listed_quads + kept.has_row * quads_in(row.vocab);
    for (var index = id.x * THREADS + thread; index < quads; index += plan.header.parts * THREADS) {
        var quad: Quad;
        if index < listed_quads {
            quad = list_quad(kept.list, kept.listed, index);
        } else {
            quad = row_quad(row, 4u * (index - listed_quads));
        }
        if job == MEASURE_ESTIMATE {
            estimate += float_weights(floats, quad.keys, quad.keys >= vec4(key_at(kept.floor)));
            continue;
        }
        let is_kept = are_kept(quad, kept);
        if !any(is_kept) {
            continue;
        }
        if (job == MEASURE_OFFSETS) | (job == MEASURE_SQUARES) {
            totals = add_offsets(totals, spread, select(NONE, query.centre, job == MEASURE_SQUARES), quad.keys, is_kept);
            continue;
        }
        let bits = distances_of(scale, quad.keys);
        if job == MEASURE_ENDS {
            let is_near = gaps_from(bits, query.centre) <= vec4(query.radius);
            totals = add_ends(totals, quad, is_kept & is_near & (quad.ids != vec4(query.excluded)));
        } else {
            totals = add_weights(totals, bits, is_kept, job == MEASURE_ENTROPY);
        }
    }
    if job == MEASURE_ESTIMATE {
        totals.a = float_mass(estimate);
    }
    totals = join_totals(job, totals, thread);
    if thread == 0u {
        store_totals(view.totals + id.x * TOTALS_WORDS, totals);
    }
}
