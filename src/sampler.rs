//! What all the samplers can do, as one trait.

use alloc::vec::Vec;

use crate::api::config::Config;
use crate::api::draw::Draw;
use crate::api::error::Result;
use crate::api::outcome::Outcome;
use crate::api::slots::Sequence;
use crate::params::Params;
use crate::snapshot::Snapshot;

/// What a sampler can still take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Room {
    /// Further sequences.
    pub sequences: u32,
    /// Tokens of history that are sure to be free, in whole pages. A sequence takes its prompt and
    /// its output together, rounded up to pages of 256. The CPU samplers give `u32::MAX`.
    pub history: u32,
}

/// A result that may still be on its way. It can be read any number of times.
pub trait Readback<T>: Clone {
    /// The result, if it has arrived. It never waits.
    fn try_read(&self) -> Result<Option<T>>;

    /// Waits for the result. On a native GPU this completes only while someone polls the device.
    fn read(&self) -> impl Future<Output = Result<T>>;

    /// Waits for the result on this thread.
    #[cfg(not(target_family = "wasm"))]
    fn read_blocking(&self) -> Result<T>;
}

/// A result of a CPU sampler, which is there at once.
#[derive(Clone, Debug)]
pub struct Ready<T>(pub(crate) T);

impl<T: Clone> Readback<T> for Ready<T> {
    fn try_read(&self) -> Result<Option<T>> {
        Ok(Some(self.0.clone()))
    }

    async fn read(&self) -> Result<T> {
        Ok(self.0.clone())
    }

    #[cfg(not(target_family = "wasm"))]
    fn read_blocking(&self) -> Result<T> {
        Ok(self.0.clone())
    }
}

/// No other crate can name this, so the trait can gain methods.
pub trait Sealed {}

/// The GPU sampler and both CPU samplers, for a server that is written once.
///
/// Methods that a sampler also has by itself do the same here. Other crates cannot implement it.
pub trait TokenSampler: Sealed + Sized {
    /// Where work is recorded: wgpu's `CommandEncoder`, or `()` on a CPU.
    type Encoder;
    /// What a step reads: `StepIo`, or [`HostLogits`](crate::HostLogits) on a CPU.
    type Io<'a>: Copy;
    /// How results come back.
    type Pending<T: Clone + Send + Sync + 'static>: Readback<T>;

    /// The sizes that it was built for.
    fn config(&self) -> &Config;

    /// Starts a sequence after `prompt`. Its output takes pages as it comes, while there are any.
    fn add(&mut self, params: Params, prompt: &[u32]) -> Result<Sequence>;

    /// [`add`](Self::add), with room set aside for all of `max_tokens`, or for the longest history if
    /// that is not set. Once admitted, a sequence always finishes.
    fn admit(&mut self, params: Params, prompt: &[u32]) -> Result<Sequence> {
        let left = (self.config().max_history as usize).saturating_sub(prompt.len()) as u32;
        let tokens = params.settings.max_tokens.unwrap_or(left);
        let sequence = self.add(params, prompt)?;
        match self.reserve(sequence, tokens) {
            Ok(()) => Ok(sequence),
            Err(error) => self.remove(sequence).and(Err(error)),
        }
    }

    /// Sets aside the history that the sequence needs to reach this position, whatever others do.
    ///
    /// It replaces an earlier reservation, and lasts through rewinds. Forks and snapshots do not
    /// inherit it. Fails with [`Error::Full`](crate::Error::Full) unless the room is sure.
    fn reserve(&mut self, sequence: Sequence, position: u32) -> Result<()>;

    /// What it can still take. Recorded steps count as if every token of theirs were kept.
    fn room(&mut self) -> Room;

    /// Forgets a sequence, and frees its slot and its history.
    fn remove(&mut self, sequence: Sequence) -> Result<()>;

    /// The sequence's seed, given or fresh.
    fn seed(&self, sequence: Sequence) -> Result<u64>;

    /// Replaces a sequence's parameters. Its seed stays unless `params` has one.
    fn set_params(&mut self, sequence: Sequence, params: Params) -> Result<()>;

    /// Adds tokens as if generated, without checking for stops.
    fn append(&mut self, sequence: Sequence, tokens: &[u32]) -> Result<()>;

    /// Makes a copy of a sequence for each seed: all of them, or none.
    fn fork(&mut self, sequence: Sequence, seeds: &[u64]) -> Result<Vec<Sequence>>;

    /// Returns to the state in which `position` tokens had been generated.
    fn rewind(&mut self, sequence: Sequence, position: u32) -> Result<()>;

    /// Whether calls after its step have undone any of this outcome: a rewind to before its end, a
    /// [`follow`](Self::follow), or the removal of its sequence.
    fn is_stale(&self, outcome: &Outcome) -> bool;

    /// Records a step, or runs it on a CPU. There is an outcome for each draw.
    fn encode<'a, 'b>(
        &mut self,
        encoder: &mut Self::Encoder,
        io: impl Into<Self::Io<'b>>,
        draws: &[impl Into<Draw<'a>> + Copy + Sync],
    ) -> Result<Self::Pending<Vec<Outcome>>>;

    /// Rolls drafting sequences back to what their targets accepted. Each pair is a sequence of this
    /// sampler and one of `target`.
    fn follow(
        &mut self,
        encoder: &mut Self::Encoder,
        target: &mut Self,
        pairs: &[(Sequence, Sequence)],
    ) -> Result<()>;

    /// Saves any number of sequences, as they are after all earlier calls. They may be removed
    /// before the snapshots arrive.
    fn snapshot_all(
        &mut self,
        encoder: &mut Self::Encoder,
        sequences: &[Sequence],
    ) -> Result<Self::Pending<Vec<Snapshot>>>;

    /// Resumes a saved sequence as a new one.
    fn restore(&mut self, snapshot: &Snapshot) -> Result<Sequence>;

    /// Copies of what each draw would read, or `None` for one that is at fault.
    #[cfg(all(feature = "gpu", feature = "serde", not(target_family = "wasm")))]
    #[doc(hidden)]
    fn capture(
        &mut self,
        encoder: &mut Self::Encoder,
        io: Self::Io<'_>,
        draws: &[Draw],
    ) -> Result<Self::Pending<Vec<Option<crate::api::inputs::DrawInputs>>>>;
}

/// The trait's methods that every sampler has by itself, with the same signature.
macro_rules! own_methods {
    () => {
        fn add(&mut self, params: Params, prompt: &[u32]) -> Result<Sequence> {
            Self::add(self, params, prompt)
        }

        fn remove(&mut self, sequence: Sequence) -> Result<()> {
            Self::remove(self, sequence)
        }

        fn seed(&self, sequence: Sequence) -> Result<u64> {
            Self::seed(self, sequence)
        }

        fn set_params(&mut self, sequence: Sequence, params: Params) -> Result<()> {
            Self::set_params(self, sequence, params)
        }

        fn append(&mut self, sequence: Sequence, tokens: &[u32]) -> Result<()> {
            Self::append(self, sequence, tokens)
        }

        fn fork(&mut self, sequence: Sequence, seeds: &[u64]) -> Result<Vec<Sequence>> {
            Self::fork(self, sequence, seeds)
        }

        fn rewind(&mut self, sequence: Sequence, position: u32) -> Result<()> {
            Self::rewind(self, sequence, position)
        }

        fn restore(&mut self, snapshot: &Snapshot) -> Result<Sequence> {
            Self::restore(self, snapshot)
        }
    };
}

pub(crate) use own_methods;
