// One workgroup finishes a row whose chain keeps only its first token, which the scan has found.
//
// Reads: the scan's `TileBest`s and the row's `RowState`.
// Writes: the row's `RowResult`. A plain row's token also goes to the history and to the caller's
//   tokens.

import package::abi::{DrawTask, Header, THREADS, load_sequence_record};
import package::shared::interval::whole_row;
import package::shared::outcome::finish_row;
import package::shared::receipt::is_late;

struct Plan {
    header: Header,
    tasks: array<DrawTask>,
}

@group(0) @binding(0) var<storage, read> plan: Plan;

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) id: vec3<u32>, @builtin(local_invocation_index) thread: u32) {
    let task = plan.tasks[id.y];
    let record = load_sequence_record(task.sequence);
    let late = is_late();
    let kept = whole_row(task.view, thread);
    finish_row(plan.header, task, record, late, kept, kept.first, thread);
}
