//! `tokdraw report`: whether a GPU gives the right bits, and how fast, as Markdown and JSON.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context as _, Result};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::value_parser;
use serde_json::Value;
use tokdraw::limits;
use tokdraw_testkit::block_on;
use tokdraw_testkit::report::{Scope, report};
use tokdraw_testkit::workloads::NAMES;

use crate::backend::open_gpu;
use crate::output;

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
    /// The time that it may take. A slow adapter gets a shorter report
    #[arg(long, default_value_t = 300)]
    seconds: u32,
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
    let scope = Scope {
        rows: args.rows,
        workloads: NAMES.into_iter().filter(is_chosen).collect(),
        batches: args.batch.clone(),
        time: Duration::from_secs(args.seconds.into()),
    };
    let bar = output::progress(args.seconds.into(), "");
    let progress = |part: String| {
        bar.set_message(part);
        bar.set_position(bar.elapsed().as_secs());
    };
    let report = block_on(report(&context, &scope, &progress))?;
    drop(bar);

    let mut steps = report["steps"].as_array().into_iter().flatten();
    let passed = report["verify"]["passed"] == true && steps.all(|step| step["error"].is_null());
    let page = markdown(&report);
    output::line(if json { report.to_string() } else { page.clone() })?;
    let written = [write(".md", &page)?, write(".json", &format!("{report:#}\n"))?];
    output::notice(format_args!("Wrote {}", written.join(" and ")));
    Ok(passed)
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
            verified["expected"].as_str().unwrap_or("none, since time ran out")
        ),
        format!(
            "- First token of `chat`: {:.2} s. Warming all {} kernels: {}.\n",
            number(&compiling["first_token_us"]) / 1e6,
            compiling["kernels"],
            compiling["warm_all_us"]
                .as_f64()
                .map_or("left out".into(), |us| format!("{:.2} s", us / 1e6))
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
    if let Some(count @ 1..) = report["left_out"].as_u64() {
        lines.push(format!("\n{count} measurements were left out for lack of time."));
    }
    lines.join("\n") + "\n"
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_driver_s_name_and_an_error_stay_text() {
        let step = json!({"workload": "chat", "batch": 1, "error": "a|b\n# c"});
        let page = markdown(&json!({"adapter": "<img src=x> *A*\u{1b}[2J", "steps": [step]}));
        assert!(page.contains(r"\<img src=x\> \*A\* \[2J"), "{page}");
        assert!(page.contains(r"| chat | 1 | **FAILED**: a\|b \# c | | | |"), "{page}");
    }
}
