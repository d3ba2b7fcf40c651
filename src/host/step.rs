//! One draw of one step on the host: its rows in turn, and the stops.

use alloc::vec::Vec;

use super::counts::Counts;
use super::engine::{Engine, Reports, Row, Scoring};
use super::logits::HostLogits;
use crate::api::draw::{Drafts, Draw, Target};
use crate::api::outcome::Outcome;
use crate::api::status::Status;
use crate::math::key::key_to_f32;
use crate::params::Settings;
use crate::snapshot::history::History;

#[derive(Clone, Debug, Default)]
pub(super) struct Live {
    pub settings: Settings,
    pub seed: u64,
    pub history: History,
    pub counts: Counts,
}

impl Live {
    pub fn new(settings: Settings, seed: u64, history: History) -> Self {
        Self { settings, seed, history, counts: Counts::default() }
    }

    /// Keeps this many generated tokens.
    pub fn truncate(&mut self, position: usize) {
        let length = self.history.prompt_len() + position;
        self.counts.retreat(&self.history.tokens, length);
        self.history.tokens.truncate(length);
        self.history.mus.truncate(position);
    }

    /// Why the sequence cannot draw, if it cannot.
    fn obstacle(&self, max_history: u32) -> Option<Status> {
        if self.history.status.has_ended() {
            Some(self.history.status)
        } else if self.is_long_enough() {
            Some(Status::Length)
        } else {
            (self.history.tokens.len() >= max_history as usize).then_some(Status::HistoryFull)
        }
    }

    fn is_long_enough(&self) -> bool {
        self.settings.max_tokens.is_some_and(|most| self.history.position() >= most as usize)
    }

    fn status_after(&self, token: u32) -> Status {
        let Settings { stop_tokens, stop_sequences, .. } = &self.settings;
        let generated = self.history.generated();
        if stop_tokens.contains(&token) || stop_sequences.iter().any(|s| generated.ends_with(s)) {
            Status::Stop
        } else if self.is_long_enough() {
            Status::Length
        } else {
            Status::Running
        }
    }
}

/// What all draws of a step share.
#[derive(Clone, Copy)]
pub(super) struct StepInput<'a> {
    pub logits: HostLogits<'a>,
    pub vocab: u32,
    pub max_history: u32,
}

/// A sequence lent to a step, so that threads can work on several at once.
#[derive(Debug, Default)]
pub(super) struct Job {
    pub live: Live,
    pub first_row: usize,
    pub is_skipped: bool,
}

impl Job {
    /// Overwrites `outcome`, reusing its allocations.
    pub fn run(
        &mut self,
        engine: &mut impl Engine,
        step: StepInput,
        draw: &Draw,
        outcome: &mut Outcome,
    ) {
        if self.is_skipped {
            return;
        }
        outcome.tokens.clear();
        outcome.error = None;
        (outcome.non_finite, outcome.bad_index, outcome.score) = (false, None, None);
        let is_read = draw.sequence.is_none() || self.live.obstacle(step.max_history).is_none();
        if let (Some(Target::Host(token)), true) = (draw.target, is_read) {
            let logits = step.logits.row(self.first_row, step.vocab);
            let (score, non_finite) = engine.score(Scoring { logits, token });
            outcome.score = (!(non_finite && self.live.settings.strict)).then_some(score);
            outcome.non_finite = non_finite;
        }
        if draw.sequence.is_some() {
            self.live.history.status = self.draw_rows(engine, step, draw, outcome);
        }
        let Live { settings, history, .. } = &self.live;
        let drawn = outcome.tokens.len();
        outcome.logprobs.truncate(if settings.logprobs.is_some() { drawn } else { 0 });
        outcome.distributions.truncate(if draw.distribution { drawn } else { 0 });
        outcome.status = history.status;
        outcome.position = history.position() as u32;
        outcome.mu = settings.mirostat().map(|_| key_to_f32(settings.current_mu(history.mu())));
    }

    fn draw_rows(
        &mut self,
        engine: &mut impl Engine,
        step: StepInput,
        draw: &Draw,
        outcome: &mut Outcome,
    ) -> Status {
        let live = &mut self.live;
        for index in 0..draw.rows() {
            if let Some(status) = live.obstacle(step.max_history) {
                return status;
            }
            live.counts.update(&live.settings, &live.history);
            let row = Row {
                logits: step.logits.row(self.first_row + index, step.vocab),
                settings: &live.settings,
                history: &live.history,
                counts: &live.counts,
                seed: live.seed,
                mask: draw.mask_of(index),
                exclude: draw.exclude,
            };
            let reports = Reports {
                logprobs: live.settings.logprobs.map(|_| reused(&mut outcome.logprobs, index)),
                distribution: draw.distribution.then(|| reused(&mut outcome.distributions, index)),
            };
            let sampled = engine.sample(&row, reports);
            outcome.non_finite |= sampled.bad_index.is_some();
            if live.settings.strict && sampled.bad_index.is_some() {
                outcome.bad_index = sampled.bad_index;
                return Status::NonFinite;
            }
            let Some((token, mu)) = sampled.drawn else { return Status::AllMasked };
            outcome.tokens.push(token);
            live.history.push(token, mu);
            let status = live.status_after(token);
            let accepted =
                matches!(draw.drafts, Drafts::Host(all) if all.get(index) == Some(&token));
            if status.has_ended() || !accepted {
                return status;
            }
        }
        Status::Running
    }
}

fn reused<T: Default>(entries: &mut Vec<T>, index: usize) -> &mut T {
    if entries.len() <= index {
        entries.resize_with(index + 1, T::default);
    }
    &mut entries[index]
}
