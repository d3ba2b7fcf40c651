//! The ways from a tensor of logits on one wgpu device to its tokens on the host.

use anyhow::Result;
use burn::backend::wgpu::WgpuSetup;
use burn::tensor::activation::softmax;
use burn::tensor::{Device, Distribution, Int, Tensor, TensorData};
use tokdraw_burn::TensorSampler;

use crate::{Step, Task};

pub struct Gpu {
    device: Device,
    setup: WgpuSetup,
}

impl Gpu {
    pub fn open() -> Result<Self> {
        let (device, setup) = Device::wgpu_options().init_with_setup()?;
        Ok(Self { device, setup })
    }

    pub fn samplers<'a>(
        &self,
        task: Task,
        rows: &[f32],
        after_readback: Vec<(String, Step<'a>)>,
    ) -> Result<Vec<(String, Step<'a>)>> {
        let shape = [task.workload.batch as usize, task.vocab()];
        let logits = Tensor::<2>::from_data(TensorData::new(rows.to_vec(), shape), &self.device);
        let mut samplers = vec![("tokdraw".into(), self.ours(task, logits.clone())?)];
        for (name, mut sample) in after_readback {
            let logits = logits.clone();
            let step = move |_: &mut [f32]| sample(logits.clone().into_data().as_mut_slice()?);
            samplers.push((format!("readback and {name}"), Box::new(step)));
        }
        if let Some(k) = task.top_k {
            let logits = logits.clone();
            let step = move |_: &mut [f32]| draw(task, top_k(logits.clone(), k));
            samplers.push(("Burn's top-k".into(), Box::new(step)));
        }
        let sort = move |_: &mut [f32]| {
            let (sorted, ids) = logits.clone().sort_descending_with_indices(1);
            let kept = task.top_k.unwrap_or(task.vocab());
            draw(task, (sorted.narrow(1, 0, kept), ids.narrow(1, 0, kept)))
        };
        samplers.push(("Burn's sort".into(), Box::new(sort)));
        Ok(samplers)
    }

    fn ours(&self, Task { workload, .. }: Task, logits: Tensor<2>) -> Result<Step<'static>> {
        let mut sampler = TensorSampler::new(&self.setup, workload.config())?;
        let sequences = (0..workload.batch).map(|row| sampler.add(workload.params(row), &[]));
        let sequences = sequences.collect::<Result<Vec<_>, _>>()?;
        Ok(Box::new(move |_| {
            let (_, step) = sampler.sample(logits.clone(), &sequences)?;
            Ok(step.read_blocking()?.iter().map(|outcome| outcome.tokens[0]).collect())
        }))
    }
}

/// In two levels, since one pass over a whole row runs into lavapipe 22's limit on loop iterations.
fn top_k(logits: Tensor<2>, k: usize) -> (Tensor<2>, Tensor<2, Int>) {
    const PARTS: usize = 48;
    let [batch, count] = logits.dims();
    let starts = Tensor::arange_step(0..count as i64, count / PARTS, &logits.device());
    let (values, ids) = logits.reshape([batch, PARTS, count / PARTS]).topk_with_indices(k, 2);
    let ids = (ids + starts.reshape([1, PARTS, 1])).reshape([batch, PARTS * k]);
    let (values, places) = values.reshape([batch, PARTS * k]).topk_with_indices(k, 1);
    (values, ids.gather(1, places))
}

/// Softmax, top-p and a draw against the cumulative sum, from logits in rank order.
fn draw(task: Task, (sorted, ids): (Tensor<2>, Tensor<2, Int>)) -> Result<Vec<u32>> {
    let ([batch, count], device) = (sorted.dims(), sorted.device());
    let probabilities = softmax(sorted / task.temperature, 1);
    let through = cumulative(probabilities.clone());
    let outside = (through.clone() - probabilities.clone()).greater_equal_elem(task.top_p);
    let mass = probabilities.mask_fill(outside, 0.0).sum_dim(1);
    let point = mass * Tensor::random([batch, 1], Distribution::Default, &device);
    let rank =
        through.lower(point.expand([batch, count])).int().sum_dim(1).clamp_max(count as i32 - 1);
    Ok(ids.gather(1, rank).try_into_vec_as()?)
}

/// Burn's `cumsum` costs the square of a row's length, so long rows are summed in levels.
fn cumulative(values: Tensor<2>) -> Tensor<2> {
    const RUN: usize = 16;
    let [batch, count] = values.dims();
    if !count.is_multiple_of(RUN) {
        return values.cumsum(1);
    }
    let within = values.reshape([batch, count / RUN, RUN]).cumsum(2);
    let totals = within.clone().narrow(2, RUN - 1, 1).reshape([batch, count / RUN]);
    let before = cumulative(totals.clone()) - totals;
    (within + before.reshape([batch, count / RUN, 1])).reshape([batch, count])
}
