// Reading a sequence's record and its paged history from `state`.

fn history_address(sequence: u32, index: u32) -> u32 {
    return state[sequence + PAGE_TABLE + index / PAGE] + index % PAGE;
}

fn history_token(sequence: u32, index: u32) -> u32 {
    return state[history_address(sequence, index)];
}

// A page holds its tokens, then the value of mirostat's mu after each.
fn stored_mu(sequence: u32, count: u32) -> u32 {
    if count == state[sequence + PROGRESS_PROMPT] {
        return MU_UNSET;
    }
    return state[history_address(sequence, count - 1u) + PAGE];
}

// Why a running sequence with `count` tokens of history cannot draw, or STATUS_RUNNING.
fn obstacle(sequence: u32, count: u32) -> u32 {
    let full = select(STATUS_RUNNING, STATUS_HISTORY_FULL, count >= state[sequence + PROGRESS_CAPACITY]);
    let position = count - state[sequence + PROGRESS_PROMPT];
    return select(full, STATUS_LENGTH, position >= state[sequence + PROGRAM_MAX_TOKENS]);
}

// Binary search in a sorted list.
fn list_holds(list: u32, count: u32, token: u32) -> bool {
    var low = 0u;
    var high = count;
    var found = false;
    while low < high {
        let middle = (low + high) / 2u;
        let entry = state[list + middle];
        found |= entry == token;
        low = select(low, middle + 1u, entry < token);
        high = select(middle, high, entry < token);
    }
    return found;
}

// Whether the first `count` tokens of the history end with `run` tokens stored at `at`.
fn history_ends_with(sequence: u32, count: u32, at: u32, run: u32) -> bool {
    var left = run;
    while left > 0u && history_token(sequence, count - run + left - 1u) == state[at + left - 1u] {
        left--;
    }
    return left == 0u;
}
