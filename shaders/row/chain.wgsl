// The stages, each of which moves a bound of the interval or its temperature.

// The kind of a stage, the index of its coin, and its values: keys of f32s, or top-k's k.
struct Stage {
    kind: u32,
    ordinal: u32,
    values: vec3<u32>,
}

// `exclude` runs as one more stage, after the sequence's own.
fn load_stage(own: Task, index: u32) -> Stage {
    let at = own.sequence + PROGRAM_STAGES + index * STAGE_WORDS;
    if EXTENDED && index == state[own.sequence + PROGRAM_STAGE_COUNT] {
        return Stage(STAGE_EXCLUDE, 0u, vec3(own.token));
    }
    let head = state[at];
    return Stage(head & 0xffu, head >> STAGE_ORDINAL_SHIFT, vec3(state[at + 1u], state[at + 2u], state[at + 3u]));
}

fn is_kind(stage: Stage, kinds: u32) -> bool {
    return ((kinds >> stage.kind) & 1u) != 0u;
}

fn heat(kept: Interval, factor: Real) -> Interval {
    var heated = kept;
    let product = real_mul(kept.temperature, factor);
    let greedy = is_greedy(product);
    heated.floor = select(kept.floor, kept.first, greedy);
    heated.temperature = real_select(product, kept.temperature, greedy);
    return heated;
}

// Moves a narrowed interval into a list, so that later passes leave the row alone.
fn list_if_small(kept: Interval, own: Task) -> Interval {
    let opened = open_blocks(kept.floor);
    if (opened * BLOCK <= own.capacity) | (opened * 4u * BLOCK <= plan.header.vocab) {
        let found = gather(kept, opened, own.candidates, own.capacity);
        if found <= own.capacity {
            return in_list(kept, own.candidates, found);
        }
    }
    return kept;
}

// The count in x and the sum in zw: of the offsets, or of their squares about `mean`.
fn sweep_spread(kept: Interval, spread: Spread, mean: u32) -> vec4<u32> {
    query.spread = spread;
    query.centre = mean;
    sweep(JOB_SPREAD, kept);
    return reduce(SUM_PAIR, gathered);
}

// The first and last tokens within `radius` of a distance. There are none if the first's key is 0.
fn extent(kept: Interval, centre: u32, radius: u32) -> vec4<u32> {
    query.centre = centre;
    query.radius = radius;
    sweep(JOB_EXTENT, kept);
    let found = reduce(MAX_PAIR, gathered);
    return vec4(found.xy, ~found.zw);
}

// What a stage works from. Only the parts that it needs are filled in.
struct Measures {
    scale: Scale,
    mass: U64,
    total: Real,
    mean: Real,
}

fn measure(kept: Interval, stage: Stage, weighed: bool) -> Measures {
    let scale = scale_of(kept);
    query.scale = scale;
    var sums = Sums(U64_ONE, U64_ZERO);
    if is_kind(stage, STAGES_WITH_SUMS) {
        sums = sums_of(kept, scale, weighed);
    }
    return Measures(scale, sums.mass, log_total(sums.mass), mean_distance(sums));
}

// The lowest key of the tokens that pass a stage's threshold on probability.
fn threshold_key(stage: Stage, measures: Measures, mu: u32) -> u32 {
    var reach = surprise_of(select(stage.values.x, stage.values.y, stage.kind == STAGE_XTC));
    if EXTENDED && stage.kind != STAGE_MIN_P {
        let eta = eta_surprise(reach, real_add(measures.total, measures.mean));
        reach = real_select(reach, eta, stage.kind == STAGE_ETA);
        reach = real_sub(real_select(reach, real_from_key(mu), stage.kind == STAGE_MIROSTAT), measures.total);
    }
    return key_in_reach(measures.scale, reach);
}

// Top-n-sigma and dynamic temperature, which count the tokens. `lowest` is the last that sigma counts.
fn apply_counting(before: Interval, stage: Stage, measures: Measures, lowest: Place) -> Interval {
    let is_sigma = stage.kind == STAGE_TOP_N_SIGMA;
    let counted = cut_at(before, select(before.floor, lowest, is_sigma));
    let spread = spread_new(key_at(before.first), key_at(counted.floor));
    var sums = vec4(0u);
    var mean = NONE;
    for (var passes = 1u + u32(is_sigma); passes > 0u; passes--) {
        sums = sweep_spread(counted, spread, mean);
        mean = spread_mean(sums.zw, sums.x);
    }
    if is_sigma {
        return cut_at(before, floor_of(spread_cut(spread, stage.values.x, sums.zw, sums.x)));
    }
    let factor = dynamic_factor(stage.values, real_add(measures.total, measures.mean), sums.x);
    return heat(before, real_select(factor, REAL_ONE, sums.x == 1u));
}

// The stages that look for the ends of a part of the interval. `bound` is what the stage's
// threshold or select gave.
fn apply_extended(before: Interval, stage: Stage, measures: Measures, bound: U64, centre: u32) -> Interval {
    var kept = before;
    var part = before;
    part.excluded = select(NONE, stage.values.x, stage.kind == STAGE_EXCLUDE);
    if stage.kind == STAGE_XTC {
        part.floor = max64(part.floor, bound);
    } else if stage.kind == STAGE_TOP_N_SIGMA {
        part.floor = max64(part.floor, floor_of(sigma_floor(key_at(part.first))));
    }
    var ends = vec4(0u);
    if stage.kind != STAGE_DYNAMIC_TEMPERATURE {
        ends = extent(part, centre, select(NONE, ~bound.x, stage.kind == STAGE_TYPICAL_P));
    }
    if (stage.kind == STAGE_TOP_N_SIGMA) | (stage.kind == STAGE_DYNAMIC_TEMPERATURE) {
        kept = apply_counting(before, stage, measures, ends.zw);
    } else if key_at(ends.xy) != KEY_MASKED {
        kept.first = select(ends.xy, ends.zw, stage.kind == STAGE_XTC);
        kept.floor = select(kept.floor, ends.zw, stage.kind == STAGE_TYPICAL_P);
        kept.excluded = part.excluded;
    }
    return kept;
}

fn apply_stage(before: Interval, stage: Stage, own: Task, weighed: bool, mu: u32) -> Interval {
    var kept = before;
    let measures = measure(kept, stage, weighed);
    let share = mass_share(stage.values.x, measures.mass);
    let centre = select(NONE, real_to_fixed(measures.mean, i32(FRACTION_BITS)), stage.kind == STAGE_TYPICAL_P);
    var bound = kept.floor;
    if stage.kind == STAGE_TEMPERATURE {
        kept = heat(kept, real_from_key(stage.values.x));
    } else if SELECTS && stage.kind == STAGE_TOP_K {
        bound = bound_by_count(kept, stage.values.x, 0u);
    } else if LEADS && stage.kind == STAGE_DEFERRABLE_TOP_P && has(own.flags, TASK_DEFER) {
        kept.nucleus = share;
        kept.nucleus_temperature = kept.temperature;
    } else if SELECTS && is_kind(stage, STAGES_BY_MASS) {
        bound = select_bound(true, kept, centre, share, 0u);
    } else if is_kind(stage, STAGES_BY_THRESHOLD) {
        bound = floor_of(threshold_key(stage, measures, mu));
    }
    if EXTENDED && is_kind(stage, STAGES_BY_EXTENT) {
        kept = apply_extended(kept, stage, measures, bound, centre);
    } else {
        kept = cut_at(kept, bound);
    }
    if WIDE && kept.dense != 0u && any(kept.floor != before.floor) {
        kept = list_if_small(kept, own);
    }
    return kept;
}

fn run_stages(before: Interval, own: Task, noise: Noise, mu: u32) -> Interval {
    var kept = before;
    var index = own.first_stage;
    if index < own.end_stage {
        loop {
            let stage = load_stage(own, index);
            let skipped = EXTENDED && stage.kind == STAGE_XTC && !coin(noise, stage.ordinal, stage.values.x);
            if !skipped {
                kept = apply_stage(kept, stage, own, WIDE & has(own.flags, TASK_WEIGHED) & (index == 0u), mu);
            }
            continuing {
                index++;
                break if index == own.end_stage;
            }
        }
    }
    return kept;
}
