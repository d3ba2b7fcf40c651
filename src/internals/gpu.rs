//! The kernels and what they share with the host, for the linker, the tests and the benchmarks.

use std::sync::atomic::Ordering;

use crate::api::error::Result;
use crate::api::io::Array;
use crate::api::ngram::NgramDrafter;
use crate::api::slots::Sequence;
use crate::api::status::Status;
pub use crate::gpu::abi::{
    CONSTANTS, COUNT_RECORDS, Flags, Layout, SCRATCH_RECORDS, STATE_RECORDS, TASK_RECORDS,
};
use crate::gpu::kernels::Variant;
pub use crate::gpu::kernels::source_of;
use crate::gpu::{Backend, Sampler};

pub const STATUSES: [Status; 11] = Status::ALL;

/// Of every variant of every kernel, sorted. A name is a file of `shaders/kernels` and its conditions,
/// or `stage` and a file of `shaders/stages`.
pub fn kernel_names() -> Vec<String> {
    let names = std::collections::BTreeSet::from_iter(Variant::all().map(|variant| variant.name()));
    names.into_iter().collect()
}

/// Compiles any WGSL in place of a kernel that the sampler and its siblings have not yet used.
pub fn replace_kernel<B: Backend>(sampler: &Sampler<B>, name: &str, source: &str) {
    let device = &sampler.recorder.device;
    for (&variant, kernel) in device.kernels.iter().filter(|(variant, _)| variant.name() == name) {
        kernel.get_or_init(|| device.compile(variant, source));
    }
}

/// Gives a sampler on the same device the kernels that it lacks and this one has.
pub fn share_kernels<B: Backend<Pipeline: Clone>>(from: &Sampler<B>, to: &Sampler<B>) {
    for (variant, kernel) in &from.recorder.device.kernels {
        kernel.get().map(|kernel| to.recorder.device.kernels[variant].set(kernel.clone()));
    }
}

/// The names of the kernels that the sampler and its siblings have compiled.
pub fn compiled_names<B: Backend>(sampler: &Sampler<B>) -> Vec<String> {
    let kernels = sampler.recorder.device.kernels.iter();
    kernels.filter_map(|(variant, kernel)| kernel.get().map(|_| variant.name())).collect()
}

/// The buffers and bind groups that the sampler and its siblings have made.
pub fn objects_made<B: Backend>(sampler: &Sampler<B>) -> usize {
    sampler.recorder.device.objects.load(Ordering::Relaxed)
}

/// Changes whenever the sequence's counts are made afresh from its whole history.
pub fn counts_version<B: Backend>(sampler: &Sampler<B>, sequence: Sequence) -> Result<u32> {
    Ok(sampler.sequences.slots.get(sequence)?.version)
}

/// `Sampler::draft_ngrams` in a pass that a benchmark times.
pub fn draft_ngrams_in_pass<B: Backend>(
    sampler: &mut Sampler<B>,
    pass: &mut B::Pass<'_>,
    drafter: NgramDrafter,
    sequences: &[Sequence],
    drafts: Array<B::Buffer>,
) -> Result<()> {
    sampler.record_ngrams(pass, drafter, sequences, drafts)
}
