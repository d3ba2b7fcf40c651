// Finding the blocks to open from the software scan's groups. Most groups have one such block or
// none, as their second maximum tells, and so need not be read. A thread has at most 32 groups.

// A group's blocks lie this far apart within a stretch.
const GROUP_STEP = STRETCH_BLOCKS / 4u;

fn push_block(key: u32, block: u32) {
    lists[task.open + atomicAdd(&pushed, 1u)] = place(key, block * BLOCK + BLOCK - 1u);
}

// `member` is any block of the group.
fn open_group(member: u32, last: Place) {
    let step = header.groups / GROUP_STEP * STRETCH_BLOCKS;
    let first = member % step / STRETCH_BLOCKS * STRETCH_BLOCKS + member % GROUP_STEP;
    var hits = 0u;
    var stretch = 0u;
    loop {
        let blocks = first + stretch * step + vec4(0u, 1u, 2u, 3u) * GROUP_STEP;
        let at = task.maxima + blocks;
        let maxima = vec4(summary_word(at.x), summary_word(at.y), summary_word(at.z), summary_word(at.w));
        let found = reach(maxima, blocks.x * BLOCK, GROUP_STEP * BLOCK, last) & (blocks * BLOCK < vec4(header.vocab));
        hits |= bits_of(found) << (4u * stretch);
        continuing {
            stretch++;
            break if (first + stretch * step) * BLOCK >= header.vocab;
        }
    }
    loop {
        let bit = firstTrailingBit(hits) % 32u;
        let block = first + bit / 4u * step + bit % 4u * GROUP_STEP;
        if hits != 0u {
            push_block(summary_word(task.maxima + block), block);
        }
        continuing {
            hits &= hits - 1u;
            break if hits == 0u;
        }
    }
}

// Does what `open_blocks` does.
fn open_groups(last: Place) -> u32 {
    begin_list();
    var crowded = 0u;
    for (var group = lane; group < header.groups; group += LANES) {
        let best = lists[task.groups + group];
        let block = token_at(best) / BLOCK;
        if lists[task.groups + header.groups + group].y >= key_at(last) {
            crowded |= 1u << (group / LANES);
        } else if !less64(place(key_at(best), block * BLOCK), last) {
            push_block(key_at(best), block);
        }
    }
    loop {
        if crowded != 0u {
            open_group(token_at(lists[task.groups + lane + firstTrailingBit(crowded) * LANES]) / BLOCK, last);
        }
        continuing {
            crowded &= crowded - 1u;
            break if crowded == 0u;
        }
    }
    return end_list();
}
