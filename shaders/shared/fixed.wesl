// Monotone fixed-point powers and logarithms. Twin of src/math/fixed.rs.

import package::abi::{
    EXP2_SLOPE, EXP2_TERM_0, EXP2_TERM_1, EXP2_TERM_2, EXP2_TERM_3, EXP2_TERM_4, FRACTION_BITS, LOG2_TERM_0,
    LOG2_TERM_1, LOG2_TERM_2, LOG2_TERM_3, LOG2_TERM_4, LOG2_TERM_5, LOG2_TERM_6, LOG2_TERM_7, LOG_FRACTION_BITS,
    MANTISSA_BITS, Real, SIGN, WEIGHT_BITS,
};
import package::shared::real::{LN_2, real_add, real_count, real_mul, real_new, real_signed, real_sub, real_to_fixed};
import package::shared::wide::{U64, U64_ONE, U64_ZERO, leading_zeros64, mul64, shl64, shr64, sub64};

fn mul_fraction(value: i32, fraction: u32) -> i32 {
    let high = value >> 16u;
    return high * i32(fraction >> 16u)
        + ((high * i32(fraction & 0xffffu)) >> 16u)
        + i32(((u32(value) & 0xffffu) * (fraction >> 16u)) >> 16u);
}

// Which of 256 steps a distance's fraction falls in.
fn step_of(bits: u32) -> u32 {
    return ((0u - bits) >> 16u) & 0xffu;
}

fn power_of(coarse: u32) -> u32 {
    var sum = (EXP2_TERM_0 * coarse + EXP2_TERM_1) * coarse + EXP2_TERM_2;
    sum = (sum >> 8u) * coarse + EXP2_TERM_3;
    sum = (sum >> 8u) * coarse + EXP2_TERM_4;
    return (1u << MANTISSA_BITS) + (((sum >> 8u) * coarse) >> 2u);
}

// `power` is that of the distance's step.
fn parts_from(power: u32, bits: u32) -> vec2<u32> {
    let rise = ((power >> 15u) * ((((0u - bits) & 0xffffu) * EXP2_SLOPE) >> 16u)) >> 9u;
    return vec2(power + rise, (bits + ((1u << FRACTION_BITS) - 1u)) >> FRACTION_BITS);
}

// x is the mantissa and y the number of halvings still to apply.
fn exp2_parts(bits: u32) -> vec2<u32> {
    return parts_from(power_of(step_of(bits)), bits);
}

// A mantissa is below 2^31, so a shift by 31 leaves nothing of it.
fn weight_of(parts: vec2<u32>) -> U64 {
    let left = i32(WEIGHT_BITS - MANTISSA_BITS) - i32(parts.y);
    return U64((parts.x << u32(max(left, 0))) >> u32(clamp(-left, 0, 31)), parts.x >> u32(min(32 - left, 31)));
}

fn weight(bits: u32) -> U64 {
    return weight_of(exp2_parts(bits));
}

fn neg_log2(fraction: U64) -> U64 {
    let halvings = leading_zeros64(sub64(fraction, U64_ONE));
    let shortfall = sub64(U64_ZERO, shl64(fraction, halvings));
    let x = (shortfall.y << 1u) & ~0xffu;
    var slope = LOG2_TERM_1 + mul_fraction(LOG2_TERM_0, x);
    slope = LOG2_TERM_2 + mul_fraction(slope, x);
    slope = LOG2_TERM_3 + mul_fraction(slope, x);
    slope = LOG2_TERM_4 + mul_fraction(slope, x);
    slope = LOG2_TERM_5 + mul_fraction(slope, x);
    slope = LOG2_TERM_6 + mul_fraction(slope, x);
    slope = LOG2_TERM_7 + mul_fraction(slope, x);
    let rest = shr64(mul64(shortfall, u32(slope)).yz, 62u - LOG_FRACTION_BITS);
    return U64(rest.x, rest.y + (halvings << (LOG_FRACTION_BITS - 32u)));
}

fn real_log2(value: Real) -> Real {
    let ceiling = value.exponent + 32;
    let whole = real_signed(real_count(u32(abs(ceiling))), ceiling < 0);
    return real_sub(whole, real_new(neg_log2(U64(0u, value.mantissa)), -i32(LOG_FRACTION_BITS)));
}

fn real_exp2_neg(bits: Real) -> Real {
    let capped = min(real_to_fixed(bits, i32(FRACTION_BITS)), SIGN);
    let parts = exp2_parts(capped);
    let guess = real_new(U64(parts.x, 0u), -i32(MANTISSA_BITS + parts.y));
    let excess = real_add(real_log2(guess), real_new(U64(capped, 0u), -i32(FRACTION_BITS)));
    return real_sub(guess, real_mul(guess, real_mul(excess, LN_2)));
}
