//! Logits as ordered integers, and the rank order built on them.

/// A finite f32 as `KEY_ZERO` plus its signed magnitude, so that integer order is numeric order.
pub type Key = u32;

/// A token's position in the rank order: a higher place comes earlier.
pub type Place = u64;

pub const KEY_MASKED: Key = 0;
pub const KEY_ZERO: Key = 0x8000_0000;
pub const KEY_LOWEST: Key = KEY_ZERO - F32_LARGEST;
pub const SIGN: u32 = 0x8000_0000;
pub const F32_LARGEST: u32 = 0x7f7f_ffff;
pub const F32_INFINITY: u32 = 0x7f80_0000;
/// Ids have 20 bits and sit just below the key, which leaves no gap for a radix select to cross.
pub const ID_SHIFT: u32 = 12;

/// Reads f32 bits: NaN and −inf are masked, +inf is the largest finite value.
#[inline(always)]
pub fn key_of(bits: u32) -> Key {
    if bits > F32_INFINITY && !(SIGN..SIGN | F32_INFINITY).contains(&bits) {
        KEY_MASKED
    } else if bits >= SIGN {
        KEY_ZERO - (bits & !SIGN)
    } else {
        KEY_ZERO + bits.min(F32_LARGEST)
    }
}

/// Whether f32 bits are NaN or +inf.
#[inline(always)]
pub fn is_bad(bits: u32) -> bool {
    bits & !SIGN >= F32_INFINITY && bits != SIGN | F32_INFINITY
}

/// The f32 bits of an f16. Every step is exact.
#[inline(always)]
pub fn widen_f16(half: u16) -> u32 {
    let magnitude = u32::from(half & 0x7fff);
    let widened = match magnitude {
        0 => 0,
        1..0x400 => (magnitude as f32).to_bits() - (24 << 23),
        0x400..0x7c00 => (magnitude << 13) + (112 << 23),
        _ => (magnitude << 13) | F32_INFINITY,
    };
    widened | (u32::from(half & 0x8000) << 16)
}

pub fn key_from_f32(value: f32) -> Key {
    key_of(value.to_bits())
}

pub fn key_to_f32(key: Key) -> f32 {
    match key {
        KEY_MASKED => f32::NEG_INFINITY,
        KEY_ZERO.. => f32::from_bits(key - KEY_ZERO),
        _ => f32::from_bits(SIGN | (KEY_ZERO - key)),
    }
}

#[inline(always)]
pub fn place(key: Key, token: u32) -> Place {
    (u64::from(key) << 32) | u64::from(!token << ID_SHIFT)
}

#[inline(always)]
pub fn key_at(place: Place) -> Key {
    (place >> 32) as Key
}

#[inline(always)]
pub fn token_at(place: Place) -> u32 {
    !(place as u32) >> ID_SHIFT
}
