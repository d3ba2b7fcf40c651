// Top-p by sorting the whole vocabulary: a softmax, a merge sort, a running sum and a search.
// The host defines PASS, RUN, VOCAB and WIDTH, which is VOCAB padded to a power of two.

struct Item {
    probability: f32,
    token: u32,
}

@group(0) @binding(0) var<storage, read> logits: array<f32>;
// Two halves, which the passes of the sort read and write in turn.
@group(0) @binding(1) var<storage, read_write> items: array<Item>;
// For each part of a row: a maximum and a sum, and later the sum of its sorted probabilities.
@group(0) @binding(2) var<storage, read_write> parts: array<vec2<f32>>;
@group(0) @binding(3) var<storage, read_write> tokens: array<u32>;

const THREADS = 256u;
const EACH = 4u;
const PART = THREADS * EACH;
const PARTS = WIDTH / PART;
const TOP_P = 0.95;

var<workgroup> held: array<Item, PART>;
var<workgroup> sums: array<vec2<f32>, THREADS>;

fn joined(a: vec2<f32>, b: vec2<f32>) -> vec2<f32> {
    let top = max(a.x, b.x);
    return vec2(top, a.y * exp(a.x - top) + b.y * exp(b.x - top));
}

fn join_all(own: vec2<f32>, thread: u32) -> vec2<f32> {
    sums[thread] = own;
    for (var gap = THREADS / 2u; gap > 0u; gap /= 2u) {
        workgroupBarrier();
        if thread < gap {
            sums[thread] = joined(sums[thread], sums[thread + gap]);
        }
    }
    workgroupBarrier();
    return sums[0];
}

fn logit(row: u32, token: u32) -> f32 {
    return select(-1e30, logits[row * VOCAB + min(token, VOCAB - 1u)], token < VOCAB);
}

// A bitonic sort of one part's probabilities.
fn sort_part(row: u32, part: u32, thread: u32) {
    let whole = join_all(select(vec2(-1e30, 0.0), parts[row * PARTS + thread % PARTS], thread < PARTS), thread);
    for (var at = thread; at < PART; at += THREADS) {
        held[at] = Item(exp(logit(row, part * PART + at) - whole.x) / whole.y, part * PART + at);
    }
    for (var size = 2u; size <= PART; size *= 2u) {
        for (var gap = size / 2u; gap > 0u; gap /= 2u) {
            workgroupBarrier();
            for (var pair = thread; pair < PART / 2u; pair += THREADS) {
                let at = 2u * pair - (pair & (gap - 1u));
                let both = array(held[at], held[at + gap]);
                if (both[0].probability < both[1].probability) == ((at & size) == 0u) {
                    held[at] = both[1];
                    held[at + gap] = both[0];
                }
            }
        }
    }
    workgroupBarrier();
    for (var at = thread; at < PART; at += THREADS) {
        items[2u * row * WIDTH + part * PART + at] = held[at];
    }
}

// Where the runs of this length lie.
fn runs(row: u32, length: u32) -> u32 {
    return (2u * row + countTrailingZeros(length / PART) % 2u) * WIDTH;
}

// A thread searches for where its outputs start in two runs, and merges from there.
fn merge(row: u32, first: u32) {
    let before = first % (2u * RUN);
    let left = runs(row, RUN) + first - before;
    var taken = before - min(before, RUN);
    for (var most = min(before, RUN); taken < most;) {
        let middle = (taken + most) / 2u;
        let goes_on = items[left + middle].probability >= items[left + RUN + before - 1u - middle].probability;
        taken = select(taken, middle + 1u, goes_on);
        most = select(middle, most, goes_on);
    }
    for (var index = 0u; index < EACH; index++) {
        let other = before + index - taken;
        let at = vec2(left + min(taken, RUN - 1u), left + RUN + min(other, RUN - 1u));
        let is_left = (other >= RUN) | ((taken < RUN) & (items[at.x].probability >= items[at.y].probability));
        items[runs(row, 2u * RUN) + first + index] = items[select(at.y, at.x, is_left)];
        taken += u32(is_left);
    }
}

// The token at which the running sum reaches a share of the nucleus, which is fixed so that it can be checked.
fn search(row: u32) {
    var lacking = 0.5 * TOP_P;
    var at = 0u;
    for (; (at < WIDTH - PART) & (parts[row * PARTS + at / PART].y < lacking); at += PART) {
        lacking -= parts[row * PARTS + at / PART].y;
    }
    for (; (at < VOCAB - 1u) & (items[runs(row, WIDTH) + at].probability < lacking); at++) {
        lacking -= items[runs(row, WIDTH) + at].probability;
    }
    tokens[row] = items[runs(row, WIDTH) + at].token;
}

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) id: vec3<u32>, @builtin(local_invocation_index) thread: u32) {
    if PASS == 1u {
        sort_part(id.y, id.x, thread);
    } else if PASS == 2u {
        merge(id.y, id.x * PART + thread * EACH);
    } else if PASS == 4u {
        if thread == 0u {
            search(id.y);
        }
    } else {
        var own = vec2(-1e30, 0.0);
        for (var at = id.x * PART + thread; at < (id.x + 1u) * PART; at += THREADS) {
            if PASS == 0u {
                own = joined(own, vec2(logit(id.y, at), 1.0));
            } else {
                own = vec2(0.0, own.y + items[runs(id.y, WIDTH) + at].probability);
            }
        }
        own = join_all(own, thread);
        if thread == 0u {
            parts[id.y * PARTS + id.x] = own;
        }
    }
}
