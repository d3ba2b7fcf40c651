//! Results on their way back from the device.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::pipelines::Pipelines;
use super::staging::Words;
use super::wgpu;
use crate::api::error::{Error, Result};
use crate::api::outcome::Outcome;
use crate::gpu::sequences::flight::Arrival;
use crate::sampler::Readback;

/// The outcomes of a recorded step, one for each draw.
pub type Step = Pending<Vec<Outcome>>;

/// A result that arrives once its encoder is submitted and has run. It can be read any number of
/// times. Dropping it unread is fine, and does not undo the work.
///
/// A read fails with [`Error::EncoderDropped`], [`Error::OutOfOrder`] or [`Error::DeviceLost`] if the
/// work did not run.
#[derive(Clone)]
pub struct Pending<T> {
    parts: Vec<Arrival<Words>>,
    decode: Arc<dyn Fn(&[Words]) -> T + Send + Sync>,
    device: wgpu::Device,
    is_lost: Arc<AtomicBool>,
}

impl<T> std::fmt::Debug for Pending<T> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.debug_struct("Pending").finish_non_exhaustive()
    }
}

impl<T> Pending<T> {
    pub(super) fn new(
        parts: Vec<Arrival<Words>>,
        pipelines: &Pipelines,
        decode: impl Fn(&[Words]) -> T + Send + Sync + 'static,
    ) -> Self {
        let (device, is_lost) = (pipelines.device.clone(), pipelines.is_lost.clone());
        Self { parts, decode: Arc::new(decode), device, is_lost }
    }

    fn peek(&self) -> Option<Result<T>> {
        let parts: Result<Vec<Words>> =
            self.parts.iter().map(Arrival::peek).collect::<Option<_>>()?;
        Some(parts.map(|parts| (self.decode)(&parts)))
    }

    /// Returns whether all submitted work is known to be done.
    ///
    /// wgpu tells of a lost device only by a panic in `poll`. Versions 29 and 30 also panic, to no
    /// harm, if a wait times out just as another thread finds the work done.
    fn poll(&self, how: wgpu::PollType) -> Result<bool> {
        if self.is_lost.load(Ordering::Relaxed) {
            return Err(Error::DeviceLost);
        }
        let panic = match catch_unwind(AssertUnwindSafe(|| self.device.poll(how))) {
            Ok(status) => return Ok(status.is_ok_and(|status| status.is_queue_empty())),
            Err(panic) => panic,
        };
        match panic.downcast_ref::<String>() {
            Some(message) if message.starts_with("Error in Device::poll") => {
                self.is_lost.store(true, Ordering::Relaxed);
                Err(Error::DeviceLost)
            }
            Some(message) if message.starts_with("If the queue is empty") => Ok(false),
            _ => resume_unwind(panic),
        }
    }
}

impl<T: Clone> Pending<T> {
    /// The result, if it has arrived. Polls the device once and never waits.
    pub fn try_read(&self) -> Result<Option<T>> {
        if let Some(result) = self.peek() {
            return result.map(Some);
        }
        self.poll(wgpu::PollType::Poll)?;
        self.peek().transpose()
    }

    /// Waits for the result. On native this completes only while someone polls the device.
    pub async fn read(&self) -> Result<T> {
        let mut parts = Vec::new();
        for part in &self.parts {
            parts.push(part.wait_async().await?);
        }
        Ok((self.decode)(&parts))
    }

    /// Polls the device until the result arrives. It does not wait for later submissions to end.
    ///
    /// Fails with [`Error::NotSubmitted`] if the encoder is still unsubmitted.
    #[cfg(not(target_family = "wasm"))]
    pub fn read_blocking(&self) -> Result<T> {
        use std::time::Duration;
        // Another thread's poll may have taken our callback and not run it yet.
        const GRACE: Duration = Duration::from_millis(500);
        // wgpu can only wait for the latest submission, since ours has no index that we know. It
        // returns as soon as that is done, and else after this long, to see if ours is. Direct3D
        // counts whole milliseconds.
        const SLICE: Duration = Duration::from_millis(1);
        let timeout = cfg!(panic = "unwind").then_some(SLICE);
        if let Some(result) = self.try_read()? {
            return Ok(result);
        }
        loop {
            if self.poll(wgpu::PollType::Wait { submission_index: None, timeout })? {
                self.parts.last().and_then(|last| last.wait(GRACE));
                return self.peek().unwrap_or(Err(Error::NotSubmitted));
            }
            if let Some(result) = self.peek() {
                return result;
            }
        }
    }
}

impl<T: Clone> Readback<T> for Pending<T> {
    fn try_read(&self) -> Result<Option<T>> {
        Self::try_read(self)
    }

    fn read(&self) -> impl Future<Output = Result<T>> {
        Self::read(self)
    }

    #[cfg(not(target_family = "wasm"))]
    fn read_blocking(&self) -> Result<T> {
        Self::read_blocking(self)
    }
}
