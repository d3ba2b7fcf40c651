// One workgroup finds the text that a sequence's grammar forces. If there is any, the longest tokens that
// spell it take the place of the n-gram drafter's.
//
// Reads: the sequence's record, history and checkpoints, the automaton and the index of the tokens.
// Writes: a row of drafts in `destination`.

import package::abi::{
    AnswerTask, CHECKPOINT_IS_THINKING, CHECKPOINT_ROW, FORCED_BYTES, ForcedTask, Header, ID_SHIFT, INDEX_BLANKS,
    INDEX_ENTRIES, INDEX_OPENINGS, INDEX_PART_TOKENS, INDEX_PART_WORDS, NONE, ROW_FORCES, STATUS_RUNNING, THREADS,
    load_sequence_record,
};
import package::shared::answer::{awaited_start, find_standing};
import package::shared::automaton::{bytes_from, cursor_word, move_cursor, stepped, walk_from_cursor};
import package::shared::bits::{has, low_bits};
import package::shared::buffers::{destination, state};
import package::shared::history::history_of;
import package::shared::receipt::is_late;
import package::shared::workgroup::{agreed, agreed_word, workgroup_max};

struct Plan {
    header: Header,
    tasks: array<ForcedTask>,
}

@group(0) @binding(0) var<storage, read> plan: Plan;

// A byte in each word.
var<workgroup> forced: array<atomic<u32>, FORCED_BYTES>;

const ID_BITS = 32u - ID_SHIFT;
// The threads that share the entries of a part.
const TEAM = 32u;

// Returns its length.
fn find_forced_text(automaton: u32) -> u32 {
    var length = 0u;
    var facts = state[automaton + cursor_word(CHECKPOINT_ROW)];
    let is_bound = (cursor_word(CHECKPOINT_IS_THINKING) == 0u) & (awaited_start() == NONE);
    for (; is_bound & has(facts, ROW_FORCES) & (length < FORCED_BYTES); length++) {
        atomicExchange(&forced[length], facts & 0xffu);
        let walk = stepped(automaton, walk_from_cursor(), facts & 0xffu);
        move_cursor(walk);
        facts = state[automaton + walk.row];
    }
    return length;
}

// Of this thread's tokens with an opening: the longest that the text from `start` to `end` begins with,
// as its length above its id.
fn longest_start(task: AnswerTask, opening: u32, start: u32, end: u32, thread: u32) -> u32 {
    var best = 0u;
    for (var number = thread / TEAM; number * INDEX_PART_TOKENS < plan.header.vocab; number += THREADS / TEAM) {
        let part = task.index + number * INDEX_PART_WORDS;
        let entries = vec2(state[part + INDEX_OPENINGS + opening], state[part + INDEX_OPENINGS + opening + 1u]) & vec2(0xffffu);
        for (var entry = entries.x + thread % TEAM; entry < entries.y; entry += TEAM) {
            let at = part + INDEX_ENTRIES + 2u * entry;
            let token = number * INDEX_PART_TOKENS + state[at] % INDEX_PART_TOKENS;
            let length = state[at] / INDEX_PART_TOKENS / INDEX_BLANKS;
            var bytes = state[at + 1u];
            var matches = length <= end - start;
            for (var done = 0u; matches & (done < length); done++) {
                if (done % 4u == 0u) & (done != 0u) {
                    bytes = bytes_from(state[task.text_offsets + token] + done);
                }
                matches = (bytes & 0xffu) == atomicLoad(&forced[start + done]);
                bytes >>= 8u;
            }
            best = max(best, select(0u, (length << ID_BITS) | token, matches));
        }
    }
    return best;
}

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) id: vec3<u32>, @builtin(local_invocation_index) thread: u32) {
    const SPACE = 0x20u;
    let task = plan.tasks[id.y];
    let answer = task.answer;
    let record = load_sequence_record(answer.sequence);
    if agreed(is_late() | (record.progress.status != STATUS_RUNNING), thread) {
        return;
    }
    find_standing(answer, record, history_of(answer.sequence, record, 0u, 0u), NONE, false, thread);
    var own_length = 0u;
    if thread == 0u {
        own_length = find_forced_text(answer.automaton);
    }
    var end = agreed_word(own_length, thread);
    var start = 0u;
    var draft = NONE;
    for (var drafted = 0u; (drafted < task.count) & (start < end); drafted++) {
        let first = atomicLoad(&forced[start]);
        var own = longest_start(answer, first, start, end, thread);
        if (first == SPACE) & (start + 1u < end) {
            own = max(own, longest_start(answer, 256u + atomicLoad(&forced[start + 1u]), start, end, thread));
        }
        let best = agreed_word(workgroup_max(own, thread), thread);
        draft = select(draft, best & low_bits(ID_BITS), (thread == drafted) & (best != 0u));
        start += best >> ID_BITS;
        end = select(end, start, best == 0u);
    }
    if (start != 0u) & (thread < task.count) {
        destination[task.start + thread] = draft;
    }
}
