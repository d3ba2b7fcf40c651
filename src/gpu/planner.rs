//! Turns a step's draws into a plan. It changes no sequence, so a refusal leaves nothing behind.

use super::chunk::Chunk;
use super::extent::{Arrays, LogitsExtent, Storage};
use super::io::{Role, StepIo};
use super::kernels::{Format, Kernel};
use super::layout::*;
use super::ledger::{Ledger, Live};
use super::memory::BindingLimits;
use super::plan::{Binding, Copier, Plan, Resource, Transfer};
use super::readback::DrawLayout;
use super::route::Features;
use super::row::{Key, RowPlanner, RowRequest, RowScratch, Scratch, with_temperature};
use super::shape::Shape;
use super::steady::Basis;
use crate::draw::{Drafts, Draw, Mask, Target, set_bits, validate_step};
use crate::error::{Error, Result, check_limit};
use crate::math::noise::BLOCK;
use crate::math::real::Real;

/// Rows that keep a CPU's cores busy with a workgroup each.
const MANY_ROWS: u32 = 16;

#[derive(Debug)]
pub(crate) struct Planner {
    pub shape: Shape,
    pub binding: BindingLimits,
    pub plan: Plan,
    /// What the plan is for.
    pub layouts: Vec<DrawLayout>,
    pub features: Features,
    pub format: Format,
    basis: Basis,
    turns: Vec<Turn>,
    chunk: Chunk,
    scratch: Scratch,
    row_tasks: Vec<(Key, Task)>,
}

/// What all the rows of a step share.
struct Context<'a> {
    ledger: &'a Ledger,
    logits: LogitsExtent<'a>,
    arrays: Arrays,
    copier: Copier,
    rows: u32,
}

impl Planner {
    pub fn new(shape: Shape, binding: BindingLimits) -> Self {
        Self {
            shape,
            binding,
            plan: Plan::default(),
            layouts: Vec::new(),
            features: Features::default(),
            format: Format::default(),
            basis: Basis::default(),
            turns: Vec::new(),
            chunk: Chunk::default(),
            scratch: Scratch::default(),
            row_tasks: Vec::new(),
        }
    }

    pub fn copier(&self) -> Copier {
        Copier {
            variant: self.shape.variant(Kernel::Copy, 0, Format::default()),
            binding: self.binding,
        }
    }

    /// Whether the plan at hand is that of this step too.
    pub fn reuse_step<'a>(
        &mut self,
        ledger: &Ledger,
        io: &StepIo<impl Storage>,
        draws: impl Iterator<Item = Draw<'a>>,
    ) -> bool {
        let rows = self.turns.last().map_or(0, |last| last.first_row + last.rows);
        self.basis.has_draws(ledger.revision, draws)
            && self.extents(io, rows as usize).is_ok_and(|buffers| self.basis.has_buffers(buffers))
            && self.plan.reuse_step()
    }

    pub fn plan_step<'a>(
        &mut self,
        ledger: &mut Ledger,
        io: &StepIo<impl Storage>,
        draws: impl Iterator<Item = Draw<'a>> + Clone,
    ) -> Result<()> {
        let rows = validate_step(draws.clone(), self.shape.vocab, ledger.config.rows())?;
        ledger.slots.roll_call(draws.clone().filter_map(|draw| draw.sequence))?;
        self.plan.clear();
        self.chunk.clear();
        self.layouts.clear();
        self.turns.clear();
        if rows == 0 {
            return Ok(());
        }
        let (logits, arrays) = self.extents(io, rows)?;
        let step = Context { ledger, logits, arrays, copier: self.copier(), rows: rows as u32 };
        self.format = logits.format;

        let waves = self.lay_out(&step, draws.clone())?;
        self.begin(&step, draws.clone())?;
        for wave in 0..waves {
            self.flush(&step);
            for (index, draw) in draws.clone().enumerate() {
                self.plan_wave(&step, &draw, index, wave)?;
            }
        }
        self.flush(&step);
        self.commit(&step)?;
        self.plan.end_step();
        self.basis.set(ledger.revision, (logits, arrays), draws);
        Ok(())
    }

    fn extents<'a>(
        &self,
        io: &StepIo<'a, impl Storage>,
        rows: usize,
    ) -> Result<(LogitsExtent<'a>, Arrays)> {
        let arrays = Arrays::new(io, self.binding)?;
        let known_rows = (!arrays.has(Role::RowIndices)).then_some(rows);
        Ok((LogitsExtent::new(&io.logits, self.shape.vocab, known_rows, self.binding)?, arrays))
    }

    /// Makes each draw's turn and the layout of its results. Returns the number of waves: each row
    /// of a mirostat sequence needs the μ of the one before, and so waits for the next wave.
    fn lay_out<'a>(
        &mut self,
        step: &Context,
        draws: impl Iterator<Item = Draw<'a>>,
    ) -> Result<u32> {
        let (mut first_row, mut reports, mut listed, mut waves) =
            (0, step.rows * OUTCOME_ENTRIES, 0, 1);
        self.features = Features::default();
        for draw in draws {
            let live = step.live(&draw)?;
            let layout = DrawLayout::new(&draw, live, first_row, reports, self.shape.vocab);
            listed += layout.listed();
            let limit = step.ledger.memory.max_reported;
            check_limit("tokens reported (Config::max_reported)", listed as usize, limit)?;
            let has_mirostat = live.is_some_and(|live| live.route.has_mirostat());
            let flag = |flag, is_set| if is_set { flag } else { 0 };
            let from_device = flag(TASK_ROW_IN_INBOX, step.arrays.has(Role::RowIndices))
                | flag(TASK_TARGET_IN_INBOX, matches!(draw.target, Some(Target::Buffer(_))));
            let flags = from_device
                | flag(TASK_CHECKED, from_device != 0 || layout.rows > 1)
                | flag(TASK_BARE, live.is_none())
                | flag(TASK_STRICT, live.is_some_and(|live| live.settings.strict))
                | flag(TASK_MIROSTAT, has_mirostat);
            let sequence =
                draw.sequence.map_or(0, |sequence| step.ledger.memory.record(sequence.slot));
            self.turns.push(Turn { flags, sequence, first_row, rows: layout.rows, leader: 0 });
            self.features =
                live.map_or(self.features, |live| self.features.with(live.route.features));
            waves = if has_mirostat { waves.max(layout.rows) } else { waves };
            (first_row, reports) = (first_row + layout.rows, layout.reports_end());
            self.layouts.push(layout);
        }
        Ok(waves)
    }

    /// Brings drafts and the device's ids into the inbox, and has them checked.
    fn begin<'a>(&mut self, step: &Context, draws: impl Iterator<Item = Draw<'a>>) -> Result<()> {
        if self.turns.iter().all(|turn| turn.flags & TASK_CHECKED == 0) {
            return Ok(());
        }
        let memory = &step.ledger.memory;
        let to_inbox = |outer, row, field| Transfer {
            outer,
            inner: memory.inbox_of(row) + field,
            inner_stride: INBOX_WORDS,
        };
        let (mut host_drafts, mut drafts, mut targets) = (Vec::new(), Vec::new(), Vec::new());
        for (draw, turn) in draws.zip(&self.turns) {
            match draw.drafts {
                _ if turn.rows == 1 => {}
                Drafts::Host(tokens) => {
                    let run =
                        self.plan.push_words(turn.rows - 1, |words| words.copy_from_slice(tokens));
                    host_drafts.push(to_inbox(run, turn.first_row, INBOX_DRAFT));
                }
                Drafts::Buffer { row, count } => {
                    let run = step.arrays.row(Role::Drafts, row.into(), count)?;
                    drafts.push(to_inbox(run, turn.first_row, INBOX_DRAFT));
                }
            }
            if let Some(Target::Buffer(index)) = draw.target {
                let run = step.arrays.row(Role::Targets, index.into(), 1)?;
                targets.push(to_inbox(run, turn.first_row, INBOX_TARGET));
            }
        }
        let indices =
            step.arrays.column(Role::RowIndices, step.rows)?.map(|run| to_inbox(run, 0, INBOX_ROW));
        for (outer, transfers) in [
            (Resource::Plan, host_drafts.as_slice()),
            (Resource::Array(Role::Drafts), &drafts),
            (Resource::Array(Role::Targets), &targets),
            (Resource::Array(Role::RowIndices), indices.as_slice()),
        ] {
            step.copier.import(&mut self.plan, outer, Resource::State, transfers);
        }
        let header = Header { row_count: step.logits.row_count, ..Header::default() };
        self.dispatch_turns(step, Kernel::Begin, header, Resource::Unused.into());
        Ok(())
    }

    fn plan_wave(&mut self, step: &Context, draw: &Draw, index: usize, wave: u32) -> Result<()> {
        let (turn, layout, live) = (self.turns[index], self.layouts[index], step.live(draw)?);
        let depths = match (turn.flags & TASK_MIROSTAT != 0, wave) {
            (true, _) => wave..turn.rows.min(wave + 1),
            (false, 0) => 0..turn.rows,
            (false, _) => 0..0,
        };
        for depth in depths {
            let step_row = turn.first_row + depth;
            let base = Task {
                flags: turn.flags,
                sequence: turn.sequence,
                depth,
                row: step.logits.rows.map_or(step_row, |rows| rows[step_row as usize]),
                inbox: step.ledger.memory.inbox_of(step_row),
                outcome: step_row * OUTCOME_ENTRIES,
                ..with_temperature(Task::default(), Real::ONE)
            };
            let mask = draw.mask_of(depth as usize);
            let request = RowRequest {
                base,
                live,
                has_mask: !matches!(mask, Mask::All),
                exclude: draw.exclude,
                target: if let Some(Target::Host(token)) = draw.target { token } else { 0 },
                reports: layout.reports(depth),
                wants_dense: draw.distribution_row.is_some(),
                is_one_of_many: step.rows >= MANY_ROWS,
            };
            let used = self.plan_row(step, &request)?;
            self.import_mask(step, mask, used.visible)?;
            if let Some(row) = draw.distribution_row {
                let outer = step.arrays.row(
                    Role::Distributions,
                    u64::from(row) + u64::from(depth),
                    self.shape.vocab,
                )?;
                self.chunk.distributions.push(Transfer {
                    outer,
                    inner: 2 * used.dense_logprobs,
                    inner_stride: 2,
                });
            }
        }
        Ok(())
    }

    /// Adds a row to the chunk, or to a new one if its scratch or its window does not fit.
    fn plan_row(&mut self, step: &Context, request: &RowRequest) -> Result<RowScratch> {
        let window = request.base.row / step.logits.window_rows;
        let is_anywhere = request.base.flags & TASK_ROW_IN_INBOX != 0;
        let is_in_order = !is_anywhere && step.logits.rows.is_none();
        if is_in_order
            && self.chunk.windows.as_ref().is_some_and(|windows| !windows.contains(&window))
        {
            self.flush(step);
        }
        loop {
            self.row_tasks.clear();
            let mut planner = RowPlanner {
                shape: &self.shape,
                scratch: &mut self.scratch,
                tasks: &mut self.row_tasks,
            };
            let used = planner.plan(request);
            if self.scratch.fits() {
                self.row_tasks.iter().for_each(|&(key, task)| self.chunk.add(key, task));
                let last_window = (step.logits.row_count - 1) / step.logits.window_rows;
                self.chunk.cover(if is_anywhere { 0..=last_window } else { window..=window });
                return Ok(used);
            }
            // The memory is sized for any one row, so this guards only against a mistake there.
            if self.chunk.windows.is_none() {
                return Err(Error::Full { setting: "max_sequences" });
            }
            self.flush(step);
        }
    }

    fn import_mask(&mut self, step: &Context, mask: Mask, visible: u32) -> Result<()> {
        let length = self.shape.vocab.div_ceil(BLOCK);
        let (outer, transfers) = match mask {
            Mask::All => return Ok(()),
            Mask::Buffer(row) => {
                (step.arrays.row(Role::Masks, row.into(), length)?, &mut self.chunk.device_masks)
            }
            Mask::Ids(tokens) => (
                self.plan.push_words(length, |bits| set_bits(bits, tokens)),
                &mut self.chunk.host_masks,
            ),
            Mask::Bits(words) => {
                let run =
                    self.plan.push_words(length, |bits| bits.copy_from_slice(&words[..bits.len()]));
                (run, &mut self.chunk.host_masks)
            }
        };
        transfers.push(Transfer { outer, inner: visible, inner_stride: 1 });
        self.binding.check("bytes of host masks in a step", 4 * self.plan.words.len() as u64)
    }

    fn flush(&mut self, step: &Context) {
        self.chunk.flush(&mut self.plan, &self.shape, &step.logits, &step.copier);
        self.scratch = Scratch::new(&step.ledger.memory);
    }

    fn commit(&mut self, step: &Context) -> Result<()> {
        let mut header = Header { stride: NONE, ..Header::default() };
        let mut binding = Resource::Unused.into();
        if let Some(run) = step.arrays.column(Role::Tokens, step.rows)? {
            let bytes = step.copier.bytes_for(run.start..run.end());
            (header.base, header.stride) =
                ((run.start - bytes.start / 4) as u32, run.stride.min(NONE - 1));
            binding = Binding { resource: Resource::Array(Role::Tokens), bytes: Some(bytes) };
        }
        self.dispatch_turns(step, Kernel::Commit, header, binding);
        let last_tokens = step.ledger.memory.inbox + INBOX_LAST_TOKEN;
        for (role, count, source, inner, inner_stride) in [
            (Role::Statuses, step.rows, Resource::Lists, 1, 2 * OUTCOME_ENTRIES),
            (Role::LastTokens, self.turns.len() as u32, Resource::State, last_tokens, INBOX_WORDS),
        ] {
            let transfer = step.arrays.column(role, count)?.map(|outer| Transfer {
                outer,
                inner,
                inner_stride,
            });
            step.copier.export(&mut self.plan, source, Resource::Array(role), transfer.as_slice());
        }
        Ok(())
    }

    fn dispatch_turns(&mut self, step: &Context, kernel: Kernel, header: Header, binding: Binding) {
        let (count, variant) =
            (self.turns.len() as u32, self.shape.variant(kernel, 0, Format::default()));
        let header =
            Header { count, vocab: self.shape.vocab, inbox: step.ledger.memory.inbox, ..header };
        self.plan.dispatch(
            variant,
            header,
            &self.turns,
            [count.div_ceil(variant.lanes), 1],
            binding,
        );
    }
}

impl Context<'_> {
    fn live(&self, draw: &Draw) -> Result<Option<&Live>> {
        draw.sequence.map(|sequence| self.ledger.slots.get(sequence)).transpose()
    }
}
