// Monotone fixed-point powers and logarithms. Twin of src/math/fixed.rs.

fn mul_fraction(value: i32, fraction: u32) -> i32 {
    let high = value >> 16u;
    return high * i32(fraction >> 16u)
        + ((high * i32(fraction & 0xffffu)) >> 16u)
        + i32(((u32(value) & 0xffffu) * (fraction >> 16u)) >> 16u);
}

// `mul_fraction` of four values that are not negative.
fn mul_fractions(values: vec4<u32>, fraction: u32) -> vec4<u32> {
    let high = values >> vec4(16u);
    return high * (fraction >> 16u)
        + ((high * (fraction & 0xffffu)) >> vec4(16u))
        + (((values & vec4(0xffffu)) * (fraction >> 16u)) >> vec4(16u));
}

// Four at once, which lets a driver that runs on the CPU interleave their chains of products.
fn exp2_mantissas(bits: vec4<u32>) -> vec4<u32> {
    let x = 0u - bits;
    let coarse = (x >> vec4(16u)) & vec4(0xffu);
    let fine = x & vec4(0xffffu);
    var sum = (EXP2_TERM_0 * coarse + EXP2_TERM_1) * coarse + EXP2_TERM_2;
    sum = (sum >> vec4(8u)) * coarse + EXP2_TERM_3;
    sum = (sum >> vec4(8u)) * coarse + EXP2_TERM_4;
    let power = (1u << MANTISSA_BITS) + (((sum >> vec4(8u)) * coarse) >> vec4(2u));
    return power + (((power >> vec4(15u)) * ((fine * EXP2_SLOPE) >> vec4(16u))) >> vec4(9u));
}

fn exp2_halvings(bits: vec4<u32>) -> vec4<u32> {
    return (bits + ((1u << FRACTION_BITS) - 1u)) >> vec4(FRACTION_BITS);
}

// x is the mantissa and y the number of halvings still to apply.
fn exp2_parts(bits: u32) -> vec2<u32> {
    return vec2(exp2_mantissas(vec4(bits)).x, exp2_halvings(vec4(bits)).x);
}

fn weight(bits: u32) -> U64 {
    let parts = exp2_parts(bits);
    return shr64(shl64(U64(parts.x, 0u), WEIGHT_BITS - MANTISSA_BITS), min(parts.y, 63u));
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
