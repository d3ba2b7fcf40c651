//! The tasks of one row: which kernels run on it, and the scratch that each gets.

use super::readback::{Report, Reports};
use super::task::{Arena, Phase, RowTask, Task};
use crate::gpu::abi::{
    AnswerTask, CommitTask, CountTask, Flags, GrammarTask, Header, INDEX_PART_TOKENS, Input,
    Interval, LOOKBACK_PATTERNS, MASK_IN_SCRATCH, MASK_NONE, MEASURE_ENTROPY, MEASURE_MASS, NONE,
    PassTask, Record, ReportHead, ReportTask, RowIds, RowResult, RowState, RuleCall, SHORT_K,
    STACKED_CHECKPOINT_WORDS, ScanTask, THREADS, Table, TileBest, Totals, Verdicts, View,
};
use crate::gpu::kernels::Kernel;
use crate::gpu::sequences::DeviceSequence;
use crate::gpu::sequences::memory::{MOST_OTHER_BESTS, list_words};
use crate::math::real;

/// What one row is asked for.
pub(super) struct RowRequest<'a> {
    pub draw: CommitTask,
    /// Its index in the draw, and its row of the logits if the host knows that.
    pub draw_row: u32,
    pub logits_row: u32,
    pub live: Option<&'a DeviceSequence>,
    pub answer: Option<AnswerTask>,
    /// Its start is unused if it is yet to be copied to `scratch`.
    pub mask: Input,
    pub exclude: Option<u32>,
    /// The token to score, if the row has one and the host knows it.
    pub scored: u32,
    pub is_scored: bool,
    pub reports: Reports,
    /// The scores with ranks, each with its token unless that is the one in `scored`.
    pub ranked: &'a [(Report, Option<u32>)],
    pub wants_dense: bool,
}

impl RowRequest<'_> {
    /// Whether a report needs the interval that the token was drawn from.
    pub fn is_described(&self) -> bool {
        let Reports { processed, entropy, distribution, proposals, .. } = self.reports;
        processed.or(entropy).or(distribution).or(proposals).is_some() || self.wants_dense
    }

    pub fn is_reported_raw(&self) -> bool {
        self.reports.raw.is_some() || !self.ranked.is_empty()
    }

    /// How much it counts toward a chunk's limit on rows.
    pub fn weight(&self) -> u32 {
        1 + self.ranked.len() as u32
    }
}

/// The scratch that other dispatches copy into or out of.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct RowScratch {
    pub mask: u32,
    pub dense_logprobs: u32,
}

/// The choices that are made once for all the rows of a step.
#[derive(Clone, Copy, Debug)]
pub(super) struct Shared {
    /// The workgroups that `measure` gives each row.
    pub parts: u32,
    /// The largest leading top-k, rounded up to the most that its kernel serves.
    pub largest_k: u32,
    /// The workgroups that share a pass of `select` over a whole row.
    pub select_parts: u32,
    /// The most workgroups that adjust a row's entries.
    pub adjusters: u32,
}

pub(super) struct RowPlanner<'a> {
    pub header: &'a Header,
    pub shared: Shared,
    pub row: &'a RowRequest<'a>,
    pub arena: &'a mut Arena,
    pub tasks: &'a mut Vec<RowTask>,
    /// The scratch that all the row's selects reuse.
    pub shared_passes: Option<[u32; 2]>,
}

impl RowPlanner<'_> {
    pub fn plan(&mut self) -> RowScratch {
        let (row, mut used) = (self.row, RowScratch::default());
        let mut scan = self.scan_task();
        if let Some(live) = row.live {
            self.adjust(&mut scan, live);
            scan.view.scanners += u32::from(row.draw.flags.contains(Flags::LOOKS_BACK));
            (scan.view.seed_low, scan.view.seed_high) =
                (live.seed as u32, (live.seed >> 32) as u32);
            (scan.view.temperature, scan.view.rate) =
                (live.route.temperature.into(), live.route.rate.into());
            let drawn = self.chain(&mut scan.view, live);
            used.mask = scan.mask.start;
            if row.is_described() {
                used.dense_logprobs = self.describe(drawn, live);
            }
        }
        if row.is_reported_raw() {
            self.describe_raw(&mut scan);
        }
        let kernel = Kernel::SCANS[0];
        let (phase, workgroups) = (Phase::Scan, scan.view.scanners);
        self.tasks.push(RowTask { phase, kernel, workgroups, task: Task::Scan(scan) });
        used
    }

    pub fn push(&mut self, phase: Phase, kernel: Kernel, task: Task) {
        let workgroups = if kernel == Kernel::Measure { self.shared.parts } else { 1 };
        self.tasks.push(RowTask { phase, kernel, workgroups, task });
    }

    /// A word for each block of whole tiles.
    pub fn block_words(&mut self) -> u32 {
        self.arena.scratch(self.header.tiles * THREADS)
    }

    pub fn totals(&mut self) -> u32 {
        self.arena.scratch(self.shared.parts * Totals::WORDS)
    }

    /// The scan of the row as it was read.
    fn scan_task(&mut self) -> ScanTask {
        let RowRequest { draw: draw @ CommitTask { flags, .. }, draw_row, logits_row, .. } =
            *self.row;
        let interval = self.arena.scratch(Interval::WORDS);
        let looking = self.row.live.filter(|_| flags.contains(Flags::LOOKS_BACK));
        let lookback =
            looking.map_or(0, |it| LOOKBACK_PATTERNS + it.settings.repetition.max_pattern_size);
        let view = View {
            flags,
            row: logits_row,
            ids: draw.ids + draw_row * RowIds::WORDS,
            outcome: draw.outcome + draw_row * RowResult::WORDS,
            row_state: self.arena.scratch(RowState::WORDS + lookback),
            interval,
            next_interval: interval,
            bests: self.arena.scratch((self.header.tiles + MOST_OTHER_BESTS) * TileBest::WORDS),
            scanners: self.header.tiles,
            maxima: self.block_words(),
            ceilings: NONE,
            visible: NONE,
            ..View::default()
        };
        let table = Table { bits: NONE, ..Table::default() };
        ScanTask {
            view,
            sequence: draw.sequence,
            draw_row,
            allowed: NONE,
            grammar: NONE,
            table,
            marks: NONE,
            raw_masses: NONE,
            ..ScanTask::default()
        }
    }

    fn push_grammar(&mut self, scan: &mut ScanTask, answer: AnswerTask) {
        scan.grammar = self.block_words();
        let task = Task::Grammar(GrammarTask {
            answer,
            allowed: scan.grammar,
            finishing: self.block_words(),
            verdicts: self.arena.scratch(Verdicts::WORDS + STACKED_CHECKPOINT_WORDS),
            lookback: scan.view.row_state + RowState::WORDS,
        });
        self.tasks.push(RowTask {
            phase: Phase::Mark,
            kernel: Kernel::Grammar,
            workgroups: self.header.vocab.div_ceil(INDEX_PART_TOKENS),
            task,
        });
    }

    /// Gives the scan the row's masks and running counts.
    fn adjust(&mut self, scan: &mut ScanTask, live: &DeviceSequence) {
        let (RowRequest { draw, draw_row, mask, .. }, vocab) = (self.row, self.header.vocab);
        scan.allowed = live.allowed_bits().unwrap_or(NONE);
        scan.mask = *mask;
        if mask.place == MASK_IN_SCRATCH {
            scan.mask.start = self.block_words();
        }
        if let Some(answer) = self.row.answer {
            self.push_grammar(scan, AnswerTask { ids: draw.ids, draw_row: *draw_row, ..answer });
        }
        let is_masked = mask.place != MASK_NONE || scan.allowed != NONE || scan.grammar != NONE;
        if is_masked || live.route.counts.is_some() {
            scan.view.visible = self.block_words();
        }
        let (Some(needs), Some(size), Some(table)) =
            (live.route.counts, live.table_size(vocab), live.table)
        else {
            return;
        };
        scan.table = table.size.at(table.start, vocab);
        let row_mark_words = needs.mark_words() * scan.table.room;
        if row_mark_words > 0 {
            scan.marks = self.arena.counts(row_mark_words);
        }
        let stops = live.settings.stop_tokens.len() as u32;
        let is_narrowed = is_masked || stops == vocab;
        let masks_stops = live.settings.min_tokens > 0 && stops > 0;
        scan.view.flags |= Flags::MAY_ONLY_STOP.when(masks_stops && is_narrowed);
        scan.view.adjusted = self.arena.scratch(list_words(scan.table.room));
        // No thread takes more than 64 entries, whose loops over the drafts Lavapipe would cut short.
        let adjusters = self.shared.adjusters.max(scan.table.room.div_ceil(64 * THREADS));
        scan.view.scanners += scan.table.room.div_ceil(THREADS).min(adjusters);

        let task = Task::Count(CountTask {
            flags: draw.flags,
            sequence: draw.sequence,
            ids: draw.ids,
            first_row: *draw_row,
            last_row: *draw_row,
            table: scan.table,
            version: live.version,
            marks: scan.marks,
            row_mark_words,
        });
        self.push(Phase::Count, Kernel::Count, task);
        let breakers = live.settings.dry.as_ref().map_or(0, |dry| dry.breaker_strings.len() as u32);
        for (kernel, workgroups) in [
            (Kernel::Breakers, breakers),
            (Kernel::Repeats, size.shifts.div_ceil(THREADS)),
            (
                Kernel::Age,
                needs.aged.min(live.longest_history().max(1) + draw_row).div_ceil(THREADS),
            ),
            (Kernel::BadWords, needs.bad_words.div_ceil(THREADS)),
        ] {
            if workgroups > 0 {
                self.tasks.push(RowTask { phase: Phase::Mark, kernel, workgroups, task });
            }
        }
    }

    /// The reports on the interval that was drawn from. Returns the address of the dense one.
    fn describe(&mut self, mut drawn: View, live: &DeviceSequence) -> u32 {
        if let Some(Report { head: list, top, .. }) = self.row.reports.proposals {
            let task = ReportTask { view: drawn, list, top, ..ReportTask::default() };
            self.push(Phase::Report, Kernel::Propose, Task::Report(task));
            return 0;
        }
        if let Some(report) = self.row.reports.entropy {
            drawn.totals = self.totals();
            self.push_measure(Phase::AfterDraw(0), drawn, MEASURE_ENTROPY);
            self.push_report(View { flags: drawn.flags | Flags::ENTROPY, ..drawn }, report, 0);
        } else if live.settings.mirostat().is_none() {
            // Mirostat has weighed that interval already.
            self.push_measure(Phase::AfterDraw(0), drawn, MEASURE_MASS);
        }
        let Reports { processed, distribution, .. } = self.row.reports;
        for report in processed.into_iter().chain(distribution) {
            self.push_report(drawn, report, self.row.scored);
        }
        if !self.row.wants_dense {
            return 0;
        }
        let vocab = self.header.vocab;
        let report = Report {
            head: self.arena.scratch(ReportHead::WORDS + vocab),
            top: vocab,
            ranks: false,
        };
        self.push_report(View { flags: drawn.flags | Flags::BY_TOKEN, ..drawn }, report, 0);
        report.list()
    }

    /// Has the scan weigh the row, and summarise it once more if its view hides any token.
    fn describe_raw(&mut self, scan: &mut ScanTask) {
        let tiles = self.header.tiles;
        scan.raw_masses = self.arena.scratch(2 * tiles);
        if scan.view.visible == NONE {
            (scan.raw_bests, scan.raw_maxima) = (scan.view.bests, scan.view.maxima);
            // `top_k` finds the first token by itself, and only a score asks `report` for it.
            let top =
                self.row.reports.raw.map_or(0, |report| report.top).max(self.shared.largest_k);
            scan.view.flags |= Flags::EXACT_FIRST.when(self.row.is_scored || top > SHORT_K);
        } else {
            scan.raw_bests = self.arena.scratch(tiles * TileBest::WORDS);
            scan.raw_maxima = self.block_words();
        }
        let view = View {
            flags: (scan.view.flags - Flags::STRICT) | Flags::RAW,
            bests: scan.raw_bests,
            scanners: tiles,
            maxima: scan.raw_maxima,
            visible: NONE,
            totals: scan.raw_masses,
            temperature: real::Real::ONE.into(),
            rate: real::Real::LOG2_E.into(),
            ..scan.view
        };
        if let Some(report) = self.row.reports.raw {
            self.push_report(view, report, self.row.scored);
        }
        for &(report, token) in self.row.ranked {
            let flags = view.flags - Flags::TARGET_IN_IDS.when(token.is_some());
            let view = View { flags: flags | Flags::RANKS_SCORED, ..view };
            self.push_report(view, report, token.unwrap_or(self.row.scored));
        }
    }

    fn push_measure(&mut self, phase: Phase, view: View, job: u32) {
        let task = PassTask { view, job, call: RuleCall::default() };
        self.push(phase, Kernel::Measure, Task::Pass(task));
    }

    fn push_report(&mut self, view: View, report: Report, token: u32) {
        let is_cut = (1..self.header.vocab).contains(&report.top);
        let flags = view.flags | Flags::RANKS.when(report.ranks);
        let task = ReportTask {
            view: View { flags, ..view },
            head: report.head,
            list: report.list(),
            top: report.top,
            first_tokens: if is_cut { self.first_tokens(view, report.top) } else { NONE },
            token,
        };
        self.push(Phase::Report, Kernel::Report, Task::Report(task));
    }
}
