//! Continuous batching: requests take over rows as others end, and the host never waits for the
//! latest step.
//!
//! The model is a bigram table, so its forward pass is a look-up: each row's last token, still on
//! the device, picks its next row of logits.

use std::collections::VecDeque;
use std::error::Error;

use tokdraw::{Array, Config, Logits, Params, Sampler, Sequence, Step, StepIo, wgpu};
use wgpu::util::{BufferInitDescriptor, DeviceExt};

const VOCAB: u32 = 100;
const ROWS: usize = 4;
const REQUESTS: usize = 10;
/// Results are read this many steps late.
const LAG: usize = 3;

fn main() -> Result<(), Box<dyn Error>> {
    let adapter =
        pollster::block_on(wgpu::Instance::default().request_adapter(&Default::default()))?;
    let (device, queue) = pollster::block_on(adapter.request_device(&Default::default()))?;
    let usage = wgpu::BufferUsages::STORAGE | wgpu::BufferUsages::COPY_DST;
    let upload = |contents: &[u8]| {
        device.create_buffer_init(&BufferInitDescriptor { label: None, contents, usage })
    };
    let bigrams = Vec::from_iter((0..VOCAB * VOCAB).map(|at| (at * at % 97) as f32 / 20.0));
    let (bigrams, tokens) = (upload(bytemuck::cast_slice(&bigrams)), upload(&[0; 4 * ROWS]));

    let mut sampler = Sampler::new(&device, &queue, Config::new(VOCAB).max_sequences(ROWS as u32))?;
    let mut batch: Vec<(usize, Sequence)> = Vec::new();
    let mut in_flight: VecDeque<(Step, Vec<usize>)> = VecDeque::new();
    let (mut waiting, mut texts, mut ended) =
        (0..REQUESTS, vec![Vec::new(); REQUESTS], [false; REQUESTS]);

    while ended.contains(&false) {
        // An ended sequence is inert, so it can keep its row until a newcomer needs it.
        for row in 0..ROWS {
            let is_free = batch.get(row).is_none_or(|&(request, _)| ended[request]);
            let Some(request) = is_free.then(|| waiting.next()).flatten() else { continue };
            if row < batch.len() {
                sampler.remove(batch.remove(row).1)?;
            }
            let params =
                Params::new().top_p(0.9).stop_tokens([0, 1, 2]).max_tokens(20).seed(request as u64);
            let prompt = [10 + request as u32];
            batch.insert(row, (request, sampler.add(params, &prompt)?));
            queue.write_buffer(&tokens, 4 * row as u64, bytemuck::cast_slice(&prompt));
        }

        let (requests, sequences): (Vec<usize>, Vec<Sequence>) = batch.iter().copied().unzip();
        let io = StepIo::new(Logits::f32(&bigrams))
            .row_indices(Array::new(&tokens))
            .tokens(Array::new(&tokens));
        let mut encoder = device.create_command_encoder(&Default::default());
        in_flight.push_back((sampler.encode(&mut encoder, io, &sequences)?, requests));
        queue.submit([encoder.finish()]);

        for (step, requests) in in_flight.drain(..in_flight.len().saturating_sub(LAG)) {
            for (outcome, request) in step.read_blocking()?.into_iter().zip(requests) {
                texts[request].extend(outcome.tokens);
                if outcome.status.has_ended() && !std::mem::replace(&mut ended[request], true) {
                    println!("request {request}: {:?}, {:?}", texts[request], outcome.status);
                }
            }
        }
    }
    Ok(())
}
