//! Checking the GPU against the reference on the caller's own logits.

use crate::api::config::Config;
use crate::api::draw::Draw;
use crate::api::error::Result;
use crate::api::io::Logits;
use crate::api::outcome::Outcome;
use crate::cross_check::locate::{Mismatch, first_difference, on_reference};
use crate::cross_check::request::{Matrix, Request};
use crate::gpu::{Backend, Sampler};
use crate::params::Params;
use crate::sampler::TokenSampler;

impl<B: Backend> Sampler<B> {
    /// Samples one step of each row here and on the reference, and returns the first difference.
    ///
    /// Each row has its parameters, its prompt and its generated tokens. This is for tests: unlike
    /// every other call it submits and waits, so the logits must already be submitted. The sampler's
    /// own sequences are not touched.
    pub fn cross_check(
        &self,
        logits: Logits<B::Buffer>,
        rows: &[(Params, &[u32], &[u32])],
    ) -> Result<Option<Mismatch>> {
        let config = self.config().clone();
        let max_reported = config.max_reported.map(|tokens| tokens.max(2 * config.vocab));
        let mut scratch = self.sibling(Config { max_reported, ..config.clone() })?;
        let indices =
            logits.rows.map_or_else(|| Vec::from_iter(0..rows.len() as u32), <[u32]>::to_vec);
        let mut requests = Vec::new();
        let each_row = vec![Draw::score_only(0); rows.len()];
        let copies = scratch
            .submit(|sampler, encoder| sampler.capture(encoder, logits.into(), &each_row))?;
        for ((params, prompt, generated), inputs) in
            rows.iter().zip(copies.read_blocking()?.iter().flatten())
        {
            let request = Request::new(
                Matrix::filled(logits.dtype, config.vocab, 1, |row| {
                    row.copy_from_slice(&inputs.rows[0])
                }),
                params.clone().seed(params.seed_or_fresh()?),
            );
            requests.push(Request {
                text: config.text.clone(),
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

    fn submit<T>(&mut self, record: impl FnOnce(&mut Self, &mut B::Encoder) -> T) -> T {
        self.recorder.device.clone().backend.submit(|encoder| record(self, encoder))
    }

    fn first_steps(
        &mut self,
        logits: Logits<B::Buffer>,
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
}
