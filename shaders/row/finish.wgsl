// A row's way from its summary to its outcome.

// The mu that a row starts from. That of a draft row comes from the row before it.
fn starting_mu(own: Task) -> u32 {
    if own.depth > 0u {
        return broadcast(vec4(list_at(own.outcome - OUTCOME_ENTRIES + 1u), 0u, 0u)).x;
    }
    let stored = stored_mu(own.sequence, history_count(own));
    return select(stored, state[own.sequence + PROGRAM_STARTING_MU], stored == MU_UNSET);
}

fn mu_after(kept: Interval, winner: Place, own: Task, mu: u32) -> u32 {
    let mirostat = load_stage(own, state[own.sequence + PROGRAM_STAGE_COUNT] - 1u);
    let scale = scale_of(kept);
    let total = log_total(sums_of(kept, scale, false).mass);
    return next_mu(mu, mirostat.values.x, mirostat.values.y, surprise(scale, key_at(winner), total));
}

fn finish_row(own: Task) {
    var kept: Interval;
    var outcome: vec2<u32>;
    var lowest_group = KEY_MASKED;
    if WIDE && has(own.flags, TASK_RESUME) {
        outcome = broadcast(vec4(list_at(own.outcome), 0u, 0u)).xy;
        kept = load_interval();
    } else {
        let found = find_first();
        outcome = outcome_of_reading(own, found);
        kept = whole_row(own, found.xy);
        lowest_group = ~found.w;
    }

    var mu = MU_UNSET;
    var winner = U64_ZERO;
    if (outcome.y & STATUS_CODE_BITS) == STATUS_RUNNING {
        let position = history_count(own) - state[own.sequence + PROGRESS_PROMPT];
        let noise = Noise(U64(state[own.sequence + PROGRAM_SEED_LOW], state[own.sequence + PROGRAM_SEED_HIGH]), position);
        let has_mirostat = EXTENDED && has(own.flags, TASK_MIROSTAT);
        if has_mirostat {
            mu = starting_mu(own);
        }
        if LEADS && (LISTED || own.top != 0u) {
            kept = list_first(kept, lowest_group, own.top, own);
        }
        kept = run_stages(kept, own, noise, mu);
        if has(own.flags, TASK_DRAW) {
            winner = draw(kept, own, noise);
            outcome = vec2(token_at(winner), outcome.y | STATUS_DREW_BIT);
            if has_mirostat {
                mu = mu_after(kept, winner, own, mu);
            }
        }
    }
    if lane == 0u {
        set_list(own.outcome, outcome);
        set_list(own.outcome + 1u, vec2(mu, 0u));
        if has(own.flags, TASK_SAVE) {
            set_list(own.notes + NOTE_WINNER, winner);
            save_interval(kept);
        }
    }
}
