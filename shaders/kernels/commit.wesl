// One workgroup ends a draw that its drawing kernel could not: one with drafts, mirostat or ids from
// the device, with no sequence, or that was refused. Each row has a thread, which works out its
// result as if the drafts before it were accepted. The output is the rows for which they all were.
//
// Reads: each row's `RowResult` and `RowIds`, and the sequence's record.
// Writes: the final `RowResult`s and the path, the history and its progress, and the caller's tokens and slots.

import package::abi::{
    CommitTask, FLAG_BARE, FLAG_MIROSTAT, FLAG_PATHS, FLAG_PROPOSES, FLAG_REFUSED, FLAG_STOP_STRINGS, FLAG_THINKS,
    FLAG_VALIDATED, Header, MOST_DRAFTS, NONE, ROW_IDS_PATH, ROW_IDS_WORDS, ROW_RESULT_MU, ROW_RESULT_WORDS, RowResult,
    SEQUENCE_RECORD_THOUGHT, STATUS_BYTES_SHIFT, STATUS_CODE_BITS, STATUS_INVALID_ID, STATUS_PAUSED, STATUS_REFUSED,
    STATUS_RUNNING, STATUS_SKIPPED, STRING_BYTES, SequenceRecord, THREADS, load_row_ids, load_row_result,
    load_sequence_record, store_row_result, store_thought,
};
import package::shared::bits::has;
import package::shared::buffers::scratch;
import package::shared::history::{History, current_mu, obstacle};
import package::shared::lookback::find_begun_letters;
import package::shared::outcome::{give_slot, give_token, has_drawn, record_progress, record_token, settled};
import package::shared::receipt::{is_late, note_step};
import package::shared::thought::{answer_start, find_thought};
import package::shared::wide::{U64, U64_ZERO, count_bits64};
import package::shared::workgroup::{agreed, workgroup_max};

struct Plan {
    header: Header,
    tasks: array<CommitTask>,
}

@group(0) @binding(0) var<storage, read> plan: Plan;

const MOST_ROWS = MOST_DRAFTS + 1u;

// For each row: the token with which it goes on, or NONE, and the first row that follows that token.
var<workgroup> continuations: array<u32, MOST_ROWS>;
var<workgroup> next_rows: array<atomic<u32>, MOST_ROWS>;
// A bit for each draft that is the first to guess its row's token.
var<workgroup> guessed: array<atomic<u32>, 2>;

fn path_address(task: CommitTask, word: u32) -> u32 {
    return task.ids + word * ROW_IDS_WORDS + ROW_IDS_PATH;
}

// The result of a draw that leaves its sequence as it is, with the bytes of text that it still holds
// back. Those are only sought if it `stays`. All threads make the call.
fn unchanged(task: CommitTask, record: SequenceRecord, stays: bool, thread: u32) -> RowResult {
    let progress = record.progress;
    var held = 0u;
    if has(task.flags, FLAG_STOP_STRINGS) {
        if agreed(stays & ((progress.status == STATUS_RUNNING) | (progress.status == STATUS_PAUSED)), thread) {
            let history = History(task.sequence, progress.length, 0u, U64_ZERO);
            let tokens = progress.length - answer_start(find_thought(record, history, thread), record);
            held = workgroup_max(find_begun_letters(history, record.program, min(tokens, STRING_BYTES), thread), thread);
        }
    }
    let position = select(progress.length - progress.prompt, 0u, has(task.flags, FLAG_BARE));
    return RowResult(0u, held << STATUS_BYTES_SHIFT, progress.mu, position);
}

fn give_nothing(task: CommitTask, standing: RowResult, late: bool, thread: u32) {
    for (var row = thread; !late & (row < task.rows); row += THREADS) {
        var outcome = standing;
        outcome.status |= select(STATUS_SKIPPED, STATUS_REFUSED, row == 0u);
        give_token(plan.header.tokens, task.step_row + row, outcome);
        store_row_result(task.outcome + row * ROW_RESULT_WORDS, outcome);
        scratch[path_address(task, row)] = select(NONE, 0u, row == 0u);
    }
    if thread == 0u {
        scratch[task.last_token] = 0u;
        // If every draw is refused, the step has no scan.
        note_step(late);
    }
}

// Whether the output reaches this thread's row. `guess` is the draft that the row follows, or NONE.
fn is_reached(outcome: RowResult, ancestors: U64, guess: u32, parent: u32, thread: u32) -> bool {
    if thread < MOST_ROWS {
        let goes_on = has_drawn(outcome) & ((outcome.status & STATUS_CODE_BITS) == STATUS_RUNNING);
        continuations[thread] = select(NONE, outcome.value, goes_on);
        atomicExchange(&next_rows[thread], NONE);
    }
    if thread < 2u {
        atomicExchange(&guessed[thread], 0u);
    }
    workgroupBarrier();
    if (guess != NONE) & (continuations[parent] == guess) {
        atomicMin(&next_rows[parent], thread);
    }
    workgroupBarrier();
    if atomicLoad(&next_rows[parent]) == thread {
        atomicOr(&guessed[(thread - 1u) / 32u], 1u << ((thread - 1u) % 32u));
    }
    workgroupBarrier();
    return all((ancestors & ~U64(atomicLoad(&guessed[0]), atomicLoad(&guessed[1]))) == U64_ZERO);
}

// The nodes whose rows drew, after their number. `depth` is 0 for any other row.
fn give_path(task: CommitTask, depth: u32, thread: u32) {
    let length = workgroup_max(depth, thread);
    if depth > 0u {
        scratch[path_address(task, depth)] = thread - 1u;
    }
    if (thread == 0u) | ((thread > length) & (thread < task.rows)) {
        scratch[path_address(task, thread)] = select(NONE, length, thread == 0u);
    }
}

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) id: vec3<u32>, @builtin(local_invocation_index) thread: u32) {
    let task = plan.tasks[id.y];
    let late = is_late();
    let record = load_sequence_record(task.sequence);
    let row = min(thread, task.rows - 1u);
    let address = task.outcome + row * ROW_RESULT_WORDS;
    var outcome = load_row_result(address);
    let ids = load_row_ids(task.ids + row * ROW_IDS_WORDS);
    let node = load_row_ids(task.ids + (max(row, 1u) - 1u) * ROW_IDS_WORDS);
    let ancestors = select(U64_ZERO, ids.ancestors, row > 0u);
    let parent = select(0u, node.parent + 1u, row > 0u);
    let depth = count_bits64(ancestors);

    let is_bare = has(task.flags, FLAG_BARE);
    let has_ended = !is_bare & (record.progress.status != STATUS_RUNNING);
    let is_invalid = has(task.flags, FLAG_VALIDATED) & !has_ended & (ids.is_invalid != 0u);
    let stays = is_invalid | has(task.flags, FLAG_PROPOSES | FLAG_REFUSED);
    let standing = unchanged(task, record, stays, thread);
    if has(task.flags, FLAG_REFUSED) {
        give_nothing(task, standing, late, thread);
        return;
    }
    if stays {
        outcome = standing;
        outcome.status |= select(record.progress.status, STATUS_INVALID_ID, is_invalid);
    } else if !is_bare {
        var mu = record.progress.mu;
        let draws = has_drawn(outcome) & (obstacle(record, depth) == STATUS_RUNNING);
        if has(task.flags, FLAG_MIROSTAT) & (draws | (row > 0u)) {
            mu = scratch[task.outcome + select(parent, row, draws) * ROW_RESULT_WORDS + ROW_RESULT_MU];
        }
        outcome.mu = mu;
        outcome = settled(record, depth, outcome);
    }

    let guess = select(NONE, node.draft, (row > 0u) & (row == thread) & (ids.is_padded == 0u));
    let is_output = is_reached(outcome, ancestors, guess, parent, thread) & (row == thread);
    if has(task.flags, FLAG_PATHS) {
        give_path(task, select(0u, depth, is_output & has_drawn(outcome)), thread);
    }
    storageBarrier();
    if late | (thread >= task.rows) {
        return;
    }
    if !is_output {
        outcome = RowResult(0u, STATUS_SKIPPED, 0u, 0u);
    }
    record_token(task.sequence, record, outcome);
    if is_output & (atomicLoad(&next_rows[row]) == NONE) {
        if !is_bare & !stays {
            record_progress(task.sequence, record, outcome);
        }
        let newest = select(select(NONE, node.draft, row > 0u), outcome.value, has_drawn(outcome));
        scratch[task.last_token] = select(newest, 0u, newest == NONE);
        give_slot(task.slot, task.sequence, record, newest, outcome.position, plan.header.vocab);
    }
    if has(task.flags, FLAG_THINKS) & (row == 0u) {
        store_thought(task.sequence + SEQUENCE_RECORD_THOUGHT, ids.thought);
    }
    give_token(plan.header.tokens, task.step_row + row, outcome);
    outcome.mu = current_mu(record, outcome.mu);
    store_row_result(address, outcome);
}
