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

// The address of the token's slot. A new slot gets `marks` and joins the list of extras.
// Double hashing keeps tokens that collide once from colliding again.
fn slot_of(token: u32, marks: u32) -> u32 {
    let hash = token * 0x9e3779b1u;
    let last = (1u << task.table_bits) - 1u;
    let stride = (hash >> 3u) | 1u;
    var index = select(hash >> (32u - task.table_bits), token, last >= header.vocab - 1u);
    var slot = 0u;
    var is_new = false;
    loop {
        slot = task.table + (index & last) * SLOT_SIZE;
        // A plain load lets a software driver's cache misses overlap, which exchanges do not.
        var tag = atomicLoad(&summary[slot + SLOT_TAG]);
        if tag == 0u {
            let swap = atomicCompareExchangeWeak(&summary[slot + SLOT_TAG], 0u, (token + 1u) | marks);
            tag = swap.old_value;
            is_new = swap.exchanged;
        }
        continuing {
            // A weak exchange may fail on an empty slot, which then gets another try.
            index += select(stride, 0u, tag == 0u);
            break if is_new | ((tag & ~TAG_SEEN) == token + 1u);
        }
    }
    if is_new {
        lists[task.extras + atomicAdd(&pushed, 1u)] = vec2(slot, 0u);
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
