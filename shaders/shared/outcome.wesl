// From a drawn token to the row's final outcome and the sequence's new state.

import package::abi::{
    DrawTask, FLAG_COMMITS, FLAG_STOPS, Header, Interval, MEETS_PAUSE, MEETS_REPETITION, MEETS_STOP, NONE, OUTPUT_SHIFT,
    PAGE, PROGRESS_LENGTH, PROGRESS_MU, PROGRESS_STATUS, ROW_IDS_WORDS, RowResult, STATUS_BYTES_SHIFT, STATUS_CODE_BITS,
    STATUS_DREW_BIT, STATUS_FORCED_BIT, STATUS_LENGTH, STATUS_MEETS_SHIFT, STATUS_PAUSED, STATUS_REPETITION,
    STATUS_RUNNING, STATUS_STOP, SequenceRecord, Slot, Strided, store_row_result,
};
import package::shared::bits::{has, low_bits};
import package::shared::buffers::{destination, pages, scratch, state};
import package::shared::history::{ancestors_of, next_input, obstacle, page_address};
import package::shared::interval::can_draw;
import package::shared::key::{Place, token_at};
import package::shared::stops::{standing_status, stop_status};
import package::shared::wide::count_bits64;

fn has_drawn(outcome: RowResult) -> bool {
    return has(outcome.status, STATUS_DREW_BIT);
}

// The result of a row whose `depth` drafts were accepted. `drawn.mu` is the one to store.
fn settled(record: SequenceRecord, depth: u32, drawn: RowResult) -> RowResult {
    let blocked = obstacle(record, depth);
    var outcome = RowResult(0u, blocked, drawn.mu, record.progress.length + depth - record.progress.prompt);
    if blocked == STATUS_RUNNING {
        outcome.value = drawn.value;
        outcome.status = drawn.status;
    } else if blocked == STATUS_PAUSED {
        outcome.status |= drawn.status & ~low_bits(STATUS_BYTES_SHIFT);
    }
    if has_drawn(outcome) {
        outcome.position++;
        let meets = (outcome.status >> STATUS_MEETS_SHIFT) & MEETS_STOP;
        var code = select(select(STATUS_RUNNING, STATUS_PAUSED, meets == MEETS_PAUSE), STATUS_REPETITION, meets == MEETS_REPETITION);
        code = select(code, STATUS_LENGTH, outcome.position >= record.program.max_tokens);
        outcome.status |= select(code, STATUS_STOP, meets == MEETS_STOP);
    }
    return outcome;
}

fn token_of(outcome: RowResult) -> u32 {
    return select(0u, outcome.value, has_drawn(outcome));
}

// Adds a settled row's token to the history.
fn record_token(sequence: u32, record: SequenceRecord, outcome: RowResult) {
    if has_drawn(outcome) {
        let address = page_address(sequence, record.progress.prompt + outcome.position - 1u);
        pages[address] = outcome.value;
        pages[address + PAGE] = outcome.mu;
    }
}

// Leaves the sequence as the last row of its draw's output does.
fn record_progress(sequence: u32, record: SequenceRecord, outcome: RowResult) {
    state[sequence + PROGRESS_STATUS] = outcome.status & STATUS_CODE_BITS;
    state[sequence + PROGRESS_LENGTH] = record.progress.prompt + outcome.position;
    state[sequence + PROGRESS_MU] = outcome.mu;
}

fn give_token(tokens: Strided, step_row: u32, outcome: RowResult) {
    if tokens.start != NONE {
        destination[tokens.start + step_row * tokens.stride] = token_of(outcome);
    }
}

@group(2) @binding(2) var<storage, read_write> second_output: array<u32>;
@group(2) @binding(3) var<storage, read_write> third_output: array<u32>;

fn give_word(address: u32, word: u32) {
    let output = address >> OUTPUT_SHIFT;
    let index = address & low_bits(OUTPUT_SHIFT);
    if output == 0u {
        destination[index] = word;
    } else if output == 1u {
        second_output[index] = word;
    } else if output == 2u {
        third_output[index] = word;
    }
}

// `newest` is the last token that the draw has added to the history, or NONE.
fn give_slot(slot: Slot, sequence: u32, record: SequenceRecord, newest: u32, position: u32, vocab: u32) {
    if (slot.token & slot.position) != NONE {
        var token = newest;
        if token == NONE {
            token = next_input(sequence, record.progress.length, vocab);
        }
        give_word(slot.token, token);
        give_word(slot.position, position);
    }
}

// Ends the work of a kernel that draws. A plain row is committed here, and any other by `commit`.
fn finish_row(header: Header, task: DrawTask, record: SequenceRecord, late: bool, kept: Interval, winner: Place, thread: u32) {
    let view = task.view;
    var outcome = RowResult(kept.reading.x, kept.reading.y & ~STATUS_FORCED_BIT, kept.mu, 0u);
    if can_draw(kept.reading) {
        outcome.value = token_at(winner);
        outcome.status |= STATUS_DREW_BIT;
    }
    if has(view.flags, FLAG_STOPS) {
        let depth = count_bits64(ancestors_of(view.ids - task.draw_row * ROW_IDS_WORDS, task.draw_row));
        let position = record.progress.length + depth - record.progress.prompt;
        let stops = stop_status(view, record.program, position, token_of(outcome), thread);
        outcome.status |= select(standing_status(view), stops, has_drawn(outcome));
        storageBarrier();
    }
    if has(view.flags, FLAG_COMMITS) & !late & (thread == 0u) {
        outcome.mu = record.progress.mu;
        outcome = settled(record, 0u, outcome);
        record_token(task.sequence, record, outcome);
        record_progress(task.sequence, record, outcome);
        give_token(header.tokens, task.step_row, outcome);
        scratch[task.last_token] = token_of(outcome);
        give_slot(task.slot, task.sequence, record, select(NONE, outcome.value, has_drawn(outcome)), outcome.position, header.vocab);
    }
    if thread == 0u {
        store_row_result(view.outcome, outcome);
    }
}
