//! Times tokdraw beside other samplers, on the same rows and parameters, alternately in one run.
//! Writes a line of JSON for each. `scripts/performance` runs it.
//!
//! `LIBLLAMA cpu` times the CPU samplers, and `LIBLLAMA device` also the ways from a GPU tensor.

mod cpu;
mod device;
mod llama;

use std::collections::HashSet;
use std::path::Path;
use std::time::Instant;

use anyhow::{Context, Result, bail, ensure};
use serde_json::json;
use tokdraw::{Config, Draw, HostLogits, Params, ReferenceSampler};
use tokdraw_testkit::workloads::Workload;

const BATCH: u32 = 32;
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

    fn rows(&self) -> Vec<f32> {
        let logits = self.workload.logits();
        (0..logits.rows()).flat_map(|row| logits.values(row)).collect()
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

fn check_inside(peer: &str, tokens: &[u32], plausible: &[HashSet<u32>]) -> Result<()> {
    let inside = tokens.iter().zip(plausible).filter(|(token, kept)| kept.contains(token));
    ensure!(inside.count() == plausible.len(), "{peer} drew a token from outside the cut");
    Ok(())
}

/// Prints each peer's median time for a step, after a round of warm-up, and returns them.
fn compare(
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
            check_inside(name, &tokens, &plausible)?;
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

fn tasks(batch: u32) -> [Task; 2] {
    let [chat, nucleus] = ["chat", "nucleus"].map(|name| Workload { batch, ..Workload::new(name) });
    [
        Task { workload: chat, temperature: 0.7, top_k: Some(50), top_p: 0.9 },
        Task { workload: nucleus, temperature: 1.0, top_k: None, top_p: 0.95 },
    ]
}

fn time_all(library: &Path, gpu: Option<device::Gpu>) -> Result<()> {
    ensure!(std::env::var("RAYON_NUM_THREADS").as_deref() == Ok("1"), "set RAYON_NUM_THREADS=1");
    let llama = llama::Llama::load(library)?;
    for task in tasks(BATCH) {
        let rows = task.rows();
        let mut on_cpu = cpu::samplers(task, &rows, &llama)?;
        let times = compare("cpu", task, &rows, &mut on_cpu, CPU_ROUNDS)?;
        let Some(gpu) = &gpu else { continue };
        // Ours is the first.
        let fastest =
            (1..times.len()).min_by(|&a, &b| times[a].total_cmp(&times[b])).context("no peer")?;
        let after_readback = vec![on_cpu.swap_remove(fastest), on_cpu.swap_remove(0)];
        let mut on_device = gpu.samplers(task, &rows, after_readback)?;
        compare("device", task, &rows, &mut on_device, DEVICE_ROUNDS)?;
    }
    Ok(())
}

fn main() -> Result<()> {
    let arguments = Vec::from_iter(std::env::args().skip(1));
    match Vec::from_iter(arguments.iter().map(String::as_str))[..] {
        [library, "cpu"] => time_all(library.as_ref(), None),
        [library, "device"] => time_all(library.as_ref(), Some(device::Gpu::open()?)),
        _ => bail!("give LIBLLAMA cpu or LIBLLAMA device"),
    }
}
