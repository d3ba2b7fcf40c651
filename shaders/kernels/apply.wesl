// One workgroup runs the host's commands in order. A cursor in `state` counts those that have run,
// so a command that several encoders carry runs once, with whichever is submitted first.

import package::abi::{
    ApplyTask, COMMAND_ADDRESS, COMMAND_APPEND, COMMAND_ARGUMENT, COMMAND_CLAIM, COMMAND_COUNT, COMMAND_FORK,
    COMMAND_HISTORY, COMMAND_KIND, COMMAND_SHRINK, COMMAND_WORDS, COMMAND_WRITE, COUNTED_INTACT, FOLLOWING_POSITION,
    Header, MU_UNSET, PAGE, PROGRESS_CAPACITY, PROGRESS_LENGTH, PROGRESS_MU, PROGRESS_PAGES, PROGRESS_PROMPT,
    PROGRESS_STATUS, SEQUENCE_RECORD_COUNTED, SEQUENCE_RECORD_FOLLOWING, STATE_CURSOR, STATUS_HISTORY_FULL,
    STATUS_RUNNING, STATUS_STOP, THREADS,
};
import package::shared::buffers::source;
import package::shared::page_table::{
    atomic_state, claim_pages, read_word, share_pages, shrink_pages, table_entry, write_word,
};
import package::shared::pages::pages_for;

struct Plan {
    header: Header,
    tasks: array<ApplyTask>,
}

@group(0) @binding(0) var<storage, read> plan: Plan;

fn token_address(sequence: u32, index: u32) -> u32 {
    return read_word(table_entry(sequence, index / PAGE)) + index % PAGE;
}

// `data` is the address of the tokens among the commands.
fn append(sequence: u32, data: u32, count: u32, runs: bool, thread: u32) {
    let start = read_word(sequence + PROGRESS_LENGTH);
    let takes = runs & (read_word(sequence + PROGRESS_STATUS) == STATUS_RUNNING);
    let fits = start + count <= min(read_word(sequence + PROGRESS_CAPACITY), read_word(sequence + PROGRESS_PAGES) * PAGE);
    let mu = read_word(sequence + PROGRESS_MU);
    for (var index = thread; takes & fits & (index < count); index += THREADS) {
        let address = token_address(sequence, start + index);
        write_word(address, source[data + index]);
        write_word(address + PAGE, mu);
    }
    storageBarrier();
    if takes & (thread == 0u) {
        write_word(sequence + PROGRESS_LENGTH, select(start, start + count, fits));
        write_word(sequence + PROGRESS_STATUS, select(STATUS_HISTORY_FULL, STATUS_RUNNING, fits));
    }
}

fn rewind(sequence: u32, position: u32) {
    let length = read_word(sequence + PROGRESS_LENGTH);
    let kept = read_word(sequence + PROGRESS_PROMPT) + position;
    if (kept < length) | ((kept == length) & (read_word(sequence + PROGRESS_STATUS) != STATUS_STOP)) {
        var mu = MU_UNSET;
        if position > 0u {
            mu = read_word(token_address(sequence, kept - 1u) + PAGE);
        }
        write_word(sequence + PROGRESS_LENGTH, kept);
        write_word(sequence + PROGRESS_STATUS, STATUS_RUNNING);
        write_word(sequence + PROGRESS_MU, mu);
        atomicMin(&atomic_state[sequence + SEQUENCE_RECORD_COUNTED + COUNTED_INTACT], kept);
        atomicMin(&atomic_state[sequence + SEQUENCE_RECORD_FOLLOWING + FOLLOWING_POSITION], position);
    }
}

@compute @workgroup_size(THREADS)
fn main(@builtin(local_invocation_index) thread: u32) {
    let task = plan.tasks[0];
    let done = i32(read_word(STATE_CURSOR) - task.serial);
    var at = task.first_word;
    for (var index = 0; index < i32(task.count); index++) {
        let kind = source[at + COMMAND_KIND];
        let address = source[at + COMMAND_ADDRESS];
        let argument = source[at + COMMAND_ARGUMENT];
        let count = source[at + COMMAND_COUNT];
        let data = at + COMMAND_WORDS;
        let runs = index >= done;
        if kind == COMMAND_APPEND {
            append(address, data, count, runs, thread);
        } else if kind == COMMAND_CLAIM {
            let length = min(read_word(address + PROGRESS_LENGTH) + count, read_word(address + PROGRESS_CAPACITY));
            claim_pages(task.pool, address, max(argument, pages_for(length)), runs, thread);
        } else if kind == COMMAND_SHRINK {
            shrink_pages(task.pool, address, argument, count, runs, thread);
        } else if kind == COMMAND_FORK {
            // The words before the prompt's length are those that the device changes.
            if runs & (thread < PROGRESS_PROMPT) {
                write_word(address + thread, read_word(argument + thread));
            }
            share_pages(task.pool, address, argument, runs, thread);
        } else if runs & (kind == COMMAND_WRITE) {
            for (var word = thread; word < count; word += THREADS) {
                write_word(address + word, source[data + word]);
            }
        } else if runs & (kind == COMMAND_HISTORY) {
            // The tokens, and then the value of mu after each generated one.
            let prompt = read_word(address + PROGRESS_PROMPT);
            for (var word = thread; word < count; word += THREADS) {
                let is_mu = word >= argument;
                let slot = token_address(address, select(word, word - argument + prompt, is_mu));
                write_word(slot + select(0u, PAGE, is_mu), source[data + word]);
            }
        } else if runs & (thread == 0u) {
            rewind(address, argument);
        }
        at = data + select(0u, count, kind <= COMMAND_APPEND);
        storageBarrier();
    }
    if (thread == 0u) & (done < i32(task.count)) {
        write_word(STATE_CURSOR, task.serial + task.count);
    }
}
