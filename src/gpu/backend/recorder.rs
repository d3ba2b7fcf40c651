//! The sampler's device objects, and the recording of a plan into a pass.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use super::bind_groups::BindGroups;
use super::frames::Frames;
use super::pipelines::{Group, Pipelines};
use super::serials::{Lease, Serials};
use super::wgpu;
use crate::api::error::{Error, Result};
use crate::gpu::plan::bounds::Storage;
use crate::gpu::plan::dispatch::{Binding, Plan, Resource};
use crate::gpu::sequences::commands::Commands;
use crate::gpu::sequences::memory::Memory;

impl Storage for wgpu::Buffer {
    fn bytes(&self) -> u64 {
        self.size()
    }

    fn is_storage(&self) -> bool {
        self.usage().contains(wgpu::BufferUsages::STORAGE)
    }
}

#[derive(Debug)]
pub(super) struct Recorder {
    pub pipelines: Arc<Pipelines>,
    pub queue: wgpu::Queue,
    pub state: wgpu::Buffer,
    pub scratch: wgpu::Buffer,
    counts: wgpu::Buffer,
    /// Stand-ins to read and to write, which cannot be one buffer.
    unused: [wgpu::Buffer; 2],
    own: wgpu::BindGroup,
    others: BindGroups,
    /// Only ever appended to, so work in flight keeps what it needs. A full one is replaced.
    commands: wgpu::Buffer,
    commands_uploaded: usize,
    frames: Frames,
    /// Held by the work that counts against `max_in_flight`, as all but mere reading does.
    in_flight: Lease,
    /// The number in the work recorded last.
    pub dispatches: usize,
}

impl Recorder {
    pub fn new(
        pipelines: Arc<Pipelines>,
        queue: &wgpu::Queue,
        memory: &Memory,
        alignment: u32,
    ) -> Self {
        let usage = wgpu::BufferUsages::STORAGE | wgpu::BufferUsages::COPY_SRC;
        let [state, scratch, counts] =
            memory.sizes().map(|size| pipelines.buffer("tokdraw", size, usage));
        let unused = [16; 2].map(|size| pipelines.buffer("tokdraw unused", size, usage));
        Self {
            own: pipelines.bind(Group::Own, &[(state.clone(), None), (scratch.clone(), None)]),
            others: BindGroups::default(),
            commands: pipelines.buffer("tokdraw commands", 4, usage),
            commands_uploaded: 0,
            frames: Frames::new(Serials::new(&pipelines, alignment)),
            in_flight: Lease::default(),
            dispatches: 0,
            unused,
            queue: queue.clone(),
            pipelines,
            state,
            scratch,
            counts,
        }
    }

    pub fn bytes(&self) -> u64 {
        let buffers = [&self.state, &self.scratch, &self.counts, &self.commands];
        buffers.iter().map(|buffer| buffer.size()).sum::<u64>() + self.frames.bytes()
    }

    /// The serial number of the latest recording.
    pub fn serial(&self) -> u32 {
        self.frames.serials.latest
    }

    pub fn check_room(&self, max_in_flight: u32) -> Result<()> {
        if self.in_flight.holders() < max_in_flight as usize {
            return Ok(());
        }
        Err(if self.pipelines.is_lost.load(Ordering::Relaxed) {
            Error::DeviceLost
        } else {
            Error::Busy
        })
    }

    /// Records the waiting commands and then the plan. `foreign` gives the buffers that are not ours.
    pub fn record<'a>(
        &mut self,
        pass: &mut wgpu::ComputePass,
        plan: &mut Plan,
        commands: &mut Commands,
        is_counted: bool,
        foreign: impl Fn(Resource) -> Option<&'a wgpu::Buffer>,
    ) {
        self.fit_commands(commands);
        self.upload_commands(commands);
        plan.apply_first(commands);
        self.dispatches = plan.dispatches.len();
        let (frame, serial_offset, serial_lease) =
            self.frames.acquire(&self.pipelines, &self.queue, plan);
        let part = |Binding { resource, bytes }: &Binding, unused: usize| {
            let buffer: &wgpu::Buffer = match resource {
                Resource::Counts => &self.counts,
                Resource::Commands => &self.commands,
                Resource::Plan => &frame.buffer,
                _ => foreign(*resource).unwrap_or(&self.unused[unused]),
            };
            (buffer.clone(), bytes.clone())
        };
        self.others.begin_recording();
        pass.set_bind_group(Group::Own as u32, &self.own, &[]);
        let mut bound = None;
        for dispatch in &plan.dispatches {
            pass.set_pipeline(self.pipelines.get(dispatch.variant));
            pass.set_bind_group(
                Group::Frame as u32,
                &frame.group,
                &[dispatch.header, serial_offset],
            );
            if bound.replace(&dispatch.bindings) != Some(&dispatch.bindings) {
                let parts = [0, 1].map(|index: usize| part(&dispatch.bindings[index], index));
                let group = self.others.get(&self.pipelines, parts);
                pass.set_bind_group(Group::Others as u32, group, &[]);
            }
            pass.dispatch_workgroups(dispatch.workgroups[0], dispatch.workgroups[1], 1);
        }
        // This is also called for a submission that was refused, so it only frees the buffers.
        let leases =
            (frame.lease.clone(), serial_lease, is_counted.then(|| self.in_flight.clone()));
        pass.on_submitted_work_done(move || drop(leases));
    }

    fn fit_commands(&mut self, commands: &mut Commands) {
        if size_of_val(commands.words()) as u64 > self.commands.size() {
            let usage = wgpu::BufferUsages::STORAGE | wgpu::BufferUsages::COPY_DST;
            self.commands =
                self.pipelines.buffer("tokdraw commands", 4 * commands.compact() as u64, usage);
            self.commands_uploaded = 0;
        }
    }

    fn upload_commands(&mut self, commands: &Commands) {
        let start = self.commands_uploaded.max(commands.first_waiting_word());
        if let fresh @ [_, ..] = &commands.words()[start..] {
            self.queue.write_buffer(&self.commands, 4 * start as u64, bytemuck::cast_slice(fresh));
            self.commands_uploaded = commands.words().len();
        }
    }
}
