//! A row as the chain sees it: blocks of raw logits, and a list of the adjusted ones.

use alloc::vec::Vec;

use super::{scan, vectorized};
use crate::host::logits::Bits;
use crate::math::distance::Scale;
use crate::math::fixed::{weight, weight_of_parts};
use crate::math::key::{KEY_MASKED, Key, Place, key_at, key_of, place, widen_f16};
use crate::math::noise::BLOCK;
use crate::math::raw_mass::{TILE_TOKENS, TileScale, joined};

pub(super) const LEN: usize = BLOCK as usize;
/// Strided groups of blocks, whose maxima give a first bound on the top k.
const GROUPS: usize = 256;

#[derive(Debug, Default)]
pub(super) struct Summary {
    /// A bit for each token that is neither masked nor adjusted. Empty means all.
    pub visible: Vec<u32>,
    /// The adjusted tokens that are not masked.
    pub adjusted: Vec<Place>,
    /// The highest visible key of each block.
    pub maxima: Vec<Key>,
}

impl Summary {
    /// Finds the maxima, and returns the lowest index of a NaN or +inf.
    pub fn scan(&mut self, logits: Bits) -> Option<u32> {
        self.maxima.resize(logits.len().div_ceil(LEN), KEY_MASKED);
        scan::scan(logits, &self.visible, &mut self.maxima)
    }

    /// Returns whether there were any.
    pub fn forget_adjustments(&mut self) -> bool {
        let adjusted = !self.visible.is_empty();
        self.visible.clear();
        self.adjusted.clear();
        adjusted
    }
}

/// The keys of a block; those hidden or past the row's end are masked.
#[inline(always)]
pub(super) fn block_keys(logits: Bits, visible: &[u32], block: usize) -> [Key; LEN] {
    #[inline(always)]
    fn read<T: Copy>(row: &[T], widen: impl Fn(T) -> u32) -> [Key; LEN] {
        let mut keys = [KEY_MASKED; LEN];
        match row.first_chunk::<LEN>() {
            Some(whole) => (0..LEN).for_each(|lane| keys[lane] = key_of(widen(whole[lane]))),
            None => (0..row.len()).for_each(|lane| keys[lane] = key_of(widen(row[lane]))),
        }
        keys
    }
    let mut keys = match logits {
        Bits::F32(row) => read(&row[block * LEN..], |bits| bits),
        Bits::F16(row) => read(&row[block * LEN..], widen_f16),
        Bits::Bf16(row) => read(&row[block * LEN..], |bits| u32::from(bits) << 16),
    };
    if let Some(word) = visible.get(block) {
        for (lane, key) in keys.iter_mut().enumerate() {
            *key = if word & (1 << lane) == 0 { KEY_MASKED } else { *key };
        }
    }
    keys
}

/// A bit for each of up to 32 keys that reaches `lowest`.
#[inline(always)]
fn at_least(keys: &[Key], lowest: Key) -> u32 {
    let mut hits = 0;
    for (lane, &key) in keys.iter().enumerate() {
        hits |= u32::from(key >= lowest) << lane;
    }
    hits
}

/// Tests maxima 32 at a time, since most blocks are passed over.
struct OpenBlocks<'a> {
    maxima: &'a [Key],
    floor: Place,
    /// `hits` has a bit for each block still to give of the 32 before this.
    end: usize,
    hits: u32,
}

impl Iterator for OpenBlocks<'_> {
    type Item = (usize, Key);

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        loop {
            while self.hits == 0 {
                let rest = self.maxima.get(self.end..)?;
                self.hits = match rest.first_chunk::<LEN>() {
                    Some(whole) => at_least(whole, key_at(self.floor)),
                    None => at_least(rest, key_at(self.floor)),
                };
                self.end += LEN;
            }
            let block = self.end - LEN + self.hits.trailing_zeros() as usize;
            self.hits &= self.hits - 1;
            if place(self.maxima[block], block as u32 * BLOCK) >= self.floor {
                return Some((block, self.maxima[block]));
            }
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct ScannedRow<'a> {
    pub logits: Bits<'a>,
    pub summary: &'a Summary,
}

impl ScannedRow<'_> {
    #[inline(always)]
    pub fn keys(&self, block: usize) -> [Key; LEN] {
        block_keys(self.logits, &self.summary.visible, block)
    }

    /// The blocks that can hold a token at or before `floor`, with their maxima.
    #[inline(always)]
    pub fn blocks_from(&self, floor: Place) -> impl Iterator<Item = (usize, Key)> {
        OpenBlocks { maxima: &self.summary.maxima, floor, end: 0, hits: 0 }
    }

    pub fn first(&self) -> Option<Place> {
        let Summary { maxima, adjusted, .. } = self.summary;
        let highest = vectorized(
            #[inline(always)]
            || maxima.iter().fold(KEY_MASKED, |a, &b| a.max(b)),
        );
        let (block, _) = vectorized(
            #[inline(always)]
            || self.blocks_from(u64::from(highest) << 32).next(),
        )?;
        let leaders =
            (block as u32 * BLOCK..).zip(self.keys(block)).map(|(id, key)| place(key, id));
        leaders.chain(adjusted.iter().copied()).max().filter(|&first| key_at(first) != KEY_MASKED)
    }

    /// Lists the tokens at or before `floor`, in no order.
    pub fn gather(&self, floor: Place, list: &mut Vec<Place>) {
        list.clear();
        list.extend(self.summary.adjusted.iter().filter(|&&at| at >= floor));
        vectorized(
            #[inline(always)]
            || {
                for (block, _) in self.blocks_from(floor) {
                    let keys = self.keys(block);
                    let mut hits = at_least(&keys, key_at(floor));
                    while hits != 0 {
                        let lane = hits.trailing_zeros();
                        let found = place(keys[lane as usize], block as u32 * BLOCK + lane);
                        if found >= floor {
                            list.push(found);
                        }
                        hits &= hits - 1;
                    }
                }
            },
        );
    }

    /// A place that the first `k` tokens are at or before: k blocks have their leaders there.
    pub fn bound_on_first(&self, k: usize, mut floor: Place, scratch: &mut Vec<Place>) -> Place {
        if k <= GROUPS / 2 {
            let mut groups = [KEY_MASKED; GROUPS];
            vectorized(
                #[inline(always)]
                || {
                    for stripe in self.summary.maxima.chunks(GROUPS) {
                        groups.iter_mut().zip(stripe).for_each(|(a, &b)| *a = b.max(*a));
                    }
                },
            );
            floor = floor.max(u64::from(*groups.select_nth_unstable(GROUPS - k).1) << 32);
        }
        scratch.clear();
        let latest_leader = |(block, key)| place(key, block as u32 * BLOCK + BLOCK - 1);
        vectorized(
            #[inline(always)]
            || {
                for block in self.blocks_from(floor) {
                    scratch.push(latest_leader(block));
                }
            },
        );
        match scratch.len().checked_sub(k) {
            Some(index) => floor.max(*scratch.select_nth_unstable(index).1),
            None => floor,
        }
    }

    /// The mass of the maxima above `floor`'s key, each of which is a token before `floor`.
    pub fn mass_of_maxima(&self, floor: Place, scale: Scale) -> u64 {
        let counted = |&key: &Key| weight(scale.distance(key)) * u64::from(key > key_at(floor));
        vectorized(
            #[inline(always)]
            || {
                let mut mass = 0;
                for key in &self.summary.maxima {
                    mass += counted(key);
                }
                mass
            },
        )
    }

    /// The mass of a row that has no masks or adjustments, as raw log-probabilities have it.
    pub fn raw_mass(&self, row: Scale) -> u64 {
        const BLOCKS: usize = TILE_TOKENS as usize / LEN;
        let mut mass = 0;
        for (tile, maxima) in self.summary.maxima.chunks(BLOCKS).enumerate() {
            let first = maxima.iter().fold(KEY_MASKED, |a, &b| a.max(b));
            if first == KEY_MASKED {
                continue;
            }
            let (scale, mut sum) = (TileScale::new(first), 0);
            vectorized(
                #[inline(always)]
                || {
                    for (block, _) in maxima.iter().enumerate().filter(|it| *it.1 >= scale.near) {
                        let mut words = self.keys(tile * BLOCKS + block);
                        words.iter_mut().for_each(|word| *word = scale.weight(*word));
                        sum += words.iter().map(|&weight| u64::from(weight)).sum::<u64>();
                    }
                },
            );
            mass += joined(row, first, sum);
        }
        mass
    }

    /// Sums a weight, given as `exp2_parts` gives it, over the blocks' tokens at or before `floor`.
    #[inline(always)]
    pub fn sum_blocks(&self, floor: Place, parts: impl Fn(Key) -> (u32, u32)) -> u64 {
        let mut sum = 0;
        for (block, _) in self.blocks_from(floor) {
            // Apart from the 64-bit sum, the 32-bit work fills twice the lanes.
            let (mut mantissas, mut halvings) = ([0; LEN], [0; LEN]);
            for (lane, key) in self.keys(block).into_iter().enumerate() {
                let low_word = place(0, (block * LEN + lane) as u32) as u32;
                let counts = key >= key_at(floor) + u32::from(low_word < floor as u32);
                (mantissas[lane], halvings[lane]) = parts(key);
                mantissas[lane] &= u32::from(counts).wrapping_neg();
            }
            for lane in 0..LEN {
                sum += weight_of_parts((mantissas[lane], halvings[lane]));
            }
        }
        sum
    }
}
