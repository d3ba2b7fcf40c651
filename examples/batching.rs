//! Continuous batching with admission, preemption and cancelling, written once for a GPU and a CPU.
//! The host never waits for the latest step. One row of logits stands in for the model.

use std::collections::{BTreeMap, VecDeque};

use tokdraw::*;
use wgpu::util::DeviceExt;

fn serve<S: TokenSampler>(
    mut sampler: S,
    mut run: impl FnMut(&mut S, &[Draw], &[u32]) -> Result<S::Pending<Vec<Outcome>>>,
) -> Result<()> {
    let mut waiting = VecDeque::from_iter((0..10).map(|client| (client, Vec::new())));
    let (mut batch, mut steps, mut tick) = (BTreeMap::new(), VecDeque::new(), 0);
    while waiting.len() + batch.len() > 0 {
        while let (Some((client, text)), 1..) = (waiting.front(), sampler.room().sequences) {
            let params = Params::new().stop_tokens([99]).max_tokens(20).seed(*client as u64);
            let sequence = match sampler.admit(params, &[*client]) {
                Err(Error::Full { .. }) => break,
                admitted => admitted?,
            };
            sampler.append(sequence, text)?;
            batch.extend(waiting.pop_front().map(|request| (sequence, request)));
        }
        let draws = batch.iter().map(|(&it, (id, _))| Draw::new(it).slot(*id).skip_on_error());
        steps.push_back(run(&mut sampler, &Vec::from_iter(draws), &vec![0; batch.len()])?);
        for step in steps.drain(..steps.len().saturating_sub(3)) {
            for outcome in step.read_blocking()? {
                let sequence = outcome.sequence().filter(|_| !sampler.is_stale(&outcome));
                let Some(sequence) = sequence else { continue };
                batch.entry(sequence).and_modify(|(_, text)| text.extend(&outcome.tokens));
                if outcome.status != Status::Running {
                    sampler.remove(sequence)?;
                    println!("{:?}: {:?}", outcome.status, batch.remove(&sequence));
                }
            }
        }
        // At step 6 a client is preempted, and later resumes its text. At step 30 one hangs up.
        tick += 1;
        if let (6 | 30, Some(&sequence)) = (tick, batch.keys().next()) {
            sampler.remove(sequence)?;
            waiting.extend(batch.remove(&sequence).filter(|_| tick == 6));
        }
    }
    Ok(())
}

fn main() -> anyhow::Result<()> {
    let config = Config::new(100).max_sequences(4).history_pool(768);
    let row = Vec::from_iter((0..100).map(|token| token as f32 / 20.0));
    let adapter = wgpu::Instance::default().request_adapter(&Default::default());
    let Ok(adapter) = pollster::block_on(adapter) else {
        return Ok(serve(CpuSampler::new(config)?, |cpu, draws, rows| {
            cpu.encode(&mut (), HostLogits::f32(&row).rows(rows), draws)
        })?);
    };
    let (device, queue) = pollster::block_on(adapter.request_device(&Default::default()))?;
    let (contents, usage) = (bytemuck::cast_slice(&row), wgpu::BufferUsages::STORAGE);
    let filled = wgpu::util::BufferInitDescriptor { label: None, contents, usage };
    let [logits, next_ids] = [(); 2].map(|()| device.create_buffer_init(&filled));
    Ok(serve(Shadow::new(Sampler::new(&device, &queue, config)?)?, |gpu, draws, rows| {
        let io = StepIo::new(Logits::f32(&logits).rows(rows)).slot_tokens(Array::new(&next_ids));
        let mut encoder = device.create_command_encoder(&Default::default());
        gpu.encode(&mut encoder, io, draws).inspect(|_| _ = queue.submit([encoder.finish()]))
    })?)
}
