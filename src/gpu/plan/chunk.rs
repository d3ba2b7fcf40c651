//! The rows of a step that share scratch, and so the same dispatches.

use std::ops::RangeInclusive;

use super::bounds::LogitsLayout;
use super::copy::{Copier, Transfer};
use super::dispatch::{Binding, Plan, Resource};
use super::row::RowRequest;
use super::task::{Phase, RowTask, Task};
use crate::api::io::Role;
use crate::gpu::abi::{CommitTask, CountTask, DrawTask, Header, Record, View};
use crate::gpu::kernels::Kernel;

/// A row has up to four tasks in a dispatch, and WebGPU allows 65,535 workgroups along an axis. Each
/// ranked score counts as a row.
pub(super) const MOST_CHUNK_ROWS: u32 = 4096;

/// The tasks of one dispatch.
#[derive(Debug)]
struct Batch {
    phase: Phase,
    kernel: Kernel,
    words: Vec<u32>,
    /// That of each task.
    owners: Vec<u32>,
    /// The most workgroups that any of them needs.
    width: u32,
}

impl Batch {
    /// Keeps the tasks for which `moved` gives a draw and a row of logits, and points them at those.
    fn carry_over(&mut self, moved: impl Fn(u32) -> Option<(CommitTask, u32)>) {
        let length = self.words.len() / self.owners.len().max(1);
        let (mut index, mut scanners) = (0, 0);
        while let Some(&owner) = self.owners.get(index) {
            let Some((draw, row)) = moved(owner) else {
                let last = self.words.len() - length;
                self.words.copy_within(last.., index * length);
                self.words.truncate(last);
                self.owners.swap_remove(index);
                continue;
            };
            let task = &mut self.words[index * length..][..length];
            if self.phase <= Phase::Mark {
                CountTask::within(task).ids = draw.ids;
            } else {
                let view = View::within(task);
                (view.row, view.ids, view.outcome) = (row, draw.ids, draw.outcome);
                scanners = scanners.max(view.scanners);
            }
            if matches!(self.phase, Phase::Start | Phase::Draw) {
                let task = DrawTask::within(task);
                (task.step_row, task.last_token) = (draw.step_row, draw.last_token);
            }
            index += 1;
        }
        if self.owners.is_empty() {
            self.width = 0;
        } else if self.phase == Phase::Scan {
            // Its width tells which scan it needs.
            self.width = scanners;
        }
    }
}

/// The latest draw's rows in `count`, which more may join.
#[derive(Clone, Copy, Debug)]
pub(super) struct Counting {
    pub task: CountTask,
    /// The workgroups that follow its repeats.
    width: u32,
    owner: u32,
}

#[derive(Debug, Default)]
pub(super) struct Chunk {
    /// In the order of their phases. Emptied ones stay, so that planning seldom allocates.
    batches: Vec<Batch>,
    pub counting: Option<Counting>,
    pub rows: u32,
    /// The windows of the logits buffer that its rows can lie in.
    pub windows: Option<RangeInclusive<u32>>,
    pub from_plan: Vec<Transfer>,
    pub device_masks: Vec<Transfer>,
    pub distributions: Vec<Transfer>,
}

/// What the dispatches of all chunks share.
pub(super) struct Surroundings<'a> {
    pub header: Header,
    pub logits: LogitsLayout<'a>,
    pub copier: Copier,
    /// The caller's tokens, if a kernel that draws may write them.
    pub tokens: Binding,
}

impl Chunk {
    pub fn clear(&mut self) {
        for batch in &mut self.batches {
            batch.words.clear();
            batch.owners.clear();
            batch.width = 0;
        }
        self.start(0);
    }

    /// Starts from the tasks of so many rows of the last plan, which lie in the first window.
    pub fn carry_over(&mut self, rows: u32, moved: impl Fn(u32) -> Option<(CommitTask, u32)>) {
        self.batches.iter_mut().for_each(|batch| batch.carry_over(&moved));
        self.start(rows);
    }

    fn start(&mut self, rows: u32) {
        (self.counting, self.rows, self.windows) = (None, rows, (rows > 0).then_some(0..=0));
        self.from_plan.clear();
        self.device_masks.clear();
        self.distributions.clear();
    }

    pub fn add_row(&mut self, tasks: &[RowTask], row: &RowRequest, windows: RangeInclusive<u32>) {
        let owner = row.owner;
        for &RowTask { phase, kernel, workgroups, ref task } in tasks {
            match (kernel, task, &mut self.counting) {
                (Kernel::Count, Task::Count(row), Some(rows)) if rows.task.ids == row.ids => {
                    rows.task.last_row = row.last_row;
                }
                (Kernel::Count, &Task::Count(task), _) => {
                    self.end_counting();
                    self.counting = Some(Counting { task, width: 0, owner });
                }
                (Kernel::Repeats, _, Some(rows)) => rows.width = workgroups,
                _ => self.add((phase, kernel), workgroups, task.words(), owner),
            }
        }
        self.rows += row.weight();
        let old = self.windows.take().unwrap_or(windows.clone());
        self.windows = Some(*old.start().min(windows.start())..=*old.end().max(windows.end()));
    }

    /// Plans its dispatches. A task does nothing in a window that lacks its row.
    pub fn dispatch(&mut self, plan: &mut Plan, around: &Surroundings) {
        self.end_counting();
        let Surroundings { header, logits, copier, tokens } = around;
        copier.import(plan, Resource::Plan, &self.from_plan);
        copier.import(plan, Resource::Array(Role::Masks), &self.device_masks);
        let windows = self.windows.clone().unwrap_or(0..=0);
        let batches = self.batches.iter().filter(|batch| !batch.owners.is_empty());
        for batch in batches {
            let tasks = batch.owners.len() as u32;
            let (kernel, destination) = match batch.kernel {
                Kernel::Scan { .. } => {
                    (Kernel::Scan { adjusts: batch.width > header.tiles }, Resource::Counts.into())
                }
                Kernel::Count | Kernel::Repeats | Kernel::BadWords | Kernel::Age => {
                    (batch.kernel, Resource::Counts.into())
                }
                kernel => (kernel, tokens.clone()),
            };
            let served = if kernel.reads_logits() { usize::MAX } else { 1 };
            for (window, bytes) in windows.clone().take(served).map(|index| logits.window(index)) {
                let source = Binding { resource: Resource::Logits, bytes: Some(bytes) };
                plan.dispatch(
                    kernel.variant(logits.format),
                    Header { tasks, window, ..*header },
                    &batch.words,
                    [batch.width, tasks],
                    [source, destination.clone()],
                );
            }
        }
        copier.export(plan, Role::Distributions, &self.distributions);
    }

    fn end_counting(&mut self) {
        let Some(Counting { task, width, owner }) = self.counting.take() else { return };
        self.add((Phase::Count, Kernel::Count), 1, task.words(), owner);
        if width > 0 {
            self.add((Phase::Mark, Kernel::Repeats), width, task.words(), owner);
        }
    }

    fn add(&mut self, (phase, kernel): (Phase, Kernel), workgroups: u32, task: &[u32], owner: u32) {
        let is_same = |batch: &Batch| (batch.phase, batch.kernel) == (phase, kernel);
        let index = self.batches.iter().position(is_same).unwrap_or_else(|| {
            let index = self.batches.partition_point(|batch| batch.phase <= phase);
            self.batches.insert(
                index,
                Batch { phase, kernel, words: Vec::new(), owners: Vec::new(), width: 0 },
            );
            index
        });
        let batch = &mut self.batches[index];
        batch.words.extend_from_slice(task);
        batch.owners.push(owner);
        batch.width = batch.width.max(workgroups);
    }
}
