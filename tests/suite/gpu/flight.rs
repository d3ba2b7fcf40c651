//! Work in flight: many steps at once, and work that never runs.

use tokdraw::*;
use tokdraw_testkit::block_on;

use super::support::*;
use tokdraw_testkit::context::Context;

#[test]
fn sixty_four_steps_share_an_encoder_with_no_readback() {
    let logits = real_logits(1);
    let (buffer, tokens) = (CONTEXT.upload(&logits), CONTEXT.upload(&[9u32; 64]));
    let mut gpu = sampler();
    let sequence = gpu.add(chat(1).max_tokens(60), &[5; 250]).unwrap();
    let mut encoder = CONTEXT.encoder();
    for step in 0..64 {
        let io = StepIo::new(Logits::f32(&buffer)).tokens(Array::new(&tokens).offset(4 * step));
        gpu.encode_on_device(&mut encoder, io, &[sequence]).unwrap();
    }
    assert_eq!(
        gpu.encode_on_device(&mut encoder, Logits::f32(&buffer), &[sequence]),
        Err(Error::Busy)
    );
    CONTEXT.queue.submit([encoder.finish()]);
    assert_eq!(
        CONTEXT.download::<u32>(&tokens),
        [alone(chat(1), &[5; 250], &logits, 60), vec![0; 4]].concat()
    );
}

#[test]
fn a_dropped_encoder_loses_its_steps_and_no_change() {
    let logits = real_logits(1);
    let buffer = CONTEXT.upload(&logits);
    let mut gpu = sampler();
    let sequence = gpu.add(chat(1), &[4]).unwrap();
    gpu.append(sequence, &[8, 8]).unwrap();
    let (mut dropped, mut kept) = (CONTEXT.encoder(), CONTEXT.encoder());
    let lost = gpu.encode(&mut dropped, Logits::f32(&buffer), &[sequence]).unwrap();
    gpu.append(sequence, &[9]).unwrap();
    let later = gpu.encode(&mut kept, Logits::f32(&buffer), &[sequence]).unwrap();
    assert_eq!(lost.try_read(), Ok(None));
    drop(dropped);
    assert_eq!(block_on(lost.read()), Err(Error::EncoderDropped));
    CONTEXT.queue.submit([kept.finish()]);
    let token = later.read_blocking().unwrap()[0].tokens[0];
    assert_eq!(snapshot(&mut gpu, sequence).generated(), [8, 8, 9, token]);
}

#[test]
fn changes_of_any_size_run_once_whichever_encoders_are_dropped() {
    let mut random = tokdraw_testkit::random::Random::new(6, 0);
    let logits = real_logits(1);
    let buffer = CONTEXT.upload(&logits);
    let mut gpu = CONTEXT.sampler(config().max_history(1 << 17)).unwrap();
    let [drawing, growing] = [1, 2].map(|seed| gpu.add(chat(seed), &[]).unwrap());
    let (mut appended, mut steps) = (Vec::new(), 0);
    for round in 0..100 {
        let mut recorded = Vec::new();
        for _ in 0..3 {
            let tokens = vec![round; random.pick(&[0, 0, 0, 1, 1, 300, 2500])];
            gpu.append(growing, &tokens).unwrap();
            appended.extend(tokens);
            let mut encoder = CONTEXT.encoder();
            gpu.encode_on_device(&mut encoder, Logits::f32(&buffer), &[drawing]).unwrap();
            recorded.extend((!random.one_in(3)).then(|| encoder.finish()));
        }
        steps += recorded.len() as u32;
        CONTEXT.queue.submit(recorded);
        CONTEXT.wait();
    }
    assert!(appended.len() > 1 << 16, "the buffer of commands must fill up");
    assert!(snapshot(&mut gpu, growing).generated() == appended);
    assert_eq!(snapshot(&mut gpu, drawing).generated(), alone(chat(1), &[], &logits, steps));
}

#[test]
fn a_dropped_handle_loses_only_the_result() {
    let logits = real_logits(1);
    let buffer = CONTEXT.upload(&logits);
    let mut gpu = sampler();
    let sequence = gpu.add(chat(1), &[]).unwrap();
    CONTEXT.submit(|encoder| drop(gpu.encode(encoder, Logits::f32(&buffer), &[sequence]).unwrap()));
    assert_eq!(
        step(&mut gpu, Logits::f32(&buffer), &[sequence])[0].tokens,
        alone(chat(1), &[], &logits, 2)[1..]
    );
}

#[test]
fn a_read_hangs_neither_before_submission_nor_on_a_lost_device() {
    let context = block_on(Context::open()).unwrap();
    let buffer = context.upload(&real_logits(1));
    let mut gpu = context.sampler(config()).unwrap();
    let sequence = gpu.add(Params::greedy(), &[]).unwrap();
    let mut encoder = context.encoder();
    let early = gpu.encode(&mut encoder, Logits::f32(&buffer), &[sequence]).unwrap();
    assert_eq!(early.read_blocking(), Err(Error::NotSubmitted));
    context.queue.submit([encoder.finish()]);
    assert_eq!(early.read_blocking().unwrap()[0].position, 1);

    // The runtime's own submission is what wgpu reports to this handler.
    context.device.on_uncaptured_error(std::sync::Arc::new(drop));
    let mut encoder = context.encoder();
    let caught = gpu.encode(&mut encoder, Logits::f32(&buffer), &[sequence]).unwrap();
    context.device.destroy();
    context.queue.submit([encoder.finish()]);
    assert_eq!(caught.read_blocking(), Err(Error::DeviceLost));
    let late =
        context.submit(|encoder| gpu.encode(encoder, Logits::f32(&buffer), &[sequence])).unwrap();
    assert_eq!(late.read_blocking(), Err(Error::DeviceLost));
}

#[test]
fn a_steady_step_makes_no_buffer_and_no_bind_group() {
    let context = block_on(Context::open()).unwrap();
    let [first, second, tokens] = [(); 3].map(|()| context.upload(&real_logits(2)));
    let mut gpu = context.sampler(config()).unwrap();
    let batch = [chat(1), Params::new().top_p(0.9)].map(|params| gpu.add(params, &[]).unwrap());
    let mut made = Vec::new();
    for step in 0..12 {
        let logits = Logits::f32([&first, &second][step % 2]);
        let io = StepIo::new(logits).tokens(Array::new(&tokens).offset(8 * step as u64));
        context.submit(|encoder| gpu.encode(encoder, io, &batch)).unwrap().read_blocking().unwrap();
        context.wait();
        made.push((context.objects_made(), gpu.device_bytes()));
    }
    assert!(made[0].0 < made[1].0, "the second buffer needs bind groups");
    assert_eq!((made[2], gpu.dispatches()), (made[11], 4));
}

#[test]
fn a_plan_in_flight_still_serves_once_its_changes_have_run() {
    let (context, logits) = (block_on(Context::open()).unwrap(), real_logits(1));
    let (buffer, tokens) = (context.upload(&logits), context.upload(&[0u32]));
    let mut gpu = context.sampler(config()).unwrap();
    let sequence = gpu.add(chat(1), &[]).unwrap();
    let io = StepIo::new(Logits::f32(&buffer)).tokens(Array::new(&tokens));
    let [mut first, mut second, mut third] = [(); 3].map(|()| context.encoder());
    gpu.encode_on_device(&mut first, io, &[sequence]).unwrap();
    gpu.encode_on_device(&mut second, io, &[sequence]).unwrap();
    context.queue.submit([first.finish()]);
    context.wait();

    let (made, dispatches) = (context.objects_made(), gpu.dispatches());
    gpu.encode_on_device(&mut third, io, &[sequence]).unwrap();
    assert_eq!((context.objects_made(), gpu.dispatches()), (made, dispatches - 1));
    context.queue.submit([second.finish(), third.finish()]);
    assert_eq!(context.download::<u32>(&tokens)[0], alone(chat(1), &[], &logits, 3)[2]);
}

/// A steady step reuses the plan before it, so each thing that a plan rests on changes here alone.
#[test]
fn a_repeated_step_sees_every_change() {
    let logits = real_logits(3);
    let (buffer, mut gpu) = (CONTEXT.upload(&logits), sampler());
    let mut cpu = CpuSampler::new(config()).unwrap();
    let mut params = Params::new().temperature(9.0).frequency_penalty(9.0).seed(1);
    let ours = gpu.add(params.clone(), &[]).unwrap();
    let theirs = cpu.add(params.clone(), &[]).unwrap();
    let (mut rows, mut skipped, mut exclude) = ([0], 0, 0);
    for position in 0..900 {
        match position {
            // Until here, the history has outgrown the scratch of the first plan.
            800 => rows = [1],
            810 => skipped = VOCAB as usize,
            820 => {
                params = Params::new().top_k(2).logprobs(2, LogprobsMode::Processed);
                gpu.set_params(ours, params.clone()).unwrap();
                cpu.set_params(theirs, params.clone()).unwrap();
            }
            830 => exclude = snapshot(&mut gpu, ours).generated()[829],
            840 => drop(snapshot(&mut gpu, ours)),
            850 => assert!(
                gpu.encode(&mut CONTEXT.encoder(), Logits::f32(&buffer).offset(2), &[ours])
                    .is_err()
            ),
            _ => {}
        }
        let io = Logits::f32(&buffer).offset(4 * skipped as u64).rows(&rows);
        let on_host = HostLogits::f32(&logits[skipped..]).rows(&rows);
        assert_eq!(
            step(&mut gpu, io, &[Draw::new(ours).exclude(exclude)]),
            cpu.step(on_host, &[Draw::new(theirs).exclude(exclude)]).unwrap(),
            "position {position}"
        );
    }
    gpu.remove(ours).unwrap();
    let io = Logits::f32(&buffer).offset(4 * skipped as u64).rows(&rows);
    let stale =
        gpu.encode_on_device(&mut CONTEXT.encoder(), io, &[Draw::new(ours).exclude(exclude)]);
    let Err(Error::Draw { index: 0, cause, .. }) = stale else { panic!("{stale:?}") };
    assert_eq!(*cause, Error::StaleSequence);
}

#[test]
fn a_repeated_step_sees_what_its_drafter_has_followed_since() {
    let logits = real_logits(1);
    let (buffer, mut target, mut drafter) = (CONTEXT.upload(&logits), sampler(), sampler());
    let followed = target.add(chat(1), &[]).unwrap();
    let follower = drafter.add(chat(1).frequency_penalty(9.0), &[]).unwrap();
    let mut cpu = CpuSampler::new(config()).unwrap();
    let twin = cpu.add(chat(1).frequency_penalty(9.0), &[]).unwrap();
    for start in (0..VOCAB).step_by(100) {
        let tokens = Vec::from_iter(start..start + 100);
        target.append(followed, &tokens).unwrap();
        let pairs = [(follower, followed)];
        CONTEXT.submit(|encoder| drafter.follow(encoder, &mut target, &pairs)).unwrap();
        cpu.rewind(twin, start).unwrap();
        cpu.append(twin, &tokens).unwrap();
        assert_eq!(
            step(&mut drafter, Logits::f32(&buffer), &[follower]),
            cpu.step(HostLogits::f32(&logits), &[twin]).unwrap()
        );
    }
}

#[test]
fn a_batch_that_changes_at_every_step_equals_the_reference() {
    let mut random = tokdraw_testkit::random::Random::new(5, 0);
    let (buffer, outputs) =
        (CONTEXT.upload(&real_logits(24)), [(); 2].map(|()| CONTEXT.upload(&[0u32; 24])));
    let mut gpu = Shadow::new(sampler()).unwrap();
    let mut live = Vec::new();
    for round in 0..400 {
        while live.len() < 12 {
            let params = if random.one_in(2) { chat(round) } else { random.params(VOCAB, &[27]) };
            live.push(gpu.add(params, &vec![3; random.pick(&[0, 240])]).unwrap());
        }
        let [one, other] = [(); 2].map(|()| random.below(12) as usize);
        live.swap(one, other);
        match random.below(8) {
            0 | 1 => gpu.remove(live.remove(one)).unwrap(),
            2 => gpu.set_params(live[one], chat(round).top_k(3)).unwrap(),
            _ => live.rotate_left(one),
        }
        let mut draws =
            Vec::from_iter(live[random.below(3) as usize..].iter().map(|&it| Draw::new(it)));
        draws[0] = random.pick(&[
            draws[0],
            draws[0].drafts(&[27]),
            draws[0].mask(Mask::Ids(&[5])),
            draws[0].exclude(27),
        ]);
        let io = StepIo::new(Logits::f32(&buffer))
            .tokens(Array::new(&outputs[0]))
            .last_tokens(Array::new(&outputs[1]));
        let outcomes = CONTEXT
            .submit(|encoder| gpu.encode(encoder, io, &draws))
            .unwrap()
            .read_blocking()
            .unwrap();
        let last = Vec::from_iter(outcomes.iter().map(|outcome| outcome.token().unwrap_or(0)));
        assert_eq!(
            CONTEXT.download::<u32>(&outputs[0])[draws[0].rows()..][..last.len() - 1],
            last[1..]
        );
        assert_eq!(CONTEXT.download::<u32>(&outputs[1])[..last.len()], last);
    }
}
