//! The buffers that bring words back from the device.

use std::sync::{Arc, Mutex};

use super::pending::Pending;
use super::pipelines::Pipelines;
use super::{mapped_view, wgpu};
use crate::api::error::{Error, Result};
use crate::gpu::sequences::flight::{lock, promise};

/// A larger buffer served a rare call, and is not worth keeping.
const LARGEST_KEPT_BYTES: u64 = 1 << 25;

/// Mappable buffers, which return here as soon as their data is copied out.
#[derive(Debug)]
pub(super) struct Staging(Arc<Mutex<Vec<wgpu::Buffer>>>);

impl Staging {
    /// With one buffer ready, so that a sampler's own readback makes none in a steady step.
    pub fn new(pipelines: &Pipelines, words: u32) -> Self {
        let staging = Self(Arc::default());
        let first = staging.take(pipelines, 4 * u64::from(words));
        lock(&staging.0).push(first);
        staging
    }

    pub fn bytes(&self) -> u64 {
        lock(&self.0).iter().map(wgpu::Buffer::size).sum()
    }

    /// Records the reading of a buffer's first words.
    pub fn read<T: Send + Sync + 'static>(
        &self,
        pipelines: &Pipelines,
        encoder: &mut wgpu::CommandEncoder,
        (source, words): (&wgpu::Buffer, u32),
        decode: impl FnOnce(&[u32]) -> T + Send + 'static,
    ) -> Pending<T> {
        let (promise, receipt) = promise();
        self.read_then(pipelines, encoder, (source, words), move |words| {
            promise.settle(words.map(|words| decode(&words)));
        });
        Pending::new(receipt, pipelines)
    }

    /// If the encoder is dropped, so is `then`.
    pub fn read_then(
        &self,
        pipelines: &Pipelines,
        encoder: &mut wgpu::CommandEncoder,
        (source, words): (&wgpu::Buffer, u32),
        then: impl FnOnce(Result<Vec<u32>>) + Send + 'static,
    ) {
        let bytes = 4 * u64::from(words);
        let buffer = self.take(pipelines, bytes);
        encoder.copy_buffer_to_buffer(source, 0, &buffer, 0, bytes);
        let (pool, mapped) = (self.0.clone(), buffer.clone());
        encoder.map_buffer_on_submit(&buffer, wgpu::MapMode::Read, ..bytes, move |result| {
            let Some(view) = result.ok().and_then(|()| mapped_view(&mapped, bytes)) else {
                return then(Err(Error::DeviceLost));
            };
            let words: Vec<u32> = bytemuck::pod_collect_to_vec(&view);
            drop(view);
            mapped.unmap();
            if mapped.size() <= LARGEST_KEPT_BYTES {
                lock(&pool).push(mapped);
            }
            then(Ok(words));
        });
    }

    fn take(&self, pipelines: &Pipelines, bytes: u64) -> wgpu::Buffer {
        let mut free = lock(&self.0);
        if let Some(index) = free.iter().position(|buffer| buffer.size() >= bytes) {
            return free.swap_remove(index);
        }
        // One that is too small makes way, so the pool never outnumbers the reads in flight.
        free.pop();
        let usage = wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST;
        pipelines.buffer(
            "tokdraw readback",
            (bytes + bytes.min(1 << 20)).next_multiple_of(4096),
            usage,
        )
    }
}
