// Many workgroups total something over an interval, a part each. The next kernel adds up the parts.
//
// Reads: the row's `Interval`, and the logits in it.
// Writes: `Totals` for each workgroup.

import package::abi::{
    BLOCK, FAR, FLAG_RESUMES, Header, MEASURE_ENDS, MEASURE_ENTROPY, MEASURE_MASS, MEASURE_OFFSETS, MEASURE_SQUARES,
    NONE, PassTask, STATUS_NON_FINITE_BIT, THREADS, TOTALS_WORDS, Totals, store_totals,
};
import package::shared::bits::{component, has, pack_flags, sum4};
import package::shared::buffers::scratch;
import package::shared::distance::distances_of;
import package::shared::interval::{cut_at, open_interval, scale_of};
import package::shared::key::{floor_of, key_at};
import package::shared::quad::{Quad, are_kept, lane_place, list_quad, quads_in, row_quad};
import package::shared::row::{is_served, row_new};
import package::shared::row_mass::{add_weights, fill_step_powers, weigh_row};
import package::shared::sums::{Spread, spread_new, spread_offset, spread_square};
import package::shared::totals::join_totals;
import package::shared::wide::{U64, add64, max64};

struct Plan {
    header: Header,
    tasks: array<PassTask>,
}

@group(0) @binding(0) var<storage, read> plan: Plan;

fn add_ends(totals: Totals, quad: Quad, counts: vec4<bool>) -> Totals {
    var ends = totals;
    for (var hits = pack_flags(counts, 0u); hits != 0u; hits &= hits - 1u) {
        let at = lane_place(quad, firstTrailingBit(hits));
        ends = Totals(0u, max64(ends.sum, at), max64(ends.moment, ~at));
    }
    return ends;
}

// `mean` is NONE for the offsets themselves.
fn add_offsets(earlier: Totals, spread: Spread, mean: u32, keys: vec4<u32>, counts: vec4<bool>) -> Totals {
    var totals = earlier;
    for (var hits = pack_flags(counts, 0u); hits != 0u; hits &= hits - 1u) {
        let offset = spread_offset(spread, component(keys, firstTrailingBit(hits)));
        totals.sum = add64(totals.sum, select(spread_square(offset, mean), U64(offset, 0u), mean == NONE));
        totals.count++;
    }
    return totals;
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
    fill_step_powers(thread);
    var kept = open_interval(view, thread);
    let query = kept.query;
    let scale = scale_of(kept);
    var spread: Spread;
    if job == MEASURE_MASS {
        kept = cut_at(kept, floor_of(scale.near));
    } else if job != MEASURE_ENTROPY {
        kept.floor = max64(kept.floor, floor_of(min(query.lowest_key, key_at(kept.first) + 1u)));
        spread = spread_new(key_at(kept.first), query.lowest_key);
        // A stage that needs no ends asks for no key.
        kept.has_row &= u32(query.lowest_key != NONE);
    }

    var totals: Totals;
    let start = id.x * THREADS + thread;
    let stride = plan.header.parts * THREADS;
    let is_weight = (job == MEASURE_MASS) | (job == MEASURE_ENTROPY);
    let is_clean = !has(kept.reading.y, STATUS_NON_FINITE_BIT);
    if is_weight & is_clean & !has(view.flags, FLAG_RESUMES) & (kept.has_row != 0u) {
        totals = weigh_row(row, scale, start, stride, job == MEASURE_ENTROPY);
        kept.has_row = 0u;
    }
    let listed_quads = quads_in(kept.listed);
    for (var index = start; index < listed_quads + kept.has_row * quads_in(row.vocab); index += stride) {
        let token = 4u * (index - listed_quads);
        var quad: Quad;
        if index < listed_quads {
            quad = list_quad(kept.list, kept.listed, index);
        } else if scratch[row.maxima + token / BLOCK] >= key_at(kept.floor) {
            quad = row_quad(row, token);
        } else {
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
        if job == MEASURE_ENDS {
            totals = add_ends(totals, quad, is_kept & (quad.ids != vec4(query.excluded)));
        } else {
            totals = add_weights(totals, select(vec4(FAR), distances_of(scale, quad.keys), is_kept), job == MEASURE_ENTROPY);
            totals.count += sum4(vec4<u32>(is_kept));
        }
    }
    totals = join_totals(job, totals, thread);
    if thread == 0u {
        store_totals(view.totals + id.x * TOTALS_WORDS, totals);
    }
}
