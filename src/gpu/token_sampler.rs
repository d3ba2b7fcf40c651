//! The GPU sampler's calls. [`TokenSampler`] documents them. None waits for the device.

#![allow(clippy::missing_errors_doc, reason = "the trait documents these calls")]

use inherent::inherent;

use crate::api::{Array, Config, Draw, NgramDrafter, Outcome, Result, Sequence, StepIo};
use crate::budget::Promise;
use crate::gpu::backend::Backend;
use crate::gpu::pending::Pending;
use crate::gpu::plan::dispatch::Resource;
use crate::gpu::sampler::{Sampler, buffer_of};
use crate::gpu::warmer::variants_for;
use crate::params::Params;
use crate::sampler::{Room, Sealed, TokenSampler};
use crate::snapshot::Snapshot;
use crate::snapshot::history::check_same_vocab;

impl<B: Backend> Sealed for Sampler<B> {}

#[inherent]
impl<B: Backend> TokenSampler for Sampler<B> {
    type Encoder = B::Encoder;
    type Pass<'a> = B::Pass<'a>;
    type Io<'a> = StepIo<'a, B::Buffer>;
    type Drafts<'a> = Array<'a, B::Buffer>;
    type Pending<T: Clone + Send + Sync + 'static> = Pending<B, T>;

    pub fn config(&self) -> &Config {
        &self.sequences.config
    }

    pub fn sibling(&self, config: Config) -> Result<Self> {
        Self::on_device(self.recorder.device.clone(), config)
    }

    pub fn add(&mut self, params: Params, prompt: &[u32]) -> Result<Sequence> {
        self.catch_up().add(&params, prompt, Promise::Usual)
    }

    pub fn admit(&mut self, params: Params, prompt: &[u32]) -> Result<Sequence> {
        self.catch_up().add(&params, prompt, Promise::Admitted)
    }

    pub fn admit_choices(
        &mut self,
        params: Params,
        prompt: &[u32],
        count: u32,
    ) -> Result<Vec<Sequence>>;

    pub fn reserve(&mut self, sequence: Sequence, position: u32) -> Result<()> {
        self.catch_up().promise(sequence, Promise::Position(position))
    }

    pub fn room(&mut self) -> Room {
        let sequences = self.catch_up();
        Room { sequences: sequences.slots.room(), history: sequences.budget.free_history() }
    }

    pub fn remove(&mut self, sequence: Sequence) -> Result<()> {
        self.sequences.remove(sequence)
    }

    pub fn seed(&self, sequence: Sequence) -> Result<u64> {
        Ok(self.sequences.slots.get(sequence)?.seed)
    }

    pub fn set_params(&mut self, sequence: Sequence, params: Params) -> Result<()> {
        self.catch_up().set_params(sequence, &params)
    }

    pub fn append(&mut self, sequence: Sequence, tokens: &[u32]) -> Result<()> {
        self.catch_up().append(sequence, tokens)
    }

    pub fn next_turn(&mut self, sequence: Sequence, prompt: &[u32]) -> Result<()> {
        self.catch_up().next_turn(sequence, prompt)
    }

    pub fn fork(&mut self, sequence: Sequence, seeds: &[u64]) -> Result<Vec<Sequence>> {
        self.catch_up().fork(sequence, seeds)
    }

    pub fn rewind(&mut self, sequence: Sequence, position: u32) -> Result<()> {
        self.catch_up().rewind(sequence, position)
    }

    pub fn resume(&mut self, sequence: Sequence) -> Result<()> {
        self.catch_up().resume(sequence)
    }

    pub fn is_stale(&self, outcome: &Outcome) -> bool {
        self.sequences.slots.is_stale(outcome)
    }

    pub fn encode<'a, 'b>(
        &mut self,
        encoder: &mut B::Encoder,
        io: impl Into<StepIo<'b, B::Buffer>>,
        draws: &[impl Into<Draw<'a>> + Copy],
    ) -> Result<Pending<B, Vec<Outcome>>> {
        self.encode_in_pass(&mut B::begin_pass(encoder), io, draws)?;
        Ok(self.read_back(encoder))
    }

    pub fn encode_on_device<'a, 'b>(
        &mut self,
        encoder: &mut B::Encoder,
        io: impl Into<StepIo<'b, B::Buffer>>,
        draws: &[impl Into<Draw<'a>> + Copy],
    ) -> Result<()> {
        self.encode_in_pass(&mut B::begin_pass(encoder), io, draws)?;
        if self.sequences.needs_readback() {
            self.read_back(encoder);
        }
        self.recorder.ask_for_receipt(encoder, &self.sequences.commands);
        Ok(())
    }

    pub fn encode_in_pass<'a, 'b>(
        &mut self,
        pass: &mut B::Pass<'_>,
        io: impl Into<StepIo<'b, B::Buffer>>,
        draws: &[impl Into<Draw<'a>> + Copy],
    ) -> Result<()> {
        self.record_step(pass, &io.into(), draws)
    }

    pub fn read_back(&mut self, encoder: &mut B::Encoder) -> Pending<B, Vec<Outcome>> {
        let (draws, skipped) = (self.latest.draws.clone(), self.skipped.clone());
        self.sequences.note_readback();
        let transfer = self.recorder.read_step(encoder, &self.latest);
        Pending::new(&self.recorder.device, Vec::from_iter(transfer), move |words| {
            let mut outcomes = Vec::from_iter(draws.iter().map(|draw| draw.decode(&words[0])));
            for (outcome, error) in outcomes.iter_mut().zip(&skipped) {
                outcome.error.clone_from(error);
            }
            outcomes
        })
    }

    pub fn flush(&mut self, encoder: &mut B::Encoder) -> Result<()> {
        self.check_room()?;
        if !self.sequences.commands.are_confirmed() {
            self.planner.other.clear();
            self.record_other(encoder, |_| None);
        }
        Ok(())
    }

    pub fn fill_slots<'a, 'b>(
        &mut self,
        encoder: &mut B::Encoder,
        io: impl Into<StepIo<'b, B::Buffer>>,
        draws: &[impl Into<Draw<'a>> + Copy],
    ) -> Result<()> {
        self.check_room()?;
        let io = io.into();
        self.planner.plan_slots(&mut self.sequences, &io, draws)?;
        self.record_other(encoder, |resource| buffer_of(&io, resource));
        Ok(())
    }

    pub fn draft_ngrams(
        &mut self,
        encoder: &mut B::Encoder,
        drafter: NgramDrafter,
        sequences: &[Sequence],
        drafts: Array<'_, B::Buffer>,
    ) -> Result<()> {
        self.record_ngrams(&mut B::begin_pass(encoder), drafter, sequences, drafts)?;
        self.recorder.ask_for_receipt(encoder, &self.sequences.commands);
        Ok(())
    }

    pub fn follow(
        &mut self,
        encoder: &mut B::Encoder,
        target: &mut Self,
        pairs: &[(Sequence, Sequence)],
    ) -> Result<()> {
        check_same_vocab(self.sequences.config.vocab, target.sequences.config.vocab)?;
        self.sequences.slots.check_distinct(pairs.iter().map(|pair| pair.0))?;
        pairs.iter().try_for_each(|pair| target.sequences.slots.get(pair.1).map(drop))?;
        self.check_room()?;
        target.flush(encoder)?;
        let followed = (&target.sequences, target.recorder.latest.serial);
        let tasks = self.sequences.follow(followed, pairs)?;
        self.planner.other.clear();
        self.planner.other.follow(&tasks);
        self.record_other(encoder, |resource| match resource {
            Resource::FollowedState => Some(&target.recorder.buffers.state.buffer),
            Resource::FollowedPages => Some(&target.recorder.buffers.pages.buffer),
            _ => None,
        });
        Ok(())
    }

    pub fn snapshot_all(
        &mut self,
        encoder: &mut B::Encoder,
        sequences: &[Sequence],
    ) -> Result<Pending<B, Vec<Snapshot>>> {
        self.save(encoder, sequences, |snapshots| snapshots)
    }

    pub fn preempt(
        &mut self,
        encoder: &mut B::Encoder,
        sequences: &[Sequence],
    ) -> Result<Pending<B, Vec<Snapshot>>>;

    pub fn restore(&mut self, snapshot: &Snapshot) -> Result<Sequence> {
        self.catch_up().restore(snapshot)
    }

    pub fn warm_up<'a>(
        &mut self,
        logits: impl Into<StepIo<'a, B::Buffer>>,
        params: &[Params],
    ) -> Result<()> {
        for variant in variants_for(self.format_of(logits.into().logits)?, self.config(), params)? {
            self.recorder.device.kernel(variant);
        }
        Ok(())
    }

    pub fn is_warm<'a>(
        &self,
        logits: impl Into<StepIo<'a, B::Buffer>>,
        params: &Params,
    ) -> Result<bool> {
        let format = self.format_of(logits.into().logits)?;
        let variants = variants_for(format, self.config(), std::slice::from_ref(params))?;
        Ok(variants.into_iter().all(|variant| self.recorder.device.has_compiled(variant)))
    }
}
