//! Reading back any number of histories, or of runs of the caller's buffers.
//!
//! Kernels gather them, since only the device knows where a history's pages are, and the caller's
//! buffers need not allow copies.

use super::bounds::WordRange;
use super::copy::{Copier, Transfer};
use super::dispatch::{Plan, Resource};
use crate::gpu::abi::{Header, PAGE_WORDS, Progress, Record, SaveTask};
use crate::gpu::kernels::Kernel;
use crate::gpu::sequences::memory::BindingLimits;

/// The most that is gathered at once, unless a single part is larger.
const BATCH_BYTES: u64 = 1 << 25;
const BATCH_PARTS: usize = 16_384;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Part {
    /// The progress of the sequence with this record, and then its pages.
    History { record: u32, pages: u32 },
    #[allow(dead_code, reason = "only cross-checks read the caller's buffers")]
    Words(Resource, WordRange),
}

impl Part {
    pub fn words(&self) -> u32 {
        match *self {
            Self::History { pages, .. } => Progress::WORDS + pages * PAGE_WORDS,
            Self::Words(_, run) => run.count,
        }
    }
}

impl Plan {
    /// Packs the parts into [`Resource::Fetched`].
    pub fn fetch(batch: &[Part], binding: BindingLimits) -> Self {
        let mut plan = Self::new(binding);
        plan.only_reads = true;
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
        let (workgroups, bindings) =
            ([1, saves.len() as u32], [Resource::Unused, Resource::Fetched]);
        plan.dispatch(Kernel::Save, Header::default(), &saves, workgroups, bindings);
        for (resource, transfers) in copies {
            Copier(binding).fetch(&mut plan, resource, &transfers);
        }
        plan
    }
}

/// There is always one, so that even an empty result arrives with its encoder.
pub(crate) fn batches_of(parts: &[Part], binding: BindingLimits) -> Vec<&[Part]> {
    let most_words = BATCH_BYTES.min(binding.size) / 4;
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
