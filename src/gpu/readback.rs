//! Where a step's results lie in `lists`, and their meaning once they are read back.

use std::cmp::Reverse;

use super::layout::*;
use super::ledger::{Growth, Live, Sighting};
use crate::draw::Draw;
use crate::history::History;
use crate::math::key::{key_to_f32, token_at};
use crate::outcome::{Candidate, Logprobs, Outcome, Score, Status};
use crate::params::LogprobsMode;
use crate::slots::Sequence;

/// A head, then `top` places, then their log-probabilities.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Report {
    pub address: u32,
    pub top: u32,
    /// Whether it describes the drawn token, and not only a score.
    pub ranks: bool,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Reports {
    pub raw: Option<Report>,
    pub processed: Option<Report>,
    pub distribution: Option<Report>,
}

/// What is needed to find and read one draw's results.
#[derive(Clone, Copy, Debug)]
pub(crate) struct DrawLayout {
    pub first_row: u32,
    pub rows: u32,
    /// The address of its first report.
    reports: u32,
    logprobs: Option<(u32, LogprobsMode)>,
    /// The length of its distributions; 0 for none.
    distribution: u32,
    is_scored: bool,
    has_mirostat: bool,
    pub sighted: Option<(Sequence, Growth)>,
}

impl DrawLayout {
    pub fn new(draw: &Draw, live: Option<&Live>, first_row: u32, reports: u32, vocab: u32) -> Self {
        let logprobs = live.and_then(|live| live.settings.logprobs);
        Self {
            first_row,
            rows: draw.rows() as u32,
            reports,
            logprobs: logprobs.map(|(top, mode)| (top.min(vocab), mode)),
            distribution: if draw.distribution { vocab } else { 0 },
            is_scored: draw.target.is_some(),
            has_mirostat: live.is_some_and(|live| live.route.has_mirostat()),
            sighted: None,
        }
    }

    /// The tokens that its reports can list.
    pub fn listed(&self) -> u64 {
        u64::from(self.rows)
            * u64::from(self.logprobs.map_or(0, |(top, _)| top) + self.distribution)
    }

    pub fn reports_end(&self) -> u32 {
        self.reports + self.score_entries() + self.rows * self.row_entries()
    }

    pub fn reports(&self, depth: u32) -> Reports {
        let address = self.reports + self.score_entries() + depth * self.row_entries();
        let mut reports = Reports::default();
        match self.logprobs {
            Some((top, LogprobsMode::Raw)) => {
                reports.raw = Some(Report { address, top, ranks: true })
            }
            Some((top, _)) => reports.processed = Some(Report { address, top, ranks: true }),
            None => {}
        }
        if self.distribution > 0 {
            let address = address + self.logprobs_entries();
            reports.distribution = Some(Report { address, top: self.distribution, ranks: false });
        }
        if self.is_scored && depth == 0 {
            reports.raw.get_or_insert(Report { address: self.reports, top: 0, ranks: false });
        }
        reports
    }

    fn score_entries(&self) -> u32 {
        u32::from(self.is_scored) * REPORT_ENTRIES
    }

    fn logprobs_entries(&self) -> u32 {
        self.logprobs.map_or(0, |(top, _)| REPORT_ENTRIES + 2 * top)
    }

    fn row_entries(&self) -> u32 {
        self.logprobs_entries() + self.distribution.min(1) * REPORT_ENTRIES + 2 * self.distribution
    }

    pub fn decode(&self, entries: &[[u32; 2]]) -> Outcome {
        let mut outcome = Outcome::default();
        for depth in 0..self.rows {
            let at = ((self.first_row + depth) * OUTCOME_ENTRIES) as usize;
            let ([value, word], [mu, position]) = (entries[at], entries[at + 1]);
            let status = match Status::from_word(word) {
                Some(Status::Skipped) | None => break,
                Some(status) => status,
            };
            let (was_read, reports) = (word & STATUS_READ_BIT != 0, self.reports(depth));
            (outcome.status, outcome.position) = (status, position);
            outcome.mu = self.has_mirostat.then(|| key_to_f32(mu));
            outcome.non_finite |= word & Status::NON_FINITE_BIT != 0;
            if was_read && status == Status::NonFinite {
                outcome.bad_index = Some(value);
            } else if let Some(raw) =
                reports.raw.filter(|_| was_read && self.is_scored && depth == 0)
            {
                let [bits, is_first] = entries[(raw.address + REPORT_SCORE) as usize];
                outcome.score =
                    Some(Score { logprob: f32::from_bits(bits), is_argmax: is_first != 0 });
            }
            if word & Status::DREW_BIT != 0 {
                outcome.tokens.push(value);
                let ranked = reports.processed.or(reports.raw).filter(|report| report.ranks);
                outcome.logprobs.extend(ranked.map(|report| report.logprobs(entries)));
                outcome
                    .distributions
                    .extend(reports.distribution.map(|report| report.candidates(entries)));
            }
        }
        outcome
    }

    pub fn sighting(&self, outcome: &Outcome) -> Option<Sighting> {
        self.sighted.map(|(sequence, growth)| Sighting {
            sequence,
            growth,
            position: outcome.position,
        })
    }
}

impl Report {
    fn logprobs(&self, entries: &[[u32; 2]]) -> Logprobs {
        let [bits, rank] = entries[(self.address + REPORT_DRAWN) as usize];
        Logprobs { logprob: f32::from_bits(bits), rank, top: self.candidates(entries) }
    }

    /// The device lists them in no order, each with its place.
    fn candidates(&self, entries: &[[u32; 2]]) -> Vec<Candidate> {
        let count = entries[(self.address + REPORT_COUNT) as usize][0].min(self.top) as usize;
        let (places, logprobs) =
            entries[(self.address + REPORT_ENTRIES) as usize..].split_at(self.top as usize);
        let pair = |(&[low, high], &[bits, _]): (&[u32; 2], &[u32; 2])| {
            ((u64::from(high) << 32) | u64::from(low), bits)
        };
        let mut listed: Vec<(u64, u32)> =
            places.iter().zip(logprobs).take(count).map(pair).collect();
        listed.sort_unstable_by_key(|&(place, _)| Reverse(place));
        let candidate =
            |(place, bits)| Candidate { token: token_at(place), logprob: f32::from_bits(bits) };
        listed.into_iter().map(candidate).collect()
    }
}

/// Reads a sequence's progress followed by its pages.
pub(crate) fn decode_history(words: &[u32]) -> History {
    let (progress, pages) = words.split_at(Progress::WORDS as usize);
    let Progress { status, length, prompt, .. } = bytemuck::cast_slice(progress)[0];
    let halves = |half: usize| {
        let pages = pages.chunks(PAGE as usize).skip(half).step_by(2);
        pages.flatten().copied().take(length as usize)
    };
    History {
        tokens: halves(0).collect(),
        mus: halves(1).skip(prompt as usize).collect(),
        status: Status::from_word(status).unwrap_or_default(),
    }
}
