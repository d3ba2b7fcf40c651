//! Checking the GPU against the reference on the caller's own logits.

use super::sampler::{Sampler, begin_pass};
use super::wgpu;
use crate::check::locate::{Mismatch, first_difference, on_reference};
use crate::check::request::{Matrix, Request};
use crate::config::Config;
use crate::error::Result;
use crate::gpu::extent::{LogitsExtent, Run};
use crate::gpu::io::Logits;
use crate::gpu::plan::{Resource, Transfer};
use crate::outcome::Outcome;
use crate::params::Params;

impl Sampler {
    /// Samples one step of each row here and on the reference, and returns the first difference.
    ///
    /// Each row has its parameters, its prompt and its generated tokens. This is for tests: unlike
    /// every other call it submits and waits, so the logits must already be submitted. The sampler's
    /// own sequences are not touched.
    pub fn cross_check(
        &self,
        logits: Logits<wgpu::Buffer>,
        rows: &[(Params, &[u32], &[u32])],
    ) -> Result<Option<Mismatch>> {
        let config = self.ledger.config.clone();
        LogitsExtent::new(&logits, config.vocab, Some(rows.len()), self.planner.binding)?;
        let max_reported = config.max_reported.map(|tokens| tokens.max(2 * config.vocab));
        let mut scratch = self.sibling(Config { max_reported, ..config })?;
        let indices =
            logits.rows.map_or_else(|| Vec::from_iter(0..rows.len() as u32), <[u32]>::to_vec);
        let mut requests = Vec::new();
        for ((params, prompt, generated), &row) in rows.iter().zip(&indices) {
            let request = Request::new(
                scratch.download(&logits, row)?,
                params.clone().seed(params.seed_or_fresh()?),
            );
            requests.push(Request {
                prompt: prompt.to_vec(),
                generated: generated.to_vec(),
                ..request
            });
        }
        let outcomes = scratch.first_steps(logits, &requests)?;
        for (row, (request, outcome)) in requests.iter().zip(outcomes).enumerate() {
            if outcome != on_reference(request)? {
                let alone = logits.rows(&indices[row..=row]);
                let on_device = |part: &Request| {
                    Ok(scratch.first_steps(alone, std::slice::from_ref(part))?.remove(0))
                };
                return Ok(Some(Mismatch {
                    row,
                    part: first_difference(request, on_device)?,
                    request: request.to_line(),
                }));
            }
        }
        Ok(None)
    }

    fn submit<T>(
        &mut self,
        record: impl FnOnce(&mut Self, &mut wgpu::CommandEncoder) -> Result<T>,
    ) -> Result<T> {
        let mut encoder =
            self.recorder.pipelines.device.create_command_encoder(&Default::default());
        let recorded = record(self, &mut encoder)?;
        self.recorder.queue.submit([encoder.finish()]);
        Ok(recorded)
    }

    fn first_steps(
        &mut self,
        logits: Logits<wgpu::Buffer>,
        requests: &[Request],
    ) -> Result<Vec<Outcome>> {
        let mut draws = Vec::new();
        for request in requests {
            let sequence = self.add(request.params.clone(), &request.prompt)?;
            self.append(sequence, &request.generated)?;
            draws.push(request.draw(sequence, 0));
        }
        let step = self.submit(|sampler, encoder| sampler.encode(encoder, logits, &draws))?;
        draws
            .iter()
            .filter_map(|draw| draw.sequence)
            .try_for_each(|sequence| self.remove(sequence))?;
        step.read_blocking()
    }

    /// Goes through the copy kernel, since the buffer need not allow copies.
    fn download(&mut self, logits: &Logits<wgpu::Buffer>, row: u32) -> Result<Matrix> {
        let (vocab, dtype) = (self.ledger.config.vocab, logits.dtype);
        let start = logits.offset
            + u64::from(row) * u64::from(logits.stride.unwrap_or(vocab)) * u64::from(dtype.size());
        let skipped = (start % 4) as u32;
        let count = (skipped + vocab * dtype.size()).div_ceil(4);
        let transfer = Transfer {
            outer: Run { start: start / 4, stride: 1, count },
            inner: 0,
            inner_stride: 1,
        };
        self.planner.plan.clear();
        self.planner.copier().import(
            &mut self.planner.plan,
            Resource::Logits,
            Resource::Lists,
            &[transfer],
        );
        let decode = move |words: &[u32]| {
            let source: &[u8] = &bytemuck::cast_slice(words)[skipped as usize..];
            Matrix::filled(dtype, vocab, 1, |bytes| bytes.copy_from_slice(&source[..bytes.len()]))
        };
        let pending = self.submit(|sampler, encoder| {
            sampler.catch_up();
            sampler.record(&mut begin_pass(encoder), |resource| {
                (resource == Resource::Logits).then_some(logits.buffer)
            });
            Ok(sampler.staging.read(
                &sampler.recorder.pipelines,
                encoder,
                &sampler.recorder.lists,
                &[(0, count)],
                decode,
            ))
        });
        pending?.read_blocking()
    }
}
