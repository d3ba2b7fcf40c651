//! Capturing the steps of the GPU sampler, and checking one step of the caller's logits.

use std::ops::Range;

use super::Shadow;
use super::capture::{Capture, Shadowable};
use crate::api::{
    Array, Draw, Error, Logits, Mismatch, NgramDrafter, Outcome, Result, Role, Sequence, StepIo,
    check_limit,
};
use crate::cross_check::request::Request;
use crate::gpu::backend::Usage;
use crate::gpu::plan::bounds::{Arrays, Input, LogitsLayout, WordRange};
use crate::gpu::plan::dispatch::Resource;
use crate::gpu::plan::fetch::Part;
use crate::gpu::record::Gathered;
use crate::gpu::{Backend, Pending, Sampler};
use crate::params::Params;

/// What is gathered around one step, and which draw each part belongs to.
#[derive(Clone)]
struct Wanted {
    /// The bytes of each row of logits among its words. Those rows come first.
    logits: Vec<Range<usize>>,
    /// Whether the device's row indices come next. Without them, the rows are in the step's order.
    has_indices: bool,
    /// Each draw's inputs follow, and then each draw's outputs.
    draws: Vec<WantedDraw>,
}

#[derive(Clone)]
struct WantedDraw {
    rows: usize,
    capture: Option<Capture>,
    inputs: Vec<(Input, WordRange)>,
    outputs: Vec<(Role, WordRange)>,
}

pub struct Captured<B: Backend> {
    wanted: Wanted,
    gathered: Gathered<B>,
}

/// The words that a draw writes. It has this index in its step, and its rows start at `first_row`.
fn outputs_of(
    draw: &Draw,
    [index, first_row]: [u64; 2],
    arrays: &Arrays,
    vocab: u32,
) -> Result<Vec<(Role, WordRange)>> {
    let from = |first: u64| first..first + draw.rows() as u64;
    let slot = draw.sequence.and(draw.slot).map_or(0..0, |slot| slot.into()..u64::from(slot) + 1);
    let rows_from = |first: Option<u32>| first.map_or(0..0, |first| from(first.into()));
    let mut outputs = Vec::new();
    for (role, rows, length) in [
        (Role::Tokens, from(first_row), 1),
        (Role::Statuses, from(first_row), 1),
        (Role::Logprobs, from(first_row), 1),
        (Role::Paths, from(first_row), 1),
        (Role::LastTokens, index..index + 1, 1),
        (Role::SlotTokens, slot.clone(), 1),
        (Role::SlotPositions, slot, 1),
        (Role::Proposals, rows_from(draw.proposals_row), draw.proposals.unwrap_or(0)),
        (Role::Distributions, rows_from(draw.distribution_row), vocab),
    ] {
        // A draw that names a row of these two is at fault without them.
        let is_due = arrays.has(role) || matches!(role, Role::Proposals | Role::Distributions);
        for row in rows.filter(|_| is_due) {
            outputs.push((role, arrays.row(role, row, length)?));
        }
    }
    Ok(outputs)
}

impl Wanted {
    /// Also gives the parts to gather before the step, and after it.
    fn new<B: Backend>(
        sampler: &Sampler<B>,
        io: &StepIo<B::Buffer>,
        draws: &[Draw],
    ) -> Result<(Self, [Vec<Part>; 2])> {
        let (vocab, binding) = (sampler.config().vocab, sampler.recorder.device.binding);
        let arrays = Arrays::new(io, binding)?;
        let rows = draws.iter().map(Draw::rows).fold(0, usize::saturating_add);
        check_limit("rows in a step", rows, sampler.config().rows())?;
        let indices = arrays.column(Role::RowIndices, rows as u32)?;
        let layout =
            LogitsLayout::new(&io.logits, vocab, indices.is_none().then_some(rows), binding)?;
        // Indices on the device may name any row of the buffer.
        let copied = indices.map_or(rows as u32, |_| layout.row_count);
        let (runs, logits): (Vec<WordRange>, _) =
            (0..copied).map(|row| layout.words_of(layout.row_of(row))).unzip();

        let (mut wanted, mut first_row) = (Vec::new(), 0);
        for (index, draw) in (0..).zip(draws) {
            let (mut inputs, mut outputs) = (Vec::new(), Vec::new());
            let capture = Capture::of(draw, io.logits.dtype, vocab).and_then(|capture| {
                let mut read = Vec::new();
                arrays.each_input(draw, vocab, |input, run| read.push((input, run))).ok()?;
                (inputs, outputs) =
                    (read, outputs_of(draw, [index, first_row], &arrays, vocab).ok()?);
                Some(Capture { is_aligned: layout.format.aligned, ..capture })
            });
            wanted.push(WantedDraw { rows: draw.rows(), capture, inputs, outputs });
            first_row += draw.rows() as u64;
        }
        let part = |role, run| Part::Words(Resource::Array(role), run);
        let rows = runs.into_iter().map(|run| Part::Words(Resource::Logits, run));
        let inputs = wanted.iter().flat_map(|draw| &draw.inputs);
        let mut before = Vec::from_iter(rows.chain(indices.map(|run| part(Role::RowIndices, run))));
        before.extend(inputs.map(|&(input, run)| part(input.role(), run)));
        let outputs = wanted.iter().flat_map(|draw| &draw.outputs);
        let after = outputs.map(|&(role, run)| part(role, run)).collect();
        Ok((Self { logits, has_indices: indices.is_some(), draws: wanted }, [before, after]))
    }

    fn decode(mut self, parts: Vec<&[u32]>) -> Vec<Option<Capture>> {
        let (logits, rest) = parts.split_at(self.logits.len());
        let mut parts = rest.iter().map(|words| words.to_vec());
        let indices = self.has_indices.then(|| parts.next()).flatten();
        let mut order = indices.unwrap_or_else(|| (0..logits.len() as u32).collect()).into_iter();
        let row_bytes = |row: u32| {
            let (words, bytes) = logits.get(row as usize).zip(self.logits.get(row as usize))?;
            Some(bytemuck::cast_slice(words)[bytes.clone()].to_vec())
        };
        for WantedDraw { rows, capture, inputs, .. } in &mut self.draws {
            let rows = Vec::from_iter(order.by_ref().take(*rows));
            let Some(capture) = capture else { continue };
            capture.rows =
                rows.into_iter().map(row_bytes).collect::<Option<_>>().unwrap_or_default();
            for ((input, _), words) in inputs.iter().zip(&mut parts) {
                match *input {
                    Input::Mask(row) => capture.masks[row] = Some(words),
                    Input::Drafts => capture.drafts = words,
                    Input::Parents => capture.set_parents(&words),
                    Input::Target => capture.target = Some(words[0]),
                }
            }
        }
        let complete = |WantedDraw { capture, outputs, .. }| {
            let written = outputs.into_iter().map(|(role, _)| role).zip(&mut parts).collect();
            Some(Capture { written, ..capture? })
        };
        self.draws.into_iter().map(complete).collect()
    }
}

impl<B: Backend> Shadowable for Sampler<B> {
    type Captured = Captured<B>;

    fn begin_pass(encoder: &mut B::Encoder) -> B::Pass<'_> {
        B::begin_pass(encoder)
    }

    fn encode_captured(
        &mut self,
        pass: &mut B::Pass<'_>,
        io: StepIo<B::Buffer>,
        draws: &[Draw],
    ) -> Result<Captured<B>> {
        let (wanted, [before, after]) = match Wanted::new(self, &io, draws) {
            Ok(wanted) => wanted,
            // The step's own error says more.
            Err(error) => return self.encode_in_pass(pass, io, draws).and(Err(error)),
        };
        let mut gathered = self.gather(pass, &before, Some(&io));
        self.encode_in_pass(pass, io, draws)?;
        gathered.extend(self.gather(pass, &after, Some(&io)));
        Ok(Captured { wanted, gathered })
    }

    fn read_captured(
        &mut self,
        encoder: &mut B::Encoder,
        Captured { wanted, gathered }: Captured<B>,
    ) -> Pending<B, Vec<Option<Capture>>> {
        self.recorder.read_gathered(encoder, gathered, move |parts| wanted.clone().decode(parts))
    }

    fn draft_captured(
        &mut self,
        encoder: &mut B::Encoder,
        drafter: NgramDrafter,
        sequences: &[Sequence],
        drafts: Array<B::Buffer>,
    ) -> Result<Pending<B, Vec<u32>>> {
        self.draft_ngrams(encoder, drafter, sequences, drafts)?;
        let arrays = Arrays::only(Role::Drafts, drafts, self.recorder.device.binding)?;
        let rows =
            (0..sequences.len() as u64).map(|at| arrays.row(Role::Drafts, at, drafter.drafts));
        let parts = rows.map(|row| Ok(Part::Words(Resource::Array(Role::Drafts), row?)));
        let parts = parts.collect::<Result<Vec<_>>>()?;
        let io = StepIo::new(Logits::f32(drafts.buffer)).drafts(drafts);
        let gathered = self.gather(&mut B::begin_pass(encoder), &parts, Some(&io));
        Ok(self.recorder.read_gathered(encoder, gathered, |rows| rows.concat()))
    }

    fn shortage(&self, sequence: Sequence) -> Option<u32> {
        self.sequences.slots.get(sequence).ok()?.claim.shortage()
    }

    fn step_now(&mut self, request: &Request, is_aligned: bool, draw: Draw) -> Result<Outcome> {
        let (device, matrix) = (self.recorder.device.clone(), &request.logits);
        let offset = if is_aligned { 0 } else { 4 };
        let bytes = (offset + matrix.bytes().len() as u64).next_multiple_of(16);
        let buffer = device.buffer("tokdraw replay", bytes, Usage::Upload);
        device.backend.write_buffer(&buffer, offset, matrix.bytes());
        let stride = matrix.width.next_multiple_of(8);
        let logits = Logits::new(&buffer, matrix.dtype).offset(offset).stride(stride);
        let step = device.backend.submit(|encoder| self.encode(encoder, logits, &[draw]))?;
        Ok(step.read_blocking()?.remove(0))
    }
}

impl<B: Backend> Sampler<B> {
    /// Samples one step of each row here and on the reference, and returns the first difference.
    ///
    /// Each row has its parameters, its prompt and its generated tokens. This is for tests: it
    /// submits and waits, so the logits must already be submitted. The sampler's own sequences are
    /// not touched.
    ///
    /// ```no_run
    /// # use tokdraw::*;
    /// # fn example(sampler: &Sampler, logits: &wgpu::Buffer) -> Result<()> {
    /// let row = (Params::new().top_p(0.9).seed(1), &[791, 4062][..], &[][..]);
    /// assert_eq!(sampler.cross_check(Logits::f32(logits), &[row])?, None);
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    ///
    /// Those of [`add`](Self::add), [`append`](Self::append) and [`encode`](Self::encode).
    pub fn cross_check(
        &self,
        logits: Logits<B::Buffer>,
        rows: &[(Params, &[u32], &[u32])],
    ) -> Result<Option<Mismatch>> {
        let mut shadow = Shadow::new(self.sibling(self.config().clone())?)?;
        let mut sequences = Vec::new();
        for (params, prompt, generated) in rows {
            let sequence = shadow.add(params.clone(), prompt)?;
            shadow.append(sequence, generated)?;
            sequences.push(sequence);
        }
        let backend = &self.recorder.device.backend;
        match backend.submit(|encoder| shadow.encode(encoder, logits, &sequences))?.read_blocking()
        {
            Err(Error::Mismatch(mismatch)) => Ok(Some(*mismatch)),
            other => other.map(|_| None),
        }
    }
}
