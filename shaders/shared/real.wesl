// A software float that rounds to odd. Twin of src/math/real.rs.

import package::abi::{F32_LARGEST, KEY_ZERO, LN_2_MANTISSA, LOG2_E_MANTISSA, Real, SIGN, ZERO_EXPONENT};
import package::shared::wide::{U64, abs_diff, add64, leading_zeros64, less64, mul32, shl64, shr64, sub64};

const REAL_ZERO = Real(0u, ZERO_EXPONENT, 0u);
const REAL_ONE = Real(SIGN, -31, 0u);
const REAL_HALF = Real(SIGN, -32, 0u);
const LOG2_E = Real(LOG2_E_MANTISSA, -31, 0u);
const LN_2 = Real(LN_2_MANTISSA, -32, 0u);

fn real_new(value: U64, exponent: i32) -> Real {
    let zeros = leading_zeros64(value);
    let aligned = shl64(value, zeros & 63u);
    let moved = select(exponent + 32 - i32(zeros), ZERO_EXPONENT, zeros == 64u);
    return Real(aligned.y | u32(aligned.x != 0u), moved, 0u);
}

fn real_from_word(value: u32, exponent: i32) -> Real {
    let zeros = countLeadingZeros(value);
    return Real(value << (zeros & 31u), select(exponent - i32(zeros), ZERO_EXPONENT, value == 0u), 0u);
}

fn real_count(count: u32) -> Real {
    return real_from_word(count, 0);
}

fn real_signed(a: Real, negative: bool) -> Real {
    return Real(a.mantissa, a.exponent, u32(negative & (a.mantissa != 0u)));
}

fn real_select(otherwise: Real, chosen: Real, choose: bool) -> Real {
    return Real(
        select(otherwise.mantissa, chosen.mantissa, choose),
        select(otherwise.exponent, chosen.exponent, choose),
        select(otherwise.negative, chosen.negative, choose),
    );
}

// The significand of an f32's magnitude, and the biased exponent that goes with it.
fn f32_parts(magnitude: u32) -> vec2<u32> {
    let biased = max(magnitude >> 23u, 1u);
    return vec2(magnitude - ((biased - 1u) << 23u), biased);
}

fn real_from_key(key: u32) -> Real {
    let parts = f32_parts(abs_diff(key, KEY_ZERO));
    return real_signed(real_from_word(parts.x, i32(parts.y) - 150), key < KEY_ZERO);
}

// Rounds to an f32, up or else to nearest even, saturating at the largest finite magnitude.
fn real_to_key(a: Real, up: bool) -> u32 {
    let biased = a.exponent + 158;
    let dropped = u32(max(9 - biased, 8));
    let kept = (a.mantissa >> 1u) >> min(dropped - 1u, 31u);
    let rest = select(a.mantissa << ((32u - dropped) & 31u), min(a.mantissa, 1u), dropped > 32u);
    let grows = select((rest | (kept & 1u)) > SIGN, (rest != 0u) & (a.negative == 0u), up);
    let magnitude = min((u32(clamp(biased, 1, 255) - 1) << 23u) + kept + u32(grows), F32_LARGEST);
    return select(KEY_ZERO + magnitude, KEY_ZERO - magnitude, a.negative != 0u);
}

fn real_nearest(a: Real) -> u32 {
    return real_to_key(a, false);
}

fn real_to_fixed(a: Real, bits: i32) -> u32 {
    let shift = a.exponent + bits;
    return select(select(0u, a.mantissa >> (u32(-shift) & 31u), shift > -32), 0xffffffffu, shift > 0);
}

fn real_neg(a: Real) -> Real {
    return real_signed(a, a.negative == 0u);
}

fn real_add(a: Real, b: Real) -> Real {
    let swap = (a.exponent < b.exponent) | ((a.exponent == b.exponent) & (a.mantissa < b.mantissa));
    let large = real_select(a, b, swap);
    let small = real_select(b, a, swap);
    let gap = u32(min(large.exponent - small.exponent, 63));
    let whole = U64(small.mantissa << 31u, small.mantissa >> 1u);
    let shifted = shr64(whole, gap);
    let addend = U64(shifted.x | u32(any(shl64(shifted, gap) != whole)), shifted.y);
    let base = U64(large.mantissa << 31u, large.mantissa >> 1u);
    let sum = select(sub64(base, addend), add64(base, addend), large.negative == small.negative);
    return real_signed(real_new(sum, large.exponent - 31), large.negative != 0u);
}

fn real_sub(a: Real, b: Real) -> Real {
    return real_add(a, real_neg(b));
}

fn real_mul(a: Real, b: Real) -> Real {
    return real_signed(real_new(mul32(a.mantissa, b.mantissa), a.exponent + b.exponent), a.negative != b.negative);
}

// One step of long division: x is the quotient so far and y the remainder.
fn divide_bit(division: vec2<u32>, divisor: u32) -> vec2<u32> {
    let lack = divisor - division.y;
    let fits = division.y >= lack;
    return vec2(division.x * 2u + u32(fits), select(division.y * 2u, division.y - lack, fits));
}

fn divide_4_bits(division: vec2<u32>, d: u32) -> vec2<u32> {
    return divide_bit(divide_bit(divide_bit(divide_bit(division, d), d), d), d);
}

fn divide_16_bits(division: vec2<u32>, d: u32) -> vec2<u32> {
    return divide_4_bits(divide_4_bits(divide_4_bits(divide_4_bits(division, d), d), d), d);
}

// `remainder * 2^32 / d`, and what remains.
fn divide_32_bits(remainder: u32, d: u32) -> vec2<u32> {
    return divide_16_bits(divide_16_bits(vec2(0u, remainder), d), d);
}

fn real_div(a: Real, b: Real) -> Real {
    let whole = u32(a.mantissa >= b.mantissa);
    let end = divide_32_bits(a.mantissa - whole * b.mantissa, b.mantissa);
    let quotient = U64((end.x << 1u) | u32(end.y != 0u), (whole << 1u) | (end.x >> 31u));
    return real_signed(real_new(quotient, a.exponent - b.exponent - 33), a.negative != b.negative);
}

fn real_is_below(a: Real, b: Real) -> bool {
    return real_sub(a, b).negative != 0u;
}

fn real_max(a: Real, b: Real) -> Real {
    return real_select(a, b, real_is_below(a, b));
}

fn real_sqrt(a: Real) -> Real {
    let shift = 32 - (a.exponent & 1);
    let square = shl64(U64(a.mantissa, 0u), u32(shift));
    var root = 0u;
    for (var bit = SIGN; bit != 0u; bit >>= 1u) {
        root |= select(bit, 0u, less64(square, mul32(root | bit, root | bit)));
    }
    return real_new(U64(root, 0u), (a.exponent - shift) >> 1u);
}
