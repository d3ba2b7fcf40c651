// A sequence's running counts: a hash table with an entry for each token that it may adjust or ban.
//
// Threads of one dispatch read what others wrote, which only atomics make safe everywhere.

import package::abi::{
    BANNED, CountTask, ENTRY_NEXT, ENTRY_TOKEN, ID_SHIFT, NONE, OCCURRENCES_WORDS, Program, SequenceRecord, Table,
};
import package::shared::bits::GOLDEN_RATIO;

@group(2) @binding(1) var<storage, read_write> counts: array<atomic<u32>>;

// An entry's token word also says which of the sequence's lists hold the token.
const IS_STOP_TOKEN = 1u << 31u;
const IS_BREAKER = 1u << 30u;
const IS_SUPPRESSED_FIRST = 1u << 29u;
const TOKEN_BITS = 0xffffffffu >> ID_SHIFT;

fn bucket_of(table: Table, token: u32) -> u32 {
    return table.buckets + (((token * GOLDEN_RATIO) >> ID_SHIFT) & table.bucket_mask);
}

fn entry_address(table: Table, index: u32, field: u32) -> u32 {
    return table.entries + field * table.room + index;
}

// The index of a token's entry, which must exist.
fn find_entry(table: Table, token: u32) -> u32 {
    var index = atomicLoad(&counts[bucket_of(table, token)]);
    var is_found = false;
    while !is_found {
        let holder = atomicLoad(&counts[entry_address(table, index, ENTRY_TOKEN)]) & TOKEN_BITS;
        let next = atomicLoad(&counts[entry_address(table, index, ENTRY_NEXT)]);
        is_found = (holder == token) | (next == NONE);
        index = select(next, index, is_found);
    }
    return index;
}

// Gives a token a `repeat_mark` for one row. A placeholder has no entry.
fn mark_token(task: CountTask, vocab: u32, draw_row: u32, token: u32, mark: u32) {
    if token < vocab {
        atomicMax(&counts[task.marks + (draw_row - task.first_row) * task.row_mark_words + find_entry(task.table, token)], mark);
    }
}

// BANNED, or one more than the length of the repeat for DRY, or 0 if the token at this shift needs no
// mark. The first token of DRY's window, or of a history of this length, extends no repeat.
fn repeat_mark(program: Program, length: u32, shift: u32, matched: u32) -> u32 {
    let in_window = min(matched, program.dry_window - min(shift, program.dry_window));
    let is_banned = (program.ngram != 0u) & (matched + 1u >= program.ngram);
    let is_penalized = (in_window >= program.dry_allowed) & (shift < min(length, program.dry_window));
    return select(select(0u, in_window + 1u, is_penalized), BANNED, is_banned);
}

fn occurrences_address(table: Table, marks: u32, index: u32) -> u32 {
    return marks + table.room + index * OCCURRENCES_WORDS;
}

// Whether a token at this index of the history adds to its frequency.
fn is_counted(record: SequenceRecord, index: u32) -> bool {
    return (index >= record.progress.prompt) | (record.program.penalize_prompt != 0u);
}
