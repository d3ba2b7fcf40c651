// One workgroup runs the host's commands in order. A cursor in `state` counts those that have run,
// so a command that several encoders carry runs once, with whichever is submitted first.
// Reads: the log. Writes: sequences, lists, history pages.

@group(0) @binding(0) var<storage, read> plan: Header;
@group(1) @binding(0) var<storage, read_write> state: array<u32>;
@group(2) @binding(0) var<storage, read> commands: array<u32>;

var<workgroup> cursor: u32;

// `data` is the address of the tokens in the log.
fn append(sequence: u32, data: u32, count: u32, lane: u32) {
    let start = state[sequence + PROGRESS_LENGTH];
    let is_running = state[sequence + PROGRESS_STATUS] == STATUS_RUNNING;
    let fits = start + count <= state[sequence + PROGRESS_CAPACITY];
    let mu = stored_mu(sequence, start);
    for (var index = lane; is_running & fits & (index < count); index += LANES) {
        let address = history_address(sequence, start + index);
        state[address] = commands[data + index];
        state[address + PAGE] = mu;
    }
    storageBarrier();
    if is_running & (lane == 0u) {
        state[sequence + PROGRESS_LENGTH] = select(start, start + count, fits);
        state[sequence + PROGRESS_STATUS] = select(STATUS_HISTORY_FULL, STATUS_RUNNING, fits);
    }
}

fn rewind(sequence: u32, position: u32) {
    let count = state[sequence + PROGRESS_LENGTH];
    let kept = state[sequence + PROGRESS_PROMPT] + position;
    if kept < count || (kept == count && state[sequence + PROGRESS_STATUS] != STATUS_STOP) {
        state[sequence + PROGRESS_LENGTH] = kept;
        state[sequence + PROGRESS_STATUS] = STATUS_RUNNING;
    }
}

@compute @workgroup_size(LANES)
fn main(@builtin(local_invocation_index) lane: u32) {
    if lane == 0u {
        cursor = state[STATE_CURSOR];
    }
    let done = i32(workgroupUniformLoad(&cursor) - plan.serial);
    var at = plan.first;
    for (var index = 0; index < i32(plan.count); index++) {
        let kind = select(NONE, commands[at + COMMAND_KIND], index >= done);
        let address = commands[at + COMMAND_ADDRESS];
        let argument = commands[at + COMMAND_ARGUMENT];
        let count = commands[at + COMMAND_COUNT];
        let data = at + COMMAND_WORDS;
        if kind == KIND_WRITE {
            for (var word = lane; word < count; word += LANES) {
                state[address + word] = commands[data + word];
            }
        } else if kind == KIND_COPY_PAGE {
            for (var word = lane; word < PAGE_WORDS; word += LANES) {
                state[address + word] = state[argument + word];
            }
        } else if kind == KIND_COPY_PROGRESS && lane == 0u {
            state[address + PROGRESS_LENGTH] = state[argument + PROGRESS_LENGTH];
            state[address + PROGRESS_STATUS] = state[argument + PROGRESS_STATUS];
        } else if kind == KIND_REWIND && lane == 0u {
            rewind(address, argument);
        }
        if kind == KIND_APPEND {
            append(address, data, count, lane);
        }
        at = data + count;
        storageBarrier();
    }
    if lane == 0u && done < i32(plan.count) {
        state[STATE_CURSOR] = plan.serial + plan.count;
    }
}
