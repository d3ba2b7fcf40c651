//! Creating the GPU sampler, and turning its calls into recorded work.

use std::fmt;
use std::sync::Arc;

use crate::api::{
    Array, Config, Draw, Error, Logits, NgramDrafter, Result, Role, Sequence, StepIo,
};
use crate::gpu::abi::PAGE;
use crate::gpu::backend::Backend;
use crate::gpu::device::Device;
use crate::gpu::kernels::Format;
use crate::gpu::pending::Pending;
use crate::gpu::plan::Planner;
use crate::gpu::plan::bounds::LogitsLayout;
use crate::gpu::plan::dispatch::Resource;
use crate::gpu::plan::fetch::Part;
use crate::gpu::plan::readback::decode_history;
use crate::gpu::record::{Gathered, Recorded, Recorder};
use crate::gpu::sequences::Sequences;
use crate::gpu::sequences::memory::Memory;
use crate::gpu::warmer::Warmer;
use crate::snapshot::Snapshot;

/// Picks tokens from logits that stay on the device. [`TokenSampler`](crate::TokenSampler)
/// documents the calls that it shares with the CPU samplers.
///
/// It records into the caller's encoders, and never submits, polls or blocks. Submit those encoders
/// in the order of the calls. Changes to sequences take effect in that order too, whatever becomes
/// of an encoder. The steps in one that is dropped, refused or submitted late never happen.
///
/// ```no_run
/// use tokdraw::{Config, Logits, Params, Sampler, wgpu};
///
/// # fn example(device: &wgpu::Device, queue: &wgpu::Queue, logits: &wgpu::Buffer) -> tokdraw::Result<()> {
/// let mut sampler = Sampler::new(device, queue, Config::new(128_256))?;
/// let sequence = sampler.add(Params::new().temperature(0.7).top_p(0.9), &[791, 4062])?;
/// let mut encoder = device.create_command_encoder(&Default::default());
/// let step = sampler.encode(&mut encoder, Logits::f16(logits), &[sequence])?;
/// queue.submit([encoder.finish()]);
/// println!("{:?}", step.read_blocking()?[0].tokens);
/// # Ok(()) }
/// ```
pub struct Sampler<B: Backend> {
    pub(crate) sequences: Sequences,
    pub(super) planner: Planner,
    pub(crate) recorder: Recorder<B>,
    /// The latest step, and the errors of the draws that it skipped.
    pub(super) latest: Recorded,
    pub(super) skipped: Vec<Option<Error>>,
}

/// A log must not show what users wrote.
impl<B: Backend> fmt::Debug for Sampler<B> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("Sampler").field("config", self.config()).finish_non_exhaustive()
    }
}

impl<B: Backend> Sampler<B> {
    /// A sampler on this device. Its buffers grow as needed, and kernels compile when first used.
    ///
    /// # Errors
    ///
    /// [`Error::Invalid`] or [`Error::Limit`] names a limit of the device that is below WebGPU's
    /// default, or the setting that is out of range or too large for the device.
    pub fn new(device: &B::Device, queue: &B::Queue, config: Config) -> Result<Self> {
        Self::on_device(Device::new(device, queue, None)?.into(), config)
    }

    /// [`new`](Self::new), with a pipeline cache of this device for all kernels to compile through.
    ///
    /// # Errors
    ///
    /// Those of `new`.
    pub fn with_cache(
        device: &B::Device,
        queue: &B::Queue,
        config: Config,
        cache: &B::PipelineCache,
    ) -> Result<Self> {
        Self::on_device(Device::new(device, queue, Some(cache))?.into(), config)
    }

    /// A [`Warmer`] for logits laid out so: of this type, and with an offset, a stride and a buffer
    /// size that are all multiples of 16 bytes, or not.
    ///
    /// # Errors
    ///
    /// Those that a step would give for these logits.
    pub fn warmer(&self, logits: Logits<B::Buffer>) -> Result<Warmer<B>> {
        Ok(Warmer::new(self.recorder.device.clone(), self.format_of(logits)?, self.config()))
    }

    /// [`snapshot_all`](crate::TokenSampler::snapshot_all) for one sequence.
    ///
    /// # Errors
    ///
    /// [`Error::StaleSequence`] for a sequence that was removed.
    pub fn snapshot(
        &mut self,
        encoder: &mut B::Encoder,
        sequence: Sequence,
    ) -> Result<Pending<B, Snapshot>> {
        self.save(encoder, &[sequence], |mut snapshots| snapshots.remove(0))
    }

    /// Bytes of device memory held now. What a burst of work took goes back within eight steps.
    pub fn device_bytes(&self) -> u64 {
        self.recorder.bytes()
    }

    /// The number of kernels that this sampler and its siblings have compiled.
    pub fn compiled_kernels(&self) -> usize {
        self.recorder.device.kernels.values().filter(|kernel| kernel.get().is_some()).count()
    }

    /// The number of dispatches in the work recorded last.
    pub fn dispatches(&self) -> usize {
        self.recorder.dispatches
    }

    pub(super) fn on_device(device: Arc<Device<B>>, config: Config) -> Result<Self> {
        config.validate()?;
        let memory = Memory::new(&config, device.binding)?;
        let usual = if device.limits.is_integrated { 16 } else { 128 };
        let multiprocessors = config.multiprocessors.unwrap_or(usual);
        let sequences = Sequences::new(config, memory);
        Ok(Self {
            planner: Planner::new(sequences.config.vocab, device.binding, multiprocessors),
            recorder: Recorder::new(device, &sequences),
            sequences,
            latest: Recorded::default(),
            skipped: Vec::new(),
        })
    }

    /// The sequences, once they have learnt what the device has confirmed.
    pub(super) fn catch_up(&mut self) -> &mut Sequences {
        self.recorder.collect(&mut self.sequences);
        &mut self.sequences
    }

    pub(super) fn check_room(&mut self) -> Result<()> {
        let max_in_flight = self.catch_up().config.max_in_flight;
        self.recorder.check_room(max_in_flight)
    }

    pub(super) fn format_of(&self, logits: Logits<B::Buffer>) -> Result<Format> {
        let logits = Logits { rows: None, ..logits };
        Ok(LogitsLayout::new(&logits, self.config().vocab, None, self.planner.binding)?.format)
    }

    pub(super) fn record_step<'a>(
        &mut self,
        pass: &mut B::Pass<'_>,
        io: &StepIo<B::Buffer>,
        draws: &[impl Into<Draw<'a>> + Copy],
    ) -> Result<()> {
        if draws.is_empty() {
            (self.latest, self.skipped, self.recorder.dispatches) = Default::default();
            self.planner.forget_step();
            return Ok(());
        }
        self.check_room()?;
        let (given, draws) = (draws, draws.iter().map(|&draw| draw.into()));
        if !self.planner.reuse_step(&self.sequences, io, draws.clone()) {
            self.planner.plan_step(&mut self.sequences, io, given)?;
            self.latest.draws = std::mem::take(&mut self.planner.layouts).into();
            self.skipped = std::mem::take(&mut self.planner.screening.skipped);
        }
        let mut most_rows = 0;
        for (draw, layout) in draws.zip(Arc::make_mut(&mut self.latest.draws)) {
            layout.origin = self.sequences.slots.origin(draw.sequence);
            if let Some(sequence) = draw.sequence.filter(|_| !layout.is_refused) {
                layout.offered = self.sequences.offer(sequence, layout.rows, layout.draws())?;
                most_rows = most_rows.max(layout.rows);
            }
        }
        self.sequences.note_step(most_rows);
        let (plan, sequences) = (&mut self.planner.plan, &mut self.sequences);
        self.recorder.record(pass, plan, sequences, |resource| buffer_of(io, resource));
        self.latest = Recorded { draws: self.latest.draws.clone(), ..self.recorder.latest };
        Ok(())
    }

    pub(crate) fn record_ngrams(
        &mut self,
        pass: &mut B::Pass<'_>,
        drafter: NgramDrafter,
        sequences: &[Sequence],
        drafts: Array<B::Buffer>,
    ) -> Result<()> {
        self.check_room()?;
        self.planner.plan_ngrams(&self.sequences, drafter, (sequences, drafts))?;
        let foreign =
            |resource| (resource == Resource::Array(Role::Drafts)).then_some(drafts.buffer);
        self.recorder.record(pass, &mut self.planner.other, &mut self.sequences, foreign);
        Ok(())
    }

    /// Records the planner's other plan. `foreign` gives the buffers that are not ours.
    pub(super) fn record_other<'a>(
        &mut self,
        encoder: &mut B::Encoder,
        foreign: impl Fn(Resource) -> Option<&'a B::Buffer>,
    ) {
        let (plan, sequences) = (&mut self.planner.other, &mut self.sequences);
        self.recorder.record(&mut B::begin_pass(encoder), plan, sequences, foreign);
        self.recorder.ask_for_receipt(encoder, &sequences.commands);
    }

    /// Records the packing of histories, or of words of these buffers of the caller's.
    pub(crate) fn gather(
        &mut self,
        pass: &mut B::Pass<'_>,
        parts: &[Part],
        io: Option<&StepIo<B::Buffer>>,
    ) -> Gathered<B> {
        let foreign = |resource| buffer_of(io?, resource);
        self.recorder.gather(pass, parts, &mut self.sequences, foreign)
    }

    pub(super) fn save<T: 'static>(
        &mut self,
        encoder: &mut B::Encoder,
        sequences: &[Sequence],
        finish: fn(Vec<Snapshot>) -> T,
    ) -> Result<Pending<B, T>> {
        let own = self.catch_up();
        let (vocab, mut parts, mut known) = (own.config.vocab, Vec::new(), Vec::new());
        for &sequence in sequences {
            let live = own.slots.save(sequence)?;
            parts.push(Part::History { record: live.record, pages: live.longest_history() / PAGE });
            known.push((live.seed, live.settings.clone()));
        }
        let gathered = self.gather(&mut B::begin_pass(encoder), &parts, None);
        Ok(self.recorder.read_gathered(encoder, gathered, move |histories| {
            let snapshots = known.iter().zip(histories).map(|((seed, settings), words)| Snapshot {
                vocab,
                seed: *seed,
                settings: (**settings).clone(),
                history: decode_history(words),
            });
            finish(snapshots.collect())
        }))
    }
}

pub(super) fn buffer_of<'a, T>(io: &StepIo<'a, T>, resource: Resource) -> Option<&'a T> {
    match resource {
        Resource::Logits => Some(io.logits.buffer),
        Resource::Array(role) => io.arrays[role as usize].map(|array| array.buffer),
        _ => None,
    }
}
