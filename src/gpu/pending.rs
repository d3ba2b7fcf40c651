//! Results on their way back from the device.

#![allow(clippy::missing_errors_doc, reason = "the trait documents these calls")]

use std::fmt;
use std::sync::Arc;

use inherent::inherent;

use crate::api::{Error, Result};
use crate::gpu::backend::Backend;
use crate::gpu::device::Device;
use crate::gpu::promise::{Arrival, Words};
use crate::sampler::Readback;

/// One read of a buffer, and the mappable buffer that it comes through.
pub(crate) type Transfer<B> = (Arrival, <B as Backend>::Buffer);

type Decode<T> = Arc<dyn Fn(&[Words]) -> Result<T> + Send + Sync>;

/// A result that arrives once its encoder has been submitted and has run. It can be read any number
/// of times. Dropping it unread is fine, and does not undo the work.
///
/// ```no_run
/// # fn example(step: tokdraw::Step) -> tokdraw::Result<()> {
/// match step.try_read()? {
///     Some(outcomes) => println!("{:?}", outcomes[0].tokens),
///     None => println!("not yet"),
/// }
/// let outcomes = step.read_blocking()?;
/// # Ok(()) }
/// ```
pub struct Pending<B: Backend, T> {
    device: Arc<Device<B>>,
    transfers: Vec<Transfer<B>>,
    decode: Decode<T>,
}

impl<B: Backend, T> Pending<B, T> {
    pub(crate) fn new(
        device: &Arc<Device<B>>,
        transfers: Vec<Transfer<B>>,
        decode: impl Fn(&[Words]) -> T + Send + Sync + 'static,
    ) -> Self {
        Self { device: device.clone(), transfers, decode: Arc::new(move |words| Ok(decode(words))) }
    }

    fn peek(&self) -> Option<Result<T>> {
        let all = self.transfers.iter().map(|(arrival, _)| arrival.peek());
        Some(all.collect::<Option<Result<Vec<Words>>>>()?.and_then(|all| (self.decode)(&all)))
    }
}

impl<B: Backend, T: PartialEq + Send + Sync + 'static> Pending<B, T> {
    /// Gives `fault` for any other result.
    pub(crate) fn expecting(self, expected: T, fault: Error) -> Pending<B, ()> {
        let Self { device, transfers, decode } = self;
        let check = move |words: &[Words]| {
            (decode(words)? == expected).then_some(()).ok_or_else(|| fault.clone())
        };
        Pending { device, transfers, decode: Arc::new(check) }
    }
}

impl<B: Backend> Pending<B, ()> {
    /// Gives the first error. Each check has one transfer.
    pub(crate) fn all(device: &Arc<Device<B>>, checks: Vec<Self>) -> Self {
        let (mut transfers, mut decodes) = (Vec::new(), Vec::new());
        for check in checks {
            transfers.extend(check.transfers);
            decodes.push(check.decode);
        }
        let decode = move |all: &[Words]| {
            decodes.iter().zip(all.chunks(1)).try_for_each(|(decode, own)| decode(own))
        };
        Self { device: device.clone(), transfers, decode: Arc::new(decode) }
    }
}

#[inherent]
impl<B: Backend, T> Readback<T> for Pending<B, T> {
    pub fn try_read(&self) -> Result<Option<T>> {
        if let Some(result) = self.peek() {
            return result.map(Some);
        }
        self.device.poll(false)?;
        self.peek().transpose()
    }

    pub async fn read(&self) -> Result<T> {
        let mut all = Vec::new();
        for (arrival, _) in &self.transfers {
            all.push(arrival.wait().await?);
        }
        (self.decode)(&all)
    }

    #[cfg(not(target_family = "wasm"))]
    pub fn read_blocking(&self) -> Result<T> {
        use crate::gpu::backend::Buffer;

        if let Some(result) = self.try_read()? {
            return Ok(result);
        }
        while !self.device.poll(true)? {
            if let Some(result) = self.peek() {
                return result;
            }
        }
        // All submitted work is done. If ours was among it, its buffers are mapped, though another
        // thread's poll may have taken their callbacks and not run them yet.
        for (arrival, buffer) in &self.transfers {
            arrival.wait_if_due(|| buffer.is_mapped());
        }
        self.peek().unwrap_or(Err(Error::NotSubmitted))
    }
}

impl<B: Backend, T> Clone for Pending<B, T> {
    fn clone(&self) -> Self {
        let Self { device, transfers, decode } = self;
        Self { device: device.clone(), transfers: transfers.clone(), decode: decode.clone() }
    }
}

impl<B: Backend, T> fmt::Debug for Pending<B, T> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("Pending").finish_non_exhaustive()
    }
}
