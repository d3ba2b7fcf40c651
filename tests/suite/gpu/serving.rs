//! What a server needs: one client's mistake stays with that client, and one code serves all samplers.

use tokdraw::*;
use tokdraw_testkit::block_on;

use super::support::*;

fn reporting(top: u32) -> Params {
    chat(1).logprobs(top, LogprobsMode::Raw)
}

#[test]
fn reports_that_can_never_fit_are_refused_before_any_step() {
    let mut gpu = CONTEXT.sampler(config().max_reported(100)).unwrap();
    let sequence = gpu.add(reporting(100), &[]).unwrap();
    let mut roomy = sampler();
    let saved = roomy.add(reporting(101), &[]).map(|it| snapshot(&mut roomy, it)).unwrap();
    for result in [
        gpu.add(reporting(101), &[]).map(drop),
        gpu.set_params(sequence, reporting(101)),
        gpu.restore(&saved).map(drop),
    ] {
        assert_eq!(
            result.unwrap_err().to_string(),
            "logprobs (Config::max_reported): 101 is above the limit of 100"
        );
    }
    assert_eq!(gpu.room().sequences, 15);
}

#[test]
fn a_report_beyond_what_was_set_aside_is_at_fault_wherever_it_stands() {
    let buffer = CONTEXT.upload(&real_logits(4));
    let mut gpu = CONTEXT.sampler(config().max_reported(100)).unwrap();
    let mut draws = [5, 10, 85].map(|top| Draw::new(gpu.add(reporting(top), &[]).unwrap()));
    draws[1] = draws[1].drafts(&[0]);
    let error = gpu.encode(&mut CONTEXT.encoder(), Logits::f32(&buffer), &draws).unwrap_err();
    assert!(
        matches!(error, Error::Draw { index: 1, ref cause, .. } if matches!(**cause, Error::Limit { .. })),
        "{error}"
    );
    let outcomes = step(&mut gpu, Logits::f32(&buffer), &draws.map(Draw::skip_on_error));
    let listed = Vec::from_iter(
        outcomes.iter().map(|it| it.logprobs.first().map(|report| report.top.len())),
    );
    assert_eq!((listed, outcomes[1].error.clone()), (vec![Some(5), None, Some(85)], Some(error)));
}

/// Each mistake, between two sound draws. Returns the errors and the outcomes.
fn mistakes<S: TokenSampler>(
    sampler: &mut S,
    mut step: impl FnMut(&mut S, &[Draw]) -> Result<Vec<Outcome>>,
) -> Vec<(Error, Vec<Outcome>)> {
    let [a, b, c, removed] = [1, 2, 3, 4].map(|seed| sampler.add(chat(seed), &[]).unwrap());
    sampler.remove(removed).unwrap();
    let faulty = Draw::new(b);
    let all = [
        removed.into(),
        a.into(),
        faulty.mask(Mask::Ids(&[VOCAB])),
        faulty.mask(Mask::Bits(&[0; 31])),
        faulty.mask(Mask::Buffer(0)),
        faulty.masks(&[Mask::All; 2]),
        faulty.exclude(VOCAB),
        faulty.score(VOCAB),
        faulty.score_from_buffer(0),
        faulty.drafts(&[1, VOCAB]),
        faulty.drafts(&[1; 70]),
        faulty.drafts_from_buffer(0, 2),
        faulty.distribution_to_buffer(0),
        faulty.slot(7),
        Draw::score_only(0).distribution(),
    ];
    let tried = all.map(|draw| {
        let error = step(sampler, &[Draw::new(a).slot(7), draw, c.into()]).unwrap_err();
        assert!(matches!(error, Error::Draw { index: 1, .. }), "{error}");
        assert!(error.to_string().starts_with("draw 1: "), "{error}");
        let outcomes =
            step(sampler, &[Draw::new(a).slot(7), draw.skip_on_error(), c.into()]).unwrap();
        assert_eq!(
            (outcomes[1].status, outcomes[1].error.as_ref()),
            (Status::Refused, Some(&error))
        );
        assert_eq!(outcomes[2].sequence(), Some(c));
        (error, outcomes)
    });
    assert_eq!(tried[14].1[2].position, 15);
    assert_eq!(
        step(sampler, &[faulty]).unwrap()[0].position,
        1,
        "the faulty draws changed nothing"
    );
    tried.into()
}

#[test]
fn a_faulty_draw_is_named_and_can_be_skipped_on_every_sampler() {
    let logits = real_logits(73);
    let buffer = CONTEXT.upload(&logits);
    let on_gpu = mistakes(&mut sampler(), |gpu, draws| {
        CONTEXT.submit(|encoder| gpu.encode(encoder, Logits::f32(&buffer), draws))?.read_blocking()
    });
    let on_cpu = mistakes(&mut CpuSampler::new(config()).unwrap(), |cpu, draws| {
        cpu.encode(&mut (), HostLogits::f32(&logits), draws)?.read_blocking()
    });
    let on_reference =
        mistakes(&mut ReferenceSampler::new(config()).unwrap(), |reference, draws| {
            block_on(reference.encode(&mut (), HostLogits::f32(&logits), draws)?.read())
        });
    assert_eq!((&on_gpu, &on_cpu), (&on_reference, &on_reference));
}

#[test]
fn tokens_and_positions_go_to_the_caller_s_slots() {
    let logits = real_logits(1);
    let (buffer, [slots, statuses, tokens]) =
        (CONTEXT.upload(&logits), [(); 3].map(|()| CONTEXT.upload(&[77u32; 12])));
    let mut gpu = sampler();
    let [a, b, c, d] = [1, 2, 3, 4].map(|seed| gpu.add(chat(seed), &[5]).unwrap());
    gpu.append(a, &[1; 9]).unwrap();
    let drafts = alone(chat(2), &[5], &logits, 2);
    let draws = [
        Draw::new(a).slot(4),
        Draw::new(c).slot(2).drafts(&[VOCAB]).skip_on_error(),
        Draw::new(b).slot(0).drafts(&drafts),
        Draw::new(d).slot(6).skip_on_error(),
    ];
    let io = StepIo::new(Logits::f32(&buffer).rows(&[0; 7]))
        .slot_tokens(Array::new(&slots).stride(2))
        .slot_positions(Array::new(&slots).stride(2).offset(4))
        .statuses(Array::new(&statuses))
        .tokens(Array::new(&tokens));
    let outcomes = step(&mut gpu, io, &draws);
    let [first, third] = [0, 2].map(|index| outcomes[index].token().unwrap());
    assert_eq!(
        CONTEXT.download::<u32>(&slots),
        [third, 3, 77, 77, 77, 77, 77, 77, first, 10, 77, 77]
    );
    assert_eq!(
        CONTEXT.download::<u32>(&tokens)[..7],
        [first, 0, 0, drafts[0], drafts[1], third, 0]
    );
    let codes = CONTEXT.download::<u32>(&statuses).into_iter().map(Status::from_word);
    assert!(codes.take(3).flatten().eq([Status::Running, Status::Refused, Status::Skipped]));
    let Some(Error::Draw { index: 3, cause, .. }) = &outcomes[3].error else { panic!() };
    assert!(matches!(**cause, Error::TooShort { name: "slot_tokens", .. }));
}

fn staleness<S: TokenSampler>(
    sampler: &mut S,
    mut step: impl FnMut(&mut S, Sequence) -> S::Pending<Vec<Outcome>>,
) {
    let sequence = sampler.add(chat(1).max_tokens(4), &[]).unwrap();
    let mut steps = Vec::from_iter((0..4).map(|_| step(sampler, sequence)));
    let stale = |sampler: &S, steps: &[S::Pending<Vec<Outcome>>]| {
        let outcomes = steps.iter().map(|step| step.read_blocking().unwrap().remove(0));
        Vec::from_iter(outcomes.map(|outcome| u8::from(sampler.is_stale(&outcome))))
    };
    sampler.rewind(sequence, 4).unwrap();
    assert_eq!(stale(sampler, &steps), [0, 0, 0, 1], "the ending is undone");
    sampler.rewind(sequence, 1).unwrap();
    steps.extend([(); 3].map(|()| step(sampler, sequence)));
    sampler.rewind(sequence, 3).unwrap();
    assert_eq!(stale(sampler, &steps), [0, 1, 1, 1, 0, 0, 1]);
    sampler.remove(sequence).unwrap();
    assert_eq!(stale(sampler, &steps), [1; 7]);
}

#[test]
fn an_outcome_is_stale_once_a_rewind_has_undone_it() {
    let logits = real_logits(1);
    let buffer = CONTEXT.upload(&logits);
    staleness(&mut sampler(), |gpu, it| {
        CONTEXT.submit(|encoder| gpu.encode(encoder, Logits::f32(&buffer), &[it])).unwrap()
    });
    staleness(&mut CpuSampler::new(config()).unwrap(), |cpu, it| {
        cpu.encode(&mut (), HostLogits::f32(&logits), &[it]).unwrap()
    });
}

#[test]
fn one_call_saves_any_number_of_sequences() {
    // They share their prompt, and their snapshots are more than one buffer brings back.
    let prompt = Vec::from_iter((0..8000).map(|index| index % VOCAB));
    let mut gpu = CONTEXT.sampler(Config::new(VOCAB).max_sequences(601)).unwrap();
    let parent = gpu.add(chat(0), &prompt).unwrap();
    let all = gpu.fork(parent, &Vec::from_iter(0..600)).unwrap();
    (0..).zip(&all).try_for_each(|(index, &sequence)| gpu.append(sequence, &[index])).unwrap();
    let mut encoder = CONTEXT.encoder();
    let (together, none) = (
        gpu.snapshot_all(&mut encoder, &all).unwrap(),
        gpu.snapshot_all(&mut encoder, &[]).unwrap(),
    );
    let singly =
        Vec::from_iter(all[..70].iter().map(|&it| gpu.snapshot(&mut encoder, it).unwrap()));
    all.iter().try_for_each(|&sequence| gpu.remove(sequence)).unwrap();
    CONTEXT.queue.submit([encoder.finish()]);
    let saved = together.read_blocking().unwrap();
    assert_eq!((saved.len(), none.read_blocking().unwrap().len()), (600, 0));
    for (index, snapshot) in (0..).zip(&saved) {
        assert!(snapshot.prompt() == prompt && snapshot.generated() == [index]);
        assert_eq!(snapshot.params(), Params::clone(&saved[0].params()).seed(index.into()));
    }
    assert!(singly.iter().zip(&saved).all(|(one, saved)| one.read_blocking().unwrap() == *saved));
}

#[test]
fn the_most_sequences_run_on_the_default_sizes() {
    let mut gpu = CONTEXT.sampler(Config::new(128_256).max_sequences(limits::SEQUENCES)).unwrap();
    let all = Vec::from_iter(
        (0..limits::SEQUENCES)
            .map(|index| gpu.add(Params::greedy().stop_tokens([index]), &[index]).unwrap()),
    );
    let buffer =
        CONTEXT.upload(&Vec::from_iter((0..128_256).map(|token| f32::from(token == 16_383))));
    let outcomes = step(&mut gpu, Logits::f32(&buffer).rows(&[0, 0]), &[all[0], all[16_383]]);
    assert_eq!([outcomes[0].status, outcomes[1].status], [Status::Running, Status::Stop]);
}

#[test]
fn every_task_that_awaits_a_result_is_woken() {
    use std::sync::Arc;
    use std::sync::atomic::{AtomicBool, Ordering};
    use std::task::{Context, Wake};

    struct Flag(AtomicBool);
    impl Wake for Flag {
        fn wake(self: Arc<Self>) {
            self.0.store(true, Ordering::SeqCst);
        }
    }
    let context = block_on(tokdraw_testkit::context::Context::open()).unwrap();
    let (mut gpu, mut encoder) = (context.sampler(config()).unwrap(), context.encoder());
    let pending = gpu.snapshot_all(&mut encoder, &[]).unwrap();
    let mut readers = [(); 3].map(|()| (Box::pin(pending.read()), Arc::new(Flag(false.into()))));
    for (read, flag) in &mut readers {
        assert!(read.as_mut().poll(&mut Context::from_waker(&flag.clone().into())).is_pending());
    }
    context.queue.submit([encoder.finish()]);
    context.wait();
    for (read, flag) in readers {
        assert!(flag.0.load(Ordering::SeqCst) && block_on(read).is_ok());
    }
}

#[test]
fn a_rewind_past_the_end_does_nothing_on_every_sampler() {
    fn check<S: TokenSampler>(mut sampler: S, run: impl Fn(&mut S, Draw) -> Vec<Outcome>) {
        let sequence = sampler.add(chat(1).max_tokens(1), &[]).unwrap();
        let first = run(&mut sampler, Draw::new(sequence).drafts(&[0; 3])).remove(0);
        for position in [2, 4, 5, u32::MAX] {
            assert_eq!(sampler.rewind(sequence, position), Ok(()));
        }
        let second = run(&mut sampler, sequence.into()).remove(0);
        assert_eq!((second.status, second.position), (Status::Length, 1));
        assert!(!sampler.is_stale(&first));
    }
    let logits = real_logits(4);
    check(sampler(), |gpu, draw| step(gpu, Logits::f32(&CONTEXT.upload(&logits)), &[draw]));
    check(CpuSampler::new(config()).unwrap(), |cpu, draw| {
        cpu.step(HostLogits::f32(&logits), &[draw]).unwrap().to_vec()
    });
}
