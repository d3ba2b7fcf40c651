// Biases, penalties and bans: the adjusted place of each token that has an entry in the counts.

import package::abi::{
    BANNED, BLOCK, DRY_LARGEST_EXPONENT, ENTRY_COUNTED, ENTRY_SEEN, ENTRY_TOKEN, KEY_MASKED, MOST_DRAFTS, NONE,
    ROW_IDS_WORDS, ScanTask, SequenceRecord,
};
import package::shared::bits::{ALL_BITS, has, low_bits};
import package::shared::buffers::{scratch, state};
import package::shared::counts::{IS_BREAKER, IS_STOP_TOKEN, TOKEN_BITS, counts, entry_address, is_counted};
import package::shared::history::{History, history_token};
import package::shared::key::{Place, place};
import package::shared::penalty::{apply_repetition, count_penalty, f32_add, f32_sub};
import package::shared::row::{Row, raw_key};

// For each draft, the token that it brings into the penalties' window and the one that it pushes
// out, or NONE, and whether the second had added to its frequency.
var<workgroup> window_changes: array<vec3<u32>, MOST_DRAFTS>;

fn list_window_changes(task: ScanTask, record: SequenceRecord, thread: u32) {
    if thread < task.depth {
        let history = History(task.sequence, record.progress.length, task.view.ids - task.depth * ROW_IDS_WORDS);
        let entering = history.length + thread;
        let window = record.program.penalty_window;
        var change = vec3(history_token(history, entering), NONE, 0u);
        if entering >= window {
            change.y = history_token(history, entering - window);
            change.z = u32(is_counted(record, entering - window));
        }
        window_changes[thread] = change;
    }
    workgroupBarrier();
}

// The number of tokens after the last of DRY's breakers.
fn since_breaker(record: SequenceRecord, depth: u32) -> u32 {
    let drafted = record.counted.draft_breakers & low_bits(depth);
    let end = select(record.counted.breaker_end, record.progress.length + firstLeadingBit(drafted) + 1u, drafted != 0u);
    return record.progress.length + depth - end;
}

// A word of the sequence's and the step's masks together.
fn allowed_word(task: ScanTask, block: u32) -> u32 {
    var word = ALL_BITS;
    if task.allowed != NONE {
        word = state[task.allowed + block];
    }
    if task.mask != NONE {
        word &= scratch[task.mask + block];
    }
    return word;
}

fn adjusted_place(task: ScanTask, record: SequenceRecord, row: Row, index: u32) -> Place {
    let program = record.program;
    let at = entry_address(task.table, index);
    let traits = atomicLoad(&counts[at + ENTRY_TOKEN]);
    let token = traits & TOKEN_BITS;
    var key = raw_key(row, token);
    var seen = 0u;
    var counted = 0u;
    if program.penalty_window != 0u {
        seen = atomicLoad(&counts[at + ENTRY_SEEN]);
        counted = atomicLoad(&counts[at + ENTRY_COUNTED]);
    }
    var mark = 0u;
    if task.marks != NONE {
        mark = atomicLoad(&counts[task.marks + index]);
    }
    let is_early = record.progress.length + task.depth - record.progress.prompt < program.min_tokens;
    var is_masked = (key == KEY_MASKED) | (mark == BANNED) | (is_early & has(traits, IS_STOP_TOKEN))
        | !has(allowed_word(task, token / BLOCK), 1u << (token % BLOCK));

    for (var draft = 0u; draft < task.depth; draft++) {
        let change = window_changes[draft];
        seen += u32(change.x == token) - u32(change.y == token);
        counted += u32(change.x == token) - select(0u, change.z, change.y == token);
    }
    if index < program.biases.count {
        let bias = state[program.biases.start + 2u * index + 1u];
        is_masked |= bias == KEY_MASKED;
        key = f32_add(key, bias);
    }
    if seen != 0u {
        key = f32_sub(apply_repetition(program.penalties, key), count_penalty(program.penalties, counted));
    }
    let repeat = min(mark, since_breaker(record, task.depth));
    if (repeat >= program.dry_allowed) & !has(traits, IS_BREAKER) {
        key = f32_sub(key, state[program.dry_amounts + min(repeat - program.dry_allowed, DRY_LARGEST_EXPONENT)]);
    }
    return place(select(key, KEY_MASKED, is_masked), token);
}
