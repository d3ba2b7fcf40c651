//! The dispatches from a scanned row to its token.

use super::row::RowPlanner;
use super::task::{Phase, RowTask, Task};
use crate::gpu::abi::{
    DrawTask, Flags, Interval, MEASURE_ENDS, MEASURE_ENTROPY, MEASURE_MASS, MEASURE_NOTHING,
    MEASURE_OFFSETS, MEASURE_SQUARES, NONE, PassTask, Record, RuleCall, SELECT_COUNT, SELECT_MASS,
    SELECT_NEAREST, SHORT_K, SelectTask, View,
};
use crate::gpu::kernels::Kernel;
use crate::gpu::sequences::DeviceSequence;
use crate::gpu::sequences::counts::TableNeeds;
use crate::gpu::sequences::memory::{list_words, shared_pass_words};
use crate::gpu::sequences::route::{FusedCuts, LARGEST_GATHERED_K, NO_CUTS, flags_of};
use crate::math::key::key_from_f32;
use crate::params::{LogprobsMode, Settings};
use crate::stages::kind::{Measure, Pass, Select};
use crate::stages::{LEAST_DEFERRED_SHARE, Stage};

const EXCLUDE_PASSES: &[Pass] = &[Pass::Rule, Pass::Measure(Measure::Ends), Pass::Rule];

/// The passes of a select that many workgroups share. They settle all 32 bits of a key or a distance,
/// which leaves only ties for the last workgroup.
const SHARED_PASSES: usize = 4;

/// A stage as the device runs it.
#[derive(Clone, Copy)]
struct DeviceStage {
    name: &'static str,
    passes: &'static [Pass],
    call: RuleCall,
}

impl DeviceStage {
    fn of(&(stage, coin): &(Stage, u32)) -> Self {
        use Stage::*;
        let keys = |values: [f32; 3]| values.map(key_from_f32);
        let [value, second_value, third_value] = match stage {
            TopK(k) => [k, 0, 0],
            Temperature(value) | TopP(value) | MinP(value) | TypicalP(value) | TopNSigma(value)
            | TopH(value) | Epsilon(value) | Eta(value) => keys([value, 0.0, 0.0]),
            Xtc { probability, threshold } => keys([probability, threshold, 0.0]),
            DynamicTemperature { temperature, range, exponent } => {
                keys([temperature, range, exponent])
            }
            Mirostat { tau, eta, .. } => keys([tau, eta, 0.0]),
        };
        let call = RuleCall { index: 0, value, second_value, third_value, coin };
        Self { name: stage.name(), passes: stage.kind().passes, call }
    }

    /// Its passes before the row's draw, and those after.
    fn split_at_draw(self) -> [Self; 2] {
        let mut halves = self.passes.split(|&pass| pass == Pass::Draw);
        let [before, after] = [halves.next(), halves.next()].map(Option::unwrap_or_default);
        let index = before.iter().filter(|&&pass| pass == Pass::Rule).count() as u32;
        [
            Self { passes: before, ..self },
            Self { passes: after, call: RuleCall { index, ..self.call }, ..self },
        ]
    }

    fn kernel(&self, pass: Pass) -> Kernel {
        match pass {
            Pass::Rule => Kernel::Stage(self.name),
            Pass::Measure(_) => Kernel::Measure,
            Pass::Select(_) => Kernel::Select,
            Pass::List(_) => Kernel::List,
            Pass::Draw => Kernel::Draw,
        }
    }
}

fn job_of(pass: Pass) -> u32 {
    match pass {
        Pass::Measure(Measure::Mass) => MEASURE_MASS,
        Pass::Measure(Measure::Entropy) => MEASURE_ENTROPY,
        Pass::Measure(Measure::Ends) => MEASURE_ENDS,
        Pass::Measure(Measure::Offsets) => MEASURE_OFFSETS,
        Pass::Measure(Measure::Squares) => MEASURE_SQUARES,
        Pass::Select(Select::Count) => SELECT_COUNT,
        Pass::Select(Select::Mass) => SELECT_MASS,
        Pass::Select(Select::Nearest) => SELECT_NEAREST,
        Pass::Rule | Pass::List(_) | Pass::Draw => MEASURE_NOTHING,
    }
}

fn flagged(view: View, flags: Flags) -> View {
    View { flags: view.flags | flags, ..view }
}

impl RowPlanner<'_> {
    /// Adds to `scanned` what the chain needs of the scan. Returns the view of the final interval.
    pub fn chain(&mut self, scanned: &mut View, live: &DeviceSequence) -> View {
        let (row, route, k) = (self.row, &*live.route, live.route.top_k);
        let saves = Flags::SAVES.when(row.is_described() || live.settings.mirostat().is_some());
        scanned.totals = self.totals();
        // A row joins a dispatch that others need anyway, if that kernel can serve it.
        if k == 1 && saves.is_empty() && self.shared.largest_k <= 1 {
            scanned.flags |= Flags::EXACT_FIRST;
            scanned.flags |= Flags::FIRST_ONLY.when(!row.is_reported_raw());
            self.push(Phase::Start, Kernel::Greedy, Task::Draw(self.draw_task(*scanned, None)));
            return *scanned;
        }
        let fused = route.fused.filter(|_| row.exclude.is_none() || k == 1);
        let is_short = (1..=SHORT_K).contains(&k) && self.shared.largest_k <= SHORT_K;
        if is_short && fused.is_some() {
            self.push_top_k(Kernel::TopK, flagged(*scanned, Flags::DRAWS | saves), k, fused);
            return flagged(*scanned, Flags::RESUMES);
        }

        // The draw finds no cut for top-p, so it cannot describe what top-p keeps.
        let may_defer = |p| p >= LEAST_DEFERRED_SHARE && !row.is_described();
        let fused = fused.filter(|fused| fused.top_p.is_none_or(may_defer));
        let weighs_the_row = |fused: FusedCuts| {
            k == 0 && fused.top_p.is_some() && fused.cuts.early_gap == NO_CUTS.early_gap
        };
        scanned.flags |= Flags::EXACT_FIRST.when(k == 0);
        scanned.flags |= Flags::WEIGHED.when(fused.is_some_and(weighs_the_row));
        scanned.ceilings = self.block_words();
        let mut view = *scanned;
        if k > 0 {
            let kernel = if is_short { Kernel::TopK } else { Kernel::Gather };
            self.push_top_k(kernel, flagged(view, Flags::SAVES), k, None);
            view.flags |= Flags::RESUMES;
        }
        let mut stages = Vec::new();
        let mut after_draw = None;
        if fused.is_none() {
            for [before, after] in
                route.stages.iter().map(|stage| DeviceStage::of(stage).split_at_draw())
            {
                stages.push(before);
                after_draw = Some(after);
            }
            stages.extend(row.exclude.map(|token| DeviceStage {
                name: Kernel::EXCLUDE,
                passes: EXCLUDE_PASSES,
                call: RuleCall { value: token, ..RuleCall::default() },
            }));
        }
        self.push_passes(&mut view, &stages, Phase::Chain);

        self.push(
            Phase::Draw,
            Kernel::Draw,
            Task::Draw(self.draw_task(flagged(view, saves), fused)),
        );
        view.flags |= Flags::RESUMES;
        self.push_passes(&mut view, after_draw.as_slice(), Phase::AfterDraw);
        view
    }

    /// Finds an interval's first `k` tokens and leaves it as it is. Returns the address of a new
    /// interval that holds just those.
    pub fn first_tokens(&mut self, view: View, k: u32) -> u32 {
        let next_interval = self.arena.scratch(Interval::WORDS);
        let mut view = View { next_interval, ..view };
        if !view.flags.contains(Flags::RESUMES) && k <= LARGEST_GATHERED_K {
            let is_short = k.max(self.shared.largest_k) <= SHORT_K;
            let kernel = if is_short { Kernel::TopK } else { Kernel::Gather };
            self.push_top_k(kernel, flagged(view, Flags::SAVES), k, None);
        } else {
            self.push_passes(&mut view, &[DeviceStage::of(&(Stage::TopK(k), 0))], Phase::AfterDraw);
        }
        next_interval
    }

    fn draw_task(&self, view: View, fused: Option<FusedCuts>) -> DrawTask {
        let draw = self.row.draw;
        DrawTask {
            view,
            sequence: draw.sequence,
            draw_row: self.row.draw_row,
            step_row: draw.step_row + self.row.draw_row,
            last_token: draw.last_token,
            slot: draw.slot,
            temperature: fused.map_or(view.temperature, |fused| fused.temperature.into()),
            cuts: fused.map_or(NO_CUTS, |fused| fused.cuts),
            ..DrawTask::default()
        }
    }

    fn push_top_k(&mut self, kernel: Kernel, view: View, k: u32, fused: Option<FusedCuts>) {
        let list = self.arena.scratch(list_words(k));
        let task = DrawTask { k, list, ..self.draw_task(view, fused) };
        self.push(Phase::Start, kernel, Task::Draw(task));
    }

    fn push_select(&mut self, view: View, job: u32, count: u32, mut phase: impl FnMut() -> Phase) {
        let parts = self.shared.select_parts;
        let mut task = SelectTask { view, job, count, parts, earlier: NONE, later: NONE };
        let is_listed = view.flags.contains(Flags::RESUMES)
            && self.row.live.is_some_and(|live| live.route.top_k > 0);
        if !is_listed && parts > 1 {
            // A pass writes while its other workgroups still read what the one before left.
            let arena = &mut self.arena;
            let places = self
                .shared_passes
                .get_or_insert_with(|| [(); 2].map(|()| arena.scratch(shared_pass_words(parts))));
            for &later in places.iter().cycle().take(SHARED_PASSES) {
                let (kernel, shared) = (Kernel::Select, SelectTask { later, ..task });
                let (phase, workgroups) = (phase(), parts);
                self.tasks.push(RowTask { phase, kernel, workgroups, task: Task::Select(shared) });
                task.earlier = later;
            }
        }
        self.push(phase(), Kernel::Select, Task::Select(task));
    }

    fn push_passes(&mut self, view: &mut View, stages: &[DeviceStage], phase: fn(u32) -> Phase) {
        let mut number = 0;
        let mut most_listed = self.row.live.map(|live| live.route.top_k).filter(|&k| k > 0);
        for stage in stages {
            let (mut call, mut measured) = (stage.call, MEASURE_NOTHING);
            for &pass in stage.passes {
                let job = if pass == Pass::Rule { measured } else { job_of(pass) };
                let mut next_phase = || {
                    number += 1;
                    phase(number - 1)
                };
                match pass {
                    Pass::Select(_) => self.push_select(*view, job, call.value, next_phase),
                    Pass::List(k) if most_listed.is_some_and(|most| most <= k) => {}
                    Pass::List(k) => {
                        self.push_select(*view, SELECT_COUNT, k, &mut next_phase);
                        let list = self.arena.scratch(list_words(k));
                        let task = DrawTask { k, list, ..self.draw_task(*view, None) };
                        self.push(next_phase(), Kernel::List, Task::Draw(task));
                        most_listed = Some(k);
                    }
                    _ => {
                        let task = Task::Pass(PassTask { view: *view, job, call });
                        self.push(next_phase(), stage.kernel(pass), task);
                    }
                }
                call.index += u32::from(pass == Pass::Rule);
                if let Pass::Measure(_) = pass {
                    measured = job;
                } else {
                    (measured, view.flags) = (MEASURE_NOTHING, view.flags | Flags::RESUMES);
                }
            }
        }
    }
}

/// The kernels that these parameters can need at any values, with masks, drafts and device ids.
pub(crate) fn kernels_for(settings: &Settings) -> Vec<Kernel> {
    let has = |is_kind: fn(&Stage) -> bool| settings.chain.iter().any(is_kind);
    let has_list = has(|stage| stage.kind().listed_first().is_some());
    let has_top_k = has_list || has(|stage| matches!(stage, Stage::TopK(_)));
    let may_be_greedy = has_top_k || has(|stage| matches!(stage, Stage::Temperature(_)));
    let is_raw = matches!(settings.logprobs, Some((_, LogprobsMode::Raw)));
    let is_reported = settings.logprobs.is_some() || settings.reports_entropy;
    let is_described = settings.reports_entropy || (is_reported && !is_raw);
    let has_counts = settings.penalties.is_some()
        || settings.dry.is_some()
        || TableNeeds::of(settings).is_some();
    let has_repeats = settings.dry.is_some() || settings.no_repeat_ngram > 0;
    let adjusts = has_counts || flags_of(settings).contains(Flags::LOOKS_BACK);
    let others = [
        (Kernel::Apply, true),
        (Kernel::SCANS[0], true),
        (Kernel::Draw, true),
        (Kernel::Copy, true),
        (Kernel::Validate, true),
        (Kernel::Resize, true),
        (Kernel::Commit, true),
        (Kernel::Greedy, may_be_greedy),
        (
            Kernel::TopK,
            has_top_k
                || is_raw
                || (may_be_greedy && (is_described || settings.mirostat().is_some())),
        ),
        (Kernel::Gather, has_top_k || is_raw),
        (Kernel::Select, has_list || settings.logprobs.is_some()),
        (Kernel::Count, has_counts),
        (Kernel::SCANS[1], adjusts),
        (Kernel::SCANS[2], is_raw),
        (Kernel::Age, settings.penalty_decay.is_some()),
        (Kernel::Repeats, has_repeats),
        (Kernel::DraftedRepeats, has_repeats),
        (
            Kernel::Breakers,
            settings.dry.as_ref().is_some_and(|dry| !dry.breaker_strings.is_empty()),
        ),
        (Kernel::BadWords, !settings.bad_words.is_empty()),
        (Kernel::Grammar, settings.grammar.is_some()),
        (Kernel::Measure, is_described),
        (Kernel::Report, is_reported),
    ];
    // The host folds leading temperatures, and the draw applies a chain of those and min-p.
    let is_folded = |stage: &&Stage| matches!(stage, Stage::Temperature(_));
    let runs_passes = has(|stage| !matches!(stage, Stage::Temperature(_) | Stage::MinP(_)));
    let stages = settings.chain.iter().skip_while(is_folded).filter(|_| runs_passes);
    let passes = stages
        .map(|&stage| DeviceStage::of(&(stage, 0)))
        .flat_map(|stage| stage.passes.iter().map(move |&pass| stage.kernel(pass)));
    others
        .into_iter()
        .filter(|&(_, is_needed)| is_needed)
        .map(|(kernel, _)| kernel)
        .chain(passes)
        .collect()
}
