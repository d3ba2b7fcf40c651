// One workgroup hands out pages when the pool is scarce: just those that tokens are about to fill,
// in the order of the tasks. A thread serves a sequence that has drawn, or one that will follow.

import package::abi::{
    FLAG_VALIDATED, GrantTask, Header, NONE, OUTCOME_WORDS, PROGRESS_LENGTH, PROGRESS_PAGES, PROGRESS_PROMPT,
    ROW_IDS_IS_INVALID, SEQUENCE_RECORD_WORDS, STATE_PAGES_TAKEN, STATUS_RUNNING, SequenceRecord, THREADS, load_outcome,
    load_sequence_record,
};
import package::shared::bits::has;
import package::shared::buffers::{scratch, source, state};
import package::shared::history::{draft_token, obstacle};
import package::shared::outcome::has_drawn;
import package::shared::pages::{nth_page, pages_for};
import package::shared::wide::U64;
import package::shared::workgroup::{prefix_sum, workgroup_max};

struct Plan {
    header: Header,
    tasks: array<GrantTask>,
}

@group(0) @binding(0) var<storage, read> plan: Plan;

// The rows of a draw whose drafts before were all drawn.
fn rows_reached(task: GrantTask, record: SequenceRecord) -> u32 {
    let draw = task.draw;
    var goes_on = !has(draw.flags, FLAG_VALIDATED) | (scratch[draw.ids + ROW_IDS_IS_INVALID] == 0u);
    var reached = 0u;
    for (var depth = 0u; depth < draw.rows; depth++) {
        goes_on &= obstacle(record, depth) == STATUS_RUNNING;
        reached += u32(goes_on);
        let outcome = load_outcome(draw.outcome + depth * OUTCOME_WORDS);
        goes_on &= has_drawn(outcome) & (outcome.value == draft_token(draw.ids, depth));
    }
    return reached;
}

fn wanted_length(task: GrantTask, record: SequenceRecord) -> u32 {
    var length = record.progress.length + rows_reached(task, record);
    if task.followed != NONE {
        length = record.progress.prompt + source[task.followed + PROGRESS_LENGTH] - source[task.followed + PROGRESS_PROMPT];
    }
    return select(0u, length, length <= record.progress.capacity);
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
