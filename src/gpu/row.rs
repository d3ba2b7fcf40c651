//! The tasks of one row: which kernels run on it, and the scratch that each gets.

use std::ops::Range;

use super::kernels::{Kernel, Lead};
use super::layout::*;
use super::ledger::Live;
use super::memory::{Memory, Tally, lead_capacity, row_capacity, table_bits};
use super::readback::{Report, Reports};
use super::route::Features;
use super::shape::{ITERATION_BUDGET, NARROW_EXTRAS, NARROW_LEAD, Shape};
use crate::math::real::Real;

/// Hands out scratch for one chunk of a step. It may overdraw; `fits` tells afterwards.
#[derive(Clone, Debug, Default)]
pub(crate) struct Scratch {
    maxima: Range<u32>,
    tables: Range<u32>,
    entries: Range<u32>,
}

impl Scratch {
    pub fn new(memory: &Memory) -> Self {
        Self {
            maxima: memory.maxima.clone(),
            tables: memory.tables.clone(),
            entries: memory.arena.clone(),
        }
    }

    pub fn fits(&self) -> bool {
        [&self.maxima, &self.tables, &self.entries].iter().all(|free| free.start <= free.end)
    }
}

fn take(free: &mut Range<u32>, count: u32) -> u32 {
    free.start += count;
    free.start - count
}

/// Tasks with equal keys share a dispatch. Within a chunk, dispatches run in the order of `phase`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Key {
    pub phase: u32,
    pub kernel: Kernel,
    pub lanes: u32,
}

const PHASE_PREPARE: u32 = 0;
/// A draft row reads the tally that its sequence's first row writes.
const PHASE_DRAFT_TALLY: u32 = 1;
const PHASE_SCAN: u32 = 2;
const PHASE_MASS: u32 = 3;
/// Each round of a long chain has a phase of its own, from this one up.
const PHASE_FINISH: u32 = 4;
const PHASE_REPORT: u32 = NONE;

/// What one row is asked for.
pub(crate) struct RowRequest<'a> {
    /// The fields that all its tasks share.
    pub base: Task,
    pub live: Option<&'a Live>,
    pub has_mask: bool,
    pub exclude: Option<u32>,
    /// The token to score, if the row has one and the host knows it.
    pub target: u32,
    pub reports: Reports,
    pub wants_dense: bool,
    /// Whether the step has so many rows that this one needs only one workgroup.
    pub is_one_of_many: bool,
}

impl RowRequest<'_> {
    /// Whether a leading top-k lists every token that the raw report needs.
    fn is_listed_for_report(&self) -> bool {
        let (Some(Live { route, .. }), Some(report)) = (self.live, self.reports.raw) else {
            return false;
        };
        !self.has_mask && !route.is_prepared() && route.lead >= report.top.max(2)
    }
}

/// The scratch that other dispatches copy into or out of.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct RowScratch {
    pub visible: u32,
    pub dense_logprobs: u32,
}

pub(crate) struct RowPlanner<'a> {
    pub shape: &'a Shape,
    pub scratch: &'a mut Scratch,
    pub tasks: &'a mut Vec<(Key, Task)>,
}

impl RowPlanner<'_> {
    pub fn plan(&mut self, row: &RowRequest) -> RowScratch {
        let mut used = RowScratch::default();
        let mut unadjusted = None;
        if let Some(live) = row.live {
            let (task, extras) = self.summarise(row, live);
            let task = self.finish(task, row, live, extras);
            if row.is_one_of_many {
                self.fuse(extras);
            }
            used.visible = task.visible;
            unadjusted = (task.flags & TASK_MASKED == 0).then_some(task);
            let resumed =
                Task { flags: task.flags & !TASK_WEIGHED | TASK_RESUME, token: 0, ..task };
            if let Some(report) = row.reports.processed {
                self.report(resumed, TASK_RANK, report.address, report.top, extras);
            }
            if let Some(report) = row.reports.distribution {
                self.report(resumed, 0, report.address, report.top, extras);
            }
            if row.wants_dense {
                let address = self.entries(REPORT_ENTRIES + 2 * self.shape.vocab);
                used.dense_logprobs = address + REPORT_ENTRIES + self.shape.vocab;
                self.report(resumed, TASK_BY_TOKEN, address, self.shape.vocab, extras);
            }
        }
        if let Some(report) = row.reports.raw {
            self.raw_report(row, report, unadjusted);
        }
        used
    }

    /// `unadjusted` is the row's own task, if its scan saw the row as it was read.
    fn raw_report(&mut self, row: &RowRequest, report: Report, unadjusted: Option<Task>) {
        let Task { maxima, groups, notes, .. } = unadjusted.unwrap_or_else(|| self.scan(row.base));
        let mut task =
            self.weigh(Task { maxima, groups, notes, token: row.target, ..row.base }, false);
        if row.is_listed_for_report() {
            task.flags |= TASK_LISTED;
        } else if report.top <= LEAD_LARGEST {
            self.give_lead_lists(&mut task, report.top, 0);
        }
        let flags = if report.ranks { TASK_RANK } else { 0 };
        self.report(task, flags, report.address, report.top, 0);
    }

    fn entries(&mut self, count: u32) -> u32 {
        take(&mut self.scratch.entries, count)
    }

    fn push(&mut self, phase: u32, kernel: Kernel, load: u32, task: Task) {
        self.tasks.push((Key { phase, kernel, lanes: self.shape.lanes(kernel, load) }, task));
    }

    /// Plans the preparation and the scan. Also returns a bound on the number of extras.
    fn summarise(&mut self, row: &RowRequest, live: &Live) -> (Task, u32) {
        let route = &live.route;
        let mut task = with_temperature(row.base, route.temperature);
        task.notes = self.entries(NOTE_ENTRIES);
        if row.has_mask {
            task.flags |= TASK_MASKED | TASK_MASK_IMPORTED;
            task.visible = take(&mut self.scratch.maxima, self.shape.blocks);
        }
        let extras = if route.is_prepared() { self.prepare(&mut task, live) } else { 0 };
        (self.scan(task), extras)
    }

    fn prepare(&mut self, task: &mut Task, live: &Live) -> u32 {
        let (route, vocab) = (&live.route, self.shape.vocab);
        // By whole pages, so that a growing history seldom changes the plan.
        let history = live.pages.len() as u32 * PAGE + task.depth;
        let dry_window = live.settings.dry.as_ref().map_or(0, |dry| dry.window.unwrap_or(NONE));
        let walked = history.min(route.penalty_window.max(dry_window));
        let extras = (walked + live.settings.bias.len() as u32).next_multiple_of(256).min(vocab);
        let walked = if live.settings.no_repeat_ngram > 0 { history } else { walked };

        let has_constraints = route.features.has(Features::CONSTRAINTS);
        // A tally only grows, so it serves while no token has left the window.
        let tally = live.tally.filter(|_| !has_constraints && route.penalty_window >= history);
        if task.flags & TASK_MASK_IMPORTED == 0 {
            task.visible = match tally {
                Some(tally) if task.depth == 0 => tally.visible,
                _ => take(&mut self.scratch.maxima, self.shape.blocks),
            };
        }
        let Tally { head, room, visible } = tally.unwrap_or_default();
        (task.tally, task.tally_room, task.tally_visible, task.stamp) =
            (head, room, visible, live.stamp);

        let (kernel, slot_words) = if has_constraints {
            (Kernel::Prepare, SLOT_WORDS)
        } else {
            (Kernel::Tally, TALLY_SLOT_WORDS)
        };
        task.flags |= TASK_MASKED | TASK_EXTRAS;
        task.extras = self.entries(extras);
        task.table_bits = table_bits(extras, vocab);
        task.table = take(&mut self.scratch.tables, slot_words << task.table_bits);
        let phase =
            if tally.is_some() && task.depth > 0 { PHASE_DRAFT_TALLY } else { PHASE_PREPARE };
        self.push(phase, kernel, walked + route.list_load, *task);
        extras
    }

    fn scan(&mut self, mut task: Task) -> Task {
        task.maxima = take(&mut self.scratch.maxima, self.shape.blocks);
        task.groups = self.entries(2 * self.shape.groups);
        self.push(PHASE_SCAN, self.shape.scan(task.flags & TASK_MASKED != 0), 0, task);
        task
    }

    fn weigh(&mut self, mut task: Task, estimated: bool) -> Task {
        task.flags |= TASK_WEIGHED | if estimated { TASK_ESTIMATED } else { 0 };
        task.masses = self.entries(self.shape.tiles());
        self.push(PHASE_MASS, self.shape.mass(estimated, task.flags & TASK_MASKED != 0), 0, task);
        task
    }

    fn give_lead_lists(&mut self, task: &mut Task, k: u32, extras: u32) {
        task.capacity = lead_capacity(k) + extras;
        task.candidates = self.entries(task.capacity);
        task.shortlist = self.entries(k);
    }

    fn finish(&mut self, mut task: Task, row: &RowRequest, live: &Live, extras: u32) -> Task {
        let route = &live.route;
        let is_described =
            row.reports.processed.or(row.reports.distribution).is_some() || row.wants_dense;
        if route.lead == 1 && route.stages.is_empty() && !is_described {
            if let [(scan, _)] = &mut self.tasks[..]
                && task.flags & TASK_MASKED == 0
                && row.reports.raw.is_none()
            {
                scan.kernel = self.shape.greedy_scan();
            }
            self.push(PHASE_FINISH, Kernel::Greedy, 0, task);
            return task;
        }
        let may_defer = !is_described && row.exclude.is_none();
        if route.starts_with(STAGES_WITH_MASS_ONLY) {
            task = self.weigh(task, may_defer && route.starts_with(1 << STAGE_DEFERRABLE_TOP_P));
        }
        task.open = self.entries(self.shape.blocks);
        task.top = route.lead;
        if route.lead > 0 {
            self.give_lead_lists(&mut task, route.lead, extras);
        } else {
            task.capacity = row_capacity(self.shape) + extras;
            task.candidates = self.entries(task.capacity);
        }
        task.token = row.exclude.unwrap_or(0);
        task.end_stage = route.stages.len() as u32 + u32::from(row.exclude.is_some());

        let flags =
            TASK_DRAW | if is_described || row.is_listed_for_report() { TASK_SAVE } else { 0 };
        task.flags |= if may_defer { TASK_DEFER } else { 0 };

        let sweeps_row = route.lead == 0 && (route.sweeps() || row.exclude.is_some());
        let wide = sweeps_row || route.lead > NARROW_LEAD || extras > NARROW_EXTRAS;
        let kernel =
            Kernel::Finish { wide, extended: route.is_extended() || row.exclude.is_some() };
        let last = Task { flags: task.flags | flags, ..task };
        let selects = row.exclude.is_some() || route.selects(may_defer);
        let lean = self.shape.lean_finish(route.lead, extras).filter(|_| !selects && !sweeps_row);
        if let Some(lean) = lean {
            self.push(PHASE_FINISH, lean, 0, last);
        } else if wide {
            self.push_rounds(kernel, last, extras);
        } else {
            self.push(PHASE_FINISH, kernel, 0, last);
        }
        task
    }

    /// Joins the row's scan and finish, if they are those of the fused kernel.
    fn fuse(&mut self, extras: u32) {
        if let [(tally, _), _, (finish, task)] = self.tasks[..]
            && (tally.kernel, finish.kernel) == (Kernel::Tally, Kernel::Lean(Lead::Narrow))
            && task.tally_room != 0
            && task.visible == task.tally_visible
            && self.shape.can_fuse(task.top, extras)
        {
            self.tasks.truncate(1);
            self.tasks[0].1.flags |= TASK_FUSED;
            self.push(PHASE_SCAN, Kernel::Fused, 0, task);
        }
    }

    /// Splits a chain over dispatches, so that no thread's worst case passes the iteration budget.
    fn push_rounds(&mut self, kernel: Kernel, whole: Task, extras: u32) {
        const PASSES_IN_A_STAGE: u32 = 10;
        const PASSES_IN_A_DRAW: u32 = 23;
        let lanes = self.shape.lanes(kernel, extras);
        let swept = if whole.top > 0 {
            whole.top
        } else {
            extras + self.shape.vocab / 4 + self.shape.blocks
        };
        let pass = swept / lanes + 64;
        let mut spent = if whole.top > 0 { (900 * whole.top + 9 * extras) / lanes } else { 0 };
        let (mut task, mut phase) = (whole, PHASE_FINISH);
        for stage in 0..=whole.end_stage {
            let cost =
                pass * if stage < whole.end_stage { PASSES_IN_A_STAGE } else { PASSES_IN_A_DRAW };
            if spent > 0 && spent + cost > ITERATION_BUDGET {
                let flags = task.flags & !TASK_DRAW | TASK_SAVE;
                self.push(phase, kernel, extras, Task { flags, end_stage: stage, ..task });
                task = Task { flags: task.flags | TASK_RESUME, first_stage: stage, top: 0, ..task };
                (phase, spent) = (phase + 1, 0);
            }
            spent += cost;
        }
        self.push(phase, kernel, extras, task);
    }

    fn report(&mut self, task: Task, flags: u32, report: u32, top: u32, extras: u32) {
        let (flags, open) = (task.flags | flags, self.entries(self.shape.blocks));
        let task = Task { flags, open, report, listed: report + REPORT_ENTRIES, top, ..task };
        let lean = self.shape.is_lean() && flags & TASK_LISTED != 0;
        self.push(PHASE_REPORT, Kernel::Report { lean }, extras, task);
    }
}

pub(crate) fn with_temperature(task: Task, temperature: Real) -> Task {
    Task {
        temperature_mantissa: temperature.mantissa,
        temperature_exponent: temperature.exponent,
        ..task
    }
}
