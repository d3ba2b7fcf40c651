//! The host's costs, as JSON lines: creating a sampler, recording a step of 128 sequences, and churn.

use std::time::Instant;

use anyhow::{Error, Result};
use serde_json::json;
use tokdraw::{Array, Config, Logits, Params, Sampler, StepIo, wgpu};
use tokdraw_testkit::bench::quantile;
use tokdraw_testkit::block_on;
use tokdraw_testkit::context::Context;
use tokdraw_testkit::workloads::Workload;

const BATCH: u32 = 128;
/// Steps in one submission, as a runtime that does not wait records them.
const RUN: usize = 16;

fn microseconds<T>(work: impl FnOnce() -> tokdraw::Result<T>) -> Result<(T, f64)> {
    let start = Instant::now();
    Ok((work()?, start.elapsed().as_secs_f64() * 1e6))
}

fn creation(context: &Context, logits: Logits<wgpu::Buffer>, workload: Workload) -> Result<()> {
    let config = Config::new(workload.vocab).max_sequences(BATCH);
    let (mut sampler, create_us) =
        microseconds(|| Sampler::new(&context.device, &context.queue, config))?;
    let params = workload.params(0);
    let ((), first_step_us) = microseconds(|| {
        let sequence = sampler.add(params, &[])?;
        context
            .submit(|encoder| sampler.encode(encoder, logits, &[sequence]))?
            .read_blocking()
            .map(drop)
    })?;
    let line = json!({
        "measure": "creation", "workload": workload.name, "create_us": create_us,
        "first_step_us": first_step_us, "kernels": sampler.compiled_kernels(), "device_bytes": sampler.device_bytes(),
    });
    println!("{line}");
    Ok(())
}

/// Every fourth step has a changed batch: its first sequence has left, so that all others move up a
/// row, and a new one has joined.
fn recording(
    context: &Context,
    logits: Logits<wgpu::Buffer>,
    workload: Workload,
    reads_back: bool,
) -> Result<()> {
    let mut sampler = context.sampler(workload.config())?;
    let requests =
        Vec::from_iter((0..BATCH).map(|row| (workload.params(row), workload.generated(row))));
    let add =
        |sampler: &mut Sampler, row: usize| sampler.add(requests[row].0.clone(), &requests[row].1);
    let mut batch = (0..requests.len())
        .map(|row| add(&mut sampler, row))
        .collect::<tokdraw::Result<Vec<_>>>()?;
    let tokens = context.upload(&[0u32; BATCH as usize]);
    let io = StepIo::new(logits).tokens(Array::new(&tokens));
    let [mut calls, mut wholes] = [const { [const { Vec::new() }; 4] }; 2];
    for _ in 0..12 {
        let mut recorded = Vec::new();
        for step in 0..RUN {
            if step % 4 == 1 {
                sampler.remove(batch.remove(0))?;
                batch.push(add(&mut sampler, step)?);
            }
            let (call, whole) = microseconds(|| {
                let mut encoder = context.encoder();
                let call = microseconds(|| {
                    if reads_back {
                        sampler.encode(&mut encoder, io, &batch).map(drop)
                    } else {
                        sampler.encode_on_device(&mut encoder, io, &batch)
                    }
                });
                recorded.push(encoder.finish());
                Ok(call)
            })?;
            calls[step % 4].push(call?.1);
            wholes[step % 4].push(whole);
        }
        context.queue.submit(recorded);
        context.wait();
    }
    let [[changed_call, call], [changed, steady]] =
        [calls, wholes].map(|times| [1, 3].map(|step| quantile(&times[step], 0.5)));
    let line = json!({
        "measure": "recording", "workload": workload.name,
        "call": if reads_back { "`encode`" } else { "`encode_on_device`" },
        "record_us": steady, "changed_record_us": changed,
        "call_us": call, "changed_call_us": changed_call,
    });
    println!("{line}");
    Ok(())
}

/// Removing every other sequence, which leaves the pools in pieces, and adding as many again.
fn churn(context: &Context, count: u32) -> Result<()> {
    let mut sampler = context.sampler(Config::new(128_256).max_sequences(count))?;
    let params = |index: u32| Params::new().stop_tokens(0..1 + index % 7).seed(0);
    let all = (0..count).map(|index| sampler.add(params(index), &[index]));
    let (mut all, mut times) = (all.collect::<tokdraw::Result<Vec<_>>>()?, Vec::new());
    for _ in 0..9 {
        context.submit(|encoder| sampler.flush(encoder))?;
        context.wait();
        let ((), time) = microseconds(|| {
            all.iter().step_by(2).try_for_each(|&sequence| sampler.remove(sequence))?;
            for (index, sequence) in (0..).zip(all.iter_mut().step_by(2)) {
                *sequence = sampler.add(params(index), &[index])?;
            }
            Ok(())
        })?;
        times.push(time);
    }
    println!(
        "{}",
        json!({"measure": "churn", "sequences": count, "churn_us": quantile(&times, 0.5)})
    );
    Ok(())
}

fn main() -> Result<()> {
    let context = block_on(Context::open()).map_err(Error::msg)?;
    let workloads = ["greedy", "chat", "penalties"]
        .map(|name| Workload { batch: BATCH, ..Workload::new(name) });
    let buffer = context.upload(workloads[0].logits().bytes());
    for workload in workloads {
        creation(&context, Logits::f32(&buffer), workload)?;
        for reads_back in [true, false] {
            recording(&context, Logits::f32(&buffer), workload, reads_back)?;
        }
    }
    [1600, 16_000].into_iter().try_for_each(|count| churn(&context, count))
}
