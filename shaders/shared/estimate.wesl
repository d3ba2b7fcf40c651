// Distances and masses in floats. They only prune, within the margins given here.

import package::abi::{FAR, FRACTION_BITS, KEY_ZERO, SIGN, WEIGHT_BITS};
import package::shared::distance::Scale;
import package::shared::key::{key_of, key_to_bits};
import package::shared::real::real_from_key;
import package::shared::wide::{U64, shr64};

// Three operations, each off by a unit in the last place at most, give a distance below 64 bits.
// That is 2^9 units of a score, and the exact distance is truncated by under 8 more.
const DISTANCE_MARGIN = 1u << 10u;
// WGSL allows exp2 an error of 91 units in the last place here, its argument adds as much, and a
// thread's 400 additions one each. That is under 1e-4, so two estimates differ by less than this
// power of two from their exact masses.
const ESTIMATE_MARGIN_BITS = 12u;
// Below this rate, gaps between logits that matter could overflow.
const LOWEST_RATE_EXPONENT = -100 - 31;

struct FloatScale {
    // If not, every distance comes out as 0.
    is_sound: bool,
    low: u32,
    high: u32,
    first: f32,
    rate: f32,
}

fn float_scale_new(scale: Scale) -> FloatScale {
    let is_sound = scale.rate.exponent >= LOWEST_RATE_EXPONENT;
    // The mantissa's top bit adds the last 1 to the biased exponent.
    let rate = (u32(max(scale.rate.exponent, LOWEST_RATE_EXPONENT) + 31 + 126) << 23u) + (scale.rate.mantissa >> 8u);
    let low = select(scale.first, scale.near, is_sound);
    return FloatScale(is_sound, low, scale.first, bitcast<f32>(key_to_bits(scale.first)), bitcast<f32>(rate));
}

// In bits, below 128. Keys that are not near the first count as the farthest that is.
fn float_distances(scale: FloatScale, keys: vec4<u32>) -> vec4<f32> {
    let near = clamp(keys, vec4(scale.low), vec4(scale.high));
    let logits = bitcast<vec4<f32>>(select(vec4(0u) - near, near ^ vec4(SIGN), near >= vec4(KEY_ZERO)));
    // Clearing the sign changes nothing, but keeps a compiler from multiplying before it subtracts.
    return bitcast<vec4<f32>>(bitcast<vec4<u32>>(scale.first - logits) & vec4(~SIGN)) * scale.rate;
}

// No token with these keys and these ceilings on its noise scores more.
fn score_ceilings(scale: FloatScale, keys: vec4<u32>, ceilings: vec4<u32>) -> vec4<u32> {
    let distances = min(float_distances(scale, keys) * f32(1u << FRACTION_BITS), vec4(f32(FAR)));
    return (FAR + DISTANCE_MARGIN) + ceilings - vec4<u32>(vec4<i32>(distances));
}

// In units of the first token's weight. `counts` must leave out keys that are not near.
fn float_weights(scale: FloatScale, keys: vec4<u32>, counts: vec4<bool>) -> vec4<f32> {
    return select(vec4(0.0), exp2(-float_distances(scale, keys)), counts);
}

fn float_mass(weights: vec4<f32>) -> U64 {
    let value = real_from_key(key_of(bitcast<u32>(weights.x + weights.y + weights.z + weights.w)));
    return shr64(U64(0u, value.mantissa), u32(min(32 - i32(WEIGHT_BITS) - value.exponent, 63)));
}
