//! The samplers that run on one core.

use anyhow::{Context, Result, anyhow};
use candle_transformers::generation::{LogitsProcessor, Sampling};
use rand::SeedableRng;
use tokdraw::{CpuSampler, HostLogits};

use crate::llama::Llama;
use crate::{Step, Task};

pub fn samplers<'a>(task: Task, rows: &[f32], llama: &'a Llama) -> Result<Vec<(String, Step<'a>)>> {
    let mut chain = llama.chain(task)?;
    Ok(vec![
        ("tokdraw's CPU sampler".into(), ours(task)?),
        ("llama.cpp".into(), by_row(task, move |row| chain.sample(row))),
        ("token-sampling".into(), token_sampling(task)),
        ("llm-samplers".into(), llm_samplers(task)),
        ("candle-transformers".into(), candle(task, rows)?),
    ])
}

fn by_row<'a>(task: Task, mut sample: impl FnMut(&mut [f32]) -> Result<u32> + 'a) -> Step<'a> {
    Box::new(move |rows| rows.chunks_mut(task.vocab()).map(&mut sample).collect())
}

fn ours(Task { workload, .. }: Task) -> Result<Step<'static>> {
    let mut sampler = CpuSampler::new(workload.config())?;
    let sequences = (0..workload.batch).map(|row| sampler.add(workload.params(row), &[]));
    let sequences = sequences.collect::<Result<Vec<_>, _>>()?;
    Ok(Box::new(move |rows| {
        Ok(sampler
            .step(HostLogits::f32(rows), &sequences)?
            .iter()
            .map(|one| one.tokens[0])
            .collect())
    }))
}

/// Top-k comes first, so that the later stages see few tokens.
fn token_sampling(task: Task) -> Step<'static> {
    use token_sampling::{Dist, SamplerChain, SplitMix64, Temperature, TopK, TopP};
    let mut chain = SamplerChain::new();
    if let Some(k) = task.top_k {
        chain = chain.push(TopK { k: k as i32 }).push(Temperature { t: task.temperature });
    }
    let mut chain = chain.push(TopP { p: task.top_p, min_keep: 1 }).push(Dist);
    let mut random = SplitMix64::new(0);
    by_row(task, move |row| Ok(chain.sample(row, &[], &mut random)?))
}

/// Its constructor that keeps only the top k is far faster than its top-k stage.
fn llm_samplers(task: Task) -> Step<'static> {
    use llm_samplers::prelude::*;
    let mut chain = SamplerChain::new();
    if task.top_k.is_some() {
        chain += SampleTemperature::new(task.temperature);
    }
    let mut chain = chain + SampleTopP::new(task.top_p, 1) + SampleRandDistrib::new();
    let random = Box::new(rand::rngs::StdRng::seed_from_u64(0));
    let mut resources = SimpleSamplerResources::new(Some(random), None);
    by_row(task, move |row| {
        let mut logits = match task.top_k {
            Some(k) => Logits::try_from_iter_top_k(row.iter().copied(), k),
            None => Logits::try_from_iter(row.iter().copied()),
        }?;
        logits
            .sample_token(&mut resources, &mut chain)
            .map_err(|cause| anyhow!(cause))?
            .context("no token")
    })
}

/// It takes tensors, which are made beforehand.
fn candle(task: Task, rows: &[f32]) -> Result<Step<'static>> {
    let (p, temperature) = (task.top_p.into(), task.temperature.into());
    let sampling = match task.top_k {
        Some(k) => Sampling::TopKThenTopP { k, p, temperature },
        None => Sampling::TopP { p, temperature },
    };
    let mut processor = LogitsProcessor::from_sampling(0, sampling);
    let tensor = |row| candle_core::Tensor::new(row, &candle_core::Device::Cpu);
    let tensors = rows.chunks(task.vocab()).map(tensor).collect::<Result<Vec<_>, _>>()?;
    Ok(Box::new(move |_| tensors.iter().map(|row| Ok(processor.sample(row)?)).collect()))
}
