// The benchmark's floor: one read of the logits, reduced to each row's maximum, at two integer
// operations a logit. The host chooses the constants, and the width of loads, by trying several.
// Reads: rows of QUADS loads. Writes: each row's maximum, as bits that order like the value.

@group(0) @binding(0) var<storage, read> logits: array<StoredQuad>;
@group(0) @binding(1) var<storage, read_write> maxima: array<atomic<u32>>;

// A thread's loads lie in runs of RUN: one load, a round's, or all of them.
const STEP = select(LANES, 1u, RUN > 1u);
const ROUND_STEP = select(LANES * LOADS, LOADS, RUN > LOADS);
// Small workgroups are for software drivers, on which a kernel with no barrier is faster.
const SHARES = LANES > 8u;

var<workgroup> best: atomic<u32>;
// The maximum is the signed maximum, or the unsigned minimum if all logits are negative.
var<private> high: vec4<i32> = vec4(-1);
var<private> low: vec4<u32> = vec4(0xffffffffu);
var<private> row: u32;

// A load past the row's end reads its last one again.
fn load(at: u32) {
    let words = unpack_quad(logits[row + min(at, QUADS - 1u)]);
    high = max(high, vec4<i32>(words));
    low = min(low, words);
    if HALVES {
        high = max(high, vec4<i32>(words << vec4(16u)));
        low = min(low, words << vec4(16u));
    }
}

fn load_4(at: u32) {
    load(at);
    load(at + STEP);
    load(at + 2u * STEP);
    load(at + 3u * STEP);
}

fn load_up_to_16(at: u32) {
    load_4(at);
    if LOADS > 4u {
        load_4(at + 4u * STEP);
    }
    if LOADS > 8u {
        load_4(at + 8u * STEP);
        load_4(at + 12u * STEP);
    }
}

@compute @workgroup_size(LANES)
fn main(@builtin(workgroup_id) id: vec3<u32>, @builtin(local_invocation_index) lane: u32) {
    row = id.y * QUADS;
    if SHARES {
        if lane == 0u {
            atomicStore(&best, 0u);
        }
        workgroupBarrier();
    }
    var start = id.x * ROUNDS * LANES * LOADS;
    let end = min(start + ROUNDS * ROUND_STEP, QUADS);
    loop {
        let at = start + lane * RUN;
        load_up_to_16(at);
        if LOADS > 16u {
            load_up_to_16(at + 16u * STEP);
        }
        continuing {
            start += ROUND_STEP;
            break if start >= end;
        }
    }
    let highest = max(max(high.x, high.y), max(high.z, high.w));
    let lowest = min(min(low.x, low.y), min(low.z, low.w));
    var found = select(~lowest, u32(highest) | 0x80000000u, highest >= 0);
    if SHARES {
        atomicMax(&best, found);
        workgroupBarrier();
        found = atomicLoad(&best);
    }
    if !SHARES || lane == 0u {
        atomicMax(&maxima[id.y], found);
    }
}
