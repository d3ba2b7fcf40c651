//! Under default settings an accepted request finishes, on little memory, and all samplers admit alike.

use tokdraw::internals::gpu::counts_version;
use tokdraw::*;
use tokdraw_testkit::context::Context;
use tokdraw_testkit::{block_on, real_rows};

use super::support::*;

const MIB: u64 = 1 << 20;

fn is_full<T>(result: Result<T>, name: &str) -> bool {
    matches!(result, Err(Error::Full { setting, .. }) if setting == name)
}

fn is_limit<T>(result: Result<T>, setting: &str) -> bool {
    matches!(result, Err(Error::Limit { name, .. }) if name.contains(setting))
}

#[test]
fn every_slot_s_long_prompt_goes_on_into_further_pages() {
    fn scene<S: Tested>() -> Vec<Outcome> {
        let mut sampler = S::open(Config::new(VOCAB).max_sequences(256).max_history(8192));
        let add = |seed| sampler.add(Params::greedy().seed(seed), &[7; 4090]).unwrap();
        let all = Vec::from_iter((0..256).map(add));
        (0..7).for_each(|_| drop(sampler.record(&all)));
        all.iter().for_each(|&sequence| sampler.append(sequence, &[5; 4094]).unwrap());
        sampler.run(&all)
    }
    let outcomes = on_both!(scene);
    assert!(outcomes.iter().all(|it| (it.status, it.position) == (Status::Running, 4102)));
}

#[test]
fn every_default_slot_can_reach_the_longest_history() {
    fn scene<S: Tested>() -> Vec<Outcome> {
        let mut sampler = S::open(Config::new(VOCAB));
        let all = Vec::from_iter((0..64).map(|_| sampler.admit(Params::greedy(), &[1]).unwrap()));
        let output = vec![2; limits::HISTORY as usize - 2];
        all.iter().for_each(|&sequence| sampler.append(sequence, &output).unwrap());
        sampler.run(&all)
    }
    assert!(on_both!(scene).iter().all(|it| it.position == limits::HISTORY - 1));
}

#[test]
fn requests_without_an_end_fill_every_slot_and_long_ones_are_refused_in_time() {
    fn scene<S: Tested>() -> usize {
        let mut sampler = S::open(Config::new(VOCAB).max_sequences(256));
        let all = Vec::from_iter((0..256).map(|_| sampler.admit(Params::new(), &[1]).unwrap()));
        all.into_iter().try_for_each(|sequence| sampler.remove(sequence)).unwrap();
        let long = || Params::new().max_tokens(131_071);
        let taken = std::iter::from_fn(|| sampler.add(long(), &[1]).ok()).count();
        assert!(is_full(sampler.add(long(), &[1]), "history_pool"));
        taken
    }
    assert_eq!(on_both!(scene), 128);
}

#[test]
fn a_request_that_can_never_fit_is_not_told_to_wait() {
    fn scene<S: Tested>() {
        let config = config().max_sequences(4).history_pool(1024).list_pool(10).max_reported(20);
        let mut sampler = S::open(config);
        let short = || Params::new().max_tokens(300);
        assert!(is_limit(sampler.admit_choices(short(), &[], 3), "history_pool"));
        assert!(is_limit(sampler.admit_choices(short(), &[], 5), "max_sequences"));
        let taken = sampler.admit_choices(Params::new().max_tokens(9), &[], 4).unwrap();
        assert!(is_limit(sampler.admit(Params::new().max_tokens(1025), &[]), "history_pool"));
        assert!(is_limit(sampler.admit(Params::new(), &[]), "history_pool"));
        assert!(is_limit(sampler.add(Params::new(), &[0; 1024]), "history_pool"));
        assert!(is_limit(sampler.add(Params::new().stop_tokens(0..11), &[]), "list_pool"));
        assert!(is_limit(
            sampler.add(short().logprobs(21, LogprobsMode::Raw), &[]),
            "max_reported"
        ));
        assert!(is_limit(sampler.reserve(taken[0], 1025), "history_pool"));
        assert!(is_limit(sampler.append(taken[0], &[0; 1025]), "history_pool"));
        assert!(is_limit(sampler.next_turn(taken[0], &[0; 1024]), "history_pool"));
        assert!(is_limit(sampler.fork(taken[0], &[0; 4]), "max_sequences"));
        assert!(is_full(sampler.admit(short(), &[]), "max_sequences"));
    }
    on_both!(scene);
}

#[test]
fn a_server_can_cap_chains_and_log_probabilities() {
    fn scene<S: Tested>() {
        let mut sampler = S::open(config().max_stages(3).max_logprobs(20));
        let listing = |top| chat(1).logprobs(top, LogprobsMode::Raw);
        let sequence = sampler.add(listing(20), &[]).unwrap();
        assert!(is_limit(sampler.add(listing(21), &[]), "max_logprobs"));
        assert!(is_limit(sampler.set_params(sequence, chat(1).min_p(0.1)), "max_stages"));
    }
    on_both!(scene);
}

#[test]
fn clients_with_the_most_biases_leave_room_for_ordinary_ones() {
    fn scene<S: Tested>() -> usize {
        let mut sampler = S::open(Config::new(128_256).max_sequences(256));
        let biased = || Params::new().logit_bias((0..limits::BIASES).map(|token| (token, 0.5)));
        let first = sampler.add(biased(), &[]).unwrap();
        let mut taken = 1;
        while sampler.add(biased(), &[]).is_ok() {
            sampler.submit(|sampler, encoder, _| sampler.flush(encoder)).unwrap();
            // So that the changes that wait for the device are not what runs out.
            sampler.saved(&[]);
            taken += 1;
        }
        assert!(is_full(sampler.add(biased(), &[]), "list_pool"));
        sampler.set_params(first, biased()).unwrap();
        (taken..256).for_each(|_| _ = sampler.add(chat(1).stop_tokens([1, 2]), &[]).unwrap());
        taken
    }
    assert_eq!(on_both!(scene), 176);
}

#[test]
fn log_probabilities_are_set_aside_when_a_request_is_added() {
    const WIDE: u32 = 40_000;
    let buffer = CONTEXT.upload(&real_rows::shaped(3, WIDE as usize, 0));
    let everything = || Params::greedy().logprobs(WIDE, LogprobsMode::Raw);
    let mut gpu = CONTEXT.sampler(Config::new(WIDE)).unwrap();
    let all = [(); 5].map(|()| gpu.add(everything(), &[]).unwrap());
    let outcomes = step(&mut gpu, Logits::f32(&buffer).rows(&[0; 5]), &all);
    assert!(outcomes.iter().all(|it| it.logprobs[0].top.len() == WIDE as usize));

    let mut capped = CONTEXT.sampler(Config::new(WIDE).max_reported(2 * WIDE)).unwrap();
    let taken = [(); 2].map(|()| capped.add(everything(), &[]).unwrap());
    assert!(is_full(capped.add(everything(), &[]), "max_reported"));
    assert_eq!(step(&mut capped, Logits::f32(&buffer).rows(&[0; 2]), &taken).len(), 2);
}

#[test]
fn one_sequence_takes_little_memory_and_a_burst_leaves_none_behind() {
    const WIDE: u32 = 151_936;
    let context = block_on(Context::open()).unwrap();
    let buffer = context.upload(&real_rows::shaped(3, WIDE as usize, 0));
    let text = TokenText::new((0..WIDE).map(|token| format!("{token:7}"))).unwrap();
    let mut gpu = context.sampler(Config::new(WIDE).max_sequences(1).token_text(text)).unwrap();
    let run = |gpu: &mut Sampler, draw: Draw, steps: usize| {
        let logits = Logits::f32(&buffer).rows(&[0; 65][..draw.rows()]);
        context.submit(|encoder| {
            (0..steps).for_each(|_| drop(gpu.encode(encoder, logits, &[draw]).unwrap()))
        });
        context.wait();
        gpu.device_bytes()
    };
    let settle =
        |gpu: &mut Sampler, sequence| (0..12).fold(0, |_, _| run(gpu, Draw::new(sequence), 1));
    let sequence = gpu.add(chat(1).stop_strings(["x"]), &[1; 2000]).unwrap();
    assert!(run(&mut gpu, sequence.into(), 3) < 8 * MIB);
    let usual = settle(&mut gpu, sequence);

    let bits = vec![u32::MAX; WIDE as usize / 32];
    let masked = Draw::new(sequence).drafts(&[Draw::PADDING; 64]).mask(Mask::Bits(&bits));
    assert!(run(&mut gpu, masked, 6) > usual + 20 * MIB);
    assert!(run(&mut gpu, Draw::new(sequence).distribution(), 2) > usual + 20 * MIB);
    assert!(settle(&mut gpu, sequence) < usual + MIB);

    gpu.append(sequence, &Vec::from_iter((0..250_000).map(|index| index % WIDE))).unwrap();
    assert!(run(&mut gpu, sequence.into(), 1) > usual + 5 * MIB);
    gpu.remove(sequence).unwrap();
    let next = gpu.add(chat(2), &[]).unwrap();
    assert!(settle(&mut gpu, next) < usual + MIB);
}

/// With a small binding, their tables need several buffers.
#[test]
fn forks_of_a_long_prompt_never_count_it_again() {
    const WIDE: u32 = 40_000;
    let limit = |limits: &mut wgpu::Limits| limits.max_storage_buffer_binding_size = 16 << 20;
    let context = block_on(Context::open_with(limit)).unwrap();
    let buffer = context.upload(&real_rows::shaped(3, WIDE as usize, 0));
    let mut gpu =
        Shadow::new(context.sampler(Config::new(WIDE).max_history(33_000)).unwrap()).unwrap();
    let prompt = Vec::from_iter(0..32_000);
    let mut all = gpu.admit_choices(chat(1).repetition_penalty(1.1), &prompt, 48).unwrap();
    all.extend(gpu.admit_choices(chat(2), &prompt, 16).unwrap());
    let versions = [(); 3].map(|()| {
        let logits = Logits::f32(&buffer).rows(&[0; 64]);
        context
            .submit(|encoder| gpu.encode(encoder, logits, &all))
            .unwrap()
            .read_blocking()
            .unwrap();
        Vec::from_iter(all.iter().map(|&sequence| counts_version(gpu.inner(), sequence)))
    });
    assert_eq!(versions[0], versions[2]);
    gpu.inner_mut()
        .encode(&mut context.encoder(), Logits::f32(&buffer).rows(&[0; 64]), &all)
        .unwrap();
    assert!(gpu.inner().dispatches() > 6, "one buffer would need three");
}

#[test]
fn sequences_outlast_growth_whatever_becomes_of_its_encoders() {
    let buffer = CONTEXT.upload(&real_logits(1));
    let logits = Logits::f32(&buffer);
    let mut gpu = CONTEXT.sampler(Config::new(VOCAB).max_sequences(32)).unwrap();
    let first = gpu.add(chat(1), &[3; 300]).unwrap();
    let mut tokens = step(&mut gpu, logits, &[first]).remove(0).tokens;
    let large = || chat(2).logit_bias((0..VOCAB).map(|token| (token, 0.1))).dry(Dry::new(1.0));
    let mut held = Vec::new();
    for _ in 0..3 {
        // The first is recorded before the buffers grow, and the second is the first to copy them.
        for forks in [0, 8] {
            let mut all =
                Vec::from_iter((0..forks).map(|_| gpu.add(large(), &[4; 30_000]).unwrap()));
            all.push(first);
            let mut encoder = CONTEXT.encoder();
            let late = gpu.encode(&mut encoder, logits.rows(&[0; 9][..all.len()]), &all).unwrap();
            held.push((encoder, late));
        }
    }
    tokens.extend(step(&mut gpu, logits, &[first]).remove(0).tokens);
    for (encoder, late) in held {
        CONTEXT.queue.submit([encoder.finish()]);
        assert_eq!(late.read_blocking(), Err(Error::OutOfOrder));
    }
    (0..20).for_each(|_| tokens.extend(step(&mut gpu, logits, &[first]).remove(0).tokens));
    assert_eq!(tokens, alone(chat(1), &[3; 300], &real_logits(1), 22));
}
