// One workgroup ends a draw that its drawing kernel could not: one with drafts, mirostat or ids from
// the device, with no sequence, or that may lack a page. Each row is settled as if the drafts before
// it were accepted, and the output ends with the first row that shows otherwise.

import package::abi::{
    CommitTask, FLAG_BARE, FLAG_MIROSTAT, FLAG_REFUSED, FLAG_STOPS, FLAG_VALIDATED, Header, MOST_DRAFTS, OUTCOME_MU,
    OUTCOME_WORDS, Outcome, ROW_IDS_IS_INVALID, STATUS_CODE_BITS, STATUS_INVALID_ID, STATUS_REFUSED, STATUS_RUNNING,
    STATUS_SKIPPED, THREADS, load_outcome, load_sequence_record, store_outcome,
};
import package::shared::bits::has;
import package::shared::buffers::scratch;
import package::shared::history::{History, current_mu, draft_token, obstacle, paged_capacity};
import package::shared::outcome::{give_token, has_drawn, meets_stop, record_progress, record_token, settled, token_of};
import package::shared::workgroup::workgroup_or;

struct Plan {
    header: Header,
    tasks: array<CommitTask>,
}

@group(0) @binding(0) var<storage, read> plan: Plan;

const MOST_ROWS = MOST_DRAFTS + 1u;

fn give_nothing(task: CommitTask, thread: u32) {
    for (var depth = thread; depth < task.rows; depth += THREADS) {
        let outcome = Outcome(0u, select(STATUS_SKIPPED, STATUS_REFUSED, depth == 0u), 0u, 0u);
        give_token(plan.header.tokens, task.step_row + depth, outcome);
        store_outcome(task.outcome + depth * OUTCOME_WORDS, outcome);
    }
    if thread == 0u {
        scratch[task.last_token] = 0u;
    }
}

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) id: vec3<u32>, @builtin(local_invocation_index) thread: u32) {
    let task = plan.tasks[id.y];
    if has(task.flags, FLAG_REFUSED) {
        give_nothing(task, thread);
        return;
    }
    var record = load_sequence_record(task.sequence);
    record.progress.capacity = paged_capacity(record);
    let history = History(task.sequence, record.progress.length, task.ids);
    let is_bare = has(task.flags, FLAG_BARE);
    let depth = min(thread % MOST_ROWS, task.rows - 1u);
    let address = task.outcome + depth * OUTCOME_WORDS;
    var outcome = load_outcome(address);

    // A bit for each row that meets a stop.
    var stop_bit = 0u;
    if has(task.flags, FLAG_STOPS) & (thread % MOST_ROWS < task.rows) {
        stop_bit = u32(meets_stop(history, record, depth, outcome.value, thread / MOST_ROWS, THREADS / MOST_ROWS)) << depth;
    }
    let stops = workgroup_or(stop_bit, thread);
    if !is_bare {
        var mu = record.progress.mu;
        let draws = has_drawn(outcome) & (obstacle(record, depth) == STATUS_RUNNING);
        if has(task.flags, FLAG_MIROSTAT) & (draws | (depth > 0u)) {
            mu = scratch[address - select(OUTCOME_WORDS, 0u, draws) + OUTCOME_MU];
        }
        outcome.mu = mu;
        outcome = settled(record, depth, outcome, has(stops, 1u << depth));
    }
    let has_ended = !is_bare & (record.progress.status != STATUS_RUNNING);
    let is_invalid = has(task.flags, FLAG_VALIDATED) & !has_ended & (scratch[task.ids + ROW_IDS_IS_INVALID] != 0u);
    if is_invalid {
        outcome = Outcome(0u, STATUS_INVALID_ID, outcome.mu, outcome.position);
    }
    let is_running = (outcome.status & STATUS_CODE_BITS) == STATUS_RUNNING;
    let goes_on = has_drawn(outcome) & is_running & (depth + 1u < task.rows) & (outcome.value == draft_token(task.ids, depth));
    let last = firstTrailingBit(workgroup_or(select(1u << depth, 0u, goes_on), thread));
    storageBarrier();
    if thread >= task.rows {
        return;
    }

    if depth > last {
        outcome = Outcome(0u, STATUS_SKIPPED, 0u, 0u);
    }
    record_token(task.sequence, record, outcome);
    if depth == last {
        if !is_bare & !is_invalid {
            record_progress(task.sequence, record, outcome);
        }
        var last_token = token_of(outcome);
        if !has_drawn(outcome) & (depth > 0u) {
            last_token = draft_token(task.ids, depth - 1u);
        }
        scratch[task.last_token] = last_token;
        scratch[task.last_token + 1u] = outcome.position;
    }
    give_token(plan.header.tokens, task.step_row + depth, outcome);
    outcome.mu = current_mu(record, outcome.mu);
    store_outcome(address, outcome);
}
