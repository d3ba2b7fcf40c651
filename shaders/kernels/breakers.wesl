// Finds the last token of a row's history that completes one of DRY's breaker strings, which earlier
// tokens began. A workgroup has a string, and a thread one of the tokens that a repeat can reach.
//
// Reads: the history, the drafts, the tokens' text and the sequence's breaker strings.
// Writes: the row's word of the table's `spread_ends`.

import package::abi::{CountTask, Header, List, Program, SPREAD_BREAKER_BYTES, THREADS, load_sequence_record};
import package::shared::buffers::state;
import package::shared::counts::counts;
import package::shared::history::{History, end_of, history_of, history_token};
import package::shared::letters::{text_byte, text_unless};
import package::shared::receipt::is_late;
import package::shared::runs::run_tokens;

struct Plan {
    header: Header,
    tasks: array<CountTask>,
}

@group(0) @binding(0) var<storage, read> plan: Plan;

// A placeholder has none.
fn text_at(program: Program, history: History, index: u32) -> vec2<u32> {
    let token = history_token(history, index);
    return select(vec2(0u), text_unless(program, min(token, plan.header.vocab - 1u), 0u), token < plan.header.vocab);
}

fn starts_with(text: vec2<u32>, bytes: List) -> bool {
    var matches = bytes.count <= text.y - text.x;
    for (var at = 0u; matches & (at < bytes.count); at++) {
        matches = text_byte(text.x + at) == state[bytes.start + at];
    }
    return matches;
}

// Whether the text before the token with this index ends with these bytes.
fn follows(program: Program, history: History, index: u32, bytes: List) -> bool {
    var left = bytes.count;
    var matches = true;
    for (var back = 1u; matches & (left > 0u) & (back <= min(index, SPREAD_BREAKER_BYTES)); back++) {
        let text = text_at(program, history, index - back);
        let count = min(text.y - text.x, left);
        left -= count;
        matches = starts_with(vec2(text.y - count, text.y), List(bytes.start + left, count));
    }
    return matches & (left == 0u);
}

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) id: vec3<u32>, @builtin(local_invocation_index) thread: u32) {
    let task = plan.tasks[id.y];
    let record = load_sequence_record(task.sequence);
    let program = record.program;
    if is_late() | (id.x >= program.spread_breakers.count) {
        return;
    }
    let history = history_of(task.sequence, record, task.ids, task.first_row);
    let string = run_tokens(program.spread_breakers, id.x);
    for (var back = thread; back < min(end_of(history), program.longest_match); back += THREADS) {
        let index = end_of(history) - 1u - back;
        let text = text_at(program, history, index);
        for (var split = 1u; split < string.count; split++) {
            if starts_with(text, List(string.start + split, string.count - split)) {
                if follows(program, history, index, List(string.start, split)) {
                    atomicMax(&counts[task.table.spread_ends + task.first_row], index + 1u);
                }
            }
        }
    }
}
