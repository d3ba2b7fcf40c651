//! Times tokdraw beside other samplers, on the same rows and parameters, taking turns in one run.
//! Writes a line of JSON for each. `scripts/performance` runs it.

mod cpu;
mod device;
mod llama;

use std::collections::HashSet;
use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use serde_json::json;
use tokdraw::devtools::workloads::Workload;
use tokdraw::{Config, Draw, HostLogits, Params, ReferenceSampler};

const CPU_ROUNDS: usize = 15;
const DEVICE_ROUNDS: usize = 5;

/// A workload in the terms that every peer has.
#[derive(Clone, Copy)]
struct Task {
    workload: Workload,
    temperature: f32,
    top_k: Option<usize>,
    top_p: f32,
}

impl Task {
    fn vocab(&self) -> usize {
        self.workload.vocab as usize
    }

    /// The tokens that a right sampler can draw from each row, with room for float rounding and for
    /// peers that take top-p's mass before top-k or the temperature.
    fn plausible(&self, rows: &[f32]) -> Result<Vec<HashSet<u32>>> {
        let params = match self.top_k {
            Some(k) => Params::new().top_k(k as u32 + 5),
            None => Params::new().temperature(self.temperature).top_p(self.top_p + 0.005),
        };
        let mut sampler = ReferenceSampler::new(Config::new(self.workload.vocab))?;
        let draw = Draw::new(sampler.add(params, &[])?).distribution();
        let kept = |row| {
            let listed = &sampler.step(HostLogits::f32(row), &[draw])?[0].distributions[0];
            Ok(listed.iter().map(|kept| kept.token).collect())
        };
        rows.chunks(self.vocab()).map(kept).collect()
    }
}

/// Draws a token from each row. It may overwrite them.
type Step<'a> = Box<dyn FnMut(&mut [f32]) -> Result<Vec<u32>> + 'a>;

/// Prints each peer's median time for a step, after a round of warm-up, and returns them.
fn race(
    place: &str,
    task: Task,
    rows: &[f32],
    peers: &mut [(String, Step)],
    rounds: usize,
) -> Result<Vec<f64>> {
    let (plausible, mut copy) = (task.plausible(rows)?, rows.to_vec());
    let mut times = vec![Vec::new(); peers.len()];
    for _ in 0..=rounds {
        for ((name, step), times) in peers.iter_mut().zip(&mut times) {
            copy.copy_from_slice(rows);
            let start = Instant::now();
            let tokens = step(&mut copy)?;
            times.push(start.elapsed().as_secs_f64() * 1e6);
            let inside = tokens.iter().zip(&plausible).filter(|(token, kept)| kept.contains(token));
            ensure!(inside.count() == plausible.len(), "{name} drew a token from outside the cut");
        }
    }
    let Workload { name: workload, batch, .. } = task.workload;
    let report = |((peer, _), mut times): (&(String, Step), Vec<f64>)| {
        times[1..].sort_by(f64::total_cmp);
        let step_us = times[1 + rounds / 2];
        println!(
            "{}",
            json!({"measure": place, "peer": peer, "workload": workload, "batch": batch, "step_us": step_us})
        );
        step_us
    };
    Ok(peers.iter().zip(times).map(report).collect())
}

fn main() -> Result<()> {
    let library = PathBuf::from(std::env::args_os().nth(1).context("give the path of libllama")?);
    ensure!(std::env::var("RAYON_NUM_THREADS").as_deref() == Ok("1"), "set RAYON_NUM_THREADS=1");
    let (llama, gpu) = (llama::Llama::load(&library)?, device::Gpu::open()?);
    for task in [
        Task { workload: Workload::new("chat"), temperature: 0.7, top_k: Some(50), top_p: 0.9 },
        Task { workload: Workload::new("nucleus"), temperature: 1.0, top_k: None, top_p: 0.95 },
    ] {
        let logits = task.workload.logits();
        let rows = Vec::from_iter((0..logits.rows()).flat_map(|row| logits.values(row)));
        let mut on_cpu = cpu::samplers(task, &rows, &llama)?;
        let times = race("cpu", task, &rows, &mut on_cpu, CPU_ROUNDS)?;
        // Ours is the first.
        let fastest =
            (1..times.len()).min_by(|&a, &b| times[a].total_cmp(&times[b])).context("no peer")?;
        let after_readback = [on_cpu.swap_remove(fastest), on_cpu.swap_remove(0)];
        race(
            "device",
            task,
            &rows,
            &mut gpu.samplers(task, &rows, after_readback)?,
            DEVICE_ROUNDS,
        )?;
    }
    Ok(())
}
