//! One draw of one step on the host: its rows in turn, and the stops.

use alloc::vec;
use alloc::vec::Vec;

use super::counts::Counts;
use super::engine::{Engine, Reports, Row, Sampled, Scoring};
use super::logits::HostLogits;
use super::stop_strings::Tail;
use super::thought::Thought;
use crate::api::{Draw, Outcome, Status, Target, TokenText};
use crate::budget::{Claim, Needs};
use crate::math::key::key_to_f32;
use crate::params::Settings;
use crate::snapshot::history::History;

/// All of a sequence's state on a CPU sampler.
#[derive(Clone, Debug, Default)]
pub(crate) struct HostSequence {
    pub settings: Settings,
    pub seed: u64,
    pub history: History,
    pub counts: Counts,
    pub thought: Thought,
    pub claim: Claim,
}

impl HostSequence {
    pub fn length(&self) -> u32 {
        self.history.tokens.len() as u32
    }

    pub fn needs(&self) -> Needs<'_> {
        let (promise, prompt) = (self.claim.promise, self.history.prompt_len() as u32);
        Needs { settings: &self.settings, promise, prompt, length: self.length() + 1 }
    }

    /// The length that so many rows can give it.
    pub fn length_after(&self, rows: usize) -> u32 {
        let most = self.settings.max_tokens.unwrap_or(u32::MAX) as usize;
        let left = if self.history.status.has_ended() {
            0
        } else {
            most.saturating_sub(self.history.position())
        };
        self.length() + rows.min(left) as u32
    }

    /// The bytes of its text that could still begin a stop string.
    pub fn held(&self, text: Option<&TokenText>) -> u32 {
        let strings = &self.settings.stop_strings;
        let text = text.filter(|_| !strings.is_empty() && !self.history.status.has_ended());
        text.map_or(0, |text| Tail::new(text, self.history.generated(), strings).held(strings))
    }

    /// Keeps this many generated tokens.
    pub fn truncate(&mut self, position: usize) {
        let length = self.history.prompt_len() + position;
        self.counts.retreat(&self.history.tokens, length);
        self.thought.retreat(length);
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
            let capacity = self.claim.shortage().map_or(max_history, |room| room.min(max_history));
            (self.length() >= capacity).then_some(Status::HistoryFull)
        }
    }

    fn is_long_enough(&self) -> bool {
        self.settings.max_tokens.is_some_and(|most| self.history.position() >= most as usize)
    }

    /// Also tells the outcome where a stop string starts.
    fn status_after(&self, token: u32, text: Option<&TokenText>, outcome: &mut Outcome) -> Status {
        let Settings { stop_tokens, stop_sequences, stop_strings, min_tokens, .. } = &self.settings;
        let generated = self.history.generated();
        let may_stop = generated.len() > *min_tokens as usize;
        let text = text.filter(|_| may_stop && !stop_strings.is_empty());
        outcome.trim =
            text.and_then(|text| Tail::new(text, generated, stop_strings).trim(stop_strings));
        let ends_a_run = may_stop && stop_sequences.iter().any(|run| generated.ends_with(run));
        if stop_tokens.contains(&token) || ends_a_run || outcome.trim.is_some() {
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
    pub text: Option<&'a TokenText>,
}

/// A sequence lent to a step, so that threads can work on several at once.
#[derive(Debug, Default)]
pub(super) struct Job {
    pub live: HostSequence,
    pub first_row: usize,
    pub is_skipped: bool,
    /// Whether `live` is the sequence of its draw.
    pub is_lent: bool,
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
        let Outcome { mut tokens, mut path, logprobs, distributions, .. } =
            core::mem::take(outcome);
        tokens.clear();
        path.clear();
        *outcome = Outcome { tokens, path, logprobs, distributions, ..Outcome::default() };
        if let Some(count) = draw.proposals {
            outcome.proposals = self.propose(engine, step, draw, count);
        } else if draw.sequence.is_none() {
            self.score(engine, step, draw, outcome);
        } else {
            if self.live.obstacle(step.max_history).is_none() {
                self.score(engine, step, draw, outcome);
            }
            self.live.history.status = self.draw_rows(engine, step, draw, outcome);
        }
        let HostSequence { settings, history, .. } = &self.live;
        let drawn = outcome.tokens.len();
        outcome.logprobs.truncate(if settings.logprobs.is_some() { drawn } else { 0 });
        outcome.distributions.truncate(if draw.distribution { drawn } else { 0 });
        outcome.held = self.live.held(step.text);
        outcome.status = history.status;
        outcome.position = history.position() as u32;
        outcome.mu = settings.mirostat().map(|_| key_to_f32(settings.current_mu(history.mu())));
    }

    fn score(&self, engine: &mut impl Engine, step: StepInput, draw: &Draw, outcome: &mut Outcome) {
        let mut score = |tokens: &[u32], ranked_top| {
            let logits = step.logits.row(self.first_row, step.vocab);
            let found = engine.score(Scoring { logits, tokens, ranked_top });
            outcome.non_finite = found.non_finite;
            if found.non_finite && self.live.settings.strict { Default::default() } else { found }
        };
        if let Some(Target::Host(token)) = draw.target {
            let found = score(&[token], draw.ranked_top);
            (outcome.score, outcome.top) = (found.scores.first().copied(), found.top);
        }
        if let Some(tokens) = draw.scores {
            outcome.scores = score(tokens, Some(0)).scores;
        }
    }

    fn sample(
        &mut self,
        engine: &mut impl Engine,
        step: StepInput,
        (draw, index): (&Draw, usize),
        reports: Reports,
    ) -> Sampled {
        let HostSequence { settings, seed, history, counts, thought, .. } = &mut self.live;
        counts.update(settings, history);
        settings.thinking.iter().for_each(|thinking| thought.update(thinking, &history.tokens));
        let row = Row {
            logits: step.logits.row(self.first_row + index, step.vocab),
            settings,
            history,
            counts,
            thought: *thought,
            seed: *seed,
            mask: draw.mask_of(index),
            exclude: draw.exclude,
        };
        engine.sample(&row, reports)
    }

    fn draw_rows(
        &mut self,
        engine: &mut impl Engine,
        step: StepInput,
        draw: &Draw,
        outcome: &mut Outcome,
    ) -> Status {
        let mut node = None;
        loop {
            if let Some(status) = self.live.obstacle(step.max_history) {
                return status;
            }
            let (row, depth) = (node.map_or(0, |node| node + 1), outcome.tokens.len());
            let reports = Reports {
                logprobs: self.live.settings.logprobs.map(|_| reused(&mut outcome.logprobs, depth)),
                distribution: draw.distribution.then(|| reused(&mut outcome.distributions, depth)),
                proposals: None,
            };
            let sampled = self.sample(engine, step, (draw, row), reports);
            outcome.non_finite |= sampled.bad_index.is_some();
            if self.live.settings.strict && sampled.bad_index.is_some() {
                outcome.bad_index = sampled.bad_index;
                return Status::NonFinite;
            }
            let Some((token, mu)) = sampled.drawn else { return Status::AllMasked };
            outcome.tokens.push(token);
            outcome.path.extend(node.map(|node| node as u32));
            self.live.history.push(token, mu);
            let status = self.live.status_after(token, step.text, outcome);
            node = draw.tree().child(row, token);
            if status.has_ended() || node.is_none() {
                return status;
            }
        }
    }

    /// Samples every row as if its ancestors had been generated, and takes them back.
    fn propose(
        &mut self,
        engine: &mut impl Engine,
        step: StepInput,
        draw: &Draw,
        count: u32,
    ) -> Vec<Vec<u32>> {
        let (tree, position) = (draw.tree(), self.live.history.position());
        let (mut all, mut mus) = (vec![Vec::new(); draw.rows()], Vec::new());
        for (row, proposals) in all.iter_mut().enumerate() {
            for node in Vec::from_iter(tree.ancestors(row)).into_iter().rev() {
                self.live.history.push(tree.tokens[node], mus[tree.parent_row(node)]);
            }
            mus.push(self.live.history.mu());
            if !tree.is_padded(row) && self.live.obstacle(step.max_history).is_none() {
                let reports = Reports { proposals: Some((count, proposals)), ..Reports::default() };
                let sampled = self.sample(engine, step, (draw, row), reports);
                match sampled.drawn {
                    _ if self.live.settings.strict && sampled.bad_index.is_some() => {
                        proposals.clear()
                    }
                    Some((_, mu)) => mus[row] = mu,
                    None => {}
                }
            }
            self.live.truncate(position);
        }
        all
    }
}

fn reused<T: Default>(entries: &mut Vec<T>, index: usize) -> &mut T {
    if entries.len() <= index {
        entries.resize_with(index + 1, T::default);
    }
    &mut entries[index]
}
