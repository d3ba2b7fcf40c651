//! Reading back any number of histories, or of runs of the caller's buffers.
//!
//! Kernels gather them, since only the device knows where a history's pages are, and the caller's
//! buffers need not allow copies.

use super::objects::begin_pass;
use super::pending::Pending;
use super::sampler::Sampler;
use super::wgpu;
use crate::gpu::abi::{Header, PAGE_WORDS, Progress, Record, SaveTask};
use crate::gpu::kernels::Kernel;
use crate::gpu::plan::bounds::Run;
use crate::gpu::plan::copy::{Copier, Transfer};
use crate::gpu::plan::dispatch::{Binding, Resource};

/// The most that is gathered at once, unless a single part is larger.
const BATCH_BYTES: u64 = 1 << 25;
const BATCH_PARTS: usize = 16_384;

#[derive(Clone, Copy, Debug)]
pub(super) enum Part {
    /// The progress of the sequence with this record, and then its pages.
    History { record: u32, pages: u32 },
    #[allow(dead_code, reason = "only cross-checks read the caller's buffers")]
    Words(Resource, Run),
}

impl Part {
    fn words(&self) -> u32 {
        match *self {
            Self::History { pages, .. } => Progress::WORDS + pages * PAGE_WORDS,
            Self::Words(_, run) => run.count,
        }
    }
}

impl Sampler {
    /// Records the waiting commands, and then the reading of each part.
    pub(super) fn fetch<'a, T>(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        parts: &[Part],
        foreign: impl Fn(Resource) -> Option<&'a wgpu::Buffer>,
        decode: impl Fn(Vec<Vec<u32>>) -> T + Send + Sync + 'static,
    ) -> Pending<T> {
        let batches = batches_of(parts, BATCH_BYTES.min(self.planner.binding.size) / 4);
        let words = |batch: &[Part]| batch.iter().map(Part::words).sum::<u32>().max(1);
        let size = 4 * u64::from(batches.iter().map(|batch| words(batch)).max().unwrap_or(1));
        let usage = wgpu::BufferUsages::STORAGE | wgpu::BufferUsages::COPY_SRC;
        let gathered = self.recorder.pipelines.buffer("tokdraw fetched", size, usage);
        let (mut arrivals, mut lengths) = (Vec::new(), Vec::new());
        for batch in batches {
            self.plan_fetch(batch);
            self.record(&mut begin_pass(encoder), false, |resource| match resource {
                Resource::Fetched => Some(&gathered),
                _ => foreign(resource),
            });
            arrivals.push(self.read_after_receipt(encoder, Some((&gathered, 0, words(batch)))));
            lengths.push(Vec::from_iter(batch.iter().map(Part::words)));
        }
        Pending::new(arrivals, &self.recorder.pipelines, move |batches| {
            let mut parts = Vec::new();
            for (words, lengths) in batches.iter().zip(&lengths) {
                let mut words = words[1..].iter().copied();
                parts.extend(
                    lengths.iter().map(|&length| words.by_ref().take(length as usize).collect()),
                );
            }
            decode(parts)
        })
    }

    fn plan_fetch(&mut self, batch: &[Part]) {
        let (copier, plan) = (Copier(self.planner.binding), &mut self.planner.other);
        let (mut saves, mut copies, mut start) =
            (Vec::new(), Vec::<(Resource, Vec<Transfer>)>::new(), 0);
        for part in batch {
            match *part {
                Part::History { record, pages } => {
                    saves.push(SaveTask { sequence: record, start, pages })
                }
                Part::Words(resource, run) => {
                    match copies.iter_mut().find(|(other, _)| *other == resource) {
                        Some((_, transfers)) => transfers.push(Transfer::packed(run, start)),
                        None => copies.push((resource, vec![Transfer::packed(run, start)])),
                    }
                }
            }
            start += part.words();
        }
        plan.clear();
        plan.needs_apply = true;
        let bindings = [Resource::Unused, Resource::Fetched].map(Binding::from);
        plan.dispatch(
            Kernel::Save.into(),
            Header::default(),
            &saves,
            [1, saves.len() as u32],
            bindings,
        );
        for (resource, transfers) in copies {
            copier.fetch(plan, resource, &transfers);
        }
    }
}

/// There is always one, so that even an empty result arrives with its encoder.
fn batches_of(parts: &[Part], most_words: u64) -> Vec<&[Part]> {
    let (mut batches, mut start, mut words) = (Vec::new(), 0, 0);
    for (index, part) in parts.iter().enumerate() {
        words += u64::from(part.words());
        if index > start && (words > most_words || index - start == BATCH_PARTS) {
            batches.push(&parts[start..index]);
            (start, words) = (index, part.words().into());
        }
    }
    batches.push(&parts[start..]);
    batches
}
