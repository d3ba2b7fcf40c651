//! Whether a GPU gives the right bits, and how fast, as JSON. The command line and the page both make it.

use std::collections::HashMap;

use serde_json::{Value, json};
use tokdraw::{Config, Logits, Result, Sampler, wgpu};
use web_time::{Duration, Instant};

use crate::bench::{Bench, FloorForm, Timer, time_first_token};
use crate::context::Context;
use crate::verify::{DIGESTS, Verification};
use crate::workloads::Workload;

/// The version of the JSON's fields.
const FORMAT: u32 = 1;
const ROUNDS: usize = 15;
const READBACK_ROUNDS: usize = 3;
/// A slow adapter gets fewer rounds of each measurement.
const PATIENCE: Duration = Duration::from_millis(500);

pub struct Scope {
    /// Rows for `verify`.
    pub rows: u32,
    pub workloads: Vec<&'static str>,
    pub batches: Vec<u32>,
    /// What would go past this is left out.
    pub time: Duration,
}

/// A failed check is part of the report. `progress` is told each part that begins.
pub async fn report(context: &Context, scope: &Scope, progress: &dyn Fn(String)) -> Result<Value> {
    let start = Instant::now();
    progress("compiling".into());
    let compiling = compile_times(context, scope.time / 60).await?;
    let verified = verify(context, scope.rows, start + scope.time / 2, progress).await?;

    // If time runs out, `chat` has had every batch, and the others their smallest.
    let mut waiting = Vec::new();
    for &batch in &scope.batches {
        waiting
            .extend(scope.workloads.iter().map(|&name| Workload { batch, ..Workload::new(name) }));
    }
    waiting.sort_by_key(|workload| workload.name != "chat");
    let (mut steps, mut floors, mut longest) = (Vec::new(), HashMap::new(), scope.time / 20);
    for &workload @ Workload { name, batch, .. } in &waiting {
        if start.elapsed() + 2 * longest > scope.time {
            break;
        }
        progress(format!("{name}, batch {batch}"));
        let (begun, forms) =
            (Instant::now(), floors.entry(batch).or_insert(FloorForm::ALL.to_vec()));
        let mut line =
            time(context, workload, forms).await.unwrap_or_else(|error| json!({"error": error}));
        (line["workload"], line["batch"]) = (name.into(), batch.into());
        steps.push(line);
        longest = longest.max(begun.elapsed());
    }
    steps.sort_by_key(|step| step["batch"].as_u64());

    let wgpu::AdapterInfo { name, backend, driver, driver_info, .. } = &context.info;
    Ok(json!({
        "format": FORMAT, "tokdraw": env!("CARGO_PKG_VERSION"),
        "os": if cfg!(target_family = "wasm") { "a browser" } else { std::env::consts::OS },
        "adapter": name, "backend": format!("{backend:?}"), "driver": format!("{driver} {driver_info}").trim(),
        "is_software": context.is_software(), "timestamps": Timer::has_timestamps(context),
        "verify": verified, "compiling": compiling, "left_out": waiting.len() - steps.len(), "steps": steps,
    }))
}

/// First of all, since the driver may keep what it has compiled. Past `patience`, the first token's kernels must do.
async fn compile_times(context: &Context, patience: Duration) -> Result<Value> {
    let first_token_us = time_first_token(context, Workload::new("chat")).await?;
    let sampler = Sampler::new(&context.device, &context.queue, Config::new(4))?;
    let warmer = sampler.warmer(Logits::f32(&context.upload(&[0f32; 4])))?;
    let (kernels, start) = (warmer.remaining(), Instant::now());
    let mut warm_all_us = None;
    if first_token_us < patience.as_secs_f64() * 1e6 {
        warmer.warm_all();
        context.finish().await;
        warm_all_us = Some(start.elapsed().as_secs_f64() * 1e6);
    }
    Ok(json!({"first_token_us": first_token_us, "kernels": kernels, "warm_all_us": warm_all_us}))
}

/// A run that is cut short has no digest to expect, but its rows are still compared with the reference.
async fn verify(
    context: &Context,
    rows: u32,
    end: Instant,
    progress: &dyn Fn(String),
) -> Result<Value> {
    let mut check = Verification::new(rows, 0, None);
    while !check.is_done() && (check.rows == 0 || Instant::now() < end) {
        progress(format!("verify, row {} of {rows}", check.rows));
        check.advance(context).await?;
    }
    let expected = DIGESTS
        .iter()
        .find(|(count, _)| *count == rows && check.is_done())
        .map(|(_, digest)| *digest);
    Ok(json!({
        "rows": check.rows, "mismatches": check.mismatches, "digest": check.digest(), "expected": expected,
        "passed": check.mismatches == 0 && expected.is_none_or(|expected| expected == check.digest()),
    }))
}

/// Leaves in `floors` the fastest, which serves the other workloads of this size.
async fn time(
    context: &Context,
    workload: Workload,
    floors: &mut Vec<FloorForm>,
) -> Result<Value, String> {
    let mut bench = Bench::new(context, workload, floors).await?;
    *floors = vec![bench.floor_form()];
    let measured = bench.measure(ROUNDS, PATIENCE).await?;
    let readback_us =
        bench.time_readback(READBACK_ROUNDS).await.map_err(|error| error.to_string())?;
    Ok(json!({
        "step_us": measured.step_us, "spread": measured.spread, "floor_us": measured.floor_us,
        "readback_us": readback_us, "dispatches": measured.dispatches,
    }))
}
