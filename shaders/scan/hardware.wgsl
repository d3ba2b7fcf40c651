// The scan for real GPUs: neighbouring threads read neighbouring octets, and each has a load in
// flight for every strip. A workgroup's strips are spread over the row, so that a cluster of high
// logits falls into many groups.
// Reads: the row, its visibility bits. Writes: block maxima, STRIP_BLOCKS groups a workgroup.

@group(1) @binding(1) var<storage, read_write> summary: array<u32>;

const OCTETS = BLOCK / 8u;

var<workgroup> octet_maxima: array<u32, STRIPS * LANES>;
var<workgroup> block_maxima: array<u32, LANES>;
var<workgroup> bad_mark: atomic<u32>;

// The row's block for one of the workgroup's, which are numbered strip by strip.
fn row_block(tile: u32, local: u32) -> u32 {
    return local / STRIP_BLOCKS * header.groups + tile * STRIP_BLOCKS + local % STRIP_BLOCKS;
}

fn octet_maximum(block: u32, offset: u32) -> u32 {
    let token = block * BLOCK + offset;
    if token >= header.vocab {
        return KEY_MASKED;
    }
    var visible = 0xffffffffu;
    if MASKED {
        visible = summary[task.visible + block];
    }
    let extremes = octet_extremes(block * BLOCK, offset, visible);
    if is_clean(extremes) & (token + 8u <= header.vocab) {
        return highest_key(extremes);
    }
    let found = max(careful_quad(token, visible), careful_quad(token + 4u, visible));
    atomicMax(&bad_mark, found.y);
    return found.x;
}

@compute @workgroup_size(LANES)
fn main(@builtin(workgroup_id) id: vec3<u32>, @builtin(local_invocation_index) thread: u32) {
    let own = plan.tasks[id.y];
    if !(locate(own) & is_live(own)) {
        return;
    }
    if thread == 0u {
        atomicStore(&bad_mark, 0u);
    }
    workgroupBarrier();
    for (var strip = 0u; strip < STRIPS; strip++) {
        let octet = strip * LANES + thread;
        octet_maxima[octet] = octet_maximum(row_block(id.x, octet / OCTETS), octet % OCTETS * 8u);
    }
    workgroupBarrier();

    let at = thread * OCTETS;
    let maximum = max4(vec4(octet_maxima[at], octet_maxima[at + 1u], octet_maxima[at + 2u], octet_maxima[at + 3u]));
    block_maxima[thread] = maximum;
    // Maxima are read four at a time, so the row's last quad of them is written whole.
    let block = row_block(id.x, thread);
    if block / 4u * 4u * BLOCK < header.vocab {
        summary[task.maxima + block] = maximum;
    }
    workgroupBarrier();

    if thread < STRIP_BLOCKS {
        var best = thread;
        for (var local = thread + STRIP_BLOCKS; local < LANES; local += STRIP_BLOCKS) {
            best = select(best, local, block_maxima[local] > block_maxima[best]);
        }
        write_group(id.x * STRIP_BLOCKS + thread, block_maxima[best], row_block(id.x, best));
        write_bad_mark(id.x * STRIP_BLOCKS + thread, atomicLoad(&bad_mark));
    }
}
