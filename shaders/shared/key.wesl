// Logits as ordered integers, and the rank order built on them. Twin of src/math/key.rs.

import package::abi::{F32_INFINITY, F32_LARGEST, ID_SHIFT, KEY_LOWEST, KEY_MASKED, KEY_ZERO, SIGN};
import package::shared::wide::U64;

alias Place = U64;

fn key_of(bits: u32) -> u32 {
    let key = select(bits | SIGN, 0u - bits, bits >= SIGN);
    let is_unmasked = key - KEY_LOWEST <= KEY_ZERO + F32_INFINITY - KEY_LOWEST;
    return select(KEY_MASKED, min(key, KEY_ZERO + F32_LARGEST), is_unmasked);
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
