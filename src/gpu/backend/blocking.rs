//! Calls that submit and wait, for `cross_check` alone.

use super::sampler::{Sampler, begin_pass};
use super::wgpu;
use crate::api::error::Result;
use crate::api::io::Logits;
use crate::gpu::plan::bounds::{LogitsLayout, Run};
use crate::gpu::plan::copy::{Copier, Transfer};
use crate::gpu::plan::dispatch::Resource;

impl Sampler {
    pub(crate) fn check_logits(&self, logits: &Logits<wgpu::Buffer>, rows: usize) -> Result<()> {
        LogitsLayout::new(logits, self.config().vocab, Some(rows), self.planner.binding).map(drop)
    }

    pub(crate) fn submit<T>(
        &mut self,
        record: impl FnOnce(&mut Self, &mut wgpu::CommandEncoder) -> Result<T>,
    ) -> Result<T> {
        let mut encoder =
            self.recorder.pipelines.device.create_command_encoder(&Default::default());
        let recorded = record(self, &mut encoder)?;
        self.recorder.queue.submit([encoder.finish()]);
        Ok(recorded)
    }

    /// A row's bytes. They go through the copy kernel, since the buffer need not allow copies.
    pub(crate) fn download(&mut self, logits: &Logits<wgpu::Buffer>, row: u32) -> Result<Vec<u8>> {
        let (vocab, size) = (self.config().vocab, logits.dtype.size());
        let stride = u64::from(logits.stride.unwrap_or(vocab)) * u64::from(size);
        let start = logits.offset + u64::from(row) * stride;
        let bytes = (start % 4) as usize..(start % 4) as usize + (vocab * size) as usize;
        let count = bytes.end.div_ceil(4) as u32;
        let transfer = Transfer::packed(Run { start: start / 4, stride: 1, count }, 0);
        self.planner.plan.clear();
        Copier(self.planner.binding).import(&mut self.planner.plan, Resource::Logits, &[transfer]);
        let decode = move |words: &[u32]| bytemuck::cast_slice(words)[bytes].to_vec();
        let pending = self.submit(|sampler, encoder| {
            sampler.catch_up();
            sampler.record(&mut begin_pass(encoder), |resource| {
                (resource == Resource::Logits).then_some(logits.buffer)
            });
            let recorder = &sampler.recorder;
            Ok(sampler.staging.read(
                &recorder.pipelines,
                encoder,
                &recorder.scratch,
                &[(0, count)],
                decode,
            ))
        });
        pending?.read_blocking()
    }
}
