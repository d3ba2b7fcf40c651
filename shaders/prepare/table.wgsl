// A hash table of the tokens that a row adjusts, and the row's visibility bits. Tables are all
// zero between dispatches, so using one costs nothing for the slots that stay empty.

@group(1) @binding(1) var<storage, read_write> summary: array<atomic<u32>>;

// The words of a slot, of which the penalties alone need two. The tag is the token plus one, with
// TAG_SEEN if the penalties saw it.
const SLOT_SIZE = select(2u, SLOT_WORDS, CONSTRAINTS);
const SLOT_TAG = 0u;
const SLOT_COUNT = 1u;
const SLOT_REPEAT = 2u;
const SLOT_BIAS = 3u;
const TAG_SEEN = SIGN;

// Brings the table into the cache in order. An atomic would wait for each of its misses alone.
fn touch_table() {
    const LINE_WORDS = 16u;
    var zero = 0u;
    for (var word = lane * LINE_WORDS; word < (SLOT_SIZE << task.table_bits); word += LANES * LINE_WORDS) {
        zero |= atomicLoad(&summary[task.table + word]);
    }
    // This keeps the loads from being optimised away.
    atomicStore(&summary[task.table], zero);
}

// The address of the token's slot. A new slot gets `marks` and joins the list of extras.
// Double hashing keeps tokens that collide once from colliding again.
fn slot_of(token: u32, marks: u32) -> u32 {
    let hash = token * 0x9e3779b1u;
    let last = (1u << task.table_bits) - 1u;
    let stride = (hash >> 3u) | 1u;
    var index = select(hash >> (32u - task.table_bits), token, last >= header.vocab - 1u);
    var slot = 0u;
    var is_new = false;
    var is_done = false;
    loop {
        slot = task.table + (index & last) * SLOT_SIZE;
        let swap = atomicCompareExchangeWeak(&summary[slot + SLOT_TAG], 0u, (token + 1u) | marks);
        is_new = swap.exchanged;
        is_done = is_new | ((swap.old_value & ~TAG_SEEN) == token + 1u);
        // A weak exchange may fail on an empty slot, which then gets another try.
        index += select(stride, 0u, swap.old_value == 0u);
        continuing {
            break if is_done;
        }
    }
    if is_new {
        lists[task.extras + atomicAdd(&pushed, 1u)] = vec2(slot, token);
    }
    return slot;
}

// Reads and empties a word of a slot that only this thread has now. An exchange would cost a lock.
fn take(address: u32) -> u32 {
    let word = atomicLoad(&summary[address]);
    atomicStore(&summary[address], 0u);
    return word;
}

// Returns whether the token was visible.
fn hide(token: u32) -> bool {
    let bit = 1u << (token % BLOCK);
    return (atomicAnd(&summary[task.visible + token / BLOCK], ~bit) & bit) != 0u;
}
