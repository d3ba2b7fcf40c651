//! The sampler's device objects, and the recording of a plan into a pass.

use std::sync::Arc;

use super::frames::Frames;
use super::pipelines::{Group, Pipelines};
use super::wgpu;
use crate::error::{Error, Result};
use crate::gpu::extent::Storage;
use crate::gpu::flight::{Receipt, promise};
use crate::gpu::log::Log;
use crate::gpu::memory::Memory;
use crate::gpu::plan::{Binding, Plan, Resource};
use crate::gpu::shape::Shape;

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
    log_end: u32,
}

#[derive(Debug)]
pub(super) struct Recorder {
    pub pipelines: Arc<Pipelines>,
    pub queue: wgpu::Queue,
    pub state: wgpu::Buffer,
    summary: wgpu::Buffer,
    pub lists: wgpu::Buffer,
    unused: wgpu::Buffer,
    sampling: wgpu::BindGroup,
    changing: wgpu::BindGroup,
    /// Only ever appended to, so work in flight keeps what it needs. A full one is replaced.
    log: wgpu::Buffer,
    log_uploaded: usize,
    frames: Frames,
    flights: Vec<Flight>,
}

impl Recorder {
    pub fn new(pipelines: Arc<Pipelines>, queue: &wgpu::Queue, memory: &Memory) -> Self {
        let usage = wgpu::BufferUsages::STORAGE | wgpu::BufferUsages::COPY_SRC;
        let [state, summary, lists] =
            memory.sizes().map(|size| pipelines.buffer("tokdraw", size, usage));
        let bind =
            |group| pipelines.bind(group, [(&state, None), (&summary, None), (&lists, None)]);
        let unused = pipelines.buffer("tokdraw unused", 16, usage);
        Self {
            sampling: bind(Group::Sampling),
            changing: bind(Group::Changing),
            log: pipelines.buffer("tokdraw log", 0, usage),
            log_uploaded: 0,
            frames: Frames::default(),
            flights: Vec::new(),
            queue: queue.clone(),
            pipelines,
            state,
            summary,
            lists,
            unused,
        }
    }

    pub fn bytes(&self) -> u64 {
        let buffers = [&self.state, &self.summary, &self.lists, &self.log];
        buffers.iter().map(|buffer| buffer.size()).sum::<u64>() + self.frames.bytes()
    }

    /// Forgets work that has run or was dropped.
    pub fn retire(&mut self, log: &mut Log) {
        self.flights.retain(|flight| {
            let Some(result) = flight.receipt.peek() else { return true };
            self.frames.release(flight.frame);
            if result.is_ok() {
                log.confirm(flight.log_end);
            }
            false
        });
    }

    pub fn check_room(&self, max_in_flight: u32) -> Result<()> {
        if self.flights.len() >= max_in_flight as usize { Err(Error::Busy) } else { Ok(()) }
    }

    /// Records the waiting commands and then the plan. `foreign` gives the buffers that are not ours.
    pub fn record<'a>(
        &mut self,
        pass: &mut wgpu::ComputePass,
        plan: &mut Plan,
        log: &mut Log,
        shape: &Shape,
        foreign: impl Fn(Resource) -> Option<&'a wgpu::Buffer>,
    ) {
        self.upload_log(log);
        plan.apply_first(log, shape);
        if plan.dispatches.is_empty() {
            return;
        }
        let index = self.frames.acquire(&self.pipelines, &self.queue, &plan.words);
        let frame = self.frames.get(index);
        let bind = |group, Binding { resource, bytes }: &Binding| {
            let buffer = match resource {
                Resource::State => &self.state,
                Resource::Summary => &self.summary,
                Resource::Lists => &self.lists,
                Resource::Log => &self.log,
                Resource::Plan => &frame.buffer,
                _ => foreign(*resource).unwrap_or(&self.unused),
            };
            self.pipelines.bind(group, [(buffer, bytes.clone())])
        };
        let mut bound = None;
        for dispatch in &plan.dispatches {
            let [own, other] = Group::of(dispatch.variant.kernel);
            pass.set_pipeline(&self.pipelines.get(dispatch.variant));
            pass.set_bind_group(0, &frame.group, &[dispatch.header]);
            match &dispatch.source {
                Some(source) => pass.set_bind_group(1, &bind(own, source), &[]),
                None if own == Group::Sampling => pass.set_bind_group(1, &self.sampling, &[]),
                None => pass.set_bind_group(1, &self.changing, &[]),
            }
            if bound.replace((own, other, &dispatch.binding))
                != Some((own, other, &dispatch.binding))
            {
                pass.set_bind_group(2, &bind(other, &dispatch.binding), &[]);
            }
            pass.dispatch_workgroups(dispatch.workgroups[0], dispatch.workgroups[1], 1);
        }
        let (promise, receipt) = promise();
        pass.on_submitted_work_done(move || promise.settle(Ok(())));
        self.flights.push(Flight { receipt, frame: index, log_end: log.end() });
    }

    fn upload_log(&mut self, log: &mut Log) {
        if size_of_val(log.words()) as u64 > self.log.size() {
            let usage = wgpu::BufferUsages::STORAGE | wgpu::BufferUsages::COPY_DST;
            self.log = self.pipelines.buffer("tokdraw log", 4 * log.compact() as u64, usage);
            self.log_uploaded = 0;
        }
        if let fresh @ [_, ..] = &log.words()[self.log_uploaded..] {
            self.queue.write_buffer(
                &self.log,
                4 * self.log_uploaded as u64,
                bytemuck::cast_slice(fresh),
            );
            self.log_uploaded = log.words().len();
        }
    }
}
