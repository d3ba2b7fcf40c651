// One workgroup applies a row's masks, bias, penalties and DRY. Adjusted tokens leave the row for
// a list of extras, so that no later kernel has to look one up.
// Reads: the sequence, the logits of adjusted tokens. Writes: visibility bits, the extras.

// A slot's tag has TAG_MARK if the penalties saw its token.
const SLOT_SIZE = SLOT_WORDS;
const SLOT_REPEAT = 2u;
const SLOT_BIAS = 3u;

// The address of the token's slot. A new slot gets `marks` and joins the list of extras.
fn slot_of(token: u32, marks: u32) -> u32 {
    let claim = claim_slot(token, marks);
    if claim.y != 0u {
        set_list(task.extras + atomicAdd(&pushed, 1u), vec2(claim.x, token));
    }
    return claim.x;
}

fn seen_slot(token: u32) -> u32 {
    return slot_of(token, TAG_MARK);
}

fn start_visibility() {
    if !has(task.flags, TASK_MASK_IMPORTED) {
        show_all(task.visible);
    }
    // This loop gives a word to the same thread, so it needs no barrier.
    let allowed = program(PROGRAM_ALLOWED);
    for (var block = lane; allowed != NONE && block * BLOCK < header.vocab; block += LANES) {
        atomicAnd(&summary[task.visible + block], state[allowed + block]);
    }
}

fn ban_tokens(count: u32) {
    let too_early = count - program(PROGRESS_PROMPT) < program(PROGRAM_MIN_TOKENS);
    let stops = select(0u, program(PROGRAM_STOP_TOKEN_COUNT), too_early);
    for (var index = lane; index < stops; index += LANES) {
        hide(task.visible, state[program(PROGRAM_STOP_TOKENS) + index]);
    }
    let words = program(PROGRAM_BAD_WORDS);
    for (var index = lane; index < program(PROGRAM_BAD_WORD_COUNT); index += LANES) {
        let start = words + state[words + index];
        let rest = words + state[words + index + 1u] - start - 1u;
        if rest <= count && history_ends_with(task.sequence, count, start, rest) {
            hide(task.visible, state[start + rest]);
        }
    }
}

// A slot holds the address of the token's bias.
fn tally_biases() {
    for (var index = lane; index < program(PROGRAM_BIAS_COUNT); index += LANES) {
        let at = program(PROGRAM_BIASES) + 2u * index;
        atomicStore(&summary[slot_of(state[at], 0u) + SLOT_BIAS], at + 1u);
    }
}

fn apply_bias(key: u32, slot: u32) -> u32 {
    let at = take(slot + SLOT_BIAS);
    if at == 0u {
        return key;
    }
    return select(f32_add(key, state[at]), KEY_MASKED, state[at] == KEY_MASKED);
}

fn apply_dry(key: u32, token: u32, slot: u32) -> u32 {
    let matched = take(slot + SLOT_REPEAT);
    if matched == 0u || list_holds(program(PROGRAM_BREAKERS), program(PROGRAM_BREAKER_COUNT), token) {
        return key;
    }
    return f32_sub(key, state[program(PROGRAM_DRY_AMOUNTS) + matched - program(PROGRAM_DRY_ALLOWED)]);
}

// A thread's next four extras. Reading their logits together lets the cache misses overlap.
fn logits_from(start: u32, extras: u32) -> vec4<u32> {
    let ahead = vec4(start) + vec4(0u, 1u, 2u, 3u) * LANES;
    let at = vec4(task.extras) + select(vec4(start), ahead, ahead < vec4(extras));
    let tokens = vec4(list_at(at.x).y, list_at(at.y).y, list_at(at.z).y, list_at(at.w).y);
    return vec4(raw_logit(tokens.x), raw_logit(tokens.y), raw_logit(tokens.z), raw_logit(tokens.w));
}

// Turns each listed slot into a place, emptying the slot. Returns this thread's first.
fn adjust_extras(extras: u32) -> Place {
    let penalties = load_penalties();
    var first = U64_ZERO;
    for (var start = lane; start < extras; start += 4u * LANES) {
        var raw = logits_from(start, extras);
        var index = start;
        loop {
            let entry = list_at(task.extras + index);
            let slot = entry.x;
            let token = entry.y;
            let tag = take(slot + SLOT_TAG);
            let count = take(slot + SLOT_COUNT);
            var key = key_of(widen(raw.x));
            var is_kept = hide(task.visible, token) & (key != KEY_MASKED);
            key = apply_bias(key, slot);
            is_kept &= key != KEY_MASKED;
            key = select(key, apply_repetition(penalties, key), has(tag, TAG_MARK));
            key = apply_dry(f32_sub(key, count_penalty(penalties, count)), token, slot);
            let adjusted = place(select(KEY_MASKED, key, is_kept), token);
            set_list(task.extras + index, adjusted);
            first = max64(first, adjusted);
            continuing {
                raw = raw.yzwx;
                index += LANES;
                break if index >= min(extras, start + 4u * LANES);
            }
        }
    }
    return first;
}

@compute @workgroup_size(LANES)
fn main(@builtin(workgroup_id) id: vec3<u32>, @builtin(local_invocation_index) thread: u32) {
    join(thread);
    let own = plan.tasks[id.y];
    if !(locate(own) & is_live(own)) {
        return;
    }
    let count = history_count(own);
    start_visibility();
    begin_list();
    count_history(penalty_start(own, count), count);
    // The penalties must make their slots first, since only a new slot is marked as seen.
    sync_storage();
    ban_tokens(count);
    tally_biases();
    find_repeats(own, count);
    let extras = end_list();
    note_extras(extras, adjust_extras(extras));
}
