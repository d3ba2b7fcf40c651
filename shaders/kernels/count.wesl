// One workgroup brings a sequence's counts up to date: tokens that have entered or left the
// penalties' window since its last step, or were rewound. It starts afresh if the table is stale or full.
//
// Reads: the history, the drafts and the sequence's lists.
// Writes: its table and its emptied marks in `counts`, and in its record how far they are counted.

import package::abi::{
    BLOCK, CountTask, Counted, ENTRY_COUNTED, ENTRY_NEXT, ENTRY_SEEN, ENTRY_TOKEN, Header, List, NONE,
    OCCURRENCES_WORDS, Program, RECENT, SEQUENCE_RECORD_COUNTED, SequenceRecord, THREADS, Table, load_sequence_record,
    store_counted,
};
import package::shared::bits::{ALL_BITS, has};
import package::shared::buffers::state;
import package::shared::counts::{
    IS_BREAKER, IS_STOP_TOKEN, IS_SUPPRESSED_FIRST, bucket_of, counts, entry_address, find_entry, is_counted,
};
import package::shared::history::{History, history_token, penalty_start, stored_token, window_start};
import package::shared::receipt::is_late;
import package::shared::runs::last_of_run;
import package::shared::wide::{U64, U64_ZERO, abs_diff};
import package::shared::workgroup::agreed;

struct Plan {
    header: Header,
    tasks: array<CountTask>,
}

@group(0) @binding(0) var<storage, read> plan: Plan;

var<workgroup> entry_count: atomic<u32>;
var<workgroup> breaker_end: atomic<u32>;
var<workgroup> draft_breakers: array<atomic<u32>, 2>;

// Only under `min_tokens` do stop tokens need entries.
fn masked_stops(program: Program) -> List {
    return List(program.stop_tokens.start, select(0u, program.stop_tokens.count, program.min_tokens > 0u));
}

// One of the masked stop tokens or, after them, of those suppressed at first; and the bit of its list.
fn masked_token(program: Program, index: u32) -> vec2<u32> {
    let stops = masked_stops(program);
    let list = select(vec2(program.suppressed_first.start - stops.count, IS_SUPPRESSED_FIRST), vec2(stops.start, IS_STOP_TOKEN), index < stops.count);
    return vec2(state[list.x + index], list.y);
}

// Returns whether this thread is the one to give the token an entry.
fn claim(table: Table, token: u32) -> bool {
    let bit = 1u << (token % BLOCK);
    return !has(atomicOr(&counts[table.bits + token / BLOCK], bit), bit);
}

fn is_breaker(program: Program, token: u32) -> bool {
    var word = 0u;
    if (program.breakers != NONE) & (token < plan.header.vocab) {
        word = state[program.breakers + token / BLOCK];
    }
    return has(word, 1u << (token % BLOCK));
}

fn link_entry(table: Table, program: Program, index: u32, token: u32) {
    atomicStore(&counts[entry_address(table, index, ENTRY_TOKEN)], token | select(0u, IS_BREAKER, is_breaker(program, token)));
    atomicStore(&counts[entry_address(table, index, ENTRY_NEXT)], atomicExchange(&counts[bucket_of(table, token)], index));
    atomicStore(&counts[entry_address(table, index, ENTRY_SEEN)], 0u);
    atomicStore(&counts[entry_address(table, index, ENTRY_COUNTED)], 0u);
}

fn insert(table: Table, program: Program, token: u32) {
    if claim(table, token) {
        link_entry(table, program, atomicAdd(&entry_count, 1u), token);
    }
}

// Gives entries to the tokens that have bits. Those of one block get neighbouring ones, so that the scan
// finds their logits in one line of memory.
fn link_blocks(table: Table, program: Program, vocab: u32, thread: u32) {
    for (var block = thread; block * BLOCK < vocab; block += THREADS) {
        var left = atomicLoad(&counts[table.bits + block]);
        for (var index = atomicAdd(&entry_count, countOneBits(left)); left != 0u; index++) {
            link_entry(table, program, index, block * BLOCK + firstTrailingBit(left));
            left &= left - 1u;
        }
    }
}

// Empties the table, and gives it the tokens that the parameters name, and the history's from `covered` on.
fn start_afresh(table: Table, program: Program, history: History, covered: u32, thread: u32) {
    let vocab = plan.header.vocab;
    for (var block = thread; block * BLOCK < vocab; block += THREADS) {
        atomicStore(&counts[table.bits + block], 0u);
    }
    for (var bucket = thread; bucket <= table.bucket_mask; bucket += THREADS) {
        atomicStore(&counts[table.buckets + bucket], NONE);
    }
    storageBarrier();
    for (var index = covered + thread; index < history.length; index += THREADS) {
        let token = stored_token(history.sequence, index);
        if token < vocab {
            claim(table, token);
        }
    }
    storageBarrier();
    // A biased token's entry has the index of its bias, so it stays out of its block's.
    for (var index = thread; index < program.biases.count; index += THREADS) {
        let token = state[program.biases.start + 2u * index];
        atomicAnd(&counts[table.bits + token / BLOCK], ~(1u << (token % BLOCK)));
        link_entry(table, program, index, token);
    }
    storageBarrier();
    link_blocks(table, program, vocab, thread);
    storageBarrier();
    for (var index = thread; index < program.biases.count; index += THREADS) {
        claim(table, state[program.biases.start + 2u * index]);
    }
    storageBarrier();
    let masked = masked_stops(program).count + program.suppressed_first.count;
    for (var index = thread; index < masked + program.bad_words.count; index += THREADS) {
        var token: u32;
        if index < masked {
            token = masked_token(program, index).x;
        } else {
            token = last_of_run(program.bad_words, index - masked);
        }
        insert(table, program, token);
    }
    storageBarrier();
    for (var index = thread; index < masked; index += THREADS) {
        let token = masked_token(program, index);
        atomicOr(&counts[entry_address(table, find_entry(table, token.x), ENTRY_TOKEN)], token.y);
    }
}

// A placeholder has no entry.
fn add_to_counts(table: Table, record: SequenceRecord, index: u32, token: u32, enters: bool) {
    if token < plan.header.vocab {
        let entry = find_entry(table, token);
        let amount = select(ALL_BITS, 1u, enters);
        atomicAdd(&counts[entry_address(table, entry, ENTRY_SEEN)], amount);
        atomicAdd(&counts[entry_address(table, entry, ENTRY_COUNTED)], select(0u, amount, is_counted(record, index)));
    }
}

// Empties the marks of the rows' entries, and any occurrences after them.
fn clear_marks(task: CountTask, entries: u32, thread: u32) {
    let words = entries * select(1u + OCCURRENCES_WORDS, 1u, task.row_mark_words == task.table.room);
    for (var row = 0u; (task.marks != NONE) & (row <= task.last_row - task.first_row); row++) {
        for (var word = thread; word < words; word += THREADS) {
            let gap = select(task.table.room - entries, 0u, word < entries);
            atomicStore(&counts[task.marks + row * task.row_mark_words + gap + word], 0u);
        }
    }
}

// The index from which the tokens of a history of this length need entries.
fn covered_start(record: SequenceRecord, length: u32) -> u32 {
    return min(penalty_start(record, length), window_start(length, record.program.match_window));
}

// The number of indices from `start` up to `end`.
fn run_length(start: u32, end: u32) -> u32 {
    return end - min(start, end);
}

// How the penalties' window has moved since the last step.
struct Moves {
    end: u32,
    added: u32,
    start: u32,
    old_start: u32,
}

// Where a token that enters or leaves lies in the history. Those added at the end come first.
fn index_of(moves: Moves, change: u32) -> u32 {
    return select(min(moves.start, moves.old_start) + change - moves.added, moves.end - 1u - change, change < moves.added);
}

// An index past the end of every loop here.
const IDLE_THREAD = 1u << 24u;

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) id: vec3<u32>, @builtin(local_invocation_index) own_index: u32) {
    // A late step's threads meet the barriers, and do nothing else.
    let thread = select(own_index, IDLE_THREAD, is_late());
    let task = plan.tasks[id.y];
    let table = task.table;
    let record = load_sequence_record(task.sequence);
    let program = record.program;
    let length = record.progress.length;
    // Every draft needs an entry, whichever rows see it.
    let history = History(task.sequence, length, task.ids, ~U64_ZERO);
    let covered = covered_start(record, length);
    let end = length + task.last_row;

    var old = record.counted;
    var uncovered = run_length(covered, min(covered_start(record, old.length), old.intact));
    let fits = min(old.entries + uncovered + end - max(old.intact, covered), plan.header.vocab) <= table.room;
    let is_current = (old.version == task.version) & fits & (old.intact >= old.recent_start);
    if !is_current {
        old = Counted();
        old.entries = program.biases.count;
        uncovered = 0u;
    }
    let removed = old.length - old.intact;
    let old_start = penalty_start(record, old.length);
    if (thread < removed) & (old.intact + thread >= old_start) {
        let index = old.intact + thread;
        add_to_counts(table, record, index, atomicLoad(&counts[table.recent + index % RECENT]), false);
    }
    if thread == 0u {
        atomicExchange(&entry_count, old.entries);
        atomicExchange(&breaker_end, select(0u, old.breaker_end, removed == 0u));
        atomicExchange(&draft_breakers[0], 0u);
        atomicExchange(&draft_breakers[1], 0u);
    }
    storageBarrier();
    if agreed(!is_current, own_index) {
        start_afresh(table, program, history, covered, thread);
    }

    // Tokens need entries where a rewind has uncovered them and where they are new. After a rewind
    // the last breaker is sought again, as far back as it can matter.
    let recent_start = max(old.recent_start, window_start(length, RECENT));
    let new_start = max(window_start(old.intact, select(0u, program.longest_match, removed != 0u)), covered);
    for (var item = thread; item < uncovered + end - new_start; item += THREADS) {
        let index = select(new_start - uncovered, covered, item < uncovered) + item;
        let token = history_token(history, index);
        if token < plan.header.vocab {
            insert(table, program, token);
        }
        if (index >= recent_start) & (index < length) {
            atomicStore(&counts[table.recent + index % RECENT], token);
        }
        if is_breaker(program, token) {
            if index < length {
                atomicMax(&breaker_end, index + 1u);
            } else {
                atomicOr(&draft_breakers[(index - length) / 32u], 1u << ((index - length) % 32u));
            }
        }
    }

    // The window's end has new tokens, and its start has moved one way or the other. The last threads
    // fetch these while the first ones are busy above.
    let start = penalty_start(record, length);
    let moves = Moves(length, length - max(old.intact, start), min(start, old.intact), min(old_start, old.intact));
    let changes = moves.added + abs_diff(moves.start, moves.old_start);
    let first = thread ^ (THREADS - 1u);
    var token = NONE;
    if first < changes {
        token = stored_token(task.sequence, index_of(moves, first));
    }
    storageBarrier();
    workgroupBarrier();
    for (var change = first; change < changes; change += THREADS) {
        let index = index_of(moves, change);
        if change != first {
            token = stored_token(task.sequence, index);
        }
        add_to_counts(table, record, index, token, (change < moves.added) | (moves.start < moves.old_start));
    }

    let entries = atomicLoad(&entry_count);
    clear_marks(task, entries, thread);
    if (program.spread_breakers.count != 0u) & (thread <= task.last_row) {
        atomicStore(&counts[table.spread_ends + thread], 0u);
    }
    if thread == 0u {
        let counted = Counted(
            task.version, length, length, old.intact, removed, recent_start, entries,
            atomicLoad(&breaker_end), U64(atomicLoad(&draft_breakers[0]), atomicLoad(&draft_breakers[1])),
        );
        store_counted(task.sequence + SEQUENCE_RECORD_COUNTED, counted);
    }
}
