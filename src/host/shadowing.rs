//! What a shadow needs of the CPU samplers: a step's inputs, and taking another sampler's word.

use super::engine::Engine;
use super::logits::Bits;
use super::{HostLogits, HostSampler};
use crate::api::draw::Draw;
use crate::api::error::Result;
use crate::api::inputs::DrawInputs;
use crate::api::outcome::Outcome;
use crate::api::slots::Sequence;
use crate::api::status::Status;
use crate::math::key::key_from_f32;

pub(super) fn inputs_of(
    logits: HostLogits,
    draws: &[Draw],
    vocab: u32,
) -> Result<Vec<Option<DrawInputs>>> {
    logits.validate(vocab, draws.iter().map(Draw::rows).fold(0, usize::saturating_add))?;
    let bytes = |row| match logits.row(row, vocab) {
        Bits::F32(bits) => bytemuck::cast_slice(bits).to_vec(),
        Bits::F16(bits) | Bits::Bf16(bits) => bytemuck::cast_slice(bits).to_vec(),
    };
    let mut end = 0;
    let of_draw = |draw: &Draw| {
        let rows = end..end + draw.rows();
        end = rows.end;
        let inputs = DrawInputs::of(draw, logits.row(rows.start, vocab).dtype(), vocab)?;
        Some(DrawInputs { rows: rows.map(bytes).collect(), ..inputs })
    };
    Ok(draws.iter().map(of_draw).collect())
}

impl<E: Engine> HostSampler<E> {
    /// Continues a sequence as this outcome says, and returns its position.
    pub(crate) fn adopt(&mut self, sequence: Sequence, outcome: &Outcome) -> Result<u32> {
        let history = &mut self.slots.get_mut(sequence)?.history;
        for &token in &outcome.tokens {
            history.push(token, outcome.mu.map_or(history.mu(), key_from_f32));
        }
        if outcome.status.has_ended() {
            history.status = outcome.status;
        }
        Ok(history.position() as u32)
    }

    /// Ends a sequence at this position, as a pool with no more pages would.
    pub(crate) fn cut_short(&mut self, sequence: Sequence, position: u32) -> Result<()> {
        let live = self.slots.get_mut(sequence)?;
        live.truncate(live.history.position().min(position as usize));
        live.history.status = Status::HistoryFull;
        Ok(())
    }
}
