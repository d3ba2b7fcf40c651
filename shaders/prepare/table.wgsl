// A hash table of the tokens that a row adjusts. Tables are all zero between dispatches, so using one
// costs nothing for the slots that stay empty. The kernel gives SLOT_SIZE.

// The words that every slot starts with. The tag is the token plus one, and may have TAG_MARK.
const SLOT_TAG = 0u;
const SLOT_COUNT = 1u;
const TAG_MARK = SIGN;

struct Probe {
    index: u32,
    stride: u32,
}

// Double hashing keeps tokens that collide once from colliding again.
fn first_probe(token: u32) -> Probe {
    let hash = token * 0x9e3779b1u;
    let has_all = (1u << task.table_bits) >= header.vocab;
    return Probe(select(hash >> (32u - task.table_bits), token, has_all), (hash >> 3u) | 1u);
}

fn slot_at(index: u32) -> u32 {
    return task.table + (index & ((1u << task.table_bits) - 1u)) * SLOT_SIZE;
}

// The address of the token's slot, and whether it is new. A new slot gets `marks`.
fn claim_slot(token: u32, marks: u32) -> vec2<u32> {
    var probe = first_probe(token);
    var slot = 0u;
    var is_new = false;
    var is_done = false;
    loop {
        slot = slot_at(probe.index);
        let swap = atomicCompareExchangeWeak(&summary[slot + SLOT_TAG], 0u, (token + 1u) | marks);
        is_new = swap.exchanged;
        is_done = is_new | ((swap.old_value & ~TAG_MARK) == token + 1u);
        // A weak exchange may fail on an empty slot, which then gets another try.
        probe.index += select(probe.stride, 0u, swap.old_value == 0u);
        continuing {
            break if is_done;
        }
    }
    return vec2(slot, u32(is_new));
}

// Reads and empties a word of a slot that only this thread has now. An exchange would cost a lock.
fn take(address: u32) -> u32 {
    let word = atomicLoad(&summary[address]);
    atomicStore(&summary[address], 0u);
    return word;
}

// Counts the history's tokens from `start` in their slots, which the kernel's `seen_slot` gives.
fn count_history(start: u32, count: u32) {
    let counted_from = select(program(PROGRESS_PROMPT), 0u, program(PROGRAM_PENALIZE_PROMPT) != 0u);
    for (var page = start / PAGE * PAGE; page < count; page += PAGE) {
        let base = history_address(task.sequence, page) - page;
        for (var index = max(page, start) + lane; index < min(page + PAGE, count); index += LANES) {
            atomicAdd(&summary[seen_slot(state[base + index]) + SLOT_COUNT], u32(index >= counted_from));
        }
    }
}
