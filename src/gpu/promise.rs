//! A result that one callback gives, and that any number of threads and tasks wait for.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::api::{Error, Result};

/// No code of ours panics while it holds a lock, and the data stays valid if a caller's does.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The words that came back from the device.
pub(crate) type Words = Arc<[u32]>;

/// Moves into an encoder's callback. If it is dropped unsettled, so was the encoder.
///
/// Nothing is ever sent: closing the channel wakes every reader, and each finds the result here.
pub(crate) struct Promise {
    result: Arc<Mutex<Option<Result<Words>>>>,
    _open: flume::Sender<()>,
}

#[derive(Clone)]
pub(crate) struct Arrival {
    result: Arc<Mutex<Option<Result<Words>>>>,
    closing: flume::Receiver<()>,
}

pub(crate) fn promise() -> (Promise, Arrival) {
    let (result, (_open, closing)) = (Arc::new(Mutex::new(None)), flume::bounded(0));
    (Promise { result: result.clone(), _open }, Arrival { result, closing })
}

impl Promise {
    pub fn settle(self, read: impl FnOnce() -> Result<Words>) {
        lock(&self.result).get_or_insert_with(read);
    }
}

impl Drop for Promise {
    fn drop(&mut self) {
        lock(&self.result).get_or_insert(Err(Error::EncoderDropped));
    }
}

impl Arrival {
    pub fn peek(&self) -> Option<Result<Words>> {
        lock(&self.result).clone()
    }

    pub async fn wait(&self) -> Result<Words> {
        let _closed = self.closing.recv_async().await;
        self.peek().unwrap_or(Err(Error::EncoderDropped))
    }

    /// Blocks until the result is there, if its callback is sure to come, as `is_due` tells. That
    /// never runs beside the callback. Where it cannot tell, the callback gets half a second.
    #[cfg(not(target_family = "wasm"))]
    pub fn wait_if_due(&self, is_due: impl FnOnce() -> Option<bool>) {
        let result = lock(&self.result);
        let is_due = if result.is_some() { Some(false) } else { is_due() };
        drop(result);
        match is_due {
            Some(true) => drop(self.closing.recv()),
            Some(false) => {}
            None => drop(self.closing.recv_timeout(std::time::Duration::from_millis(500))),
        }
    }
}
