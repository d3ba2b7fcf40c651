//! Seeded random calls on all three samplers. Some of the GPU's encoders are dropped, refused or
//! submitted late: their changes to sequences must still happen, and their work must not.

use std::collections::HashSet;

use tokdraw::*;
use tokdraw_testkit::random::Random;

use super::receipts::{LENIENT, spoil};
use super::support::{VOCAB, any_params, config};

/// A step takes up to 16 rows, and starts at any of the first 8.
const ROWS: u32 = 24;
const SEEDS: u64 = 12;
const LIKELY: [u32; 5] = [0, 1, 2, 3, 4];
/// What a buffer holds until something writes it.
const UNWRITTEN: u32 = 55;

/// Slots are few, so they change owners often.
fn small_config() -> Config {
    config().max_sequences(4).max_reported(1 << 15).max_in_flight(999)
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Fate {
    Submitted,
    Dropped,
    Refused,
    Late,
}

impl Fate {
    fn pick(random: &mut Random) -> Self {
        let others = [Self::Dropped, Self::Refused, Self::Late];
        if random.one_in(2) { Self::Submitted } else { random.pick(&others) }
    }

    /// Gives back an encoder that is to be submitted late.
    fn meet(
        self,
        mut encoder: wgpu::CommandEncoder,
        random: &mut Random,
    ) -> Option<wgpu::CommandEncoder> {
        match self {
            Self::Submitted => {}
            Self::Refused => spoil(&mut encoder),
            Self::Dropped => return None,
            Self::Late => return Some(encoder),
        }
        LENIENT.queue.submit([encoder.finish()]);
        if random.one_in(2) {
            LENIENT.wait();
        }
        None
    }
}

/// What a read gave.
#[derive(Debug, PartialEq)]
enum Seen {
    Outcomes(Vec<Outcome>),
    Snapshots(Vec<Snapshot>),
}

type Read = Box<dyn Fn() -> Result<Seen>>;

/// Two samplers of one kind, so that one can follow the other. Each call makes its choices from a
/// seed, so every kind makes the same ones.
struct Pair<S> {
    samplers: [S; 2],
    sequences: [Vec<Sequence>; 2],
}

impl<S: TokenSampler + 'static> Pair<S> {
    fn new(first: S) -> Self {
        let second = first.sibling(first.config().clone()).unwrap();
        let mut samplers = [first, second];
        let sequences =
            samplers.each_mut().map(|it| vec![it.add(Params::new().seed(1), &[]).unwrap()]);
        Self { samplers, sequences }
    }

    fn change(&mut self, seed: u64) -> Result<()> {
        let random = &mut Random::new(seed, 0);
        let side = random.below(2) as usize;
        let (sampler, all) = (&mut self.samplers[side], &mut self.sequences[side]);
        let index = random.below(all.len() as u32) as usize;
        let length = random.pick(&[0, 1, 3, 3, 250]);
        let tokens = Vec::from_iter((0..length).map(|_| random.pick(&LIKELY)));
        match random.below(10) {
            0 => all.push(sampler.add(any_params(random, &LIKELY), &tokens)?),
            1 => all.push(sampler.admit(any_params(random, &LIKELY), &tokens)?),
            2 => all.extend(sampler.fork(all[index], &[random.bits()])?),
            3 | 4 if all.len() > 1 => sampler.remove(all.swap_remove(index))?,
            5 => sampler.set_params(all[index], any_params(random, &LIKELY))?,
            6 => sampler.append(all[index], &tokens)?,
            7 => sampler.resume(all[index])?,
            _ => sampler.rewind(all[index], random.pick(&[0, 1, 2, 5, 9, 255, 999]))?,
        }
        Ok(())
    }

    fn work(&mut self, seed: u64, encoder: &mut S::Encoder, io: S::Io<'_>) -> Option<Read> {
        let random = &mut Random::new(seed, 0);
        let side = random.below(2) as usize;
        let drafts = Vec::from_iter((0..3).map(|_| random.pick(&LIKELY[..2])));
        let draw = |&sequence| Draw::new(sequence).drafts(&drafts[..random.pick(&[0, 0, 1, 3])]);
        let draws = Vec::from_iter(self.sequences[side].iter().map(draw));
        let sampler = &mut self.samplers[side];
        let step = match random.below(8) {
            0 => return Some(self.save(side, encoder)),
            1 => return sampler.flush(encoder).map(|()| None).unwrap(),
            2 => {
                let pair = self.sequences.each_ref().map(|all| random.pick(all));
                let [drafter, target] = &mut self.samplers;
                return drafter.follow(encoder, target, &[pair.into()]).map(|()| None).unwrap();
            }
            3 => return sampler.encode_on_device(encoder, io, &draws).map(|()| None).unwrap(),
            4 => sampler.encode_on_device(encoder, io, &draws).map(|()| sampler.read_back(encoder)),
            _ => sampler.encode(encoder, io, &draws),
        };
        let step = step.unwrap();
        Some(Box::new(move || step.read_blocking().map(Seen::Outcomes)))
    }

    fn save(&mut self, side: usize, encoder: &mut S::Encoder) -> Read {
        let saved = self.samplers[side].snapshot_all(encoder, &self.sequences[side]).unwrap();
        Box::new(move || saved.read_blocking().map(Seen::Snapshots))
    }

    fn draft(&mut self, encoder: &mut S::Encoder, drafts: S::Drafts<'_>) {
        let drafter = NgramDrafter::new(1..=3, 4).unwrap();
        self.samplers[0].draft_ngrams(encoder, drafter, &self.sequences[0][..1], drafts).unwrap();
    }

    fn restore(&mut self, snapshot: &Snapshot) -> Result<()> {
        self.samplers[1].restore(snapshot).map(|sequence| self.sequences[1].push(sequence))
    }
}

struct World {
    random: Random,
    logits: Vec<f32>,
    gpu: Pair<Sampler>,
    cpu: Pair<CpuSampler>,
    reference: Pair<ReferenceSampler>,
    /// What the GPU's reads and drafts must give, which is checked only at the end.
    reads: Vec<(Read, Result<Seen>)>,
    drafts: Vec<(wgpu::Buffer, [u32; 4])>,
}

impl World {
    fn new(seed: u64) -> Self {
        let mut random = Random::new(seed, 0);
        let logit = |at: u32| random.between(0.0, 2.0) - (at % VOCAB).min(9) as f32;
        let logits = (0..ROWS * VOCAB).map(logit).collect();
        let config = small_config().max_history(260);
        Self {
            random,
            logits,
            gpu: Pair::new(LENIENT.sampler(config.clone()).unwrap()),
            cpu: Pair::new(CpuSampler::new(config.clone()).unwrap()),
            reference: Pair::new(ReferenceSampler::new(config).unwrap()),
            reads: Vec::new(),
            drafts: Vec::new(),
        }
    }

    fn call(&mut self, encoder: &mut wgpu::CommandEncoder, buffer: &wgpu::Buffer, fate: Fate) {
        let (seed, runs) = (self.random.bits(), fate == Fate::Submitted);
        let start = self.random.below(8) * VOCAB;
        match self.random.below(12) {
            0..5 => {
                let expected = self.reference.change(seed);
                assert_eq!(
                    [self.cpu.change(seed), self.gpu.change(seed)],
                    [expected.clone(), expected]
                );
            }
            5 => {
                let saved = self.reference.samplers[0].snapshot(self.reference.sequences[0][0]);
                let saved = Snapshot::from_bytes(&saved.unwrap().to_bytes()).unwrap();
                let expected = self.reference.restore(&saved);
                assert_eq!(
                    [self.cpu.restore(&saved), self.gpu.restore(&saved)],
                    [expected.clone(), expected]
                );
            }
            6 => {
                let (written, mut expected) = (LENIENT.upload(&[UNWRITTEN; 4]), [UNWRITTEN; 4]);
                self.gpu.draft(encoder, Array::new(&written));
                if runs {
                    self.reference.draft(&mut (), &mut expected);
                }
                self.drafts.push((written, expected));
            }
            _ => {
                let on_gpu = Logits::f32(buffer).offset(4 * u64::from(start));
                let read = self.gpu.work(seed, encoder, on_gpu.into());
                let logits = HostLogits::f32(&self.logits[start as usize..]);
                let expected = match fate {
                    Fate::Submitted => {
                        let on_cpu = self.cpu.work(seed, &mut (), logits).map(|read| read());
                        let expected =
                            self.reference.work(seed, &mut (), logits).map(|read| read());
                        assert_eq!(on_cpu, expected);
                        expected
                    }
                    Fate::Late => Some(Err(Error::OutOfOrder)),
                    Fate::Dropped | Fate::Refused => Some(Err(Error::EncoderDropped)),
                };
                self.reads.extend(read.zip(expected));
            }
        }
    }

    /// Compares every sequence. That is also work on both samplers, which makes held encoders late.
    fn compare(&mut self) {
        for side in 0..2 {
            let expected = self.reference.save(side, &mut ())();
            assert_eq!(self.cpu.save(side, &mut ())(), expected);
            self.reads.push((LENIENT.submit(|encoder| self.gpu.save(side, encoder)), expected));
        }
    }

    fn run(&mut self) {
        let (buffer, mut held) = (LENIENT.upload(&self.logits), Vec::new());
        for round in 1..=60 {
            let (fate, mut encoder) = (Fate::pick(&mut self.random), LENIENT.encoder());
            (0..=self.random.below(6)).for_each(|_| self.call(&mut encoder, &buffer, fate));
            held.extend(fate.meet(encoder, &mut self.random));
            if round % 6 == 0 {
                self.compare();
                LENIENT.queue.submit(held.drain(..).map(wgpu::CommandEncoder::finish));
            }
        }
        self.compare();
    }
}

#[test]
fn random_calls_give_the_same_on_every_sampler_whatever_becomes_of_the_encoders() {
    let (mut statuses, mut errors) = (HashSet::new(), HashSet::new());
    for seed in 0..SEEDS {
        let mut world = World::new(seed);
        world.run();
        for (index, (read, expected)) in world.reads.into_iter().enumerate() {
            assert_eq!(read(), expected, "seed {seed}, read {index}");
            match expected {
                Ok(Seen::Outcomes(all)) => statuses.extend(all.iter().map(|it| it.status as u32)),
                Ok(Seen::Snapshots(_)) => {}
                Err(error) => drop(errors.insert(error.to_string())),
            }
        }
        for (written, expected) in world.drafts {
            assert_eq!(LENIENT.download::<u32>(&written), expected, "seed {seed}");
        }
    }
    let endings = [Status::Running, Status::Stop, Status::Length, Status::HistoryFull];
    assert!(endings.iter().all(|&status| statuses.contains(&(status as u32))), "{statuses:?}");
    assert_eq!(errors.len(), 2);
}

/// Unread steps count against a pool, so the CPU samplers would differ, and a `Shadow` does the comparing.
#[test]
fn random_calls_on_a_tight_pool_lose_no_page() {
    let mut refusals = 0;
    for seed in 0..SEEDS {
        let World { mut random, logits, .. } = World::new(seed);
        let config = small_config().max_history(1024).history_pool(1280);
        let mut pair = Pair::new(Shadow::new(LENIENT.sampler(config).unwrap()).unwrap());
        let (buffer, mut held) = (LENIENT.upload(&logits), Vec::new());
        for round in 1..=60 {
            let mut encoder = LENIENT.encoder();
            for _ in 0..3 {
                refusals += u32::from(matches!(
                    pair.change(random.bits()),
                    Err(Error::Full { setting: "history_pool", .. })
                ));
                pair.work(random.bits(), &mut encoder, Logits::f32(&buffer).into());
                if random.one_in(8) {
                    let _ = pair.samplers[0].next_turn(pair.sequences[0][0], &LIKELY);
                }
            }
            held.extend(Fate::pick(&mut random).meet(encoder, &mut random));
            if round % 6 == 0 {
                let reads = LENIENT.submit(|encoder| [0, 1].map(|side| pair.save(side, encoder)));
                LENIENT.queue.submit(held.drain(..).map(wgpu::CommandEncoder::finish));
                reads.iter().for_each(|read| assert_eq!(read().err(), None, "seed {seed}"));
            }
        }
        for (sampler, sequences) in pair.samplers.iter_mut().zip(pair.sequences) {
            sequences.into_iter().for_each(|sequence| sampler.remove(sequence).unwrap());
            let all = [
                sampler.add(Params::greedy(), &[0; 1000]),
                sampler.add(Params::greedy(), &[0; 200]),
            ];
            let all = all.map(Result::unwrap);
            let step =
                LENIENT.submit(|encoder| sampler.encode(encoder, Logits::f32(&buffer), &all));
            assert!(step.unwrap().read_blocking().unwrap().iter().all(|it| it.tokens.len() == 1));
        }
    }
    assert!(refusals > 0);
}
