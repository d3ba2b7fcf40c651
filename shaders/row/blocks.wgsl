// Finding the blocks, and the tokens in them, that a pass must look at.
//
// A thread notes a run's finds as bits, and then makes room for them all at once. That saves a
// software driver an atomic and a store for each miss, and a real one its contention.

const RUN_QUADS = 8u;
const SAMPLE_STEP = 8u;

// Four flags as bits 0 to 3.
fn bits_of(flags: vec4<bool>) -> u32 {
    let bits = select(vec4(0u), vec4(1u, 2u, 4u, 8u), flags);
    return bits.x | bits.y | bits.z | bits.w;
}

// Whether each of four keys, of the ids from `token` in steps of `step`, is at or before `last`.
fn reach(keys: vec4<u32>, token: u32, step: u32, last: Place) -> vec4<bool> {
    let low_words = ~(vec4(token) + vec4(0u, 1u, 2u, 3u) * step) << vec4(ID_SHIFT);
    return keys >= vec4(key_at(last)) + vec4<u32>(low_words < vec4(last.x));
}

// The highest score that a token with this key, or a lower one, can have.
fn score_ceiling(key: u32, ceiling: u32) -> u32 {
    return score(distance_of(query.scale, min(key, query.scale.first)), ceiling);
}

fn block_ceiling(key: u32, block: u32) -> u32 {
    return score_ceiling(key, noise_ceiling(random_bits(query.noise, STREAM_BLOCK + block).y));
}

// Lists the blocks that can hold a token at or before `last`, each as the latest place that its
// first token can have. A sample takes only every SAMPLE_STEP-th block. If `racing`, a block must
// also be able to reach the score `leading`.
fn open_blocks_if(last: Place, is_sample: bool, racing: bool, leading: u32) -> u32 {
    begin_list();
    let quads = padded_blocks() / 4u;
    let step = select(1u, SAMPLE_STEP / 4u, is_sample);
    let stride = step * LANES;
    var start = lane * step;
    loop {
        var hits = 0u;
        var run = 0u;
        loop {
            let quad = start + run * stride;
            let maxima = summary_quad(task.maxima + 4u * quad);
            var found = reach(maxima, quad * 4u * BLOCK, BLOCK, last);
            if racing {
                let ceilings = vec4(
                    block_ceiling(maxima.x, quad * 4u), block_ceiling(maxima.y, quad * 4u + 1u),
                    block_ceiling(maxima.z, quad * 4u + 2u), block_ceiling(maxima.w, quad * 4u + 3u),
                );
                found &= ceilings >= vec4(leading);
            }
            hits |= select(0u, bits_of(found), quad < quads) << (4u * run);
            continuing {
                run++;
                break if (run == RUN_QUADS) | (start + run * stride >= quads);
            }
        }
        hits &= select(0xffffffffu, 0x11111111u, is_sample);
        var index = atomicAdd(&pushed, countOneBits(hits));
        loop {
            let bit = firstTrailingBit(hits) % 32u;
            let block = (start + bit / 4u * stride) * 4u + bit % 4u;
            if hits != 0u {
                set_list(task.open + index, place(summary_word(task.maxima + block), block * BLOCK + BLOCK - 1u));
            }
            continuing {
                index++;
                hits &= hits - 1u;
                break if hits == 0u;
            }
        }
        continuing {
            start += RUN_QUADS * stride;
            break if start >= quads;
        }
    }
    return end_list();
}

fn open_blocks(last: Place) -> u32 {
    return open_blocks_if(last, false, false, 0u);
}

fn push_from_list(kept: Interval) {
    var start = lane;
    loop {
        var hits = 0u;
        var run = 0u;
        loop {
            let entry = start + run * LANES;
            hits |= u32((entry < kept.listed) & is_inside(list_at(kept.list + entry))) << run;
            continuing {
                run++;
                break if (run == 32u) | (start + run * LANES >= kept.listed);
            }
        }
        var index = atomicAdd(&pushed, countOneBits(hits));
        loop {
            if (hits != 0u) & (index < query.capacity) {
                set_list(query.list + index, list_at(kept.list + start + firstTrailingBit(hits) * LANES));
            }
            continuing {
                index++;
                hits &= hits - 1u;
                break if hits == 0u;
            }
        }
        continuing {
            start += 32u * LANES;
            break if start >= kept.listed;
        }
    }
}

// Bits 0 to 3 for the tokens from `token` that lie in the interval, if they are visible.
fn quad_hits(raw: vec4<u32>, token: u32) -> u32 {
    let keys = quad_keys(raw, token, 0xffffffffu);
    var inside = reach(keys, token, 1u, query.floor);
    if EXTENDED {
        let is_excluded = vec4(token) + vec4(0u, 1u, 2u, 3u) == vec4(query.excluded);
        inside &= !(reach(keys, token, 1u, add64(query.first, U64_ONE)) | is_excluded);
    }
    return bits_of(inside);
}

// Pushes the interval's tokens in the open blocks, a block to a thread.
fn push_from_blocks(opened: u32) {
    for (var entry = lane; entry < opened; entry += LANES) {
        let start = token_at(list_at(task.open + entry)) / BLOCK * BLOCK;
        var hits = 0u;
        var offset = 0u;
        loop {
            let raw = raw_octet(start + offset);
            hits |= (quad_hits(raw.front, start + offset) | (quad_hits(raw.back, start + offset + 4u) << 4u)) << offset;
            continuing {
                offset += 8u;
                break if offset == BLOCK;
            }
        }
        hits &= visibility(start / BLOCK);
        var index = atomicAdd(&pushed, countOneBits(hits));
        loop {
            let token = start + firstTrailingBit(hits) % BLOCK;
            if (hits != 0u) & (index < query.capacity) {
                set_list(query.list + index, place(key_of(widen(raw_logit(token))), token));
            }
            continuing {
                index++;
                hits &= hits - 1u;
                break if (hits == 0u) | (index >= query.capacity);
            }
        }
    }
}
