// Scanning as suits a CPU: a thread reads whole blocks, and nothing passes between threads. A
// workgroup reads its stretches of the row in order, which the prefetcher follows.

// Of each of the thread's groups, which take turns in x: its best block, and its two highest maxima.
var<private> best_blocks: vec4<u32>;
var<private> best_keys: vec4<u32>;
var<private> second_keys: vec4<u32>;

fn visible_in(block: u32) -> u32 {
    if MASKED {
        return summary_word(task.visible + block);
    }
    return 0xffffffffu;
}

fn finish_block(block: u32, key: u32) {
    if KEEPS_MAXIMA {
        atomicStore(&summary[task.maxima + block], key);
        second_keys = vec4(second_keys.yzw, max(second_keys.x, min(best_keys.x, key)));
    }
    best_blocks = vec4(best_blocks.yzw, select(best_blocks.x, block, key > best_keys.x));
    best_keys = vec4(best_keys.yzw, max(best_keys.x, key));
}

// From a workgroup's stretch to its next.
fn stretch_step() -> u32 {
    return header.groups / (LANES * THREAD_GROUPS) * STRETCH_BLOCKS;
}

fn block_after(block: u32) -> u32 {
    let next = block + LANES;
    return next + select(0u, stretch_step() - STRETCH_BLOCKS, next % STRETCH_BLOCKS < LANES);
}

// A row has a share for every THREAD_GROUPS groups.
fn scan_share(share: u32) {
    best_keys = vec4(KEY_MASKED);
    second_keys = vec4(KEY_MASKED);
    let first_block = share / LANES * STRETCH_BLOCKS + share % LANES;
    let whole_blocks = header.vocab / BLOCK;
    var block = first_block;
    var clean = true;
    if block < whole_blocks {
        // Tested at the end, since lavapipe would run the body once more to learn that it is done.
        loop {
            let start = block * BLOCK;
            let visible = visible_in(block);
            var extremes = octet_extremes(start, 0u, visible);
            extremes = both(extremes, octet_extremes(start, 8u, visible));
            extremes = both(extremes, octet_extremes(start, 16u, visible));
            extremes = both(extremes, octet_extremes(start, 24u, visible));
            clean &= is_clean(extremes);
            finish_block(block, highest_key(extremes));
            continuing {
                block = block_after(block);
                break if block >= whole_blocks;
            }
        }
    }

    // The row's ragged end, or everything again if a logit was bad. Maxima are read four at a time,
    // so the last quad of them is written whole.
    block = select(first_block, block, clean);
    best_keys = select(vec4(KEY_MASKED), best_keys, clean);
    second_keys = select(vec4(KEY_MASKED), second_keys, clean);
    var bad_mark = 0u;
    for (; block / 4u * 4u * BLOCK < header.vocab; block = block_after(block)) {
        let visible = visible_in(block);
        var found = vec2(KEY_MASKED, bad_mark);
        for (var offset = 0u; offset < BLOCK; offset += 4u) {
            found = max(found, careful_quad(block * BLOCK + offset, visible));
        }
        bad_mark = found.y;
        finish_block(block, found.x);
    }
    for (var group = 0u; group < THREAD_GROUPS; group++) {
        let notes = vec2(bad_mark, component(second_keys, group));
        write_group(share * THREAD_GROUPS + group, component(best_keys, group), component(best_blocks, group), notes);
    }
}
