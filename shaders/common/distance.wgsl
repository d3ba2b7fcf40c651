// How far a logit lies below the first token still kept. Twin of src/math/distance.rs.

fn key_within(first: u32, gap: Real) -> u32 {
    return real_to_key(real_sub(real_from_key(first), gap), true);
}

fn scaled_logit(key: u32, shift: i32) -> u32 {
    let parts = f32_parts(abs_diff(key, KEY_ZERO));
    let significand = parts.x;
    let left = i32(parts.y) + (shift - 150);
    let raised = select(0u, significand << (u32(left) & 31u), left < 32);
    let scaled = select(raised, significand >> min(u32(-left), 31u), left < 0);
    return select(scaled, 0u - scaled, key < KEY_ZERO);
}

struct Scale {
    first: u32,
    rate: Real,
    shift: i32,
    first_scaled: u32,
    near: u32,
}

fn scale_new(first: u32, temperature: Real) -> Scale {
    let rate = real_div(LOG2_E, temperature);
    let shift = rate.exponent + 32 + i32(FRACTION_BITS);
    return Scale(first, rate, shift, scaled_logit(first, shift), key_within(first, Real(SIGN, -shift, 0u)));
}

fn distance_of(scale: Scale, key: u32) -> u32 {
    let gap = scale.first_scaled - scaled_logit(key, scale.shift);
    let bits = u32(mul_fraction(i32(min(gap, ~SIGN)), scale.rate.mantissa));
    return select(min(bits, FAR), FAR, key < scale.near);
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
