//! The calls that the reference has yet to repeat. It does so in their order, as their data arrives.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};

use super::twins::Twins;
use crate::api::error::{Error, Result};
use crate::api::inputs::DrawInputs;
use crate::api::outcome::Outcome;
use crate::gpu::promise::lock;
use crate::sampler::{Readback, TokenSampler};
use crate::snapshot::Snapshot;

/// What a call waits for.
pub(super) struct Awaited<S: TokenSampler> {
    pub inputs: Option<S::Pending<Vec<Option<DrawInputs>>>>,
    pub outcomes: Option<S::Pending<Vec<Outcome>>>,
    pub snapshots: Option<S::Pending<Vec<Snapshot>>>,
}

/// Empty where the call waited for none.
pub(super) struct Arrived {
    pub inputs: Vec<Option<DrawInputs>>,
    pub outcomes: Vec<Outcome>,
    pub snapshots: Vec<Snapshot>,
}

impl<S: TokenSampler> Awaited<S> {
    pub const NOTHING: Self = Self { inputs: None, outcomes: None, snapshots: None };

    fn try_read(&self) -> Result<Option<Arrived>> {
        fn part<T>(pending: &Option<impl Readback<Vec<T>>>) -> Result<Option<Vec<T>>> {
            pending.as_ref().map_or(Ok(Some(Vec::new())), Readback::try_read)
        }
        let Some(outcomes) = part(&self.outcomes)? else { return Ok(None) };
        let both = part(&self.inputs)?.zip(part(&self.snapshots)?);
        Ok(both.map(|(inputs, snapshots)| Arrived { inputs, outcomes, snapshots }))
    }

    async fn wait(&self) {
        async fn part<T>(pending: &Option<impl Readback<T>>) {
            if let Some(pending) = pending {
                // The log finds a failure again when it reads.
                let _ = pending.read().await;
            }
        }
        part(&self.inputs).await;
        part(&self.outcomes).await;
        part(&self.snapshots).await;
    }

    fn wait_blocking(&self) -> Result<()> {
        fn part<T>(pending: &Option<impl Readback<T>>) -> Result<()> {
            match pending.as_ref().map(Readback::read_blocking) {
                Some(Err(Error::NotSubmitted)) => Err(Error::NotSubmitted),
                _ => Ok(()),
            }
        }
        part(&self.outcomes).and_then(|()| part(&self.inputs)).and_then(|()| part(&self.snapshots))
    }

    fn copy(&self) -> Self {
        Self {
            inputs: self.inputs.clone(),
            outcomes: self.outcomes.clone(),
            snapshots: self.snapshots.clone(),
        }
    }
}

type Repeat = Box<dyn FnOnce(&mut Twins, Arrived) -> Result<()> + Send>;

struct State<S: TokenSampler> {
    twins: Twins,
    calls: VecDeque<(Awaited<S>, Repeat)>,
    /// The calls that have been repeated and agreed. Nothing is repeated after a failure.
    passed: u64,
    failure: Option<Error>,
}

pub(super) struct Log<S: TokenSampler>(Arc<Mutex<State<S>>>);

impl<S: TokenSampler> Clone for Log<S> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<S: TokenSampler> Log<S> {
    pub fn new(twins: Twins) -> Self {
        Self(Arc::new(Mutex::new(State {
            twins,
            calls: VecDeque::new(),
            passed: 0,
            failure: None,
        })))
    }

    pub fn push(
        &self,
        awaited: Awaited<S>,
        repeat: impl FnOnce(&mut Twins, Arrived) -> Result<()> + Send + 'static,
    ) {
        lock(&self.0).calls.push_back((awaited, Box::new(repeat)));
    }

    /// The number of calls so far.
    pub fn end(&self) -> u64 {
        let state = lock(&self.0);
        state.passed + state.calls.len() as u64 + u64::from(state.failure.is_some())
    }

    /// Repeats what it can of the first `end` calls. Returns what the next one waits for.
    pub fn advance(&self, end: u64) -> Result<Option<Awaited<S>>> {
        let state = &mut *lock(&self.0);
        while state.passed < end {
            state.failure.clone().map_or(Ok(()), Err)?;
            let Some((awaited, _)) = state.calls.front() else { break };
            let arrived = match awaited.try_read() {
                Ok(None) => return Ok(Some(awaited.copy())),
                // Such work never happened.
                Err(Error::EncoderDropped | Error::OutOfOrder) => None,
                other => other?,
            };
            if let Some(((_, repeat), arrived)) = state.calls.pop_front().zip(arrived) {
                state.failure = repeat(&mut state.twins, arrived).err();
            }
            state.passed += u64::from(state.failure.is_none());
        }
        Ok(None)
    }

    pub fn advance_blocking(&self, end: u64) -> Result<()> {
        while let Some(awaited) = self.advance(end)? {
            awaited.wait_blocking()?;
        }
        Ok(())
    }
}

/// A result of a [`Shadow`](crate::Shadow). Reading it also checks its call and all before, and
/// fails with [`Error::Mismatch`] if one differs.
pub struct Checked<S: TokenSampler, T: Clone + Send + Sync + 'static> {
    pub(super) pending: S::Pending<T>,
    log: Log<S>,
    end: u64,
}

impl<S: TokenSampler, T: Clone + Send + Sync + 'static> Checked<S, T> {
    /// The result of the log's latest call.
    pub(super) fn new(pending: S::Pending<T>, log: &Log<S>) -> Self {
        Self { pending, log: log.clone(), end: log.end() }
    }
}

impl<S: TokenSampler, T: Clone + Send + Sync + 'static> Clone for Checked<S, T> {
    fn clone(&self) -> Self {
        Self { pending: self.pending.clone(), log: self.log.clone(), end: self.end }
    }
}

impl<S: TokenSampler, T: Clone + Send + Sync + 'static> std::fmt::Debug for Checked<S, T> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.debug_struct("Checked").finish_non_exhaustive()
    }
}

impl<S: TokenSampler, T: Clone + Send + Sync + 'static> Readback<T> for Checked<S, T> {
    fn try_read(&self) -> Result<Option<T>> {
        if self.log.advance(self.end)?.is_some() { Ok(None) } else { self.pending.try_read() }
    }

    async fn read(&self) -> Result<T> {
        while let Some(awaited) = self.log.advance(self.end)? {
            awaited.wait().await;
        }
        self.pending.read().await
    }

    fn read_blocking(&self) -> Result<T> {
        self.log.advance_blocking(self.end)?;
        self.pending.read_blocking()
    }
}
