//! The CPU samplers behind the trait of all samplers.

use alloc::vec::Vec;

use super::engine::Engine;
use super::{HostLogits, HostSampler};
use crate::api::config::Config;
use crate::api::draw::Draw;
use crate::api::error::Result;
use crate::api::outcome::Outcome;
use crate::api::slots::Sequence;
use crate::params::Params;
use crate::sampler::{Ready, Room, Sealed, TokenSampler, own_methods};
use crate::snapshot::Snapshot;
use crate::snapshot::history::check_length;

impl<E: Engine> Sealed for HostSampler<E> {}

impl<E: Engine> TokenSampler for HostSampler<E> {
    type Encoder = ();
    type Io<'a> = HostLogits<'a>;
    type Pending<T: Clone + Send + Sync + 'static> = Ready<T>;

    own_methods!();

    fn config(&self) -> &Config {
        &self.config
    }

    fn reserve(&mut self, sequence: Sequence, position: u32) -> Result<()> {
        let prompt = self.slots.get(sequence)?.history.prompt_len();
        check_length(prompt.saturating_add(position as usize), self.config.max_history)
    }

    fn room(&mut self) -> Room {
        Room { sequences: self.slots.room(), history: u32::MAX }
    }

    fn is_stale(&self, outcome: &Outcome) -> bool {
        self.slots.is_stale(outcome)
    }

    fn encode<'a, 'b>(
        &mut self,
        (): &mut (),
        io: impl Into<HostLogits<'b>>,
        draws: &[impl Into<Draw<'a>> + Copy + Sync],
    ) -> Result<Ready<Vec<Outcome>>> {
        self.step(io.into(), draws).map(|outcomes| Ready(outcomes.to_vec()))
    }

    fn follow(
        &mut self,
        (): &mut (),
        target: &mut Self,
        pairs: &[(Sequence, Sequence)],
    ) -> Result<()> {
        Self::follow(self, target, pairs)
    }

    fn snapshot_all(
        &mut self,
        (): &mut (),
        sequences: &[Sequence],
    ) -> Result<Ready<Vec<Snapshot>>> {
        sequences.iter().map(|&sequence| self.snapshot(sequence)).collect::<Result<_>>().map(Ready)
    }

    #[cfg(all(feature = "gpu", feature = "serde", not(target_family = "wasm")))]
    fn capture(
        &mut self,
        (): &mut (),
        io: HostLogits,
        draws: &[Draw],
    ) -> Result<Ready<Vec<Option<crate::api::inputs::DrawInputs>>>> {
        super::shadowing::inputs_of(io, draws, self.config.vocab).map(Ready)
    }
}
