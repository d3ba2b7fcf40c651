// One thread checks the ids that a draw took from device buffers. It replaces a bad one with 0, so
// that no later kernel can go out of range.

import package::abi::{
    CommitTask, FLAG_ROW_IN_IDS, FLAG_TARGET_IN_IDS, Header, ROW_IDS_DRAFT, ROW_IDS_IS_INVALID, ROW_IDS_ROW,
    ROW_IDS_SCORED, ROW_IDS_WORDS, THREADS,
};
import package::shared::bits::has;
import package::shared::buffers::scratch;

struct Plan {
    header: Header,
    tasks: array<CommitTask>,
}

@group(0) @binding(0) var<storage, read> plan: Plan;

// Returns whether the id was bad.
fn mend(address: u32, limit: u32) -> bool {
    let is_bad_id = scratch[address] >= limit;
    if is_bad_id {
        scratch[address] = 0u;
    }
    return is_bad_id;
}

@compute @workgroup_size(THREADS)
fn main(@builtin(global_invocation_id) id: vec3<u32>) {
    let header = plan.header;
    if id.x >= header.tasks {
        return;
    }
    let task = plan.tasks[id.x];
    var is_invalid = false;
    if has(task.flags, FLAG_TARGET_IN_IDS) {
        is_invalid = mend(task.ids + ROW_IDS_SCORED, header.vocab);
    }
    for (var depth = 0u; depth < task.rows; depth++) {
        let ids = task.ids + depth * ROW_IDS_WORDS;
        if has(task.flags, FLAG_ROW_IN_IDS) {
            is_invalid |= mend(ids + ROW_IDS_ROW, header.window.row_count);
        }
        if depth + 1u < task.rows {
            is_invalid |= mend(ids + ROW_IDS_DRAFT, header.vocab);
        }
    }
    for (var depth = 0u; depth < task.rows; depth++) {
        scratch[task.ids + depth * ROW_IDS_WORDS + ROW_IDS_IS_INVALID] = u32(is_invalid);
    }
}
