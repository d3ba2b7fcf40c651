//! The rows of a step that share scratch, and so the same dispatches.

use std::ops::RangeInclusive;

use super::bounds::LogitsLayout;
use super::copy::{Copier, Transfer};
use super::dispatch::{Binding, Plan, Resource};
use super::row::RowRequest;
use super::task::{Phase, RowTask, Task};
use crate::api::Role;
use crate::gpu::abi::{CountTask, Header, REPEAT_SHIFTS, Record, THREADS};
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
    tasks: u32,
    /// The most workgroups that any of them needs.
    width: u32,
}

/// The latest draw's rows in `count`, which more may join.
#[derive(Clone, Copy, Debug)]
struct Counting {
    task: CountTask,
    /// The shifts at which its repeats are followed.
    shifts: u32,
}

#[derive(Debug, Default)]
pub(super) struct Chunk {
    /// In the order of their phases. Emptied ones stay, so that planning seldom allocates.
    batches: Vec<Batch>,
    counting: Option<Counting>,
    /// The `counts` buffer that holds its rows' tables.
    pub counts: u32,
    pub rows: u32,
    /// The windows of the logits buffer that its rows can lie in.
    pub windows: Option<RangeInclusive<u32>>,
    /// Whether any of its rows has a raw report, and the word of the plan after its last mask there.
    weighs: bool,
    pub host_masks_end: u64,
    pub from_plan: Vec<Transfer>,
    pub device_masks: Vec<Transfer>,
    pub distributions: Vec<Transfer>,
}

/// What the dispatches of all chunks share.
pub(super) struct StepBindings<'a> {
    pub header: Header,
    pub logits: LogitsLayout<'a>,
    pub copier: Copier,
    /// The caller's tokens and slots, if a kernel that draws may write them.
    pub outputs: [Binding; 3],
    /// The caller's masks, if the scan can bind them all.
    pub masks: Option<Binding>,
}

impl Chunk {
    pub fn clear(&mut self) {
        for batch in &mut self.batches {
            batch.words.clear();
            (batch.tasks, batch.width) = (0, 0);
        }
        (self.counting, self.rows, self.windows) = (None, 0, None);
        (self.weighs, self.host_masks_end) = (false, 0);
        self.from_plan.clear();
        self.device_masks.clear();
        self.distributions.clear();
    }

    pub fn add_row(&mut self, tasks: &[RowTask], row: &RowRequest, windows: RangeInclusive<u32>) {
        for &RowTask { phase, kernel, workgroups, ref task } in tasks {
            match (kernel, task, &mut self.counting) {
                (Kernel::Count, Task::Count(row), Some(rows)) if rows.task.ids == row.ids => {
                    rows.task.last_row = row.last_row;
                }
                (Kernel::Count, &Task::Count(task), _) => {
                    self.end_counting();
                    self.counting = Some(Counting { task, shifts: 0 });
                }
                (Kernel::Repeats, _, Some(rows)) => rows.shifts = workgroups * THREADS,
                _ => self.add((phase, kernel), workgroups, task.words()),
            }
        }
        self.rows += row.weight();
        self.weighs |= row.is_reported_raw();
        let old = self.windows.take().unwrap_or(windows.clone());
        self.windows = Some(*old.start().min(windows.start())..=*old.end().max(windows.end()));
    }

    /// Plans its dispatches. A task does nothing in a window that lacks its row.
    pub fn dispatch(&mut self, plan: &mut Plan, step: &StepBindings) {
        self.end_counting();
        let StepBindings { header, logits, copier, outputs, masks } = step;
        let [unused, counts] = [Resource::Unused, Resource::Counts(self.counts)].map(Binding::from);
        let host_masks = match self.host_masks_end {
            0 => unused.clone(),
            end => Binding { resource: Resource::Plan, bytes: Some(0..4 * end) },
        };
        let scanned = [counts, host_masks, masks.clone().unwrap_or(unused)];
        copier.import(plan, Resource::Plan, &self.from_plan);
        copier.import(plan, Resource::Array(Role::Masks), &self.device_masks);
        let windows = self.windows.clone().unwrap_or(0..=0);
        let batches = self.batches.iter().filter(|batch| batch.tasks > 0);
        for batch in batches {
            let tasks = batch.tasks;
            let (kernel, others) = match batch.kernel {
                Kernel::Scan { .. } => (
                    Kernel::Scan {
                        adjusts: self.weighs || batch.width > header.tiles,
                        weighs: self.weighs,
                    },
                    &scanned[..],
                ),
                kernel if kernel.ends_draws() => (kernel, &outputs[..]),
                kernel => (kernel, &scanned[..1]),
            };
            let served = if kernel.reads_logits() { usize::MAX } else { 1 };
            for (window, bytes) in windows.clone().take(served).map(|index| logits.window(index)) {
                let source = Binding { resource: Resource::Logits, bytes: Some(bytes) };
                plan.dispatch(
                    kernel.variant(logits.format),
                    Header { tasks, window, ..*header },
                    &batch.words,
                    [batch.width, tasks],
                    [source].into_iter().chain(others.iter().cloned()),
                );
            }
        }
        copier.export(plan, Role::Distributions, &self.distributions);
    }

    fn end_counting(&mut self) {
        let Some(Counting { task, shifts }) = self.counting.take() else { return };
        self.add((Phase::Count, Kernel::Count), 1, task.words());
        if shifts > 0 {
            self.add((Phase::Mark, Kernel::Repeats), shifts.div_ceil(REPEAT_SHIFTS), task.words());
        }
        if shifts > 0 && task.last_row > 0 {
            self.add((Phase::MarkDrafts, Kernel::DraftedRepeats), shifts / THREADS, task.words());
        }
    }

    fn add(&mut self, (phase, kernel): (Phase, Kernel), workgroups: u32, task: &[u32]) {
        let is_same = |batch: &Batch| (batch.phase, batch.kernel) == (phase, kernel);
        let index = self.batches.iter().position(is_same).unwrap_or_else(|| {
            let index = self.batches.partition_point(|batch| batch.phase <= phase);
            self.batches
                .insert(index, Batch { phase, kernel, words: Vec::new(), tasks: 0, width: 0 });
            index
        });
        let batch = &mut self.batches[index];
        batch.words.extend_from_slice(task);
        batch.tasks += 1;
        batch.width = batch.width.max(workgroups);
    }
}
