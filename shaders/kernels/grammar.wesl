// A workgroup works out which tokens of a tile a row's grammar allows. Each first reads the history's new
// tokens by itself, which spares a dispatch. Twin of src/text/index.rs.
//
// Reads: the sequence's record, history and checkpoints, the automaton and the index of the tokens.
// Writes: the row's mask, its `Verdicts` with their bits, and for row 0 a checkpoint.

import package::abi::{
    AnswerTask, BLOCK, CHECKPOINT_IS_THINKING, GrammarTask, Header, INDEX_ENTRIES, INDEX_LENGTH_BITS,
    INDEX_LENGTH_PLANES, INDEX_OPENINGS, INDEX_PART_WORDS, INDEX_PLAIN_PLANE, INDEX_SILENT_PLANE, LINK_BRANCH,
    LOOKBACK_VERDICTS, NONE, OPERATION_SHIFT, OPERATION_SPACE, ROW_ACCEPTS, ROW_DEAD, ROW_FINISHED, ROW_ROOM, THREADS,
    TILE, VERDICTS_WORDS, Verdicts, load_sequence_record, store_verdicts,
};
import package::shared::answer::{awaited_start, find_standing, spelling_at};
import package::shared::automaton::{Spelling, Walk, action_of, cursor_word, walk_from_cursor, walked};
import package::shared::bits::{ALL_BITS, has};
import package::shared::buffers::{scratch, state};
import package::shared::history::history_of;
import package::shared::receipt::is_late;
import package::shared::workgroup::agreed;

struct Plan {
    header: Header,
    tasks: array<GrammarTask>,
}

@group(0) @binding(0) var<storage, read> plan: Plan;

// A bit for each token of the tile.
var<workgroup> allowed: array<atomic<u32>, THREADS>;
var<workgroup> finishing: array<atomic<u32>, THREADS>;
var<workgroup> stopping: array<atomic<u32>, THREADS>;
// For each run of entries to walk: the entries of the runs before it, above its first one.
var<workgroup> runs: array<u32, 2u * THREADS>;
// Their entries, above their number.
var<workgroup> listed: atomic<u32>;

fn list_run(part: u32, opening: u32, with_plain: bool) {
    let own = state[part + INDEX_OPENINGS + opening];
    let first = own & 0xffffu;
    let count = select(own >> 16u, state[part + INDEX_OPENINGS + opening + 1u] & 0xffffu, with_plain) - first;
    if count != 0u {
        let before = atomicAdd(&listed, (count << 16u) | 1u);
        runs[before & 0xffffu] = (before & 0xffff0000u) | first;
    }
}

// Lists the entries that open with this byte, or with a space and this byte, if those can come next.
fn list_openings(automaton: u32, part: u32, row: u32, with_plain: bool, byte: u32) {
    const SPACE = 0x20u;
    let own = action_of(automaton, row, byte);
    let spaced = action_of(automaton, row, SPACE);
    let is_unknown = has(spaced, LINK_BRANCH) | ((spaced >> OPERATION_SHIFT) > OPERATION_SPACE);
    let second = action_of(automaton, select(spaced % LINK_BRANCH, ROW_DEAD, is_unknown), byte);
    if own != ROW_DEAD {
        list_run(part, byte, with_plain);
    }
    if is_unknown | (second != ROW_DEAD) {
        list_run(part, 256u + byte, with_plain);
    }
}

fn entry_of(item: u32, run_count: u32) -> u32 {
    var first = 0u;
    for (var count = run_count; count > 1u; count -= count / 2u) {
        first += select(0u, count / 2u, (runs[first + count / 2u] >> 16u) <= item);
    }
    return (runs[first] & 0xffffu) + item - (runs[first] >> 16u);
}

// The plain tokens of this thread's block that have at most `room` characters.
fn plain_within(part: u32, room: u32, thread: u32) -> u32 {
    var longer = 0u;
    for (var bit = 0u; bit < select(0u, INDEX_LENGTH_BITS, (room >> INDEX_LENGTH_BITS) == 0u); bit++) {
        let plane = state[part + INDEX_LENGTH_PLANES + bit * THREADS + thread];
        longer = select(longer | plane, longer & plane, has(room, 1u << bit));
    }
    return state[part + INDEX_PLAIN_PLANE + thread] & ~longer;
}

// Walks the listed entries, and after them the special tokens that the tags name.
fn walk_listed(task: AnswerTask, tile: u32, start: Walk, thread: u32) {
    let totals = atomicLoad(&listed);
    let entries = totals >> 16u;
    for (var item = thread; item < entries + select(0u, task.tag_token_count, start.kept == 0u); item += THREADS) {
        var index: u32;
        var text: Spelling;
        if item < entries {
            let at = task.index + tile * INDEX_PART_WORDS + INDEX_ENTRIES + 2u * entry_of(item, totals & 0xffffu);
            index = state[at] % TILE;
            text = Spelling(state[at] / TILE, state[at + 1u], task.text_offsets + tile * TILE + index);
        } else {
            let token = state[task.tag_tokens + item - entries];
            index = token - tile * TILE;
            if index < TILE {
                text = spelling_at(task, token, 0u);
                atomicAnd(&allowed[index / BLOCK], ~(1u << (index % BLOCK)));
            }
        }
        let row = walked(task.automaton, start, text).row;
        if (index < TILE) & (row != ROW_DEAD) {
            atomicOr(&allowed[index / BLOCK], 1u << (index % BLOCK));
            if row == ROW_FINISHED {
                atomicOr(&finishing[index / BLOCK], 1u << (index % BLOCK));
            }
        }
    }
}

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) id: vec3<u32>, @builtin(local_invocation_index) thread: u32) {
    let task = plan.tasks[id.y];
    let answer = task.answer;
    let late = is_late();
    let record = load_sequence_record(answer.sequence);
    atomicExchange(&finishing[thread], 0u);
    atomicExchange(&stopping[thread], 0u);
    if thread == 0u {
        atomicExchange(&listed, 0u);
    }
    if (thread == 0u) & (id.x == 0u) {
        store_verdicts(task.verdicts, Verdicts(task.allowed, task.finishing, answer.checkpoints));
        scratch[task.lookback + LOOKBACK_VERDICTS] = task.verdicts;
    }
    // The automaton in a late step's plan may have another owner.
    if agreed(late, thread) {
        return;
    }
    let saved = select(NONE, task.verdicts + VERDICTS_WORDS, (id.x == 0u) & (answer.draw_row == 0u));
    find_standing(answer, record, history_of(answer.sequence, record, answer.ids, answer.draw_row), saved, thread);

    let part = answer.index + id.x * INDEX_PART_WORDS;
    let start = walk_from_cursor();
    let is_thinking = cursor_word(CHECKPOINT_IS_THINKING) != 0u;
    let accepts = has(state[answer.automaton + start.row], ROW_ACCEPTS);
    let room = state[answer.automaton + start.row + ROW_ROOM];
    var word = ALL_BITS;
    if !is_thinking {
        list_openings(answer.automaton, part, start.row, room == 0u, thread);
        word = 0u;
        if room != 0u {
            word = plain_within(part, room - min(room, start.count), thread);
        }
        if accepts & (answer.has_tags != 0u) {
            word |= state[part + INDEX_SILENT_PLANE + thread];
        }
    }
    atomicExchange(&allowed[thread], word);
    let stops = record.program.stop_tokens;
    for (var stop = thread; stop < stops.count; stop += THREADS) {
        let index = state[stops.start + stop] - id.x * TILE;
        if index < TILE {
            atomicOr(&stopping[index / BLOCK], 1u << (index % BLOCK));
        }
    }
    workgroupBarrier();
    if !is_thinking {
        walk_listed(answer, id.x, start, thread);
    }
    workgroupBarrier();

    let block = id.x * THREADS + thread;
    let awaited = awaited_start();
    word = atomicLoad(&allowed[thread]) | select(0u, 1u << (awaited % BLOCK), awaited / BLOCK == block);
    word = select(word & ~atomicLoad(&stopping[thread]), word | atomicLoad(&stopping[thread]), accepts & !is_thinking);
    scratch[task.allowed + block] = word;
    scratch[task.finishing + block] = atomicLoad(&finishing[thread]);
    if task.mask != task.allowed {
        scratch[task.mask + block] &= word;
    }
}
