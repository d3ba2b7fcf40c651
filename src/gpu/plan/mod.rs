//! From a step's draws to dispatches. No sequence changes, so a refusal leaves nothing behind.

pub(crate) mod bounds;
mod chain;
mod checks;
mod chunk;
pub(crate) mod copy;
pub(crate) mod dispatch;
mod drafter;
mod ending;
pub(crate) mod fetch;
mod ids;
pub(crate) mod readback;
mod row;
mod steady;
mod task;

use bounds::{Arrays, LogitsLayout, OUTPUTS, WordRange};
pub(crate) use chain::kernels_for;
use checks::StepCounts;
use chunk::{Chunk, MOST_CHUNK_ROWS, StepBindings};
use copy::{Copier, Transfer};
use dispatch::{Binding, Plan, Resource};
use ending::slot_of;
use readback::DrawLayout;
use row::{RowPlanner, RowRequest, RowScratch, Shared};
use steady::StepKey;
use task::{Arena, RowTask};

use crate::api::screening::Screening;
use crate::api::{Draw, Error, Mask, Result, Role, StepIo, Target, set_bits};
use crate::gpu::abi::{
    CommitTask, DrawTask, Flags, Header, Input, MASK_IN_ARRAY, MASK_IN_PLAN, MASK_IN_SCRATCH,
    MASK_NONE, NONE, Record, RowIds, SHORT_K, Strided, THREADS, TILE,
};
use crate::gpu::backend::Buffer;
use crate::gpu::sequences::memory::{
    BindingLimits, MOST_ADJUSTERS, MOST_PARTS, MOST_SELECT_PARTS, result_of,
};
use crate::gpu::sequences::{DeviceSequence, Sequences};
use crate::math::noise::BLOCK;

/// No dispatch's header and tasks are longer than this.
pub(crate) const LONGEST_DISPATCH_BYTES: u64 =
    4 * (Header::WORDS + 4 * MOST_CHUNK_ROWS * DrawTask::WORDS) as u64;
/// The workgroups that keep a multiprocessor busy.
const RESIDENT_WORKGROUPS: u32 = 4;

#[derive(Debug)]
pub(crate) struct Planner {
    vocab: u32,
    pub binding: BindingLimits,
    /// Workgroups that about fill the device. A step with fewer splits its rows more finely.
    busy_workgroups: u32,
    pub plan: Plan,
    /// The plan of any other work, kept apart so that the next step can reuse the step's plan.
    pub other: Plan,
    /// Where the plan leaves each draw's results.
    pub layouts: Vec<DrawLayout>,
    pub screening: Screening,
    key: StepKey,
    draws: Vec<CommitTask>,
    chunk: Chunk,
    arena: Arena,
    /// The first word of `scratch` after the latest step's results, reports and ids.
    arena_start: u32,
    row_tasks: Vec<RowTask>,
}

/// What all the rows of a step share.
struct Context<'a> {
    sequences: &'a Sequences,
    arrays: Arrays,
    bindings: StepBindings<'a>,
    shared: Shared,
    rows: u32,
    /// Where the tables end in each `counts` buffer.
    table_ends: Vec<u32>,
}

impl Planner {
    pub fn new(vocab: u32, binding: BindingLimits, multiprocessors: u32) -> Self {
        Self {
            vocab,
            busy_workgroups: multiprocessors.saturating_mul(RESIDENT_WORKGROUPS),
            binding,
            plan: Plan::new(binding),
            other: Plan::new(binding),
            layouts: Vec::new(),
            screening: Screening::default(),
            key: StepKey::default(),
            draws: Vec::new(),
            chunk: Chunk::default(),
            arena: Arena::default(),
            arena_start: result_of(0),
            row_tasks: Vec::new(),
        }
    }

    /// Whether the plan at hand is that of this step too.
    pub fn reuse_step<'a>(
        &mut self,
        sequences: &Sequences,
        io: &StepIo<impl Buffer>,
        draws: impl Iterator<Item = Draw<'a>>,
    ) -> bool {
        let rows = self.draws.last().map_or(0, |last| last.step_row + last.rows);
        self.key.has_draws(sequences.revision, draws)
            && Arrays::new(io, self.binding).is_ok_and(|arrays| {
                self.logits(io, &arrays, rows)
                    .is_ok_and(|logits| self.key.has_buffers((logits, arrays)))
            })
            && self.plan.reuse_step()
    }

    pub fn plan_step<'a>(
        &mut self,
        sequences: &mut Sequences,
        io: &StepIo<impl Buffer>,
        draws: &[impl Into<Draw<'a>> + Copy],
    ) -> Result<()> {
        self.key.forget();
        let arrays = Arrays::new(io, self.binding)?;
        let counts =
            checks::screen(&mut self.screening, sequences, (&arrays, self.binding), listed(draws))?;
        let logits = self.logits(io, &arrays, counts.rows)?;
        let (tokens, tokens_binding) = self.tokens(&arrays, counts.rows)?;
        let unused = || Binding::from(Resource::Unused);
        let own =
            |at: usize| arrays.whole(OUTPUTS[at]).filter(|_| arrays.output_bindings[at] == at);
        let outputs = [Some(tokens_binding), own(1), own(2)].map(|it| it.unwrap_or_else(unused));
        let (tiles, shared) = (self.vocab.div_ceil(TILE), self.shared(&counts));
        let bindings = StepBindings {
            header: Header {
                vocab: self.vocab,
                tiles,
                parts: shared.parts,
                tokens,
                ..Header::default()
            },
            logits,
            copier: Copier(self.binding),
            outputs: outputs
                .clone()
                .map(|it| if arrays.outputs_are_beside_logits { unused() } else { it }),
            masks: arrays.whole(Role::Masks),
        };
        let (rows, table_ends) = (counts.rows, sequences.tables.ends());
        let step = Context { sequences, arrays, bindings, shared, rows, table_ends };
        self.plan_rows(&step, draws)?;
        self.commit(&step, &outputs);
        self.export(&step, listed(draws))?;
        self.plan.end_step();
        if self.screening.skipped.is_empty() {
            self.key.set(sequences.revision, (logits, arrays), listed(draws));
        }
        Ok(())
    }

    /// Plans the filling of the caller's slots alone.
    pub fn plan_slots<'a>(
        &mut self,
        sequences: &mut Sequences,
        io: &StepIo<impl Buffer>,
        draws: &[impl Into<Draw<'a>> + Copy],
    ) -> Result<()> {
        let (arrays, mut screening) = (Arrays::new(io, self.binding)?, Screening::default());
        let sizes = (self.vocab, sequences.config.rows());
        let check = |_, draw: &Draw, _: Option<&DeviceSequence>| checks::check_slot(draw, &arrays);
        screening.screen(listed(draws), &mut sequences.slots, sizes, check)?;
        let sound = listed(draws).enumerate().filter(|&(at, _)| screening.error_of(at).is_none());
        self.other.clear();
        self.other.fill_slots(
            sequences,
            (&arrays, Copier(self.binding)),
            |_| true,
            sound.map(|(_, draw)| draw),
        )
    }

    pub fn forget_step(&mut self) {
        self.key.forget();
    }

    fn clear(&mut self) {
        self.plan.clear();
        self.layouts.clear();
        self.draws.clear();
    }

    fn shared(&self, &StepCounts { rows, largest_k, selecting, adjusting }: &StepCounts) -> Shared {
        let share = |rows: u32, most: u32| (self.busy_workgroups / rows.max(1)).clamp(1, most);
        Shared {
            // Each workgroup gets at least four logits for each of its threads.
            parts: share(rows, self.vocab.div_ceil(4 * THREADS).min(MOST_PARTS)),
            largest_k: [1, SHORT_K].into_iter().find(|&most| largest_k <= most).unwrap_or(NONE),
            select_parts: share(selecting, self.vocab.div_ceil(TILE).min(MOST_SELECT_PARTS)),
            adjusters: share(adjusting, MOST_ADJUSTERS),
        }
    }

    /// Plans all up to the commits.
    fn plan_rows<'a>(
        &mut self,
        step: &Context,
        draws: &[impl Into<Draw<'a>> + Copy],
    ) -> Result<()> {
        self.clear();
        let waves = self.lay_out(step, listed(draws))?;
        self.plan.scratch_words = self.arena_start;
        self.plan.counts_words.clone_from(&step.table_ends);
        self.import_ids(step, draws)?;
        for wave in 0..waves {
            // A dispatch binds one `counts` buffer.
            for counts in 0..step.table_ends.len() as u32 {
                self.chunk.counts = counts;
                self.start_chunk(step);
                for (index, draw) in listed(draws).enumerate() {
                    if !self.layouts[index].is_refused && step.counts_buffer(&draw)? == counts {
                        self.plan_wave(step, &draw, index, wave)?;
                    }
                }
                self.flush(step);
            }
        }
        Ok(())
    }

    fn logits<'a>(
        &self,
        io: &StepIo<'a, impl Buffer>,
        arrays: &Arrays,
        rows: u32,
    ) -> Result<LogitsLayout<'a>> {
        let known_rows = (!arrays.has(Role::RowIndices)).then_some(rows as usize);
        LogitsLayout::new(&io.logits, self.vocab, known_rows, self.binding)
    }

    /// Binds the whole buffer if it fits, so that an offset that moves needs no new bind group.
    fn tokens(&self, arrays: &Arrays, rows: u32) -> Result<(Strided, Binding)> {
        let Some(run) = arrays.column(Role::Tokens, rows)? else {
            return Ok((Strided { start: NONE, stride: 0 }, Resource::Unused.into()));
        };
        let size = arrays.size(Role::Tokens);
        let bytes = if size <= self.binding.size {
            0..size
        } else {
            Copier(self.binding).bytes_for(run.start..run.end())
        };
        let words = Strided { start: (run.start - bytes.start / 4) as u32, stride: run.stride };
        Ok((words, Binding { resource: Resource::Array(Role::Tokens), bytes: Some(bytes) }))
    }

    /// Makes each draw's task and the layout of its results. Returns the number of waves: each row
    /// of a mirostat sequence needs the μ of an earlier one, and so waits for the next wave.
    fn lay_out<'a>(
        &mut self,
        step: &Context,
        draws: impl Iterator<Item = Draw<'a>>,
    ) -> Result<u32> {
        let (mut step_row, mut reports, mut waves) = (0, result_of(step.rows), 1);
        for (index, draw) in draws.enumerate() {
            // Only a refused draw can have a sequence that is gone.
            let live = step.live(&draw).unwrap_or(None);
            let (layout, flags) = if self.screening.error_of(index).is_some() {
                let own = live.map_or(Flags::BARE, |live| {
                    live.route.flags & (Flags::STOP_STRINGS | Flags::THINKS)
                });
                (DrawLayout::refused(&draw, step_row, reports), Flags::REFUSED | own)
            } else {
                let layout = DrawLayout::new(&draw, live, step_row, reports, self.vocab);
                let exports = step.arrays.has(Role::Logprobs) && live.is_some() && layout.draws();
                (
                    if exports { layout.with_a_logprob() } else { layout },
                    draw_flags(&draw, live, step),
                )
            };
            self.draws.push(CommitTask {
                flags,
                sequence: live.map_or(step.sequences.memory.record(0), |live| live.record),
                step_row,
                outcome: result_of(step_row),
                rows: layout.rows,
                slot: slot_of(
                    &step.arrays,
                    draw.slot.filter(|_| live.is_some() && !layout.is_refused),
                )?,
                ..CommitTask::default()
            });
            waves = if flags.contains(Flags::MIROSTAT) { waves.max(layout.rows) } else { waves };
            (step_row, reports) = (step_row + layout.rows, layout.reports_end());
            self.layouts.push(layout);
        }
        // What is not read back comes after the reports.
        self.arena_start = reports + step.rows * RowIds::WORDS;
        for task in &mut self.draws {
            (task.ids, task.last_token) =
                (reports + task.step_row * RowIds::WORDS, self.arena_start);
            self.arena_start += 1;
        }
        self.arena_start = self.arena_start.next_multiple_of(8);
        Ok(waves)
    }

    fn plan_wave(&mut self, step: &Context, draw: &Draw, index: usize, wave: u32) -> Result<()> {
        let (task, layout, live) = (self.draws[index], self.layouts[index], step.live(draw)?);
        let draw_rows = match (task.flags.contains(Flags::MIROSTAT), wave) {
            (true, _) => wave..task.rows.min(wave + 1),
            (false, 0) => 0..task.rows,
            (false, _) => 0..0,
        };
        let scores = layout.scores().zip(draw.scores.unwrap_or_default().iter().copied().map(Some));
        let ranked =
            Vec::from_iter(layout.ranked_score().map(|it| (it, None)).into_iter().chain(scores));
        for draw_row in draw_rows {
            let step_row = task.step_row + draw_row;
            let (place, words) = self.place_mask(step, draw.mask_of(draw_row as usize))?;
            let request = RowRequest {
                draw: task,
                draw_row,
                logits_row: step.bindings.logits.row_of(step_row),
                live,
                answer: live.and_then(|live| step.sequences.answer_task(live)),
                mask: Input { place, start: words.start as u32 },
                exclude: draw.exclude,
                scored: if let Some(Target::Host(token)) = draw.target { token } else { 0 },
                is_scored: draw.target.is_some() || draw.scores.is_some(),
                reports: layout.reports(draw_row),
                ranked: if draw_row == 0 { &ranked } else { &[] },
                wants_dense: draw.distribution_row.is_some(),
            };
            let used = self.plan_row(step, &request)?;
            match place {
                MASK_IN_PLAN => self.chunk.host_masks_end = words.end(),
                MASK_IN_SCRATCH => self.chunk.device_masks.push(Transfer::packed(words, used.mask)),
                _ => {}
            }
            if let Some(row) = draw.distribution_row {
                let row = u64::from(row) + u64::from(draw_row);
                let outer = step.arrays.row(Role::Distributions, row, self.vocab)?;
                // The report writes only the kept tokens.
                let masked = self.plan.push_words(1, |word| word[0] = f32::NEG_INFINITY.to_bits());
                let filling = WordRange { stride: 0, count: self.vocab, ..masked };
                self.chunk.from_plan.push(Transfer::packed(filling, used.dense_logprobs));
                self.chunk.distributions.push(Transfer::packed(outer, used.dense_logprobs));
            }
        }
        Ok(())
    }

    /// Adds a row to the chunk, or to a new one if its scratch or its window does not fit.
    fn plan_row(&mut self, step: &Context, row: &RowRequest) -> Result<RowScratch> {
        let logits = &step.bindings.logits;
        let window = row.logits_row / logits.window_rows;
        let is_anywhere = row.draw.flags.contains(Flags::ROW_IN_IDS);
        let is_in_order = !is_anywhere && logits.rows.is_none();
        let is_outside =
            self.chunk.windows.as_ref().is_some_and(|windows| !windows.contains(&window));
        if (is_in_order && is_outside) || self.chunk.rows + row.weight() > MOST_CHUNK_ROWS {
            self.flush(step);
        }
        loop {
            self.row_tasks.clear();
            let used = RowPlanner {
                header: &step.bindings.header,
                shared: step.shared,
                row,
                arena: &mut self.arena,
                tasks: &mut self.row_tasks,
                shared_passes: None,
            }
            .plan();
            if self.arena.fits() {
                let counts = &mut self.plan.counts_words[self.chunk.counts as usize];
                *counts = self.arena.counts.start.max(*counts);
                self.plan.scratch_words = self.plan.scratch_words.max(self.arena.scratch.start);
                let last_window = (logits.row_count - 1) / logits.window_rows;
                self.chunk.add_row(
                    &self.row_tasks,
                    row,
                    if is_anywhere { 0..=last_window } else { window..=window },
                );
                return Ok(used);
            }
            // The memory is sized for any one row, so this guards only against a mistake there.
            if self.chunk.rows == 0 {
                return Err(Error::Full { setting: "max_sequences" });
            }
            self.flush(step);
        }
    }

    /// Where the scan is to find a mask, and where its words are now.
    fn place_mask(&mut self, step: &Context, mask: Mask) -> Result<(u32, WordRange)> {
        let (length, plan) = (self.vocab.div_ceil(BLOCK), &mut self.plan);
        let words = match mask {
            Mask::All => return Ok((MASK_NONE, WordRange { start: 0, stride: 1, count: 0 })),
            Mask::Buffer(row) => {
                let place = step.bindings.masks.as_ref().map_or(MASK_IN_SCRATCH, |_| MASK_IN_ARRAY);
                return Ok((place, step.arrays.row(Role::Masks, row.into(), length)?));
            }
            Mask::Ids(tokens) => plan.push_words(length, |bits| set_bits(bits, tokens)),
            Mask::Bits(words) => {
                plan.push_words(length, |bits| bits.copy_from_slice(&words[..bits.len()]))
            }
        };
        self.binding.check("bytes of host masks in a step", 4 * words.end())?;
        Ok((MASK_IN_PLAN, words))
    }

    fn flush(&mut self, step: &Context) {
        self.chunk.dispatch(&mut self.plan, &step.bindings);
        self.start_chunk(step);
    }

    fn start_chunk(&mut self, step: &Context) {
        self.chunk.clear();
        let (memory, marks) = (&step.sequences.memory, step.table_ends[self.chunk.counts as usize]);
        let scratch_end = memory.binding_words.min(self.arena_start + memory.most_scratch);
        self.arena = Arena {
            scratch: self.arena_start..scratch_end,
            counts: marks..marks + memory.most_marks,
        };
    }
}

fn listed<'a>(draws: &[impl Into<Draw<'a>> + Copy]) -> impl Iterator<Item = Draw<'a>> + Clone {
    draws.iter().map(|&draw| draw.into())
}

#[inline]
fn draw_flags(draw: &Draw, live: Option<&DeviceSequence>, step: &Context) -> Flags {
    let arrays = &step.arrays;
    let from_device = Flags::ROW_IN_IDS.when(arrays.has(Role::RowIndices))
        | Flags::TARGET_IN_IDS.when(matches!(draw.target, Some(Target::Buffer(_))));
    let flags = from_device
        | Flags::VALIDATED.when(!from_device.is_empty() || draw.rows() > 1)
        | Flags::PROPOSES.when(draw.proposals.is_some())
        | Flags::PATHS.when(arrays.has(Role::Paths));
    let Some(own) = live.map(|live| live.route.flags) else { return flags | Flags::BARE };
    let is_plain = flags.is_empty() && !own.contains(Flags::MIROSTAT);
    flags | own | Flags::COMMITS.when(is_plain && !arrays.outputs_are_beside_logits)
}

impl Context<'_> {
    /// The `counts` buffer that a draw's rows bind.
    #[inline]
    fn counts_buffer(&self, draw: &Draw) -> Result<u32> {
        if self.table_ends.len() == 1 {
            return Ok(0);
        }
        Ok(self.live(draw)?.and_then(|live| live.table).map_or(0, |table| table.buffer))
    }

    #[inline]
    fn live(&self, draw: &Draw) -> Result<Option<&DeviceSequence>> {
        draw.sequence.map(|sequence| self.sequences.slots.get(sequence)).transpose()
    }
}
