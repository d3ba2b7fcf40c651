// A guess at the keys between which a row's k-th token lies, from two histograms in floats: of the
// block maxima, and then of the tokens in the best k blocks. Bins of keys would be far too wide where
// the logits change sign. Nothing here is trusted.

import package::abi::{Interval, KEY_LOWEST, KEY_MASKED, NONE, SPAN_TILES, THREADS};
import package::shared::bits::{low_bits, unpack_flags};
import package::shared::estimate::key_logits;
import package::shared::group::{GROUP, Group, Threshold, passes, threshold_new};
import package::shared::key::{floor_of, key_at, key_of, key_to_bits};
import package::shared::quad::{list_keys, quads_in};
import package::shared::radix::{bin_counts, clear_counts};
import package::shared::rough_mass::rough_logits;
import package::shared::row::{OCTET, Octet, Row, shown};
import package::shared::sweep::{Span, batch_group, is_swept, load_span, next_batch, span_hits, span_max, sweep_new};
import package::shared::wide::U64;
import package::shared::workgroup::{max_in_zeroed_cells, prefix_sum, workgroup_max, zero_cells};

// The histogram's bins go down from a logit, at this many to a unit.
struct Axis {
    top: f32,
    bins_per_unit: f32,
}

// Keeps differences of logits from overflowing.
const LARGEST_ON_AXIS = f32(1u << 30u);
// The share of a bin that rounding may move a token by.
const BIN_MARGIN = 1.0 / 16.0;

fn logit_on_axis(key: u32) -> f32 {
    return clamp(bitcast<f32>(key_to_bits(max(key, KEY_LOWEST))), -LARGEST_ON_AXIS, LARGEST_ON_AXIS);
}

fn axis_new(top: u32, bottom: u32, bins: f32) -> Axis {
    return Axis(logit_on_axis(top), bins / max(logit_on_axis(top) - logit_on_axis(bottom), 1.0 / LARGEST_ON_AXIS));
}

fn key_on_axis(axis: Axis, bins: f32) -> u32 {
    return max(key_of(bitcast<u32>(axis.top - bins / axis.bins_per_unit)), KEY_LOWEST);
}

fn count_logit(axis: Axis, logit: f32, counts: bool) {
    if counts {
        atomicAdd(&bin_counts[min(u32((axis.top - logit) * axis.bins_per_unit), THREADS - 1u)], 1u);
    }
}

fn count_logits(axis: Axis, logits: vec4<f32>, counts: vec4<bool>) {
    count_logit(axis, logits.x, counts.x);
    count_logit(axis, logits.y, counts.y);
    count_logit(axis, logits.z, counts.z);
    count_logit(axis, logits.w, counts.w);
}

fn count_keys(axis: Axis, keys: vec4<u32>, counts: vec4<bool>) {
    count_logits(axis, key_logits(keys), counts);
}

// The bin of the k-th token counted, or THREADS.
fn bin_of_rank(k: u32, thread: u32) -> u32 {
    workgroupBarrier();
    let count = atomicLoad(&bin_counts[thread]);
    zero_cells(thread);
    let sum = prefix_sum(U64(count, 0u), thread);
    let bin = max_in_zeroed_cells(select(0u, thread, (sum.before.x < k) & (sum.before.x + count >= k)));
    return select(bin, THREADS, sum.total.x < k);
}

fn count_span(axis: Axis, maxima: Span, tiles: u32, least: u32) {
    let hits = span_hits(maxima, least) & low_bits(tiles);
    count_keys(axis, maxima[0], unpack_flags(hits, 0u));
    count_keys(axis, maxima[1], unpack_flags(hits, 4u));
    count_keys(axis, maxima[2], unpack_flags(hits, 8u));
    count_keys(axis, maxima[3], unpack_flags(hits, 12u));
}

// The least of the threads' best maxima has a rank of about THREADS ln THREADS, and sets the scale.
fn floor_from_maxima(row: Row, kept: Interval, first_span: Span, k: u32, thread: u32) -> u32 {
    var maxima = first_span;
    let own = span_max(maxima);
    let least = min(~workgroup_max(select(0u, ~own, own != KEY_MASKED), thread), key_at(kept.first));
    let axis = axis_new(key_at(kept.first), least, f32(THREADS / 2u));
    let bottom = key_on_axis(axis, f32(THREADS));
    clear_counts(thread);
    for (var tile = 0u; tile < kept.has_row * row.tiles; tile += SPAN_TILES) {
        if tile != 0u {
            maxima = load_span(row.maxima, row.tiles, tile, thread);
        }
        count_span(axis, maxima, row.tiles - tile, bottom);
    }
    for (var index = thread; index < quads_in(kept.listed); index += THREADS) {
        let keys = list_keys(kept.list, kept.listed, index);
        count_keys(axis, keys, keys >= vec4(bottom));
    }
    return key_on_axis(axis, f32(bin_of_rank(k, thread)) + 1.0 + BIN_MARGIN);
}

fn count_octet(axis: Axis, threshold: Threshold, raw: Octet) {
    count_logits(axis, rough_logits(raw.front), passes(threshold, raw.front));
    count_logits(axis, rough_logits(raw.back), passes(threshold, raw.back));
}

fn count_group(axis: Axis, threshold: Threshold, whole: Group) {
    var group = whole;
    if group.token == NONE {
        count_keys(axis, group.front.front, group.front.front >= vec4(threshold.key));
    } else {
        if group.visible != low_bits(GROUP) {
            group.front = shown(group.front, group.visible);
            group.back = shown(group.back, group.visible >> OCTET);
        }
        count_octet(axis, threshold, group.front);
        count_octet(axis, threshold, group.back);
    }
}

// The lower key and the higher.
fn guess_rank(row: Row, kept: Interval, first_span: Span, k: u32, thread: u32) -> vec2<u32> {
    let floor = floor_from_maxima(row, kept, first_span, k, thread);
    let axis = axis_new(key_at(kept.first), floor, f32(THREADS));
    let threshold = threshold_new(floor);
    clear_counts(thread);
    var sweep = sweep_new(row, kept);
    loop {
        sweep = next_batch(sweep, row, floor_of(floor), thread);
        for (var index = thread; index < sweep.groups; index += THREADS) {
            count_group(axis, threshold, batch_group(sweep, row, index));
        }
        if is_swept(sweep, thread) {
            break;
        }
    }
    let bin = bin_of_rank(k, thread);
    let low = select(key_on_axis(axis, f32(bin) + 1.0 + BIN_MARGIN), KEY_LOWEST, bin == THREADS);
    return min(vec2(low, max(low, key_on_axis(axis, f32(bin) - BIN_MARGIN))), vec2(key_at(kept.first)));
}
