//! A step of top-p by a sort of the whole vocabulary, as WebLLM does it, and then tokdraw's on the same
//! rows. Each is a submission, for the meter to count. `BATCH` gives the rows.

use anyhow::{Result, ensure};
use tokdraw::{Logits, wgpu};
use tokdraw_testkit::block_on;
use tokdraw_testkit::context::Context;
use tokdraw_testkit::workloads::Workload;

/// The tokens that one workgroup takes, as in the kernel.
const PART: u32 = 1024;

fn by_sorting(
    context: &Context,
    logits: &wgpu::Buffer,
    Workload { vocab, batch, .. }: Workload,
) -> Vec<u32> {
    let width = vocab.next_power_of_two();
    let others = [4 * width, 2 * width / PART, 1]
        .map(|words| context.upload(&vec![0u32; (words * batch) as usize]));
    let merges = (PART.ilog2()..width.ilog2()).map(|bits| (2, 1 << bits));
    let passes = [(0, PART), (1, PART)].into_iter().chain(merges).chain([(3, PART), (4, PART)]);
    context.submit(|encoder| {
        let mut pass = encoder.begin_compute_pass(&Default::default());
        for (kind, run) in passes {
            let sizes = format!("const PASS = {kind}u; const RUN = {run}u; const VOCAB = {vocab}u; const WIDTH = {width}u;");
            let pipeline = context.pipeline(sizes + include_str!("sorting.wgsl"));
            let entry = |(binding, buffer)| wgpu::BindGroupEntry { binding, resource: wgpu::Buffer::as_entire_binding(buffer) };
            let entries = &Vec::from_iter((0..).zip([logits].into_iter().chain(&others)).map(entry));
            let layout = &pipeline.get_bind_group_layout(0);
            let group = context.device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries });
            pass.set_pipeline(&pipeline);
            pass.set_bind_group(0, &group, &[]);
            pass.dispatch_workgroups(if kind == 4 { 1 } else { width / PART }, batch, 1);
        }
    });
    context.download(&others[2])
}

fn main() -> Result<()> {
    let batch = std::env::var("BATCH").map_or(Ok(1), |rows| rows.parse())?;
    let context = block_on(Context::open()).map_err(anyhow::Error::msg)?;
    let workload = Workload { batch, ..Workload::new("nucleus") };
    let logits = workload.logits();
    let buffer = context.upload(logits.bytes());
    for (row, token) in (0..).zip(by_sorting(&context, &buffer, workload)) {
        let weights = Vec::from_iter(logits.values(row).map(|logit| f64::from(logit).exp()));
        let (own, total) = (weights[token as usize], weights.iter().sum::<f64>());
        let above = weights.iter().filter(|&&weight| weight > own).sum::<f64>() / total;
        ensure!(
            (above - 1e-3..above + own / total + 1e-3).contains(&0.475),
            "row {row} is not sorted"
        );
    }
    let mut sampler = context.sampler(workload.config())?;
    let sequences: Result<Vec<_>, _> =
        (0..batch).map(|row| sampler.add(workload.params(row), &[])).collect();
    let sequences = sequences?;
    // The second step is a steady one.
    for _ in 0..2 {
        context
            .submit(|encoder| sampler.encode(encoder, Logits::f32(&buffer), &sequences))?
            .read_blocking()?;
    }
    Ok(())
}
