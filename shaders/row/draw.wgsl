// The Gumbel draw. A thread's best so far is a place in xy and its score in z.

// A block's index shares a word with its noise ceiling, which is rounded up to make room.
const BLOCK_INDEX_MASK = 0x7fffu;

fn enter(best: vec4<u32>, at: Place) -> vec4<u32> {
    let rating = score(distance_of(query.scale, key_at(at)), token_noise(query.noise, token_at(at)));
    return combine(MAX_TRIPLE, best, select(vec4(0u), vec4(at, rating, 0u), is_inside(at)));
}

// Gives each open block its noise ceiling, and returns this thread's most promising token among
// those that hold their block's best noise. One of these usually wins, or nearly.
fn survey_blocks(opened: u32) -> Place {
    var hopeful = vec4(0u);
    for (var index = lane; index < opened; index += LANES) {
        let leader = list_at(task.open + index);
        let block = token_at(leader) / BLOCK;
        let random = random_bits(query.noise, STREAM_BLOCK + block);
        let ceiling = noise_ceiling(random.y);
        set_list(task.open + index, vec2(((ceiling | BLOCK_INDEX_MASK) + 1u) | block, key_at(leader)));

        let token = block * BLOCK + random.x % BLOCK;
        let holder = place(visible_key(token), token);
        let rated = vec4(holder, score_ceiling(key_at(holder), ceiling), 0u);
        hopeful = select(hopeful, rated, is_inside(holder) & (rated.z > hopeful.z));
    }
    return hopeful.xy;
}

// Scores the tokens of the surveyed blocks that can still beat `leading`.
fn race_blocks(opened: u32, leading: vec4<u32>) -> vec4<u32> {
    begin_list();
    for (var index = lane; index < opened; index += LANES) {
        let entry = list_at(task.open + index);
        if score_ceiling(entry.y, entry.x) >= leading.z {
            set_list(task.candidates + atomicAdd(&pushed, 1u), entry);
        }
    }
    let quads = end_list() * BLOCK_QUADS;
    var best = leading;
    for (var quad = lane; quad < quads; quad += LANES) {
        let entry = list_at(task.candidates + quad / BLOCK_QUADS).x;
        let token = (entry & BLOCK_INDEX_MASK) * BLOCK + quad % BLOCK_QUADS * 4u;
        let keys = visible_keys(token);
        let ceilings = vec4(
            score_ceiling(keys.x, entry), score_ceiling(keys.y, entry),
            score_ceiling(keys.z, entry), score_ceiling(keys.w, entry),
        );
        var waiting = select(vec4(4u), vec4(0u, 1u, 2u, 3u), ceilings >= vec4(best.z));
        loop {
            let member = min4(waiting);
            if member < 4u {
                best = enter(best, place(component(keys, member), token + member));
            }
            waiting = select(waiting, vec4(4u), waiting == vec4(member));
            continuing {
                break if min4(waiting) == 4u;
            }
        }
    }
    return reduce(MAX_TRIPLE, best);
}

// Scores the thread's hopeful, and those of its listed tokens that can still beat its best.
fn race_list(kept: Interval, leading: vec4<u32>, hopeful: Place) -> vec4<u32> {
    var best = leading;
    var entrant = hopeful;
    var start = lane;
    loop {
        var hits = 0u;
        var run = 0u;
        loop {
            let index = start + run * LANES;
            let at = list_at(kept.list + index);
            let contends = (index < kept.listed) & is_inside(at) & (block_ceiling(key_at(at), token_at(at) / BLOCK) >= best.z);
            hits |= u32(contends) << run;
            continuing {
                run++;
                break if (run == 32u) | (start + run * LANES >= kept.listed);
            }
        }
        loop {
            if (key_at(entrant) == KEY_MASKED) & (hits != 0u) {
                entrant = list_at(kept.list + start + firstTrailingBit(hits) * LANES);
                hits &= hits - 1u;
            }
            best = enter(best, entrant);
            continuing {
                entrant = U64_ZERO;
                break if hits == 0u;
            }
        }
        continuing {
            start += 32u * LANES;
            break if start >= kept.listed;
        }
    }
    return reduce(MAX_TRIPLE, best);
}

// The first token's score sets a bar that most blocks cannot reach, whatever their noise.
fn race(kept: Interval, scale: Scale, noise: Noise) -> Place {
    aim(kept);
    query.scale = scale;
    query.noise = noise;
    var best = vec4(kept.first, score(0u, token_noise(noise, token_at(kept.first))), 0u);
    var opened = 0u;
    var hopeful = U64_ZERO;
    if !LISTED && kept.dense != 0u {
        // After a cut, few blocks are open, and their noise is left to the survey.
        if key_at(kept.floor) == KEY_LOWEST {
            opened = open_blocks_if(kept.floor, false, true, best.z);
        } else {
            opened = open_blocks(kept.floor);
        }
        hopeful = survey_blocks(opened);
    }
    best = race_list(kept, best, hopeful);
    if !LISTED && kept.dense != 0u {
        best = race_blocks(opened, best);
    }
    return best.xy;
}

fn estimate_quad(ruler: Ruler, raw: vec4<u32>, token: u32, visible: u32) -> vec4<f32> {
    let bits = widen_quad(raw);
    let counts = can_weigh(ruler, bits) & reach(quad_keys(raw, token, visible), token, 1u, query.floor);
    return quad_estimate(ruler, bits, counts);
}

// Nearly the mass of an interval that starts at the row's first token and excludes none.
fn estimate_of(kept: Interval, ruler: Ruler) -> U64 {
    aim(kept);
    query.scale = ruler.scale;
    sweep_list(JOB_SUMS, kept);
    var opened = 0u;
    if kept.dense != 0u {
        opened = open_blocks(kept.floor);
    }
    var estimate = vec4(0.0);
    for (var entry = lane; entry < opened; entry += LANES) {
        var token = token_at(list_at(task.open + entry)) / BLOCK * BLOCK;
        let visible = visibility(token / BLOCK);
        loop {
            let raw = raw_octet(token);
            estimate += estimate_quad(ruler, raw.front, token, visible) + estimate_quad(ruler, raw.back, token + 4u, visible);
            continuing {
                token += 8u;
                break if token % BLOCK == 0u;
            }
        }
    }
    return reduce(SUM_PAIR, vec4(add64(gathered.xy, estimate_to_mass(dot(estimate, vec4(1.0)))), U64_ZERO)).xy;
}

// Whether a mass is too near an estimated nucleus to tell which is the greater.
fn is_too_near(mass: U64, nucleus: U64) -> bool {
    return !less64(shr64(nucleus, ESTIMATE_BITS), sub64(max64(mass, nucleus), min64(mass, nucleus)));
}

// A nucleus is a prefix, so if the winner is outside it, it ends before the winner.
fn draw(before: Interval, own: Task, noise: Noise) -> Place {
    var kept = before;
    let scale = scale_of(kept);
    let nucleus_scale = scale_new(key_at(kept.first), kept.nucleus_temperature);
    var is_estimate = WIDE && has(own.flags, TASK_ESTIMATED);
    var winner = U64_ZERO;
    var inside = true;
    loop {
        winner = race(kept, scale, noise);
        kept.floor = add64(winner, U64_ONE);
        inside = all(kept.nucleus == U64_ZERO) | all(winner == kept.first);
        if !inside {
            var mass = kept.nucleus;
            if WIDE && is_estimate {
                let ruler = ruler_new(nucleus_scale);
                if is_ordinary(ruler) {
                    mass = estimate_of(kept, ruler);
                }
                if is_too_near(mass, kept.nucleus) {
                    let whole = sums_of(whole_row(own, kept.first), nucleus_scale, false).mass;
                    kept.nucleus = mass_share(load_stage(own, 0u).values.x, whole);
                    is_estimate = false;
                }
            }
            if !is_estimate {
                mass = sums_of(kept, nucleus_scale, false).mass;
            }
            inside = less64(mass, kept.nucleus);
        }
        continuing {
            break if inside;
        }
    }
    return winner;
}
