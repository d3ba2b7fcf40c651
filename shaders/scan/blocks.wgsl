// Scanning as suits a CPU. Each thread reads a stretch of whole blocks, so that a vector of threads
// keeps eight streams from memory going. A share of the row is a stretch for each thread of a
// workgroup, and has THREAD_GROUPS groups for each.

fn shares() -> u32 {
    return header.groups / (LANES * THREAD_GROUPS);
}

// In blocks, and a whole number of memory pages, so that all streams meet a new page together.
fn stretch_length() -> u32 {
    return (header.vocab + header.groups * BLOCK * LANES - 1u) / (header.groups * BLOCK * LANES) * LANES * THREAD_GROUPS;
}

fn own_group(share: u32, index: u32) -> u32 {
    return (lane * shares() + share) * THREAD_GROUPS + index;
}

fn visible_in(block: u32) -> u32 {
    if MASKED {
        return summary_word(task.visible + block);
    }
    return 0xffffffffu;
}

// The maxima of the thread's last four blocks, or else its highest key and that block.
var<private> recent_maxima: vec4<u32>;
var<private> best_block: vec2<u32>;

fn finish_block(block: u32, key: u32) {
    if KEEPS_MAXIMA {
        recent_maxima = vec4(recent_maxima.yzw, key);
        if block % 4u == 3u {
            summary[(task.maxima + block) / 4u] = pack_quad(recent_maxima);
        }
    } else {
        best_block = select(best_block, vec2(key, block), key > best_block.x);
    }
}

// Writes the maxima of the thread's stretches of `count` shares, which adjoin, or else their best
// block as each of its groups.
fn scan_shares(share: u32, count: u32) {
    // A share's stretches lie all over the row, as its high logits may not.
    let first_block = (lane * shares() + share) * stretch_length();
    let end = min(first_block + count * stretch_length(), padded_blocks());
    let whole_end = min(end, header.vocab / BLOCK);
    var block = first_block;
    var clean = true;
    if block < whole_end {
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
                block++;
                break if block == whole_end;
            }
        }
    }

    // The row's ragged end, or everything again if a logit was bad.
    best_block.x = select(KEY_MASKED, best_block.x, clean);
    var bad_mark = 0u;
    for (block = select(first_block, block, clean); block < end; block++) {
        let visible = visible_in(block);
        var found = vec2(KEY_MASKED, bad_mark);
        for (var offset = 0u; offset < BLOCK; offset += 4u) {
            found = max(found, careful_quad(block * BLOCK + offset, visible));
        }
        bad_mark = found.y;
        finish_block(block, found.x);
    }
    for (var group = 0u; group < count * THREAD_GROUPS; group++) {
        if !KEEPS_MAXIMA {
            write_group(own_group(share, group), best_block.x, best_block.y);
        }
        write_bad_mark(own_group(share, group), bad_mark);
    }
}

// Deals a share's blocks out to its groups in turn, so that a cluster of high logits fills many.
fn group_share(share: u32) {
    var keys = vec4(KEY_MASKED);
    var blocks = vec4(0u);
    let length = stretch_length();
    let step = shares() * length;
    var stretch = share * length;
    var offset = lane * THREAD_GROUPS;
    loop {
        let block = stretch + offset;
        let maxima = summary_quad(task.maxima + block);
        let is_better = (maxima > keys) & vec4(block < padded_blocks());
        blocks = select(blocks, block + vec4(0u, 1u, 2u, 3u), is_better);
        keys = select(keys, maxima, is_better);
        continuing {
            offset += LANES * THREAD_GROUPS;
            stretch += select(0u, step, offset >= length);
            offset -= select(0u, length, offset >= length);
            break if stretch >= padded_blocks();
        }
    }
    for (var group = 0u; group < THREAD_GROUPS; group++) {
        write_group(own_group(share, group), component(keys, group), component(blocks, group));
    }
}
