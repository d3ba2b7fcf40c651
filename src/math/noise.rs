//! Gumbel noise as a pure function of seed, position and token, made block by block.

use super::distance::FAR;
use super::fixed::{FRACTION_BITS, LOG_FRACTION_BITS, neg_log2};

/// Tokens that share a least exponential, a mask word and a maximum.
pub const BLOCK: u32 = 32;
/// The counter's second word is a stream plus an index below 2^28.
pub const STREAM_BLOCK: u32 = 0;
pub const STREAM_TOKEN: u32 = 1 << 28;
pub const STREAM_COIN: u32 = 2 << 28;
const STREAM_CHOICE: u32 = 3 << 28;
pub const THREEFRY_PARITY: u32 = 0x1bd1_1bda;

/// Threefry-2x32 with 20 rounds (Salmon, Moraes, Dror and Shaw, 2011).
#[inline(always)]
pub fn threefry(key: [u32; 2], counter: [u32; 2]) -> [u32; 2] {
    const ROTATIONS: [[u32; 4]; 2] = [[13, 15, 26, 6], [17, 29, 16, 24]];
    let keys = [key[0], key[1], key[0] ^ key[1] ^ THREEFRY_PARITY];
    let (mut a, mut b) = (counter[0].wrapping_add(key[0]), counter[1].wrapping_add(key[1]));
    for group in 1..6 {
        for rotation in ROTATIONS[(group - 1) % 2] {
            a = a.wrapping_add(b);
            b = b.rotate_left(rotation) ^ a;
        }
        a = a.wrapping_add(keys[group % 3]);
        b = b.wrapping_add(keys[(group + 1) % 3]).wrapping_add(group as u32);
    }
    [a, b]
}

/// An exponential variate, in bits, from the top 59 of 64 random bits. The uniform behind it is
/// the middle of its cell, so never 0 or 1.
pub fn exponential(random: u64) -> u64 {
    neg_log2((random & !31) | 16)
}

/// `−log2` of an exponential variate, plus a constant that keeps it between 0 and 63 bits.
pub fn gumbel(exponential: u64) -> u32 {
    (neg_log2(exponential.max(2)) >> (LOG_FRACTION_BITS - FRACTION_BITS)) as u32
}

/// No member of a block has more noise than this, given the block's top 32 random bits.
///
/// With `u` one minus the uniform, the least exponential is above `u · log2(e) / 32`, so its noise
/// is below `10.48 − log2 u`. A float's bits underestimate `log2` along each chord, and 10.5
/// leaves room for every rounding.
#[inline(always)]
pub fn noise_ceiling(random_high: u32) -> u32 {
    let u = (!random_high >> 8) as i32;
    let ceiling = (NOISE_CEILING_BASE - (u as f32).to_bits()) << 1;
    if u == 0 { FAR } else { ceiling }
}

/// 10.5, plus the 24 bits of `u`, plus a float's exponent bias, with 23 fractional bits.
pub const NOISE_CEILING_BASE: u32 = (21 + 2 * (24 + 127)) << 22;

/// The highest score wins the draw.
#[inline(always)]
pub fn score(distance: u32, noise: u32) -> u32 {
    FAR - distance + noise
}

/// The random numbers of one step of one sequence.
#[derive(Clone, Copy, Debug)]
pub struct Noise {
    pub seed: u64,
    pub position: u32,
}

impl Noise {
    #[inline(always)]
    pub fn random(self, index: u32) -> u64 {
        let key = [self.seed as u32, (self.seed >> 32) as u32];
        let [low, high] = threefry(key, [self.position, index]);
        (u64::from(high) << 32) | u64::from(low)
    }

    pub fn of_token(self, token: u32) -> u32 {
        let block = self.random(STREAM_BLOCK + token / BLOCK);
        let least = exponential(block) / u64::from(BLOCK);
        let holds_least = token % BLOCK == block as u32 % BLOCK;
        let excess = if holds_least { 0 } else { exponential(self.random(STREAM_TOKEN + token)) };
        gumbel(least + excess)
    }
}

/// The seed of a request's choice with this index. Counting up from the request's own would give
/// requests with neighbouring seeds the same choices.
pub fn choice_seed(seed: u64, index: u32) -> u64 {
    Noise { seed, position: index }.random(STREAM_CHOICE)
}
