// The scan for drivers that run on the CPU: a thread reads whole blocks, and nothing passes between
// threads. A workgroup reads its stretches of the row in order, which the CPU's prefetcher follows.
// Reads: the row, its visibility bits. Writes: block maxima, one group for each thread.

@group(1) @binding(1) var<storage, read_write> summary: array<u32>;

// A thread's blocks in one stretch. Short stretches spread a cluster of high logits over many groups.
const RUN = 4u;

var<private> best_key: u32;
var<private> best_block: u32;

fn visible_in(block: u32) -> u32 {
    if MASKED {
        return summary[task.visible + block];
    }
    return 0xffffffffu;
}

fn finish_block(block: u32, key: u32) {
    summary[task.maxima + block] = key;
    best_block = select(best_block, block, key > best_key);
    best_key = max(best_key, key);
}

fn block_after(block: u32) -> u32 {
    let next = block + LANES;
    return next + select(0u, (header.groups - LANES) * RUN, next % (RUN * LANES) < LANES);
}

@compute @workgroup_size(LANES)
fn main(@builtin(global_invocation_id) id: vec3<u32>) {
    let own = plan.tasks[id.y];
    if !(locate(own) & is_live(own)) {
        return;
    }
    let first_block = id.x / LANES * RUN * LANES + id.x % LANES;
    let whole_blocks = header.vocab / BLOCK;
    var block = first_block;
    var clean = true;
    if block < whole_blocks {
        // Tested at the end, since lavapipe would run the body once more to learn that it is done.
        loop {
            let start = block * BLOCK;
            let visible = visible_in(block);
            var extremes = with_octet(no_extremes(), start, 0u, visible);
            extremes = with_octet(extremes, start, 8u, visible);
            extremes = with_octet(extremes, start, 16u, visible);
            extremes = with_octet(extremes, start, 24u, visible);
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
    best_key = select(KEY_MASKED, best_key, clean);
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
    write_group(id.x, best_key, best_block, bad_mark);
}
