// What the LANES threads of a workgroup do together. Results come through workgroupUniformLoad,
// so that they may steer code with barriers in it.

var<private> lane: u32;
var<workgroup> board: vec4<u32>;
var<workgroup> partials: array<vec4<u32>, LANES>;
var<workgroup> pushed: atomic<u32>;

// Two 64-bit sums; two 64-bit maxima; one maximum of (z, y, x).
const SUM_PAIR = 0u;
const MAX_PAIR = 1u;
const MAX_TRIPLE = 2u;

fn combine(how: u32, a: vec4<u32>, b: vec4<u32>) -> vec4<u32> {
    if how == SUM_PAIR {
        return vec4(add64(a.xy, b.xy), add64(a.zw, b.zw));
    }
    if how == MAX_PAIR {
        return vec4(max64(a.xy, b.xy), max64(a.zw, b.zw));
    }
    return select(a, b, (a.z < b.z) | ((a.z == b.z) & less64(a.xy, b.xy)));
}

fn reduce(how: u32, value: vec4<u32>) -> vec4<u32> {
    var own = value;
    partials[lane] = own;
    var stride = LANES / 2u;
    loop {
        workgroupBarrier();
        if lane < stride {
            own = combine(how, own, partials[lane + stride]);
            partials[lane] = own;
        }
        continuing {
            stride /= 2u;
            break if stride == 0u;
        }
    }
    return workgroupUniformLoad(&partials[0]);
}

// The sum of the values of the lanes before this one.
fn sum_before(value: U64) -> U64 {
    var own = value;
    var stride = 1u;
    loop {
        partials[lane] = vec4(own, 0u, 0u);
        workgroupBarrier();
        if lane >= stride {
            own = add64(own, partials[lane - stride].xy);
        }
        workgroupBarrier();
        continuing {
            stride *= 2u;
            break if stride == LANES;
        }
    }
    return sub64(own, value);
}

fn broadcast(from_first_lane: vec4<u32>) -> vec4<u32> {
    if lane == 0u {
        board = from_first_lane;
    }
    return workgroupUniformLoad(&board);
}

// A list is built between begin_list and end_list, with an index from `pushed` for each entry.
fn begin_list() {
    if lane == 0u {
        atomicStore(&pushed, 0u);
    }
    storageBarrier();
    workgroupBarrier();
}

fn end_list() -> u32 {
    storageBarrier();
    workgroupBarrier();
    if lane == 0u {
        board.x = atomicLoad(&pushed);
    }
    return workgroupUniformLoad(&board).x;
}
