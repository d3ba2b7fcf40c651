// One workgroup moves a row's first k tokens, and some more, to a list on which `select` cuts it.
// If they do not fit, the row keeps serving, under a higher floor.

import package::abi::{DrawTask, Header, THREADS};
import package::shared::bits::pack_flags;
import package::shared::first_k::floor_from_maxima;
import package::shared::interval::{in_list, save_interval, whole_row};
import package::shared::quad::{lane_place, reach, store_place};
import package::shared::row::{is_served, row_new};
import package::shared::sweep::{batch_quad, is_swept, next_batch, sweep_new};

struct Plan {
    header: Header,
    tasks: array<DrawTask>,
}

@group(0) @binding(0) var<storage, read> plan: Plan;

var<workgroup> gathered: atomic<u32>;

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) id: vec3<u32>, @builtin(local_invocation_index) thread: u32) {
    let task = plan.tasks[id.y];
    let view = task.view;
    let row = row_new(plan.header, view);
    if !is_served(plan.header, view, row, thread) {
        return;
    }
    var kept = whole_row(view, thread);
    if thread == 0u {
        atomicStore(&gathered, 0u);
    }
    kept.floor = floor_from_maxima(row, kept, task.k, thread);
    var sweep = sweep_new(row, kept);
    loop {
        sweep = next_batch(sweep, row, kept.floor, thread);
        for (var index = thread; index < sweep.quads; index += THREADS) {
            let quad = batch_quad(sweep, row, index);
            for (var hits = pack_flags(reach(quad, kept.floor), 0u); hits != 0u; hits &= hits - 1u) {
                let slot = atomicAdd(&gathered, 1u);
                if slot < task.capacity {
                    store_place(task.list, slot, lane_place(quad, firstTrailingBit(hits)));
                }
            }
        }
        if is_swept(sweep, thread) {
            break;
        }
    }
    let count = atomicLoad(&gathered);
    if count <= task.capacity {
        kept = in_list(kept, task.list, count);
    }
    save_interval(view, kept, thread);
}
