//! The calls that the reference has yet to repeat. It does so in their order, as their data arrives.

#![allow(clippy::missing_errors_doc, reason = "the trait documents these calls")]

use std::collections::VecDeque;
use std::fmt;
use std::sync::{Arc, Mutex};

use inherent::inherent;

use super::capture::{Capture, Shadowable};
use super::locate::first_difference;
use super::twins::{Difference, Twins};
use crate::api::{Config, Error, Mismatch, Outcome, Result};
use crate::cross_check::request::Request;
use crate::gpu::promise::lock;
use crate::sampler::Readback;
use crate::snapshot::Snapshot;

/// One thing that a call waits for.
pub(super) enum Awaited<S: Shadowable> {
    Outcomes(S::Pending<Vec<Outcome>>),
    Captures(S::Pending<Vec<Option<Capture>>>),
    Snapshots(S::Pending<Vec<Snapshot>>),
    Drafts(S::Pending<Vec<u32>>),
}

/// All that a call waited for.
#[derive(Default)]
pub(super) struct Arrived {
    pub outcomes: Vec<Outcome>,
    pub captures: Vec<Option<Capture>>,
    pub snapshots: Vec<Snapshot>,
    pub drafts: Vec<u32>,
}

/// Runs the same code on whichever result it holds.
macro_rules! on_pending {
    ($awaited:expr, $pending:ident => $body:expr) => {
        match $awaited {
            Awaited::Outcomes($pending) => $body,
            Awaited::Captures($pending) => $body,
            Awaited::Snapshots($pending) => $body,
            Awaited::Drafts($pending) => $body,
        }
    };
}

impl<S: Shadowable> Awaited<S> {
    /// `None` if it has not arrived.
    fn read_into(&self, all: &mut Arrived) -> Result<Option<()>> {
        Ok(match self {
            Self::Outcomes(pending) => pending.try_read()?.map(|it| all.outcomes = it),
            Self::Captures(pending) => pending.try_read()?.map(|it| all.captures = it),
            Self::Snapshots(pending) => pending.try_read()?.map(|it| all.snapshots.extend(it)),
            Self::Drafts(pending) => pending.try_read()?.map(|it| all.drafts = it),
        })
    }
}

/// Repeats a call. A difference comes with the index of its draw or sequence.
type Repeat = Box<dyn FnOnce(&mut Twins, Arrived) -> Result<(), (usize, Difference)> + Send>;

struct Call<S: Shadowable> {
    /// The number of steps before it.
    step: u64,
    awaited: Vec<Arc<Awaited<S>>>,
    repeat: Repeat,
}

struct State<S: Shadowable> {
    twins: Twins,
    /// The smallest sampler of the kind that is checked. Its siblings run a faulty row in parts.
    sibling: S,
    calls: VecDeque<Call<S>>,
    /// The calls that have been repeated and agreed. Nothing is repeated after a failure.
    passed: u64,
    failure: Option<Error>,
}

impl<S: Shadowable> State<S> {
    fn mismatch(&self, step: u64, (draw, difference): (usize, Difference)) -> Error {
        let Difference { part, values, replay } = difference;
        let mut mismatch =
            Mismatch { step, draw, part, difference: values, request: String::new() };
        if let Some((request, is_aligned)) = replay.as_deref() {
            let part = first_difference(request, |partial| self.run_alone(partial, *is_aligned));
            mismatch.part =
                part.unwrap_or_else(|error| format!("a part that is not known ({error})"));
            mismatch.request = request.to_line();
        }
        Error::Mismatch(mismatch.into())
    }

    fn run_alone(&self, request: &Request, is_aligned: bool) -> Result<Outcome> {
        let config = request.config().alone();
        let mut sampler =
            self.sibling.sibling(config.max_history(self.twins.reference.config().max_history))?;
        let sequence = sampler.add(request.params.clone(), &request.prompt)?;
        sampler.append(sequence, &request.generated)?;
        sampler.step_now(request, is_aligned, request.draw(sequence, 0))
    }
}

pub(super) struct Log<S: Shadowable>(Arc<Mutex<State<S>>>);

impl<S: Shadowable> Log<S> {
    pub fn new(sampler: &S) -> Result<Self> {
        let twins = Twins::new(sampler.config())?;
        let sibling = sampler.sibling(Config::smallest())?;
        let state = State { twins, sibling, calls: VecDeque::new(), passed: 0, failure: None };
        Ok(Self(Arc::new(Mutex::new(state))))
    }

    pub fn push(
        &self,
        step: u64,
        awaited: impl IntoIterator<Item = Awaited<S>>,
        repeat: impl FnOnce(&mut Twins, Arrived) -> Result<(), (usize, Difference)> + Send + 'static,
    ) {
        let awaited = awaited.into_iter().map(Arc::new).collect();
        lock(&self.0).calls.push_back(Call { step, awaited, repeat: Box::new(repeat) });
    }

    /// The number of calls so far.
    pub fn end(&self) -> u64 {
        let state = lock(&self.0);
        state.passed + state.calls.len() as u64 + u64::from(state.failure.is_some())
    }

    /// Repeats what it can of the first `end` calls. Returns what the next one waits for.
    pub fn advance(&self, end: u64) -> Result<Option<Arc<Awaited<S>>>> {
        let state = &mut *lock(&self.0);
        while state.passed < end {
            state.failure.clone().map_or(Ok(()), Err)?;
            let Some(call) = state.calls.front() else { break };
            let (mut arrived, mut has_run) = (Arrived::default(), true);
            for awaited in &call.awaited {
                match awaited.read_into(&mut arrived) {
                    Ok(Some(())) => {}
                    Ok(None) => return Ok(Some(awaited.clone())),
                    Err(Error::EncoderDropped | Error::OutOfOrder) => has_run = false,
                    Err(error) => return Err(error),
                }
            }
            if let Some(Call { step, repeat, .. }) = state.calls.pop_front().filter(|_| has_run) {
                let found = repeat(&mut state.twins, arrived).err();
                state.failure = found.map(|found| state.mismatch(step, found));
            }
            state.passed += u64::from(state.failure.is_none());
        }
        Ok(None)
    }

    pub fn advance_blocking(&self, end: u64) -> Result<()> {
        while let Some(awaited) = self.advance(end)? {
            // `advance` finds any other failure again.
            if on_pending!(&*awaited, pending => pending.read_blocking().err())
                == Some(Error::NotSubmitted)
            {
                return Err(Error::NotSubmitted);
            }
        }
        Ok(())
    }
}

/// A result of a [`Shadow`](crate::Shadow). Reading it also checks its call and all before, and
/// fails with [`Error::Mismatch`] if one differs.
pub struct Checked<S: Shadowable, T: Clone + Send + Sync + 'static> {
    pub(super) pending: S::Pending<T>,
    log: Log<S>,
    end: u64,
}

impl<S: Shadowable, T: Clone + Send + Sync + 'static> Checked<S, T> {
    /// The result of the log's latest call.
    pub(super) fn new(pending: S::Pending<T>, log: &Log<S>) -> Self {
        Self { pending, log: Log(log.0.clone()), end: log.end() }
    }
}

impl<S: Shadowable, T: Clone + Send + Sync + 'static> Clone for Checked<S, T> {
    fn clone(&self) -> Self {
        Self { pending: self.pending.clone(), log: Log(self.log.0.clone()), end: self.end }
    }
}

impl<S: Shadowable, T: Clone + Send + Sync + 'static> fmt::Debug for Checked<S, T> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("Checked").finish_non_exhaustive()
    }
}

#[inherent]
impl<S: Shadowable, T: Clone + Send + Sync + 'static> Readback<T> for Checked<S, T> {
    pub fn try_read(&self) -> Result<Option<T>> {
        if self.log.advance(self.end)?.is_some() { Ok(None) } else { self.pending.try_read() }
    }

    pub async fn read(&self) -> Result<T> {
        while let Some(awaited) = self.log.advance(self.end)? {
            // `advance` finds a failure again.
            on_pending!(&*awaited, pending => drop(pending.read().await));
        }
        self.pending.read().await
    }

    pub fn read_blocking(&self) -> Result<T> {
        self.log.advance_blocking(self.end)?;
        self.pending.read_blocking()
    }
}
