// Flags, bitmasks and vectors of four.

const LANES = vec4(0u, 1u, 2u, 3u);
const ALL_BITS = 0xffffffffu;
// As a fraction of 2^32. The high bits of its multiples spread any run of numbers evenly.
const GOLDEN_RATIO = 0x9e3779b1u;

fn has(flags: u32, flag: u32) -> bool {
    return (flags & flag) != 0u;
}

// The lowest `count` bits, or all of them.
fn low_bits(count: u32) -> u32 {
    return select(ALL_BITS, (1u << (count % 32u)) - 1u, count < 32u);
}

// Four flags as the bits from `shift` up.
fn pack_flags(flags: vec4<bool>, shift: u32) -> u32 {
    let bits = select(vec4(0u), vec4(1u << shift) << LANES, flags);
    return bits.x | bits.y | bits.z | bits.w;
}

fn unpack_flags(bits: u32, shift: u32) -> vec4<bool> {
    return (vec4(bits) & (vec4(1u << shift) << LANES)) != vec4(0u);
}

fn max4(values: vec4<u32>) -> u32 {
    return max(max(values.x, values.y), max(values.z, values.w));
}

fn min4(values: vec4<u32>) -> u32 {
    return min(min(values.x, values.y), min(values.z, values.w));
}

fn sum4(values: vec4<u32>) -> u32 {
    return values.x + values.y + values.z + values.w;
}

fn float_sum4(values: vec4<f32>) -> f32 {
    return values.x + values.y + values.z + values.w;
}

// Component `index % 4`. A dynamic index would put the vector in memory on some drivers.
fn component(values: vec4<u32>, index: u32) -> u32 {
    let pair = select(values.xy, values.zw, (index & 2u) != 0u);
    return select(pair.x, pair.y, (index & 1u) != 0u);
}
