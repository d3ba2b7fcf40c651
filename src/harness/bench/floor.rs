//! The floor: the fastest kernel we can write that reads each logit once and finds each row's maximum.

use super::timer::Timer;
use crate::gpu::kernels::{WORDS_32, WORDS_64};
use crate::harness::Matrix;
use crate::math::key::{KEY_ZERO, key_from_f32, key_of, widen_f16};
use crate::v31::rig::Rig;
use crate::{Dtype, wgpu};

/// Threads in a workgroup, loads in a thread's round, rounds, and how many of a thread's loads are
/// adjacent. The fastest on the adapter at hand is used.
const SHAPES: [(u32, u32, u32, u32); 11] = [
    (8, 32, 32, 1024),
    (8, 16, 64, 1024),
    (8, 8, 128, 1024),
    (8, 16, 32, 512),
    (8, 32, 8, 32),
    (8, 16, 32, 16),
    (8, 8, 64, 8),
    (8, 16, 32, 1),
    (64, 8, 4, 1),
    (256, 4, 1, 1),
    (256, 8, 2, 1),
];

const TUNING_ROUNDS: usize = 32;
/// Long reads need few rounds, so after the third, tuning ends once it has taken this long.
const TUNING_US: f64 = 4e6;

/// One way to write the floor: one of `SHAPES`, with loads of 32-bit or 64-bit components.
#[derive(Clone, Copy, Debug)]
pub struct FloorForm {
    shape: (u32, u32, u32, u32),
    int64: bool,
}

impl FloorForm {
    /// All that the device can run.
    pub fn all(rig: &Rig) -> Vec<Self> {
        let has_int64 = rig.device.features().contains(wgpu::Features::SHADER_INT64);
        let widths = [false, true].into_iter().filter(|&int64| has_int64 || !int64);
        widths.flat_map(|int64| SHAPES.map(|shape| Self { shape, int64 })).collect()
    }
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
    pub fn tuned(
        rig: &Rig,
        timer: &Timer,
        logits: &Matrix,
        copies: &[wgpu::Buffer],
        forms: &[FloorForm],
    ) -> Result<Self, String> {
        let expected = Vec::from_iter(
            (0..logits.rows()).map(|row| logits.values(row).map(key_from_f32).max().unwrap_or(0)),
        );
        let untimed = |&form| (f64::INFINITY, Self::new(rig, logits, copies, form));
        let mut floors = Vec::from_iter(forms.iter().map(untimed));
        let mut spent = 0.0;
        // The forms take turns, so that a busy moment of the machine condemns none.
        for round in 0..TUNING_ROUNDS {
            for (best, floor) in &mut floors {
                *best = best.min(timer.time(rig, |pass| floor.record(pass, round % copies.len())));
                if round == 0 && floor.answer(rig, logits.dtype) != expected {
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

    fn new(rig: &Rig, logits: &Matrix, copies: &[wgpu::Buffer], form: FloorForm) -> Self {
        let (lanes, loads, rounds, run) = form.shape;
        let row_bytes = u64::from(logits.width * logits.dtype.size());
        let quads = (row_bytes / 16) as u32;
        let constants = format!(
            "const LANES = {lanes}u; const LOADS = {loads}u; const ROUNDS = {rounds}u; const QUADS = {quads}u;
             const RUN = {run}u; const HALVES = {};",
            logits.dtype != Dtype::F32
        );
        let words = if form.int64 { WORDS_64 } else { WORDS_32 };
        let pipeline =
            rig.pipeline(constants + words + include_str!("../../../shaders/floor.wgsl"));
        // Sixteen rows of whole loads keep every binding's offset aligned.
        let at_once = (rig.device.limits().max_storage_buffer_binding_size / row_bytes / 16 * 16)
            .min(65_520) as u32;
        let parts = Vec::from_iter(
            (0..logits.rows())
                .step_by(at_once as usize)
                .map(|first| (first, at_once.min(logits.rows() - first))),
        );
        let maxima =
            Vec::from_iter(parts.iter().map(|&(_, rows)| rig.upload(&vec![0u32; rows as usize])));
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
                rig.device.create_bind_group(&wgpu::BindGroupDescriptor {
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
        Self { form, tiles: quads.div_ceil(lanes * loads * rounds), groups, maxima, pipeline }
    }

    fn answer(&self, rig: &Rig, dtype: Dtype) -> Vec<u32> {
        let key = |ordered: u32| {
            let bits = if ordered >= KEY_ZERO { ordered - KEY_ZERO } else { !ordered };
            key_of(match dtype {
                Dtype::F32 => bits,
                Dtype::F16 => widen_f16((bits >> 16) as u16),
                Dtype::Bf16 => bits & 0xffff_0000,
            })
        };
        self.maxima.iter().flat_map(|maxima| rig.download::<u32>(maxima)).map(key).collect()
    }
}
