//! Checking a whole generation against the reference.

#![allow(clippy::missing_errors_doc, reason = "the trait documents these calls")]

mod buffers;
mod capture;
mod locate;
mod log;
mod on_device;
mod on_host;
mod twins;

use std::collections::HashSet;
use std::fmt;

pub use capture::Shadowable;
use inherent::inherent;
pub use log::Checked;
use log::{Arrived, Awaited, Log};
use twins::{Difference, Twins};

use crate::api::{Config, Draw, Error, NgramDrafter, Outcome, Result, Sequence};
use crate::params::Params;
use crate::sampler::{Room, Sealed, TokenSampler};
use crate::snapshot::Snapshot;
use crate::stages::Stage;

/// A sampler whose every call the reference repeats. [`TokenSampler`] documents the calls.
///
/// It checks outcomes, snapshots, follows, the n-gram drafter, and what a step writes to the caller's
/// buffers. The first difference is an [`Error::Mismatch`], from reading that result and from all
/// later steps. A checked step copies its logits to the host and sorts them there, so this is for
/// tests. It polls the device, and after a mismatch submits that row again to name the stage.
///
/// ```
/// use tokdraw::{Config, CpuSampler, HostLogits, Params, Shadow};
///
/// let mut sampler = Shadow::new(CpuSampler::new(Config::new(4))?)?;
/// let sequence = sampler.add(Params::new().top_p(0.9).presence_penalty(0.5), &[1])?;
/// for _ in 0..10 {
///     sampler.encode(&mut (), HostLogits::f32(&[0.5, 2.0, -1.0, 1.5]), &[sequence])?;
/// }
/// sampler.finish()?;
/// # Ok::<(), tokdraw::Error>(())
/// ```
pub struct Shadow<S: Shadowable> {
    sampler: S,
    log: Log<S>,
    steps: u64,
    period: u64,
    /// An outcome has only the last μ, so their steps with drafts are always repeated.
    with_mirostat: HashSet<Sequence>,
    /// A step that awaits `read_back`: its draws, and its captures if it is to be repeated.
    unread: Option<(Vec<Draw<'static>>, Option<S::Captured>)>,
}

impl<S: Shadowable> Shadow<S> {
    /// Wraps a sampler.
    ///
    /// # Errors
    ///
    /// [`Error::Invalid`] if it has sequences already.
    pub fn new(mut sampler: S) -> Result<Self> {
        if sampler.room().sequences < sampler.config().max_sequences {
            return Err(Error::invalid("sampler", "must have no sequences yet"));
        }
        let log = Log::new(&sampler)?;
        Ok(Self { sampler, log, steps: 0, period: 1, with_mirostat: HashSet::new(), unread: None })
    }

    /// Checks one step in this many, starting with the first. The reference takes on the tokens of
    /// the others.
    #[must_use]
    pub fn every(self, steps: u32) -> Self {
        Self { period: steps.max(1).into(), ..self }
    }

    /// Waits until every call so far is checked, for when the last results are not read.
    ///
    /// # Errors
    ///
    /// [`Error::Mismatch`], or [`Error::NotSubmitted`] while an encoder with a call is unsubmitted.
    pub fn finish(&self) -> Result<()> {
        self.check_none_unread()?;
        self.log.advance_blocking(self.log.end())
    }

    /// The sampler itself.
    pub fn inner(&self) -> &S {
        &self.sampler
    }

    /// The sampler itself. The reference does not see what is done through this.
    pub fn inner_mut(&mut self) -> &mut S {
        &mut self.sampler
    }

    fn check_none_unread(&self) -> Result<()> {
        let problem = "a Shadow needs read_back after it, before any other call";
        self.unread.as_ref().map_or(Ok(()), |_| Err(Error::invalid("encode_in_pass", problem)))
    }

    /// The sampler, for a call that the reference will repeat.
    fn next_call(&mut self) -> Result<&mut S> {
        self.check_none_unread().map(|()| &mut self.sampler)
    }

    fn repeat(&self, call: impl FnOnce(&mut Twins) -> Result<()> + Send + 'static) {
        self.log.push(self.steps, [], |twins, _| call(twins).map_err(|error| (0, error.into())));
    }

    /// Once the data is there, checks each of a call's items by its index.
    fn check_each(
        &self,
        awaited: impl IntoIterator<Item = Awaited<S>>,
        count: usize,
        check: impl Fn(&mut Twins, &Arrived, usize) -> Result<(), Difference> + Send + 'static,
    ) {
        self.log.push(self.steps, awaited, move |twins, arrived| {
            (0..count).try_for_each(|index| check(twins, &arrived, index).map_err(|it| (index, it)))
        });
    }

    fn add_twin(&mut self, sequence: Sequence, params: Params, prompt: &[u32]) -> Result<Sequence> {
        self.note_mirostat(sequence, has_mirostat(&params));
        let (params, prompt) = (params.seed(self.sampler.seed(sequence)?), prompt.to_vec());
        self.repeat(move |twins| {
            twins.reference.add(params, &prompt).map(|twin| twins.pair(sequence, twin))
        });
        Ok(sequence)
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

impl<S: Shadowable + fmt::Debug> fmt::Debug for Shadow<S> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("Shadow").field("sampler", &self.sampler).finish_non_exhaustive()
    }
}

impl<S: Shadowable> Sealed for Shadow<S> {}

#[inherent]
impl<S: Shadowable> TokenSampler for Shadow<S> {
    type Encoder = S::Encoder;
    type Pass<'a> = S::Pass<'a>;
    type Io<'a> = S::Io<'a>;
    type Drafts<'a> = S::Drafts<'a>;
    type Pending<T: Clone + Send + Sync + 'static> = Checked<S, T>;

    pub fn config(&self) -> &Config {
        self.sampler.config()
    }

    pub fn sibling(&self, config: Config) -> Result<Self> {
        Ok(Self { period: self.period, ..Self::new(self.sampler.sibling(config)?)? })
    }

    pub fn add(&mut self, params: Params, prompt: &[u32]) -> Result<Sequence> {
        let sequence = self.next_call()?.add(params.clone(), prompt)?;
        self.add_twin(sequence, params, prompt)
    }

    pub fn admit(&mut self, params: Params, prompt: &[u32]) -> Result<Sequence> {
        let sequence = self.next_call()?.admit(params.clone(), prompt)?;
        self.add_twin(sequence, params, prompt)
    }

    pub fn admit_choices(
        &mut self,
        params: Params,
        prompt: &[u32],
        count: u32,
    ) -> Result<Vec<Sequence>>;

    pub fn reserve(&mut self, sequence: Sequence, position: u32) -> Result<()> {
        self.next_call()?.reserve(sequence, position)
    }

    pub fn room(&mut self) -> Room {
        self.sampler.room()
    }

    pub fn remove(&mut self, sequence: Sequence) -> Result<()> {
        self.next_call()?.remove(sequence)?;
        self.note_mirostat(sequence, false);
        self.repeat(move |twins| twins.remove(sequence));
        Ok(())
    }

    pub fn seed(&self, sequence: Sequence) -> Result<u64> {
        self.sampler.seed(sequence)
    }

    pub fn set_params(&mut self, sequence: Sequence, params: Params) -> Result<()> {
        self.next_call()?.set_params(sequence, params.clone())?;
        self.note_mirostat(sequence, has_mirostat(&params));
        self.repeat(move |twins| twins.reference.set_params(twins.of(sequence)?, params));
        Ok(())
    }

    pub fn append(&mut self, sequence: Sequence, tokens: &[u32]) -> Result<()> {
        self.next_call()?.append(sequence, tokens)?;
        let tokens = tokens.to_vec();
        self.repeat(move |twins| twins.reference.append_freely(twins.of(sequence)?, &tokens));
        Ok(())
    }

    pub fn next_turn(&mut self, sequence: Sequence, prompt: &[u32]) -> Result<()> {
        self.next_call()?.next_turn(sequence, prompt)?;
        let prompt = prompt.to_vec();
        self.repeat(move |twins| twins.reference.next_turn(twins.of(sequence)?, &prompt));
        Ok(())
    }

    pub fn fork(&mut self, sequence: Sequence, seeds: &[u64]) -> Result<Vec<Sequence>> {
        let children = self.next_call()?.fork(sequence, seeds)?;
        let has_mirostat = self.with_mirostat.contains(&sequence);
        children.iter().for_each(|&child| self.note_mirostat(child, has_mirostat));
        let (ours, seeds) = (children.clone(), seeds.to_vec());
        self.repeat(move |twins| {
            let theirs = twins.reference.fork(twins.of(sequence)?, &seeds)?;
            ours.into_iter().zip(theirs).for_each(|(child, twin)| twins.pair(child, twin));
            Ok(())
        });
        Ok(children)
    }

    pub fn rewind(&mut self, sequence: Sequence, position: u32) -> Result<()> {
        self.next_call()?.rewind(sequence, position)?;
        self.repeat(move |twins| twins.reference.rewind(twins.of(sequence)?, position));
        Ok(())
    }

    pub fn resume(&mut self, sequence: Sequence) -> Result<()> {
        self.next_call()?.resume(sequence)?;
        self.repeat(move |twins| twins.reference.resume(twins.of(sequence)?));
        Ok(())
    }

    pub fn is_stale(&self, outcome: &Outcome) -> bool {
        self.sampler.is_stale(outcome)
    }

    pub fn encode<'a, 'b>(
        &mut self,
        encoder: &mut S::Encoder,
        io: impl Into<S::Io<'b>>,
        draws: &[impl Into<Draw<'a>> + Copy],
    ) -> Result<Checked<S, Vec<Outcome>>> {
        self.encode_in_pass(&mut S::begin_pass(encoder), io, draws)?;
        Ok(self.read_back(encoder))
    }

    pub fn encode_on_device<'a, 'b>(
        &mut self,
        encoder: &mut S::Encoder,
        io: impl Into<S::Io<'b>>,
        draws: &[impl Into<Draw<'a>> + Copy],
    ) -> Result<()> {
        self.encode(encoder, io, draws).map(drop)
    }

    pub fn encode_in_pass<'a, 'b>(
        &mut self,
        pass: &mut S::Pass<'_>,
        io: impl Into<S::Io<'b>>,
        draws: &[impl Into<Draw<'a>> + Copy],
    ) -> Result<()> {
        self.log.advance(self.log.end())?;
        let (io, draws) = (io.into(), Vec::from_iter(draws.iter().map(|&draw| draw.into())));
        let moves_mu = |draw: &Draw| {
            draw.rows() > 1 && draw.sequence.is_some_and(|it| self.with_mirostat.contains(&it))
        };
        let is_due = self.steps.is_multiple_of(self.period) || draws.iter().any(moves_mu);
        let captured = if is_due && !draws.is_empty() {
            Some(self.next_call()?.encode_captured(pass, io, &draws)?)
        } else {
            self.next_call()?.encode_in_pass(pass, io, &draws).map(|()| None)?
        };
        self.unread = Some((draws.into_iter().map(Draw::stripped).collect(), captured));
        Ok(())
    }

    pub fn read_back(&mut self, encoder: &mut S::Encoder) -> Checked<S, Vec<Outcome>> {
        let pending = self.sampler.read_back(encoder);
        if let Some((draws, captured)) = self.unread.take() {
            let captures =
                captured.map(|it| Awaited::Captures(self.sampler.read_captured(encoder, it)));
            let awaited = captures.into_iter().chain([Awaited::Outcomes(pending.clone())]);
            let rooms =
                Vec::from_iter(draws.iter().map(|draw| self.sampler.shortage(draw.sequence?)));
            self.check_each(awaited, draws.len(), move |twins, arrived, index| {
                let (draw, outcome) = ((draws[index], &draws[..index]), &arrived.outcomes[index]);
                match arrived.captures.get(index) {
                    Some(capture) => twins.check(draw, capture.as_ref(), outcome, rooms[index])?,
                    None => twins.adopt(outcome)?,
                }
                // A refused draw tells where its sequence stands after all the others.
                let outcomes = if index + 1 == draws.len() { &arrived.outcomes[..] } else { &[] };
                outcomes.iter().try_for_each(|outcome| twins.check_standing(outcome))
            });
            self.steps += 1;
        }
        Checked::new(pending, &self.log)
    }

    pub fn flush(&mut self, encoder: &mut S::Encoder) -> Result<()> {
        self.next_call()?.flush(encoder)
    }

    pub fn fill_slots<'a, 'b>(
        &mut self,
        encoder: &mut S::Encoder,
        io: impl Into<S::Io<'b>>,
        draws: &[impl Into<Draw<'a>> + Copy],
    ) -> Result<()> {
        self.next_call()?.fill_slots(encoder, io, draws)
    }

    pub fn draft_ngrams(
        &mut self,
        encoder: &mut S::Encoder,
        drafter: NgramDrafter,
        sequences: &[Sequence],
        drafts: S::Drafts<'_>,
    ) -> Result<()> {
        let rows = self.next_call()?.draft_captured(encoder, drafter, sequences, drafts)?;
        let (sequences, length) = (sequences.to_vec(), drafter.drafts as usize);
        self.check_each([Awaited::Drafts(rows)], sequences.len(), move |twins, arrived, index| {
            let row = &arrived.drafts[index * length..][..length];
            twins.check_drafts(drafter, sequences[index], row)
        });
        Ok(())
    }

    pub fn follow(
        &mut self,
        encoder: &mut S::Encoder,
        target: &mut Self,
        pairs: &[(Sequence, Sequence)],
    ) -> Result<()> {
        self.next_call()?.follow(encoder, target.next_call()?, pairs)?;
        let (followers, followed): (Vec<Sequence>, Vec<Sequence>) = pairs.iter().copied().unzip();
        let rooms = Vec::from_iter(followers.iter().map(|&it| self.sampler.shortage(it)));
        let saved = [
            target.snapshot_all(encoder, &followed)?.pending,
            self.sampler.snapshot_all(encoder, &followers)?,
        ];
        self.check_each(saved.map(Awaited::Snapshots), pairs.len(), move |twins, all, index| {
            let (targets, after) = all.snapshots.split_at(followers.len());
            twins.check_follow(followers[index], [&targets[index], &after[index]], rooms[index])
        });
        Ok(())
    }

    pub fn snapshot_all(
        &mut self,
        encoder: &mut S::Encoder,
        sequences: &[Sequence],
    ) -> Result<Checked<S, Vec<Snapshot>>> {
        let pending = self.next_call()?.snapshot_all(encoder, sequences)?;
        let (awaited, sequences) = (Awaited::Snapshots(pending.clone()), sequences.to_vec());
        self.check_each([awaited], sequences.len(), move |twins, arrived, index| {
            twins.check_snapshot("snapshot", sequences[index], &arrived.snapshots[index])
        });
        Ok(Checked::new(pending, &self.log))
    }

    pub fn preempt(
        &mut self,
        encoder: &mut S::Encoder,
        sequences: &[Sequence],
    ) -> Result<Checked<S, Vec<Snapshot>>>;

    pub fn restore(&mut self, snapshot: &Snapshot) -> Result<Sequence> {
        let (sequence, snapshot) = (self.next_call()?.restore(snapshot)?, snapshot.clone());
        self.note_mirostat(sequence, snapshot.settings.mirostat().is_some());
        self.repeat(move |twins| {
            twins.reference.restore(&snapshot).map(|twin| twins.pair(sequence, twin))
        });
        Ok(sequence)
    }

    pub fn warm_up<'a>(&mut self, logits: impl Into<S::Io<'a>>, params: &[Params]) -> Result<()> {
        self.sampler.warm_up(logits, params)
    }

    pub fn is_warm<'a>(&self, logits: impl Into<S::Io<'a>>, params: &Params) -> Result<bool> {
        self.sampler.is_warm(logits, params)
    }
}
