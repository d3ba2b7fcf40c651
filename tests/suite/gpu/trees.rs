//! Trees of drafts give the text of plain sampling, whatever their shape.

use tokdraw::*;
use tokdraw_testkit::random::Random;

use super::support::*;

const LIKELY: [u32; 4] = [0, 1, 2, 3];
const ROWS: u32 = 16;

/// A model whose next row depends on the last token, so that a wrong branch shows.
fn model(random: &mut Random) -> Vec<f32> {
    (0..ROWS * VOCAB)
        .map(|at| random.between(0.0, 3.0) - if at % VOCAB < 4 { 0.0 } else { 9.0 })
        .collect()
}

fn plain(params: &Params, prompt: &[u32], logits: &[f32], steps: usize) -> Vec<u32> {
    let mut sampler = ReferenceSampler::new(config()).unwrap();
    let (sequence, mut text) = (sampler.add(params.clone(), prompt).unwrap(), Vec::new());
    for _ in 0..steps {
        let row = [text.last().map_or(0, |last| last % ROWS)];
        text.extend(
            &sampler.step(HostLogits::f32(logits).rows(&row), &[sequence]).unwrap()[0].tokens,
        );
    }
    text
}

#[test]
fn random_trees_and_parameters_give_the_plain_text_from_the_host_or_from_buffers() {
    const WIDTH: usize = limits::DRAFTS as usize;
    let (roomy, mut accepted) = (config().max_reported(1 << 18), 0);
    for seed in 0..25 {
        let mut random = Random::new(seed, 0);
        let (logits, prompt) = (model(&mut random), vec![1; random.pick(&[0, 5, 250])]);
        let (buffer, mut gpu, mut cpu) = (
            CONTEXT.upload(&logits),
            CONTEXT.sampler(roomy.clone()).unwrap(),
            CpuSampler::new(roomy.clone()).unwrap(),
        );
        let all = [(); 3].map(|()| any_params(&mut random, &LIKELY));
        let on_gpu = all.clone().map(|params| gpu.add(params, &prompt).unwrap());
        let on_cpu = all.clone().map(|params| cpu.add(params, &prompt).unwrap());
        let mut texts = [const { Vec::new() }; 3];
        for round in 0..6 {
            let parents = [(); 3]
                .map(|()| random.pick(&[0, 3, 12, 12, limits::DRAFTS]))
                .map(|nodes| random.parents(nodes));
            let mut token = || if random.one_in(15) { Draw::PADDING } else { random.pick(&LIKELY) };
            let drafts =
                parents.each_ref().map(|parents| Vec::from_iter(parents.iter().map(|_| token())));
            let inputs = (0..3).flat_map(|at| {
                [*texts[at].last().unwrap_or(&0)].into_iter().chain(drafts[at].clone())
            });
            let rows = Vec::from_iter(inputs.map(|token| token % ROWS));
            let from_host = |all: [Sequence; 3]| {
                [0, 1, 2].map(|at| Draw::new(all[at]).drafts(&drafts[at]).parents(&parents[at]))
            };
            let from_buffers = [0, 1, 2].map(|at| {
                Draw::new(on_gpu[at])
                    .drafts_from_buffer(at as u32, drafts[at].len() as u32)
                    .parents_from_buffer(at as u32)
            });
            let padded = |row: &Vec<u32>| [&row[..], &[7; WIDTH]].concat()[..WIDTH].to_vec();
            let tree =
                CONTEXT.upload(&Vec::from_iter(drafts.iter().chain(&parents).flat_map(padded)));
            let (tree, paths) =
                (Array::new(&tree).stride(WIDTH as u32), CONTEXT.upload(&vec![7u32; rows.len()]));
            let io = StepIo::new(Logits::f32(&buffer).rows(&rows)).paths(Array::new(&paths));
            let outcomes = match round % 2 {
                0 => step(&mut gpu, io, &from_host(on_gpu)),
                _ => step(
                    &mut gpu,
                    io.drafts(tree).parents(tree.offset(12 * WIDTH as u64)),
                    &from_buffers,
                ),
            };
            assert_eq!(
                outcomes,
                cpu.step(HostLogits::f32(&logits).rows(&rows), &from_host(on_cpu)).unwrap(),
                "seed {seed}"
            );
            let mut written = Vec::new();
            for ((outcome, text), drafts) in outcomes.iter().zip(&mut texts).zip(&drafts) {
                assert!(
                    outcome.path.iter().map(|&node| &drafts[node as usize]).eq(outcome
                        .tokens
                        .iter()
                        .rev()
                        .skip(1)
                        .rev())
                );
                written.push(outcome.path.len() as u32);
                written
                    .extend(outcome.path.iter().chain(&[Draw::PADDING; WIDTH]).take(drafts.len()));
                text.extend(&outcome.tokens);
                accepted += outcome.path.len();
            }
            assert_eq!(CONTEXT.download::<u32>(&paths), written);
        }
        for (params, text) in all.iter().zip(texts) {
            assert_eq!(text, plain(params, &prompt, &logits, text.len().max(6)), "seed {seed}");
        }
    }
    assert!(accepted > 60, "{accepted}");
}

/// As the manual grows one: each level's proposals overwrite the nodes that they read.
#[test]
fn a_tree_is_grown_verified_and_followed_with_no_readback() {
    const PARENTS: [u32; 6] = [Draw::ROOT, Draw::ROOT, 0, 0, 1, 1];
    let (logits, mut random) = (real_logits(1), Random::new(2, 0));
    let noisy = Vec::from_iter(logits.iter().map(|logit| logit + random.between(-1.0, 1.0)));
    let (exact, noisy, nodes) =
        (CONTEXT.upload(&logits), CONTEXT.upload(&noisy), CONTEXT.upload(&[0u32; 6]));
    let [mut target, mut drafter] =
        [(); 2].map(|()| CONTEXT.sampler(config().max_in_flight(99)).unwrap());
    let pair = (drafter.add(chat(1), &[6]).unwrap(), target.add(chat(1), &[6]).unwrap());
    let io = |logits, rows| {
        StepIo::new(Logits::f32(logits).rows(&[0; 7][..rows])).drafts(Array::new(&nodes))
    };
    let grow = |count| {
        Draw::new(pair.0)
            .drafts_from_buffer(0, count as u32)
            .parents(&PARENTS[..count])
            .propose_to_buffer(2, 0)
    };
    CONTEXT.submit(|encoder| {
        for _ in 0..12 {
            for count in [0, 2] {
                drafter
                    .encode_on_device(
                        encoder,
                        io(&noisy, count + 1).proposals(Array::new(&nodes)),
                        &[grow(count)],
                    )
                    .unwrap();
            }
            let tree = Draw::new(pair.1).drafts_from_buffer(0, 6).parents(&PARENTS);
            target.encode_on_device(encoder, io(&exact, 7), &[tree]).unwrap();
            drafter.follow(encoder, &mut target, &[pair]).unwrap();
        }
    });
    let text = snapshot(&mut target, pair.1).generated().to_vec();
    assert!(text.len() > 28, "{} tokens from 12 rounds", text.len());
    assert_eq!(text, alone(chat(1), &[6], &logits, text.len() as u32));
}

#[test]
fn a_bad_parent_in_a_buffer_is_that_draw_s_status_alone() {
    let logits = real_logits(1);
    let (buffer, mut gpu) = (CONTEXT.upload(&logits), sampler());
    let expected = alone(chat(1), &[], &logits, 3);
    let drafts = CONTEXT.upload(&expected[..2]);
    for bad in [[0, 0], [Draw::ROOT, 1], [Draw::ROOT, 9999]] {
        let (parents, both) = (
            CONTEXT.upload(&[bad, [Draw::ROOT, 0]]),
            [(); 2].map(|()| gpu.add(chat(1), &[]).unwrap()),
        );
        let io = StepIo::new(Logits::f32(&buffer).rows(&[0; 6]))
            .drafts(Array::new(&drafts))
            .parents(Array::new(&parents));
        let draws = [0, 1].map(|row| {
            Draw::new(both[row]).drafts_from_buffer(0, 2).parents_from_buffer(row as u32)
        });
        let outcomes = step(&mut gpu, io, &draws);
        assert_eq!(
            (outcomes[0].status, outcomes[0].position, &outcomes[1].tokens),
            (Status::InvalidId, 0, &expected)
        );
        assert_eq!(step(&mut gpu, Logits::f32(&buffer), &both[..1])[0].tokens, expected[..1]);
    }
}

#[test]
fn proposals_start_with_the_target_s_token_reach_the_buffer_and_change_nothing() {
    let logits = real_logits(1);
    let (buffer, mut gpu) = (CONTEXT.upload(&logits), Shadow::new(sampler()).unwrap());
    for (params, count) in [(chat(4), 4), (Params::new().top_k(2).seed(5), 2)] {
        let (expected, sequence) =
            (alone(params.clone(), &[], &logits, 2), gpu.add(params, &[]).unwrap());
        let written = CONTEXT.upload(&[7u32; 12]);
        let io = StepIo::new(Logits::f32(&buffer).rows(&[0, 0])).proposals(Array::new(&written));
        let mut run = |draw: Draw| {
            let draws = [draw.drafts(&expected[..1]).parents(&[Draw::ROOT])];
            CONTEXT
                .submit(|encoder| gpu.encode(encoder, io, &draws))
                .unwrap()
                .read_blocking()
                .unwrap()
                .remove(0)
        };
        let proposals = run(Draw::new(sequence).propose_to_buffer(4, 1)).proposals;
        assert!(
            proposals.len() == 2
                && (0..2)
                    .all(|row| proposals[row].len() == count && proposals[row][0] == expected[row])
        );
        let filled = proposals.iter().flat_map(|row| row.iter().chain(&[Draw::PADDING; 4]).take(4));
        assert!(CONTEXT.download::<u32>(&written).iter().eq([7; 4].iter().chain(filled)));
        assert_eq!(run(Draw::new(sequence)).tokens, expected);
    }
    assert_eq!(gpu.finish(), Ok(()));
}
