//! Checking whole generations against the reference.

use tokdraw::*;
use tokdraw_testkit::block_on;
use tokdraw_testkit::context::Context;
use tokdraw_testkit::random::Random;

use super::kernels::plant;
use super::support::*;

#[test]
fn a_sound_generation_passes_with_every_kind_of_input_on_the_device() {
    for period in [1, 3] {
        let mut random = Random::new(period.into(), 0);
        let halves =
            Vec::from_iter(real_logits(7).iter().map(|logit| (logit.to_bits() >> 16) as u16));
        let (buffer, bits) = (CONTEXT.upload(&halves), CONTEXT.upload(&[0x7fff_ffffu32; 64]));
        let [mut gpu, mut drafter] =
            [(); 2].map(|()| Shadow::new(sampler()).unwrap().every(period));
        let mirostat = Params::new().stage(Stage::Mirostat { tau: 1.0, eta: 0.3, mu: None });
        let mut all =
            vec![gpu.add(mirostat.clone(), &[]).unwrap(), gpu.add(chat(1), &[3]).unwrap()];
        all.extend(gpu.fork(all[1], &[9]).unwrap());
        let follower = drafter.add(mirostat, &[]).unwrap();
        let mut statuses = Vec::new();
        for round in 0..24 {
            // The last row does not fit after the offset, so its index is out of range.
            let indices = CONTEXT.upload(&Vec::from_iter((0..7).map(|_| random.below(7))));
            let ids = CONTEXT.upload(&[random.pick(&[27, 29, VOCAB]), 27]);
            let logits = Logits::bf16(&buffer).offset(2);
            let io =
                StepIo::new(logits).row_indices(Array::new(&indices)).tokens(Array::new(&indices));
            let io = io.drafts(Array::new(&ids)).targets(Array::new(&ids)).masks(Array::new(&bits));
            let draws = [
                Draw::new(all[0]).drafts_from_buffer(0, round % 2).mask(Mask::Ids(&[27, 29])),
                Draw::new(all[1]).drafts(&[27]).masks(&[Mask::Buffer(1), Mask::All]).distribution(),
                Draw::new(all[2]).exclude(random.pick(&[27, VOCAB])).skip_on_error(),
                Draw::score_only_from_buffer(0),
            ];
            let step = CONTEXT.submit(|encoder| {
                let step = gpu.encode(encoder, io, &draws).unwrap();
                drafter.encode(encoder, logits, &[follower]).unwrap();
                drafter.follow(encoder, &mut gpu, &[(follower, all[0])]).unwrap();
                step
            });
            let outcomes = step.read_blocking().unwrap();
            assert_eq!(block_on(step.read()).unwrap(), outcomes);
            statuses.extend(outcomes.iter().map(|outcome| outcome.status));
            match round % 6 {
                1 => gpu.rewind(all[0], outcomes[0].position / 2).unwrap(),
                2 => gpu.append(all[1], &[4, 4]).unwrap(),
                3 => gpu.set_params(all[2], any_params(&mut random, &[27])).unwrap(),
                _ => {}
            }
        }
        let saved = CONTEXT.submit(|encoder| gpu.snapshot_all(encoder, &all)).unwrap();
        drafter.restore(&saved.read_blocking().unwrap()[0]).unwrap();
        CONTEXT.submit(|encoder| drafter.snapshot_all(encoder, &[follower])).unwrap();
        assert_eq!((gpu.finish(), drafter.finish()), (Ok(()), Ok(())));
        assert!(
            [Status::Running, Status::InvalidId, Status::Refused]
                .iter()
                .all(|it| statuses.contains(it))
        );
    }
}

#[test]
fn a_change_that_the_reference_did_not_see_is_the_first_difference() {
    let logits = real_logits(1);
    for (period, is_replayable) in [(1, true), (2, false)] {
        let mut cpu = Shadow::new(CpuSampler::new(config()).unwrap()).unwrap().every(period);
        let sequence = cpu.add(chat(1), &[]).unwrap();
        let sound = cpu.encode(&mut (), HostLogits::f32(&logits), &[sequence]).unwrap();
        cpu.inner_mut().append(sequence, &[1]).unwrap();
        let faulty = cpu.encode(&mut (), HostLogits::f32(&logits), &[sequence]).unwrap();
        let error = faulty.read_blocking().unwrap_err();
        let Error::Mismatch(mismatch) = &error else { panic!("{error}") };
        assert_eq!(
            (mismatch.step, mismatch.draw, !mismatch.request.is_empty()),
            (1, 0, is_replayable)
        );
        assert!(sound.read_blocking().is_ok());
        assert_eq!(cpu.encode(&mut (), HostLogits::f32(&logits), &[sequence]).unwrap_err(), error);
        assert_eq!(cpu.finish(), Err(error));
    }
}

#[test]
fn a_sampler_with_sequences_cannot_be_shadowed() {
    let mut gpu = sampler();
    gpu.add(chat(1), &[]).unwrap();
    assert!(matches!(Shadow::new(gpu), Err(Error::Invalid { .. })));
}

/// Makes every kind of call that no read follows, with one kernel altered. Gives the part that differs.
fn part_at_fault(fault: Option<[&str; 3]>) -> Option<String> {
    let context = block_on(Context::open()).unwrap();
    let [mut gpu, mut drafter] =
        [(); 2].map(|()| Shadow::new(context.sampler(Config::new(4)).unwrap()).unwrap());
    if let Some([kernel, from, to]) = fault {
        plant(gpu.inner(), kernel, from, to);
    }
    let [sequence, follower] =
        [&mut gpu, &mut drafter].map(|it| it.add(Params::greedy(), &[1, 2]).unwrap());
    let (logits, written) = (context.upload(&[0.5f32, 2.0, -1.0, 1.5]), context.upload(&[9u32; 8]));
    let at = |word: u64| Array::new(&written).offset(4 * word);
    let io = StepIo::new(Logits::f32(&logits)).tokens(at(0)).statuses(at(1));
    let recorded = context.submit(|encoder| {
        gpu.encode_on_device(encoder, io, &[sequence])?;
        gpu.draft_ngrams(encoder, NgramDrafter::new(1..=2, 2)?, &[sequence], at(4))?;
        drafter.follow(encoder, &mut gpu, &[(follower, sequence)])
    });
    match recorded.and(gpu.finish()).and(drafter.finish()) {
        Ok(()) => None,
        Err(Error::Mismatch(mismatch)) => Some(mismatch.part),
        Err(other) => panic!("{other}"),
    }
}

#[test]
fn a_fault_in_what_stays_on_the_device_is_found_and_named() {
    assert_eq!(part_at_fault(None), None);
    for (fault, part) in [
        (["greedy", "token_at(winner)", "token_at(winner) ^ 1u"], "draw"),
        (["greedy", "destination[", "destination[2u + "], "the tokens buffer"),
        (
            ["copy", "destination[", "destination[u32(task.direction == COPY_EXPORT) + "],
            "the statuses buffer",
        ),
        (["draft_ngram", "destination[", "destination[1u + "], "drafter"),
        (["follow", "let fits = !late", "let fits = late"], "follow"),
    ] {
        assert_eq!(part_at_fault(Some(fault)).as_deref(), Some(part), "{fault:?}");
    }
}

#[test]
fn work_that_never_ran_is_no_difference() {
    let buffer = CONTEXT.upload(&real_logits(1));
    let mut gpu = Shadow::new(sampler()).unwrap();
    let sequence = gpu.add(chat(1), &[]).unwrap();
    gpu.encode_on_device(&mut CONTEXT.encoder(), Logits::f32(&buffer), &[sequence]).unwrap();
    let step = CONTEXT.submit(|encoder| gpu.encode(encoder, Logits::f32(&buffer), &[sequence]));
    assert_eq!(step.unwrap().read_blocking().unwrap()[0].position, 1);
    assert_eq!(gpu.finish(), Ok(()));
}
