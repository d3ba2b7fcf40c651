// A workgroup of any size, whose threads meet at barriers.

var<workgroup> partials: array<vec4<u32>, LANES>;

fn join(thread: u32) {
    lane = thread;
}

fn sync() {
    workgroupBarrier();
}

fn sync_storage() {
    storageBarrier();
}

fn read_board() -> vec4<u32> {
    return workgroupUniformLoad(&board);
}

fn broadcast(from_first_lane: vec4<u32>) -> vec4<u32> {
    if lane == 0u {
        board = from_first_lane;
    }
    return read_board();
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
