// Distances and noise in floats. They only prune, within the margins given here.

import package::abi::{
    BLOCK, FAR, FRACTION_BITS, KEY_LOWEST, KEY_MASKED, KEY_ZERO, LOG_FRACTION_BITS, NOISE_CEILING_BASE, NONE, Real,
    SIGN,
};
import package::shared::distance::Scale;
import package::shared::key::{key_of, key_to_bits};
import package::shared::noise::noise_ceiling;
import package::shared::wide::U64;

// In units of a score. A distance or a noise is below 2^31 of them, and comes from a few operations
// that WGSL allows eight units in the last place together. That makes 2^11.
const SCORE_MARGIN = 1u << 12u;
// WGSL allows log2 an error of 2^-21 near 1, and rounding its argument adds less.
const VARIATE_MARGIN = 1.0 / f32(1u << 20u);
// A float holds the top 24 bits of a uniform, and a block's ceiling holds 17 of those.
const UNIFORM_STEP = 1.0 / f32(1u << 24u);
const CEILING_STEP = 1.0 / f32(1u << 17u);
// No uniform is below 2^-60, and no variate below 2^-57 differs from that.
const LEAST_UNIFORM = 1.0 / (f32(1u << 30u) * f32(1u << 30u));
const LEAST_VARIATE = 8.0 * LEAST_UNIFORM;
// Below this rate, gaps between logits that matter could overflow.
const LOWEST_RATE_EXPONENT = -90 - 31;

struct FloatScale {
    // Whether the rate is within floats' range. If not, every distance comes out as 0.
    is_sound: bool,
    low: u32,
    high: u32,
    first: f32,
    rate: f32,
}

fn float_rate(rate: Real) -> f32 {
    // The mantissa's top bit adds the last 1 to the biased exponent.
    return bitcast<f32>((u32(max(rate.exponent, LOWEST_RATE_EXPONENT) + 31 + 126) << 23u) + (rate.mantissa >> 8u));
}

fn float_scale_new(scale: Scale) -> FloatScale {
    let is_sound = scale.rate.exponent >= LOWEST_RATE_EXPONENT;
    let low = select(scale.first, scale.near, is_sound);
    return FloatScale(is_sound, low, scale.first, bitcast<f32>(key_to_bits(scale.first)), float_rate(scale.rate));
}

// None of the keys is masked.
fn key_logits(keys: vec4<u32>) -> vec4<f32> {
    return bitcast<vec4<f32>>(select(vec4(0u) - keys, keys ^ vec4(SIGN), keys >= vec4(KEY_ZERO)));
}

// In bits, below 128. Keys that are not near the first count as the farthest that is.
fn float_distances(scale: FloatScale, keys: vec4<u32>) -> vec4<f32> {
    let logits = key_logits(clamp(keys, vec4(scale.low), vec4(scale.high)));
    // Clearing the sign changes nothing, but keeps a compiler from multiplying before it subtracts.
    return bitcast<vec4<f32>>(bitcast<vec4<u32>>(scale.first - logits) & vec4(~SIGN)) * scale.rate;
}

// No token with these keys and these ceilings on its noise scores more.
fn score_ceilings(scale: FloatScale, keys: vec4<u32>, ceilings: vec4<u32>) -> vec4<u32> {
    let distances = min(float_distances(scale, keys) * f32(1u << FRACTION_BITS), vec4(f32(FAR)));
    return (FAR + SCORE_MARGIN) + ceilings - vec4<u32>(vec4<i32>(distances));
}

// About the key at this distance. It is off by one, and by less than SCORE_MARGIN of distance.
fn key_near_distance(scale: FloatScale, distance: u32) -> u32 {
    return key_of(bitcast<u32>(scale.first - f32(distance) / (scale.rate * f32(1u << FRACTION_BITS))));
}

// No token at this distance or less has a lower key.
fn least_key_within(scale: FloatScale, distance: u32) -> u32 {
    let key = max(key_near_distance(scale, distance + SCORE_MARGIN), 1u) - 1u;
    return select(KEY_MASKED, key, scale.is_sound & (distance < FAR));
}

// No token at this distance or more has this key or a higher one.
fn key_before(scale: FloatScale, distance: u32) -> u32 {
    let key = max(key_near_distance(scale, min(distance, FAR) - SCORE_MARGIN), KEY_LOWEST) + 2u;
    return select(NONE, key, scale.is_sound & (distance > SCORE_MARGIN));
}

// No lower key lets a token with this ceiling on its noise score as much as the bar.
fn least_contending_key(scale: FloatScale, ceiling: u32, bar: u32) -> u32 {
    return least_key_within(scale, FAR + ceiling - min(bar, FAR + ceiling));
}

// An upper bound on the noise of a block's tokens. Its low bits say which token has the most noise,
// and the rest still give that noise closely.
fn block_ceiling(bits: U64) -> u32 {
    return (noise_ceiling(bits.y) | (2u * BLOCK - 1u)) + 1u + bits.x % BLOCK;
}

// The range of a variate whose uniform lies in this range, from the top down.
fn variate_range(uniforms: vec2<f32>) -> vec2<f32> {
    return max(vec2(-VARIATE_MARGIN, VARIATE_MARGIN) - log2(max(uniforms, vec2(LEAST_UNIFORM))), vec2(0.0));
}

// The range of a token's noise, from its block's ceiling and the top word of its own random bits.
fn noise_range(token: u32, ceiling: u32, own_bits: u32) -> vec2<u32> {
    let shortfall = bitcast<f32>(NOISE_CEILING_BASE - (ceiling & ~(2u * BLOCK - 1u)) / 2u) * UNIFORM_STEP;
    let of_block = variate_range(1.0 - vec2(shortfall, shortfall * (1.0 + CEILING_STEP) + UNIFORM_STEP));
    let of_token = variate_range((vec2(1.0, 0.0) + f32(own_bits >> 8u)) * UNIFORM_STEP);
    let variate = of_block / f32(BLOCK) + select(of_token, vec2(0.0), token % BLOCK == ceiling % BLOCK);
    let noise = f32(64u - LOG_FRACTION_BITS) - log2(clamp(variate.yx, vec2(LEAST_VARIATE), vec2(63.0)));
    return vec2<u32>(noise * f32(1u << FRACTION_BITS)) + vec2(0u, 2u * SCORE_MARGIN) - SCORE_MARGIN;
}

// An upper bound on the noise of any other token of a block, from its own random bits.
fn own_ceiling(own_bits: u32) -> u32 {
    let ceiling = noise_ceiling(own_bits);
    return ceiling - select(countTrailingZeros(BLOCK) << FRACTION_BITS, 0u, ceiling == FAR);
}

// In units of the first token's weight. Keys that are not near weigh next to nothing.
fn float_weights(scale: FloatScale, keys: vec4<u32>, counts: vec4<bool>) -> vec4<f32> {
    return select(vec4(0.0), exp2(-float_distances(scale, keys)), counts);
}
