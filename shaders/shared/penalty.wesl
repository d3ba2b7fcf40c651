// IEEE f32 operations on keys, rounded to nearest even and saturating, and the penalties made of
// them. Twin of src/math/penalty.rs.

import package::abi::{KEY_ZERO, Penalties, SIGN};
import package::shared::real::{f32_parts, real_count, real_from_key, real_from_word, real_nearest, real_signed};
import package::shared::wide::{abs_diff, mul32};

// An f32 has only 24 bits, so a word holds the sum and its guard bits.
fn f32_add(a: u32, b: u32) -> u32 {
    let magnitudes = vec2(abs_diff(a, KEY_ZERO), abs_diff(b, KEY_ZERO));
    let large = f32_parts(max(magnitudes.x, magnitudes.y));
    let small = f32_parts(min(magnitudes.x, magnitudes.y));
    let gap = min(large.y - small.y, 31u);
    let shifted = (small.x << 7u) >> gap;
    let addend = shifted | u32((shifted << gap) != (small.x << 7u));
    let sum = (large.x << 7u) + select(addend, 0u - addend, (a ^ b) >= SIGN);
    let negative = select(a, b, magnitudes.x < magnitudes.y) < KEY_ZERO;
    return real_nearest(real_signed(real_from_word(sum, i32(large.y) - 157), negative));
}

fn f32_sub(a: u32, b: u32) -> u32 {
    return f32_add(a, 0u - b);
}

// One product serves both signs: that with the reciprocal gives the quotient, or one less.
fn apply_repetition(penalties: Penalties, key: u32) -> u32 {
    let x = real_from_key(key);
    let by = penalties.repetition;
    let divides = key > KEY_ZERO;
    let product = mul32(x.mantissa, select(by.mantissa, penalties.reciprocal, divides));
    let guess = product.y >> 4u;
    let divisor = by.mantissa >> 8u;
    let rest = (x.mantissa << 19u) - guess * divisor;
    let quotient = 2u * (guess + u32(rest >= divisor)) + u32((rest != 0u) & (rest != divisor));
    let word = select(product.y | u32(product.x != 0u), quotient, divides);
    let exponent = x.exponent + select(by.exponent + 32, -by.exponent - 28, divides);
    return real_nearest(real_signed(real_from_word(word, exponent), !divides));
}

// What frequency and presence take from a logit.
fn count_penalty(penalties: Penalties, count: u32) -> u32 {
    let times = real_count(count);
    let product = mul32(penalties.frequency.mantissa, times.mantissa);
    let size = real_from_word(product.y | u32(product.x != 0u), penalties.frequency.exponent + times.exponent + 32);
    let amount = f32_add(penalties.presence, real_nearest(real_signed(size, penalties.frequency.negative != 0u)));
    return select(KEY_ZERO, amount, count != 0u);
}
