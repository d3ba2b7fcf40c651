// One workgroup runs the host's commands in order. A cursor in `state` counts the words of those that
// have run, so a command that several encoders carry runs once, with whichever is submitted first.
//
// Reads: the commands in `source`.
// Writes: `state`: the sequences' records, lists and pages, the cursor and the receipt.

import package::abi::{
    ApplyTask, COMMAND_ADDRESS, COMMAND_APPEND, COMMAND_ARGUMENT, COMMAND_CLAIM, COMMAND_COUNT, COMMAND_FORK,
    COMMAND_HISTORY, COMMAND_KIND, COMMAND_SHRINK, COMMAND_WORDS, COMMAND_WRITE, COUNTED_INTACT, Command,
    FOLLOWING_POSITION, Header, MU_UNSET, PAGE, PROGRESS_CAPACITY, PROGRESS_LENGTH, PROGRESS_MU, PROGRESS_PAGES,
    PROGRESS_PROMPT, PROGRESS_STATUS, Pool, SEQUENCE_RECORD_COUNTED, SEQUENCE_RECORD_FOLLOWING, SEQUENCE_RECORD_THOUGHT,
    STATE_CURSOR, STATE_LATEST_SERIAL, STATUS_HISTORY_FULL, STATUS_RUNNING, STATUS_STOP, THOUGHT_SEARCHED, THREADS,
};
import package::shared::buffers::source;
import package::shared::page_table::{
    atomic_state, claim_pages, read_word, share_pages, shrink_pages, table_entry, write_word,
};
import package::shared::pages::pages_for;
import package::shared::receipt::{is_after, serial};
import package::shared::workgroup::agreed_word;

struct Plan {
    header: Header,
    tasks: array<ApplyTask>,
}

@group(0) @binding(0) var<storage, read> plan: Plan;

fn token_address(sequence: u32, index: u32) -> u32 {
    return read_word(table_entry(sequence, index / PAGE)) + index % PAGE;
}

// `data` is the address of the tokens among the commands.
fn append(sequence: u32, data: u32, count: u32, thread: u32) {
    let start = read_word(sequence + PROGRESS_LENGTH);
    let takes = read_word(sequence + PROGRESS_STATUS) == STATUS_RUNNING;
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
        atomicMin(&atomic_state[sequence + SEQUENCE_RECORD_THOUGHT + THOUGHT_SEARCHED], kept);
        atomicMin(&atomic_state[sequence + SEQUENCE_RECORD_FOLLOWING + FOLLOWING_POSITION], position);
    }
}

// The tokens, and then the value of mu after each generated one.
fn fill_history(sequence: u32, length: u32, data: u32, count: u32, thread: u32) {
    let prompt = read_word(sequence + PROGRESS_PROMPT);
    for (var word = thread; word < count; word += THREADS) {
        let is_mu = word >= length;
        let address = token_address(sequence, select(word, word - length + prompt, is_mu));
        write_word(address + select(0u, PAGE, is_mu), source[data + word]);
    }
}

fn run_command(command: Command, data: u32, pool: Pool, thread: u32) {
    let sequence = command.address;
    if command.kind == COMMAND_WRITE {
        for (var word = thread; word < command.count; word += THREADS) {
            write_word(command.address + word, source[data + word]);
        }
    } else if command.kind == COMMAND_HISTORY {
        fill_history(sequence, command.argument, data, command.count, thread);
    } else if command.kind == COMMAND_APPEND {
        append(sequence, data, command.count, thread);
    } else if command.kind == COMMAND_CLAIM {
        let length = min(read_word(sequence + PROGRESS_LENGTH) + command.count, read_word(sequence + PROGRESS_CAPACITY));
        let grows = read_word(sequence + PROGRESS_STATUS) == STATUS_RUNNING;
        claim_pages(pool, sequence, max(command.argument, select(0u, pages_for(length), grows)), thread);
    } else if command.kind == COMMAND_SHRINK {
        shrink_pages(pool, sequence, command.argument, command.count, thread);
    } else if command.kind == COMMAND_FORK {
        // The words before the prompt's length are those that the device changes.
        if thread < PROGRESS_PROMPT {
            write_word(sequence + thread, read_word(command.argument + thread));
        }
        share_pages(pool, sequence, command.argument, thread);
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
        run_command(command, at + COMMAND_WORDS, task.pool, thread);
        word += select(0u, command.count, command.kind <= COMMAND_APPEND);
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
