//! Reading back any number of histories, or of runs of the caller's buffers.
//!
//! Kernels gather them, since only the device knows where a history's pages are, and the caller's
//! buffers need not allow copies.

use std::sync::{Arc, Mutex};

use super::objects::begin_pass;
use super::pending::Pending;
use super::sampler::Sampler;
use super::wgpu;
use crate::api::error::Result;
use crate::gpu::abi::{Header, PAGE_WORDS, Progress, Record, SaveTask};
use crate::gpu::kernels::Kernel;
use crate::gpu::plan::bounds::Run;
use crate::gpu::plan::copy::{Copier, Transfer};
use crate::gpu::plan::dispatch::{Binding, Resource};
use crate::gpu::sequences::flight::{Promise, lock, promise};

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

/// The parts that have arrived, by their batch, and what becomes of them all.
struct Arrivals<T, F> {
    batches: Vec<Option<Vec<Vec<u32>>>>,
    ending: Option<(Promise<T>, F)>,
}

impl<T, F: FnOnce(Vec<Vec<u32>>) -> T> Arrivals<T, F> {
    fn take_in(&mut self, index: usize, parts: Result<Vec<Vec<u32>>>) {
        let is_last = parts.map(|parts| {
            self.batches[index] = Some(parts);
            self.batches.iter().all(Option::is_some)
        });
        if let Some((promise, decode)) = self.ending.take_if(|_| is_last != Ok(false)) {
            promise.settle(
                is_last.map(|_| decode(self.batches.drain(..).flatten().flatten().collect())),
            );
        }
    }
}

impl Sampler {
    /// Records the waiting commands, and then the reading of each part.
    pub(super) fn fetch<'a, T: Send + Sync + 'static>(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        parts: &[Part],
        foreign: impl Fn(Resource) -> Option<&'a wgpu::Buffer>,
        decode: impl FnOnce(Vec<Vec<u32>>) -> T + Send + 'static,
    ) -> Pending<T> {
        let batches = batches_of(parts, BATCH_BYTES.min(self.planner.binding.size) / 4);
        let words = |batch: &[Part]| batch.iter().map(Part::words).sum::<u32>().max(1);
        let size = 4 * u64::from(batches.iter().map(|batch| words(batch)).max().unwrap_or(1));
        let usage = wgpu::BufferUsages::STORAGE | wgpu::BufferUsages::COPY_SRC;
        let gathered = self.recorder.pipelines.buffer("tokdraw fetched", size, usage);
        let (promise, receipt) = promise();
        let arrivals =
            Arrivals { batches: vec![None; batches.len()], ending: Some((promise, decode)) };
        let arrivals = Arc::new(Mutex::new(arrivals));
        for (index, batch) in batches.into_iter().enumerate() {
            self.plan_fetch(batch);
            self.record(&mut begin_pass(encoder), false, |resource| match resource {
                Resource::Fetched => Some(&gathered),
                _ => foreign(resource),
            });
            let (arrivals, lengths) =
                (arrivals.clone(), Vec::from_iter(batch.iter().map(Part::words)));
            let split = move |words: Vec<u32>| {
                let mut words = words.into_iter();
                lengths
                    .iter()
                    .map(|&length| words.by_ref().take(length as usize).collect())
                    .collect()
            };
            let take_in =
                move |words: Result<Vec<u32>>| lock(&arrivals).take_in(index, words.map(split));
            self.staging.read_then(
                &self.recorder.pipelines,
                encoder,
                (&gathered, words(batch)),
                take_in,
            );
        }
        Pending::new(receipt, &self.recorder.pipelines)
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
