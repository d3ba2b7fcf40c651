// The mass of many raw logits, in floats, at four operations a token. It only tells which side of a
// bound the exact mass lies on, and only beyond the margin given here.

import package::abi::{WEIGHT_BITS};
import package::shared::key::key_of;
import package::shared::real::real_from_key;
import package::shared::row::Row;
import package::shared::wide::{U64, shr64};

// Lower logits, and -inf, count as this, so that nothing overflows: -65,504, the lowest f16.
@if(F16) const RAW_LOWEST = 0xfbff0000u;
@else const RAW_LOWEST = 0xc77fe000u;
// Within these bounds on the first logit and the rate, the lowest logit is FAR from any that weighs.
const LARGEST_ROUGH_LOGIT = f32(1u << 15u);
const LEAST_ROUGH_RATE = 1.0 / f32(1u << 7u);
// In units in the last place, WGSL allows exp2 an error of 3 + 2d at a distance d, its argument adds
// 2d, and the mean distance is below 20. With the scan's second exp2, the exact weights' own error of
// 12 and a block's additions, that is under 128 for each of two estimates.
const LAST_PLACE = 1.0 / f32(1u << 23u);
const ROUNDING_MARGIN = 256.0 * LAST_PLACE;
// A thread makes one addition for each tile. Multiplying before subtracting rounds two products.
const TILE_MARGIN = 2.0 * LAST_PLACE;
const LOGIT_MARGIN = 4.0 * LAST_PLACE;
// WGSL may flush an f16 below 2^-14 to zero.
@if(F16) const FLUSH_MARGIN = 1.0 / f32(1u << 13u);
@else const FLUSH_MARGIN = 0.0;

@if(F16)
fn rough_logits(raw: vec4<u32>) -> vec4<f32> {
    return vec4(unpack2x16float(raw.x).y, unpack2x16float(raw.y).y, unpack2x16float(raw.z).y, unpack2x16float(raw.w).y);
}
@else
fn rough_logits(raw: vec4<u32>) -> vec4<f32> {
    return bitcast<vec4<f32>>(raw);
}

// In units of the weight of `first`, which is no lower than the logits. One that is not finite, or is
// below RAW_LOWEST, gives a weight to discard.
fn rough_weights(raw: vec4<u32>, first: f32, rate: f32) -> vec4<f32> {
    return exp2(fma(rough_logits(raw), vec4(rate), vec4(-first * rate)));
}

// Two rough masses differ by less than 2^-this of the larger from their exact values. 0 promises nothing.
fn rough_margin_bits(row: Row, first: f32, rate: f32) -> u32 {
    let size = min(abs(first), LARGEST_ROUGH_LOGIT);
    let share_near_zero = min(f32(row.vocab) * exp2(1.0 - min(size * rate, 64.0)), 1.0);
    let margin = ROUNDING_MARGIN + f32(row.tiles) * TILE_MARGIN + rate * (size * LOGIT_MARGIN + share_near_zero * FLUSH_MARGIN);
    let is_sound = (abs(first) < LARGEST_ROUGH_LOGIT) & (rate >= LEAST_ROUGH_RATE) & (margin < 1.0 / 8.0);
    return select(0u, 126u - (bitcast<u32>(margin) >> 23u), is_sound);
}

// In the units of exact weights.
fn fixed_mass(mass: f32) -> U64 {
    let value = real_from_key(key_of(bitcast<u32>(mass)));
    return shr64(U64(0u, value.mantissa), u32(min(32 - i32(WEIGHT_BITS) - value.exponent, 63)));
}
