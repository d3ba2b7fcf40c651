//! Creating the GPU sampler, and recording its steps.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use super::objects::begin_pass;
use super::pending::{Pending, Step};
use super::pipelines::Pipelines;
use super::recorder::Recorder;
use super::staging::{Recorded, Staging, Words};
use super::wgpu;
use crate::api::config::Config;
use crate::api::draw::Draw;
use crate::api::error::{Error, Result};
use crate::api::io::{Array, Role, StepIo};
use crate::api::ngram::NgramDrafter;
use crate::api::slots::Sequence;
use crate::gpu::abi::{SCRATCH_RECEIPT, STATE_LATEST_SERIAL, THREADS};
use crate::gpu::plan::Planner;
use crate::gpu::plan::dispatch::Resource;
use crate::gpu::sequences::Sequences;
use crate::gpu::sequences::flight::Arrival;
use crate::gpu::sequences::memory::{BindingLimits, Memory, result_of};

/// Picks tokens from logits that stay on the device.
///
/// It records into the caller's encoders, and never submits, polls or blocks. Submit those
/// encoders in the order of the calls. Changes to sequences take effect in that order too, and
/// survive a dropped encoder; the steps recorded in one simply never happen.
pub struct Sampler {
    pub(super) sequences: Sequences,
    pub(super) planner: Planner,
    pub(super) recorder: Recorder,
    pub(super) staging: Staging,
    /// The latest step, and the errors of the draws that it skipped.
    latest: Recorded,
    skipped: BTreeMap<usize, Error>,
    /// The commands before this position have gone with a recording.
    commands_sent: u64,
}

/// A log must not show what users wrote.
impl fmt::Debug for Sampler {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter
            .debug_struct("Sampler")
            .field("config", &self.sequences.config)
            .field("cache", &self.recorder.pipelines.cache)
            .finish_non_exhaustive()
    }
}

impl Sampler {
    /// A sampler on this device. It allocates its buffers now, and compiles kernels when first used.
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue, config: Config) -> Result<Self> {
        check_device(&device.limits())?;
        Self::with_pipelines(Pipelines::new(device, None).into(), queue, config)
    }

    /// [`new`](Self::new), with a pipeline cache of this device for all kernels to compile through.
    pub fn with_cache(
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        config: Config,
        cache: &wgpu::PipelineCache,
    ) -> Result<Self> {
        check_device(&device.limits())?;
        Self::with_pipelines(Pipelines::new(device, Some(cache)).into(), queue, config)
    }

    /// Another sampler on the same device, which shares this one's compiled kernels.
    pub fn sibling(&self, config: Config) -> Result<Self> {
        Self::with_pipelines(self.recorder.pipelines.clone(), &self.recorder.queue, config)
    }

    /// Records a step, and the readback of its outcomes: 16 bytes a row, plus any reports.
    pub fn encode<'a, 'b>(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        io: impl Into<StepIo<'b, wgpu::Buffer>>,
        draws: &[impl Into<Draw<'a>> + Copy],
    ) -> Result<Step> {
        self.encode_in_pass(&mut begin_pass(encoder), io, draws)?;
        let step = self.read_back(encoder);
        // A step of no draws reads nothing back.
        self.ask_for_receipt(encoder);
        Ok(step)
    }

    /// Records a step whose results only [`StepIo::tokens`] and its like receive.
    ///
    /// Now and then the sampler reads the outcomes back for itself, to learn how much room it has.
    /// Nothing ever waits for that.
    pub fn encode_on_device<'a, 'b>(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        io: impl Into<StepIo<'b, wgpu::Buffer>>,
        draws: &[impl Into<Draw<'a>> + Copy],
    ) -> Result<()> {
        self.encode_in_pass(&mut begin_pass(encoder), io, draws)?;
        if self.sequences.needs_readback() {
            self.read_back(encoder);
        }
        self.ask_for_receipt(encoder);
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
        pass: &mut wgpu::ComputePass,
        io: impl Into<StepIo<'b, wgpu::Buffer>>,
        draws: &[impl Into<Draw<'a>> + Copy],
    ) -> Result<()> {
        let io = io.into();
        self.plan(&io, draws)?;
        let (plan, commands) = (&mut self.planner.plan, &mut self.sequences.commands);
        self.recorder.record(pass, plan, commands, true, |resource| foreign(&io, resource));
        self.commands_sent = commands.end();
        (self.latest.serial, self.latest.commands_end) = (self.recorder.serial(), commands.end());
        Ok(())
    }

    /// Records the readback of the latest step, in the encoder that holds that step.
    pub fn read_back(&mut self, encoder: &mut wgpu::CommandEncoder) -> Step {
        let (draws, skipped) = (self.latest.draws.clone(), self.skipped.clone());
        let Recorder { pipelines, scratch, .. } = &self.recorder;
        self.sequences.note_readback();
        let words = draws.last().map(|last| {
            let source = (scratch, SCRATCH_RECEIPT, last.reports_end());
            self.staging.read(pipelines, encoder, &[source], self.latest.clone())
        });
        Pending::new(Vec::from_iter(words), pipelines, move |words| {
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
        encoder: &mut wgpu::CommandEncoder,
        drafter: NgramDrafter,
        sequences: &[Sequence],
        drafts: Array<wgpu::Buffer>,
    ) -> Result<()> {
        self.draft_ngrams_in_pass(&mut begin_pass(encoder), drafter, sequences, drafts)?;
        self.ask_for_receipt(encoder);
        Ok(())
    }

    pub(crate) fn draft_ngrams_in_pass(
        &mut self,
        pass: &mut wgpu::ComputePass,
        drafter: NgramDrafter,
        sequences: &[Sequence],
        drafts: Array<wgpu::Buffer>,
    ) -> Result<()> {
        self.make_room()?;
        self.planner.plan_ngrams(&self.sequences, drafter, (sequences, drafts))?;
        self.record(pass, true, |resource| {
            (resource == Resource::Array(Role::Drafts)).then_some(drafts.buffer)
        });
        Ok(())
    }

    /// Records the changes to sequences that are still waiting. Every step does so too.
    pub fn flush(&mut self, encoder: &mut wgpu::CommandEncoder) -> Result<()> {
        self.make_room()?;
        if !self.sequences.commands.are_confirmed() {
            self.planner.other.clear();
            self.record(&mut begin_pass(encoder), true, |_| None);
            self.ask_for_receipt(encoder);
        }
        Ok(())
    }

    /// Bytes of device memory held: what the [`Config`] fixes, plus buffers for uploads and readback.
    pub fn device_bytes(&self) -> u64 {
        self.recorder.bytes() + self.staging.bytes()
    }

    /// The number of kernels that this sampler and its siblings have compiled.
    pub fn compiled_kernels(&self) -> usize {
        self.recorder.pipelines.count()
    }

    /// The number of dispatches in the work recorded last.
    pub fn dispatches(&self) -> usize {
        self.recorder.dispatches
    }

    #[cfg(any(test, feature = "harness"))]
    #[allow(dead_code, reason = "tests use it, on some versions of wgpu")]
    pub(crate) fn pipelines(&self) -> &Pipelines {
        &self.recorder.pipelines
    }

    fn with_pipelines(
        pipelines: Arc<Pipelines>,
        queue: &wgpu::Queue,
        config: Config,
    ) -> Result<Self> {
        config.validate()?;
        let limits = pipelines.device.limits();
        let size = limits.max_storage_buffer_binding_size.min(limits.max_buffer_size);
        let binding = BindingLimits::new(size, limits.min_storage_buffer_offset_alignment.into());
        let memory = Memory::new(&config, binding)?;
        Ok(Self {
            staging: Staging::new(&pipelines, result_of(config.max_sequences)),
            recorder: Recorder::new(pipelines, queue, &memory, binding.alignment as u32),
            planner: Planner::new(config.vocab, binding),
            sequences: Sequences::new(config, memory),
            latest: Recorded::default(),
            skipped: BTreeMap::new(),
            commands_sent: 0,
        })
    }

    /// Takes in what finished work has shown.
    pub(super) fn catch_up(&mut self) -> &mut Sequences {
        self.staging.collect(&mut self.sequences);
        &mut self.sequences
    }

    pub(super) fn make_room(&mut self) -> Result<()> {
        let max_in_flight = self.catch_up().config.max_in_flight;
        self.recorder.check_room(max_in_flight)
    }

    fn plan<'a>(
        &mut self,
        io: &StepIo<wgpu::Buffer>,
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
        pass: &mut wgpu::ComputePass,
        is_counted: bool,
        foreign: impl Fn(Resource) -> Option<&'a wgpu::Buffer>,
    ) {
        self.recorder.record(
            pass,
            &mut self.planner.other,
            &mut self.sequences.commands,
            is_counted,
            foreign,
        );
        self.commands_sent = self.sequences.commands.end();
    }

    /// Follows a recording. Has the device confirm its commands, unless an earlier read will.
    pub(super) fn ask_for_receipt(&mut self, encoder: &mut wgpu::CommandEncoder) {
        if !self.sequences.commands.are_confirmed() && !self.staging.awaits(self.commands_sent) {
            self.read_after_receipt(encoder, None);
        }
    }

    /// Follows a recording. Reads whether it ran, and then these words.
    pub(super) fn read_after_receipt(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        words: Option<(&wgpu::Buffer, u32, u32)>,
    ) -> Arrival<Words> {
        let Recorder { pipelines, state, .. } = &self.recorder;
        let sources = Vec::from_iter([(state, STATE_LATEST_SERIAL, 1)].into_iter().chain(words));
        let (serial, commands_end) = (self.recorder.serial(), self.commands_sent);
        self.staging.read(
            pipelines,
            encoder,
            &sources,
            Recorded { serial, commands_end, ..Recorded::default() },
        )
    }
}

pub(super) fn foreign<'a>(
    io: &StepIo<'a, wgpu::Buffer>,
    resource: Resource,
) -> Option<&'a wgpu::Buffer> {
    match resource {
        Resource::Logits => Some(io.logits.buffer),
        Resource::Array(role) => io.arrays[role as usize].map(|array| array.buffer),
        _ => None,
    }
}

/// WebGPU's defaults meet all of these; wgpu's downlevel ones do not.
fn check_device(limits: &wgpu::Limits) -> Result<()> {
    let needs = [
        ("max_storage_buffers_per_shader_stage", limits.max_storage_buffers_per_shader_stage, 6),
        (
            "max_compute_invocations_per_workgroup",
            limits.max_compute_invocations_per_workgroup,
            THREADS,
        ),
        ("max_compute_workgroup_size_x", limits.max_compute_workgroup_size_x, THREADS),
        ("max_compute_workgroup_storage_size", limits.max_compute_workgroup_storage_size, 16_352),
        (
            "max_compute_workgroups_per_dimension",
            limits.max_compute_workgroups_per_dimension,
            65_535,
        ),
        ("max_bind_groups", limits.max_bind_groups, 3),
    ];
    match needs.iter().find(|(_, has, needed)| has < needed) {
        Some((name, has, needed)) => {
            Err(Error::invalid(*name, format!("the device has {has}, but {needed} are needed")))
        }
        None => Ok(()),
    }
}
