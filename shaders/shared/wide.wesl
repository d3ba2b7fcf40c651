// Unsigned 64-bit integers, which WGSL lacks: x is the low word and y the high one.


alias U64 = vec2<u32>;

const U64_ZERO = U64(0u, 0u);
const U64_ONE = U64(1u, 0u);

fn add64(a: U64, b: U64) -> U64 {
    let low = a.x + b.x;
    return U64(low, a.y + b.y + u32(low < a.x));
}

fn sub64(a: U64, b: U64) -> U64 {
    return U64(a.x - b.x, a.y - b.y - u32(a.x < b.x));
}

fn less64(a: U64, b: U64) -> bool {
    return (a.y < b.y) | ((a.y == b.y) & (a.x < b.x));
}

fn max64(a: U64, b: U64) -> U64 {
    return select(a, b, less64(a, b));
}

fn min64(a: U64, b: U64) -> U64 {
    return select(b, a, less64(a, b));
}

// Drivers disagree on shifts by 32 or more, so no shift here goes that far. `count` is below 64.
fn shl64(a: U64, count: u32) -> U64 {
    let n = count & 31u;
    let low = a.x << n;
    return select(U64(low, (a.y << n) | ((a.x >> 1u) >> (31u - n))), U64(0u, low), count >= 32u);
}

fn shr64(a: U64, count: u32) -> U64 {
    let n = count & 31u;
    let high = a.y >> n;
    return select(U64((a.x >> n) | ((a.y << 1u) << (31u - n)), high), U64(high, 0u), count >= 32u);
}

fn leading_zeros64(a: U64) -> u32 {
    return countLeadingZeros(select(a.y, a.x, a.y == 0u)) + select(0u, 32u, a.y == 0u);
}

fn mul32(a: u32, b: u32) -> U64 {
    let low = (a & 0xffffu) * (b & 0xffffu);
    let middle = (a >> 16u) * (b & 0xffffu) + (low >> 16u);
    let other = (a & 0xffffu) * (b >> 16u) + (middle & 0xffffu);
    return U64((other << 16u) | (low & 0xffffu), (a >> 16u) * (b >> 16u) + (middle >> 16u) + (other >> 16u));
}

// The 96-bit product, lowest word first.
fn mul64(a: U64, b: u32) -> vec3<u32> {
    let low = mul32(a.x, b);
    return vec3(low.x, add64(mul32(a.y, b), U64(low.y, 0u)));
}

fn abs_diff(a: u32, b: u32) -> u32 {
    return max(a, b) - min(a, b);
}

fn count_bits64(a: U64) -> u32 {
    return countOneBits(a.x) + countOneBits(a.y);
}

// Moves the index in x past `width` bits if they hold no more than the y set bits still to pass.
fn pass_bits(search: vec2<u32>, word: u32, width: u32) -> vec2<u32> {
    let count = countOneBits((word >> search.x) & ((1u << width) - 1u));
    return select(search, vec2(search.x + width, search.y - count), count <= search.y);
}

// The index of the set bit that has `before` others below it.
fn nth_bit64(a: U64, before: u32) -> u32 {
    let low = countOneBits(a.x);
    let word = select(a.y, a.x, before < low);
    let byte = pass_bits(pass_bits(vec2(0u, select(before - low, before, before < low)), word, 16u), word, 8u);
    return pass_bits(pass_bits(pass_bits(byte, word, 4u), word, 2u), word, 1u).x + select(32u, 0u, before < low);
}
