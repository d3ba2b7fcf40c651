//! A request's life in a server: preemption, further turns, choices, and the slots that feed the model.

use std::collections::BTreeSet;

use tokdraw::*;

use super::support::*;

fn mirostat() -> Params {
    Params::new().stage(Stage::Mirostat { tau: 4.0, eta: 0.3, mu: None }).seed(5)
}

#[test]
fn preemption_with_steps_in_flight_loses_no_token_and_no_mu() {
    fn scene<S: Tested>() -> Vec<u32> {
        let mut sampler = S::open(config().max_sequences(1));
        let (mut sequence, mut streamed) = (sampler.add(mirostat(), &[1]).unwrap(), Vec::new());
        for _ in 0..4 {
            let steps = [(); 3].map(|()| sampler.record(&[sequence]));
            let saved = sampler.submit(|it, encoder, _| it.preempt(encoder, &[sequence])).unwrap();
            let newcomer = sampler.add(chat(2), &[]).unwrap();
            let cancelled = sampler.record(&[newcomer]);
            sampler.remove(newcomer).unwrap();
            assert!(sampler.is_stale(&cancelled.read_blocking().unwrap()[0]));
            let outcomes = steps.iter().flat_map(|step| step.read_blocking().unwrap());
            streamed.extend(outcomes.filter(|it| !sampler.is_stale(it)).flat_map(|it| it.tokens));
            sequence = sampler.restore(&saved.read_blocking().unwrap()[0]).unwrap();
        }
        streamed
    }
    assert_eq!(on_both!(scene), alone(mirostat(), &[1], &real_logits(1), 12));
}

#[test]
fn a_snapshot_saves_only_the_outcomes_that_it_goes_on_from() {
    fn scene<S: Tested>() -> [bool; 3] {
        let mut sampler = S::open(config());
        let [saved, stepped] = [1, 2].map(|seed| sampler.add(chat(seed), &[]).unwrap());
        let [kept, undone] = [(); 2].map(|()| sampler.run(&[saved, stepped]).remove(0));
        sampler.rewind(saved, 1).unwrap();
        sampler.saved(&[saved, stepped]);
        let later = sampler.run(&[stepped]).remove(0);
        [saved, stepped].into_iter().try_for_each(|sequence| sampler.remove(sequence)).unwrap();
        [kept, undone, later].map(|outcome| sampler.is_stale(&outcome))
    }
    assert_eq!(on_both!(scene), [false, true, true]);
}

#[test]
fn a_turn_after_a_stop_is_a_new_request_with_the_whole_conversation() {
    fn scene<S: Tested>() {
        let (row, result) = (real_logits(1), Vec::from_iter(100..400));
        let params =
            mirostat().presence_penalty(9.0).penalize_prompt(true).dry(Dry::new(1.0)).max_tokens(6);
        let first = alone(params.clone(), &[1], &row, 3);
        let params = params.stop_sequences([&first[1..]]);
        let prompt = [&[1][..], &first, &result].concat();
        // The host has read the ending, or has read nothing.
        for is_read in [true, false] {
            let mut sampler = S::open(config());
            let sequence = sampler.add(params.clone(), &[1]).unwrap();
            let steps = [(); 5].map(|()| sampler.record(&[sequence]));
            if is_read {
                assert_eq!(steps[2].read_blocking().unwrap()[0].status, Status::Stop);
            }
            sampler.next_turn(sequence, &result).unwrap();
            let fork = sampler.fork(sequence, &[5]).unwrap()[0];
            let stale = steps.map(|step| sampler.is_stale(&step.read_blocking().unwrap()[0]));
            assert_eq!(stale, [false, false, false, true, true]);
            (0..4).for_each(|_| drop(sampler.record(&[sequence])));
            sampler.rewind(sequence, 2).unwrap();
            (0..9).for_each(|_| drop(sampler.record(&[sequence, fork])));
            for saved in sampler.saved(&[sequence, fork]) {
                assert_eq!((saved.prompt(), saved.status()), (&prompt[..], Status::Length));
                assert_eq!(saved.generated(), alone(params.clone(), &prompt, &row, 6));
            }
        }
    }
    on_both!(scene);
}

#[test]
fn choices_come_all_or_none_with_seeds_of_their_own() {
    fn scene<S: Tested>() -> Vec<u64> {
        let mut sampler = S::open(config().max_sequences(8));
        let mut all = sampler.admit_choices(chat(1), &[4; 600], 3).unwrap();
        all.extend(sampler.admit_choices(chat(2), &[], 3).unwrap());
        let room = sampler.room();
        assert!(matches!(sampler.admit_choices(chat(3), &[], 3), Err(Error::Full { .. })));
        assert!(matches!(sampler.admit_choices(chat(3), &[], 0), Err(Error::Invalid { .. })));
        assert_eq!(sampler.room(), room);
        let seeds = Vec::from_iter(all.iter().map(|&sequence| sampler.seed(sequence).unwrap()));
        assert_eq!(
            sampler.run(&all)[2].tokens,
            alone(chat(seeds[2]), &[4; 600], &real_logits(1), 1)
        );
        seeds
    }
    let seeds = on_both!(scene);
    assert_eq!((seeds[0], seeds[3], BTreeSet::from_iter(&seeds).len()), (1, 2, 6));
    assert_eq!(seeds[1], 2_802_837_061_326_563_692, "a seeded request keeps its choices");
}

#[test]
fn slots_hold_the_next_input_after_every_change() {
    let (buffer, slots) = (CONTEXT.upload(&real_logits(1)), CONTEXT.upload(&[77u32; 4]));
    let pairs = Array::new(&slots).stride(2);
    let io = StepIo::new(Logits::f32(&buffer)).slot_tokens(pairs).slot_positions(pairs.offset(4));
    let mut gpu = sampler();
    let filled = |gpu: &mut Sampler, sequence| {
        let draws = [Draw::new(sequence).slot(1)];
        CONTEXT.submit(|encoder| gpu.fill_slots(encoder, io, &draws)).unwrap();
        CONTEXT.download::<u32>(&slots)
    };
    let sequence = gpu.add(chat(1).max_tokens(3), &[5, 6]).unwrap();
    assert_eq!(filled(&mut gpu, sequence), [77, 77, 6, 0]);
    gpu.append(sequence, &[7, 8, 9]).unwrap();
    assert_eq!(filled(&mut gpu, sequence), [77, 77, 9, 3]);
    assert_eq!(step(&mut gpu, io, &[Draw::new(sequence).slot(0)])[0].status, Status::Length);
    gpu.rewind(sequence, 1).unwrap();
    assert_eq!(filled(&mut gpu, sequence), [9, 3, 7, 1]);
    let saved = snapshot(&mut gpu, sequence);
    gpu.next_turn(sequence, &[VOCAB]).unwrap();
    assert_eq!(filled(&mut gpu, sequence), [9, 3, 0, 0]);
    let restored = gpu.restore(&saved).unwrap();
    assert_eq!(filled(&mut gpu, restored), [9, 3, 7, 1]);

    let outside = Draw::new(restored).slot(2);
    let result = gpu.fill_slots(&mut CONTEXT.encoder(), io, &[outside]);
    assert!(matches!(result, Err(Error::Draw { index: 0, .. })));
    CONTEXT.submit(|encoder| gpu.fill_slots(encoder, io, &[outside.skip_on_error()])).unwrap();
}

fn spelling() -> Config {
    config().token_text(TokenText::new(["<", "/", "a"]).unwrap())
}

#[test]
fn a_draw_that_gives_no_token_still_holds_back_a_begun_stop_string() {
    fn scene<S: Tested>() -> Vec<(Status, u32, u32)> {
        let mut sampler = S::open(spelling());
        let sequence =
            sampler.add(Params::greedy().allowed([1]).stop_strings(["</a>"]), &[]).unwrap();
        sampler.append(sequence, &[2, 0]).unwrap();
        let draw = Draw::new(sequence).skip_on_error();
        let steps = [&[draw.exclude(VOCAB)][..], &[draw, draw], &[draw.propose(1)]];
        let outcomes = steps.into_iter().flat_map(|draws| sampler.run(draws));
        outcomes.map(|it| (it.status, it.position, it.held)).collect()
    }
    let [running, refused] = [Status::Running, Status::Refused].map(|status| (status, 3, 2));
    assert_eq!(on_both!(scene), [(Status::Refused, 2, 1), running, refused, running]);
}

#[test]
fn a_bad_id_on_the_device_leaves_the_held_bytes_and_the_slot() {
    let (buffer, [drafts, slots]) =
        (CONTEXT.upload(&real_logits(2)), [VOCAB, 77].map(|it| CONTEXT.upload(&[it])));
    let mut gpu = Shadow::new(CONTEXT.sampler(spelling()).unwrap()).unwrap();
    let sequence = gpu.add(Params::greedy().stop_strings(["</a>"]), &[]).unwrap();
    gpu.append(sequence, &[0, 1, 2]).unwrap();
    let io = StepIo::new(Logits::f32(&buffer))
        .drafts(Array::new(&drafts))
        .slot_tokens(Array::new(&slots));
    let draws = [Draw::new(sequence).drafts_from_buffer(0, 1).slot(0)];
    let outcomes =
        CONTEXT.submit(|encoder| gpu.encode(encoder, io, &draws)).unwrap().read_blocking().unwrap();
    assert_eq!((outcomes[0].status, outcomes[0].held), (Status::InvalidId, 3));
    assert_eq!(CONTEXT.download::<u32>(&slots), [2]);
}
