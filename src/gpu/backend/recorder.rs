//! The sampler's device objects, and the recording of a plan into a pass.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use super::bind_groups::BindGroups;
use super::frames::Frames;
use super::pipelines::{Group, Pipelines};
use super::wgpu;
use crate::api::error::{Error, Result};
use crate::gpu::plan::bounds::Storage;
use crate::gpu::plan::dispatch::{Binding, Plan, Resource};
use crate::gpu::sequences::commands::Commands;
use crate::gpu::sequences::flight::{Receipt, promise};
use crate::gpu::sequences::memory::Memory;

impl Storage for wgpu::Buffer {
    fn bytes(&self) -> u64 {
        self.size()
    }

    fn is_storage(&self) -> bool {
        self.usage().contains(wgpu::BufferUsages::STORAGE)
    }
}

/// Work that was recorded and is not known to be over.
#[derive(Debug)]
struct Flight {
    receipt: Receipt<()>,
    frame: usize,
    /// It runs every command before this serial number.
    commands_end: u32,
    /// Whether it counts against `max_in_flight`, as all but mere reading does.
    is_counted: bool,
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
    flights: Vec<Flight>,
    /// The number in the work recorded last.
    pub dispatches: usize,
}

impl Recorder {
    pub fn new(pipelines: Arc<Pipelines>, queue: &wgpu::Queue, memory: &Memory) -> Self {
        let usage = wgpu::BufferUsages::STORAGE | wgpu::BufferUsages::COPY_SRC;
        let [state, scratch, counts] =
            memory.sizes().map(|size| pipelines.buffer("tokdraw", size, usage));
        let unused = [16; 2].map(|size| pipelines.buffer("tokdraw unused", size, usage));
        Self {
            own: pipelines.bind(Group::Own, &[(state.clone(), None), (scratch.clone(), None)]),
            others: BindGroups::default(),
            commands: pipelines.buffer("tokdraw commands", 0, usage),
            commands_uploaded: 0,
            frames: Frames::new(unused[1].clone()),
            flights: Vec::new(),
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

    /// Forgets work that has run or was dropped.
    pub fn retire(&mut self, commands: &mut Commands) {
        self.flights.retain(|flight| {
            let Some(result) = flight.receipt.peek() else { return true };
            self.frames.release(flight.frame);
            if result.is_ok() {
                commands.confirm(flight.commands_end);
            }
            false
        });
    }

    pub fn check_room(&self, max_in_flight: u32) -> Result<()> {
        if self.flights.iter().filter(|flight| flight.is_counted).count() < max_in_flight as usize {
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
        if plan.apply_first(commands) {
            self.upload_commands(commands);
        }
        self.dispatches = plan.dispatches.len();
        if plan.dispatches.is_empty() {
            return;
        }
        let index = self.frames.acquire(&self.pipelines, &self.queue, plan);
        let frame = self.frames.get(index);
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
            pass.set_bind_group(Group::Frame as u32, &frame.group, &[dispatch.header]);
            if bound.replace(&dispatch.bindings) != Some(&dispatch.bindings) {
                let group = if dispatch.bindings[0].resource == Resource::EnclosedCommands {
                    &frame.commands_group
                } else {
                    let parts = [0, 1].map(|index: usize| part(&dispatch.bindings[index], index));
                    self.others.get(&self.pipelines, parts)
                };
                pass.set_bind_group(Group::Others as u32, group, &[]);
            }
            pass.dispatch_workgroups(dispatch.workgroups[0], dispatch.workgroups[1], 1);
        }
        let (promise, receipt) = promise();
        pass.on_submitted_work_done(move || promise.settle(Ok(())));
        self.flights.push(Flight {
            receipt,
            frame: index,
            commands_end: commands.end(),
            is_counted,
        });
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
