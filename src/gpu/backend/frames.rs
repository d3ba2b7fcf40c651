//! The buffers that carry plans to the device.
//!
//! `Queue::write_buffer` lands before the whole next submission, so a frame is rewritten only when
//! no recorded work still needs it. Recordings of one plan share a frame.

use super::pipelines::{Group, Pipelines};
use super::serials::{Lease, Serials};
use super::wgpu;
use crate::gpu::plan::LONGEST_DISPATCH_BYTES;
use crate::gpu::plan::dispatch::Plan;

#[derive(Debug)]
pub(super) struct Frame {
    pub buffer: wgpu::Buffer,
    pub group: wgpu::BindGroup,
    /// What the buffer holds: a step, by its number, and these words after it.
    step: Option<u64>,
    rest: Vec<u32>,
    capacity: u64,
    pub lease: Lease,
}

impl Frame {
    /// The binding is a window that slides to each dispatch, so it needs room past the last one.
    fn new(pipelines: &Pipelines, bytes: u64, serials: &wgpu::Buffer) -> Self {
        let capacity = (bytes + bytes.min(1 << 19)).next_multiple_of(4096);
        let window = capacity
            .min(LONGEST_DISPATCH_BYTES)
            .min(pipelines.device.limits().max_storage_buffer_binding_size);
        let usage = wgpu::BufferUsages::STORAGE | wgpu::BufferUsages::COPY_DST;
        let buffer = pipelines.buffer("tokdraw plan", capacity + window, usage);
        Self {
            group: pipelines.bind(
                Group::Frame,
                &[(buffer.clone(), Some(0..window)), (serials.clone(), Some(0..4))],
            ),
            buffer,
            step: None,
            rest: Vec::new(),
            capacity,
            lease: Lease::default(),
        }
    }
}

#[derive(Debug)]
pub(super) struct Frames {
    frames: Vec<Frame>,
    /// The frame of the last step. Other work leaves it alone, since the next step may be the same.
    last_step: Option<usize>,
    pub serials: Serials,
}

impl Frames {
    pub fn new(serials: Serials) -> Self {
        Self { frames: Vec::new(), last_step: None, serials }
    }

    /// A frame that holds `plan`, and the offset and the lease of the next serial number.
    pub fn acquire(
        &mut self,
        pipelines: &Pipelines,
        queue: &wgpu::Queue,
        plan: &Plan,
    ) -> (&Frame, u32, Lease) {
        let size = self.serials.buffer.size();
        let (serial_offset, lease) = self.serials.advance(pipelines, queue);
        if self.serials.buffer.size() != size {
            // Their bind groups hold the old buffer.
            (self.frames, self.last_step) = (Vec::new(), None);
        }
        let (step, rest) = plan.parts();
        // A plan ends with the tasks that run the waiting commands, until those are confirmed.
        let serves = |frame: &Frame| frame.step == step && frame.rest.starts_with(rest);
        let index = self.frames.iter().position(serves);
        let index = index.unwrap_or_else(|| self.upload(pipelines, queue, plan));
        self.last_step = step.map_or(self.last_step, |_| Some(index));
        (&self.frames[index], serial_offset, lease)
    }

    pub fn bytes(&self) -> u64 {
        self.frames.iter().map(|frame| frame.buffer.size()).sum::<u64>()
            + self.serials.buffer.size()
    }

    fn upload(&mut self, pipelines: &Pipelines, queue: &wgpu::Queue, plan: &Plan) -> usize {
        let ((step, rest), bytes) = (plan.parts(), size_of_val(&*plan.words) as u64);
        let spared = self.last_step.filter(|_| step.is_none());
        let free = (self.frames.iter().enumerate())
            .filter(|&(index, frame)| frame.lease.holders() == 0 && Some(index) != spared);
        let best = free.max_by_key(|(_, frame)| (frame.capacity >= bytes, frame.step == step));
        let index = best.map_or(self.frames.len(), |(index, _)| index);
        if best.is_none_or(|(_, frame)| frame.capacity < bytes) {
            let frame = Frame::new(pipelines, bytes, &self.serials.buffer);
            self.frames.splice(index..self.frames.len().min(index + 1), [frame]);
        }
        let frame = &mut self.frames[index];
        let held = if frame.step == step { plan.words.len() - rest.len() } else { 0 };
        let missing = bytemuck::cast_slice(&plan.words[held..]);
        queue.write_buffer(&frame.buffer, 4 * held as u64, missing);
        frame.step = step;
        rest.clone_into(&mut frame.rest);
        index
    }
}
