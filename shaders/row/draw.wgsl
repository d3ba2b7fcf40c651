// The Gumbel draw. A thread's best so far is a place in xy and its score in z.

// A block's index shares a word with its noise ceiling, which is rounded up to make room.
const BLOCK_INDEX_MASK = 0x7fffu;

fn enter(best: vec4<u32>, at: Place, noise: Noise) -> vec4<u32> {
    let rating = score(distance_of(query.scale, key_at(at)), token_noise(noise, token_at(at)));
    return combine(MAX_TRIPLE, best, select(vec4(0u), vec4(at, rating, 0u), is_inside(at)));
}

// The highest score that a token with this key, or a lower one, can have.
fn score_ceiling(key: u32, ceiling: u32) -> u32 {
    return score(distance_of(query.scale, min(key, query.scale.first)), ceiling);
}

// Gives each open block its noise ceiling, and returns this thread's most promising token among
// those that hold their block's best noise. One of these usually wins, or nearly.
fn survey_blocks(opened: u32, noise: Noise) -> Place {
    var hopeful = vec4(0u);
    for (var index = lane; index < opened; index += LANES) {
        let leader = lists[task.open + index];
        let block = token_at(leader) / BLOCK;
        let random = random_bits(noise, STREAM_BLOCK + block);
        let ceiling = noise_ceiling(random.y);
        lists[task.open + index] = vec2(((ceiling | BLOCK_INDEX_MASK) + 1u) | block, key_at(leader));

        let token = block * BLOCK + random.x % BLOCK;
        let is_visible = ((visibility(block) >> (token % BLOCK)) & 1u) != 0u;
        let holder = place(key_of(widen(raw_logit(token))), token);
        let rated = vec4(holder, score_ceiling(key_at(holder), ceiling), 0u);
        hopeful = select(hopeful, rated, is_visible & is_inside(holder) & (rated.z > hopeful.z));
    }
    return hopeful.xy;
}

// Scores the tokens of the surveyed blocks that can still beat `leading`.
fn race_blocks(opened: u32, leading: vec4<u32>, noise: Noise) -> vec4<u32> {
    begin_list();
    for (var index = lane; index < opened; index += LANES) {
        let entry = lists[task.open + index];
        if score_ceiling(entry.y, entry.x) >= leading.z {
            lists[task.candidates + atomicAdd(&pushed, 1u)] = entry;
        }
    }
    let quads = end_list() * BLOCK_QUADS;
    var best = leading;
    for (var quad = lane; quad < quads; quad += LANES) {
        let entry = lists[task.candidates + quad / BLOCK_QUADS].x;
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
                best = enter(best, place(component(keys, member), token + member), noise);
            }
            continuing {
                waiting = select(waiting, vec4(4u), waiting == vec4(member));
                break if min4(waiting) == 4u;
            }
        }
    }
    return reduce(MAX_TRIPLE, best);
}

fn race(kept: Interval, scale: Scale, noise: Noise) -> Place {
    aim(kept);
    query.scale = scale;
    var opened = 0u;
    var entrant = U64_ZERO;
    if kept.dense != 0u {
        opened = open_blocks(kept.floor);
        entrant = survey_blocks(opened, noise);
    }
    // One loop scores each thread's hopeful, then the list, then the first token.
    var best = vec4(0u);
    var index = lane;
    loop {
        best = enter(best, entrant, noise);
        entrant = kept.first;
        if index < kept.listed {
            entrant = lists[kept.list + index];
        }
        continuing {
            index += LANES;
            break if index > kept.listed + LANES;
        }
    }
    best = reduce(MAX_TRIPLE, best);
    if kept.dense != 0u {
        best = race_blocks(opened, best, noise);
    }
    return best.xy;
}

// A nucleus is a prefix, so if the winner is outside it, it ends before the winner.
fn draw(before: Interval, noise: Noise) -> Place {
    var kept = before;
    let scale = scale_of(kept);
    let nucleus_scale = scale_new(key_at(kept.first), kept.nucleus_temperature);
    var winner = U64_ZERO;
    var inside = true;
    loop {
        winner = race(kept, scale, noise);
        kept.floor = add64(winner, U64_ONE);
        inside = all(kept.nucleus == U64_ZERO) | all(winner == kept.first);
        if !inside {
            inside = less64(sums_of(kept, nucleus_scale, false).mass, kept.nucleus);
        }
        continuing {
            break if inside;
        }
    }
    return winner;
}
