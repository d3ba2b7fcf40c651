// One workgroup runs the host's commands in order. A cursor in `state` counts the words of those that
// have run, so a command that several encoders carry runs once, with whichever is submitted first.
//
// Reads: the commands in `source`.
// Writes: the sequences' records, lists and pages, the cursor and the receipt.

import package::abi::{
    ApplyTask, COMMAND_ADDRESS, COMMAND_ARGUMENT, COMMAND_COPY, COMMAND_COUNT, COMMAND_FORK, COMMAND_HISTORY,
    COMMAND_KIND, COMMAND_NEXT_TURN, COMMAND_RESUME, COMMAND_WORDS, COMMAND_WRITE, COUNTED_INTACT, Command,
    FOLLOWING_POSITION, Header, MU_UNSET, PAGE, PROGRESS_CAPACITY, PROGRESS_LENGTH, PROGRESS_MU, PROGRESS_PROMPT,
    PROGRESS_STATUS, SEQUENCE_RECORD_COUNTED, SEQUENCE_RECORD_FOLLOWING, SEQUENCE_RECORD_PARSED,
    SEQUENCE_RECORD_THOUGHT, SEQUENCE_RECORD_WORDS, STATE_CURSOR, STATE_LATEST_SERIAL, STATUS_HISTORY_FULL,
    STATUS_PAUSED, STATUS_REPETITION, STATUS_RUNNING, STATUS_STOP, THOUGHT_SEARCHED, THREADS,
};
import package::shared::buffers::source;
import package::shared::receipt::{is_after, serial};
import package::shared::workgroup::agreed_word;

struct Plan {
    header: Header,
    tasks: array<ApplyTask>,
}

@group(0) @binding(0) var<storage, read> plan: Plan;

// A command reads what other threads wrote for the one before, which only atomics make safe everywhere.
@group(1) @binding(0) var<storage, read_write> atomic_state: array<atomic<u32>>;
@group(1) @binding(2) var<storage, read_write> atomic_pages: array<atomic<u32>>;

fn read_word(address: u32) -> u32 {
    return atomicLoad(&atomic_state[address]);
}

fn write_word(address: u32, word: u32) {
    atomicExchange(&atomic_state[address], word);
}

fn token_address(sequence: u32, index: u32) -> u32 {
    return read_word(sequence + SEQUENCE_RECORD_WORDS + index / PAGE) + index % PAGE;
}

// `data` is the address of the tokens among the commands. A new turn makes the whole history the prompt.
fn append(sequence: u32, data: u32, count: u32, begins_turn: bool, thread: u32) {
    let start = read_word(sequence + PROGRESS_LENGTH);
    let takes = begins_turn | (read_word(sequence + PROGRESS_STATUS) == STATUS_RUNNING);
    let fits = start + count <= read_word(sequence + PROGRESS_CAPACITY);
    let mu = read_word(sequence + PROGRESS_MU);
    for (var index = thread; takes & fits & (index < count); index += THREADS) {
        let address = token_address(sequence, start + index);
        atomicExchange(&atomic_pages[address], source[data + index]);
        atomicExchange(&atomic_pages[address + PAGE], mu);
    }
    storageBarrier();
    if takes & (thread == 0u) {
        write_word(sequence + PROGRESS_LENGTH, select(start, start + count, fits));
        write_word(sequence + PROGRESS_STATUS, select(STATUS_HISTORY_FULL, STATUS_RUNNING, fits));
        if begins_turn {
            write_word(sequence + PROGRESS_PROMPT, start + count);
            write_word(sequence + PROGRESS_MU, MU_UNSET);
        }
    }
}

fn rewind(sequence: u32, position: u32) {
    let length = read_word(sequence + PROGRESS_LENGTH);
    let kept = read_word(sequence + PROGRESS_PROMPT) + position;
    let is_of_last_token = any(vec3(read_word(sequence + PROGRESS_STATUS)) == vec3(STATUS_STOP, STATUS_REPETITION, STATUS_PAUSED));
    if (kept < length) | ((kept == length) & !is_of_last_token) {
        var mu = MU_UNSET;
        if position > 0u {
            mu = atomicLoad(&atomic_pages[token_address(sequence, kept - 1u) + PAGE]);
        }
        write_word(sequence + PROGRESS_LENGTH, kept);
        write_word(sequence + PROGRESS_STATUS, STATUS_RUNNING);
        write_word(sequence + PROGRESS_MU, mu);
        atomicMin(&atomic_state[sequence + SEQUENCE_RECORD_COUNTED + COUNTED_INTACT], kept);
        atomicMin(&atomic_state[sequence + SEQUENCE_RECORD_THOUGHT + THOUGHT_SEARCHED], kept);
        atomicMin(&atomic_state[sequence + SEQUENCE_RECORD_PARSED], kept);
        atomicMin(&atomic_state[sequence + SEQUENCE_RECORD_FOLLOWING + FOLLOWING_POSITION], position);
    }
}

// The tokens, and then the value of mu after each generated one.
fn fill_history(sequence: u32, length: u32, data: u32, count: u32, thread: u32) {
    let prompt = read_word(sequence + PROGRESS_PROMPT);
    for (var word = thread; word < count; word += THREADS) {
        let is_mu = word >= length;
        let address = token_address(sequence, select(word, word - length + prompt, is_mu));
        atomicExchange(&atomic_pages[address + select(0u, PAGE, is_mu)], source[data + word]);
    }
}

// The two share the pages before the token with index `first`.
fn fork(child: u32, parent: u32, first: u32, thread: u32) {
    if thread < PROGRESS_CAPACITY {
        write_word(child + thread, read_word(parent + thread));
    }
    let length = read_word(parent + PROGRESS_LENGTH);
    for (var index = first + thread; index < length; index += THREADS) {
        let original = token_address(parent, index);
        let copy = token_address(child, index);
        atomicExchange(&atomic_pages[copy], atomicLoad(&atomic_pages[original]));
        atomicExchange(&atomic_pages[copy + PAGE], atomicLoad(&atomic_pages[original + PAGE]));
    }
}

fn run_command(command: Command, data: u32, thread: u32) {
    let sequence = command.address;
    if command.kind == COMMAND_WRITE {
        for (var word = thread; word < command.count; word += THREADS) {
            write_word(command.address + word, source[data + word]);
        }
    } else if command.kind == COMMAND_HISTORY {
        fill_history(sequence, command.argument, data, command.count, thread);
    } else if command.kind <= COMMAND_NEXT_TURN {
        append(sequence, data, command.count, command.kind == COMMAND_NEXT_TURN, thread);
    } else if command.kind == COMMAND_FORK {
        fork(sequence, command.argument, command.count, thread);
    } else if command.kind == COMMAND_COPY {
        for (var word = thread; word < command.count; word += THREADS) {
            write_word(command.address + word, read_word(command.argument + word));
        }
    } else if command.kind == COMMAND_RESUME {
        if (thread == 0u) & (read_word(sequence + PROGRESS_STATUS) == STATUS_PAUSED) {
            write_word(sequence + PROGRESS_STATUS, STATUS_RUNNING);
        }
    } else if thread == 0u {
        rewind(sequence, command.argument);
    }
    storageBarrier();
}

@compute @workgroup_size(THREADS)
fn main(@builtin(local_invocation_index) thread: u32) {
    let task = plan.tasks[0];
    let done = agreed_word(read_word(STATE_CURSOR) - task.start, thread);
    for (var word = done; word < task.length; word += COMMAND_WORDS) {
        let at = task.first_word + word;
        let command = Command(
            source[at + COMMAND_KIND], source[at + COMMAND_ADDRESS], source[at + COMMAND_ARGUMENT], source[at + COMMAND_COUNT],
        );
        run_command(command, at + COMMAND_WORDS, thread);
        word += select(0u, command.count, command.kind <= COMMAND_NEXT_TURN);
    }
    if thread == 0u {
        if done < task.length {
            write_word(STATE_CURSOR, task.start + task.length);
        }
        // `note_run`, for a kernel that binds `state` as atomics.
        if is_after(serial, read_word(STATE_LATEST_SERIAL)) {
            write_word(STATE_LATEST_SERIAL, serial);
        }
    }
}
