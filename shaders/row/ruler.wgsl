// Weighing many tokens of a row quickly.

// What gives an ordinary row's weights straight from the bits of its logits, with no key between.
struct Ruler {
    scale: Scale,
    // A logit can weigh something if its bits are at most `span` above `low`.
    low: u32,
    span: u32,
    // No such logit has a higher exponent. At this one, a significand of 31 bits is the scaled logit
    // but for `raise` doublings.
    exponent: u32,
    raise: u32,
}

fn ruler_new(scale: Scale) -> Ruler {
    let last = key_in_reach(scale, real_from_word(2u * WEIGHT_BITS + 1u, -1));
    let low = select(0u, key_to_bits(last), last > KEY_ZERO);
    let high = select(key_to_bits(last) | SIGN, key_to_bits(scale.first), last > KEY_ZERO);
    let filling = u32(157 - scale.shift);
    let exponent = max(max(abs_diff(scale.first, KEY_ZERO), abs_diff(last, KEY_ZERO)) >> 23u, filling);
    return Ruler(scale, low, high - low, exponent, exponent - filling);
}

// Neither the temperature nor the first logit is absurd.
fn is_ordinary(ruler: Ruler) -> bool {
    return (ruler.scale.shift >= 0) & (ruler.raise < 32u);
}

fn can_weigh(ruler: Ruler, bits: vec4<u32>) -> vec4<bool> {
    return bits - ruler.low <= vec4(ruler.span);
}

// The masses of four tokens as floats, in units of the first token's. They only prune.
//
// WGSL allows exp2 an error of 91 units in the last place here, its argument adds as much, and a
// thread's 520 additions one each. That is under 1e-4, so two estimates fit a margin of 2^-ESTIMATE_BITS.
fn quad_estimate(ruler: Ruler, bits: vec4<u32>, counts: vec4<bool>) -> vec4<f32> {
    let gaps = bitcast<vec4<f32>>(bits) - bitcast<f32>(key_to_bits(ruler.scale.first));
    // Setting the sign changes nothing, but keeps a compiler from multiplying before it subtracts.
    let below = bitcast<vec4<f32>>(bitcast<vec4<u32>>(gaps) | vec4(SIGN));
    return select(vec4(0.0), exp2(below * bitcast<f32>(key_to_bits(real_nearest(ruler.scale.rate)))), counts);
}

fn estimate_to_mass(estimate: f32) -> U64 {
    let value = real_from_key(key_of(bitcast<u32>(estimate)));
    return shr64(U64(0u, value.mantissa), u32(min(32 - i32(WEIGHT_BITS) - value.exponent, 63)));
}
