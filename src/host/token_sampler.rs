//! The CPU samplers' calls. [`TokenSampler`] documents them.

#![allow(clippy::missing_errors_doc, reason = "the trait documents these calls")]

use alloc::vec::Vec;

use inherent::inherent;

use super::engine::Engine;
use super::step::HostSequence;
use super::{HostLogits, HostSampler};
use crate::api::screening::Screening;
use crate::api::{Config, Draw, NgramDrafter, Outcome, Result, Sequence, Status, check_size};
use crate::budget::{Needs, Promise};
use crate::params::Params;
use crate::sampler::{Ready, Room, Sealed, TokenSampler};
use crate::snapshot::Snapshot;
use crate::snapshot::history::{check_history, check_length};
use crate::text::answer::Rules;

/// Hides calls from `#[inherent]`, where the sampler has its own form that takes no encoder.
macro_rules! only_on_the_trait {
    ($($call:item)*) => { $($call)* };
}

impl<E: Engine> Sealed for HostSampler<E> {}

#[inherent]
impl<E: Engine> TokenSampler for HostSampler<E> {
    type Encoder = ();
    type Pass<'a> = ();
    type Io<'a> = HostLogits<'a>;
    type Drafts<'a> = &'a mut [u32];
    type Pending<T: Clone + Send + Sync + 'static> = Ready<T>;

    pub fn config(&self) -> &Config {
        &self.config
    }

    pub fn sibling(&self, config: Config) -> Result<Self> {
        Self::new(config)
    }

    pub fn add(&mut self, params: Params, prompt: &[u32]) -> Result<Sequence> {
        self.start_request(&params, prompt, Promise::Usual)
    }

    pub fn remove(&mut self, sequence: Sequence) -> Result<()> {
        self.slots.remove(sequence).map(|live| self.budget.release(&live.claim))
    }

    pub fn seed(&self, sequence: Sequence) -> Result<u64> {
        Ok(self.slots.get(sequence)?.seed)
    }

    pub fn set_params(&mut self, sequence: Sequence, params: Params) -> Result<()> {
        let live = self.slots.get_mut(sequence)?;
        let settings = params.resolve(&self.config)?;
        let (promise, prompt) = (live.claim.promise, live.history.prompt_len() as u32);
        self.budget
            .fit(&mut live.claim, Needs { settings: &settings, promise, prompt, length: 0 })?;
        (live.settings, live.seed) = (settings, params.seed.unwrap_or(live.seed));
        (live.thought, live.checkpoints) = Default::default();
        self.index_tokens_for(sequence)?;
        self.trim(sequence)
    }

    pub fn append(&mut self, sequence: Sequence, tokens: &[u32]) -> Result<()> {
        let Config { vocab, max_history, .. } = self.config;
        let HostSequence { settings, history, checkpoints, .. } = self.slots.get_mut(sequence)?;
        let (prompt, length) = (history.prompt_len(), history.tokens.len());
        check_history("generated", prompt, tokens, vocab, max_history)?;
        let takes = !history.status.is_inert()
            && (1..=max_history as usize - length).contains(&tokens.len());
        if let Some(rules) = Rules::of(settings, &self.config).filter(|_| takes) {
            checkpoints.check_appended(rules, &mut history.tokens, prompt, tokens)?;
        }
        self.append_freely(sequence, tokens)
    }

    pub fn next_turn(&mut self, sequence: Sequence, prompt: &[u32]) -> Result<()> {
        let HostSequence { settings, history, claim, counts, thought, checkpoints, .. } =
            self.slots.get_mut(sequence)?;
        check_length(history.tokens.len() + prompt.len(), self.config.max_history)?;
        let (promise, length) = (claim.promise, (history.tokens.len() + prompt.len()) as u32);
        self.budget.fit(claim, Needs { settings, promise, prompt: length, length: length + 1 })?;
        history.tokens.extend(prompt);
        (history.mus, history.status, *counts, *thought, *checkpoints) = Default::default();
        self.slots.note_turn(sequence)
    }

    pub fn fork(&mut self, sequence: Sequence, seeds: &[u64]) -> Result<Vec<Sequence>> {
        let parent = self.slots.get(sequence)?.clone();
        self.slots.check_room_for_forks(seeds.len())?;
        let needs = parent.needs();
        let claims = self.budget.fork(&parent.claim, needs, [needs.prompt, seeds.len() as u32])?;
        let fork =
            |(&seed, claim)| self.slots.insert(HostSequence { seed, claim, ..parent.clone() });
        seeds.iter().zip(claims).map(fork).collect()
    }

    pub fn rewind(&mut self, sequence: Sequence, position: u32) -> Result<()> {
        let live = self.slots.get_mut(sequence)?;
        let history = &mut live.history;
        let position = position as usize;
        if position > history.position() {
            return Ok(());
        }
        if position < history.position() || !history.status.is_of_last_token() {
            history.status = Status::Running;
        }
        live.truncate(position);
        self.slots.note_rewind(sequence, position as u32)?;
        self.trim(sequence)
    }

    pub fn resume(&mut self, sequence: Sequence) -> Result<()> {
        let history = &mut self.slots.get_mut(sequence)?.history;
        if history.status == Status::Paused {
            history.status = Status::Running;
        }
        self.slots.note_resume(sequence)
    }

    pub fn admit(&mut self, params: Params, prompt: &[u32]) -> Result<Sequence> {
        self.start_request(&params, prompt, Promise::Admitted)
    }

    pub fn admit_choices(
        &mut self,
        params: Params,
        prompt: &[u32],
        count: u32,
    ) -> Result<Vec<Sequence>>;

    pub fn reserve(&mut self, sequence: Sequence, position: u32) -> Result<()> {
        let HostSequence { settings, history, claim, .. } = self.slots.get_mut(sequence)?;
        let (promise, prompt) = (Promise::Position(position), history.prompt_len());
        check_length(prompt.saturating_add(position as usize), self.config.max_history)?;
        self.budget.fit(claim, Needs { settings, promise, prompt: prompt as u32, length: 0 })?;
        self.trim(sequence)
    }

    pub fn room(&mut self) -> Room {
        Room { sequences: self.slots.room(), history: self.budget.free_history() }
    }

    pub fn is_stale(&self, outcome: &Outcome) -> bool {
        self.slots.is_stale(outcome)
    }

    pub fn encode<'a, 'b>(
        &mut self,
        encoder: &mut (),
        io: impl Into<HostLogits<'b>>,
        draws: &[impl Into<Draw<'a>> + Copy],
    ) -> Result<Ready<Vec<Outcome>>> {
        self.encode_in_pass(encoder, io, draws).map(|()| self.read_back(encoder))
    }

    pub fn encode_on_device<'a, 'b>(
        &mut self,
        encoder: &mut (),
        io: impl Into<HostLogits<'b>>,
        draws: &[impl Into<Draw<'a>> + Copy],
    ) -> Result<()> {
        self.encode_in_pass(encoder, io, draws)
    }

    pub fn encode_in_pass<'a, 'b>(
        &mut self,
        _pass: &mut (),
        io: impl Into<HostLogits<'b>>,
        draws: &[impl Into<Draw<'a>> + Copy],
    ) -> Result<()> {
        self.step(io.into(), &Vec::from_iter(draws.iter().map(|&draw| draw.into()))).map(drop)
    }

    pub fn read_back(&mut self, _encoder: &mut ()) -> Ready<Vec<Outcome>> {
        Ready(self.outcomes[..self.jobs.len()].to_vec())
    }

    pub fn flush(&mut self, _encoder: &mut ()) -> Result<()> {
        Ok(())
    }

    pub fn fill_slots<'a, 'b>(
        &mut self,
        _encoder: &mut (),
        _io: impl Into<HostLogits<'b>>,
        draws: &[impl Into<Draw<'a>> + Copy],
    ) -> Result<()> {
        let (draws, sizes) =
            (draws.iter().map(|&draw| draw.into()), (self.config.vocab, self.config.rows()));
        Screening::default().screen(draws, &mut self.slots, sizes, |_, _, _| Ok(())).map(drop)
    }

    only_on_the_trait!(
        fn draft_ngrams(
            &mut self,
            (): &mut (),
            drafter: NgramDrafter,
            sequences: &[Sequence],
            drafts: &mut [u32],
        ) -> Result<()> {
            let rows = Self::draft_ngrams(self, drafter, sequences)?;
            check_size("drafts", size_of_val(&*rows) as u64, size_of_val(drafts) as u64)?;
            drafts[..rows.len()].copy_from_slice(&rows);
            Ok(())
        }

        fn follow(
            &mut self,
            (): &mut (),
            target: &mut Self,
            pairs: &[(Sequence, Sequence)],
        ) -> Result<()> {
            Self::follow(self, target, pairs)
        }
    );

    pub fn snapshot_all(
        &mut self,
        _encoder: &mut (),
        sequences: &[Sequence],
    ) -> Result<Ready<Vec<Snapshot>>> {
        let snapshots = sequences.iter().map(|&sequence| Self::snapshot(self, sequence));
        snapshots.collect::<Result<_>>().map(Ready)
    }

    pub fn preempt(
        &mut self,
        encoder: &mut (),
        sequences: &[Sequence],
    ) -> Result<Ready<Vec<Snapshot>>>;

    pub fn restore(&mut self, snapshot: &Snapshot) -> Result<Sequence> {
        let settings = snapshot.settings_for(&self.config)?;
        let (seed, history) = (snapshot.seed, snapshot.history.clone());
        self.start(HostSequence { settings, seed, history, ..HostSequence::default() })
    }

    pub fn warm_up<'a>(
        &mut self,
        _logits: impl Into<HostLogits<'a>>,
        params: &[Params],
    ) -> Result<()> {
        params.iter().try_for_each(|params| params.resolve(&self.config).map(drop))
    }

    pub fn is_warm<'a>(&self, _logits: impl Into<HostLogits<'a>>, params: &Params) -> Result<bool> {
        params.resolve(&self.config).map(|_| true)
    }
}
