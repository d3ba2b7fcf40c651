// Cuts an interval where a count or a mass is reached, exactly, whatever its size.
//
// Over a whole row, several workgroups share each of the first passes, and the next dispatch adds
// up their bins. The last dispatch has one workgroup, which makes what passes remain.
//
// Reads: the row's `Interval`, the logits in it, and the `Bin`s of the pass before.
// Writes: `Bin`s and the `Search` or, at the end, the `Interval`.

import package::abi::{
    BIN_WORDS, Bin, FAR, FRACTION_BITS, Header, Interval, KEY_MASKED, NONE, Query, SEARCH_WORDS, SELECT_COUNT,
    SELECT_MASS, SELECT_NEAREST, Search, SelectTask, THREADS, WEIGHT_BITS, load_bin, load_search, store_bin,
    store_search,
};
import package::shared::bits::low_bits;
import package::shared::buffers::scratch;
import package::shared::distance::{Scale, distance_of};
import package::shared::estimate::{float_scale_new, key_before, least_key_within};
import package::shared::fixed::weight;
import package::shared::group::{group_hits, group_place, row_hits, threshold_new};
import package::shared::interval::{cut_at, open_interval, save_interval, scale_of};
import package::shared::key::{Place, floor_of, key_at};
import package::shared::quad::is_inside;
import package::shared::radix::{bin_counts, bin_of, clear_counts, is_searched, narrow, search_new};
import package::shared::row::{Row, is_served, row_new};
import package::shared::sweep::{batch_group, is_swept, next_batch, sweep_part};
import package::shared::wide::{U64, U64_ONE, U64_ZERO, abs_diff, add64, leading_zeros64, less64, max64, sub64};
import package::shared::workgroup::{agreed, workgroup_max, workgroup_max64};

struct Plan {
    header: Header,
    tasks: array<SelectTask>,
}

@group(0) @binding(0) var<storage, read> plan: Plan;

var<workgroup> bin_amounts: array<atomic<u32>, 2u * THREADS>;

// By nearness, a token's order is the complement of how far its distance lies from the query's centre.
fn order_of_gap(gap: u32) -> U64 {
    return U64(0u, ~(FAR + gap));
}

fn widest_gap(search: Search) -> u32 {
    return ~(search.low.y + u32(search.low.x != 0u)) - FAR;
}

// No token at this distance or less comes after it.
fn floor_at_distance(kept: Interval, scale: Scale, distance: u32) -> Place {
    return max64(kept.floor, floor_of(least_key_within(float_scale_new(scale), distance)));
}

// Floats leave a range of keys, in which each thread tries one.
fn lowest_key_within(kept: Interval, scale: Scale, distance: u32, thread: u32) -> u32 {
    var low = key_at(floor_at_distance(kept, scale, distance));
    var high = min(key_before(float_scale_new(scale), distance), scale.first);
    while agreed(low < high, thread) {
        let gap = (high - low) / THREADS + 1u;
        let key = low + min(thread * gap, high - low);
        let beyond = workgroup_max(select(0u, key, distance_of(scale, key) > distance), thread);
        high = select(beyond + min(gap, high - beyond), low, beyond == 0u);
        low = max(low, beyond + 1u);
    }
    return low;
}

// The first kept token with a lower key than this. It is no lower than any block's maximum that is.
fn first_below(row: Row, kept: Interval, key: u32, thread: u32) -> Place {
    var own = KEY_MASKED;
    for (var tile = 0u; tile < kept.has_row * row.tiles; tile++) {
        let maximum = scratch[row.maxima + tile * THREADS + thread];
        own = max(own, select(KEY_MASKED, maximum, maximum < key));
    }
    let floor = max64(kept.floor, floor_of(workgroup_max(own, thread)));
    var first = U64_ZERO;
    var sweep = sweep_part(row, kept, 0u, 1u);
    loop {
        sweep = next_batch(sweep, row, floor, thread);
        for (var index = thread; index < sweep.groups; index += THREADS) {
            let group = batch_group(sweep, row, index);
            for (var hits = group_hits(group, threshold_new(key_at(floor))); hits != 0u; hits &= hits - 1u) {
                let at = group_place(group, firstTrailingBit(hits));
                first = max64(first, select(U64_ZERO, at, (key_at(at) < key) & is_inside(at, kept)));
            }
        }
        if is_swept(sweep, thread) {
            break;
        }
    }
    first = workgroup_max64(first, 0u, thread).xy;
    return select(first, kept.first, key_at(first) == KEY_MASKED);
}

// Beyond this distance, so many tokens weigh no more together than the query can spare.
fn farthest_needed(query: Query, tokens: u32) -> u32 {
    let bits = max(WEIGHT_BITS + (32u - countLeadingZeros(tokens)) + leading_zeros64(query.spare), 64u) - 63u;
    return select(min(bits, 64u) << FRACTION_BITS, FAR, all(query.spare == U64_ZERO));
}

// A tail seldom weighs more than this many of its first token. The rest of it is searched only if need be.
const LIKELY_TAIL = 8191u;

fn first_search(task: SelectTask, kept: Interval, scale: Scale, tail: u32) -> Search {
    let query = kept.query;
    let farthest = farthest_needed(query, tail);
    var low = kept.floor;
    var high = kept.first;
    if task.job == SELECT_NEAREST {
        low = order_of_gap(max(query.centre, abs_diff(farthest, query.centre)));
        high = order_of_gap(0u);
    } else if task.job == SELECT_MASS {
        low = floor_at_distance(kept, scale, farthest);
    }
    return search_new(low, high, select(max64(query.amount, U64_ONE), U64(task.count, 0u), task.job == SELECT_COUNT));
}

// Whether `low` lets in the fewest tokens that reach the amount, or all if none do.
fn is_found(search: Search, job: u32) -> bool {
    // Nearness has no low word, so a range with one high word is one value.
    let is_one_value = (job == SELECT_NEAREST) & (search.low.y + u32(search.low.x != 0u) == search.high.y);
    return is_one_value | (search.tokens <= select(1u, search.needed.x, job == SELECT_COUNT));
}

// Tokens that are equally near count as one, and halves have many. So once a bin holds no more than
// 2^TIE_BITS gaps, its count gives way to the bits that some gap has, below those that some gap lacks.
const TIE_BITS = 16u;

fn tells_ties(search: Search, job: u32) -> bool {
    return (job == SELECT_NEAREST) & (search.shift <= 32u + TIE_BITS);
}

fn tie_word(order: U64) -> u32 {
    return (order.y & low_bits(TIE_BITS)) | (~order.y << TIE_BITS);
}

// 1 if all the gaps are equal, and else 2.
fn count_of_ties(word: u32) -> u32 {
    return 1u + u32((word & (word >> TIE_BITS)) != 0u);
}

// Each carry is seen by the one thread that causes it, so the order of threads is free.
fn add_to_bin(bin: u32, order: U64, amount: U64, by_ties: bool) {
    if by_ties {
        atomicOr(&bin_counts[bin], tie_word(order));
    } else {
        atomicAdd(&bin_counts[bin], 1u);
    }
    let before = atomicAdd(&bin_amounts[bin], amount.x);
    let high = amount.y + u32(before + amount.x < before);
    if high != 0u {
        atomicAdd(&bin_amounts[THREADS + bin], high);
    }
}

fn fill_bins(task: SelectTask, row: Row, kept: Interval, scale: Scale, search: Search, part: u32, thread: u32) -> Bin {
    atomicExchange(&bin_amounts[thread], 0u);
    atomicExchange(&bin_amounts[THREADS + thread], 0u);
    clear_counts(thread);
    let by_nearness = task.job == SELECT_NEAREST;
    let by_ties = tells_ties(search, task.job);
    // Earlier passes have settled the tokens from the first of two keys up to the second.
    var floor = search.low;
    var settled = vec2(key_at(search.high) + 1u, NONE);
    if by_nearness {
        let floats = float_scale_new(scale);
        let centre = kept.query.centre;
        let least_gap = ~search.high.y - FAR;
        floor = floor_at_distance(kept, scale, centre + widest_gap(search));
        settled = vec2(key_before(floats, centre + least_gap), select(least_key_within(floats, centre - least_gap), NONE, centre < least_gap));
    }
    let threshold = threshold_new(key_at(floor));
    var sweep = sweep_part(row, kept, part, select(task.parts, 1u, task.later == NONE));
    loop {
        sweep = next_batch(sweep, row, floor, thread);
        for (var index = thread; index < sweep.groups; index += THREADS) {
            let group = batch_group(sweep, row, index);
            var hits = group_hits(group, threshold);
            // Two more thresholds cost about as much as two tokens.
            if (countOneBits(hits) > 2u) & (group.token != NONE) {
                hits &= ~row_hits(group, threshold_new(settled.x)) | row_hits(group, threshold_new(settled.y));
            }
            for (; hits != 0u; hits &= hits - 1u) {
                let at = group_place(group, firstTrailingBit(hits));
                let distance = distance_of(scale, key_at(at));
                let order = select(at, order_of_gap(abs_diff(distance, kept.query.centre)), by_nearness);
                if is_searched(search, order) {
                    let amount = select(weight(distance), U64_ONE, task.job == SELECT_COUNT);
                    if is_inside(at, kept) {
                        add_to_bin(bin_of(search, order), order, amount, by_ties);
                    }
                }
            }
        }
        if is_swept(sweep, thread) {
            break;
        }
    }
    return Bin(atomicLoad(&bin_counts[thread]), U64(atomicLoad(&bin_amounts[thread]), atomicLoad(&bin_amounts[THREADS + thread])));
}

// A shared pass leaves its search, and after it the bins of each part.
fn bin_address(shared_pass: u32, part: u32, thread: u32) -> u32 {
    return shared_pass + SEARCH_WORDS + (part * THREADS + thread) * BIN_WORDS;
}

fn earlier_bin(task: SelectTask, part: u32, thread: u32) -> Bin {
    let bin = load_bin(bin_address(task.earlier, min(part, task.parts - 1u), thread));
    return Bin(select(0u, bin.count, part < task.parts), select(U64_ZERO, bin.amount, part < task.parts));
}

fn add_bins(a: Bin, b: Bin, by_ties: bool) -> Bin {
    return Bin(select(a.count + b.count, a.count | b.count, by_ties), add64(a.amount, b.amount));
}

fn join_earlier_bins(task: SelectTask, by_ties: bool, thread: u32) -> Bin {
    var sum: Bin;
    for (var part = 0u; part < task.parts; part += 4u) {
        let front = add_bins(earlier_bin(task, part, thread), earlier_bin(task, part + 1u, thread), by_ties);
        let back = add_bins(earlier_bin(task, part + 2u, thread), earlier_bin(task, part + 3u, thread), by_ties);
        sum = add_bins(add_bins(sum, front, by_ties), back, by_ties);
    }
    return sum;
}

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) id: vec3<u32>, @builtin(local_invocation_index) thread: u32) {
    let task = plan.tasks[id.y];
    let view = task.view;
    let row = row_new(plan.header, view);
    if !is_served(plan.header, view, row, thread) {
        return;
    }
    if id.x >= select(task.parts, 1u, task.later == NONE) {
        return;
    }
    var kept = open_interval(view, thread);
    let scale = scale_of(kept);
    let lowest = first_search(task, kept, scale, row.vocab).low;
    var search = first_search(task, kept, scale, min(row.vocab, LIKELY_TAIL));
    var has_bins = task.earlier != NONE;
    if has_bins {
        search = load_search(task.earlier);
    }
    while agreed(!is_found(search, task.job), thread) {
        let by_ties = tells_ties(search, task.job);
        var bin: Bin;
        if has_bins {
            bin = join_earlier_bins(task, by_ties, thread);
        } else {
            bin = fill_bins(task, row, kept, scale, search, id.x, thread);
            if task.later != NONE {
                store_bin(bin_address(task.later, id.x, thread), bin);
                break;
            }
        }
        bin.count = select(bin.count, count_of_ties(bin.count), by_ties);
        search = narrow(search, bin, thread);
        if (search.tokens == 0u) & less64(lowest, search.low) {
            search = search_new(lowest, sub64(search.low, U64_ONE), search.needed);
        }
        has_bins = false;
    }
    if task.later != NONE {
        if (id.x == 0u) & (thread == 0u) {
            store_search(task.later, search);
        }
        return;
    }
    var last = search.low;
    if task.job == SELECT_NEAREST {
        let centre = kept.query.centre;
        let radius = widest_gap(search);
        last = floor_of(lowest_key_within(kept, scale, centre + radius, thread));
        if agreed(radius < centre, thread) {
            kept.first = first_below(row, kept, lowest_key_within(kept, scale, centre - radius - 1u, thread), thread);
        }
    }
    save_interval(view, cut_at(kept, last), thread);
}
