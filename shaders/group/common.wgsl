// What the LANES threads of a workgroup do together. `barriers.wgsl` or `subgroup.wgsl` gives the
// means. Results are uniform, so they may steer code with barriers in it.

var<private> lane: u32;
var<workgroup> board: vec4<u32>;
var<workgroup> pushed: atomic<u32>;

// Two 64-bit sums; two 64-bit maxima; one maximum of (z, y, x); the maxima of xy, z and w; the
// bits of all.
const SUM_PAIR = 0u;
const MAX_PAIR = 1u;
const MAX_TRIPLE = 2u;
const MAX_PLACE_AND_WORDS = 3u;
const UNION = 4u;

fn combine(how: u32, a: vec4<u32>, b: vec4<u32>) -> vec4<u32> {
    if how == UNION {
        return a | b;
    }
    if how == SUM_PAIR {
        return vec4(add64(a.xy, b.xy), add64(a.zw, b.zw));
    }
    if how == MAX_PAIR {
        return vec4(max64(a.xy, b.xy), max64(a.zw, b.zw));
    }
    if how == MAX_PLACE_AND_WORDS {
        return vec4(max64(a.xy, b.xy), max(a.zw, b.zw));
    }
    return select(a, b, (a.z < b.z) | ((a.z == b.z) & less64(a.xy, b.xy)));
}

// A list is built between begin_list and end_list, with an index from `pushed` for each entry.
fn begin_list() {
    if lane == 0u {
        atomicStore(&pushed, 0u);
    }
    sync_storage();
    sync();
}

fn end_list() -> u32 {
    sync_storage();
    sync();
    return broadcast(vec4(atomicLoad(&pushed))).x;
}
