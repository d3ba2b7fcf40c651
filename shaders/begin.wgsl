// One thread checks a draw's ids from device buffers, and writes its drafts after the end of the
// history, where only its own draft rows look.
// Reads: the inbox. Writes: the verdict of each row, history pages.

@compute @workgroup_size(LANES)
fn main(@builtin(global_invocation_id) id: vec3<u32>) {
    header = plan.header;
    if id.x >= header.count {
        return;
    }
    let turn = plan.turns[id.x];
    let inbox = header.inbox + turn.first_row * INBOX_WORDS;
    let has_room = (turn.flags & TASK_BARE) == 0u && state[turn.sequence + PROGRESS_STATUS] == STATUS_RUNNING;
    var rejected = (turn.flags & TASK_TARGET_IN_INBOX) != 0u && state[inbox + INBOX_TARGET] >= header.vocab;
    for (var row = 0u; row < turn.rows; row++) {
        let at = inbox + row * INBOX_WORDS;
        rejected |= (turn.flags & TASK_ROW_IN_INBOX) != 0u && state[at + INBOX_ROW] >= header.row_count;
        if row + 1u < turn.rows {
            let draft = state[at + INBOX_DRAFT];
            let index = state[turn.sequence + PROGRESS_LENGTH] + row;
            rejected |= draft >= header.vocab;
            if has_room && index < state[turn.sequence + PROGRESS_CAPACITY] {
                state[history_address(turn.sequence, index)] = draft;
            }
        }
    }
    for (var row = 0u; row < turn.rows; row++) {
        state[inbox + row * INBOX_WORDS + INBOX_REJECTED] = u32(rejected);
    }
}
