// The mass of a row as it was read, a tile at a time. Twin of src/math/raw_mass.rs.

import package::abi::{
    GAP_BITS, KEY_LOWEST, KEY_MASKED, MANTISSA_BITS, NONE, POWERS, SLOPE_FALL, SLOPE_START, STEP_BITS, STEP_DISTANCE,
    THREADS, TILE, TILE_BEST_WORDS, View, WEIGHT_BITS, load_tile_best,
};
import package::shared::buffers::scratch;
import package::shared::distance::{Scale, distance_of, scaled_logit};
import package::shared::fixed::exp2_parts;
import package::shared::key::{key_at, key_to_bits};
import package::shared::row::{Octet, Row, raw_key, widen};
import package::shared::wide::{U64, U64_ZERO, add64, mul64, shl64, shr64};
import package::shared::workgroup::workgroup_sum;

// While a tile's first is within this of 0, its logits fit a word as they are scaled.
const PLAIN_LOGIT = 1024.0;
// Lower logits count as this, which is -2,047.
@if(F16) const LOWEST_PLAIN = 0xe7ff0000u;
@else const LOWEST_PLAIN = 0xc4ffe000u;
const FARTHEST_GAP = (POWERS - 1u) << STEP_BITS;
// A sum of weights is kept as its bits from here up, and its low word. Neither needs a carry.
const SUM_SHIFT = 12u;

var<workgroup> powers: array<u32, POWERS>;
// A tile's sum, and after it a sum for each of so many neighbours, who would else queue for one word.
const LANE_SUMS = 32u;
var<workgroup> tile_sums: array<array<atomic<u32>, 1u + LANE_SUMS>, 2>;

// A barrier must follow.
fn prepare_weighing(thread: u32) {
    if thread < 2u * (1u + LANE_SUMS) {
        atomicExchange(&tile_sums[thread % 2u][thread / 2u], 0u);
    }
    for (var steps = thread; steps < POWERS; steps += THREADS) {
        let parts = exp2_parts(steps * STEP_DISTANCE);
        powers[steps] = (parts.x & ~31u) | min(parts.y, 31u);
    }
}

// Adds four tokens, by how far each lies below the tile's first.
fn add_gaps(sum: vec2<u32>, gaps: vec4<u32>) -> vec2<u32> {
    let near = min(gaps, vec4(FARTHEST_GAP));
    let steps = near >> vec4(STEP_BITS);
    let power = vec4(powers[steps.x], powers[steps.y], powers[steps.z], powers[steps.w]);
    let rest = near & vec4((1u << STEP_BITS) - 1u);
    let fall = (rest * (SLOPE_START - ((rest * SLOPE_FALL) >> vec4(GAP_BITS)))) >> vec4(16u);
    let weights = (power - (((power >> vec4(15u)) * fall) >> vec4(5u))) >> (power & vec4(31u));
    let pairs = weights.xy + weights.zw;
    return sum + vec2((pairs.x >> SUM_SHIFT) + (pairs.y >> SUM_SHIFT), pairs.x + pairs.y);
}

// Scaling by a power of two is exact, and the conversion truncates as `scaled_logit` does.
fn plain_gaps(first: u32, raw: vec4<u32>) -> vec4<u32> {
    let bits = min(raw, vec4(LOWEST_PLAIN));
    let logits = bitcast<vec4<f32>>(vec4(widen(bits.x), widen(bits.y), widen(bits.z), widen(bits.w)));
    return first - vec4<u32>(vec4<i32>(logits * f32(1u << GAP_BITS)));
}

// For a tile with a plain first, and no NaN.
fn add_plain_octet(sum: vec2<u32>, first: u32, raw: Octet) -> vec2<u32> {
    let scaled = scaled_logit(first, i32(GAP_BITS));
    return add_gaps(add_gaps(sum, plain_gaps(scaled, raw.front)), plain_gaps(scaled, raw.back));
}

fn half_logit(key: u32) -> f32 {
    return bitcast<f32>(key_to_bits(max(key, KEY_LOWEST))) * 0.5;
}

fn is_plain(first: u32) -> bool {
    return abs(half_logit(first)) < PLAIN_LOGIT / 2.0;
}

// For any tile. Floats only tell whether a gap may have wrapped around, long after it weighs nothing.
fn weigh_with_care(row: Row, start: u32, first: u32, thread: u32) -> vec2<u32> {
    var sum = vec2(0u);
    for (var token = start + thread; token < min(start + TILE, row.vocab); token += THREADS) {
        let key = raw_key(row, token);
        let is_near = (key != KEY_MASKED) & (half_logit(first) - half_logit(key) < PLAIN_LOGIT / 2.0);
        let gap = scaled_logit(first, i32(GAP_BITS)) - scaled_logit(key, i32(GAP_BITS));
        sum = add_gaps(sum, vec4(select(NONE, gap, is_near), vec3(NONE)));
    }
    return sum;
}

// All threads make the call.
fn sum_of_tile(own: vec2<u32>, thread: u32) -> vec2<u32> {
    let lane = 1u + thread % LANE_SUMS;
    atomicAdd(&tile_sums[0][lane], own.x);
    atomicAdd(&tile_sums[1][lane], own.y);
    workgroupBarrier();
    if thread < 2u * LANE_SUMS {
        atomicAdd(&tile_sums[thread / LANE_SUMS][0], atomicLoad(&tile_sums[thread / LANE_SUMS][lane]));
    }
    workgroupBarrier();
    return vec2(atomicLoad(&tile_sums[0][0]), atomicLoad(&tile_sums[1][0]));
}

// The row's mass, from the sums that the scan left in `view.totals`. All threads make the call.
fn raw_mass(view: View, scale: Scale, thread: u32) -> U64 {
    var mass = U64_ZERO;
    if thread < view.scanners {
        let first = key_at(load_tile_best(view.bests + thread * TILE_BEST_WORDS).first);
        let high = shl64(U64(scratch[view.totals + 2u * thread], 0u), SUM_SHIFT);
        let sum = add64(high, U64(scratch[view.totals + 2u * thread + 1u] - high.x, 0u));
        let parts = exp2_parts(distance_of(scale, first));
        let product = mul64(sum, parts.x);
        const EXCESS = 2u * MANTISSA_BITS - WEIGHT_BITS;
        mass = shr64(U64(shr64(product.xy, EXCESS).x, shr64(product.yz, EXCESS).x), min(parts.y, 63u));
    }
    return workgroup_sum(mass, thread);
}
