// One row's work in a kernel that reads logits. The fields are described in src/gpu/layout.rs.

struct Task {
    flags: u32,
    sequence: u32,
    depth: u32,
    row: u32,
    inbox: u32,
    maxima: u32,
    visible: u32,
    table: u32,
    table_bits: u32,
    tally: u32,
    tally_room: u32,
    tally_visible: u32,
    stamp: u32,
    groups: u32,
    notes: u32,
    masses: u32,
    extras: u32,
    open: u32,
    candidates: u32,
    capacity: u32,
    shortlist: u32,
    outcome: u32,
    report: u32,
    listed: u32,
    token: u32,
    top: u32,
    first_stage: u32,
    end_stage: u32,
    temperature_mantissa: u32,
    temperature_exponent: i32,
}

struct Plan {
    header: Header,
    tasks: array<Task>,
}

@group(0) @binding(0) var<storage, read> plan: Plan;
@group(1) @binding(0) var<storage, read> state: array<u32>;
@group(1) @binding(2) var<storage, read_write> lists: array<StoredPair>;

// A copy of the task. As with `header`, what steers a barrier is passed as `own` instead.
var<private> task: Task;
// The index in `logits` of the row's first element.
var<private> row_start: u32;

fn list_at(address: u32) -> vec2<u32> {
    return unpack_pair(lists[address]);
}

fn set_list(address: u32, entry: vec2<u32>) {
    lists[address] = pack_pair(entry);
}

fn has(flags: u32, flag: u32) -> bool {
    return (flags & flag) != 0u;
}

fn is_rejected(own: Task) -> bool {
    return has(own.flags, TASK_CHECKED) && state[own.inbox + INBOX_REJECTED] != 0u;
}

// Sets `header`, `task` and `row_start`, and returns whether the row lies in this dispatch's binding.
fn locate(own: Task) -> bool {
    header = plan.header;
    task = own;
    var row = own.row;
    if has(own.flags, TASK_ROW_IN_INBOX) {
        row = select(state[own.inbox + INBOX_ROW], 0u, is_rejected(own));
    }
    row_start = header.base + (row - header.first_row) * header.stride;
    return row - plan.header.first_row < plan.header.row_count;
}

// The history that the row sees: its sequence's, and the drafts before it.
fn history_count(own: Task) -> u32 {
    return state[own.sequence + PROGRESS_LENGTH] + own.depth;
}

fn is_live(own: Task) -> bool {
    let running = (state[own.sequence + PROGRESS_STATUS] | obstacle(own.sequence, history_count(own))) == STATUS_RUNNING;
    return (running | has(own.flags, TASK_BARE)) & !is_rejected(own);
}

fn lead_temperature(own: Task) -> Real {
    return Real(own.temperature_mantissa, own.temperature_exponent, 0u);
}
