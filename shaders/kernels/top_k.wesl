// One workgroup sorts a row's first k tokens, for k up to SHORT_K. Then it applies min-p and top-p
// and draws, or leaves the tokens in a list for the rest of the chain.
//
// Reads: the scan's results, and the logits of the blocks that may hold those tokens.
// Writes: what `draw` does if it draws, and the list and the row's `Interval` if asked.

import package::abi::{
    BLOCK, Cuts, DrawTask, FLAG_DRAWS, FLAG_SAVES, Header, Interval, KEY_LOWEST, NONE, SHORTLIST, SHORT_K, SPAN_TILES,
    STATUS_NON_FINITE_BIT, STREAM_BLOCK, STREAM_TOKEN, THREADS, load_sequence_record,
};
import package::shared::bits::{GOLDEN_RATIO, has, max4, sum4};
import package::shared::distance::{distance_of, scale_new};
import package::shared::fixed::weight;
import package::shared::group::{group_hits, group_place, threshold_new};
import package::shared::interval::{floor_within, in_list, noise_of, save_interval, whole_row};
import package::shared::key::{Place, floor_of, key_at, place, token_at};
import package::shared::noise::{Noise, exponential, noise_from, random_bits, score};
import package::shared::outcome::finish_row;
import package::shared::quad::{Quad, list_keys, precede, quads_in, store_place};
import package::shared::real::real_select;
import package::shared::receipt::is_late;
import package::shared::row::{Row, is_served, raw_key, row_new};
import package::shared::sums::mass_share;
import package::shared::sweep::{Span, batch_group, is_swept, load_span, next_batch, span_max, sweep_new};
import package::shared::wide::{U64, U64_ZERO, less64, max64, min64};
import package::shared::workgroup::{
    agreed, max64_in_zeroed_cells, max_in_zeroed_cells, pair_slots as candidates, prefix_sum, word_slots as thread_maxima,
    zero_cells,
};

struct Plan {
    header: Header,
    tasks: array<DrawTask>,
}

@group(0) @binding(0) var<storage, read> plan: Plan;

// The threads whose maxima are ranked among all. The floor lets in about THREADS / PIVOTS blocks too many.
const PIVOTS = 32u;
const PIVOT_THREADS = THREADS / PIVOTS;

// No logit has this key.
const UNREAD = NONE;

// After the sort it holds each token's variate, and then its score.
var<workgroup> ranks: array<atomic<u32>, THREADS>;
var<workgroup> candidate_count: atomic<u32>;
var<workgroup> sorted: array<Place, SHORT_K>;

fn own_maximum(row: Row, kept: Interval, first_span: Span, thread: u32) -> u32 {
    var own = span_max(first_span);
    for (var tile = SPAN_TILES; tile < row.tiles; tile += SPAN_TILES) {
        own = max(own, span_max(load_span(row.maxima, row.tiles, tile, thread)));
    }
    // Two quads at a time, so that their loads overlap. No token may count for two threads.
    let quads = quads_in(kept.listed);
    for (var index = thread; index < quads; index += 2u * THREADS) {
        let second = select(index, index + THREADS, index + THREADS < quads);
        own = max(own, max4(max(list_keys(kept.list, kept.listed, index), list_keys(kept.list, kept.listed, second))));
    }
    return own;
}

fn maxima_reaching(pivot: u32, index: u32) -> vec4<u32> {
    let a = thread_maxima[index];
    let b = thread_maxima[index + PIVOT_THREADS];
    return vec4<u32>(vec4(a[0], a[1], a[2], a[3]) >= vec4(pivot)) + vec4<u32>(vec4(b[0], b[1], b[2], b[3]) >= vec4(pivot));
}

// A lower bound on the k-th token: a key that the best tokens of at least k threads reach.
fn floor_from_threads(own: u32, k: u32, thread: u32) -> Place {
    thread_maxima[thread / 4u][thread % 4u] = own;
    atomicExchange(&ranks[thread], 0u);
    workgroupBarrier();
    let pivot = thread_maxima[thread % PIVOTS * (PIVOT_THREADS / 4u)][0];
    let part = thread / PIVOTS;
    let reaching = maxima_reaching(pivot, part) + maxima_reaching(pivot, part + 2u * PIVOT_THREADS)
        + maxima_reaching(pivot, part + 4u * PIVOT_THREADS) + maxima_reaching(pivot, part + 6u * PIVOT_THREADS);
    atomicAdd(&ranks[thread % PIVOTS], sum4(reaching));
    zero_cells(thread);
    workgroupBarrier();
    let is_enough = atomicLoad(&ranks[thread]) >= k;
    return floor_of(max(max_in_zeroed_cells(select(0u, pivot, is_enough)), KEY_LOWEST));
}

// Frequent tokens have neighbouring ids, so one thread may find many. It only lists their ids, and
// leaves each key to the thread of its slot. Returns the hits that found no room.
fn list_ids(token: u32, hits: u32) -> u32 {
    var left = hits;
    for (var slot = atomicAdd(&candidate_count, countOneBits(hits)); (left != 0u) & (slot < SHORTLIST); slot++) {
        candidates[slot / 4u][slot % 4u] = place(UNREAD, token + firstTrailingBit(left));
        left &= left - 1u;
    }
    return left;
}

// Lists the tokens down to the floor, and returns their number. If they do not fit it is too high, and
// the list is a sample of them that has each thread's best.
fn collect(row: Row, kept: Interval, thread: u32) -> u32 {
    candidates[thread / 4u][thread % 4u] = U64_ZERO;
    atomicExchange(&ranks[thread], 0u);
    if thread == 0u {
        atomicExchange(&candidate_count, 0u);
    }
    var best_left = U64_ZERO;
    let threshold = threshold_new(key_at(kept.floor));
    let is_threshold_exact = (kept.floor.x == 0u) & !has(kept.reading.y, STATUS_NON_FINITE_BIT);
    var sweep = sweep_new(row, kept);
    loop {
        sweep = next_batch(sweep, row, kept.floor, thread);
        for (var start = 0u; start < sweep.groups; start += THREADS) {
            // The threads are rotated at random, so that no pattern in the row favours a few.
            let index = start + (thread + (((start + kept.floor.y) * GOLDEN_RATIO) >> 24u)) % THREADS;
            if index < sweep.groups {
                let group = batch_group(sweep, row, index);
                var hits = group_hits(group, threshold);
                if (group.token != NONE) & is_threshold_exact & (hits != 0u) {
                    hits = list_ids(group.token, hits);
                }
                for (; hits != 0u; hits &= hits - 1u) {
                    let at = group_place(group, firstTrailingBit(hits));
                    if !less64(at, kept.floor) {
                        let slot = atomicAdd(&candidate_count, 1u);
                        if slot < SHORTLIST {
                            candidates[slot / 4u][slot % 4u] = at;
                        } else {
                            best_left = max64(best_left, at);
                        }
                    }
                }
            }
        }
        if is_swept(sweep, thread) {
            break;
        }
    }
    var own = candidates[thread / 4u][thread % 4u];
    if key_at(own) == UNREAD {
        own.y = raw_key(row, token_at(own));
    }
    candidates[thread / 4u][thread % 4u] = max64(own, best_left);
    workgroupBarrier();
    return atomicLoad(&candidate_count);
}

fn candidates_before(at: Place, index: u32) -> vec4<u32> {
    let four = candidates[index];
    return vec4<u32>(precede(Quad(vec4(four[0].x, four[1].x, four[2].x, four[3].x), vec4(four[0].y, four[1].y, four[2].y, four[3].y)), at));
}

// Ranks each candidate by counting those before it, with as many threads as there are to spare.
fn sort_first(count: u32, k: u32, thread: u32) {
    let slot_bits = firstLeadingBit(max(count, 32u) - 1u) + 1u;
    let slot = thread & ((1u << slot_bits) - 1u);
    let own = candidates[slot / 4u][slot % 4u];
    var before = vec4(0u);
    for (var index = 2u * (thread >> slot_bits); 4u * index < count; index += 2u * (THREADS >> slot_bits)) {
        before += candidates_before(own, index) + candidates_before(own, index + 1u);
    }
    atomicAdd(&ranks[slot], sum4(before));
    if thread < SHORT_K {
        sorted[thread] = U64_ZERO;
    }
    workgroupBarrier();
    let rank = atomicLoad(&ranks[slot]);
    if (thread < count) & (rank < k) {
        sorted[rank] = own;
    }
    workgroupBarrier();
}

// The score of the token of this thread's rank, or 0 if the cuts drop it. Each token has two
// threads: the front one weighs it, and the back one gives it its noise.
fn score_of_rank(cuts: Cuts, first: Place, own: Place, noise: Noise, thread: u32) -> u32 {
    let rank = thread % SHORT_K;
    let is_front = thread < SHORT_K;
    let token = token_at(own);
    let bits = random_bits(noise, select(STREAM_BLOCK + token / BLOCK, STREAM_TOKEN + token, is_front));
    let variate = exponential(bits);
    if is_front {
        atomicExchange(&ranks[rank], variate.x);
        atomicExchange(&ranks[SHORT_K + rank], variate.y);
    }
    workgroupBarrier();
    let distance = distance_of(scale_new(key_at(first), real_select(cuts.rate, cuts.share_rate, is_front)), key_at(own));
    var is_kept = !less64(own, floor_within(first, real_select(cuts.late_gap, cuts.early_gap, is_front)));
    var mass = U64_ZERO;
    if is_front {
        mass = select(U64_ZERO, weight(distance), is_kept);
    } else {
        let of_token = U64(atomicLoad(&ranks[rank]), atomicLoad(&ranks[thread]));
        atomicExchange(&ranks[rank], select(0u, score(distance, noise_from(token, bits, variate, of_token)), is_kept));
    }
    workgroupBarrier();
    if cuts.share != NONE {
        let sum = prefix_sum(mass, thread);
        is_kept &= (rank == 0u) | less64(sum.before, mass_share(cuts.share, sum.total));
    }
    return select(0u, atomicLoad(&ranks[rank]), is_front & is_kept);
}

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) id: vec3<u32>, @builtin(local_invocation_index) thread: u32) {
    let task = plan.tasks[id.y];
    let view = task.view;
    let row = row_new(plan.header, view);
    if !is_served(plan.header, view, row, thread) {
        return;
    }
    // These are needed later, and load together with the scan's results.
    let maxima = load_span(row.maxima, row.tiles, 0u, thread);
    let record = load_sequence_record(task.sequence);
    let late = is_late();
    let noise = noise_of(view);
    var kept = whole_row(view, thread);
    kept.floor = floor_from_threads(own_maximum(row, kept, maxima, thread), task.k, thread);
    kept.floor = min64(kept.floor, floor_of(key_at(kept.first)));
    // Ties, or high logits that crowd into few blocks, take more than one round.
    loop {
        let count = collect(row, kept, thread);
        sort_first(min(count, SHORTLIST), task.k, thread);
        kept.floor = max64(kept.floor, sorted[task.k - 1u]);
        if agreed(count <= SHORTLIST, thread) {
            break;
        }
    }
    kept.first = max64(sorted[0], kept.floor);
    var own = sorted[thread % SHORT_K];

    if has(view.flags, FLAG_DRAWS) {
        // The barriers of the sort come before this, and those of the scores after.
        zero_cells(thread);
        let own_score = score_of_rank(task.cuts, kept.first, own, noise, thread);
        own = select(U64_ZERO, own, own_score != 0u);
        let best = max64_in_zeroed_cells(U64(~thread, own_score), 0u);
        kept.winner = sorted[~best.x % SHORT_K];
        kept.temperature = task.temperature;
        kept.rate = task.cuts.rate;
        finish_row(plan.header, task, record, late, kept, kept.winner, thread);
    }
    if has(view.flags, FLAG_SAVES) {
        if thread < task.k {
            store_place(task.list, thread, own);
        }
        save_interval(view, in_list(kept, task.list, task.k), thread);
    }
}
