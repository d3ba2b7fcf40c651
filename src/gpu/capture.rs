//! Copying what a step is about to read, for the reference to repeat it.

use std::ops::Range;

use super::pending::Pending;
use super::plan::fetch::Part;
use super::sampler::{Sampler, foreign};
use crate::api::draw::Draw;
use crate::api::error::Result;
use crate::api::inputs::DrawInputs;
use crate::api::io::{Role, StepIo};
use crate::gpu::backend::Backend;
use crate::gpu::plan::bounds::{Arrays, Input, LogitsLayout, Run};
use crate::gpu::plan::dispatch::Resource;

impl<B: Backend> Sampler<B> {
    /// If the device holds the row indices, every row of the buffer is copied.
    pub(super) fn capture_inputs(
        &mut self,
        encoder: &mut B::Encoder,
        io: StepIo<B::Buffer>,
        draws: &[Draw],
    ) -> Result<Pending<B, Vec<Option<DrawInputs>>>> {
        let (vocab, binding) = (self.catch_up().config.vocab, self.planner.binding);
        let (arrays, rows) = (
            Arrays::new(&io, binding)?,
            draws.iter().map(Draw::rows).fold(0, usize::saturating_add),
        );
        let indices = arrays
            .column(Role::RowIndices, rows.min(u32::MAX as usize) as u32)?
            .filter(|_| rows > 0);
        let layout =
            LogitsLayout::new(&io.logits, vocab, indices.is_none().then_some(rows), binding)?;
        let copied = match layout.rows {
            Some(rows) => rows.to_vec(),
            None => {
                Vec::from_iter(0..if indices.is_some() { layout.row_count } else { rows as u32 })
            }
        };
        let (runs, bytes): (Vec<Run>, Vec<Range<usize>>) =
            copied.iter().map(|&row| layout.words_of(row)).unzip();
        let mut parts =
            Vec::from_iter(runs.into_iter().map(|run| Part::Words(Resource::Logits, run)));
        parts.extend(indices.map(|run| Part::Words(Resource::Array(Role::RowIndices), run)));

        let mut wanted = Vec::new();
        for draw in draws {
            let mut fields = Vec::new();
            let inputs = DrawInputs::of(draw, io.logits.dtype, vocab).filter(|_| {
                arrays.each_input(draw, vocab, |field, run| fields.push((field, run))).is_ok()
            });
            if inputs.is_some() {
                let part =
                    |&(field, run): &(Input, Run)| Part::Words(Resource::Array(field.role()), run);
                parts.extend(fields.iter().map(part));
            }
            wanted.push((draw.rows(), inputs, fields));
        }
        let decode = move |parts: Vec<&[u32]>| {
            let mut parts = parts.into_iter().map(<[u32]>::to_vec);
            let logits = Vec::from_iter(parts.by_ref().take(bytes.len()));
            let order =
                indices.and_then(|_| parts.next()).unwrap_or_else(|| (0..rows as u32).collect());
            let row_bytes = |row: u32| {
                Some(
                    bytemuck::cast_slice(logits.get(row as usize)?)[bytes[row as usize].clone()]
                        .to_vec(),
                )
            };
            let mut order = order.into_iter();
            let complete =
                |(rows, inputs, fields): (usize, Option<DrawInputs>, Vec<(Input, Run)>)| {
                    let own = Vec::from_iter(order.by_ref().take(rows));
                    let mut inputs = inputs?;
                    inputs.rows =
                        own.into_iter().map(row_bytes).collect::<Option<_>>().unwrap_or_default();
                    for ((field, _), words) in fields.into_iter().zip(&mut parts) {
                        match field {
                            Input::Mask(row) => inputs.masks[row] = Some(words),
                            Input::Drafts => inputs.drafts = words,
                            Input::Parents => inputs.set_parents(&words),
                            Input::Target => inputs.target = Some(words[0]),
                        }
                    }
                    Some(inputs)
                };
            wanted.iter().cloned().map(complete).collect()
        };
        let commands = &mut self.sequences.commands;
        let gathered =
            self.recorder.gather(&mut B::begin_pass(encoder), &parts, commands, |resource| {
                foreign(&io, resource)
            });
        Ok(self.recorder.read_gathered(encoder, gathered, decode))
    }
}
