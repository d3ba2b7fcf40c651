//! Continuous batching with choices, tool calls, preemption and cancelling, written once for a GPU
//! and a CPU. The host never waits for the latest step. Fixed logits stand in for the model.

use std::collections::BTreeMap;

use tokdraw::*;
use wgpu::util::DeviceExt;

type Submit<'a, E> = &'a dyn Fn(Option<E>) -> E; // It gives the next encoder.

fn serve<S: TokenSampler>(mut sampler: S, io: S::Io<'_>, submit: Submit<S::Encoder>) -> Result<()> {
    let (mut client, mut batch, mut texts) = (0, Vec::new(), BTreeMap::<_, Vec<u32>>::new());
    let (mut encoder, mut steps, mut away) = (submit(None), Vec::new(), None);
    for tick in 0..100 {
        if client < 5 && sampler.room().sequences >= 2 {
            let params = Params::new().stop_tokens([99]).max_tokens(20).seed(client.into());
            batch.extend(sampler.admit_choices(params, &[client], 2)?);
            client += 1;
        }
        let draws = Vec::from_iter((0..).zip(&batch).map(|(slot, &it)| Draw::new(it).slot(slot)));
        sampler.fill_slots(&mut encoder, io, &draws)?; // The forward pass comes after this.
        steps.push(sampler.encode(&mut encoder, io, &draws)?);
        let preempted = batch.pop_if(|_| tick == 6);
        away = away.or(preempted.map(|it| (it, sampler.preempt(&mut encoder, &[it]))));
        batch.pop_if(|_| tick == 30).map(|hung_up| sampler.remove(hung_up)).transpose()?;
        encoder = submit(Some(encoder));
        for outcome in if tick < 3 { Vec::new() } else { steps.remove(0).read_blocking()? } {
            let sequence = outcome.sequence().filter(|_| !sampler.is_stale(&outcome));
            let Some(it) = sequence else { continue };
            texts.entry(it).or_default().extend(&outcome.tokens);
            if outcome.status == Status::Stop && texts[&it].len() < 12 && batch.contains(&it) {
                sampler.next_turn(it, &[1, 2, 3])?; // A tool's result.
            } else if outcome.status.has_ended() && batch.contains(&it) {
                sampler.remove(it).map(|()| batch.retain(|&other| other != it))?;
                println!("{:?}: {:?}", outcome.status, texts.remove(&it));
            }
        }
        if let Some((old, saved)) = away.take_if(|_| tick >= 9 && sampler.room().sequences > 0) {
            batch.push(sampler.restore(&saved?.read_blocking()?[0])?);
            texts.extend(batch.last().copied().zip(texts.get(&old).cloned()));
        }
    }
    Ok(())
}

fn main() -> anyhow::Result<()> {
    let config = Config::new(100).max_sequences(4);
    let rows = Vec::from_iter((0..400).map(|index| (index % 100) as f32 / 20.0));
    let adapter = wgpu::Instance::default().request_adapter(&Default::default());
    let Ok(adapter) = pollster::block_on(adapter) else {
        return Ok(serve(CpuSampler::new(config)?, HostLogits::f32(&rows), &drop)?);
    };
    let (device, queue) = pollster::block_on(adapter.request_device(&Default::default()))?;
    let (contents, usage) = (bytemuck::cast_slice(&rows), wgpu::BufferUsages::STORAGE);
    let filled = wgpu::util::BufferInitDescriptor { label: None, contents, usage };
    let [logits, next_ids] = [(); 2].map(|()| device.create_buffer_init(&filled));
    let io = StepIo::new(Logits::f32(&logits)).slot_tokens(Array::new(&next_ids));
    Ok(serve(Shadow::new(Sampler::new(&device, &queue, config)?)?, io, &|done| {
        queue.submit(done.map(wgpu::CommandEncoder::finish));
        device.create_command_encoder(&Default::default())
    })?)
}
