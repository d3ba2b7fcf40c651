//! Learning, without polling, whether recorded work has run or its encoder was dropped.

use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::task::{Poll, Waker};
use std::time::Duration;

use crate::api::error::{Error, Result};

/// No code of ours panics while it holds a lock, and the data stays valid if a caller's does.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[derive(Debug)]
struct Shared<T> {
    state: Mutex<(Option<Result<T>>, Option<Waker>)>,
    settled: Condvar,
}

/// Moves into an encoder's callback. If it is dropped unkept, so was the encoder.
#[derive(Debug)]
pub(crate) struct Promise<T>(Arc<Shared<T>>);

#[derive(Debug)]
pub(crate) struct Receipt<T>(Arc<Shared<T>>);

pub(crate) fn promise<T>() -> (Promise<T>, Receipt<T>) {
    let shared = Arc::new(Shared { state: Mutex::new((None, None)), settled: Condvar::new() });
    (Promise(shared.clone()), Receipt(shared))
}

impl<T> Promise<T> {
    /// Only the first result counts.
    pub fn settle(&self, result: Result<T>) {
        let mut state = lock(&self.0.state);
        state.0.get_or_insert(result);
        let waker = state.1.take();
        drop(state);
        self.0.settled.notify_all();
        waker.into_iter().for_each(Waker::wake);
    }
}

impl<T> Drop for Promise<T> {
    fn drop(&mut self) {
        self.settle(Err(Error::EncoderDropped));
    }
}

impl<T: Clone> Receipt<T> {
    pub fn peek(&self) -> Option<Result<T>> {
        lock(&self.0.state).0.clone()
    }

    pub fn poll(&self, waker: &Waker) -> Poll<Result<T>> {
        let mut state = lock(&self.0.state);
        state.1 = Some(waker.clone());
        state.0.clone().map_or(Poll::Pending, Poll::Ready)
    }

    #[cfg_attr(target_family = "wasm", expect(dead_code, reason = "a browser cannot block"))]
    pub fn wait(&self, patience: Duration) -> Option<Result<T>> {
        let waited = self
            .0
            .settled
            .wait_timeout_while(lock(&self.0.state), patience, |state| state.0.is_none());
        waited.unwrap_or_else(PoisonError::into_inner).0.0.clone()
    }
}
