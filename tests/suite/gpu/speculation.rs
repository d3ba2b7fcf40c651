//! Speculation gives the text of plain sampling, whatever the drafter proposes.

use tokdraw::*;
use tokdraw_testkit::random::Random;

use super::support::*;

const LENGTH: u32 = 60;

fn variants() -> [Params; 3] {
    let mirostat = Params::new().stage(Stage::Mirostat { tau: 4.0, eta: 0.3, mu: None }).seed(3);
    [chat(1), chat(2).dry(Dry::new(1.0).allowed(1)).no_repeat_ngram(2), mirostat]
        .map(|params| params.max_tokens(LENGTH))
}

#[test]
fn good_bad_and_random_drafters_all_give_the_plain_text() {
    let logits = real_logits(1);
    let (buffer, mut random) = (CONTEXT.upload(&logits), Random::new(0, 0));
    for params in variants() {
        let plain = alone(params.clone(), &[6], &logits, LENGTH);
        let steps_taken = [0, 1, 3].map(|wrong_one_in| {
            let mut gpu = sampler();
            let (sequence, mut text, mut steps) =
                (gpu.add(params.clone(), &[6]).unwrap(), Vec::new(), 0);
            while text.len() < plain.len() {
                let guess = |&token: &u32| {
                    (token + u32::from(wrong_one_in > 0 && random.one_in(wrong_one_in))) % VOCAB
                };
                let drafts = Vec::from_iter(plain[text.len()..].iter().take(4).map(guess));
                let io = Logits::f32(&buffer).rows(&[0; 5][..drafts.len() + 1]);
                text.extend(
                    step(&mut gpu, io, &[Draw::new(sequence).drafts(&drafts)]).remove(0).tokens,
                );
                steps += 1;
            }
            assert_eq!(text, plain);
            steps
        });
        assert!(matches!(steps_taken, [12, 60, 13..60]), "{steps_taken:?}");
    }
}

#[test]
fn a_drafter_shares_the_noise_and_follows_its_target_with_no_readback() {
    let (logits, mut random) = (real_logits(1), Random::new(1, 0));
    let noisy = Vec::from_iter(logits.iter().map(|logit| logit + random.between(-0.5, 0.5)));
    let (exact, noisy, drafts) =
        (CONTEXT.upload(&logits), CONTEXT.upload(&noisy), CONTEXT.upload(&[0u32; 9]));
    let mut target = CONTEXT.sampler(config().max_in_flight(99)).unwrap();
    let mut drafter = target.sibling(config().max_in_flight(99)).unwrap();
    let pairs = variants().map(|params| {
        (drafter.add(params.clone(), &[6]).unwrap(), target.add(params, &[6]).unwrap())
    });
    let verifying = [0, 1, 2].map(|row| Draw::new(pairs[row].1).drafts_from_buffer(row as u32, 3));
    CONTEXT.submit(|encoder| {
        for _ in 0..12 {
            for draft in 0..3 {
                let io = StepIo::new(Logits::f32(&noisy).rows(&[0; 3]))
                    .tokens(Array::new(&drafts).offset(4 * draft).stride(3));
                drafter.encode_on_device(encoder, io, &pairs.map(|pair| pair.0)).unwrap();
            }
            let io = StepIo::new(Logits::f32(&exact).rows(&[0; 12])).drafts(Array::new(&drafts));
            target.encode_on_device(encoder, io, &verifying).unwrap();
            drafter.follow(encoder, &mut target, &pairs).unwrap();
        }
    });
    for ((follower, leader), params) in pairs.into_iter().zip(variants()) {
        let state = snapshot(&mut target, leader);
        let length = state.generated().len() as u32;
        assert!((20..48).contains(&length), "{length} tokens from 12 rounds");
        assert_eq!(state.generated(), alone(params, &[6], &logits, length));
        assert_eq!(snapshot(&mut drafter, follower), state);
    }
}

#[test]
fn rejected_drafts_do_not_use_up_the_pool() {
    let buffer = CONTEXT.upload(&real_logits(1));
    let mut gpu = CONTEXT.sampler(config().history_pool(512)).unwrap();
    let sequence = gpu.add(Params::greedy(), &[]).unwrap();
    for _ in 0..40 {
        let outcome = step(
            &mut gpu,
            Logits::f32(&buffer).rows(&[0; 32]),
            &[Draw::new(sequence).drafts(&[999; 31])],
        );
        assert_eq!(outcome[0].tokens.len(), 1);
    }
    gpu.add(Params::greedy(), &[]).expect("the second page is still free");
}
