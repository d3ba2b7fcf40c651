// Monotone fixed-point powers and logarithms. Twin of src/math/fixed.rs.

fn mul_fraction(value: i32, fraction: u32) -> i32 {
    let high = value >> 16u;
    return high * i32(fraction >> 16u)
        + ((high * i32(fraction & 0xffffu)) >> 16u)
        + i32(((u32(value) & 0xffffu) * (fraction >> 16u)) >> 16u);
}

fn mul_fraction_roughly(value: i32, fraction: u32) -> i32 {
    return i32(((u32(value) >> 9u) * (fraction >> 16u)) >> 7u);
}

// x is a Q31 mantissa and y the number of halvings still to apply.
fn exp2_parts(bits: u32) -> vec2<u32> {
    let x = (0u - bits) << (32u - FRACTION_BITS);
    var sum = EXP2_TERM_1 + mul_fraction_roughly(EXP2_TERM_0, x);
    sum = EXP2_TERM_2 + mul_fraction_roughly(sum, x);
    sum = EXP2_TERM_3 + mul_fraction(sum, x);
    sum = EXP2_TERM_4 + mul_fraction(sum, x);
    return vec2(SIGN + u32(mul_fraction(sum, x)), (bits + ((1u << FRACTION_BITS) - 1u)) >> FRACTION_BITS);
}

fn weight(bits: u32) -> U64 {
    let parts = exp2_parts(bits);
    return shr64(shl64(U64(parts.x, 0u), WEIGHT_BITS - 31u), min(parts.y, 63u));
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
    let parts = exp2_parts(min(real_to_fixed(bits, i32(FRACTION_BITS)), SIGN));
    return real_new(U64(parts.x, 0u), -31 - i32(parts.y));
}
