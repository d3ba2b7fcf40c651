//! Work that is refused, dropped or submitted late never happens, and says so.

use std::sync::{Arc, LazyLock};

use tokdraw::*;
use tokdraw_testkit::block_on;

use tokdraw_testkit::context::Context;

/// A device on which a refused submission is no panic.
pub static LENIENT: LazyLock<Context> = LazyLock::new(|| {
    let context = block_on(Context::open()).unwrap();
    context.device.on_uncaptured_error(Arc::new(drop));
    context
});

/// Makes wgpu refuse the encoder's submission.
pub fn spoil(encoder: &mut wgpu::CommandEncoder) {
    encoder.clear_buffer(&LENIENT.upload(&[0u32]), 64, Some(64));
}

/// Token 9 is best, then 3.
fn logits() -> wgpu::Buffer {
    LENIENT.upload(&[0.0f32, 1.0, 2.0, 8.0, 0.0, 0.0, 0.0, 7.0, 0.0, 9.0])
}

fn banning(tokens: &[u32]) -> Params {
    Params::greedy().logit_bias(tokens.iter().map(|&token| (token, f32::NEG_INFINITY)))
}

fn one_slot() -> Sampler {
    LENIENT.sampler(Config::new(10).max_sequences(1).max_history(2048)).unwrap()
}

fn draw(gpu: &mut Sampler, sequence: Sequence) -> Vec<u32> {
    let step = LENIENT.submit(|encoder| gpu.encode(encoder, Logits::f32(&logits()), &[sequence]));
    step.unwrap().read_blocking().unwrap().remove(0).tokens
}

fn history(gpu: &mut Sampler, sequence: Sequence) -> [Vec<u32>; 2] {
    let saved = LENIENT.submit(|encoder| gpu.snapshot(encoder, sequence)).unwrap();
    let saved = saved.read_blocking().unwrap();
    [saved.prompt().to_vec(), saved.generated().to_vec()]
}

/// The slot's first owner has drawn 3. Its second bans 3 and 9.
fn second_owner() -> (Sampler, Sequence) {
    let mut gpu = one_slot();
    let first = gpu.add(banning(&[9]), &[1, 1]).unwrap();
    assert_eq!(draw(&mut gpu, first), [3]);
    gpu.remove(first).unwrap();
    let second = gpu.add(banning(&[3, 9]), &[2]).unwrap();
    (gpu, second)
}

#[test]
fn a_refused_submission_fails_its_reads_and_loses_no_change() {
    for destroys_logits in [false, true] {
        let ((mut gpu, second), buffer) = (second_owner(), logits());
        let (step, saved) = LENIENT.submit(|encoder| {
            let step = gpu.encode(encoder, Logits::f32(&buffer), &[second]).unwrap();
            if destroys_logits {
                buffer.destroy()
            } else {
                spoil(encoder)
            }
            (step, gpu.snapshot(encoder, second).unwrap())
        });
        assert_eq!(step.read_blocking(), Err(Error::EncoderDropped));
        assert_eq!(saved.read_blocking(), Err(Error::EncoderDropped));
        assert_eq!(draw(&mut gpu, second), [7]);
        assert_eq!(history(&mut gpu, second), [[2], [7]]);
    }
}

#[test]
fn a_refused_submission_with_no_readback_loses_no_change() {
    type Record = fn(&mut Sampler, &mut wgpu::CommandEncoder, Sequence) -> Result<()>;
    let ways: [Record; 4] = [
        |gpu, encoder, it| gpu.encode_on_device(encoder, Logits::f32(&logits()), &[it]),
        |gpu, encoder, it| {
            let mut pass = encoder.begin_compute_pass(&Default::default());
            gpu.encode_in_pass(&mut pass, Logits::f32(&logits()), &[it])
        },
        |gpu, encoder, _| gpu.flush(encoder),
        |gpu, encoder, it| {
            gpu.draft_ngrams(encoder, NgramDrafter::new(1..=2, 2)?, &[it], Array::new(&logits()))
        },
    ];
    for record in ways {
        let (mut gpu, second) = second_owner();
        for _ in 0..3 {
            LENIENT
                .submit(|encoder| record(&mut gpu, encoder, second).map(|()| spoil(encoder)))
                .unwrap();
            LENIENT.wait();
        }
        assert_eq!(draw(&mut gpu, second), [7]);
        assert_eq!(history(&mut gpu, second), [[2], [7]]);
    }
}

#[test]
fn late_work_touches_neither_the_slot_s_next_owner_nor_the_caller_s_buffers() {
    for drafts in [&[][..], &[3]] {
        let (mut gpu, buffer, outputs) = (one_slot(), logits(), LENIENT.upload(&[55u32; 8]));
        let first = gpu.add(banning(&[9]).dry(Dry::new(0.1)), &[1, 1]).unwrap();
        let at = |word: u64| Array::new(&outputs).offset(4 * word);
        let io = StepIo::new(Logits::f32(&buffer).rows(&[0, 0][..=drafts.len()]));
        let (io, mut late) = (io.tokens(at(0)).statuses(at(2)), LENIENT.encoder());
        let step = gpu.encode(&mut late, io, &[Draw::new(first).drafts(drafts)]).unwrap();
        let saved = gpu.snapshot(&mut late, first).unwrap();
        gpu.draft_ngrams(&mut late, NgramDrafter::new(1..=1, 2).unwrap(), &[first], at(4)).unwrap();
        gpu.remove(first).unwrap();
        let second = gpu.add(banning(&[3, 9]).frequency_penalty(3.0), &[2, 2]).unwrap();
        assert_eq!(draw(&mut gpu, second), [7]);

        LENIENT.queue.submit([late.finish()]);
        assert_eq!(step.read_blocking(), Err(Error::OutOfOrder));
        assert_eq!(saved.read_blocking(), Err(Error::OutOfOrder));
        assert_eq!(LENIENT.download::<u32>(&outputs), [55; 8]);
        assert_eq!([(); 2].map(|()| draw(&mut gpu, second)), [[7], [2]]);
        assert_eq!(history(&mut gpu, second), [vec![2, 2], vec![7, 7, 2]]);
    }
}

#[test]
fn a_step_stays_late_however_many_pass_it() {
    let ((mut gpu, sequence), buffer) = (second_owner(), logits());
    let mut held = Vec::new();
    for step in 0..600 {
        let mut encoder = LENIENT.encoder();
        let pending = gpu.encode(&mut encoder, Logits::f32(&buffer), &[sequence]).unwrap();
        if step % 100 == 0 {
            held.push((encoder, pending));
        } else {
            LENIENT.queue.submit([encoder.finish()]);
            pending.read_blocking().unwrap();
        }
    }
    for (encoder, pending) in held {
        LENIENT.queue.submit([encoder.finish()]);
        assert_eq!(pending.read_blocking(), Err(Error::OutOfOrder));
    }
    assert_eq!(history(&mut gpu, sequence)[1], [7; 594]);
}

#[test]
fn read_back_gives_its_own_step_or_an_error() {
    let ((mut gpu, second), buffer) = (second_owner(), logits());
    let read_back = |gpu: &mut Sampler| LENIENT.submit(|it| gpu.read_back(it)).read_blocking();
    // The second round's step is steady: it differs from the one before only by its serial number.
    for position in [1, 2] {
        gpu.encode_on_device(&mut LENIENT.encoder(), Logits::f32(&buffer), &[second]).unwrap();
        assert_eq!(read_back(&mut gpu), Err(Error::EncoderDropped));
        LENIENT.submit(|it| gpu.encode_on_device(it, Logits::f32(&buffer), &[second])).unwrap();
        LENIENT.wait();
        gpu.room();
        let refused = LENIENT.submit(|encoder| (gpu.read_back(encoder), spoil(encoder)).0);
        assert_eq!(refused.read_blocking(), Err(Error::EncoderDropped));
        let outcome = read_back(&mut gpu).unwrap().remove(0);
        assert_eq!((outcome.tokens, outcome.position), (vec![7], position));
    }
}

#[test]
fn a_follow_that_does_not_run_changes_nothing() {
    for fate in ["dropped", "refused", "after the drafter's next work", "after the target's"] {
        let (mut target, mut drafter) = (one_slot(), one_slot());
        let pair = [&mut drafter, &mut target].map(|it| it.add(banning(&[9]), &[]).unwrap());
        drafter.append(pair[0], &[1; 300]).unwrap();
        target.append(pair[1], &[2, 2]).unwrap();
        let mut encoder = LENIENT.encoder();
        drafter.follow(&mut encoder, &mut target, &[pair.into()]).unwrap();
        match fate {
            "dropped" => encoder = LENIENT.encoder(),
            "refused" => spoil(&mut encoder),
            "after the target's" => assert_eq!(draw(&mut target, pair[1]), [3]),
            _ => drop(history(&mut drafter, pair[0])),
        }
        LENIENT.queue.submit([encoder.finish()]);
        assert_eq!(draw(&mut drafter, pair[0]), [3]);
        assert_eq!(history(&mut drafter, pair[0])[1], [&[1; 300][..], &[3]].concat(), "{fate}");
    }
}

#[test]
fn changes_stop_travelling_once_the_device_has_confirmed_them() {
    let ((mut gpu, sequence), buffer) = (second_owner(), logits());
    let in_pass = |gpu: &mut Sampler| {
        LENIENT.submit(|encoder| {
            let mut pass = encoder.begin_compute_pass(&Default::default());
            gpu.encode_in_pass(&mut pass, Logits::f32(&buffer), &[sequence]).unwrap();
        });
        LENIENT.wait();
        gpu.dispatches()
    };
    assert_eq!([(); 2].map(|()| in_pass(&mut gpu)), [4, 4]);
    LENIENT.submit(|encoder| gpu.flush(encoder)).unwrap();
    history(&mut gpu, sequence);
    assert_eq!(in_pass(&mut gpu), 3);
    assert_eq!(history(&mut gpu, sequence)[1], [7; 3]);
}
