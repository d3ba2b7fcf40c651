//! Checking a whole generation against the reference.

mod log;
mod twins;

use std::collections::HashSet;

pub use log::Checked;
use log::{Arrived, Awaited, Log};
use twins::Twins;

use crate::api::config::Config;
use crate::api::draw::Draw;
use crate::api::error::{Error, Result};
use crate::api::inputs::DrawInputs;
use crate::api::outcome::Outcome;
use crate::api::slots::Sequence;
use crate::api::status::Status;
use crate::params::Params;
use crate::sampler::{Room, Sealed, TokenSampler};
use crate::snapshot::Snapshot;
use crate::stages::Stage;

/// A sampler whose every call the reference repeats. Use it through [`TokenSampler`].
///
/// The first difference is an [`Error::Mismatch`], from reading that step and from all later steps.
/// A checked step copies its logits to the host and sorts them there, so this is for tests. It polls
/// the device, but only a read waits for it.
pub struct Shadow<S: TokenSampler> {
    sampler: S,
    log: Log<S>,
    steps: u64,
    period: u64,
    /// An outcome has only the last μ, so their steps with drafts are always repeated.
    with_mirostat: HashSet<Sequence>,
}

impl<S: TokenSampler> Shadow<S> {
    /// Wraps a sampler that has no sequences yet.
    pub fn new(mut sampler: S) -> Result<Self> {
        if sampler.room().sequences < sampler.config().max_sequences {
            return Err(Error::invalid("sampler", "must have no sequences yet"));
        }
        let log = Log::new(Twins::new(sampler.config())?);
        Ok(Self { sampler, log, steps: 0, period: 1, with_mirostat: HashSet::new() })
    }

    /// Checks one step in this many, starting with the first. The reference takes on the tokens of
    /// the others.
    #[must_use]
    pub fn every(self, steps: u32) -> Self {
        Self { period: steps.max(1).into(), ..self }
    }

    /// Waits until every call so far is checked, for when the last results are not read.
    pub fn finish(&self) -> Result<()> {
        self.log.advance_blocking(self.log.end())
    }

    /// The sampler itself.
    pub fn inner(&self) -> &S {
        &self.sampler
    }

    /// The sampler itself, to warm it. The reference does not see what is done through this.
    pub fn inner_mut(&mut self) -> &mut S {
        &mut self.sampler
    }

    fn repeat(&self, call: impl FnOnce(&mut Twins) -> Result<()> + Send + 'static) {
        self.log.push(Awaited::NOTHING, |twins, _| call(twins));
    }

    fn note_mirostat(&mut self, sequence: Sequence, has_it: bool) {
        if has_it {
            self.with_mirostat.insert(sequence);
        } else {
            self.with_mirostat.remove(&sequence);
        }
    }
}

fn has_mirostat(params: &Params) -> bool {
    matches!(params.stages().last(), Some(Stage::Mirostat { .. }))
}

impl<S: TokenSampler + std::fmt::Debug> std::fmt::Debug for Shadow<S> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.debug_struct("Shadow").field("sampler", &self.sampler).finish_non_exhaustive()
    }
}

impl<S: TokenSampler> Sealed for Shadow<S> {}

impl<S: TokenSampler> TokenSampler for Shadow<S> {
    type Encoder = S::Encoder;
    type Io<'a> = S::Io<'a>;
    type Pending<T: Clone + Send + Sync + 'static> = Checked<S, T>;

    fn config(&self) -> &Config {
        self.sampler.config()
    }

    fn add(&mut self, params: Params, prompt: &[u32]) -> Result<Sequence> {
        let sequence = self.sampler.add(params.clone(), prompt)?;
        self.note_mirostat(sequence, has_mirostat(&params));
        let (params, prompt) = (params.seed(self.sampler.seed(sequence)?), prompt.to_vec());
        self.repeat(move |twins| {
            twins.handles.insert(sequence, twins.reference.add(params, &prompt)?);
            Ok(())
        });
        Ok(sequence)
    }

    fn reserve(&mut self, sequence: Sequence, position: u32) -> Result<()> {
        self.sampler.reserve(sequence, position)
    }

    fn room(&mut self) -> Room {
        self.sampler.room()
    }

    fn remove(&mut self, sequence: Sequence) -> Result<()> {
        self.sampler.remove(sequence)?;
        self.note_mirostat(sequence, false);
        self.repeat(move |twins| {
            twins.reference.remove(twins.handles.remove(&sequence).ok_or(Error::StaleSequence)?)
        });
        Ok(())
    }

    fn seed(&self, sequence: Sequence) -> Result<u64> {
        self.sampler.seed(sequence)
    }

    fn set_params(&mut self, sequence: Sequence, params: Params) -> Result<()> {
        self.sampler.set_params(sequence, params.clone())?;
        self.note_mirostat(sequence, has_mirostat(&params));
        self.repeat(move |twins| twins.reference.set_params(twins.of(sequence)?, params));
        Ok(())
    }

    fn append(&mut self, sequence: Sequence, tokens: &[u32]) -> Result<()> {
        self.sampler.append(sequence, tokens)?;
        let tokens = tokens.to_vec();
        self.repeat(move |twins| twins.reference.append(twins.of(sequence)?, &tokens));
        Ok(())
    }

    fn fork(&mut self, sequence: Sequence, seeds: &[u64]) -> Result<Vec<Sequence>> {
        let children = self.sampler.fork(sequence, seeds)?;
        let has_mirostat = self.with_mirostat.contains(&sequence);
        children.iter().for_each(|&child| self.note_mirostat(child, has_mirostat));
        let (handles, seeds) = (children.clone(), seeds.to_vec());
        self.repeat(move |twins| {
            let theirs = twins.reference.fork(twins.of(sequence)?, &seeds)?;
            twins.handles.extend(handles.into_iter().zip(theirs));
            Ok(())
        });
        Ok(children)
    }

    fn rewind(&mut self, sequence: Sequence, position: u32) -> Result<()> {
        self.sampler.rewind(sequence, position)?;
        self.repeat(move |twins| twins.reference.rewind(twins.of(sequence)?, position));
        Ok(())
    }

    fn is_stale(&self, outcome: &Outcome) -> bool {
        self.sampler.is_stale(outcome)
    }

    fn encode<'a, 'b>(
        &mut self,
        encoder: &mut S::Encoder,
        io: impl Into<S::Io<'b>>,
        draws: &[impl Into<Draw<'a>> + Copy + Sync],
    ) -> Result<Checked<S, Vec<Outcome>>> {
        self.log.advance(self.log.end())?;
        let (io, draws) = (io.into(), Vec::from_iter(draws.iter().map(|&draw| draw.into())));
        let moves_mu = |draw: &Draw| {
            draw.rows() > 1 && draw.sequence.is_some_and(|it| self.with_mirostat.contains(&it))
        };
        let is_checked = self.steps.is_multiple_of(self.period) || draws.iter().any(moves_mu);
        // The step's own error says more, so it goes first.
        let inputs = is_checked.then(|| self.sampler.capture(encoder, io, &draws)).transpose();
        let pending = self.sampler.encode(encoder, io, &draws)?;
        let inputs = if draws.is_empty() { None } else { inputs? };
        let awaited = Awaited { inputs, outcomes: Some(pending.clone()), snapshots: None };
        let (step, draws) = (self.steps, Vec::from_iter(draws.into_iter().map(Draw::stripped)));
        self.steps += 1;
        self.log.push(awaited, move |twins, Arrived { inputs, outcomes, .. }| {
            for (index, (draw, outcome)) in draws.into_iter().zip(&outcomes).enumerate() {
                let place = || format!("step {step}, draw {index}");
                match inputs.get(index) {
                    _ if outcome.status == Status::Refused => {}
                    Some(Some(inputs)) => twins.check(place, draw, inputs, outcome)?,
                    _ => twins.adopt(place, outcome)?,
                }
            }
            Ok(())
        });
        Ok(Checked::new(pending, &self.log))
    }

    fn follow(
        &mut self,
        encoder: &mut S::Encoder,
        target: &mut Self,
        pairs: &[(Sequence, Sequence)],
    ) -> Result<()> {
        self.sampler.follow(encoder, &mut target.sampler, pairs)?;
        let (followers, followed): (Vec<Sequence>, Vec<Sequence>) = pairs.iter().copied().unzip();
        let snapshots = Some(target.snapshot_all(encoder, &followed)?.pending);
        self.log.push(Awaited { snapshots, ..Awaited::NOTHING }, move |twins, arrived| {
            followers
                .into_iter()
                .zip(&arrived.snapshots)
                .try_for_each(|(follower, target)| twins.follow(follower, target))
        });
        Ok(())
    }

    fn snapshot_all(
        &mut self,
        encoder: &mut S::Encoder,
        sequences: &[Sequence],
    ) -> Result<Checked<S, Vec<Snapshot>>> {
        let (pending, sequences) =
            (self.sampler.snapshot_all(encoder, sequences)?, sequences.to_vec());
        self.log.push(
            Awaited { snapshots: Some(pending.clone()), ..Awaited::NOTHING },
            move |twins, arrived| {
                let mut saved = sequences.into_iter().zip(&arrived.snapshots).enumerate();
                saved.try_for_each(|(index, (sequence, snapshot))| {
                    twins.check_snapshot(index, sequence, snapshot)
                })
            },
        );
        Ok(Checked::new(pending, &self.log))
    }

    fn restore(&mut self, snapshot: &Snapshot) -> Result<Sequence> {
        let (sequence, snapshot) = (self.sampler.restore(snapshot)?, snapshot.clone());
        self.note_mirostat(sequence, snapshot.settings.mirostat().is_some());
        self.repeat(move |twins| {
            twins.handles.insert(sequence, twins.reference.restore(&snapshot)?);
            Ok(())
        });
        Ok(sequence)
    }

    fn capture(
        &mut self,
        encoder: &mut S::Encoder,
        io: S::Io<'_>,
        draws: &[Draw],
    ) -> Result<Checked<S, Vec<Option<DrawInputs>>>> {
        Ok(Checked::new(self.sampler.capture(encoder, io, draws)?, &self.log))
    }
}
