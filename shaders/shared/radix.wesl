// Radix select: the point of an order at which a count or a mass is reached. Each pass spreads the
// range that is left over a bin for each thread.

import package::abi::THREADS;
import package::shared::key::Place;
import package::shared::quad::{Quad, precede, reach};
import package::shared::wide::{U64, U64_ONE, add64, leading_zeros64, less64, min64, shl64, shr64, sub64};
import package::shared::workgroup::prefix_sum;

const BIN_BITS = countTrailingZeros(THREADS);

var<workgroup> bin_counts: array<atomic<u32>, THREADS>;
@if(BY_MASS) var<workgroup> bin_masses: array<atomic<u32>, 2u * THREADS>;
// The amount before the chosen bin, its index and its count.
var<workgroup> chosen_bin: array<atomic<u32>, 4>;

struct Search {
    // The answer lies in this range. From its top down, `needed` is still to gather.
    low: U64,
    high: U64,
    needed: U64,
    shift: u32,
    is_done: bool,
}

fn search_new(low: U64, high: U64, needed: U64) -> Search {
    let shift = max(64u - leading_zeros64(sub64(high, low)), BIN_BITS) - BIN_BITS;
    return Search(low, high, needed, shift, false);
}

fn clear_bins(thread: u32) {
    atomicStore(&bin_counts[thread], 0u);
    @if(BY_MASS) atomicStore(&bin_masses[thread], 0u);
    @if(BY_MASS) atomicStore(&bin_masses[THREADS + thread], 0u);
    workgroupBarrier();
}

fn bin_of(search: Search, order: U64) -> u32 {
    return shr64(sub64(search.high, order), search.shift).x;
}

fn are_searched(search: Search, orders: Quad) -> vec4<bool> {
    return reach(orders, search.low) & !precede(orders, search.high);
}

fn count_in_bin(search: Search, order: U64, counts: bool) {
    if counts {
        atomicAdd(&bin_counts[bin_of(search, order)], 1u);
    }
}

fn count_in_bins(search: Search, quad: Quad, counts: vec4<bool>) {
    let inside = counts & are_searched(search, quad);
    count_in_bin(search, Place(quad.ids.x, quad.keys.x), inside.x);
    count_in_bin(search, Place(quad.ids.y, quad.keys.y), inside.y);
    count_in_bin(search, Place(quad.ids.z, quad.keys.z), inside.z);
    count_in_bin(search, Place(quad.ids.w, quad.keys.w), inside.w);
}

// Each carry is seen by the one thread that causes it, so the order of threads is free.
@if(BY_MASS)
fn weigh_in_bin(search: Search, order: U64, mass: U64) {
    let bin = bin_of(search, order);
    atomicAdd(&bin_counts[bin], 1u);
    let before = atomicAdd(&bin_masses[bin], mass.x);
    atomicAdd(&bin_masses[THREADS + bin], mass.y + u32(before + mass.x < before));
}

// Narrows the search to the bin in which its amount is reached. It is done once `low` lets in the
// fewest tokens that reach the amount, or all if none do. By count, `slack` more may come in.
fn narrow(search: Search, by_mass: bool, slack: u32, thread: u32) -> Search {
    workgroupBarrier();
    let count = atomicLoad(&bin_counts[thread]);
    var own = U64(count, 0u);
    @if(BY_MASS)
    if by_mass {
        own = U64(atomicLoad(&bin_masses[thread]), atomicLoad(&bin_masses[THREADS + thread]));
    }
    let sum = prefix_sum(own, thread);
    if less64(sum.before, search.needed) & !less64(add64(sum.before, own), search.needed) {
        atomicStore(&chosen_bin[0], sum.before.x);
        atomicStore(&chosen_bin[1], sum.before.y);
        atomicStore(&chosen_bin[2], thread);
        atomicStore(&chosen_bin[3], count);
    }
    workgroupBarrier();
    var next = search;
    next.is_done = true;
    if !less64(sum.total, search.needed) {
        let high = sub64(search.high, shl64(U64(atomicLoad(&chosen_bin[2]), 0u), search.shift));
        let width = min64(sub64(high, search.low), sub64(shl64(U64_ONE, search.shift), U64_ONE));
        let before = U64(atomicLoad(&chosen_bin[0]), atomicLoad(&chosen_bin[1]));
        next = search_new(sub64(high, width), high, sub64(search.needed, before));
        next.is_done = (search.shift == 0u) | (atomicLoad(&chosen_bin[3]) <= select(next.needed.x + slack, 1u, by_mass));
    }
    return next;
}
