// Finding the blocks, and the tokens in them, that a pass must look at.
//
// A thread notes a run's finds as bits, and then makes room for them all at once. That saves a
// software driver an atomic and a store for each miss, and a real one its contention.

const RUN_QUADS = 8u;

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
// first token can have. If `racing`, it must also be able to reach the score `leading`.
fn open_blocks_if(last: Place, racing: bool, leading: u32) -> u32 {
    begin_list();
    let quads = (header.vocab + 4u * BLOCK - 1u) / (4u * BLOCK);
    var start = lane;
    loop {
        var hits = 0u;
        var run = 0u;
        loop {
            let quad = start + run * LANES;
            let maxima = summary[task.maxima / 4u + quad];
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
                break if (run == RUN_QUADS) | (start + run * LANES >= quads);
            }
        }
        var index = atomicAdd(&pushed, countOneBits(hits));
        loop {
            let bit = firstTrailingBit(hits) % 32u;
            let block = (start + bit / 4u * LANES) * 4u + bit % 4u;
            if hits != 0u {
                lists[task.open + index] = place(component(summary[(task.maxima + block) / 4u], block), block * BLOCK + BLOCK - 1u);
            }
            continuing {
                index++;
                hits &= hits - 1u;
                break if hits == 0u;
            }
        }
        continuing {
            start += RUN_QUADS * LANES;
            break if start >= quads;
        }
    }
    return end_list();
}

fn open_blocks(last: Place) -> u32 {
    return open_blocks_if(last, false, 0u);
}

fn push_from_list(kept: Interval) {
    var start = lane;
    loop {
        var hits = 0u;
        var run = 0u;
        loop {
            let entry = start + run * LANES;
            hits |= u32((entry < kept.listed) & is_inside(lists[kept.list + entry])) << run;
            continuing {
                run++;
                break if (run == 32u) | (start + run * LANES >= kept.listed);
            }
        }
        var index = atomicAdd(&pushed, countOneBits(hits));
        loop {
            if (hits != 0u) & (index < query.capacity) {
                lists[query.list + index] = lists[kept.list + start + firstTrailingBit(hits) * LANES];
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

// Pushes the interval's tokens in the open blocks, a block to a thread.
fn push_from_blocks(opened: u32) {
    for (var entry = lane; entry < opened; entry += LANES) {
        let start = token_at(lists[task.open + entry]) / BLOCK * BLOCK;
        var hits = 0u;
        var offset = 0u;
        loop {
            let token = start + offset;
            let keys = quad_keys(raw_quad(token), token, 0xffffffffu);
            var inside = reach(keys, token, 1u, query.floor);
            if EXTENDED {
                let is_excluded = vec4(token) + vec4(0u, 1u, 2u, 3u) == vec4(query.excluded);
                inside &= !(reach(keys, token, 1u, add64(query.first, U64_ONE)) | is_excluded);
            }
            hits |= bits_of(inside) << offset;
            continuing {
                offset += 4u;
                break if offset == BLOCK;
            }
        }
        hits &= visibility(start / BLOCK);
        var index = atomicAdd(&pushed, countOneBits(hits));
        loop {
            let token = start + firstTrailingBit(hits) % BLOCK;
            if (hits != 0u) & (index < query.capacity) {
                lists[query.list + index] = place(key_of(widen(raw_logit(token))), token);
            }
            continuing {
                index++;
                hits &= hits - 1u;
                break if (hits == 0u) | (index >= query.capacity);
            }
        }
    }
}
