// One workgroup moves a row's first k tokens to a list, in no order. It guesses a narrow range for
// the k-th, lists the tokens before that and ranks those within. If the counts show the guess wrong,
// radix select finds such a range.
//
// Reads: the scan's results, and the logits of the blocks that may hold those tokens.
// Writes: the list and the row's `Interval`.

import package::abi::{DrawTask, Header, Interval, MOST_BORDERLINE, Search, THREADS};
import package::shared::bits::{ALL_BITS, low_bits};
import package::shared::group::{group_hits, group_place, threshold_new};
import package::shared::interval::{in_list, save_interval, whole_row};
import package::shared::key::{Place, floor_of, key_at};
import package::shared::quad::store_place;
import package::shared::radix::{bin_counts, bin_of, clear_counts, counted_bin, narrow, search_new};
import package::shared::rank_guess::guess_rank;
import package::shared::row::{Row, is_served, row_new};
import package::shared::sweep::{batch_group, is_swept, next_batch, sweep_new};
import package::shared::wide::{U64, U64_ONE, U64_ZERO, add64, less64, max64, min64, sub64};
import package::shared::workgroup::{agreed, workgroup_max64};

struct Plan {
    header: Header,
    tasks: array<DrawTask>,
}

@group(0) @binding(0) var<storage, read> plan: Plan;

var<workgroup> gathered: atomic<u32>;
var<workgroup> borderline: array<Place, MOST_BORDERLINE>;
var<workgroup> borderline_count: atomic<u32>;

// Lists the tokens before the search's range and those within it, as far as there is room, and counts
// the latter in the search's bins.
fn sweep_range(row: Row, kept: Interval, search: Search, task: DrawTask, thread: u32) {
    if thread == 0u {
        atomicStore(&gathered, 0u);
        atomicStore(&borderline_count, 0u);
    }
    clear_counts(thread);
    let threshold = threshold_new(key_at(search.low));
    var sweep = sweep_new(row, kept);
    loop {
        sweep = next_batch(sweep, row, search.low, thread);
        for (var index = thread; index < sweep.groups; index += THREADS) {
            let group = batch_group(sweep, row, index);
            for (var hits = group_hits(group, threshold); hits != 0u; hits &= hits - 1u) {
                let at = group_place(group, firstTrailingBit(hits));
                if less64(search.high, at) {
                    let slot = atomicAdd(&gathered, 1u);
                    if slot < task.k {
                        store_place(task.list, slot, at);
                    }
                } else if !less64(at, search.low) {
                    let slot = atomicAdd(&borderline_count, 1u);
                    if slot < MOST_BORDERLINE {
                        borderline[slot] = at;
                    }
                    atomicAdd(&bin_counts[bin_of(search, at)], 1u);
                }
            }
        }
        if is_swept(sweep, thread) {
            break;
        }
    }
}

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) id: vec3<u32>, @builtin(local_invocation_index) thread: u32) {
    let task = plan.tasks[id.y];
    let view = task.view;
    let row = row_new(plan.header, view);
    if !is_served(plan.header, view, row, thread) {
        return;
    }
    var kept = whole_row(view, thread);
    let guess = guess_rank(row, kept, task.k, thread);
    var search = search_new(floor_of(guess.x), min64(Place(ALL_BITS, guess.y), kept.first), U64_ZERO);
    var before = 0u;
    var count = 0u;
    loop {
        sweep_range(row, kept, search, task, thread);
        before = atomicLoad(&gathered);
        count = atomicLoad(&borderline_count);
        let is_too_low = before >= task.k;
        // A row with fewer than k tokens gives them all.
        let is_too_high = (before + count < task.k) & less64(kept.floor, search.low);
        if agreed(!is_too_low & !is_too_high & (count <= MOST_BORDERLINE), thread) {
            break;
        }
        search.needed = U64(min(task.k - before, count), 0u);
        let narrowed = narrow(search, counted_bin(thread), thread);
        if is_too_low {
            search = search_new(add64(search.high, U64_ONE), kept.first, U64_ZERO);
        } else if is_too_high {
            search = search_new(kept.floor, sub64(search.low, U64_ONE), U64_ZERO);
        } else {
            search = narrowed;
            kept.floor = search.low;
        }
        storageBarrier();
    }

    // Each borderline token is ranked by as many threads as there are to spare.
    let slot_bits = firstLeadingBit(max(count, 2u) - 1u) + 1u;
    let slot = thread & low_bits(slot_bits);
    let own = borderline[slot];
    var ahead = 0u;
    for (var other = thread >> slot_bits; other < count; other += THREADS >> slot_bits) {
        ahead += u32(less64(own, borderline[other]));
    }
    clear_counts(thread);
    atomicAdd(&bin_counts[slot], ahead);
    workgroupBarrier();
    let rank = before + atomicLoad(&bin_counts[thread]);
    if (thread < count) & (rank < task.k) {
        store_place(task.list, rank, own);
    }
    let last = select(U64_ZERO, own, (thread < count) & (rank == task.k - 1u));
    kept.floor = max64(search.low, workgroup_max64(last, 0u, thread).xy);
    save_interval(view, in_list(kept, task.list, min(before + count, task.k)), thread);
}
