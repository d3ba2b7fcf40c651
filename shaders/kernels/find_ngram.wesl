// One workgroup finds, within a page of a history, the best earlier match of its last tokens. Every
// thread compares the greatest length, so the cost does not depend on the tokens.
//
// Reads: a page of the history, and the history's end.
// Writes: the page's best match in `scratch`, and the receipt.

import package::abi::{Header, LONGEST_NGRAM, NgramTask, PAGE, PROGRESS_LENGTH, THREADS};
import package::shared::buffers::{scratch, state};
import package::shared::history::stored_token;
import package::shared::ngram::MATCH_INDEX_BITS;
import package::shared::receipt::{is_late, note_run};
import package::shared::workgroup::{max_in_zeroed_cells, zero_cells};

struct Plan {
    header: Header,
    tasks: array<NgramTask>,
}

@group(0) @binding(0) var<storage, read> plan: Plan;

// The page, after the tokens before it, and the history's end. Indices out of range are clamped.
var<workgroup> page_tokens: array<u32, LONGEST_NGRAM + PAGE>;
var<workgroup> last_tokens: array<u32, LONGEST_NGRAM>;

fn token_near(sequence: u32, length: u32, index: u32) -> u32 {
    return stored_token(sequence, min(index, max(length, 1u) - 1u));
}

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) id: vec3<u32>, @builtin(local_invocation_index) thread: u32) {
    let task = plan.tasks[id.y];
    if id.x >= task.pages {
        return;
    }
    var late = false;
    if thread == 0u {
        late = is_late();
    }
    let length = state[task.sequence + PROGRESS_LENGTH];
    let index = id.x * PAGE + thread;
    let own = token_near(task.sequence, length, index);
    let earlier = token_near(task.sequence, length, index - LONGEST_NGRAM);
    let last = token_near(task.sequence, length, length - 1u - thread);
    page_tokens[LONGEST_NGRAM + thread] = own;
    if thread < LONGEST_NGRAM {
        page_tokens[thread] = earlier;
        last_tokens[thread] = last;
    }
    zero_cells(thread);
    workgroupBarrier();
    var matched = 0u;
    for (var back = 0u; back < task.greatest; back++) {
        matched += u32((matched == back) & (page_tokens[LONGEST_NGRAM - 1u + thread - back] == last_tokens[back]));
    }
    matched = min(matched, index);
    let is_match = (matched >= task.least) & (index < length);
    let best = max_in_zeroed_cells(select(0u, (matched << MATCH_INDEX_BITS) | index, is_match));
    if thread == 0u {
        scratch[task.bests + id.x] = best;
        note_run(late);
    }
}
