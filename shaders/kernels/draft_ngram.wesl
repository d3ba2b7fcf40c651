// One workgroup takes the best match of a history's pages, and writes what follows it to the caller's
// buffer: up to the history's end or a placeholder, and then NONE.
//
// Reads: each page's best match in `scratch`, and the history.
// Writes: a row of drafts in `destination`.

import package::abi::{Header, NONE, NgramTask, STATUS_RUNNING, THREADS, load_progress};
import package::shared::bits::low_bits;
import package::shared::buffers::{destination, scratch};
import package::shared::history::stored_token;
import package::shared::ngram::MATCH_INDEX_BITS;
import package::shared::receipt::is_late;
import package::shared::workgroup::workgroup_max;

struct Plan {
    header: Header,
    tasks: array<NgramTask>,
}

@group(0) @binding(0) var<storage, read> plan: Plan;

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) id: vec3<u32>, @builtin(local_invocation_index) thread: u32) {
    let task = plan.tasks[id.y];
    let late = is_late();
    let progress = load_progress(task.sequence);
    var own = 0u;
    for (var page = thread; page < task.pages; page += THREADS) {
        own = max(own, scratch[task.bests + page]);
    }
    let best = workgroup_max(own, thread);
    let index = (best & low_bits(MATCH_INDEX_BITS)) + thread;
    var token = NONE;
    if (best != 0u) & (progress.status == STATUS_RUNNING) & (thread < task.count) & (index < progress.length) {
        token = stored_token(task.sequence, index);
    }
    let end = ~workgroup_max(select(0u, ~thread, token >= plan.header.vocab), thread);
    if !late & (thread < task.count) {
        destination[task.start + thread] = select(NONE, token, thread < end);
    }
}
