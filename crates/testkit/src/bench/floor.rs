//! The floor: the fastest kernel we can write that reads each logit once and finds each row's maximum.

use super::timer::Timer;
use crate::Matrix;
use crate::context::Context;
use tokdraw::internals::key::{KEY_ZERO, key_from_f32, key_of, widen_f16};
use tokdraw::{Dtype, wgpu};

const TUNING_ROUNDS: usize = 32;
/// Long reads need few rounds, so after the third, tuning ends once it has taken this long.
const TUNING_US: f64 = 4e6;

/// One way to write the floor. The fastest on the adapter at hand is used.
#[derive(Clone, Copy, Debug)]
pub struct FloorForm {
    threads: u32,
    /// The 16-byte loads that a thread has in flight together, and how many times it does so.
    loads: u32,
    rounds: u32,
}

impl FloorForm {
    pub const ALL: [Self; 5] = [
        Self { threads: 64, loads: 8, rounds: 4 },
        Self { threads: 128, loads: 16, rounds: 1 },
        Self { threads: 256, loads: 4, rounds: 1 },
        Self { threads: 256, loads: 8, rounds: 1 },
        Self { threads: 256, loads: 8, rounds: 2 },
    ];
}

pub struct Floor {
    pub form: FloorForm,
    pipeline: wgpu::ComputePipeline,
    /// For each copy of the logits, a bind group and a row count for each binding's worth of rows.
    groups: Vec<Vec<(wgpu::BindGroup, u32)>>,
    tiles: u32,
    maxima: Vec<wgpu::Buffer>,
}

impl Floor {
    /// Tries these forms, checks their answers, and keeps the fastest.
    /// Rows are whole 16-byte loads.
    pub async fn tuned(
        context: &Context,
        timer: &Timer,
        logits: &Matrix,
        copies: &[wgpu::Buffer],
        forms: &[FloorForm],
    ) -> Result<Self, String> {
        let expected = Vec::from_iter(
            (0..logits.rows()).map(|row| logits.values(row).map(key_from_f32).max().unwrap_or(0)),
        );
        let untimed = |&form| (f64::INFINITY, Self::new(context, logits, copies, form));
        let mut floors = Vec::from_iter(forms.iter().map(untimed));
        let mut spent = 0.0;
        // The forms alternate, so that a busy moment of the machine condemns none.
        for round in 0..TUNING_ROUNDS {
            for (best, floor) in &mut floors {
                *best = best.min(
                    timer.time(context, |pass| floor.record(pass, round % copies.len())).await,
                );
                if round == 0 && floor.answer(context, logits.dtype).await != expected {
                    return Err("the floor kernel found a wrong maximum".into());
                }
            }
            floors.sort_by(|a, b| a.0.total_cmp(&b.0));
            // The first round may include compilation.
            let allowance = match round {
                0 => f64::INFINITY,
                1..8 => 2.5,
                _ => 1.3,
            };
            let hopeless = allowance * floors[0].0;
            floors.retain(|(best, _)| *best <= hopeless);
            spent += floors.iter().map(|(best, _)| best).filter(|_| round > 0).sum::<f64>();
            if floors.len() == 1 || (round >= 2 && spent > TUNING_US) {
                break;
            }
        }
        Ok(floors.swap_remove(0).1)
    }

    pub fn record(&self, pass: &mut wgpu::ComputePass, copy: usize) {
        pass.set_pipeline(&self.pipeline);
        for (group, rows) in &self.groups[copy] {
            pass.set_bind_group(0, group, &[]);
            pass.dispatch_workgroups(self.tiles, *rows, 1);
        }
    }

    fn new(context: &Context, logits: &Matrix, copies: &[wgpu::Buffer], form: FloorForm) -> Self {
        let FloorForm { threads, loads, rounds } = form;
        let row_bytes = u64::from(logits.width * logits.dtype.size());
        let quads = (row_bytes / 16) as u32;
        let constants = format!(
            "const THREADS = {threads}u; const LOADS = {loads}u; const ROUNDS = {rounds}u; const QUADS = {quads}u;
             const HALVES = {};",
            logits.dtype != Dtype::F32
        );
        let pipeline = context.pipeline(constants + include_str!("floor.wgsl"));
        // Sixteen rows of whole loads keep every binding's offset aligned.
        let at_once = (context.device.limits().max_storage_buffer_binding_size / row_bytes / 16
            * 16)
            .min(65_520) as u32;
        let parts = Vec::from_iter(
            (0..logits.rows())
                .step_by(at_once as usize)
                .map(|first| (first, at_once.min(logits.rows() - first))),
        );
        let maxima = Vec::from_iter(
            parts.iter().map(|&(_, rows)| context.upload(&vec![0u32; rows as usize])),
        );
        let bind = |buffer: &wgpu::Buffer, (first, rows): (u32, u32), maxima: &wgpu::Buffer| {
            let (offset, size) =
                (u64::from(first) * row_bytes, (u64::from(rows) * row_bytes).try_into().ok());
            let entries = &[
                wgpu::BindGroupEntry {
                    binding: 0,
                    resource: wgpu::BindingResource::Buffer(wgpu::BufferBinding {
                        buffer,
                        offset,
                        size,
                    }),
                },
                wgpu::BindGroupEntry { binding: 1, resource: maxima.as_entire_binding() },
            ];
            let layout = &pipeline.get_bind_group_layout(0);
            (
                context.device.create_bind_group(&wgpu::BindGroupDescriptor {
                    label: None,
                    layout,
                    entries,
                }),
                rows,
            )
        };
        let groups = copies
            .iter()
            .map(|copy| {
                parts.iter().zip(&maxima).map(|(&part, maxima)| bind(copy, part, maxima)).collect()
            })
            .collect();
        Self { form, tiles: quads.div_ceil(threads * loads * rounds), groups, maxima, pipeline }
    }

    async fn answer(&self, context: &Context, dtype: Dtype) -> Vec<u32> {
        let key = |ordered: u32| {
            let bits = if ordered >= KEY_ZERO { ordered - KEY_ZERO } else { !ordered };
            key_of(match dtype {
                Dtype::F32 => bits,
                Dtype::F16 => widen_f16((bits >> 16) as u16),
                _ => bits & 0xffff_0000,
            })
        };
        let mut keys = Vec::new();
        for maxima in &self.maxima {
            keys.extend(context.fetch::<u32>(maxima).await.into_iter().map(key));
        }
        keys
    }
}
