//! The GPU sampler's calls that start, change, save and end sequences. None waits for the device.

use super::pending::Pending;
use super::plan::fetch::Part;
use super::sampler::Sampler;
use crate::api::error::Result;
use crate::api::slots::Sequence;
use crate::gpu::abi::PAGE;
use crate::gpu::backend::Backend;
use crate::gpu::plan::dispatch::Resource;
use crate::gpu::plan::readback::decode_history;
use crate::params::Params;
use crate::snapshot::Snapshot;
use crate::snapshot::history::check_same_vocab;

impl<B: Backend> Sampler<B> {
    /// Starts a sequence after `prompt`, whose ids outside the vocabulary are placeholders.
    pub fn add(&mut self, params: Params, prompt: &[u32]) -> Result<Sequence> {
        self.catch_up().add(&params, prompt)
    }

    /// Forgets a sequence and frees its slot. Steps already recorded still draw for it.
    pub fn remove(&mut self, sequence: Sequence) -> Result<()> {
        self.sequences.remove(sequence)
    }

    /// The sequence's seed, given or fresh.
    pub fn seed(&self, sequence: Sequence) -> Result<u64> {
        Ok(self.sequences.slots.get(sequence)?.seed)
    }

    /// Replaces a sequence's parameters. Its seed stays unless `params` has one.
    pub fn set_params(&mut self, sequence: Sequence, params: Params) -> Result<()> {
        self.catch_up().set_params(sequence, &params)
    }

    /// Adds tokens as if generated, without checking for stops.
    ///
    /// An ended sequence ignores them. One without room for all ends as
    /// [`Status::HistoryFull`](crate::Status::HistoryFull).
    pub fn append(&mut self, sequence: Sequence, tokens: &[u32]) -> Result<()> {
        self.catch_up().append(sequence, tokens)
    }

    /// Makes a copy of a sequence for each seed: all of them, or none.
    pub fn fork(&mut self, sequence: Sequence, seeds: &[u64]) -> Result<Vec<Sequence>> {
        self.catch_up().fork(sequence, seeds)
    }

    /// Returns to the state in which `position` tokens had been generated.
    ///
    /// An ended sequence runs again, unless the token that stopped it is still its last. A position
    /// that the sequence has not reached is an error where the host can tell, and else does nothing.
    /// A [reserved](crate::TokenSampler::reserve) one that returns into pages which its forks share
    /// needs room for its own, or is [`Error::Full`](crate::Error::Full).
    pub fn rewind(&mut self, sequence: Sequence, position: u32) -> Result<()> {
        self.catch_up().rewind(sequence, position)
    }

    /// Records the rolling back of drafting sequences to what their targets accepted, with no readback.
    ///
    /// Each pair is a sequence of this sampler and one of `target`, which must be on the same
    /// device. The first takes on the second's generated tokens, μ and status.
    pub fn follow(
        &mut self,
        encoder: &mut B::Encoder,
        target: &mut Self,
        pairs: &[(Sequence, Sequence)],
    ) -> Result<()> {
        check_same_vocab(self.sequences.config.vocab, target.sequences.config.vocab)?;
        self.sequences.slots.roll_call(pairs.iter().map(|pair| pair.0))?;
        pairs.iter().try_for_each(|pair| target.sequences.slots.get(pair.1).map(drop))?;
        self.make_room()?;
        target.flush(encoder)?;
        let (tasks, has_pages) =
            self.sequences.follow((&target.sequences, target.recorder.latest.serial), pairs)?;
        self.planner.other.clear();
        self.planner.other.follow(&tasks, (!has_pages).then_some(self.sequences.memory.pool));
        self.record(&mut B::begin_pass(encoder), |resource| {
            (resource == Resource::Followed).then_some(&target.recorder.state)
        });
        self.recorder.ask_for_receipt(encoder, &self.sequences.commands);
        Ok(())
    }

    /// Records the saving of a sequence, as it is after all earlier calls. It stays in the sampler,
    /// and may be removed before the snapshot arrives.
    pub fn snapshot(
        &mut self,
        encoder: &mut B::Encoder,
        sequence: Sequence,
    ) -> Result<Pending<B, Snapshot>> {
        self.save(encoder, &[sequence], |mut snapshots| snapshots.remove(0))
    }

    /// Resumes a saved sequence as a new one.
    pub fn restore(&mut self, snapshot: &Snapshot) -> Result<Sequence> {
        self.catch_up().restore(snapshot)
    }

    pub(super) fn save<T: 'static>(
        &mut self,
        encoder: &mut B::Encoder,
        sequences: &[Sequence],
        finish: fn(Vec<Snapshot>) -> T,
    ) -> Result<Pending<B, T>> {
        let own = self.catch_up();
        let (vocab, mut parts, mut fixed) = (own.config.vocab, Vec::new(), Vec::new());
        for &sequence in sequences {
            let live = own.slots.get(sequence)?;
            let pages = (live.longest_history() / PAGE).min(own.memory.pool.pages);
            parts.push(Part::History { record: own.memory.record(sequence.slot), pages });
            fixed.push((live.seed, live.settings.clone()));
        }
        let decode = move |histories: Vec<&[u32]>| {
            let snapshots = fixed.iter().zip(histories).map(|((seed, settings), words)| Snapshot {
                vocab,
                seed: *seed,
                settings: (**settings).clone(),
                history: decode_history(words),
            });
            finish(snapshots.collect())
        };
        let commands = &mut self.sequences.commands;
        let gathered =
            self.recorder.gather(&mut B::begin_pass(encoder), &parts, commands, |_| None);
        Ok(self.recorder.read_gathered(encoder, gathered, decode))
    }
}
