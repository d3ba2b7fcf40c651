// Radix select: the point of an order at which a count or a mass is reached. Each pass spreads the
// range that is left over a bin for each thread.

import package::abi::{Bin, NONE, Search, THREADS};
import package::shared::wide::{U64, U64_ONE, add64, leading_zeros64, less64, min64, shl64, shr64, sub64};
import package::shared::workgroup::prefix_sum;

const BIN_BITS = countTrailingZeros(THREADS);

var<workgroup> bin_counts: array<atomic<u32>, THREADS>;
// The amount before the chosen bin, its index and its count.
var<workgroup> chosen_bin: array<atomic<u32>, 4>;

fn search_new(low: U64, high: U64, needed: U64) -> Search {
    let shift = max(64u - leading_zeros64(sub64(high, low)), BIN_BITS) - BIN_BITS;
    return Search(low, high, needed, shift, NONE);
}

fn is_searched(search: Search, order: U64) -> bool {
    return !less64(order, search.low) & !less64(search.high, order);
}

fn bin_of(search: Search, order: U64) -> u32 {
    return shr64(sub64(search.high, order), search.shift).x;
}

// Narrows the search to the bin in which its amount is reached, given this thread's bin. If the
// amount is never reached the range stays, with what it lacks, and no token is left to search.
fn narrow(search: Search, bin: Bin, thread: u32) -> Search {
    let sum = prefix_sum(bin.amount, thread);
    if less64(sum.before, search.needed) & !less64(add64(sum.before, bin.amount), search.needed) {
        atomicExchange(&chosen_bin[0], sum.before.x);
        atomicExchange(&chosen_bin[1], sum.before.y);
        atomicExchange(&chosen_bin[2], thread);
        atomicExchange(&chosen_bin[3], bin.count);
    }
    workgroupBarrier();
    var next = search;
    next.tokens = 0u;
    next.needed = sub64(search.needed, sum.total);
    if !less64(sum.total, search.needed) {
        let high = sub64(search.high, shl64(U64(atomicLoad(&chosen_bin[2]), 0u), search.shift));
        let width = min64(sub64(high, search.low), sub64(shl64(U64_ONE, search.shift), U64_ONE));
        let before = U64(atomicLoad(&chosen_bin[0]), atomicLoad(&chosen_bin[1]));
        next = search_new(sub64(high, width), high, sub64(search.needed, before));
        next.tokens = atomicLoad(&chosen_bin[3]);
    }
    return next;
}

fn clear_counts(thread: u32) {
    atomicExchange(&bin_counts[thread], 0u);
    workgroupBarrier();
}

fn counted_bin(thread: u32) -> Bin {
    let count = atomicLoad(&bin_counts[thread]);
    return Bin(count, U64(count, 0u));
}
