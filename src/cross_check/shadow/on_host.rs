//! Capturing the steps of a CPU sampler.

use super::capture::{Capture, Shadowable};
use crate::api::{Draw, NgramDrafter, Outcome, Result, Sequence};
use crate::cross_check::request::Request;
use crate::host::engine::Engine;
use crate::host::logits::Bits;
use crate::host::{HostLogits, HostSampler, check_no_device_buffer};
use crate::sampler::{Ready, TokenSampler};

impl<E: Engine> Shadowable for HostSampler<E> {
    type Captured = Vec<Option<Capture>>;

    fn begin_pass((): &mut ()) {}

    fn encode_captured(
        &mut self,
        (): &mut (),
        logits: HostLogits,
        draws: &[Draw],
    ) -> Result<Self::Captured> {
        self.step(logits, draws)?;
        let (vocab, mut end) = (self.config().vocab, 0);
        let bytes = |row| match logits.row(row, vocab) {
            Bits::F32(bits) => bytemuck::cast_slice(bits).to_vec(),
            Bits::F16(bits) | Bits::Bf16(bits) => bytemuck::cast_slice(bits).to_vec(),
        };
        let capture = |draw: &Draw| {
            let rows = end..end + draw.rows();
            end = rows.end;
            let capture = Capture::of(draw, logits.row(rows.start, vocab).dtype(), vocab)?;
            check_no_device_buffer(draw).ok()?;
            Some(Capture { rows: rows.map(bytes).collect(), ..capture })
        };
        Ok(draws.iter().map(capture).collect())
    }

    fn read_captured(&mut self, (): &mut (), captured: Self::Captured) -> Ready<Self::Captured> {
        Ready(captured)
    }

    fn draft_captured(
        &mut self,
        (): &mut (),
        drafter: NgramDrafter,
        sequences: &[Sequence],
        drafts: &mut [u32],
    ) -> Result<Ready<Vec<u32>>> {
        TokenSampler::draft_ngrams(self, &mut (), drafter, sequences, drafts)?;
        Ok(Ready(drafts[..sequences.len() * drafter.drafts as usize].to_vec()))
    }

    fn shortage(&self, sequence: Sequence) -> Option<u32> {
        self.state(sequence).ok()?.claim.shortage()
    }

    fn step_now(&mut self, request: &Request, _: bool, draw: Draw) -> Result<Outcome> {
        Ok(self.step(request.logits.host_logits(), &[draw])?[0].clone())
    }
}
