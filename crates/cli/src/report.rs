//! `tokdraw report`: whether a GPU gives the right bits, and how fast, as Markdown and JSON.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context as _, Error, Result};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::value_parser;
use indicatif::ProgressBar;
use serde_json::{Value, json};
use tokdraw::{Config, Logits, Sampler, limits, wgpu};
use tokdraw_testkit::bench::{Bench, FloorForm, time_first_token};
use tokdraw_testkit::block_on;
use tokdraw_testkit::context::Context;
use tokdraw_testkit::verify::{DIGESTS, Verification};
use tokdraw_testkit::workloads::{NAMES, Workload};

use crate::backend::open_gpu;
use crate::output;

/// The version of the JSON's fields.
const FORMAT: u32 = 1;
const ROUNDS: usize = 15;
const READBACK_ROUNDS: usize = 3;
/// A slow adapter gets fewer rounds, so that the 60 usual measurements end within minutes.
const PATIENCE: Duration = Duration::from_millis(500);

#[derive(clap::Args)]
pub struct Args {
    /// The report goes to this path with .md and with .json added
    #[arg(long, value_name = "PATH", default_value = "tokdraw-report")]
    out: PathBuf,
    /// Rows for `verify`
    #[arg(long, default_value = "2000", value_parser = PossibleValuesParser::new(["200", "1000", "2000"]).try_map(|rows| rows.parse::<u32>()))]
    rows: u32,
    /// Workloads, with commas between them [default: all]
    #[arg(long, value_delimiter = ',', value_parser = PossibleValuesParser::new(NAMES))]
    workload: Vec<String>,
    /// Batches, with commas between them
    #[arg(long, value_delimiter = ',', default_value = "1,8,32,128", value_parser = value_parser!(u32).range(1..=i64::from(limits::ROWS)))]
    batch: Vec<u32>,
}

/// Returns whether every check passed. A failed one is part of the report.
pub fn run(args: &Args, json: bool) -> Result<bool> {
    let write = |extension: &str, text: &str| {
        let mut path = args.out.clone().into_os_string();
        path.push(extension);
        let shown = format!("{path:?}");
        std::fs::write(path, text).with_context(|| format!("cannot write {shown}")).map(|()| shown)
    };
    let context = open_gpu()?;
    let is_chosen =
        |name: &&str| args.workload.is_empty() || args.workload.iter().any(|chosen| chosen == name);
    let names = Vec::from_iter(NAMES.into_iter().filter(is_chosen));
    let parts = 2 + names.len() * args.batch.len();
    let bar = output::progress(parts as u64, "compiling");
    let compiling = compile_times(&context)?;
    bar.inc(1);
    let verified = verify(&context, args.rows, &bar)?;
    bar.inc(1);
    let mut steps = Vec::new();
    for &batch in &args.batch {
        let mut floors = FloorForm::ALL.to_vec();
        for &name in &names {
            bar.set_message(format!("{name}, batch {batch}"));
            let timed = time(&context, Workload { batch, ..Workload::new(name) }, &mut floors);
            let mut line = timed.unwrap_or_else(|error| json!({"error": error.to_string()}));
            (line["workload"], line["batch"]) = (name.into(), batch.into());
            steps.push(line);
            bar.inc(1);
        }
    }
    drop(bar);

    let passed = verified["passed"] == true && steps.iter().all(|step| step["error"].is_null());
    let wgpu::AdapterInfo { name, backend, driver, driver_info, device_type, .. } = &context.info;
    let report = json!({
        "format": FORMAT, "tokdraw": env!("CARGO_PKG_VERSION"), "os": std::env::consts::OS,
        "adapter": name, "backend": format!("{backend:?}"), "driver": format!("{driver} {driver_info}").trim(),
        "is_software": *device_type == wgpu::DeviceType::Cpu,
        "timestamps": context.device.features().contains(wgpu::Features::TIMESTAMP_QUERY),
        "verify": verified, "compiling": compiling, "steps": steps,
    });
    let page = markdown(&report);
    output::line(if json { report.to_string() } else { page.clone() })?;
    let written = [write(".md", &page)?, write(".json", &format!("{report:#}\n"))?];
    output::notice(format_args!("Wrote {}", written.join(" and ")));
    Ok(passed)
}

/// First of all, since the driver may keep what it has compiled.
fn compile_times(context: &Context) -> Result<Value> {
    let first_token_us = time_first_token(context, Workload::new("chat"))?;
    let sampler = Sampler::new(&context.device, &context.queue, Config::new(4))?;
    let warmer = sampler.warmer(Logits::f32(&context.upload(&[0f32; 4])))?;
    let (kernels, start) = (warmer.remaining(), Instant::now());
    warmer.warm_all();
    let warm_all_us = start.elapsed().as_secs_f64() * 1e6;
    Ok(json!({"first_token_us": first_token_us, "kernels": kernels, "warm_all_us": warm_all_us}))
}

fn verify(context: &Context, rows: u32, bar: &ProgressBar) -> Result<Value> {
    let mut check = Verification::new(rows, 0, None);
    while !check.is_done() {
        bar.set_message(format!("verify, row {} of {rows}", check.rows));
        block_on(check.advance(context))?;
    }
    let expected = DIGESTS.iter().find(|(count, _)| *count == rows).map(|(_, digest)| *digest);
    Ok(json!({
        "rows": rows, "mismatches": check.mismatches, "digest": check.digest(), "expected": expected,
        "passed": check.mismatches == 0 && expected == Some(&*check.digest()),
    }))
}

/// Leaves in `floors` the fastest, which serves the other workloads of this size.
fn time(context: &Context, workload: Workload, floors: &mut Vec<FloorForm>) -> Result<Value> {
    let mut bench = Bench::new(context, workload, floors).map_err(Error::msg)?;
    *floors = vec![bench.floor_form()];
    let measured = bench.measure(ROUNDS, PATIENCE).map_err(Error::msg)?;
    Ok(json!({
        "step_us": measured.step_us, "spread": measured.spread, "floor_us": measured.floor_us,
        "readback_us": bench.time_readback(READBACK_ROUNDS)?, "dispatches": measured.dispatches,
    }))
}

/// A string as Markdown that shows just its text, on one line.
fn text(value: &Value) -> String {
    let escape = |letter: char| match letter {
        _ if letter.is_control() => " ".into(),
        _ if "\\`*_[]<>|&#~!".contains(letter) => format!("\\{letter}"),
        _ => letter.to_string(),
    };
    value.as_str().unwrap_or_default().chars().map(escape).collect()
}

fn markdown(report: &Value) -> String {
    let number = |value: &Value| value.as_f64().unwrap_or(f64::NAN);
    let [version, os, adapter, backend, driver] =
        ["tokdraw", "os", "adapter", "backend", "driver"].map(|field| text(&report[field]));
    let (verified, compiling) = (&report["verify"], &report["compiling"]);
    let verdict = if verified["passed"] == true { "passed" } else { "**FAILED**" };
    let clock = if report["timestamps"] == true { "GPU's" } else { "host's" };
    let caveat = if report["is_software"] == true { " This driver runs on the CPU." } else { "" };
    let mut lines = vec![
        format!("# tokdraw {version} on {adapter}\n\n{backend}, {driver}, on {os}.{caveat}\n"),
        format!(
            "- `verify` {verdict}: {} rows, {} mismatches, digest {}, expected {}",
            verified["rows"],
            verified["mismatches"],
            text(&verified["digest"]),
            text(&verified["expected"])
        ),
        format!(
            "- First token of `chat`: {:.2} s. Warming all {} kernels: {:.2} s.\n",
            number(&compiling["first_token_us"]) / 1e6,
            compiling["kernels"],
            number(&compiling["warm_all_us"]) / 1e6
        ),
        format!(
            "Microseconds for 128,256 f32 logits a row. Steps and floors are by the {clock} clock.\n"
        ),
        "| Workload | Batch | Step | Floor | Step / floor | Readback and CPU sampler |".into(),
        "|---|---|---|---|---|---|".into(),
    ];
    for step in report["steps"].as_array().into_iter().flatten() {
        let [time, floor, readback] =
            ["step_us", "floor_us", "readback_us"].map(|field| number(&step[field]));
        let cells = match &step["error"] {
            Value::Null => format!("{time:.1} | {floor:.1} | {:.2} | {readback:.0}", time / floor),
            error => format!("**FAILED**: {} | | |", text(error)),
        };
        lines.push(format!("| {} | {} | {cells} |", text(&step["workload"]), step["batch"]));
    }
    lines.join("\n") + "\n"
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_driver_s_name_and_an_error_stay_text() {
        let step = json!({"workload": "chat", "batch": 1, "error": "a|b\n# c"});
        let page = markdown(&json!({"adapter": "<img src=x> *A*\u{1b}[2J", "steps": [step]}));
        assert!(page.contains(r"\<img src=x\> \*A\* \[2J"), "{page}");
        assert!(page.contains(r"| chat | 1 | **FAILED**: a\|b \# c | | | |"), "{page}");
    }
}
