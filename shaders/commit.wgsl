// One thread ends a draw: it accepts rows in turn, extends the history and decides the stops.
// Reads: the rows' outcomes. Writes: the sequence, the final outcomes, the caller's tokens.

@group(1) @binding(2) var<storage, read_write> lists: array<vec2<u32>>;
@group(2) @binding(0) var<storage, read_write> tokens: array<u32>;

// One flat loop over all stop sequences, which bounds a thread's iterations by their tokens.
fn ends_with_stop_sequence(sequence: u32, count: u32) -> bool {
    let runs = state[sequence + PROGRAM_STOP_SEQUENCES];
    let position = count - state[sequence + PROGRESS_PROMPT];
    var index = 0u;
    var matched = 0u;
    var found = false;
    while !found && index < state[sequence + PROGRAM_STOP_SEQUENCE_COUNT] {
        let end = state[runs + index + 1u];
        let run = end - state[runs + index];
        let grows = run <= position && history_token(sequence, count - 1u - matched) == state[runs + end - 1u - matched];
        matched = select(0u, matched + 1u, grows);
        index += u32(!grows);
        found = matched == run;
    }
    return found;
}

fn status_after(sequence: u32, count: u32, token: u32) -> u32 {
    let is_stop = list_holds(state[sequence + PROGRAM_STOP_TOKENS], state[sequence + PROGRAM_STOP_TOKEN_COUNT], token);
    if is_stop || ends_with_stop_sequence(sequence, count) {
        return STATUS_STOP;
    }
    return select(STATUS_RUNNING, STATUS_LENGTH, obstacle(sequence, count) == STATUS_LENGTH);
}

// Takes a row's token, if it has one. Returns the row's final outcome.
fn commit_row(turn: Turn, at: u32) -> vec2<u32> {
    let sequence = turn.sequence;
    let count = state[sequence + PROGRESS_LENGTH];
    var outcome = vec2(0u, state[sequence + PROGRESS_STATUS]);
    if outcome.y == STATUS_RUNNING {
        outcome.y = obstacle(sequence, count);
    }
    if outcome.y == STATUS_RUNNING {
        outcome = lists[at];
    }
    if (outcome.y & STATUS_DREW_BIT) != 0u {
        let address = history_address(sequence, count);
        state[address] = outcome.x;
        state[address + PAGE] = select(stored_mu(sequence, count), lists[at + 1u].x, (turn.flags & TASK_MIROSTAT) != 0u);
        state[sequence + PROGRESS_LENGTH] = count + 1u;
        outcome.y |= status_after(sequence, count + 1u, outcome.x);
    }
    state[sequence + PROGRESS_STATUS] = outcome.y & STATUS_CODE_BITS;
    return outcome;
}

fn progress_of(sequence: u32) -> vec2<u32> {
    let count = state[sequence + PROGRESS_LENGTH];
    let mu = stored_mu(sequence, count);
    return vec2(select(mu, state[sequence + PROGRAM_STARTING_MU], mu == MU_UNSET), count - state[sequence + PROGRESS_PROMPT]);
}

@compute @workgroup_size(LANES)
fn main(@builtin(global_invocation_id) id: vec3<u32>) {
    header = plan.header;
    if id.x >= header.count {
        return;
    }
    let turn = plan.turns[id.x];
    let is_bare = (turn.flags & TASK_BARE) != 0u;
    let inbox = header.inbox + turn.first_row * INBOX_WORDS;
    let has_ended = !is_bare && state[turn.sequence + PROGRESS_STATUS] != STATUS_RUNNING;
    let rejected = (turn.flags & TASK_CHECKED) != 0u && !has_ended && state[inbox + INBOX_REJECTED] != 0u;
    var goes_on = true;
    var last_token = 0u;
    var row = 0u;
    loop {
        let at = (turn.first_row + row) * OUTCOME_ENTRIES;
        var outcome = vec2(0u, select(STATUS_SKIPPED, STATUS_INVALID_ID, goes_on));
        if goes_on & !rejected {
            if is_bare {
                outcome = lists[at];
            } else {
                outcome = commit_row(turn, at);
            }
        }
        lists[at] = outcome;
        if is_bare {
            lists[at + 1u] = vec2(0u);
        } else {
            lists[at + 1u] = progress_of(turn.sequence);
        }
        let drew = (outcome.y & STATUS_DREW_BIT) != 0u;
        last_token = select(last_token, outcome.x, drew);
        if header.stride != NONE {
            tokens[header.base + (turn.first_row + row) * header.stride] = select(0u, outcome.x, drew);
        }
        let is_running = (outcome.y & STATUS_CODE_BITS) == STATUS_RUNNING;
        goes_on = drew & is_running & (outcome.x == state[inbox + row * INBOX_WORDS + INBOX_DRAFT]);
        continuing {
            row++;
            break if row == turn.rows;
        }
    }
    state[header.inbox + id.x * INBOX_WORDS + INBOX_LAST_TOKEN] = last_token;
}
