//! The fast CPU sampler: one SIMD scan for block maxima, then only the blocks that matter.

mod adjust;
mod chain;
mod draw;
mod kept;
mod nucleus;
pub(super) mod repeats;
mod scan;
mod scanned_row;

use alloc::vec::Vec;

use adjust::Adjuster;
use fearless_simd::{Level, dispatch};
use kept::Kept;
use scanned_row::{ScannedRow, Summary};

use crate::api::{Logprobs, Score};
use crate::host::engine::{Engine, Reports, Row, Sampled, Scores, Scoring};
use crate::host::logits::Bits;
use crate::math::key::{Place, key_at, key_of, place, token_at};
use crate::math::sums::log_total;
use crate::params::LogprobsMode;
use crate::stages::kind::Kept as _;
use crate::text::answer::Standing;
use crate::text::index::TokenIndex;

/// The engine of [`CpuSampler`](crate::CpuSampler).
#[derive(Debug, Default)]
pub struct Fast {
    adjuster: Adjuster,
    summary: Summary,
    list: Vec<Place>,
    ceilings: Vec<u32>,
}

impl Engine for Fast {
    const KEEPS_CHECKPOINTS: bool = true;

    fn allowed(standing: &Standing, index: Option<&TokenIndex>) -> Vec<u32> {
        let mut bits = alloc::vec![0; standing.rules.vocab.div_ceil(32) as usize];
        index.inspect(|index| index.allow(standing, &mut bits));
        bits
    }

    fn sample(&mut self, row: &Row, mut reports: Reports) -> Sampled {
        self.adjuster.prepare(row, &mut self.summary);
        let bad_index = self.summary.scan(row.logits);
        let scanned = ScannedRow { logits: row.logits, summary: &self.summary };
        let forced = row.forced(row.thought.open_from());
        let kept = match forced {
            Some(token) => Some(Kept::only(token, &mut self.list)),
            None => Kept::all(scanned, &mut self.list),
        };
        let Some(mut kept) = kept else { return Sampled { drawn: None, bad_index } };
        let is_processed = matches!(row.settings.logprobs, Some((_, LogprobsMode::Processed)));
        let is_listed = is_processed
            || reports.entropy.is_some()
            || reports.distribution.is_some()
            || reports.proposals.is_some();
        let nucleus = chain::run(&mut kept, row, is_listed);
        let winner = draw::draw(&mut kept, nucleus, row.noise(), &mut self.ceilings);
        let mu = if forced.is_some() { row.mu() } else { row.mu_after(&kept, key_at(winner)) };
        if let Some((count, proposals)) = reports.proposals {
            *proposals = draw::best_scores(&mut kept, row.noise(), count as usize);
        }
        if let Some(entropy) = reports.entropy {
            *entropy = kept.sums().entropy_in_nats();
        }
        if let Some(distribution) = reports.distribution {
            kept.list_first(usize::MAX, log_total(kept.mass()), distribution);
        }
        let token = token_at(winner);
        match (row.settings.logprobs, &mut reports.logprobs) {
            (Some((top, LogprobsMode::Processed)), Some(out)) => {
                describe(kept.mass(), kept, winner, top, out)
            }
            (Some((top, LogprobsMode::Raw)), Some(out)) => {
                if self.summary.forget_adjustments() {
                    self.summary.scan(row.logits);
                }
                let scanned = ScannedRow { logits: row.logits, summary: &self.summary };
                match Kept::all(scanned, &mut self.list) {
                    Some(raw) => describe(
                        scanned.raw_mass(raw.scale()),
                        raw,
                        raw_place(row.logits, token),
                        top,
                        out,
                    ),
                    None => {
                        **out = Logprobs { logprob: f32::NEG_INFINITY, rank: 1, top: Vec::new() }
                    }
                }
            }
            _ => {}
        }
        Sampled { drawn: Some((token, mu)), bad_index }
    }

    fn score(&mut self, Scoring { logits, tokens, ranked_top }: Scoring) -> Scores {
        const ABSENT: Score = Score { logprob: f32::NEG_INFINITY, is_argmax: false, rank: None };
        self.summary.forget_adjustments();
        let mut found =
            Scores { non_finite: self.summary.scan(logits).is_some(), ..Scores::default() };
        found.scores.resize(tokens.len(), ABSENT);
        let scanned = ScannedRow { logits, summary: &self.summary };
        let Some(mut raw) = Kept::all(scanned, &mut self.list) else { return found };
        let log_total = log_total(scanned.raw_mass(raw.scale()));
        for (score, at) in
            found.scores.iter_mut().zip(tokens.iter().map(|&it| raw_place(logits, it)))
        {
            if let Some(logprob) = raw.logprob(at, log_total) {
                let rank = ranked_top.map(|_| raw.count_from(at));
                *score = Score { logprob, is_argmax: at == raw.first, rank };
            }
        }
        raw.list_first(ranked_top.unwrap_or(0) as usize, log_total, &mut found.top);
        found
    }
}

fn raw_place(logits: Bits, token: u32) -> Place {
    place(key_of(logits.get(token as usize)), token)
}

fn describe(mass: u64, mut kept: Kept, drawn: Place, top: u32, out: &mut Logprobs) {
    let log_total = log_total(mass);
    (out.logprob, out.rank) = match kept.logprob(drawn, log_total) {
        Some(logprob) => (logprob, kept.count_from(drawn)),
        None => (f32::NEG_INFINITY, kept.count_from(kept.floor) + 1),
    };
    kept.list_first(top as usize, log_total, &mut out.top);
}

/// Compiles `work`, which must be inlined, for each SIMD level, and runs the best that the CPU has.
#[inline(always)]
fn vectorized<T>(work: impl FnOnce() -> T) -> T {
    dispatch!(simd_level(), _simd => work())
}

fn simd_level() -> Level {
    Level::try_detect().unwrap_or(Level::baseline())
}
