//! Random programs of every operation, against a model that replays each sequence alone.

use tokdraw::*;
use tokdraw_testkit::random::Random;

use super::support::*;

const ROWS: u32 = 6;
const LIKELY: [u32; 5] = [0, 1, 2, 3, 4];

/// What happened to one sequence. Replaying it needs no fork, rewind, draft or snapshot.
#[derive(Clone)]
struct Model {
    prompt: Vec<u32>,
    params: Params,
    events: Vec<Event>,
}

#[derive(Clone)]
enum Event {
    Drew { params: Box<Params>, row: u32, mask: Option<Vec<u32>> },
    Forced(u32),
}

impl Model {
    fn replay(&self, logits: &[f32]) -> (Snapshot, Option<Outcome>) {
        let mut sampler = ReferenceSampler::new(config().max_sequences(1)).unwrap();
        let (sequence, mut last) = (sampler.add(self.params.clone(), &self.prompt).unwrap(), None);
        for event in &self.events {
            match event {
                Event::Forced(token) => sampler.append(sequence, &[*token]).unwrap(),
                Event::Drew { params, row, mask } => {
                    sampler.set_params(sequence, Params::clone(params)).unwrap();
                    let draw =
                        Draw::new(sequence).mask(mask.as_deref().map_or(Mask::All, Mask::Ids));
                    last = sampler
                        .step(HostLogits::f32(logits).rows(&[*row]), &[draw])
                        .unwrap()
                        .first()
                        .cloned();
                }
            }
        }
        sampler.set_params(sequence, self.params.clone()).unwrap();
        (sampler.snapshot(sequence).unwrap(), last)
    }

    /// Plain steps until one leaves the drafts.
    fn step(&mut self, logits: &[f32], plan: &Planned) -> Outcome {
        let mut whole = Outcome::default();
        for (index, &row) in plan.rows.iter().enumerate() {
            self.events.push(Event::Drew {
                params: self.params.clone().into(),
                row,
                mask: plan.masks[index].clone(),
            });
            let mut outcome = self.replay(logits).1.unwrap();
            let goes_on = outcome.status == Status::Running
                && outcome.token() == plan.drafts.get(index).copied();
            outcome.tokens = [whole.tokens, outcome.tokens].concat();
            outcome.logprobs = [whole.logprobs, outcome.logprobs].concat();
            outcome.in_thought = [whole.in_thought, outcome.in_thought].concat();
            outcome.entropies = [whole.entropies, outcome.entropies].concat();
            outcome.path = (0..outcome.tokens.len().saturating_sub(1) as u32).collect();
            outcome.non_finite |= whole.non_finite;
            whole = outcome;
            if !goes_on {
                break;
            }
        }
        whole
    }
}

struct Planned {
    rows: Vec<u32>,
    drafts: Vec<u32>,
    masks: Vec<Option<Vec<u32>>>,
}

struct Member {
    gpu: Sequence,
    cpu: Sequence,
    model: Model,
}

struct World {
    random: Random,
    logits: Vec<f32>,
    gpu: Sampler,
    cpu: CpuSampler,
    members: Vec<Member>,
    steps: Vec<(Step, Vec<Outcome>)>,
    snapshots: Vec<(Pending<Snapshot>, Snapshot)>,
}

impl World {
    fn change(&mut self, encoder: &mut wgpu::CommandEncoder) {
        let Self { random, logits, gpu, cpu, members, .. } = self;
        if members.len() < 2 || members.len() < 6 && random.one_in(4) {
            let (params, prompt) =
                (any_params(random, &LIKELY), vec![2; random.pick(&[0, 3, 250, 255, 256])]);
            let (on_gpu, on_cpu) = (
                gpu.add(params.clone(), &prompt).unwrap(),
                cpu.add(params.clone(), &prompt).unwrap(),
            );
            return members.push(Member {
                gpu: on_gpu,
                cpu: on_cpu,
                model: Model { prompt, params, events: Vec::new() },
            });
        }
        let index = random.below(members.len() as u32) as usize;
        let (is_crowded, member) = (members.len() > 7, &mut members[index]);
        let state = member.model.replay(logits).0;
        match if is_crowded { 0 } else { random.below(7) } {
            0 => {
                let member = members.swap_remove(index);
                gpu.remove(member.gpu).unwrap();
                cpu.remove(member.cpu).unwrap();
            }
            1 => {
                member.model.params = any_params(random, &LIKELY);
                gpu.set_params(member.gpu, member.model.params.clone()).unwrap();
                cpu.set_params(member.cpu, member.model.params.clone()).unwrap();
            }
            2 => {
                let tokens = Vec::from_iter((0..random.below(5)).map(|_| random.pick(&LIKELY)));
                gpu.append(member.gpu, &tokens).unwrap();
                cpu.append(member.cpu, &tokens).unwrap();
                member.model.events.extend(tokens.into_iter().map(Event::Forced));
            }
            3 => {
                let seeds = [random.bits(), random.bits()];
                let (on_gpu, on_cpu) =
                    (gpu.fork(member.gpu, &seeds).unwrap(), cpu.fork(member.cpu, &seeds).unwrap());
                let parent = member.model.clone();
                let model = |child: usize| Model {
                    params: parent.params.clone().seed(seeds[child]),
                    ..parent.clone()
                };
                members.extend([0, 1].map(|child| Member {
                    gpu: on_gpu[child],
                    cpu: on_cpu[child],
                    model: model(child),
                }));
            }
            // Until the history ends, each event adds one token.
            4 if !state.generated().is_empty() => {
                let position = random.below(state.generated().len() as u32);
                gpu.rewind(member.gpu, position).unwrap();
                cpu.rewind(member.cpu, position).unwrap();
                member.model.events.truncate(position as usize);
            }
            _ => {
                assert_eq!(cpu.snapshot(member.cpu).unwrap(), state);
                self.snapshots.push((gpu.snapshot(encoder, member.gpu).unwrap(), state.clone()));
                let moved = Snapshot::from_bytes(&state.to_bytes()).unwrap();
                gpu.remove(member.gpu).unwrap();
                cpu.remove(member.cpu).unwrap();
                (member.gpu, member.cpu) =
                    (gpu.restore(&moved).unwrap(), cpu.restore(&moved).unwrap());
            }
        }
    }

    fn step(&mut self, encoder: &mut wgpu::CommandEncoder, buffer: &wgpu::Buffer) {
        let Self { random, logits, gpu, cpu, members, .. } = self;
        let plans = Vec::from_iter(members.iter().map(|_| {
            let count = random.pick(&[1, 1, 2, 4]);
            Planned {
                rows: (0..count).map(|_| random.below(ROWS)).collect(),
                drafts: (1..count).map(|_| random.pick(&LIKELY[..2])).collect(),
                masks: (0..count)
                    .map(|_| random.one_in(4).then(|| vec![random.pick(&LIKELY), 1, 500]))
                    .collect(),
            }
        }));
        let rows = Vec::from_iter(plans.iter().flat_map(|plan| plan.rows.clone()));
        let masks = Vec::from_iter(plans.iter().map(|plan| {
            Vec::from_iter(plan.masks.iter().map(|ids| ids.as_deref().map_or(Mask::All, Mask::Ids)))
        }));
        let draws =
            |handle: fn(&Member) -> Sequence| {
                Vec::from_iter((0..plans.len()).map(|i| {
                    Draw::new(handle(&members[i])).drafts(&plans[i].drafts).masks(&masks[i])
                }))
            };
        let pending = gpu
            .encode(encoder, Logits::f32(buffer).rows(&rows), &draws(|member| member.gpu))
            .unwrap();
        let on_cpu =
            cpu.step(HostLogits::f32(logits).rows(&rows), &draws(|member| member.cpu)).unwrap();
        let expected = Vec::from_iter(
            members.iter_mut().zip(&plans).map(|(member, plan)| member.model.step(logits, plan)),
        );
        assert_eq!(on_cpu, expected);
        self.steps.push((pending, expected));
    }
}

#[test]
fn random_programs_equal_each_sequence_replayed_alone() {
    let (mut accepted, mut ended) = (0, 0);
    for seed in 0..8 {
        let mut random = Random::new(seed, 0);
        let logits = Vec::from_iter(
            (0..ROWS * VOCAB).map(|at| random.between(0.0, 2.0) - (at % VOCAB).min(9) as f32),
        );
        let buffer = CONTEXT.upload(&logits);
        let (gpu, cpu) = (
            CONTEXT.sampler(config().max_in_flight(999)).unwrap(),
            CpuSampler::new(config()).unwrap(),
        );
        let mut world = World {
            random,
            logits,
            gpu,
            cpu,
            members: Vec::new(),
            steps: Vec::new(),
            snapshots: Vec::new(),
        };
        for _ in 0..12 {
            // Changes that only a dropped encoder has carried must still arrive.
            world.gpu.flush(&mut CONTEXT.encoder()).unwrap();
            CONTEXT.submit(|encoder| {
                for _ in 0..8 {
                    if world.random.one_in(3) {
                        world.step(encoder, &buffer)
                    } else {
                        world.change(encoder)
                    }
                }
            });
        }
        for (pending, expected) in &world.steps {
            assert_eq!(&pending.read_blocking().unwrap(), expected, "seed {seed}");
            accepted += expected.iter().filter(|outcome| outcome.tokens.len() > 1).count();
            ended += expected.iter().filter(|outcome| outcome.status.has_ended()).count();
        }
        for (pending, expected) in &world.snapshots {
            assert_eq!(&pending.read_blocking().unwrap(), expected, "seed {seed}");
        }
    }
    assert!(accepted > 30 && ended > 10, "{accepted} outputs had drafts and {ended} had ended");
}
