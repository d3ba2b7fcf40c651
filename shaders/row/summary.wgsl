// Reading what the scan and the preparation found out about a row.

fn visibility(block: u32) -> u32 {
    var word = existing(block);
    if has(task.flags, TASK_MASKED) {
        word &= summary_word(task.visible + block);
    }
    return word;
}

fn visible_key(token: u32) -> u32 {
    let is_visible = ((visibility(token / BLOCK) >> (token % BLOCK)) & 1u) != 0u;
    return select(KEY_MASKED, key_of(widen(raw_logit(token))), is_visible);
}

// The keys of the four tokens from `token`; hidden ones are masked.
fn visible_keys(token: u32) -> vec4<u32> {
    return quad_keys(raw_quad(token), token, visibility(token / BLOCK));
}

// The best group's entry, and the complements of the lowest bad index and the lowest group's key.
fn best_group() -> vec4<u32> {
    var best = vec4(0u);
    for (var group = lane; group < header.groups; group += LANES) {
        let entry = list_at(task.groups + group);
        best = combine(MAX_PLACE_AND_WORDS, best, vec4(entry, list_at(task.groups + header.groups + group).x, ~key_at(entry)));
    }
    return reduce(MAX_PLACE_AND_WORDS, best);
}

fn first_extra() -> Place {
    if has(task.flags, TASK_EXTRAS) {
        return list_at(task.notes + NOTE_FIRST_EXTRA);
    }
    return U64_ZERO;
}

// The first token in rank order, and the other two words of `best_group`.
fn find_first() -> vec4<u32> {
    let group = best_group();
    var first = first_extra();
    if (lane < BLOCK / 4u) & (key_at(group.xy) != KEY_MASKED) {
        let token = token_at(group.xy) / BLOCK * BLOCK + lane * 4u;
        let keys = visible_keys(token);
        let front = max64(place(keys.x, token), place(keys.y, token + 1u));
        first = max64(first, max64(front, max64(place(keys.z, token + 2u), place(keys.w, token + 3u))));
    }
    return reduce(MAX_PLACE_AND_WORDS, vec4(first, group.zw));
}

// The outcome of a row that has been read and has not drawn yet: its bad index or 0, and its status.
fn outcome_of_reading(own: Task, found: vec4<u32>) -> vec2<u32> {
    let is_bare = has(own.flags, TASK_BARE);
    let flags = STATUS_READ_BIT | select(0u, STATUS_NON_FINITE_BIT, found.z != 0u);
    if (found.z != 0u) & has(own.flags, TASK_STRICT) {
        return vec2(~found.z, flags | STATUS_NON_FINITE);
    }
    return vec2(0u, flags | select(STATUS_RUNNING, STATUS_ALL_MASKED, (key_at(found.xy) == KEY_MASKED) & !is_bare));
}
