// One workgroup cuts an interval where a count or a mass is reached, exactly, whatever its size.

import package::abi::{FAR, Header, Interval, PassTask, SELECT_COUNT, SELECT_NEAREST, THREADS};
import package::shared::bits::gaps_from;
import package::shared::distance::{Scale, distance_of, distances_of};
import package::shared::first_k::floor_of_first;
import package::shared::fixed::weight;
import package::shared::interval::{cut_at, open_interval, save_interval, scale_of};
import package::shared::quad::{Quad, are_kept};
import package::shared::radix::{Search, are_searched, clear_bins, narrow, search_new, weigh_in_bin};
import package::shared::row::{Row, is_served, row_new};
import package::shared::sweep::{batch_quad, is_swept, next_batch, sweep_new};
import package::shared::wide::{U64, U64_ONE, max64};
import package::shared::workgroup::agreed;

struct Plan {
    header: Header,
    tasks: array<PassTask>,
}

@group(0) @binding(0) var<storage, read> plan: Plan;

fn weigh_lane(search: Search, scale: Scale, order: U64, key: u32, counts: bool) {
    if counts {
        weigh_in_bin(search, order, weight(distance_of(scale, key)));
    }
}

// The point of the order at which the query's amount is reached. By nearness, a token's order is
// the complement of how far its distance lies from the query's centre.
fn reach_mass(row: Row, kept: Interval, by_nearness: bool, thread: u32) -> U64 {
    let scale = scale_of(kept);
    let low = select(kept.floor, U64(0u, ~(2u * FAR)), by_nearness);
    let high = select(kept.first, U64(0u, ~FAR), by_nearness);
    var search = search_new(low, high, max64(kept.query.amount, U64_ONE));
    loop {
        clear_bins(thread);
        var sweep = sweep_new(row, kept);
        loop {
            sweep = next_batch(sweep, row, select(search.low, kept.floor, by_nearness), thread);
            for (var index = thread; index < sweep.quads; index += THREADS) {
                let quad = batch_quad(sweep, row, index);
                var orders = quad;
                if by_nearness {
                    orders = Quad(vec4(0u), ~(FAR + gaps_from(distances_of(scale, quad.keys), kept.query.centre)));
                }
                let inside = are_kept(quad, kept) & are_searched(search, orders);
                weigh_lane(search, scale, U64(orders.ids.x, orders.keys.x), quad.keys.x, inside.x);
                weigh_lane(search, scale, U64(orders.ids.y, orders.keys.y), quad.keys.y, inside.y);
                weigh_lane(search, scale, U64(orders.ids.z, orders.keys.z), quad.keys.z, inside.z);
                weigh_lane(search, scale, U64(orders.ids.w, orders.keys.w), quad.keys.w, inside.w);
            }
            if is_swept(sweep, thread) {
                break;
            }
        }
        search = narrow(search, true, 0u, thread);
        // Nearness has no low word, so a range with one high word is one value.
        let is_one_value = by_nearness & (search.low.y + u32(search.low.x != 0u) == search.high.y);
        if agreed(search.is_done | is_one_value, thread) {
            break;
        }
    }
    return search.low;
}

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) id: vec3<u32>, @builtin(local_invocation_index) thread: u32) {
    let task = plan.tasks[id.y];
    let view = task.view;
    let row = row_new(plan.header, view);
    if !is_served(plan.header, view, row, thread) {
        return;
    }
    var kept = open_interval(view, thread);
    if task.job == SELECT_COUNT {
        kept = cut_at(kept, floor_of_first(row, kept, task.step.a, 0u, thread));
    } else {
        let reached = reach_mass(row, kept, task.job == SELECT_NEAREST, thread);
        if task.job == SELECT_NEAREST {
            kept.query.radius = ~(reached.y + u32(reached.x != 0u)) - FAR;
        } else {
            kept = cut_at(kept, reached);
        }
    }
    save_interval(view, kept, thread);
}
