// Gumbel noise as a pure function of seed, position and token. Twin of src/math/noise.rs.

import package::abi::{
    BLOCK, FAR, FRACTION_BITS, LOG_FRACTION_BITS, NOISE_CEILING_BASE, STREAM_BLOCK, STREAM_TOKEN, THREEFRY_PARITY,
};
import package::shared::fixed::neg_log2;
import package::shared::wide::{U64, U64_ZERO, add64, max64, shr64};

fn threefry_round(x: vec2<u32>, rotation: u32) -> vec2<u32> {
    let sum = x.x + x.y;
    return vec2(sum, ((x.y << rotation) | (x.y >> (32u - rotation))) ^ sum);
}

fn threefry_rounds(x: vec2<u32>, r: vec4<u32>) -> vec2<u32> {
    return threefry_round(threefry_round(threefry_round(threefry_round(x, r.x), r.y), r.z), r.w);
}

fn threefry(key: vec2<u32>, counter: vec2<u32>) -> vec2<u32> {
    let odd = vec4(13u, 15u, 26u, 6u);
    let even = vec4(17u, 29u, 16u, 24u);
    let parity = key.x ^ key.y ^ THREEFRY_PARITY;
    var x = threefry_rounds(counter + key, odd) + vec2(key.y, parity + 1u);
    x = threefry_rounds(x, even) + vec2(parity, key.x + 2u);
    x = threefry_rounds(x, odd) + vec2(key.x, key.y + 3u);
    x = threefry_rounds(x, even) + vec2(key.y, parity + 4u);
    return threefry_rounds(x, odd) + vec2(parity, key.x + 5u);
}

fn uniform_of(random: U64) -> U64 {
    return U64((random.x & ~31u) | 16u, random.y);
}

fn exponential(random: U64) -> U64 {
    return neg_log2(uniform_of(random));
}

const LEAST_EXACT_VARIATE = U64(2u, 0u);
const GUMBEL_SHIFT = LOG_FRACTION_BITS - FRACTION_BITS - 32u;

fn gumbel(variate: U64) -> u32 {
    return neg_log2(max64(variate, LEAST_EXACT_VARIATE)).y >> GUMBEL_SHIFT;
}

// Converting a 24-bit integer is exact, and the result only prunes.
fn noise_ceiling(random_high: u32) -> u32 {
    let u = i32(~random_high >> 8u);
    return select((NOISE_CEILING_BASE - bitcast<u32>(f32(u))) << 1u, FAR, u == 0);
}

fn score(bits: u32, noise: u32) -> u32 {
    return FAR - bits + noise;
}

struct Noise {
    seed: U64,
    position: u32,
}

fn random_bits(noise: Noise, index: u32) -> U64 {
    return threefry(noise.seed, vec2(noise.position, index));
}

// A token's noise, from its block's random bits, and the block's and its own variates.
fn noise_from(token: u32, block_bits: U64, of_block: U64, of_token: U64) -> u32 {
    let holds_least = token % BLOCK == block_bits.x % BLOCK;
    return gumbel(add64(shr64(of_block, countTrailingZeros(BLOCK)), select(of_token, U64_ZERO, holds_least)));
}

// `noise_from` in a third of the code, for a path that is seldom taken: the block's variate, the
// token's and the noise share one logarithm.
fn token_noise(noise: Noise, token: u32) -> u32 {
    var logarithm: U64;
    var variate = U64_ZERO;
    var holds_least = false;
    for (var part = 0u; part < 3u; part++) {
        let bits = random_bits(noise, select(STREAM_TOKEN + token, STREAM_BLOCK + token / BLOCK, part == 0u));
        logarithm = neg_log2(select(uniform_of(bits), max64(variate, LEAST_EXACT_VARIATE), part == 2u));
        holds_least |= (part == 0u) & (token % BLOCK == bits.x % BLOCK);
        let own = select(logarithm, U64_ZERO, holds_least);
        variate = add64(variate, select(own, shr64(logarithm, countTrailingZeros(BLOCK)), part == 0u));
    }
    return logarithm.y >> GUMBEL_SHIFT;
}
