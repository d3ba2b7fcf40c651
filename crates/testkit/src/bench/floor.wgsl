// The benchmark's floor: one read of the logits, reduced to each row's maximum, at two integer
// operations a logit. The host chooses the constants by trying several.

@group(0) @binding(0) var<storage, read> logits: array<vec4<u32>>;
// Each row's maximum, as bits that order like the value.
@group(0) @binding(1) var<storage, read_write> maxima: array<atomic<u32>>;

var<workgroup> best: atomic<u32>;

// The maximum is the signed maximum, or the unsigned minimum if all logits are negative.
struct Extremes {
    high: vec4<i32>,
    low: vec4<u32>,
}

fn both(a: Extremes, b: Extremes) -> Extremes {
    return Extremes(max(a.high, b.high), min(a.low, b.low));
}

// A load past the row's end reads its last one again.
fn load(row: u32, at: u32) -> Extremes {
    let words = logits[row * QUADS + min(at, QUADS - 1u)];
    let others = words << vec4(select(0u, 16u, HALVES));
    return both(Extremes(vec4<i32>(words), words), Extremes(vec4<i32>(others), others));
}

fn load_4(row: u32, at: u32) -> Extremes {
    let front = both(load(row, at), load(row, at + THREADS));
    return both(front, both(load(row, at + 2u * THREADS), load(row, at + 3u * THREADS)));
}

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) id: vec3<u32>, @builtin(local_invocation_index) thread: u32) {
    if thread == 0u {
        atomicStore(&best, 0u);
    }
    workgroupBarrier();
    var found = Extremes(vec4(-1), vec4(0xffffffffu));
    for (var round = 0u; round < ROUNDS; round++) {
        let at = (id.x * ROUNDS + round) * THREADS * LOADS + thread;
        found = both(found, load_4(id.y, at));
        if LOADS > 4u {
            found = both(found, load_4(id.y, at + 4u * THREADS));
        }
        if LOADS > 8u {
            found = both(found, both(load_4(id.y, at + 8u * THREADS), load_4(id.y, at + 12u * THREADS)));
        }
    }
    let highest = max(max(found.high.x, found.high.y), max(found.high.z, found.high.w));
    let lowest = min(min(found.low.x, found.low.y), min(found.low.z, found.low.w));
    atomicMax(&best, select(~lowest, u32(highest) | 0x80000000u, highest >= 0));
    workgroupBarrier();
    if thread == 0u {
        atomicMax(&maxima[id.y], atomicLoad(&best));
    }
}
