// How far a logit lies below the first token still kept. Twin of src/math/distance.rs.

import package::abi::{FAR, FRACTION_BITS, KEY_ZERO, Real, SIGN};
import package::shared::fixed::mul_fraction;
import package::shared::real::{
    LN_2, f32_parts, real_add, real_div, real_from_key, real_mul, real_nearest, real_neg, real_sub, real_to_key,
};

fn key_within(first: u32, gap: Real) -> u32 {
    return real_to_key(real_sub(real_from_key(first), gap), true);
}

// Where it is shifted out whole, a logit is so large that only its equals are near it.
fn scaled_logit(key: u32, shift: i32) -> u32 {
    let value = i32(key - KEY_ZERO);
    let parts = f32_parts(u32(abs(value)));
    let left = i32(parts.y) + (shift - 150);
    return ((parts.x << u32(clamp(left, 0, 31))) >> u32(clamp(-left, 0, 31))) * u32(sign(value));
}

struct Scale {
    first: u32,
    rate: Real,
    shift: i32,
    first_scaled: u32,
    near: u32,
}

fn shift_of(rate: Real) -> i32 {
    return rate.exponent + 32 + i32(FRACTION_BITS);
}

// How far below the first a logit is still near.
fn near_gap(rate: Real) -> Real {
    return Real(SIGN, -shift_of(rate), 0u);
}

fn scale_with(first: u32, rate: Real, near: u32) -> Scale {
    return Scale(first, rate, shift_of(rate), scaled_logit(first, shift_of(rate)), near);
}

// `rate` is log2(e) over the temperature.
fn scale_new(first: u32, rate: Real) -> Scale {
    return scale_with(first, rate, key_within(first, near_gap(rate)));
}

fn distance_of(scale: Scale, key: u32) -> u32 {
    let gap = scale.first_scaled - scaled_logit(key, scale.shift);
    let bits = u32(mul_fraction(i32(min(gap, ~SIGN)), scale.rate.mantissa));
    return select(min(bits, FAR), FAR, key < scale.near);
}

fn distances_of(scale: Scale, keys: vec4<u32>) -> vec4<u32> {
    return vec4(distance_of(scale, keys.x), distance_of(scale, keys.y), distance_of(scale, keys.z), distance_of(scale, keys.w));
}

fn surprise(scale: Scale, key: u32, total: Real) -> Real {
    return real_add(real_mul(real_sub(real_from_key(scale.first), real_from_key(key)), scale.rate), total);
}

fn logprob(scale: Scale, key: u32, total: Real) -> u32 {
    return real_nearest(real_mul(real_neg(surprise(scale, key, total)), LN_2));
}

fn key_in_reach(scale: Scale, reach: Real) -> u32 {
    return select(key_within(scale.first, real_div(reach, scale.rate)), scale.first + 1u, reach.negative != 0u);
}
