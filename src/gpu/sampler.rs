//! Creating the GPU sampler, and recording its steps.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use crate::api::config::Config;
use crate::api::draw::Draw;
use crate::api::error::{Error, Result};
use crate::api::io::{Array, Role, StepIo};
use crate::api::ngram::NgramDrafter;
use crate::api::outcome::Outcome;
use crate::api::slots::Sequence;
use crate::gpu::backend::Backend;
use crate::gpu::device::Device;
use crate::gpu::pending::Pending;
use crate::gpu::plan::Planner;
use crate::gpu::plan::dispatch::Resource;
use crate::gpu::record::{Recorded, Recorder};
use crate::gpu::sequences::Sequences;
use crate::gpu::sequences::memory::Memory;

/// Picks tokens from logits that stay on the device.
///
/// It records into the caller's encoders, and never submits, polls or blocks. Submit those
/// encoders in the order of the calls. Changes to sequences take effect in that order too, and
/// survive a dropped encoder; the steps recorded in one simply never happen.
pub struct Sampler<B: Backend> {
    pub(super) sequences: Sequences,
    pub(super) planner: Planner,
    pub(crate) recorder: Recorder<B>,
    /// The latest step, and the errors of the draws that it skipped.
    latest: Recorded,
    skipped: BTreeMap<usize, Error>,
}

/// A log must not show what users wrote.
impl<B: Backend> fmt::Debug for Sampler<B> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter
            .debug_struct("Sampler")
            .field("config", &self.sequences.config)
            .finish_non_exhaustive()
    }
}

impl<B: Backend> Sampler<B> {
    /// A sampler on this device. It allocates its buffers now, and compiles kernels when first used.
    pub fn new(device: &B::Device, queue: &B::Queue, config: Config) -> Result<Self> {
        Self::on_device(Device::new(device, queue, None)?.into(), config)
    }

    /// [`new`](Self::new), with a pipeline cache of this device for all kernels to compile through.
    pub fn with_cache(
        device: &B::Device,
        queue: &B::Queue,
        config: Config,
        cache: &B::PipelineCache,
    ) -> Result<Self> {
        Self::on_device(Device::new(device, queue, Some(cache))?.into(), config)
    }

    /// Another sampler on the same device, which shares this one's compiled kernels.
    pub fn sibling(&self, config: Config) -> Result<Self> {
        Self::on_device(self.recorder.device.clone(), config)
    }

    /// Records a step, and the readback of its outcomes: 16 bytes a row, plus any reports.
    pub fn encode<'a, 'b>(
        &mut self,
        encoder: &mut B::Encoder,
        io: impl Into<StepIo<'b, B::Buffer>>,
        draws: &[impl Into<Draw<'a>> + Copy],
    ) -> Result<Pending<B, Vec<Outcome>>> {
        self.encode_in_pass(&mut B::begin_pass(encoder), io, draws)?;
        Ok(self.read_back(encoder))
    }

    /// Records a step whose results only [`StepIo::tokens`] and its like receive.
    ///
    /// Now and then the sampler reads the outcomes back for itself, to learn how much room it has.
    /// Nothing ever waits for that.
    pub fn encode_on_device<'a, 'b>(
        &mut self,
        encoder: &mut B::Encoder,
        io: impl Into<StepIo<'b, B::Buffer>>,
        draws: &[impl Into<Draw<'a>> + Copy],
    ) -> Result<()> {
        self.encode_in_pass(&mut B::begin_pass(encoder), io, draws)?;
        if self.sequences.needs_readback() {
            self.read_back(encoder);
        }
        self.recorder.ask_for_receipt(encoder, &self.sequences.commands);
        Ok(())
    }

    /// [`encode_on_device`](Self::encode_on_device) in the caller's own pass. Afterwards the pass
    /// has another pipeline, and other bind groups 0 to 2.
    ///
    /// A pass cannot read back, so follow it with [`read_back`](Self::read_back) or
    /// [`flush`](Self::flush). Until one of those arrives, every step carries the changes to sequences
    /// again, in one more dispatch. Without `read_back`, admission counts every row as a token.
    pub fn encode_in_pass<'a, 'b>(
        &mut self,
        pass: &mut B::Pass<'_>,
        io: impl Into<StepIo<'b, B::Buffer>>,
        draws: &[impl Into<Draw<'a>> + Copy],
    ) -> Result<()> {
        if draws.is_empty() {
            (self.latest, self.skipped, self.recorder.dispatches) = Default::default();
            self.planner.forget_step();
            return Ok(());
        }
        let io = io.into();
        self.plan(&io, draws)?;
        let (plan, commands) = (&mut self.planner.plan, &mut self.sequences.commands);
        self.recorder.record(pass, plan, commands, |resource| foreign(&io, resource));
        self.latest = Recorded { draws: self.latest.draws.clone(), ..self.recorder.latest };
        Ok(())
    }

    /// Records the readback of the latest step, in the encoder that holds that step.
    pub fn read_back(&mut self, encoder: &mut B::Encoder) -> Pending<B, Vec<Outcome>> {
        let (draws, skipped) = (self.latest.draws.clone(), self.skipped.clone());
        self.sequences.note_readback();
        let transfer = self.recorder.read_step(encoder, &self.latest);
        Pending::new(&self.recorder.device, Vec::from_iter(transfer), move |words| {
            let mut outcomes = Vec::from_iter(draws.iter().map(|draw| draw.decode(&words[0])));
            for (&index, error) in &skipped {
                outcomes[index].error = Some(error.clone());
            }
            outcomes
        })
    }

    /// Records the writing of a row of drafts for each sequence, from its own history, for
    /// [`Draw::drafts_from_buffer`].
    pub fn draft_ngrams(
        &mut self,
        encoder: &mut B::Encoder,
        drafter: NgramDrafter,
        sequences: &[Sequence],
        drafts: Array<B::Buffer>,
    ) -> Result<()> {
        self.draft_ngrams_in_pass(&mut B::begin_pass(encoder), drafter, sequences, drafts)?;
        self.recorder.ask_for_receipt(encoder, &self.sequences.commands);
        Ok(())
    }

    pub(crate) fn draft_ngrams_in_pass(
        &mut self,
        pass: &mut B::Pass<'_>,
        drafter: NgramDrafter,
        sequences: &[Sequence],
        drafts: Array<B::Buffer>,
    ) -> Result<()> {
        self.make_room()?;
        self.planner.plan_ngrams(&self.sequences, drafter, (sequences, drafts))?;
        self.record(pass, |resource| {
            (resource == Resource::Array(Role::Drafts)).then_some(drafts.buffer)
        });
        Ok(())
    }

    /// Records the changes to sequences that are still waiting. Every step does so too.
    pub fn flush(&mut self, encoder: &mut B::Encoder) -> Result<()> {
        self.make_room()?;
        if !self.sequences.commands.are_confirmed() {
            self.planner.other.clear();
            self.record(&mut B::begin_pass(encoder), |_| None);
            self.recorder.ask_for_receipt(encoder, &self.sequences.commands);
        }
        Ok(())
    }

    /// Bytes of device memory held: what the [`Config`] fixes, plus buffers for uploads and readback.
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

    fn on_device(device: Arc<Device<B>>, config: Config) -> Result<Self> {
        config.validate()?;
        let memory = Memory::new(&config, device.binding)?;
        Ok(Self {
            planner: Planner::new(config.vocab, device.binding),
            recorder: Recorder::new(device, &memory, config.max_sequences),
            sequences: Sequences::new(config, memory),
            latest: Recorded::default(),
            skipped: BTreeMap::new(),
        })
    }

    /// Takes in what finished work has shown.
    pub(super) fn catch_up(&mut self) -> &mut Sequences {
        self.recorder.collect(&mut self.sequences);
        &mut self.sequences
    }

    pub(super) fn make_room(&mut self) -> Result<()> {
        let max_in_flight = self.catch_up().config.max_in_flight;
        self.recorder.check_room(max_in_flight)
    }

    fn plan<'a>(
        &mut self,
        io: &StepIo<B::Buffer>,
        draws: &[impl Into<Draw<'a>> + Copy],
    ) -> Result<()> {
        self.make_room()?;
        let (given, draws) = (draws, draws.iter().map(|&draw| draw.into()));
        let has_pages = self.sequences.has_pages_for(draws.clone());
        if !self.planner.reuse_step(&self.sequences, io, draws.clone(), has_pages) {
            self.planner.plan_step(&mut self.sequences, io, given, has_pages)?;
            self.latest.draws = std::mem::take(&mut self.planner.layouts).into();
            self.skipped = std::mem::take(&mut self.planner.screening.skipped);
        }
        if !has_pages {
            self.sequences.return_spares();
        }
        let mut most_rows = 0;
        for (draw, layout) in draws.zip(Arc::make_mut(&mut self.latest.draws)) {
            layout.origin = self.sequences.slots.origin(draw.sequence);
            if let Some(sequence) = draw.sequence.filter(|_| layout.draws()) {
                layout.offered = self.sequences.offer(sequence, layout.rows, has_pages)?;
                most_rows = most_rows.max(layout.rows);
            }
        }
        self.sequences.note_step(most_rows);
        Ok(())
    }

    /// Records work other than a step.
    pub(super) fn record<'a>(
        &mut self,
        pass: &mut B::Pass<'_>,
        foreign: impl Fn(Resource) -> Option<&'a B::Buffer>,
    ) {
        self.recorder.record(pass, &mut self.planner.other, &mut self.sequences.commands, foreign);
    }
}

pub(super) fn foreign<'a, T>(io: &StepIo<'a, T>, resource: Resource) -> Option<&'a T> {
    match resource {
        Resource::Logits => Some(io.logits.buffer),
        Resource::Array(role) => io.arrays[role as usize].map(|array| array.buffer),
        _ => None,
    }
}
