// One workgroup describes a row: as it was read, or (TASK_RESUME) as its chain left it.
// Reads: the row, its summary, its outcome. Writes: a report's head, its tokens and their
// log-probabilities.

fn logprob_bits(scale: Scale, key: u32, total: Real) -> u32 {
    return key_to_bits(select(logprob(scale, key, total), KEY_MASKED, key == KEY_MASKED));
}

fn raw_place(token: u32) -> Place {
    return place(key_of(widen(raw_logit(token))), token);
}

fn rank_of(kept: Interval, at: Place) -> u32 {
    sweep(JOB_COUNT, cut_at(kept, at));
    return reduce(SUM_PAIR, gathered).x;
}

// Lists the first `own.top` tokens, in no order, and returns how many there are.
fn list_top(before: Interval, lowest_group: u32, own: Task) -> u32 {
    var kept = before;
    if !LISTED && !has(own.flags, TASK_RESUME | TASK_LISTED) && own.top <= LEAD_LARGEST {
        kept = list_first(kept, lowest_group, own.top, own);
    } else if own.top < plan.header.vocab {
        kept = cut_at(kept, bound_by_count(kept, own.top, 0u));
    }
    var opened = 0u;
    kept.dense = select(kept.dense, 0u, LISTED);
    if kept.dense != 0u {
        opened = open_blocks(kept.floor);
    }
    return gather(kept, opened, own.listed, own.top);
}

@compute @workgroup_size(LANES)
fn main(@builtin(workgroup_id) id: vec3<u32>, @builtin(local_invocation_index) thread: u32) {
    join(thread);
    let own = plan.tasks[id.y];
    if !locate(own) {
        return;
    }
    let logprobs = own.listed + own.top;
    let by_token = has(own.flags, TASK_BY_TOKEN);
    for (var token = lane; by_token && token < header.vocab; token += LANES) {
        set_list(logprobs + token, vec2(key_to_bits(KEY_MASKED), 0u));
    }
    if !is_live(own) {
        return;
    }
    let outcome = broadcast(vec4(list_at(own.outcome), 0u, 0u));
    let drew = !has(own.flags, TASK_BARE) & has(outcome.y, STATUS_DREW_BIT);

    var kept: Interval;
    var drawn = U64_ZERO;
    var lowest_group = KEY_MASKED;
    if !LISTED && has(own.flags, TASK_RESUME) {
        if !drew {
            return;
        }
        kept = load_interval();
        drawn = broadcast(vec4(list_at(own.notes + NOTE_WINNER), 0u, 0u)).xy;
    } else {
        let found = find_first();
        kept = whole_row(own, found.xy);
        lowest_group = ~found.w;
        drawn = broadcast(vec4(raw_place(select(0u, outcome.x, drew)), 0u, 0u)).xy;
        if has(own.flags, TASK_BARE) & (lane == 0u) {
            set_list(own.outcome, outcome_of_reading(own, found));
        }
    }
    let scale = scale_of(kept);
    let total = log_total(sums_of(kept, scale, has(own.flags, TASK_WEIGHED)).mass);

    if has(own.flags, TASK_LISTED) {
        let list = broadcast(vec4(list_at(own.notes + NOTE_INTERVAL + SAVED_LIST), 0u, 0u));
        kept = in_list(kept, list.x, list.y);
    }
    var rank = 0u;
    var count = 0u;
    if drew & has(own.flags, TASK_RANK) {
        rank = rank_of(kept, drawn);
    }
    if drew & (own.top != 0u) {
        count = list_top(kept, lowest_group, own);
    }
    for (var index = lane; index < count; index += LANES) {
        let at = list_at(own.listed + index);
        set_list(logprobs + select(index, token_at(at), by_token), vec2(logprob_bits(scale, key_at(at), total), 0u));
    }

    // The first lane describes the drawn token, and the second the one to score.
    if lane < 2u {
        let scored = raw_place(select(own.token, state[own.inbox + INBOX_TARGET], has(own.flags, TASK_TARGET_IN_INBOX)));
        let is_first = all(scored == kept.first) & (key_at(scored) != KEY_MASKED);
        let bits = logprob_bits(scale, key_at(select(drawn, scored, lane == 1u)), total);
        set_list(own.report + select(REPORT_DRAWN, REPORT_SCORE, lane == 1u), vec2(bits, select(rank, u32(is_first), lane == 1u)));
    }
    if lane == 0u {
        set_list(own.report + REPORT_COUNT, vec2(count, 0u));
    }
}
