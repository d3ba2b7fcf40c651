//! One draw of one step on the host: its rows in turn, and the stops.

use alloc::vec;
use alloc::vec::Vec;

use super::counts::Counts;
use super::engine::{Engine, Reports, Row, Sampled, Scoring};
use super::logits::HostLogits;
use crate::api::{Config, Draw, Outcome, Status, Target};
use crate::budget::{Claim, Needs};
use crate::math::key::key_to_f32;
use crate::params::Settings;
use crate::snapshot::history::History;
use crate::text::Visible;
use crate::text::answer::{Checkpoints, Rules};
use crate::text::index::TokenIndex;
use crate::text::tail::Tail;
use crate::text::thought::{Marker, Thought};

/// All of a sequence's state on a CPU sampler.
#[derive(Clone, Debug, Default)]
pub(crate) struct HostSequence {
    pub settings: Settings,
    pub seed: u64,
    pub history: History,
    pub counts: Counts,
    pub thought: Thought,
    pub checkpoints: Checkpoints,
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
        let left = if self.history.status.is_inert() {
            0
        } else {
            most.saturating_sub(self.history.position())
        };
        self.length() + rows.min(left) as u32
    }

    /// The bytes of its text that could still begin a stop string.
    pub fn held(&self, config: &Config) -> u32 {
        let tail = self.tail(config).filter(|_| !self.history.status.has_ended());
        tail.map_or(0, |tail| tail.held())
    }

    /// The generated tokens since the latest thought.
    fn answer(&self) -> &[u32] {
        let (mut thought, prompt) = (self.thought, self.history.prompt_len());
        thought.update(&self.settings, &self.history.tokens, prompt);
        thought.answer(&self.history.tokens, prompt)
    }

    fn tail(&self, config: &Config) -> Option<Tail<'_>> {
        let strings = &self.settings.stop_strings;
        let text = config.text.as_ref().filter(|_| !strings.is_empty())?;
        Some(Tail::new(Visible::new(text, config.vocab, &self.settings), self.answer(), strings))
    }

    /// Keeps this many generated tokens.
    pub fn truncate(&mut self, position: usize) {
        let length = self.history.prompt_len() + position;
        self.counts.retreat(&self.history.tokens, length);
        self.thought.retreat(length);
        self.checkpoints.retreat(length);
        self.history.tokens.truncate(length);
        self.history.mus.truncate(position);
    }

    /// Why the sequence cannot draw, if it cannot.
    fn obstacle(&self, max_history: u32) -> Option<Status> {
        if self.history.status.is_inert() {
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

    /// Also tells the outcome whether the token is part of a thought, and which stop string it met.
    fn status_after(&mut self, token: u32, config: &Config, outcome: &mut Outcome) -> Status {
        let Self { settings, history, thought, .. } = self;
        let marker = thought.update(settings, &history.tokens, history.prompt_len());
        let in_thought = thought.open_from().is_some() || marker == Some(Marker::End);
        outcome.in_thought.extend(settings.thinking.as_ref().map(|_| in_thought));

        let Settings { stop_tokens, stop_sequences, repetition, pause_tokens, .. } = &self.settings;
        let may_stop = self.history.position() > self.settings.min_tokens as usize;
        let tail = self.tail(config).filter(|_| may_stop);
        (outcome.trim, outcome.matched) = tail.and_then(|tail| tail.found()).unzip();
        let ends_a_run = may_stop && stop_sequences.iter().any(|run| self.answer().ends_with(run));
        if stop_tokens.contains(&token) || ends_a_run || outcome.trim.is_some() {
            Status::Stop
        } else if self.is_long_enough() {
            Status::Length
        } else if may_stop && repetition.is_met_by(self.history.generated()) {
            Status::Repetition
        } else if pause_tokens.contains(&token) {
            Status::Paused
        } else {
            Status::Running
        }
    }
}

/// What all draws of a step share.
#[derive(Clone, Copy)]
pub(super) struct StepInput<'a> {
    pub logits: HostLogits<'a>,
    pub config: &'a Config,
    pub index: Option<&'a TokenIndex>,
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
            if self.live.obstacle(step.config.max_history).is_none() {
                self.score(engine, step, draw, outcome);
            }
            self.live.history.status = self.draw_rows(engine, step, draw, outcome);
        }
        let HostSequence { settings, history, .. } = &self.live;
        let drawn = outcome.tokens.len();
        outcome.logprobs.truncate(if settings.logprobs.is_some() { drawn } else { 0 });
        outcome.distributions.truncate(if draw.distribution { drawn } else { 0 });
        outcome.held = self.live.held(step.config);
        outcome.status = history.status;
        outcome.position = history.position() as u32;
        outcome.mu = settings.mirostat().map(|_| key_to_f32(settings.current_mu(history.mu())));
    }

    fn score(&self, engine: &mut impl Engine, step: StepInput, draw: &Draw, outcome: &mut Outcome) {
        let mut score = |tokens: &[u32], ranked_top| {
            let logits = step.logits.row(self.first_row, step.config.vocab);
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

    /// Also says whether the token finishes a grammar.
    fn sample<E: Engine>(
        &mut self,
        engine: &mut E,
        step: StepInput,
        (draw, index): (&Draw, usize),
        reports: Reports,
    ) -> (Sampled, bool) {
        let HostSequence { settings, seed, history, counts, thought, checkpoints, .. } =
            &mut self.live;
        counts.update(settings, history);
        thought.update(settings, &history.tokens, history.prompt_len());
        let row = Row {
            logits: step.logits.row(self.first_row + index, step.config.vocab),
            settings,
            history,
            counts,
            thought: *thought,
            text: step.config.text.as_ref(),
            seed: *seed,
            mask: draw.mask_of(index),
            exclude: draw.exclude,
            is_blocked: false,
        };
        let Some(rules) = Rules::of(settings, step.config) else {
            return (engine.sample(&row, reports), false);
        };
        if !E::KEEPS_CHECKPOINTS {
            checkpoints.retreat(0);
        }
        let standing = checkpoints.standing(rules, &history.tokens, history.prompt_len());
        let sampled =
            engine.sample(&row.under(&standing, &mut E::allowed(&standing, step.index)), reports);
        let finishes = sampled.drawn.is_some_and(|(token, _)| standing.is_finished_by(token));
        (sampled, finishes)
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
            if let Some(status) = self.live.obstacle(step.config.max_history) {
                return status;
            }
            let (row, depth) = (node.map_or(0, |node| node + 1), outcome.tokens.len());
            let mut entropy = 0.0;
            let reports = Reports {
                logprobs: self.live.settings.logprobs.map(|_| reused(&mut outcome.logprobs, depth)),
                distribution: draw.distribution.then(|| reused(&mut outcome.distributions, depth)),
                entropy: self.live.settings.reports_entropy.then_some(&mut entropy),
                proposals: None,
            };
            let (sampled, finishes) = self.sample(engine, step, (draw, row), reports);
            outcome.non_finite |= sampled.bad_index.is_some();
            if self.live.settings.strict && sampled.bad_index.is_some() {
                outcome.bad_index = sampled.bad_index;
                return Status::NonFinite;
            }
            let Some((token, mu)) = sampled.drawn else { return Status::AllMasked };
            outcome.tokens.push(token);
            outcome.entropies.extend(self.live.settings.reports_entropy.then_some(entropy));
            outcome.path.extend(node.map(|node| node as u32));
            self.live.history.push(token, mu);
            let status = self.live.status_after(token, step.config, outcome);
            let status = if finishes { Status::Stop } else { status };
            node = draw.tree().child(row, token);
            if status.is_inert() || node.is_none() {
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
            if !tree.is_padded(row) && self.live.obstacle(step.config.max_history).is_none() {
                let reports = Reports { proposals: Some((count, proposals)), ..Reports::default() };
                let (sampled, _) = self.sample(engine, step, (draw, row), reports);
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
