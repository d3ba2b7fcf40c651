//! One row's part in one dispatch, and the scratch that rows take.

use std::ops::Range;

use crate::gpu::abi::{
    CountTask, DrawTask, GrammarTask, PassTask, Record, ReportTask, ScanTask, SelectTask,
};
use crate::gpu::kernels::Kernel;

/// Within a chunk, dispatches run in this order. Tasks with one phase and kernel share a dispatch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Phase {
    Count,
    Mark,
    /// The marks of drafts, which go on from those of the history.
    MarkDrafts,
    Scan,
    /// A leading top-k, or all of a greedy row.
    Start,
    /// A chain's passes before its draw, by their number.
    Chain(u32),
    Draw,
    AfterDraw(u32),
    Report,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Task {
    Count(CountTask),
    Grammar(GrammarTask),
    Scan(ScanTask),
    Draw(DrawTask),
    Pass(PassTask),
    Select(SelectTask),
    Report(ReportTask),
}

impl Task {
    pub fn words(&self) -> &[u32] {
        match self {
            Self::Count(task) => task.words(),
            Self::Grammar(task) => task.words(),
            Self::Scan(task) => task.words(),
            Self::Draw(task) => task.words(),
            Self::Pass(task) => task.words(),
            Self::Select(task) => task.words(),
            Self::Report(task) => task.words(),
        }
    }
}

#[derive(Debug)]
pub(super) struct RowTask {
    pub phase: Phase,
    pub kernel: Kernel,
    pub workgroups: u32,
    pub task: Task,
}

/// Hands out memory for one chunk of a step. It may overdraw; `fits` tells afterwards.
#[derive(Clone, Debug, Default)]
pub(super) struct Arena {
    pub scratch: Range<u32>,
    pub counts: Range<u32>,
}

impl Arena {
    pub fn fits(&self) -> bool {
        self.scratch.start <= self.scratch.end && self.counts.start <= self.counts.end
    }

    /// Each part starts a sector of memory, so that a run of it touches no more than it must.
    pub fn scratch(&mut self, words: u32) -> u32 {
        let words = words.next_multiple_of(8);
        self.scratch.start += words;
        self.scratch.start - words
    }

    pub fn counts(&mut self, words: u32) -> u32 {
        self.counts.start += words;
        self.counts.start - words
    }
}
