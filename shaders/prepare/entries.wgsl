// The entries of a tally: (token, what its count takes from it).

// Entries up to this index lie in the tally, and the others in the list of extras.
var<private> room: u32;
var<private> penalties: Penalties;

// A draft row works on a copy, since its drafts may not be accepted.
fn is_keeper(own: Task) -> bool {
    return (own.tally_room != 0u) & (own.depth == 0u);
}

fn open_entries(own: Task) {
    room = select(0u, own.tally_room, is_keeper(own));
    penalties = load_penalties();
}

fn entry_address(index: u32) -> u32 {
    return select(task.extras, task.tally + TALLY_HEAD_ENTRIES, index < room) + index;
}

fn entry_and_logit(index: u32, count: u32) -> vec3<u32> {
    let entry = list_at(entry_address(index));
    return vec3(entry, raw_logit(select(0u, entry.x, index < count)));
}

// Turns the entries into extras, and lists those at or before `last` at every LANES-th index.
// Returns this thread's first, and its next free index.
fn adjust_entries(count: u32, last: Place) -> vec3<u32> {
    var free = lane;
    var first = U64_ZERO;
    // Each logit is asked for one turn early, so that its cache miss overlaps the arithmetic.
    var next = entry_and_logit(lane, count);
    for (var index = lane; index < count; index += LANES) {
        let entry = next;
        next = entry_and_logit(index + LANES, count);
        let key = key_of(widen(entry.z));
        let adjusted = f32_sub(apply_repetition(penalties, key), entry.y);
        let extra = place(select(adjusted, KEY_MASKED, key == KEY_MASKED), entry.x);
        set_list(task.extras + free, extra);
        free += select(LANES, 0u, less64(extra, last));
        first = max64(first, extra);
    }
    return vec3(first, free);
}
