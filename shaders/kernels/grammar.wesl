// A workgroup works out which tokens of a part of the index a row's grammar allows. Each first reads the history's new
// tokens by itself, which spares a dispatch. Twin of src/text/index.rs.
//
// Reads: the sequence's record, history and checkpoints, the automaton and the index of the tokens.
// Writes: the row's mask, its `Verdicts` with their bits, and for row 0 a checkpoint.

import package::abi::{
    AnswerTask, BLOCK, CHECKPOINT_COUNT, CHECKPOINT_DEPTH, CHECKPOINT_IS_THINKING, CHECKPOINT_ROW, GrammarTask, Header,
    INDEX_BLANKS, INDEX_ENTRIES, INDEX_LENGTH_BITS, INDEX_LENGTH_PLANES, INDEX_OPENINGS, INDEX_PART_TOKENS,
    INDEX_PART_WORDS, INDEX_PLAIN_PLANE, INDEX_SILENT_PLANE, LOOKBACK_VERDICTS, NONE, OPERATION_COUNT, OPERATION_SHIFT,
    ROW_ACCEPTS, ROW_DEAD, ROW_FINISHED, ROW_ROOM, THREADS, VERDICTS_WORDS, Verdicts, load_sequence_record,
    store_verdicts,
};
import package::shared::answer::{awaited_start, find_standing, spelling_at};
import package::shared::automaton::{Spelling, action_of, cursor_word, row_of_link, walk_from_cursor, walked};
import package::shared::bits::{ALL_BITS, has, low_bits};
import package::shared::buffers::{scratch, state};
import package::shared::history::history_of;
import package::shared::receipt::is_late;
import package::shared::thought::is_listed;

struct Plan {
    header: Header,
    tasks: array<GrammarTask>,
}

@group(0) @binding(0) var<storage, read> plan: Plan;

const PART_BLOCKS = INDEX_PART_TOKENS / BLOCK;

// A bit for each token of the part.
var<workgroup> allowed: array<atomic<u32>, PART_BLOCKS>;
var<workgroup> finishing: array<atomic<u32>, PART_BLOCKS>;
// For each run of entries to walk: the entries of the runs before it, above its first one.
var<workgroup> runs: array<u32, 2u * THREADS>;
// Their entries, above their number.
var<workgroup> listed: atomic<u32>;

// `bounds` are the index's words for an opening and for the next.
fn list_run(bounds: vec2<u32>, is_alive: bool, with_plain: bool) {
    let first = bounds.x & 0xffffu;
    let count = select(bounds.x >> 16u, bounds.y & 0xffffu, with_plain) - first;
    if is_alive & (count != 0u) {
        let before = atomicAdd(&listed, (count << 16u) | 1u);
        runs[before & 0xffffu] = (before & 0xffff0000u) | first;
    }
}

// The row after a space, which neither opens nor closes anything.
fn spaced_row(automaton: u32, action: u32) -> u32 {
    let count = cursor_word(CHECKPOINT_COUNT) + u32((action >> OPERATION_SHIFT) == OPERATION_COUNT);
    return row_of_link(automaton, action & low_bits(OPERATION_SHIFT), count, cursor_word(CHECKPOINT_DEPTH));
}

fn entry_of(item: u32, run_count: u32) -> u32 {
    var first = 0u;
    for (var count = run_count; count > 1u; count -= count / 2u) {
        first += select(0u, count / 2u, (runs[first + count / 2u] >> 16u) <= item);
    }
    return (runs[first] & 0xffffu) + item - (runs[first] >> 16u);
}

// This thread's two words of a plane.
fn plane_words(plane: u32, thread: u32) -> vec2<u32> {
    return vec2(state[plane + thread], state[plane + THREADS + thread]);
}

// The plain tokens that have more than `room` characters.
fn longer_than(part: u32, room: u32, thread: u32) -> vec2<u32> {
    var longer = vec2(0u);
    for (var bit = 0u; bit < select(0u, INDEX_LENGTH_BITS, (room >> INDEX_LENGTH_BITS) == 0u); bit++) {
        let plane = plane_words(part + INDEX_LENGTH_PLANES + bit * PART_BLOCKS, thread);
        longer = select(longer | plane, longer & plane, has(room, 1u << bit));
    }
    return longer;
}

// Does nothing for a token of another part.
fn set_allowed(index: u32, is_allowed: bool) {
    if index < INDEX_PART_TOKENS {
        atomicAnd(&allowed[index / BLOCK], ~(u32(!is_allowed) << (index % BLOCK)));
        atomicOr(&allowed[index / BLOCK], u32(is_allowed) << (index % BLOCK));
    }
}

// Walks the listed entries, and after them the special tokens that the tags name.
fn walk_listed(task: AnswerTask, part: u32, first_token: u32, thread: u32) {
    let totals = atomicLoad(&listed);
    let entries = totals >> 16u;
    let items = entries + select(0u, task.tag_token_count, cursor_word(CHECKPOINT_DEPTH) == 0u);
    for (var item = thread; item < items; item += THREADS) {
        var index: u32;
        var text: Spelling;
        if item < entries {
            let at = part + INDEX_ENTRIES + 2u * entry_of(item, totals & 0xffffu);
            let sizes = state[at] / INDEX_PART_TOKENS;
            index = state[at] % INDEX_PART_TOKENS;
            text = Spelling(sizes / INDEX_BLANKS, state[at + 1u], sizes % INDEX_BLANKS, task.text_offsets + first_token + index);
        } else {
            let token = state[task.tag_tokens + item - entries];
            index = token - first_token;
            text = spelling_at(task, token, 0u);
            set_allowed(index, false);
        }
        let row = walked(task.automaton, walk_from_cursor(), text).row;
        if (index < INDEX_PART_TOKENS) & (row != ROW_DEAD) {
            atomicOr(&allowed[index / BLOCK], 1u << (index % BLOCK));
            if row == ROW_FINISHED {
                atomicOr(&finishing[index / BLOCK], 1u << (index % BLOCK));
            }
        }
    }
}

fn store_block(task: GrammarTask, part: u32, own: u32) {
    let block = part * PART_BLOCKS + own;
    scratch[task.allowed + block] = atomicLoad(&allowed[own]);
    scratch[task.finishing + block] = atomicLoad(&finishing[own]);
}

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) id: vec3<u32>, @builtin(local_invocation_index) thread: u32) {
    const SPACE = 0x20u;
    let task = plan.tasks[id.y];
    let answer = task.answer;
    let late = is_late();
    let record = load_sequence_record(answer.sequence);
    // These need no cursor, so they load beside the record. A thread has the openings of one byte.
    let part = answer.index + id.x * INDEX_PART_WORDS;
    let openings = part + INDEX_OPENINGS + thread;
    let own_bounds = vec2(state[openings], state[openings + 1u]);
    let spaced_bounds = vec2(state[openings + 256u], state[openings + 257u]);
    let plain = plane_words(part + INDEX_PLAIN_PLANE, thread);
    if thread == 0u {
        atomicExchange(&listed, 0u);
        if id.x == 0u {
            store_verdicts(task.verdicts, Verdicts(task.allowed, task.finishing, answer.checkpoints));
            scratch[task.lookback + LOOKBACK_VERDICTS] = task.verdicts;
        }
    }
    let saved = select(NONE, task.verdicts + VERDICTS_WORDS, (id.x == 0u) & (answer.draw_row == 0u));
    find_standing(answer, record, history_of(answer.sequence, record, answer.ids, answer.draw_row), saved, late, thread);

    let first_token = id.x * INDEX_PART_TOKENS;
    let row = cursor_word(CHECKPOINT_ROW);
    let is_thinking = cursor_word(CHECKPOINT_IS_THINKING) != 0u;
    let accepts = has(state[answer.automaton + row], ROW_ACCEPTS);
    let room = state[answer.automaton + row + ROW_ROOM];
    let own = action_of(answer.automaton, row, thread);
    let spaced = action_of(answer.automaton, row, SPACE);
    var words = vec2(ALL_BITS);
    if !is_thinking {
        list_run(spaced_bounds, action_of(answer.automaton, spaced_row(answer.automaton, spaced), thread) != ROW_DEAD, room == 0u);
        list_run(own_bounds, own != ROW_DEAD, room == 0u);
        words = vec2(0u);
        if room != 0u {
            words = plain & ~longer_than(part, room - min(room, cursor_word(CHECKPOINT_COUNT)), thread);
        }
        if accepts & (answer.has_tags != 0u) {
            words |= plane_words(part + INDEX_SILENT_PLANE, thread);
        }
    }
    atomicExchange(&allowed[thread], words.x);
    atomicExchange(&allowed[THREADS + thread], words.y);
    atomicExchange(&finishing[thread], 0u);
    atomicExchange(&finishing[THREADS + thread], 0u);
    workgroupBarrier();
    if !is_thinking {
        walk_listed(answer, part, first_token, thread);
    }
    workgroupBarrier();
    let stops = record.program.stop_tokens;
    if !late & (thread <= stops.count) {
        let awaited = awaited_start();
        if (thread == 0u) & (awaited != NONE) {
            set_allowed(awaited - first_token, !is_listed(stops, awaited) | accepts);
        }
        for (var stop = thread; stop < stops.count; stop += THREADS) {
            set_allowed(state[stops.start + stop] - first_token, accepts & !is_thinking);
        }
    }
    workgroupBarrier();
    store_block(task, id.x, thread);
    if 2u * id.x + 1u < plan.header.tiles {
        store_block(task, id.x, THREADS + thread);
    }
}
