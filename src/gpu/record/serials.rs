//! The serial numbers by which the device tells recordings apart: see `shaders/shared/receipt.wesl`.
//!
//! They are uploaded ahead, a page at a time, and a recording binds its own by a dynamic offset. So
//! steps can share one plan, and a steady step uploads nothing.

use std::sync::Arc;

use crate::gpu::backend::{Backend, Usage};
use crate::gpu::device::Device;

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

pub(super) struct Serials<B: Backend> {
    pub buffer: B::Buffer,
    /// The serial number of the latest recording.
    pub latest: u32,
    /// Bytes from one number to the next.
    stride: u32,
    pages: Vec<Lease>,
    page: usize,
    left_in_page: u32,
}

impl<B: Backend> Serials<B> {
    pub fn new(device: &Device<B>) -> Self {
        Self::with_pages(device, 2, u32::MAX)
    }

    /// Moves on to the next number. Returns its offset in the buffer, which may be a new one.
    pub fn advance(&mut self, device: &Device<B>) -> (u32, Lease) {
        if self.left_in_page == 0 {
            self.fill_page(device);
        }
        self.latest = self.latest.wrapping_add(2);
        let index = (self.page as u32 + 1) * PAGE_NUMBERS - self.left_in_page;
        self.left_in_page -= 1;
        (index * self.stride, self.pages[self.page].clone())
    }

    fn with_pages(device: &Device<B>, count: usize, latest: u32) -> Self {
        let stride = device.limits.min_uniform_buffer_offset_alignment.max(16);
        let bytes = count as u64 * u64::from(PAGE_NUMBERS * stride);
        let buffer = device.buffer("tokdraw serial numbers", bytes, Usage::Upload);
        let pages = (0..count).map(|_| Lease::default()).collect();
        Self { buffer, latest, stride, pages, page: 0, left_in_page: 0 }
    }

    fn fill_page(&mut self, device: &Device<B>) {
        match self.pages.iter().position(|page| page.holders() == 0) {
            Some(page) => self.page = page,
            None => *self = Self::with_pages(device, 2 * self.pages.len(), self.latest),
        }
        let mut words = vec![0u32; (PAGE_NUMBERS * self.stride / 4) as usize];
        for (count, word) in (1..).zip(words.iter_mut().step_by(self.stride as usize / 4)) {
            *word = self.latest.wrapping_add(2 * count);
        }
        device.write(&self.buffer, self.page * words.len(), &words);
        self.left_in_page = PAGE_NUMBERS;
    }
}
