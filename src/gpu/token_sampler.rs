//! The GPU sampler behind the trait of all samplers.

use super::pending::Pending;
use super::sampler::Sampler;
use crate::api::config::Config;
use crate::api::draw::Draw;
use crate::api::error::Result;
use crate::api::io::StepIo;
use crate::api::outcome::Outcome;
use crate::api::slots::Sequence;
use crate::gpu::backend::Backend;
use crate::params::Params;
use crate::sampler::{Room, Sealed, TokenSampler, own_methods};
use crate::snapshot::Snapshot;

impl<B: Backend> Sealed for Sampler<B> {}

impl<B: Backend> TokenSampler for Sampler<B> {
    type Encoder = B::Encoder;
    type Io<'a> = StepIo<'a, B::Buffer>;
    type Pending<T: Clone + Send + Sync + 'static> = Pending<B, T>;

    own_methods!();

    fn config(&self) -> &Config {
        &self.sequences.config
    }

    fn reserve(&mut self, sequence: Sequence, position: u32) -> Result<()> {
        self.catch_up().reserve(sequence, position)
    }

    fn room(&mut self) -> Room {
        let sequences = self.catch_up();
        Room { sequences: sequences.slots.room(), history: sequences.free_history() }
    }

    fn is_stale(&self, outcome: &Outcome) -> bool {
        self.sequences.slots.is_stale(outcome)
    }

    fn encode<'a, 'b>(
        &mut self,
        encoder: &mut B::Encoder,
        io: impl Into<Self::Io<'b>>,
        draws: &[impl Into<Draw<'a>> + Copy + Sync],
    ) -> Result<Pending<B, Vec<Outcome>>> {
        Self::encode(self, encoder, io, draws)
    }

    fn follow(
        &mut self,
        encoder: &mut B::Encoder,
        target: &mut Self,
        pairs: &[(Sequence, Sequence)],
    ) -> Result<()> {
        Self::follow(self, encoder, target, pairs)
    }

    fn snapshot_all(
        &mut self,
        encoder: &mut B::Encoder,
        sequences: &[Sequence],
    ) -> Result<Pending<B, Vec<Snapshot>>> {
        self.save(encoder, sequences, |snapshots| snapshots)
    }

    #[cfg(all(feature = "serde", not(target_family = "wasm")))]
    fn capture(
        &mut self,
        encoder: &mut B::Encoder,
        io: Self::Io<'_>,
        draws: &[Draw],
    ) -> Result<Pending<B, Vec<Option<crate::api::inputs::DrawInputs>>>> {
        self.capture_inputs(encoder, io, draws)
    }
}
