// From a drawn token to the row's final outcome and the sequence's new state.

import package::abi::{
    DrawTask, FLAG_COMMITS, FLAG_STOPS, Header, Interval, NONE, Outcome, PAGE, PROGRESS_LENGTH, PROGRESS_MU,
    PROGRESS_STATUS, STATUS_CODE_BITS, STATUS_DREW_BIT, STATUS_LENGTH, STATUS_RUNNING, STATUS_STOP, SequenceRecord,
    Strided, THREADS, load_sequence_record, store_outcome,
};
import package::shared::bits::has;
import package::shared::buffers::{destination, scratch, state};
import package::shared::history::{History, awaits_run, last_of_run, obstacle, page_address};
import package::shared::interval::can_draw;
import package::shared::key::{Place, token_at};
import package::shared::workgroup::workgroup_max;

// Whether `token`, after `depth` drafts, meets a stop. Each of `lanes` threads checks its share.
fn meets_stop(history: History, record: SequenceRecord, depth: u32, token: u32, lane: u32, lanes: u32) -> bool {
    let tokens = record.program.stop_tokens;
    let runs = record.program.stop_sequences;
    var meets = false;
    for (var index = lane; index < tokens.count; index += lanes) {
        meets |= state[tokens.start + index] == token;
    }
    for (var index = lane; index < runs.count; index += lanes) {
        if last_of_run(runs, index) == token {
            meets |= awaits_run(history, record.progress.prompt, history.length + depth, runs, index);
        }
    }
    return meets;
}

fn has_drawn(outcome: Outcome) -> bool {
    return has(outcome.status, STATUS_DREW_BIT);
}

// The outcome of a row whose `depth` drafts were accepted. `drawn.mu` is the one to store.
fn settled(record: SequenceRecord, depth: u32, drawn: Outcome, is_stop: bool) -> Outcome {
    let blocked = obstacle(record, depth);
    var outcome = Outcome(0u, blocked, drawn.mu, record.progress.length + depth - record.progress.prompt);
    if blocked == STATUS_RUNNING {
        outcome.value = drawn.value;
        outcome.status = drawn.status;
    }
    if has_drawn(outcome) {
        outcome.position++;
        let spent = select(STATUS_RUNNING, STATUS_LENGTH, outcome.position >= record.program.max_tokens);
        outcome.status |= select(spent, STATUS_STOP, is_stop);
    }
    return outcome;
}

fn token_of(outcome: Outcome) -> u32 {
    return select(0u, outcome.value, has_drawn(outcome));
}

// Adds a settled row's token to the history.
fn record_token(sequence: u32, record: SequenceRecord, outcome: Outcome) {
    if has_drawn(outcome) {
        let address = page_address(sequence, record.progress.prompt + outcome.position - 1u);
        state[address] = outcome.value;
        state[address + PAGE] = outcome.mu;
    }
}

// Leaves the sequence as the last row of its draw's output does.
fn record_progress(sequence: u32, record: SequenceRecord, outcome: Outcome) {
    state[sequence + PROGRESS_STATUS] = outcome.status & STATUS_CODE_BITS;
    state[sequence + PROGRESS_LENGTH] = record.progress.prompt + outcome.position;
    state[sequence + PROGRESS_MU] = outcome.mu;
}

fn give_token(tokens: Strided, step_row: u32, outcome: Outcome) {
    if tokens.start != NONE {
        destination[tokens.start + step_row * tokens.stride] = token_of(outcome);
    }
}

// Ends the work of a kernel that draws. A plain row is committed here, and any other by `commit`.
fn finish_row(header: Header, task: DrawTask, kept: Interval, winner: Place, thread: u32) {
    let view = task.view;
    var outcome = Outcome(kept.reading.x, kept.reading.y, kept.mu, 0u);
    if can_draw(kept.reading) {
        outcome.value = token_at(winner);
        outcome.status |= STATUS_DREW_BIT;
    }
    if has(view.flags, FLAG_COMMITS) {
        let record = load_sequence_record(task.sequence);
        var is_stop = false;
        if has(view.flags, FLAG_STOPS) {
            let history = History(task.sequence, record.progress.length, view.ids);
            is_stop = workgroup_max(u32(meets_stop(history, record, 0u, outcome.value, thread, THREADS)), thread) != 0u;
            storageBarrier();
        }
        if thread == 0u {
            outcome.mu = record.progress.mu;
            outcome = settled(record, 0u, outcome, is_stop);
            record_token(task.sequence, record, outcome);
            record_progress(task.sequence, record, outcome);
            give_token(header.tokens, task.step_row, outcome);
            scratch[task.last_token] = token_of(outcome);
        }
    }
    if thread == 0u {
        store_outcome(view.outcome, outcome);
    }
}
