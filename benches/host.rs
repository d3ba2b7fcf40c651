//! The host's costs, as JSON lines: creating a sampler, and recording a step of 128 sequences.

use std::time::Instant;

use anyhow::{Error, Result};
use serde_json::json;
use tokdraw::devtools::bench::quantile;
use tokdraw::devtools::block_on;
use tokdraw::devtools::v31::context::Context;
use tokdraw::devtools::workloads::Workload;
use tokdraw::{Array, Config, Logits, Sampler, StepIo, wgpu};

const BATCH: u32 = 128;
/// Steps in one encoder, as a runtime that does not wait records them.
const RUN: usize = 8;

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

fn recording(context: &Context, logits: Logits<wgpu::Buffer>, workload: Workload) -> Result<()> {
    let mut sampler = context.sampler(workload.config())?;
    let sequences =
        (0..BATCH).map(|row| sampler.add(workload.params(row), &workload.generated(row)));
    let sequences = sequences.collect::<tokdraw::Result<Vec<_>>>()?;
    let tokens = context.upload(&[0u32; BATCH as usize]);
    let io = StepIo::new(logits).tokens(Array::new(&tokens));
    let reversed = Vec::from_iter(sequences.iter().rev().copied());
    let [mut steady, mut changed] = [const { Vec::new() }; 2];
    for _ in 0..9 {
        let mut encoder = context.encoder();
        let mut pass = encoder.begin_compute_pass(&Default::default());
        sampler.encode_in_pass(&mut pass, io, &sequences)?;
        for step in 1..RUN {
            let (batch, times) = match RUN - step {
                1 => (&sequences, &mut changed),
                2 => (&reversed, &mut changed),
                _ => (&sequences, &mut steady),
            };
            times.push(microseconds(|| sampler.encode_in_pass(&mut pass, io, batch))?.1);
        }
        drop(pass);
        context.queue.submit([encoder.finish()]);
        context.wait();
    }
    // One step to a submission, with the caches as the device's last step left them.
    let mut submitted = [const { Vec::new() }; 2];
    for step in 0..60 {
        let batch = [&reversed, &sequences][step / 2 % 2];
        let submit = || context.submit(|encoder| sampler.encode_on_device(encoder, io, batch));
        submitted[step % 2].push(microseconds(submit)?.1);
        context.wait();
    }
    let line = json!({
        "measure": "recording", "workload": workload.name, "record_us": quantile(&steady, 0.5),
        "changed_record_us": quantile(&changed, 0.5),
        "submit_us": quantile(&submitted[1], 0.5), "changed_submit_us": quantile(&submitted[0], 0.5),
    });
    println!("{line}");
    Ok(())
}

fn main() -> Result<()> {
    let context = block_on(Context::open()).map_err(Error::msg)?;
    let workloads = ["greedy", "chat", "penalties"]
        .map(|name| Workload { batch: BATCH, ..Workload::new(name) });
    let buffer = context.upload(workloads[0].logits().bytes());
    for workload in workloads {
        creation(&context, Logits::f32(&buffer), workload)?;
        recording(&context, Logits::f32(&buffer), workload)?;
    }
    Ok(())
}
