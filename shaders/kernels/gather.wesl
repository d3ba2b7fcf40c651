// One workgroup moves a row's first k tokens to a list, in no order. It guesses a narrow range for
// the k-th, lists the tokens before that and ranks those within. If the counts show the guess wrong,
// radix select finds such a range.
//
// Reads: the scan's results, and the logits of the blocks that may hold those tokens.
// Writes: the list and the row's `Interval`.

import package::abi::{DrawTask, Header, Interval, MOST_BORDERLINE, Search, THREADS};
import package::shared::bits::{ALL_BITS, low_bits};
import package::shared::group::{group_handle, group_hits, group_place, place_of_handle, threshold_new};
import package::shared::interval::{in_list, save_interval, whole_row};
import package::shared::key::{Place, floor_of, key_at, place};
import package::shared::quad::store_place;
import package::shared::radix::{bin_counts, bin_of, clear_counts, counted_bin, is_searched, narrow, search_new};
import package::shared::rank_guess::guess_rank;
import package::shared::row::{Row, is_served, row_new};
import package::shared::sweep::{batch_group, is_swept, load_span, next_batch, sweep_new};
import package::shared::wide::{U64, U64_ONE, U64_ZERO, add64, less64, max64, min64, sub64};
import package::shared::workgroup::{agreed, pair_slots, workgroup_max64};

struct Plan {
    header: Header,
    tasks: array<DrawTask>,
}

@group(0) @binding(0) var<storage, read> plan: Plan;

// The low word of the first place, of which the scan may have found only the key.
var<workgroup> first_id: atomic<u32>;
var<workgroup> gathered: atomic<u32>;
var<workgroup> borderline: array<u32, MOST_BORDERLINE>;
var<workgroup> borderline_count: atomic<u32>;

// Lists the tokens before the search's range and those within it, as far as there is room, and counts
// the latter in the search's bins.
fn sweep_range(row: Row, kept: Interval, search: Search, task: DrawTask, thread: u32) {
    if thread == 0u {
        atomicExchange(&first_id, 0u);
        atomicExchange(&gathered, 0u);
        atomicExchange(&borderline_count, 0u);
    }
    clear_counts(thread);
    let threshold = threshold_new(key_at(search.low));
    var sweep = sweep_new(row, kept);
    loop {
        sweep = next_batch(sweep, row, search.low, thread);
        for (var index = thread; index < sweep.groups; index += THREADS) {
            let group = batch_group(sweep, row, index);
            for (var hits = group_hits(group, threshold); hits != 0u; hits &= hits - 1u) {
                let lane = firstTrailingBit(hits);
                let at = group_place(group, lane);
                if key_at(at) == key_at(kept.first) {
                    atomicMax(&first_id, at.x);
                }
                if less64(search.high, at) {
                    let slot = atomicAdd(&gathered, 1u);
                    if slot < task.k {
                        store_place(task.list, slot, at);
                    }
                } else if !less64(at, search.low) {
                    let slot = atomicAdd(&borderline_count, 1u);
                    if slot < MOST_BORDERLINE {
                        borderline[slot] = group_handle(group, lane);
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

// This thread's share of the borderline tokens. Those that it lacks are masked.
alias Own = array<Place, MOST_BORDERLINE / THREADS>;

// Half-precision logits tie by the hundred. This narrows the range until a thread is left for each token.
fn thinned(start: Search, held: Own, count: u32, vocab: u32, thread: u32) -> Search {
    var own = held;
    var search = start;
    search.tokens = count;
    while agreed(search.tokens > THREADS, thread) {
        var keys = vec2(0u);
        for (var index = 0u; index * THREADS < count; index++) {
            keys = max(keys, select(vec2(0u), vec2(key_at(own[index]), ~key_at(own[index])), is_searched(search, own[index])));
        }
        keys = workgroup_max64(U64(0u, keys.x), keys.y, thread).yz;
        search = search_new(max64(search.low, place(~keys.y, vocab - 1u)), min64(search.high, place(keys.x, 0u)), search.needed);
        clear_counts(thread);
        for (var index = 0u; index * THREADS < count; index++) {
            if is_searched(search, own[index]) {
                atomicAdd(&bin_counts[bin_of(search, own[index])], 1u);
            }
        }
        workgroupBarrier();
        search = narrow(search, counted_bin(thread), thread);
    }
    return search;
}

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) id: vec3<u32>, @builtin(local_invocation_index) thread: u32) {
    let task = plan.tasks[id.y];
    let view = task.view;
    let row = row_new(plan.header, view);
    if !is_served(plan.header, view, row, thread) {
        return;
    }
    let maxima = load_span(row.maxima, row.tiles, 0u, thread);
    var kept = whole_row(view, thread);
    let guess = guess_rank(row, kept, maxima, task.k, thread);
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

    let listed = min(before + count, task.k);
    var held: Own;
    for (var index = 0u; index * THREADS + thread < count; index++) {
        held[index] = place_of_handle(row, borderline[index * THREADS + thread]);
    }
    if thread == 0u {
        atomicExchange(&borderline_count, 0u);
    }
    search.needed = U64(listed - before, 0u);
    search = thinned(search, held, count, row.vocab, thread);
    for (var index = 0u; index * THREADS + thread < count; index++) {
        if less64(search.high, held[index]) {
            store_place(task.list, atomicAdd(&gathered, 1u), held[index]);
        } else if is_searched(search, held[index]) {
            let slot = atomicAdd(&borderline_count, 1u);
            pair_slots[slot / 4u][slot % 4u] = held[index];
        }
    }
    clear_counts(thread);
    count = search.tokens;

    // Each token that is left is ranked by as many threads as there are to spare.
    let slot_bits = firstLeadingBit(max(count, 2u) - 1u) + 1u;
    let slot = thread & low_bits(slot_bits);
    let own = pair_slots[slot / 4u][slot % 4u];
    var ahead = 0u;
    for (var other = thread >> slot_bits; other < count; other += THREADS >> slot_bits) {
        ahead += u32(less64(own, pair_slots[other / 4u][other % 4u]));
    }
    atomicAdd(&bin_counts[slot], ahead);
    workgroupBarrier();
    let rank = listed - search.needed.x + atomicLoad(&bin_counts[thread]);
    if (thread < count) & (rank < task.k) {
        store_place(task.list, rank, own);
    }
    kept.first.x = atomicLoad(&first_id);
    kept.floor = min64(search.low, kept.first);
    save_interval(view, in_list(kept, task.list, listed), thread);
}
