//! The n-gram drafter, against a plain search.

use tokdraw::*;
use tokdraw_testkit::random::Random;

use super::support::*;

fn searched(history: &[u32], least: usize, greatest: usize, drafts: usize) -> Vec<u32> {
    let mut lengths = (least..=greatest).rev().filter(|&length| length < history.len());
    let start = lengths.find_map(|length| {
        (length..history.len())
            .rfind(|&end| history[..end].ends_with(&history[history.len() - length..]))
    });
    let following =
        history[start.unwrap_or(history.len())..].iter().take_while(|&&token| token < VOCAB);
    following.chain(&[Draw::PADDING; 64]).take(drafts).copied().collect()
}

#[test]
fn it_finds_the_latest_longest_match_on_every_sampler() {
    let (config, mut found) = (config().max_history(9000), 0);
    for seed in 0..30 {
        let mut random = Random::new(seed, 0);
        let (least, drafts) = (1 + random.below(4), random.pick(&[1, 5, limits::DRAFTS]));
        let greatest = random.pick(&[least, least + 2, limits::DRAFTER_NGRAM]);
        let (mut gpu, mut cpu) =
            (CONTEXT.sampler(config.clone()).unwrap(), CpuSampler::new(config.clone()).unwrap());
        let (mut on_gpu, mut on_cpu, mut expected) = (Vec::new(), Vec::new(), Vec::new());
        for _ in 0..4 {
            let (length, kinds, period) = (
                random.pick(&[0, 1, 2, 40, 257, 8500]),
                random.pick(&[1, 2, 9]),
                random.pick(&[7, 9999]),
            );
            let tokens = Vec::from_iter(
                (0..period)
                    .map(|_| if random.one_in(50) { VOCAB + 5 } else { random.below(kinds) }),
            );
            let history = Vec::from_iter(tokens.into_iter().cycle().take(length));
            on_gpu.push(gpu.add(Params::new(), &history).unwrap());
            on_cpu.push(cpu.add(Params::new(), &history).unwrap());
            expected.extend(searched(&history, least as usize, greatest as usize, drafts as usize));
        }
        let (drafter, buffer) = (
            NgramDrafter::new(least..=greatest, drafts).unwrap(),
            CONTEXT.upload(&vec![7u32; expected.len()]),
        );
        CONTEXT
            .submit(|encoder| gpu.draft_ngrams(encoder, drafter, &on_gpu, Array::new(&buffer)))
            .unwrap();
        assert_eq!(CONTEXT.download::<u32>(&buffer), expected, "seed {seed}");
        assert_eq!(cpu.draft_ngrams(drafter, &on_cpu).unwrap(), expected, "seed {seed}");
        found += expected.chunks(drafts as usize).filter(|row| row[0] != Draw::PADDING).count();
    }
    assert!((30..110).contains(&found), "{found}");
}

#[test]
fn drafting_and_verifying_need_no_readback() {
    let logits = real_logits(1);
    let (buffer, drafts) = (CONTEXT.upload(&logits), CONTEXT.upload(&[0u32; 4]));
    let (params, mut gpu) =
        (Params::new().top_k(2).seed(3), CONTEXT.sampler(config().max_in_flight(99)).unwrap());
    let (sequence, drafter) =
        (gpu.add(params.clone(), &[]).unwrap(), NgramDrafter::new(1..=3, 4).unwrap());
    let io = StepIo::new(Logits::f32(&buffer).rows(&[0; 5])).drafts(Array::new(&drafts));
    CONTEXT.submit(|encoder| {
        for _ in 0..20 {
            gpu.draft_ngrams(encoder, drafter, &[sequence], Array::new(&drafts)).unwrap();
            gpu.encode_on_device(encoder, io, &[Draw::new(sequence).drafts_from_buffer(0, 4)])
                .unwrap();
        }
    });
    let text = snapshot(&mut gpu, sequence).generated().to_vec();
    assert!(text.len() > 25, "{} tokens from 20 rounds", text.len());
    assert_eq!(text, alone(params, &[], &logits, text.len() as u32));
    for short in [Array::new(&drafts).offset(4), Array::new(&drafts).end(12)] {
        let refused = gpu.draft_ngrams(&mut CONTEXT.encoder(), drafter, &[sequence], short);
        assert!(refused.unwrap_err().to_string().contains("drafts"));
    }
}
