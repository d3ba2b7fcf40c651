//! `tokdraw bench`: each workload's step against one read of its logits.

use std::time::Duration;

use anyhow::{Error, Result};
use clap::builder::PossibleValuesParser;
use clap::value_parser;
use serde_json::json;
use tokdraw::{Dtype, limits};
use tokdraw_testkit::bench::{Bench, FloorForm, Measurement, time_first_token};
use tokdraw_testkit::workloads::{FEATURES, NAMES, Workload};
use tokdraw_testkit::{block_on, dtype_name, dtype_named};

use crate::backend::open_gpu;
use crate::output;

#[derive(clap::Args)]
pub struct Args {
    /// Workloads, with commas between them [default: all]
    #[arg(long, value_delimiter = ',', value_parser = PossibleValuesParser::new(NAMES.into_iter().chain(FEATURES)))]
    workload: Vec<String>,
    #[arg(long, default_value_t = 32, value_parser = value_parser!(u32).range(1..=i64::from(limits::ROWS)))]
    batch: u32,
    #[arg(long, default_value_t = 128_256, value_parser = value_parser!(u32).range(1..=i64::from(limits::VOCAB)))]
    vocab: u32,
    /// f32, f16 or bf16
    #[arg(long, default_value = "f32", value_parser = dtype_named)]
    dtype: Dtype,
    /// Tokens of history for the workloads that have one [default: 2048; 8192 for `dry` and `drafter`; 32768 for `long`]
    #[arg(long, value_parser = value_parser!(u32).range(..=250_000))]
    history: Option<u32>,
    /// Timed steps for each workload
    #[arg(long, default_value_t = 41, value_parser = value_parser!(u8).range(1..=101))]
    rounds: u8,
}

pub fn run(args: &Args, json: bool) -> Result<bool> {
    let context = open_gpu()?;
    let Args { batch, vocab, dtype, history, .. } = *args;
    if context.is_software() {
        output::notice(
            "This driver runs on the CPU: its ratios count passes and work, and are not GPU speed.",
        );
    }
    if !json {
        output::line(format_args!(
            "{}; batch {batch}, vocabulary {vocab}, {}",
            context.name(),
            dtype_name(dtype)
        ))?;
        output::line(
            "workload         step µs  spread   floor µs    GB/s  step/floor  record µs  dispatches  first token ms",
        )?;
    }
    let is_chosen =
        |name: &&str| args.workload.is_empty() || args.workload.iter().any(|chosen| chosen == name);
    let names = Vec::from_iter(NAMES.into_iter().chain(FEATURES).filter(is_chosen));
    let bar = output::progress(names.len() as u64, "workloads");
    let mut floors = FloorForm::ALL.to_vec();
    for name in names {
        let workload = Workload { name, batch, vocab, dtype, history };
        let first_token_us = block_on(time_first_token(&context, workload))?;
        let mut bench = block_on(Bench::new(&context, workload, &floors)).map_err(Error::msg)?;
        // All workloads have logits of one size, so the floor is tuned once.
        floors = vec![bench.floor_form()];
        let measured =
            block_on(bench.measure(args.rounds.into(), Duration::MAX)).map_err(Error::msg)?;
        let line = describe(&workload, &measured, first_token_us, json.then(|| context.name()));
        bar.suspend(|| output::line(line))?;
        bar.inc(1);
    }
    Ok(true)
}

/// JSON if the adapter's name is given, and else a row of the table.
fn describe(
    workload: &Workload,
    measured: &Measurement,
    first_token_us: f64,
    adapter: Option<String>,
) -> String {
    let Workload { name, batch, vocab, dtype, .. } = *workload;
    let Measurement {
        step_us,
        spread,
        floor_us,
        record_us,
        cached_step_us,
        dispatches,
        device_bytes,
    } = *measured;
    let rate = f64::from(batch) * f64::from(vocab * dtype.size()) / floor_us / 1e3;
    if adapter.is_some() {
        let line = json!({
            "workload": name, "batch": batch, "vocab": vocab, "dtype": dtype_name(dtype),
            "adapter": adapter, "step_us": step_us, "floor_us": floor_us, "record_us": record_us,
            "dispatches": dispatches, "spread": spread, "floor_gb_s": rate,
            "cached_step_us": cached_step_us, "device_bytes": device_bytes,
            "first_token_us": first_token_us,
        });
        return line.to_string();
    }
    let (percent, ratio, first) = (100.0 * spread, step_us / floor_us, first_token_us / 1e3);
    let cached =
        cached_step_us.map_or(String::new(), |time| format!("  ({time:.1} µs from cache)"));
    format!(
        "{name:<14}{step_us:>10.1}{percent:>7.0}%{floor_us:>11.1}{rate:>8.1}{ratio:>12.2}{record_us:>11.1}{dispatches:>12}{first:>16.0}{cached}"
    )
}
