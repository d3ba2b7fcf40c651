// One workgroup fills the `RowIds` of a draw, a thread for each row: its drafts, the ancestors of each,
// and whether an id from a device buffer is bad. It replaces a bad id or padding with 0, so that no
// later kernel can go out of range.
//
// Reads: drafts and parents from the plan or `source`, and the ids that a copy has brought.
// Writes: the draw's `RowIds`.

import package::abi::{
    FLAG_ROW_IN_IDS, FLAG_TARGET_IN_IDS, Header, INPUT_IN_IDS, INPUT_IN_PLAN, INPUT_IN_SOURCE, INPUT_PLACE, INPUT_START,
    Input, MOST_DRAFTS, NONE, ROW_IDS_ANCESTORS, ROW_IDS_DRAFT, ROW_IDS_IS_INVALID, ROW_IDS_IS_PADDED, ROW_IDS_PARENT,
    ROW_IDS_ROW, ROW_IDS_SCORED, ROW_IDS_WORDS, THREADS, VALIDATE_TASK_DRAFTS, VALIDATE_TASK_FLAGS, VALIDATE_TASK_IDS,
    VALIDATE_TASK_PARENTS, VALIDATE_TASK_ROWS, VALIDATE_TASK_WORDS, ValidateTask,
};
import package::shared::bits::has;
import package::shared::buffers::{scratch, source};
import package::shared::wide::{U64_ONE, U64_ZERO, shl64};
import package::shared::workgroup::workgroup_max;

struct Plan {
    header: Header,
    words: array<u32>,
}

@group(0) @binding(0) var<storage, read> plan: Plan;

var<workgroup> tokens: array<u32, MOST_DRAFTS>;
var<workgroup> parents: array<u32, MOST_DRAFTS>;

// `imported` is where the node's word lies if a copy has brought it.
fn input_word(input: Input, node: u32, imported: u32, otherwise: u32) -> u32 {
    var word = otherwise;
    if input.place == INPUT_IN_PLAN {
        word = plan.words[input.start + node];
    } else if input.place == INPUT_IN_SOURCE {
        word = source[input.start + node];
    } else if input.place == INPUT_IN_IDS {
        word = scratch[imported];
    }
    return word;
}

fn input_at(at: u32) -> Input {
    return Input(plan.words[at + INPUT_PLACE], plan.words[at + INPUT_START]);
}

// Returns whether the id was bad.
fn mend(address: u32, limit: u32) -> bool {
    let is_bad_id = scratch[address] >= limit;
    if is_bad_id {
        scratch[address] = 0u;
    }
    return is_bad_id;
}

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) id: vec3<u32>, @builtin(local_invocation_index) thread: u32) {
    let at = id.y * VALIDATE_TASK_WORDS;
    let task = ValidateTask(
        plan.words[at + VALIDATE_TASK_FLAGS], plan.words[at + VALIDATE_TASK_IDS], plan.words[at + VALIDATE_TASK_ROWS],
        input_at(at + VALIDATE_TASK_DRAFTS), input_at(at + VALIDATE_TASK_PARENTS),
    );
    let vocab = plan.header.vocab;
    let ids = task.ids + thread * ROW_IDS_WORDS;
    var is_invalid = false;
    if has(task.flags, FLAG_TARGET_IN_IDS) & (thread == 0u) {
        is_invalid = mend(ids + ROW_IDS_SCORED, vocab);
    }
    if has(task.flags, FLAG_ROW_IN_IDS) & (thread < task.rows) {
        is_invalid |= mend(ids + ROW_IDS_ROW, plan.header.window.row_count);
    }
    if thread + 1u < task.rows {
        let token = input_word(task.drafts, thread, ids + ROW_IDS_DRAFT, 0u);
        let parent = input_word(task.parents, thread, ids + ROW_IDS_PARENT, thread - 1u);
        is_invalid |= (token != NONE) & (parent + 1u > thread);
        tokens[thread] = token;
        parents[thread] = select(NONE, parent, parent < thread);
        scratch[ids + ROW_IDS_DRAFT] = select(0u, token, token < vocab);
        scratch[ids + ROW_IDS_PARENT] = parents[thread];
    }
    workgroupBarrier();
    var ancestors = U64_ZERO;
    var is_padded = false;
    let own = select(NONE, thread - 1u, thread < task.rows);
    for (var node = own; node != NONE; node = parents[node]) {
        ancestors |= shl64(U64_ONE, node);
        is_padded |= tokens[node] == NONE;
    }
    is_invalid |= (own != NONE) & !is_padded & (tokens[own % MOST_DRAFTS] >= vocab);
    let any_invalid = workgroup_max(u32(is_invalid), thread);
    if thread < task.rows {
        scratch[ids + ROW_IDS_IS_INVALID] = any_invalid;
        scratch[ids + ROW_IDS_IS_PADDED] = u32(is_padded);
        scratch[ids + ROW_IDS_ANCESTORS] = ancestors.x;
        scratch[ids + ROW_IDS_ANCESTORS + 1u] = ancestors.y;
    }
}
