// Whether a token lies inside top-p's cut, told without finding the cut.

import package::abi::{
    BLOCK, FLAG_WEIGHED, Interval, KEY_ZERO, STATUS_NON_FINITE_BIT, THREADS, TILE_BEST_WORDS, View, load_tile_best,
};
import package::shared::bits::{ALL_BITS, float_sum4, has};
import package::shared::distance::{Scale, distance_of};
import package::shared::estimate::{FloatScale, float_distances, float_scale_new};
import package::shared::fixed::weight;
import package::shared::group::{Threshold, passes, threshold_new};
import package::shared::interval::cut_at;
import package::shared::key::{Place, floor_of, key_at, token_at};
import package::shared::quad::{load_place, quads_in};
import package::shared::rough_mass::{fixed_mass, rough_margin_bits, rough_weights};
import package::shared::row::{OCTET, Octet, Row, raw_octet, shown, visible_from, visible_place};
import package::shared::sums::mass_share;
import package::shared::sweep::{BLOCK_GROUPS, is_swept, next_batch, open_blocks, sweep_new};
import package::shared::wide::{U64, U64_ONE, U64_ZERO, add64, less64, max64, min64, shr64, sub64};
import package::shared::workgroup::{agreed, workgroup_sum};

// How a sweep turns keys into weights, and how exactly.
struct WeightScale {
    scale: Scale,
    first: f32,
    rate: f32,
    // 0 if every token is weighed exactly.
    margin_bits: u32,
}

fn rough_quad(weight_scale: WeightScale, threshold: Threshold, raw: vec4<u32>) -> vec4<f32> {
    return select(vec4(0.0), rough_weights(raw, weight_scale.first, weight_scale.rate), passes(threshold, raw));
}

fn rough_octet_mass(weight_scale: WeightScale, threshold: Threshold, raw: Octet) -> vec4<f32> {
    return rough_quad(weight_scale, threshold, raw.front) + rough_quad(weight_scale, threshold, raw.back);
}

fn rough_block(weight_scale: WeightScale, threshold: Threshold, row: Row, token: u32) -> f32 {
    let visible = visible_from(row, token);
    var a = raw_octet(row, token);
    var b = raw_octet(row, token + OCTET);
    var c = raw_octet(row, token + 2u * OCTET);
    var d = raw_octet(row, token + 3u * OCTET);
    if visible != ALL_BITS {
        a = shown(a, visible);
        b = shown(b, visible >> OCTET);
        c = shown(c, visible >> (2u * OCTET));
        d = shown(d, visible >> (3u * OCTET));
    }
    let front = rough_octet_mass(weight_scale, threshold, a) + rough_octet_mass(weight_scale, threshold, b);
    return float_sum4(front + rough_octet_mass(weight_scale, threshold, c) + rough_octet_mass(weight_scale, threshold, d));
}

// The mass of an interval that is a prefix of the rank order, and of each thread's `rough` beside.
// Listed tokens are always weighed exactly, and so is the block in which the floor parts equal logits.
fn weigh_prefix(row: Row, kept: Interval, weight_scale: WeightScale, rough: f32, thread: u32) -> U64 {
    let is_rough = weight_scale.margin_bits != 0u;
    let last_block = token_at(kept.floor) / BLOCK;
    var exact = U64_ZERO;
    var estimate = rough;
    var sweep = sweep_new(row, kept);
    loop {
        let ends_here = (sweep.tile == 0u) & sweep.is_fresh & (kept.has_row != 0u) & (last_block * BLOCK < row.vocab);
        sweep = next_batch(sweep, row, kept.floor, thread);
        let blocks = (sweep.groups - quads_in(sweep.listed)) / BLOCK_GROUPS;
        for (var index = thread; is_rough & (index < blocks); index += THREADS) {
            let block = open_blocks[index];
            let mass = rough_block(weight_scale, threshold_new(key_at(kept.floor) + u32(block > last_block)), row, block * BLOCK);
            estimate += select(mass, 0.0, block == last_block);
        }
        for (var index = thread; index < sweep.listed + select(blocks, u32(ends_here), is_rough) * BLOCK; index += THREADS) {
            var at: Place;
            if index < sweep.listed {
                at = load_place(kept.list, index);
            } else {
                let item = index - sweep.listed;
                at = visible_place(row, select(open_blocks[item / BLOCK], last_block, is_rough) * BLOCK + item % BLOCK);
            }
            if !less64(at, kept.floor) {
                exact = add64(exact, weight(distance_of(weight_scale.scale, key_at(at))));
            }
        }
        if is_swept(sweep, thread) {
            break;
        }
    }
    return workgroup_sum(add64(exact, fixed_mass(estimate)), thread);
}

// The rough mass of this thread's tile, if the scan has weighed them.
fn mass_of_tile(view: View, row: Row, kept: Interval, floats: FloatScale, thread: u32) -> f32 {
    var mass = 0.0;
    if has(view.flags, FLAG_WEIGHED) & (thread < kept.has_row * row.tiles) {
        let tile = load_tile_best(view.bests + thread * TILE_BEST_WORDS);
        mass = bitcast<f32>(tile.mass) * exp2(-float_distances(floats, vec4(key_at(tile.first))).x);
    }
    return mass;
}

// The interval that top-p sees.
struct Weighing {
    row: Row,
    kept: Interval,
    share: u32,
    // Its margin is 0 if the row allows no estimate.
    weight_scale: WeightScale,
    has_tile_mass: bool,
    tile_mass: f32,
}

fn weighing_new(view: View, row: Row, kept: Interval, scale: Scale, share: u32, thread: u32) -> Weighing {
    let floats = float_scale_new(scale);
    let may_estimate = !has(kept.reading.y, STATUS_NON_FINITE_BIT) & (kept.has_row != 0u);
    let margin_bits = select(0u, rough_margin_bits(row, floats.first, floats.rate), may_estimate);
    return Weighing(
        row, cut_at(kept, floor_of(scale.near)), share, WeightScale(scale, floats.first, floats.rate, margin_bits),
        has(view.flags, FLAG_WEIGHED), mass_of_tile(view, row, kept, floats, thread),
    );
}

// What is known of the mass that the cut keeps.
struct Nucleus {
    // Zero until the interval has been weighed.
    mass: U64,
    // All the tokens that weigh less than this are outside, since together they can be spared.
    least_weight: U64,
    is_exact: bool,
    holds_token: bool,
}

// Only a token within the margin of the edge has the interval weighed exactly.
fn try_nucleus(known: Nucleus, weighing: Weighing, at: Place, thread: u32) -> Nucleus {
    let row = weighing.row;
    let before = cut_at(weighing.kept, add64(at, U64_ONE)).floor;
    var nucleus = known;
    let own_weight = weight(distance_of(weighing.weight_scale.scale, key_at(at)));
    nucleus.holds_token = false;
    while agreed(!less64(own_weight, nucleus.least_weight), thread) {
        let margin_bits = select(weighing.weight_scale.margin_bits, 0u, nucleus.is_exact);
        let is_weighed = any(nucleus.mass != U64_ZERO);
        var weight_scale = weighing.weight_scale;
        weight_scale.margin_bits = margin_bits;
        var part = weighing.kept;
        part.floor = select(part.floor, before, is_weighed);
        var rough = 0.0;
        if !is_weighed & (margin_bits != 0u) & weighing.has_tile_mass {
            part.has_row = 0u;
            rough = weighing.tile_mass;
        }
        let mass = weigh_prefix(row, part, weight_scale, rough, thread);
        let gap = sub64(max64(mass, nucleus.mass), min64(mass, nucleus.mass));
        let is_clear = (margin_bits == 0u) | less64(shr64(max64(mass, nucleus.mass), margin_bits), gap);
        if agreed(is_weighed & is_clear, thread) {
            nucleus.holds_token = less64(mass, nucleus.mass);
            break;
        }
        nucleus.mass = mass_share(select(weighing.share, KEY_ZERO, is_weighed), mass);
        nucleus.is_exact |= is_weighed;
        if !is_weighed {
            let error = select(shr64(mass, margin_bits), U64_ZERO, margin_bits == 0u);
            let spare = sub64(mass, min64(mass, add64(nucleus.mass, error)));
            nucleus.least_weight = shr64(spare, 32u - countLeadingZeros(row.vocab));
        }
    }
    return nucleus;
}
