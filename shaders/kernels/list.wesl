// One workgroup moves the tokens of an interval, which has at most SHORT_K, to a list in no order.
//
// Reads: the row's `Interval`, the block maxima, and the logits of the blocks that reach it.
// Writes: the list and the `Interval`.

import package::abi::{DrawTask, Header, THREADS, load_interval};
import package::shared::group::{group_hits, group_place, threshold_new};
import package::shared::interval::{in_list, save_interval};
import package::shared::key::key_at;
import package::shared::quad::{is_inside, store_place};
import package::shared::row::{is_served, row_new};
import package::shared::sweep::{batch_group, is_swept, next_batch, sweep_new};

struct Plan {
    header: Header,
    tasks: array<DrawTask>,
}

@group(0) @binding(0) var<storage, read> plan: Plan;

var<workgroup> listed_count: atomic<u32>;

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) id: vec3<u32>, @builtin(local_invocation_index) thread: u32) {
    let task = plan.tasks[id.y];
    let view = task.view;
    let row = row_new(plan.header, view);
    if !is_served(plan.header, view, row, thread) {
        return;
    }
    let kept = load_interval(view.interval);
    if thread == 0u {
        atomicExchange(&listed_count, 0u);
    }
    let threshold = threshold_new(key_at(kept.floor));
    var sweep = sweep_new(row, kept);
    loop {
        sweep = next_batch(sweep, row, kept.floor, thread);
        for (var index = thread; index < sweep.groups; index += THREADS) {
            let group = batch_group(sweep, row, index);
            for (var hits = group_hits(group, threshold); hits != 0u; hits &= hits - 1u) {
                let at = group_place(group, firstTrailingBit(hits));
                if is_inside(at, kept) {
                    store_place(task.list, min(atomicAdd(&listed_count, 1u), task.k - 1u), at);
                }
            }
        }
        if is_swept(sweep, thread) {
            break;
        }
    }
    save_interval(view, in_list(kept, task.list, min(atomicLoad(&listed_count), task.k)), thread);
}
