// One workgroup runs the host's commands in order. A cursor in `state` counts those that have run,
// so a command that several encoders carry runs once, with whichever is submitted first.

import package::abi::{
    ApplyTask, COMMAND_ADDRESS, COMMAND_APPEND, COMMAND_ARGUMENT, COMMAND_COPY, COMMAND_COUNT, COMMAND_KIND,
    COMMAND_WORDS, COMMAND_WRITE, COUNTED_INTACT, FOLLOWING_POSITION, Header, MU_UNSET, PAGE, PROGRESS_CAPACITY,
    PROGRESS_LENGTH, PROGRESS_MU, PROGRESS_PROMPT, PROGRESS_STATUS, SEQUENCE_RECORD_COUNTED, SEQUENCE_RECORD_FOLLOWING,
    SEQUENCE_RECORD_WORDS, STATE_CURSOR, STATUS_HISTORY_FULL, STATUS_RUNNING, STATUS_STOP, THREADS,
};
import package::shared::buffers::source;

struct Plan {
    header: Header,
    tasks: array<ApplyTask>,
}

@group(0) @binding(0) var<storage, read> plan: Plan;

// A command reads what other threads wrote for the one before, which only atomics make safe everywhere.
@group(1) @binding(0) var<storage, read_write> atomic_state: array<atomic<u32>>;

fn read_word(address: u32) -> u32 {
    return atomicLoad(&atomic_state[address]);
}

fn write_word(address: u32, word: u32) {
    atomicStore(&atomic_state[address], word);
}

fn token_address(sequence: u32, index: u32) -> u32 {
    return read_word(sequence + SEQUENCE_RECORD_WORDS + index / PAGE) + index % PAGE;
}

// `data` is the address of the tokens among the commands.
fn append(sequence: u32, data: u32, count: u32, runs: bool, thread: u32) {
    let start = read_word(sequence + PROGRESS_LENGTH);
    let takes = runs & (read_word(sequence + PROGRESS_STATUS) == STATUS_RUNNING);
    let fits = start + count <= read_word(sequence + PROGRESS_CAPACITY);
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
        } else if runs & (kind == COMMAND_WRITE) {
            for (var word = thread; word < count; word += THREADS) {
                write_word(address + word, source[data + word]);
            }
        } else if runs & (kind == COMMAND_COPY) {
            for (var word = thread; word < count; word += THREADS) {
                write_word(address + word, read_word(argument + word));
            }
        } else if runs & (thread == 0u) {
            rewind(address, argument);
        }
        at = data + select(count, 0u, kind == COMMAND_COPY);
        storageBarrier();
    }
    if (thread == 0u) & (done < i32(task.count)) {
        write_word(STATE_CURSOR, task.serial + task.count);
    }
}
