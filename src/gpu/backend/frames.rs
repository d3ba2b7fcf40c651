//! The buffers that carry plans to the device.
//!
//! `Queue::write_buffer` lands before the whole next submission, so a frame is rewritten only when
//! no recorded work still needs it. Steps with equal plans share one.

use super::pipelines::{Group, Pipelines};
use super::wgpu;
use crate::gpu::plan::LONGEST_DISPATCH_BYTES;

#[derive(Debug)]
pub(super) struct Frame {
    pub buffer: wgpu::Buffer,
    pub group: wgpu::BindGroup,
    /// What the buffer holds.
    words: Vec<u32>,
    capacity: u64,
    users: u32,
}

impl Frame {
    /// The binding is a window that slides to each dispatch, so it needs room past the last one.
    fn new(pipelines: &Pipelines, bytes: u64) -> Self {
        let capacity = (bytes + bytes.min(1 << 19)).next_multiple_of(4096);
        let window = capacity
            .min(LONGEST_DISPATCH_BYTES)
            .min(pipelines.device.limits().max_storage_buffer_binding_size);
        let usage = wgpu::BufferUsages::STORAGE | wgpu::BufferUsages::COPY_DST;
        let buffer = pipelines.buffer("tokdraw plan", capacity + window, usage);
        let group = pipelines.bind(Group::Frame, &[(buffer.clone(), Some(0..window))]);
        Self { buffer, group, words: Vec::new(), capacity, users: 0 }
    }
}

#[derive(Debug, Default)]
pub(super) struct Frames {
    frames: Vec<Frame>,
    latest: usize,
}

impl Frames {
    /// Returns the index of a frame that holds `plan`, which the caller must release.
    pub fn acquire(&mut self, pipelines: &Pipelines, queue: &wgpu::Queue, plan: &[u32]) -> usize {
        // A plan ends with the tasks of waiting commands, and loses them once those have run.
        let serves = |frame: &Frame| frame.words.starts_with(plan);
        if !self.frames.get(self.latest).is_some_and(serves) {
            self.latest = match self.frames.iter().position(serves) {
                Some(index) => index,
                None => self.upload(pipelines, queue, plan),
            };
        }
        self.frames[self.latest].users += 1;
        self.latest
    }

    pub fn release(&mut self, index: usize) {
        self.frames[index].users -= 1;
    }

    pub fn get(&self, index: usize) -> &Frame {
        &self.frames[index]
    }

    pub fn bytes(&self) -> u64 {
        self.frames.iter().map(|frame| frame.buffer.size()).sum()
    }

    fn upload(&mut self, pipelines: &Pipelines, queue: &wgpu::Queue, plan: &[u32]) -> usize {
        let bytes = size_of_val(plan) as u64;
        let free = || (0..self.frames.len()).filter(|&index| self.frames[index].users == 0);
        let index = match free().find(|&index| self.frames[index].capacity >= bytes) {
            Some(index) => index,
            None => {
                let index = free().next().unwrap_or(self.frames.len());
                let frame = Frame::new(pipelines, bytes);
                self.frames.splice(index..self.frames.len().min(index + 1), [frame]);
                index
            }
        };
        let frame = &mut self.frames[index];
        let differs = |&at: &usize| frame.words.get(at) != Some(&plan[at]);
        if let (Some(first), Some(last)) =
            ((0..plan.len()).find(differs), (0..plan.len()).rfind(differs))
        {
            queue.write_buffer(
                &frame.buffer,
                4 * first as u64,
                bytemuck::cast_slice(&plan[first..=last]),
            );
        }
        plan.clone_into(&mut frame.words);
        index
    }
}
