//! Results on their way back from the device.

use std::sync::{Arc, Mutex};

use super::pipelines::Pipelines;
use super::{mapped_view, wgpu};
use crate::api::error::{Error, Result};
use crate::api::outcome::Outcome;
use crate::gpu::sequences::flight::{Receipt, lock, promise};

/// The outcomes of a recorded step, one for each draw.
pub type Step = Pending<Vec<Outcome>>;

/// A result that arrives once its encoder is submitted and has run. It can be read any number of
/// times. Dropping it unread is fine, and does not undo the work.
///
/// A read fails with [`Error::EncoderDropped`] or [`Error::DeviceLost`] if the work can never run.
#[derive(Debug)]
pub struct Pending<T> {
    receipt: Receipt<T>,
    device: wgpu::Device,
}

impl<T: Clone> Pending<T> {
    /// The result, if it has arrived. Polls the device once and never waits.
    pub fn try_read(&self) -> Result<Option<T>> {
        if let Some(result) = self.receipt.peek() {
            return result.map(Some);
        }
        // A poll that does not wait has no way to fail that the result would not show.
        let _ = self.device.poll(wgpu::PollType::Poll);
        self.receipt.peek().transpose()
    }

    /// Waits for the result. On native this completes only while someone polls the device.
    pub async fn read(&self) -> Result<T> {
        std::future::poll_fn(|context| self.receipt.poll(context.waker())).await
    }

    /// Polls the device until the result arrives. It does not wait for later submissions.
    ///
    /// Fails with [`Error::NotSubmitted`] if the encoder is still unsubmitted.
    #[cfg(not(target_family = "wasm"))]
    pub fn read_blocking(&self) -> Result<T> {
        use std::time::Duration;
        // Another thread's poll may have taken our callback and not run it yet.
        const GRACE: Duration = Duration::from_millis(500);
        // wgpu's own wait with a timeout can panic while another thread polls.
        const PAUSE: Duration = Duration::from_micros(20);
        loop {
            if self.device.poll(wgpu::PollType::Poll).is_ok_and(|status| status.is_queue_empty()) {
                return self.receipt.wait(GRACE).unwrap_or(Err(Error::NotSubmitted));
            }
            if let Some(result) = self.receipt.wait(PAUSE) {
                return result;
            }
        }
    }
}

/// Mappable buffers, which return here as soon as their data is copied out.
#[derive(Debug, Default)]
pub(super) struct Staging(Arc<Mutex<Vec<wgpu::Buffer>>>);

impl Staging {
    pub fn bytes(&self) -> u64 {
        lock(&self.0).iter().map(wgpu::Buffer::size).sum()
    }

    /// Records the reading of these runs of words, each an address and a count, one after another.
    pub fn read<T: Send + 'static>(
        &self,
        pipelines: &Pipelines,
        encoder: &mut wgpu::CommandEncoder,
        source: &wgpu::Buffer,
        runs: &[(u32, u32)],
        decode: impl FnOnce(&[u32]) -> T + Send + 'static,
    ) -> Pending<T> {
        let bytes = runs.iter().map(|&(_, count)| 4 * u64::from(count)).sum::<u64>();
        let buffer = self.take(pipelines, bytes);
        let mut offset = 0;
        for &(address, count) in runs {
            encoder.copy_buffer_to_buffer(
                source,
                4 * u64::from(address),
                &buffer,
                offset,
                4 * u64::from(count),
            );
            offset += 4 * u64::from(count);
        }
        let (promise, receipt) = promise();
        let (pool, mapped) = (self.0.clone(), buffer.clone());
        encoder.map_buffer_on_submit(&buffer, wgpu::MapMode::Read, ..bytes, move |result| {
            let Some(view) = result.ok().and_then(|()| mapped_view(&mapped, bytes)) else {
                return promise.settle(Err(Error::DeviceLost));
            };
            let words: Vec<u32> = bytemuck::pod_collect_to_vec(&view);
            drop(view);
            mapped.unmap();
            lock(&pool).push(mapped);
            promise.settle(Ok(decode(&words)));
        });
        Pending { receipt, device: pipelines.device.clone() }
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
