//! The serial numbers by which the device tells recordings apart: see `shaders/shared/receipt.wesl`.
//!
//! They are uploaded ahead, a page at a time, and a recording binds its own by a dynamic offset. So
//! steps can share one plan, and a steady step uploads nothing.

use std::sync::Arc;

use super::pipelines::Pipelines;
use super::wgpu;

const PAGE_NUMBERS: u32 = 128;

/// Held by recorded work until its encoder has run or is dropped. The part of a buffer that it
/// stands for is not rewritten meanwhile, since an upload lands before the whole next submission.
#[derive(Clone, Debug, Default)]
pub(super) struct Lease(Arc<()>);

impl Lease {
    pub fn holders(&self) -> usize {
        Arc::strong_count(&self.0) - 1
    }
}

/// Whether one serial number comes after another. They wrap around.
pub(super) fn is_after(one: u32, other: u32) -> bool {
    one.wrapping_sub(other) as i32 > 0
}

#[derive(Debug)]
pub(super) struct Serials {
    pub buffer: wgpu::Buffer,
    /// That of the latest recording.
    pub latest: u32,
    /// Bytes from one number to the next.
    stride: u32,
    pages: Vec<Lease>,
    page: usize,
    left_in_page: u32,
}

impl Serials {
    pub fn new(pipelines: &Pipelines, stride: u32) -> Self {
        Self::with_pages(pipelines, stride, 2, u32::MAX)
    }

    /// Moves on to the next number. Returns its offset in the buffer, which may be a new one.
    pub fn advance(&mut self, pipelines: &Pipelines, queue: &wgpu::Queue) -> (u32, Lease) {
        if self.left_in_page == 0 {
            self.fill_page(pipelines, queue);
        }
        self.latest = self.latest.wrapping_add(2);
        let index = (self.page as u32 + 1) * PAGE_NUMBERS - self.left_in_page;
        self.left_in_page -= 1;
        (index * self.stride, self.pages[self.page].clone())
    }

    fn with_pages(pipelines: &Pipelines, stride: u32, count: usize, latest: u32) -> Self {
        let usage = wgpu::BufferUsages::STORAGE | wgpu::BufferUsages::COPY_DST;
        let bytes = count as u64 * u64::from(PAGE_NUMBERS * stride);
        let buffer = pipelines.buffer("tokdraw serial numbers", bytes, usage);
        let pages = (0..count).map(|_| Lease::default()).collect();
        Self { buffer, latest, stride, pages, page: 0, left_in_page: 0 }
    }

    fn fill_page(&mut self, pipelines: &Pipelines, queue: &wgpu::Queue) {
        match self.pages.iter().position(|page| page.holders() == 0) {
            Some(page) => self.page = page,
            None => {
                *self = Self::with_pages(pipelines, self.stride, 2 * self.pages.len(), self.latest)
            }
        }
        let mut words = vec![0u32; (PAGE_NUMBERS * self.stride / 4) as usize];
        for (count, word) in (1..).zip(words.iter_mut().step_by(self.stride as usize / 4)) {
            *word = self.latest.wrapping_add(2 * count);
        }
        let offset = (self.page * size_of_val(&*words)) as u64;
        queue.write_buffer(&self.buffer, offset, bytemuck::cast_slice(&words));
        self.left_in_page = PAGE_NUMBERS;
    }
}
