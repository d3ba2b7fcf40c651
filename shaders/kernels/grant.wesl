// One workgroup hands out pages when the pool is scarce: just those that tokens are about to fill,
// in the order of the tasks. A thread serves a sequence that has drawn, or one that will follow.
//
// Reads: each draw's `RowResult`s or each target's length, and the stack of free pages.
// Writes: the sequences' page tables, and the count of pages in use.

import package::abi::{
    FLAG_VALIDATED, GrantTask, Header, NONE, PROGRESS_LENGTH, PROGRESS_PAGES, PROGRESS_PROMPT, ROW_IDS_IS_INVALID,
    ROW_IDS_IS_PADDED, ROW_IDS_WORDS, ROW_RESULT_WORDS, SEQUENCE_RECORD_WORDS, STATE_LATEST_SERIAL, STATE_PAGES_TAKEN,
    STATUS_RUNNING, STATUS_STOPS_BIT, SequenceRecord, THREADS, load_row_result, load_sequence_record,
};
import package::shared::bits::has;
import package::shared::buffers::{scratch, source, state};
import package::shared::history::{draft_token, obstacle, parent_row};
import package::shared::outcome::has_drawn;
import package::shared::pages::{nth_page, pages_for};
import package::shared::receipt::{is_after, is_late};
import package::shared::wide::U64;
import package::shared::workgroup::{prefix_sum, workgroup_max};

struct Plan {
    header: Header,
    tasks: array<GrantTask>,
}

@group(0) @binding(0) var<storage, read> plan: Plan;

// The rows that the draw's output reaches. A parent comes before its children.
fn rows_reached(task: GrantTask, record: SequenceRecord) -> u32 {
    let draw = task.draw;
    let is_valid = !has(draw.flags, FLAG_VALIDATED) | (scratch[draw.ids + ROW_IDS_IS_INVALID] == 0u);
    var reached = u32(is_valid & (draw.rows > 0u) & (obstacle(record, 0u) == STATUS_RUNNING));
    var last = 0u;
    for (var node = 0u; (reached > 0u) & (node + 1u < draw.rows); node++) {
        let outcome = load_row_result(draw.outcome + last * ROW_RESULT_WORDS);
        let goes_on = has_drawn(outcome) & !has(outcome.status, STATUS_STOPS_BIT) & (obstacle(record, reached) == STATUS_RUNNING);
        let is_padded = scratch[draw.ids + (node + 1u) * ROW_IDS_WORDS + ROW_IDS_IS_PADDED] != 0u;
        if goes_on & !is_padded & (parent_row(draw.ids, node) == last) & (outcome.value == draft_token(draw.ids, node)) {
            last = node + 1u;
            reached++;
        }
    }
    return reached;
}

fn wanted_length(task: GrantTask, record: SequenceRecord) -> u32 {
    var late = is_late();
    var length = record.progress.length + rows_reached(task, record);
    if task.followed != NONE {
        late |= is_after(source[STATE_LATEST_SERIAL], task.followed_serial);
        length = record.progress.prompt + source[task.followed + PROGRESS_LENGTH] - source[task.followed + PROGRESS_PROMPT];
    }
    return select(0u, length, !late & (length <= record.progress.capacity));
}

@compute @workgroup_size(THREADS)
fn main(@builtin(local_invocation_index) thread: u32) {
    let pool = plan.tasks[0].pool;
    var taken = state[STATE_PAGES_TAKEN];
    for (var start = 0u; start < plan.header.tasks; start += THREADS) {
        let task = plan.tasks[min(start + thread, plan.header.tasks - 1u)];
        let record = load_sequence_record(task.draw.sequence);
        let held = record.progress.pages;
        let lacking = select(0u, max(pages_for(wanted_length(task, record)), held) - held, start + thread < plan.header.tasks);
        let first = taken + prefix_sum(U64(lacking, 0u), thread).before.x;
        let count = select(0u, lacking, first + lacking <= pool.pages);
        for (var index = 0u; index < count; index++) {
            let page = nth_page(pool, first + index) + state[pool.stack + first + index];
            state[task.draw.sequence + SEQUENCE_RECORD_WORDS + held + index] = page;
        }
        if count != 0u {
            state[task.draw.sequence + PROGRESS_PAGES] = held + count;
        }
        taken = max(taken, workgroup_max(select(0u, first + count, count != 0u), thread));
    }
    storageBarrier();
    if thread == 0u {
        state[STATE_PAGES_TAKEN] = taken;
    }
}
