//! The Gumbel draw, which computes noise only for tokens that can still win.

use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use core::cmp::Reverse;

use super::kept::Kept;
use super::nucleus::Nucleus;
use super::vectorized;
use crate::math::distance::Scale;
use crate::math::key::{Place, key_at, place, token_at};
use crate::math::noise::{BLOCK, Noise, STREAM_BLOCK, noise_ceiling, score};

pub(super) fn draw(
    kept: &mut Kept,
    mut nucleus: Option<Nucleus>,
    noise: Noise,
    ceilings: &mut Vec<u32>,
) -> Place {
    if kept.scanned.is_none() && kept.list.len() == 1 {
        return kept.first;
    }
    // For a row, all blocks' ceilings come cheaply from one SIMD loop.
    ceilings.resize(kept.scanned.map_or(0, |scanned| scanned.summary.maxima.len()), 0);
    vectorized(
        #[inline(always)]
        || {
            for (block, ceiling) in ceilings.iter_mut().enumerate() {
                *ceiling = block_ceiling(noise, block as u32);
            }
        },
    );
    loop {
        let winner = gumbel_max(kept, noise, ceilings);
        if nucleus.as_mut().is_none_or(|nucleus| nucleus.holds(kept, winner)) {
            return winner;
        }
        // The nucleus is a prefix, so it ends before a winner that is outside it.
        kept.cut(winner + 1);
    }
}

#[inline(always)]
fn block_ceiling(noise: Noise, block: u32) -> u32 {
    noise_ceiling((noise.random(STREAM_BLOCK + block) >> 32) as u32)
}

struct Leader {
    scale: Scale,
    noise: Noise,
    best: (u32, Place),
}

impl Leader {
    #[inline(always)]
    fn enter(&mut self, place: Place, distance: u32, ceiling: u32) {
        if score(distance, ceiling) >= self.best.0 {
            self.best =
                self.best.max((score(distance, self.noise.of_token(token_at(place))), place));
        }
    }

    fn enter_listed(&mut self, place: Place, ceilings: &[u32]) {
        let block = token_at(place) / BLOCK;
        let known = ceilings.get(block as usize).copied();
        let ceiling = known.unwrap_or_else(|| block_ceiling(self.noise, block));
        self.enter(place, self.scale.distance(key_at(place)), ceiling);
    }
}

fn gumbel_max(kept: &Kept, noise: Noise, ceilings: &[u32]) -> Place {
    let mut leader = Leader { scale: kept.scale(), noise, best: (0, 0) };
    leader.enter_listed(kept.first, ceilings);
    let list = kept.scanned.map_or(&*kept.list, |scanned| &scanned.summary.adjusted);
    for &place in list.iter().filter(|&&place| place >= kept.floor) {
        leader.enter_listed(place, ceilings);
    }
    let Some(scanned) = kept.scanned else { return leader.best.1 };
    vectorized(
        #[inline(always)]
        || {
            for (block, maximum) in scanned.blocks_from(kept.floor) {
                if score(leader.scale.distance(maximum), ceilings[block]) < leader.best.0 {
                    continue;
                }
                let keys = scanned.keys(block);
                let mut distances = keys;
                distances.iter_mut().for_each(|key| *key = leader.scale.distance(*key));
                for (lane, (key, distance)) in keys.into_iter().zip(distances).enumerate() {
                    let place = place(key, block as u32 * BLOCK + lane as u32);
                    if place >= kept.floor {
                        leader.enter(place, distance, ceilings[block]);
                    }
                }
            }
        },
    );
    leader.best.1
}

/// So many of the tokens with the highest scores, the best first.
pub(super) fn best_scores(kept: &mut Kept, noise: Noise, count: usize) -> Vec<u32> {
    let (scale, mut best) = (kept.scale(), BinaryHeap::new());
    for &place in kept.listed().iter() {
        let (distance, token) = (scale.distance(key_at(place)), token_at(place));
        let least = best.peek().filter(|_| best.len() == count).map_or(0, |&Reverse((it, _))| it);
        if score(distance, block_ceiling(noise, token / BLOCK)) >= least {
            best.push(Reverse((score(distance, noise.of_token(token)), place)));
        }
        if best.len() > count {
            best.pop();
        }
    }
    best.into_sorted_vec().iter().map(|&Reverse((_, place))| token_at(place)).collect()
}
