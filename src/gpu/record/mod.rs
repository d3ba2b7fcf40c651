//! A sampler's device buffers, the recording of a plan into a pass, and the reading of results.

mod bind_groups;
mod buffers;
mod frames;
mod idleness;
mod serials;
mod staging;

use std::sync::Arc;

use bind_groups::BindGroups;
use buffers::Buffers;
use frames::Frames;
use idleness::Idleness;
use serials::{Lease, Serials};
pub(crate) use staging::Recorded;
use staging::Staging;

use crate::api::{Error, Result};
use crate::gpu::abi::{SCRATCH_RECEIPT, STATE_LATEST_SERIAL};
use crate::gpu::backend::{Backend, Buffer, Usage};
use crate::gpu::device::{Device, Group, whole};
use crate::gpu::pending::{Pending, Transfer};
use crate::gpu::plan::dispatch::{Binding, Plan, Resource};
use crate::gpu::plan::fetch::{Part, batches_of};
use crate::gpu::sequences::Sequences;
use crate::gpu::sequences::commands::Commands;
use crate::gpu::sequences::memory::result_of;

/// Parts that kernels have packed into buffers, to be read back: each buffer, and its parts' lengths.
pub(crate) type Gathered<B> = Vec<(<B as Backend>::Buffer, Vec<u32>)>;

pub(crate) struct Recorder<B: Backend> {
    pub device: Arc<Device<B>>,
    pub buffers: Buffers<B>,
    /// The `scratch` of the latest step, which other work may have replaced since.
    results: B::Buffer,
    /// A stand-in for each binding, since what a dispatch writes it cannot bind twice.
    unused: [B::Buffer; 4],
    others: BindGroups<B>,
    /// Only ever appended to, so work in flight keeps what it needs. A full one is replaced.
    commands: B::Buffer,
    commands_uploaded: usize,
    commands_idleness: Idleness,
    frames: Frames<B>,
    staging: Staging<B>,
    /// Held by the work that counts against `max_in_flight`, as all but mere reading does.
    in_flight: Lease,
    /// The latest recording, and the number of its dispatches.
    pub latest: Recorded,
    pub dispatches: usize,
}

impl<B: Backend> Recorder<B> {
    pub fn new(device: Arc<Device<B>>, sequences: &Sequences) -> Self {
        let buffers = Buffers::new(&device, sequences);
        Self {
            unused: [16; 4].map(|size| device.buffer("tokdraw unused", size, Usage::Work)),
            results: buffers.scratch.buffer.clone(),
            others: BindGroups::new(),
            commands: device.buffer("tokdraw commands", 4, Usage::Upload),
            commands_uploaded: 0,
            commands_idleness: Idleness::default(),
            frames: Frames::new(Serials::new(&device)),
            staging: Staging::new(&device, result_of(sequences.config.max_sequences)),
            in_flight: Lease::default(),
            latest: Recorded::default(),
            dispatches: 0,
            device,
            buffers,
        }
    }

    pub fn bytes(&self) -> u64 {
        self.buffers.bytes() + self.commands.bytes() + self.frames.bytes() + self.staging.bytes()
    }

    /// Tells the sequences what the device has confirmed.
    pub fn collect(&mut self, sequences: &mut Sequences) {
        self.staging.collect(sequences);
    }

    pub fn check_room(&self, max_in_flight: u32) -> Result<()> {
        if self.in_flight.holders() < max_in_flight as usize {
            return Ok(());
        }
        self.device.check_not_lost().and(Err(Error::Busy))
    }

    /// Records the waiting commands and then the plan. `foreign` gives the buffers that are not ours.
    pub fn record<'a>(
        &mut self,
        pass: &mut B::Pass<'_>,
        plan: &mut Plan,
        sequences: &mut Sequences,
        foreign: impl Fn(Resource) -> Option<&'a B::Buffer>,
    ) {
        self.buffers.fit(&self.device, plan, sequences);
        if plan.parts().0.is_some() {
            self.results = self.buffers.scratch.buffer.clone();
        }
        let commands = &mut sequences.commands;
        self.upload_commands(commands);
        let Buffers { group, resizings, counts, .. } = &self.buffers;
        plan.apply_first(resizings.iter().map(|resizing| resizing.task), commands);
        self.dispatches = plan.dispatches.len();
        if plan.dispatches.is_empty() {
            return;
        }
        let (frame, serial_offset, serial_lease) = self.frames.acquire(&self.device, plan);
        let part = |Binding { resource, bytes }: &Binding, unused: usize| {
            let buffer = match resource {
                &Resource::Counts(index) => &counts[index as usize].buffer,
                Resource::Commands => &self.commands,
                Resource::Plan => &frame.buffer,
                _ => foreign(*resource).unwrap_or(&self.unused[unused]),
            };
            bytes.clone().map_or_else(|| whole(buffer), |bytes| (buffer.clone(), bytes))
        };
        self.others.begin_recording();
        // Each resizing has a dispatch at the plan's start, and binds its own buffers.
        let mut own_groups = resizings.iter().map(|resizing| &resizing.group).chain([group]);
        let mut bound = None;
        for dispatch in &plan.dispatches {
            if let Some(own) = own_groups.next() {
                B::set_group(pass, Group::Own as u32, own, &[]);
            }
            B::set_group(
                pass,
                Group::Frame as u32,
                &frame.group,
                &[dispatch.header, serial_offset],
            );
            let last @ (layout, bindings) = (Group::last_of(dispatch.variant), &dispatch.bindings);
            if bound.replace(last) != Some(last) {
                let parts = std::array::from_fn(|index| part(&bindings[index], index));
                let group = self.others.get(&self.device, (layout, parts));
                B::set_group(pass, Group::Inputs as u32, group, &[]);
            }
            B::dispatch(pass, self.device.kernel(dispatch.variant), dispatch.workgroups);
        }
        let counted = (!plan.only_reads).then(|| self.in_flight.clone());
        B::keep_until_done(pass, (frame.lease.clone(), serial_lease, counted));
        (self.latest.serial, self.latest.commands_end) =
            (self.frames.serials.latest, commands.end());
    }

    /// Follows a recording. Has the device confirm its commands, unless an earlier read will.
    pub fn ask_for_receipt(&mut self, encoder: &mut B::Encoder, commands: &Commands) {
        if !commands.are_confirmed() && !self.staging.awaits(self.latest.commands_end) {
            let receipt = (&self.buffers.state.buffer, STATE_LATEST_SERIAL, 1);
            self.staging.read(&self.device, encoder, &[receipt], self.latest.clone());
        }
    }

    /// Reads a step's receipt and results. A step of no draws has neither.
    pub fn read_step(&mut self, encoder: &mut B::Encoder, step: &Recorded) -> Option<Transfer<B>> {
        let results = (&self.results, SCRATCH_RECEIPT, step.draws.last()?.reports_end());
        Some(self.staging.read(&self.device, encoder, &[results], step.clone()))
    }

    /// Records the waiting commands, and then the packing of these parts.
    pub fn gather<'a>(
        &mut self,
        pass: &mut B::Pass<'_>,
        parts: &[Part],
        sequences: &mut Sequences,
        foreign: impl Fn(Resource) -> Option<&'a B::Buffer>,
    ) -> Gathered<B> {
        let binding = self.device.binding;
        let gather = |batch: &[Part]| {
            let lengths = Vec::from_iter(batch.iter().map(Part::words));
            let bytes = 4 * u64::from(lengths.iter().sum::<u32>().max(1));
            let packed = self.device.buffer("tokdraw fetched", bytes, Usage::Work);
            let buffer_of = |it| if it == Resource::Fetched { Some(&packed) } else { foreign(it) };
            self.record(pass, &mut Plan::fetch(batch, binding), sequences, buffer_of);
            (packed, lengths)
        };
        batches_of(parts, binding).into_iter().map(gather).collect()
    }

    /// Reads what was gathered in this encoder, and gives `decode` the words of each part.
    pub fn read_gathered<T>(
        &mut self,
        encoder: &mut B::Encoder,
        gathered: Gathered<B>,
        decode: impl Fn(Vec<&[u32]>) -> T + Send + Sync + 'static,
    ) -> Pending<B, T> {
        let read = |(buffer, lengths): (B::Buffer, Vec<u32>)| {
            let sources = [
                (&self.buffers.state.buffer, STATE_LATEST_SERIAL, 1),
                (&buffer, 0, lengths.iter().sum()),
            ];
            (self.staging.read(&self.device, encoder, &sources, self.latest.clone()), lengths)
        };
        let (transfers, lengths): (Vec<_>, Vec<_>) = gathered.into_iter().map(read).unzip();
        Pending::new(&self.device, transfers, move |batches| {
            let mut parts = Vec::new();
            for (words, lengths) in batches.iter().zip(&lengths) {
                let mut after_receipt = &words[1..];
                parts.extend(
                    lengths.iter().filter_map(|&length| after_receipt.split_off(..length as usize)),
                );
            }
            decode(parts)
        })
    }

    fn upload_commands(&mut self, commands: &mut Commands) {
        let (bytes, waiting) = (self.commands.bytes(), 4 * commands.waiting_words() as u64);
        if self.commands_idleness.is_over(bytes / 2, waiting)
            || size_of_val(commands.words()) as u64 > bytes
        {
            let bytes = 4 * commands.compact() as u64;
            self.commands = self.device.buffer("tokdraw commands", bytes, Usage::Upload);
            self.commands_uploaded = 0;
        }
        if let fresh @ [_, ..] = &commands.words()[self.commands_uploaded..] {
            self.device.write(&self.commands, self.commands_uploaded, fresh);
            self.commands_uploaded += fresh.len();
        }
    }
}
