// The scan for drivers that run on the CPU: a thread reads four whole blocks at a time, and
// nothing passes between threads.
// Reads: the row, its visibility bits. Writes: block maxima, one group for each thread.

@group(1) @binding(1) var<storage, read_write> summary: array<vec4<u32>>;

const CHUNK = 4u * BLOCK;

var<private> clean: bool = true;
var<private> best_key: u32;
var<private> best_block: u32;

fn block_maximum(start: u32, visible: u32) -> u32 {
    var extremes = with_octet(no_extremes(), start, 0u, visible);
    extremes = with_octet(extremes, start, 8u, visible);
    extremes = with_octet(extremes, start, 16u, visible);
    extremes = with_octet(extremes, start, 24u, visible);
    clean &= is_clean(extremes);
    return highest_key(extremes);
}

fn chunk_visibility(chunk: u32) -> vec4<u32> {
    if MASKED {
        return summary[task.visible / 4u + chunk];
    }
    return vec4(0xffffffffu);
}

fn finish_chunk(chunk: u32, maxima: vec4<u32>) {
    summary[task.maxima / 4u + chunk] = maxima;
    let key = max4(maxima);
    let block = chunk * 4u + min4(select(vec4(3u), vec4(0u, 1u, 2u, 3u), maxima == vec4(key)));
    best_block = select(best_block, block, key > best_key);
    best_key = max(best_key, key);
}

@compute @workgroup_size(LANES)
fn main(@builtin(global_invocation_id) id: vec3<u32>) {
    let own = plan.tasks[id.y];
    if !(locate(own) & is_live(own)) {
        return;
    }
    let whole_chunks = header.vocab / CHUNK;
    var chunk = id.x;
    if chunk < whole_chunks {
        // Tested at the end, since lavapipe would run the body once more to learn that it is done.
        loop {
            let start = chunk * CHUNK;
            let visible = chunk_visibility(chunk);
            finish_chunk(chunk, vec4(
                block_maximum(start, visible.x),
                block_maximum(start + BLOCK, visible.y),
                block_maximum(start + 2u * BLOCK, visible.z),
                block_maximum(start + 3u * BLOCK, visible.w),
            ));
            continuing {
                chunk += header.groups;
                break if chunk >= whole_chunks;
            }
        }
    }

    // The row's ragged end, or everything again if a logit was bad.
    chunk = select(id.x, chunk, clean);
    best_key = select(KEY_MASKED, best_key, clean);
    var bad_mark = 0u;
    for (; chunk * CHUNK < header.vocab; chunk += header.groups) {
        let visible = chunk_visibility(chunk);
        var maxima = vec4(KEY_MASKED);
        for (var offset = 0u; offset < CHUNK; offset += 4u) {
            let found = careful_quad(chunk * CHUNK + offset, component(visible, offset / BLOCK));
            maxima = select(maxima, max(maxima, vec4(found.x)), vec4(offset / BLOCK) == vec4(0u, 1u, 2u, 3u));
            bad_mark = max(bad_mark, found.y);
        }
        finish_chunk(chunk, maxima);
    }
    write_group(id.x, best_key, best_block, bad_mark);
}
