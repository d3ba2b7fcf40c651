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

// Turns the entries into extras, and returns this thread's first.
fn adjust_entries(count: u32) -> Place {
    var first = U64_ZERO;
    for (var index = lane; index < count; index += LANES) {
        let entry = lists[entry_address(index)];
        let key = key_of(widen(raw_logit(entry.x)));
        let adjusted = f32_sub(apply_repetition(penalties, key), entry.y);
        let extra = place(select(adjusted, KEY_MASKED, key == KEY_MASKED), entry.x);
        lists[task.extras + index] = extra;
        first = max64(first, extra);
    }
    return first;
}
