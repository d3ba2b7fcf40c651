// Logits as ordered integers, and the rank order built on them. Twin of src/math/key.rs.

alias Place = U64;

fn key_of(bits: u32) -> u32 {
    let magnitude = bits & ~SIGN;
    let negative = bits >= SIGN;
    let key = select(KEY_ZERO + min(magnitude, F32_LARGEST), KEY_ZERO - magnitude, negative);
    return select(key, KEY_MASKED, magnitude + u32(negative) > F32_INFINITY);
}

fn is_bad(bits: u32) -> bool {
    return ((bits & ~SIGN) >= F32_INFINITY) & (bits != (SIGN | F32_INFINITY));
}

// The f32 bits of the f16 in the top half of `word`. Converting a 10-bit integer is exact.
fn widen_f16(word: u32) -> u32 {
    let magnitude = (word >> 16u) & 0x7fffu;
    let subnormal = max(bitcast<u32>(f32(i32(magnitude))), 24u << 23u) - (24u << 23u);
    let normal = (magnitude << 13u) + select(112u << 23u, 224u << 23u, magnitude >= 0x7c00u);
    return select(normal, subnormal, magnitude < 0x400u) | (word & SIGN);
}

fn key_to_bits(key: u32) -> u32 {
    let bits = select(key - KEY_ZERO, SIGN | (KEY_ZERO - key), key < KEY_ZERO);
    return select(bits, SIGN | F32_INFINITY, key == KEY_MASKED);
}

fn place(key: u32, token: u32) -> Place {
    return Place(~token << ID_SHIFT, key);
}

fn key_at(at: Place) -> u32 {
    return at.y;
}

fn token_at(at: Place) -> u32 {
    return ~at.x >> ID_SHIFT;
}

// The last place that has this key.
fn floor_of(key: u32) -> Place {
    return Place(0u, key);
}
