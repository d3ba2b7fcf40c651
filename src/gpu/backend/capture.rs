//! Copying what a step is about to read, for the reference to repeat it.

use std::ops::Range;

use super::fetch::Part;
use super::pending::Pending;
use super::sampler::{Sampler, foreign};
use super::wgpu;
use crate::api::draw::{Drafts, Draw, Mask, Target};
use crate::api::error::Result;
use crate::api::inputs::DrawInputs;
use crate::api::io::{Role, StepIo};
use crate::gpu::plan::bounds::{Arrays, LogitsLayout, Run};
use crate::gpu::plan::dispatch::Resource;
use crate::math::noise::BLOCK;

/// Where a part of a draw's inputs belongs.
#[derive(Clone, Copy)]
enum Field {
    Mask(usize),
    Drafts,
    Target,
}

impl Sampler {
    /// If the device holds the row indices, every row of the buffer is copied.
    pub(super) fn capture_inputs(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        io: StepIo<wgpu::Buffer>,
        draws: &[Draw],
    ) -> Result<Pending<Vec<Option<DrawInputs>>>> {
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
            let inputs = DrawInputs::of(draw, io.logits.dtype, vocab);
            let on_device = inputs.as_ref().and_then(|_| device_parts(draw, &arrays, vocab).ok());
            let (fields, runs): (Vec<Field>, Vec<Part>) =
                on_device.iter().flatten().copied().unzip();
            parts.extend(runs);
            wanted.push((draw.rows(), inputs.filter(|_| on_device.is_some()), fields));
        }
        let decode = move |parts: Vec<Vec<u32>>| {
            let mut parts = parts.into_iter();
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
            let complete = |(rows, inputs, fields): (usize, Option<DrawInputs>, Vec<Field>)| {
                let own = Vec::from_iter(order.by_ref().take(rows));
                let mut inputs = inputs?;
                inputs.rows =
                    own.into_iter().map(row_bytes).collect::<Option<_>>().unwrap_or_default();
                for (field, words) in fields.into_iter().zip(&mut parts) {
                    match field {
                        Field::Mask(row) => inputs.masks[row] = Some(words),
                        Field::Drafts => inputs.drafts = words,
                        Field::Target => inputs.target = Some(words[0]),
                    }
                }
                Some(inputs)
            };
            wanted.into_iter().map(complete).collect()
        };
        Ok(self.fetch(encoder, &parts, |resource| foreign(&io, resource), decode))
    }
}

fn device_parts(draw: &Draw, arrays: &Arrays, vocab: u32) -> Result<Vec<(Field, Part)>> {
    let mut rows = Vec::new();
    if let Drafts::Buffer { row, count: count @ 1.. } = draw.drafts {
        rows.push((Field::Drafts, Role::Drafts, row, count));
    }
    if let Some(Target::Buffer(index)) = draw.target {
        rows.push((Field::Target, Role::Targets, index, 1));
    }
    for depth in 0..draw.rows() {
        if let Mask::Buffer(row) = draw.mask_of(depth) {
            rows.push((Field::Mask(depth), Role::Masks, row, vocab.div_ceil(BLOCK)));
        }
    }
    let part = |(field, role, row, length): (Field, Role, u32, u32)| {
        Ok((field, Part::Words(Resource::Array(role), arrays.row(role, row.into(), length)?)))
    };
    rows.into_iter().map(part).collect()
}
