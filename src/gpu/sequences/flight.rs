//! Learning, without polling, whether recorded work has run or its encoder was dropped.

use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use crate::api::error::{Error, Result};

/// No code of ours panics while it holds a lock, and the data stays valid if a caller's does.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Moves into an encoder's callback. If it is dropped unkept, so was the encoder.
///
/// Nothing is ever sent: closing the channel wakes every reader, and each finds the result here.
#[derive(Debug)]
pub(crate) struct Promise<T> {
    result: Arc<OnceLock<Result<T>>>,
    _open: flume::Sender<()>,
}

#[derive(Clone, Debug)]
pub(crate) struct Arrival<T> {
    result: Arc<OnceLock<Result<T>>>,
    closing: flume::Receiver<()>,
}

pub(crate) fn promise<T>() -> (Promise<T>, Arrival<T>) {
    let (result, (_open, closing)) = (Arc::new(OnceLock::new()), flume::bounded(0));
    (Promise { result: result.clone(), _open }, Arrival { result, closing })
}

impl<T> Promise<T> {
    pub fn settle(self, result: Result<T>) {
        self.result.get_or_init(|| result);
    }
}

impl<T> Drop for Promise<T> {
    fn drop(&mut self) {
        self.result.get_or_init(|| Err(Error::EncoderDropped));
    }
}

impl<T: Clone> Arrival<T> {
    pub fn peek(&self) -> Option<Result<T>> {
        self.result.get().cloned()
    }

    pub async fn wait_async(&self) -> Result<T> {
        let _closed = self.closing.recv_async().await;
        self.peek().unwrap_or(Err(Error::EncoderDropped))
    }

    #[cfg(not(target_family = "wasm"))]
    pub fn wait(&self, patience: std::time::Duration) -> Option<Result<T>> {
        let _closed_or_not = self.closing.recv_timeout(patience);
        self.peek()
    }
}
