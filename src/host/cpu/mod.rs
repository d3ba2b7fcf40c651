//! The fast CPU sampler: one SIMD scan for block maxima, then only the blocks that matter.

mod adjust;
mod chain;
mod draw;
mod field;
mod kept;
mod nucleus;
mod repeats;
mod scan;

use alloc::vec::Vec;

use adjust::Adjuster;
use fearless_simd::{Level, dispatch};
use field::{Field, Summary};
use kept::Kept;

use crate::api::outcome::{Logprobs, Score};
use crate::host::engine::{Engine, Reports, Row, Sampled, Scoring};
use crate::math::key::{KEY_MASKED, Place, key_at, key_of, key_to_f32, place, token_at};
use crate::math::sums::log_total;
use crate::params::LogprobsMode;

/// The engine of [`CpuSampler`](crate::CpuSampler).
#[derive(Debug, Default)]
pub struct Fast {
    adjuster: Adjuster,
    summary: Summary,
    list: Vec<Place>,
    ceilings: Vec<u32>,
}

impl Engine for Fast {
    fn sample(&mut self, row: &Row, mut reports: Reports) -> Sampled {
        self.adjuster.prepare(row, &mut self.summary);
        let bad_index = self.summary.scan(row.logits);
        let field = Field { logits: row.logits, summary: &self.summary };
        let Some(mut kept) = Kept::all(field, &mut self.list) else {
            return Sampled { drawn: None, bad_index };
        };
        let mode = row.settings.logprobs.map(|(_, mode)| mode);
        let is_listed = reports.distribution.is_some() || mode == Some(LogprobsMode::Processed);
        let nucleus = chain::run(&mut kept, row, is_listed);
        let winner = draw::draw(&mut kept, nucleus, row.noise(), &mut self.ceilings);
        let mu = row.mu_after(&kept, key_at(winner));

        if let Some(distribution) = reports.distribution {
            kept.list_first(usize::MAX, log_total(kept.mass()), distribution);
        }
        let token = token_at(winner);
        match (row.settings.logprobs, &mut reports.logprobs) {
            (Some((top, LogprobsMode::Processed)), Some(out)) => describe(kept, winner, top, out),
            (Some((top, LogprobsMode::Raw)), Some(out)) => {
                if self.summary.forget_adjustments() {
                    self.summary.scan(row.logits);
                }
                let field = Field { logits: row.logits, summary: &self.summary };
                if let Some(raw) = Kept::all(field, &mut self.list) {
                    describe(raw, place(key_of(row.logits.get(token as usize)), token), top, out);
                }
            }
            _ => {}
        }
        Sampled { drawn: Some((token, mu)), bad_index }
    }

    fn score(&mut self, Scoring { logits, token }: Scoring) -> (Score, bool) {
        self.summary.forget_adjustments();
        let non_finite = self.summary.scan(logits).is_some();
        let key = key_of(logits.get(token as usize));
        let score = match Kept::all(Field { logits, summary: &self.summary }, &mut self.list) {
            Some(raw) if key != KEY_MASKED => Score {
                logprob: key_to_f32(raw.scale().logprob(key, log_total(raw.mass()))),
                is_argmax: token_at(raw.first) == token,
            },
            _ => Score { logprob: f32::NEG_INFINITY, is_argmax: false },
        };
        (score, non_finite)
    }
}

fn describe(mut kept: Kept, drawn: Place, top: u32, out: &mut Logprobs) {
    let log_total = log_total(kept.mass());
    out.logprob = key_to_f32(kept.scale().logprob(key_at(drawn), log_total));
    out.rank = kept.count_from(drawn);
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
