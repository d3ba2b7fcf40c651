// What the threads of a workgroup work out together. All of them must make each call.
//
// Shared values go through atomics or a slot for each thread, since Metal has miscompiled a plain
// store by one thread that all others load. Atomics are set with `atomicExchange`, since on Xclipse a
// store to one adds.

import package::abi::{THREADS};
import package::shared::bits::low_bits;
import package::shared::wide::{U64, U64_ZERO, add64, shl64, shr64};

// A sum takes three more copies of each cell, so that fewer threads queue for one.
const CELLS = 3u;
var<workgroup> cells: array<atomic<u32>, 4u * CELLS>;
// A word and a pair for each thread. Browsers zero all workgroup memory, so kernels borrow these
// between the calls that use them.
var<workgroup> word_slots: array<array<u32, 4>, THREADS / 4u>;
var<workgroup> pair_slots: array<array<U64, 4>, THREADS / 4u>;

fn set_word(word: u32, thread: u32) {
    word_slots[thread / 4u][thread % 4u] = word;
}

// For a value on which all threads agree. Only one that compilers know to be so may steer a barrier.
fn agreed_word(word: u32, thread: u32) -> u32 {
    set_word(word, thread);
    return workgroupUniformLoad(&word_slots[0][0]);
}

fn agreed(condition: bool, thread: u32) -> bool {
    return agreed_word(u32(condition), thread) != 0u;
}

// Lets every thread read this one's word with `shared_word`. A barrier must follow those reads.
fn share_word(word: u32, thread: u32) {
    workgroupBarrier();
    set_word(word, thread);
    workgroupBarrier();
}

fn shared_word(thread: u32) -> u32 {
    return word_slots[thread / 4u][thread % 4u];
}

// The words of the first four threads.
fn first_four(word: u32, thread: u32) -> vec4<u32> {
    set_word(word, thread);
    workgroupBarrier();
    let words = vec4(shared_word(0u), shared_word(1u), shared_word(2u), shared_word(3u));
    workgroupBarrier();
    return words;
}

// A barrier must stand between this and any other use of the cells.
fn zero_cells(thread: u32) {
    if thread < 4u * CELLS {
        atomicExchange(&cells[thread], 0u);
    }
}

fn clear_cells(thread: u32) {
    workgroupBarrier();
    zero_cells(thread);
    workgroupBarrier();
}

// Zeros stay out, so that few threads contend for a cell.
fn raise_cell(cell: u32, value: u32) {
    if value != 0u {
        atomicMax(&cells[cell], value);
    }
}

fn add_to_cell(cell: u32, value: u32, thread: u32) {
    if value != 0u {
        atomicAdd(&cells[thread % 4u * CELLS + cell], value);
    }
}

fn sum_in_cell(cell: u32) -> u32 {
    let front = atomicLoad(&cells[cell]) + atomicLoad(&cells[CELLS + cell]);
    return front + atomicLoad(&cells[2u * CELLS + cell]) + atomicLoad(&cells[3u * CELLS + cell]);
}

fn workgroup_max(value: u32, thread: u32) -> u32 {
    clear_cells(thread);
    return max_in_zeroed_cells(value);
}

fn max_in_zeroed_cells(value: u32) -> u32 {
    raise_cell(0u, value);
    workgroupBarrier();
    return atomicLoad(&cells[0]);
}

fn workgroup_or(bits: u32, thread: u32) -> u32 {
    clear_cells(thread);
    if bits != 0u {
        atomicOr(&cells[0], bits);
    }
    workgroupBarrier();
    return atomicLoad(&cells[0]);
}

// The highest `value` in xy and, in the same barriers, the highest `other` in z.
fn workgroup_max64(value: U64, other: u32, thread: u32) -> vec3<u32> {
    clear_cells(thread);
    return max64_in_zeroed_cells(value, other);
}

fn max64_in_zeroed_cells(value: U64, other: u32) -> vec3<u32> {
    raise_cell(1u, value.y);
    raise_cell(2u, other);
    workgroupBarrier();
    let high = atomicLoad(&cells[1]);
    raise_cell(0u, select(0u, value.x, value.y == high));
    workgroupBarrier();
    return vec3(atomicLoad(&cells[0]), high, atomicLoad(&cells[2]));
}

// A third of 64 bits. The limbs of all threads add up within a word, so no carry is lost.
const LIMB_BITS = 22u;

fn workgroup_sum(value: U64, thread: u32) -> U64 {
    clear_cells(thread);
    add_to_cell(0u, value.x & low_bits(LIMB_BITS), thread);
    add_to_cell(1u, shr64(value, LIMB_BITS).x & low_bits(LIMB_BITS), thread);
    add_to_cell(2u, shr64(value, 2u * LIMB_BITS).x, thread);
    workgroupBarrier();
    let middle = shl64(U64(sum_in_cell(1u), 0u), LIMB_BITS);
    let high = shl64(U64(sum_in_cell(2u), 0u), 2u * LIMB_BITS);
    return add64(U64(sum_in_cell(0u), high.y), middle);
}

// Of values that add up to less than 2^21. Each loses less than 2^-34.
fn workgroup_float_sum(value: f32, thread: u32) -> f32 {
    const WHOLE = f32(1u << 11u);
    const PART = f32(1u << 23u);
    clear_cells(thread);
    if value > 0.0 {
        add_to_cell(0u, u32(value * WHOLE), thread);
        add_to_cell(1u, u32(fract(value * WHOLE) * PART), thread);
    }
    workgroupBarrier();
    return (f32(sum_in_cell(0u)) + f32(sum_in_cell(1u)) / PART) / WHOLE;
}

struct PrefixSum {
    // Over the threads before this one, and over all.
    before: U64,
    total: U64,
}

// Joins the sums of four runs of `1 << shift` threads.
fn join_runs(sum: PrefixSum, shift: u32, thread: u32) -> PrefixSum {
    let run = (thread >> shift) % 4u;
    let group = ((thread >> (shift + 2u)) << shift) | (thread & low_bits(shift));
    workgroupBarrier();
    pair_slots[group][run] = sum.total;
    workgroupBarrier();
    let runs = pair_slots[group];
    let front = add64(runs[0], runs[1]);
    let partner = select(U64_ZERO, select(runs[0], runs[2], run > 1u), run % 2u == 1u);
    let before = add64(select(U64_ZERO, front, run > 1u), partner);
    return PrefixSum(add64(sum.before, before), add64(front, add64(runs[2], runs[3])));
}

fn prefix_sum(value: U64, thread: u32) -> PrefixSum {
    let of_16 = join_runs(join_runs(PrefixSum(U64_ZERO, value), 0u, thread), 2u, thread);
    return join_runs(join_runs(of_16, 4u, thread), 6u, thread);
}
