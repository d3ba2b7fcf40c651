//! The counts that a sequence keeps from step to step always describe its history, on the GPU and on
//! the fast CPU sampler. The reference counts afresh.

use tokdraw::*;
use tokdraw_testkit::random::Random;

use super::support::*;

/// The tokens that can win, so that their counts matter.
const LIKELY: u32 = 12;

/// Most list their likely tokens, which shows every count.
fn penalised(random: &mut Random) -> Params {
    let mut params = Params::new()
        .seed(random.bits())
        .top_k(random.pick(&[0, 0, 1, 40, 600]))
        .repetition_penalty(random.pick(&[1.0, 0.9, 1.3]))
        .frequency_penalty(random.pick(&[0.0, -0.01, 0.005]))
        .presence_penalty(random.pick(&[0.0, 0.25]))
        .penalize_prompt(random.one_in(2))
        .no_repeat_ngram(random.pick(&[0, 0, 0, 0, 1, 4, 300]));
    if random.one_in(2) {
        params = params.penalty_window(random.pick(&[1, 5, 64, 256, 300]));
    }
    if random.one_in(3) {
        let dry = Dry::new(0.1).base(1.01).allowed(random.pick(&[1, 3]));
        let dry = if random.one_in(2) { dry.window(random.pick(&[9, 280])) } else { dry };
        params = params.dry(dry.breakers(random.one_in(2).then_some(3)));
    }
    if random.one_in(4) {
        params = params.logit_bias([(5, 0.5)]).stop_tokens([999]).min_tokens(40);
    }
    if random.one_in(6) { params } else { params.logprobs(30, LogprobsMode::Processed) }
}

/// Some runs loop.
fn tokens(random: &mut Random, count: u32) -> Vec<u32> {
    let period = random.pick(&[1, 3, count, count]);
    let mut token = || {
        let limit = random.pick(&[LIKELY, LIKELY, VOCAB]);
        random.below(limit)
    };
    Vec::from_iter((0..period).map(|_| token())).into_iter().cycle().take(count as usize).collect()
}

/// A sequence on the GPU, the fast CPU sampler and the reference.
type Handles = [Sequence; 3];

struct Samplers {
    random: Random,
    logits: Vec<f32>,
    buffer: wgpu::Buffer,
    gpu: Sampler,
    cpu: CpuSampler,
    reference: ReferenceSampler,
    live: Vec<Handles>,
}

/// Makes one call on each of the three samplers.
macro_rules! on_all {
    ($all:expr, $handles:expr, |$sampler:ident, $sequence:pat_param| $call:expr) => {
        [
            {
                let ($sampler, $sequence) = (&mut $all.gpu, $handles[0]);
                $call.unwrap()
            },
            {
                let ($sampler, $sequence) = (&mut $all.cpu, $handles[1]);
                $call.unwrap()
            },
            {
                let ($sampler, $sequence) = (&mut $all.reference, $handles[2]);
                $call.unwrap()
            },
        ]
    };
}

impl Samplers {
    fn new(config: Config, seed: u64) -> Self {
        let mut random = Random::new(seed, 0);
        let logit = |token| random.between(0.0, 1.0) + if token < LIKELY { 6.0 } else { -1.0 };
        let logits = Vec::from_iter((0..VOCAB).map(logit));
        Self {
            gpu: CONTEXT.sampler(config.clone()).unwrap(),
            cpu: CpuSampler::new(config.clone()).unwrap(),
            reference: ReferenceSampler::new(config).unwrap(),
            buffer: CONTEXT.upload(&logits),
            live: Vec::new(),
            random,
            logits,
        }
    }

    fn add(&mut self, params: Params, prompt: &[u32]) -> Handles {
        let handles = on_all!(self, [(); 3], |sampler, _| sampler.add(params.clone(), prompt));
        self.live.push(handles);
        handles
    }

    fn add_random(&mut self) {
        let length = self.random.pick(&[0, 3, 250, 300]);
        let (params, prompt) = (penalised(&mut self.random), tokens(&mut self.random, length));
        self.add(params, &prompt);
    }

    fn remove_random(&mut self) {
        let handles = self.live.swap_remove(self.random.below(self.live.len() as u32) as usize);
        on_all!(self, handles, |sampler, sequence| sampler.remove(sequence));
    }

    fn append(&mut self, handles: Handles, tokens: &[u32]) {
        on_all!(self, handles, |sampler, sequence| sampler.append(sequence, tokens));
    }

    /// Takes back up to this many tokens, and returns how many that was.
    fn rewind(&mut self, handles: Handles, count: u32) -> u32 {
        let length = self.reference.snapshot(handles[2]).unwrap().generated().len() as u32;
        on_all!(self, handles, |sampler, sequence| sampler
            .rewind(sequence, length.saturating_sub(count)));
        count.min(length)
    }

    fn change(&mut self) {
        let handles = self.random.pick(&self.live);
        match self.random.below(12) {
            0 => {
                let params = penalised(&mut self.random);
                on_all!(self, handles, |sampler, sequence| sampler
                    .set_params(sequence, params.clone()));
            }
            1 => {
                let seed = self.random.bits();
                let children =
                    on_all!(self, handles, |sampler, sequence| sampler.fork(sequence, &[seed]));
                self.live.push(children.map(|children| children[0]));
                self.remove_random();
            }
            2 => {
                self.remove_random();
                self.add_random();
            }
            // The history may come back to its old length, with other tokens.
            _ => {
                let count = self.random.pick(&[0, 1, 1, 2, 7, 70, 270]);
                let count = self.rewind(handles, count);
                let count = self.random.pick(&[0, count, count, 20, 90]);
                let others = tokens(&mut self.random, count);
                self.append(handles, &others);
            }
        }
    }

    /// A step, some of whose draws have drafts or a mask. The GPU's may first be recorded and dropped.
    fn step(&mut self) {
        let Self { random, gpu, cpu, reference, live, .. } = self;
        let inputs = Vec::from_iter(live.iter().map(|_| {
            let drafts = Vec::from_iter((0..random.pick(&[0, 0, 3])).map(|_| random.below(LIKELY)));
            (drafts, random.one_in(5).then(|| Vec::from_iter((0..VOCAB).step_by(2))))
        }));
        let draws = [0, 1, 2].map(|side| {
            Vec::from_iter(live.iter().zip(&inputs).map(|(handles, (drafts, mask))| {
                let draw = Draw::new(handles[side]).drafts(drafts);
                draw.mask(mask.as_deref().map_or(Mask::All, Mask::Ids))
            }))
        });
        let rows = vec![0; draws[0].iter().map(Draw::rows).sum()];
        let (io, on_host) =
            (Logits::f32(&self.buffer).rows(&rows), HostLogits::f32(&self.logits).rows(&rows));
        if random.one_in(5) {
            gpu.encode(&mut CONTEXT.encoder(), io, &draws[0]).unwrap();
        }
        let expected = reference.step(on_host, &draws[2]).unwrap();
        assert_eq!(cpu.step(on_host, &draws[1]).unwrap(), expected);
        assert_eq!(step(gpu, io, &draws[0]), expected);
    }

    /// Each sequence follows the one at its index, moved on by `shift`.
    fn follow(&mut self, target: &mut Self, shift: usize) {
        let [on_gpu, on_cpu, on_reference] = [0, 1, 2].map(|side| {
            let pairs = self.live.iter().zip(target.live.iter().cycle().skip(shift));
            Vec::from_iter(pairs.map(|(ours, theirs)| (ours[side], theirs[side])))
        });
        CONTEXT.submit(|encoder| self.gpu.follow(encoder, &mut target.gpu, &on_gpu)).unwrap();
        self.cpu.follow(&target.cpu, &on_cpu).unwrap();
        self.reference.follow(&target.reference, &on_reference).unwrap();
    }
}

fn roomy(sequences: u32) -> Config {
    config().max_sequences(sequences + 1).max_history(8192)
}

#[test]
fn counts_follow_every_change_of_the_history() {
    let mut all = Samplers::new(roomy(12), 2);
    (0..12).for_each(|_| all.add_random());
    for _ in 0..120 {
        (0..all.random.below(12)).for_each(|_| all.change());
        all.step();
    }
}

#[test]
fn counts_follow_a_drafter_that_follows_its_target() {
    let [mut target, mut drafter] = [4, 5].map(|seed| Samplers::new(roomy(6), seed));
    (0..6).for_each(|_| target.add_random());
    (0..6).for_each(|_| drafter.add_random());
    for round in 0..50 {
        (0..round % 3).for_each(|_| drafter.step());
        (0..round % 2).for_each(|_| target.change());
        (0..round % 5 / 4).for_each(|_| drafter.change());
        target.step();
        drafter.follow(&mut target, round / 20);
    }
    drafter.step();
}

/// The device keeps the last 256 tokens that it counted, and starts afresh after a longer rewind.
#[test]
fn a_rewind_of_any_length_restores_the_counts_of_a_loop() {
    let mut all = Samplers::new(roomy(4), 6);
    let listed = Params::new().seed(1).logprobs(LIKELY, LogprobsMode::Processed);
    let penalised = listed.clone().frequency_penalty(0.001);
    let dry = Dry::new(0.01).base(1.01);
    for params in [
        penalised.clone(),
        penalised.penalty_window(100),
        listed.clone().dry(dry.clone()),
        listed.dry(dry.breakers([LIKELY])),
    ] {
        all.add(params, &[]);
    }
    let looping = |count| {
        Vec::from_iter((0..count).map(|index| if index == 500 { LIKELY } else { index % 5 }))
    };
    for count in [1, 2, 99, 100, 101, 255, 256, 257, 258] {
        for handles in all.live.clone() {
            all.rewind(handles, u32::MAX);
            all.append(handles, &looping(700));
        }
        for _ in 0..3 {
            all.step();
            for handles in all.live.clone() {
                all.rewind(handles, count + 1);
            }
        }
    }
}

#[test]
fn a_history_may_outgrow_its_table_and_shrink_back() {
    let mut all = Samplers::new(config().max_sequences(64).history_pool(24_576), 3);
    let params = |seed| chat(seed).repetition_penalty(1.2).logprobs(50, LogprobsMode::Processed);
    for seed in 0..60 {
        all.add(params(seed), &Vec::from_iter(20..if seed < 2 { 230 } else { 21 }));
    }
    for round in 0..8 {
        let start = 230 + 90 * round;
        for handles in all.live.clone().into_iter().take(8) {
            all.append(handles, &Vec::from_iter(start..start + 90));
        }
        all.step();
    }
    all.rewind(all.live[0], 700);
    (0..3).for_each(|_| all.step());
}
