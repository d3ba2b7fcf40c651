//! The contract, plainly: read, adjust, mask, sort, cut, draw, report.
//!
//! It shares the arithmetic of `math` with the fast paths, and no way of selecting tokens.

mod adjust;
mod chain;

use alloc::vec::Vec;
use core::cmp::Reverse;

use chain::{Sorted, Token};

use crate::api::outcome::{Candidate, Logprobs, Score};
use crate::host::engine::{Engine, Reports, Row, Sampled, Scoring};
use crate::host::logits::Bits;
use crate::math::key::{KEY_MASKED, Key, is_bad, key_of, key_to_f32};
use crate::math::noise::score;
use crate::math::real::Real;
use crate::math::sums::log_total;
use crate::params::LogprobsMode;
use crate::stages::active_stages;
use crate::stages::kind::Kept;

/// The engine of [`ReferenceSampler`](crate::ReferenceSampler).
#[derive(Debug, Default)]
pub struct Reference;

impl Engine for Reference {
    fn sample(&mut self, row: &Row, reports: Reports) -> Sampled {
        let (raw, bad_index) = read(row.logits);
        let mut keys = raw.clone();
        adjust::adjust(&mut keys, row);
        adjust::mask(&mut keys, row);
        let Some(mut kept) = ranked(&keys) else { return Sampled { drawn: None, bad_index } };

        for (stage, coin) in active_stages(&row.settings.chain) {
            row.apply(&mut kept, stage, coin);
        }
        if kept.tokens.len() > 1 {
            kept.tokens.retain(|token| Some(token.id) != row.exclude);
        }

        let winner = draw(&kept, row);
        let mu = row.mu_after(&kept, winner.key);

        if let Some(distribution) = reports.distribution {
            *distribution = candidates(&kept);
        }
        if let (Some(logprobs), Some((top, mode))) = (reports.logprobs, row.settings.logprobs) {
            let described = if mode == LogprobsMode::Raw { ranked(&raw) } else { Some(kept) };
            let mut all = described.as_ref().map(candidates).unwrap_or_default();
            let index = all.iter().take_while(|other| other.token != winner.id).count();
            let logprob = all[index].logprob;
            all.truncate(top as usize);
            *logprobs = Logprobs { logprob, rank: index as u32 + 1, top: all };
        }
        Sampled { drawn: Some((winner.id, mu)), bad_index }
    }

    fn score(&mut self, Scoring { logits, token }: Scoring) -> (Score, bool) {
        let (raw, bad_index) = read(logits);
        let all = ranked(&raw).as_ref().map(candidates).unwrap_or_default();
        let index = all.iter().position(|candidate| candidate.token == token);
        let logprob = index.map_or(f32::NEG_INFINITY, |index| all[index].logprob);
        (Score { logprob, is_argmax: index == Some(0) }, bad_index.is_some())
    }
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

/// The token with the highest score; among equals, the first in rank order.
fn draw(kept: &Sorted, row: &Row) -> Token {
    let (scale, noise) = (kept.scale(), row.noise());
    let rating =
        |token: &&Token| Reverse(score(scale.distance(token.key), noise.of_token(token.id)));
    *kept.tokens.iter().min_by_key(rating).unwrap_or(&kept.tokens[0])
}

fn candidates(kept: &Sorted) -> Vec<Candidate> {
    let (scale, log_total) = (kept.scale(), log_total(kept.mass()));
    let candidate = |token: &Token| Candidate {
        token: token.id,
        logprob: key_to_f32(scale.logprob(token.key, log_total)),
    };
    kept.tokens.iter().map(candidate).collect()
}
