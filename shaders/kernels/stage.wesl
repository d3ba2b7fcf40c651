// One workgroup takes one step of a stage's rule, from what was last measured. There is a variant
// for each file of `stages/`.
//
// Reads: the row's `Interval` and `Totals`.
// Writes: the `Interval`, and mirostat's mu in the `RowResult`.

import package::abi::{Header, PassTask, ROW_RESULT_MU, THREADS};
import package::shared::buffers::scratch;
import package::shared::interval::{can_draw, noise_of, open_interval, save_interval};
import package::shared::totals::measured;
import package::stage::rule;

struct Plan {
    header: Header,
    tasks: array<PassTask>,
}

@group(0) @binding(0) var<storage, read> plan: Plan;

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) id: vec3<u32>, @builtin(local_invocation_index) thread: u32) {
    let task = plan.tasks[id.y];
    let view = task.view;
    let before = open_interval(view, thread);
    let kept = rule(before, task.call, measured(plan.header, view, task.job, thread), noise_of(view), thread);
    save_interval(view, kept, thread);
    if (thread == 0u) & (kept.mu != before.mu) & can_draw(kept.reading) {
        scratch[view.outcome + ROW_RESULT_MU] = kept.mu;
    }
}
