//! Calls that submit and wait, for `cross_check` alone.

use super::sampler::Sampler;
use super::wgpu;
use crate::api::error::Result;

impl Sampler {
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
}
