//! The tally that a penalised sequence keeps from step to step always describes its history.

use tokdraw::devtools::random::Random;
use tokdraw::*;

use super::api::{Sampler, wgpu};
use super::support::*;

/// Penalties and no constraint. Many list their whole distribution, which shows every count.
fn penalised(random: &mut Random) -> Params {
    let params = Params::new()
        .seed(random.bits())
        .top_k(random.pick(&[0, 1, 8, 8, 8, 600]))
        .repetition_penalty(random.pick(&[1.0, 0.9, 1.3]))
        .frequency_penalty(random.pick(&[0.0, -0.01, 0.05]))
        .presence_penalty(random.pick(&[0.0, 0.25]))
        .penalize_prompt(random.one_in(2));
    match random.below(6) {
        0 => params.penalty_window(random.pick(&[5, 256, 512])),
        1..4 => params.logprobs(20, LogprobsMode::Processed),
        _ => params,
    }
}

/// Mostly tokens that can win, so that their counts matter.
fn tokens(random: &mut Random, count: u32) -> Vec<u32> {
    let mut token = || {
        let limit = random.pick(&[12, VOCAB, VOCAB]);
        random.below(limit)
    };
    (0..count).map(|_| token()).collect()
}

struct Twins {
    random: Random,
    logits: Vec<f32>,
    buffer: wgpu::Buffer,
    gpu: Sampler,
    cpu: CpuSampler,
    /// Each sequence on the GPU and on the CPU.
    pairs: Vec<[Sequence; 2]>,
}

impl Twins {
    fn new(config: Config, seed: u64) -> Self {
        let mut random = Random::new(seed, 0);
        let logits = Vec::from_iter(
            (0..VOCAB).map(|token| random.between(0.0, 1.0) + if token < 12 { 6.0 } else { -1.0 }),
        );
        let (gpu, cpu) =
            (CONTEXT.sampler(config.clone()).unwrap(), CpuSampler::new(config).unwrap());
        Self { random, buffer: CONTEXT.upload(&logits), logits, gpu, cpu, pairs: Vec::new() }
    }

    fn add(&mut self, params: Params, prompt: &[u32]) {
        let on_gpu = self.gpu.add(params.clone(), prompt).unwrap();
        self.pairs.push([on_gpu, self.cpu.add(params, prompt).unwrap()]);
    }

    fn add_random(&mut self) {
        let length = self.random.pick(&[0, 3, 250, 300]);
        let (params, prompt) = (penalised(&mut self.random), tokens(&mut self.random, length));
        self.add(params, &prompt);
    }

    fn remove_random(&mut self) {
        let [on_gpu, on_cpu] =
            self.pairs.swap_remove(self.random.below(self.pairs.len() as u32) as usize);
        self.gpu.remove(on_gpu).unwrap();
        self.cpu.remove(on_cpu).unwrap();
    }

    fn append(&mut self, [on_gpu, on_cpu]: [Sequence; 2], tokens: &[u32]) {
        self.gpu.append(on_gpu, tokens).unwrap();
        self.cpu.append(on_cpu, tokens).unwrap();
    }

    fn change(&mut self) {
        let pair @ [on_gpu, on_cpu] = self.random.pick(&self.pairs);
        match self.random.below(4) {
            0 => {
                let params = penalised(&mut self.random);
                self.gpu.set_params(on_gpu, params.clone()).unwrap();
                self.cpu.set_params(on_cpu, params).unwrap();
            }
            // The history may come back to its old length, with other tokens.
            1 => {
                let length = self.cpu.snapshot(on_cpu).unwrap().generated().len() as u32;
                let position = self.random.below(length + 1);
                self.gpu.rewind(on_gpu, position).unwrap();
                self.cpu.rewind(on_cpu, position).unwrap();
                let count = self.random.pick(&[0, length - position, 20]);
                let others = tokens(&mut self.random, count);
                self.append(pair, &others);
            }
            2 => {
                let seeds = [self.random.bits()];
                let child = self.gpu.fork(on_gpu, &seeds).unwrap()[0];
                self.pairs.push([child, self.cpu.fork(on_cpu, &seeds).unwrap()[0]]);
                self.remove_random();
            }
            _ => {
                self.remove_random();
                self.add_random();
            }
        }
    }

    /// A step, some of whose draws have drafts or a mask. The GPU's may first be recorded and dropped.
    fn step(&mut self) {
        let Self { random, gpu, cpu, pairs, .. } = self;
        let extras = Vec::from_iter(pairs.iter().map(|_| {
            let drafts = Vec::from_iter((0..random.pick(&[0, 0, 3])).map(|_| random.below(12)));
            (drafts, random.one_in(5).then(|| tokens(random, 30)))
        }));
        let [on_gpu, on_cpu] = [0, 1].map(|side| {
            Vec::from_iter(pairs.iter().zip(&extras).map(|(pair, (drafts, mask))| {
                let draw = Draw::new(pair[side]).drafts(drafts);
                draw.mask(mask.as_deref().map_or(Mask::All, Mask::Ids))
            }))
        });
        let rows = vec![0; on_gpu.iter().map(Draw::rows).sum()];
        let io = Logits::f32(&self.buffer).rows(&rows);
        if random.one_in(5) {
            gpu.encode(&mut CONTEXT.encoder(), io, &on_gpu).unwrap();
        }
        let expected = cpu.step(HostLogits::f32(&self.logits).rows(&rows), &on_cpu).unwrap();
        assert_eq!(step(gpu, io, &on_gpu), expected);
    }
}

/// A software driver takes other kernels for a step of many rows than for one of few.
#[test]
fn penalties_follow_every_change_of_the_history() {
    for (seed, sequences) in [(0, 2), (1, 3), (2, 20)] {
        let mut twins = Twins::new(config().max_sequences(sequences + 1), seed);
        (0..sequences).for_each(|_| twins.add_random());
        for _ in 0..60 {
            (0..twins.random.below(sequences)).for_each(|_| twins.change());
            twins.step();
        }
    }
}

#[test]
fn a_history_may_outgrow_its_tally_and_shrink_back() {
    // Each of the 64 tallies gets a 64th of the pool, which is 192 entries.
    for neighbours in [0, 16] {
        let mut twins = Twins::new(config().max_sequences(64).history_pool(12_288), 3);
        let params = chat(1).repetition_penalty(1.2).logprobs(50, LogprobsMode::Processed);
        twins.add(params, &Vec::from_iter(20..200));
        (0..neighbours).for_each(|seed| twins.add(chat(seed), &[]));
        let pair @ [on_gpu, on_cpu] = twins.pairs[0];
        for token in 200..230 {
            twins.append(pair, &[token]);
            twins.step();
        }
        twins.gpu.rewind(on_gpu, 2).unwrap();
        twins.cpu.rewind(on_cpu, 2).unwrap();
        (0..4).for_each(|_| twins.step());
    }
}
