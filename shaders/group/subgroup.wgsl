// A workgroup that is one subgroup of eight threads, on a driver that runs it as one SIMD vector.
// Lavapipe keeps every variable of a loop that has a workgroup barrier in memory, so this has none.

fn join(thread: u32) {
    lane = subgroupExclusiveAdd(1u);
}

fn sync() {
    subgroupBarrier();
}

fn sync_storage() {
    subgroupBarrier();
}

fn read_board() -> vec4<u32> {
    sync();
    let value = board;
    sync();
    return value;
}

fn broadcast(from_first_lane: vec4<u32>) -> vec4<u32> {
    return subgroupShuffle(from_first_lane, 0u);
}

fn reduce(how: u32, value: vec4<u32>) -> vec4<u32> {
    let pairs = combine(how, value, subgroupShuffle(value, lane ^ 1u));
    let halves = combine(how, pairs, subgroupShuffle(pairs, lane ^ 2u));
    return combine(how, halves, subgroupShuffle(halves, lane ^ 4u));
}

fn add_from_before(sum: U64, distance: u32) -> U64 {
    return add64(sum, select(U64_ZERO, subgroupShuffle(sum, (lane - distance) % LANES), lane >= distance));
}

// The sum of the values of the lanes before this one.
fn sum_before(value: U64) -> U64 {
    return sub64(add_from_before(add_from_before(add_from_before(value, 1u), 2u), 4u), value);
}
