//! The buffers that carry plans to the device.
//!
//! `Queue::write_buffer` lands before the whole next submission, so a frame is rewritten only when
//! no recorded work still needs it. Steps with equal plans share one.

use super::pipelines::Pipelines;
use super::wgpu;

#[derive(Debug)]
pub(super) struct Frame {
    pub buffer: wgpu::Buffer,
    pub group: wgpu::BindGroup,
    /// What the buffer holds.
    words: Vec<u32>,
    users: u32,
}

#[derive(Debug, Default)]
pub(super) struct Frames {
    frames: Vec<Frame>,
    latest: usize,
}

impl Frames {
    /// Returns the index of a frame that holds `plan`, which the caller must release.
    pub fn acquire(&mut self, pipelines: &Pipelines, queue: &wgpu::Queue, plan: &[u32]) -> usize {
        if self.frames.get(self.latest).is_none_or(|frame| frame.words != plan) {
            self.latest = match self.frames.iter().position(|frame| frame.words == plan) {
                Some(equal) => equal,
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
        let index = match free().find(|&index| self.frames[index].buffer.size() >= bytes) {
            Some(index) => index,
            None => {
                let index = free().next().unwrap_or(self.frames.len());
                let usage = wgpu::BufferUsages::STORAGE | wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST;
                let size = (bytes + bytes.min(1 << 19)).next_multiple_of(4096);
                let buffer = pipelines.buffer("tokdraw plan", size, usage);
                let frame = Frame { group: pipelines.bind_frame(&buffer), buffer, words: Vec::new(), users: 0 };
                self.frames.splice(index..self.frames.len().min(index + 1), [frame]);
                index
            }
        };
        let frame = &mut self.frames[index];
        let differs = |&at: &usize| frame.words.get(at) != Some(&plan[at]);
        if let (Some(first), Some(last)) = ((0..plan.len()).find(differs), (0..plan.len()).rfind(differs)) {
            queue.write_buffer(&frame.buffer, 4 * first as u64, bytemuck::cast_slice(&plan[first..=last]));
        }
        plan.clone_into(&mut frame.words);
        index
    }
}
