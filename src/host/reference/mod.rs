//! The contract, plainly: read, adjust, mask, sort, cut, draw, report.
//!
//! It shares the arithmetic of `math` with the fast paths, and no way of selecting tokens.

mod adjust;
mod chain;
pub(crate) mod trace;

use alloc::vec;
use alloc::vec::Vec;
use core::cmp::Reverse;

use chain::{Sorted, Token};

use crate::api::{Candidate, Logprobs, Score, set_bits};
use crate::host::engine::{Engine, Reports, Row, Sampled, Scores, Scoring};
use crate::host::logits::Bits;
use crate::math::key::{KEY_MASKED, KEY_ZERO, Key, is_bad, key_of, key_to_f32};
use crate::math::noise::score;
use crate::math::raw_mass::{TILE_TOKENS, TileScale, joined};
use crate::math::real::Real;
use crate::math::sums::log_total;
use crate::params::LogprobsMode;
use crate::stages::active_stages;
use crate::stages::kind::Kept;
use crate::text::answer::Standing;
use crate::text::index::TokenIndex;

/// The engine of [`ReferenceSampler`](crate::ReferenceSampler).
#[derive(Debug, Default)]
pub struct Reference;

impl Engine for Reference {
    const KEEPS_CHECKPOINTS: bool = false;

    fn allowed(standing: &Standing, _: Option<&TokenIndex>) -> Vec<u32> {
        let mut bits = vec![0; standing.rules.vocab.div_ceil(32) as usize];
        set_bits(
            &mut bits,
            &Vec::from_iter((0..standing.rules.vocab).filter(|&token| standing.allows(token))),
        );
        bits
    }

    fn sample(&mut self, row: &Row, reports: Reports) -> Sampled {
        let (raw, bad_index) = read(row.logits);
        let forced = row.forced(adjust::thought_start(row));
        let alone =
            |id| Sorted { tokens: vec![Token { id, key: KEY_ZERO }], temperature: Real::ONE };
        let Some(mut kept) = forced.map(alone).or_else(|| run_chain(raw.clone(), row)) else {
            return Sampled { drawn: None, bad_index };
        };
        let best = best_scores(&kept, row, reports.proposals.as_ref().map_or(1, |it| it.0));
        let winner = best[0];
        let mu = if forced.is_some() { row.mu() } else { row.mu_after(&kept, winner.key) };
        if let Some((_, proposals)) = reports.proposals {
            proposals.extend(best.iter().map(|token| token.id));
        }
        if let Some(entropy) = reports.entropy {
            *entropy = kept.sums().entropy_in_nats();
        }
        if let Some(distribution) = reports.distribution {
            *distribution = candidates(&kept, kept.mass());
        }
        if let (Some(logprobs), Some((top, mode))) = (reports.logprobs, row.settings.logprobs) {
            let is_raw = mode == LogprobsMode::Raw;
            let mut all =
                if is_raw { raw_candidates(&raw) } else { candidates(&kept, kept.mass()) };
            let index = all.iter().take_while(|other| other.token != winner.id).count();
            let logprob = all.get(index).map_or(f32::NEG_INFINITY, |drawn| drawn.logprob);
            all.truncate(top as usize);
            *logprobs = Logprobs { logprob, rank: index as u32 + 1, top: all };
        }
        Sampled { drawn: Some((winner.id, mu)), bad_index }
    }

    fn score(&mut self, Scoring { logits, tokens, ranked_top }: Scoring) -> Scores {
        let (raw, bad_index) = read(logits);
        let mut all = raw_candidates(&raw);
        let score = |&token: &u32| {
            let index = all.iter().position(|candidate| candidate.token == token);
            let logprob = index.map_or(f32::NEG_INFINITY, |index| all[index].logprob);
            let rank = ranked_top.and(index).map(|index| index as u32 + 1);
            Score { logprob, is_argmax: index == Some(0), rank }
        };
        let scores = tokens.iter().map(score).collect();
        all.truncate(ranked_top.unwrap_or(0) as usize);
        Scores { scores, top: all, non_finite: bad_index.is_some() }
    }
}

/// What the masks, the chain and `exclude` keep, unless every token is masked.
fn run_chain(mut keys: Vec<Key>, row: &Row) -> Option<Sorted> {
    adjust::adjust(&mut keys, row);
    adjust::mask(&mut keys, row);
    let mut kept = ranked(&keys)?;
    for (stage, coin) in active_stages(&row.settings.chain) {
        row.apply(&mut kept, stage, coin);
    }
    if kept.tokens.len() > 1 {
        kept.tokens.retain(|token| Some(token.id) != row.exclude);
    }
    Some(kept)
}

/// The row's keys, and the lowest index of a NaN or +inf.
fn read(logits: Bits) -> (Vec<Key>, Option<u32>) {
    let bits = || (0..logits.len()).map(|index| logits.get(index));
    (bits().map(key_of).collect(), bits().position(is_bad).map(|index| index as u32))
}

/// The unmasked tokens in rank order, if there are any.
fn ranked(keys: &[Key]) -> Option<Sorted> {
    let all = (0..).zip(keys).map(|(id, &key)| Token { id, key });
    let mut tokens: Vec<Token> = all.filter(|token| token.key != KEY_MASKED).collect();
    tokens.sort_by_key(|token| Reverse(token.key));
    (!tokens.is_empty()).then_some(Sorted { tokens, temperature: Real::ONE })
}

/// So many tokens with the highest scores; among equals, the first in rank order.
fn best_scores(kept: &Sorted, row: &Row, count: u32) -> Vec<Token> {
    let (scale, noise) = (kept.scale(), row.noise());
    let rate = |token: &Token| Some(score(scale.distance(token.key), noise.of_token(token.id)));
    let mut scores = Vec::from_iter(kept.tokens.iter().map(rate));
    let take_best = |_| {
        let index = (0..scores.len()).min_by_key(|&index| Reverse(scores[index]))?;
        scores[index].take().map(|_| kept.tokens[index])
    };
    (0..count).map_while(take_best).collect()
}

fn raw_candidates(keys: &[Key]) -> Vec<Candidate> {
    let Some(all) = ranked(keys) else { return Vec::new() };
    let mass_of_tile = |tile: &[Key]| {
        let first = tile.iter().copied().max().filter(|&first| first != KEY_MASKED)?;
        let scale = TileScale::new(first);
        Some(joined(all.scale(), first, tile.iter().map(|&key| u64::from(scale.weight(key))).sum()))
    };
    candidates(&all, keys.chunks(TILE_TOKENS as usize).filter_map(mass_of_tile).sum())
}

fn candidates(kept: &Sorted, mass: u64) -> Vec<Candidate> {
    let (scale, log_total) = (kept.scale(), log_total(mass));
    let candidate = |token: &Token| Candidate {
        token: token.id,
        logprob: key_to_f32(scale.logprob(token.key, log_total)),
    };
    kept.tokens.iter().map(candidate).collect()
}
