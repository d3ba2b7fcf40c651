//! The buffers that carry plans to the device.
//!
//! `Queue::write_buffer` lands before the whole next submission, so a frame is rewritten only when
//! no recorded work still needs it. Recordings of one plan share a frame.

use super::idleness::Idleness;
use super::serials::{Lease, Serials};
use crate::gpu::backend::{Backend, Buffer, Usage};
use crate::gpu::device::{Device, Group};
use crate::gpu::plan::LONGEST_DISPATCH_BYTES;
use crate::gpu::plan::dispatch::Plan;

pub(super) struct Frame<B: Backend> {
    pub buffer: B::Buffer,
    pub group: B::BindGroup,
    /// What the buffer holds: a step, by its number, and these words after it.
    step: Option<u64>,
    rest: Vec<u32>,
    capacity: u64,
    idleness: Idleness,
    pub lease: Lease,
}

impl<B: Backend> Frame<B> {
    /// The binding is a window that slides to each dispatch, so it needs room past the last one.
    fn new(device: &Device<B>, bytes: u64, serials: &B::Buffer) -> Self {
        let capacity = (bytes + bytes.min(1 << 19)).next_multiple_of(4096);
        let window = capacity.min(LONGEST_DISPATCH_BYTES).min(device.binding.size);
        let buffer = device.buffer("tokdraw plan", capacity + window, Usage::Upload);
        Self {
            group: device
                .bind(Group::Frame, &[(buffer.clone(), 0..window), (serials.clone(), 0..16)]),
            buffer,
            step: None,
            rest: Vec::new(),
            capacity,
            idleness: Idleness::default(),
            lease: Lease::default(),
        }
    }
}

pub(super) struct Frames<B: Backend> {
    frames: Vec<Frame<B>>,
    /// The number of the last step. Other work leaves its frame alone, since the next may be the same.
    last_step: Option<u64>,
    pub serials: Serials<B>,
}

impl<B: Backend> Frames<B> {
    pub fn new(serials: Serials<B>) -> Self {
        Self { frames: Vec::new(), last_step: None, serials }
    }

    /// A frame that holds `plan`, and the offset and the lease of the next serial number.
    pub fn acquire(&mut self, device: &Device<B>, plan: &Plan) -> (&Frame<B>, u32, Lease) {
        let size = self.serials.buffer.bytes();
        let (serial_offset, lease) = self.serials.advance(device);
        if self.serials.buffer.bytes() != size {
            // Their bind groups hold the old buffer.
            self.frames.clear();
        }
        let ((step, rest), bytes) = (plan.parts(), size_of_val(&*plan.words) as u64);
        self.frames.retain_mut(|frame| !frame.idleness.is_over(frame.capacity, bytes));
        // A plan ends with the tasks that run the waiting commands, until those are confirmed.
        let serves = |frame: &Frame<B>| frame.step == step && frame.rest.starts_with(rest);
        let index = self.frames.iter().position(serves);
        let index = index.unwrap_or_else(|| self.upload(device, plan));
        self.last_step = step.or(self.last_step);
        (&self.frames[index], serial_offset, lease)
    }

    pub fn bytes(&self) -> u64 {
        self.frames.iter().map(|frame| frame.buffer.bytes()).sum::<u64>()
            + self.serials.buffer.bytes()
    }

    fn upload(&mut self, device: &Device<B>, plan: &Plan) -> usize {
        let ((step, rest), bytes) = (plan.parts(), size_of_val(&*plan.words) as u64);
        let is_spared = |frame: &Frame<B>| {
            step.is_none() && frame.step.is_some_and(|it| Some(it) == self.last_step)
        };
        let free = (self.frames.iter().enumerate())
            .filter(|&(_, frame)| frame.lease.holders() == 0 && !is_spared(frame));
        let best = free.max_by_key(|(_, frame)| (frame.capacity >= bytes, frame.step == step));
        let index = best.map_or(self.frames.len(), |(index, _)| index);
        if best.is_none_or(|(_, frame)| frame.capacity < bytes) {
            let frame = Frame::new(device, bytes, &self.serials.buffer);
            self.frames.splice(index..self.frames.len().min(index + 1), [frame]);
        }
        let frame = &mut self.frames[index];
        let held = if frame.step == step { plan.words.len() - rest.len() } else { 0 };
        device.write(&frame.buffer, held, &plan.words[held..]);
        frame.step = step;
        rest.clone_into(&mut frame.rest);
        index
    }
}
