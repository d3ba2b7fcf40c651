//! Under `Config::history_pool`: who gets the last pages, and that none is lost.

use tokdraw::*;
use tokdraw_testkit::block_on;
use tokdraw_testkit::random::Random;

use super::support::*;
use tokdraw_testkit::context::Context;

fn pool_of(tokens: u32) -> Config {
    let config = Config::new(VOCAB).max_sequences(16).max_rows(256).max_in_flight(2000);
    config.max_history(tokens).history_pool(tokens)
}

fn with_pool(tokens: u32) -> Sampler {
    CONTEXT.sampler(pool_of(tokens)).unwrap()
}

#[derive(Clone, Copy, Debug)]
enum Host {
    /// Records every step in one pass, so the sampler learns nothing until all have run.
    Blind,
    /// Submits each step, and never asks for outcomes.
    Unread,
}

fn run(context: &Context, gpu: &mut Sampler, host: Host, draws: &[Draw], steps: u32) {
    let (buffer, rows) =
        (context.upload(&real_logits(1)), vec![0; draws.iter().map(Draw::rows).sum()]);
    let logits = Logits::f32(&buffer).rows(&rows);
    match host {
        Host::Blind => context.submit(|encoder| {
            let mut pass = encoder.begin_compute_pass(&Default::default());
            (0..steps).for_each(|_| gpu.encode_in_pass(&mut pass, logits, draws).unwrap());
        }),
        Host::Unread => (0..steps).for_each(|_| {
            context.submit(|encoder| gpu.encode_on_device(encoder, logits, draws)).unwrap();
            context.wait();
        }),
    }
}

/// One history as long as the pool only fits if every page is back.
fn assert_every_page_is_free(gpu: &mut Sampler, pool: u32) {
    assert_eq!(gpu.room().history, pool);
    let prompt = Vec::from_iter((0..pool).map(|index| index % 997));
    let whole = gpu.add(Params::new(), &prompt).unwrap();
    assert!(snapshot(gpu, whole).prompt() == prompt);
}

#[test]
fn an_ended_row_takes_no_more_pages() {
    let context = block_on(Context::open()).unwrap();
    let mut gpu = context.sampler(pool_of(1280)).unwrap();
    let ended = gpu.add(Params::new().stop_tokens(0..VOCAB), &[1]).unwrap();
    let neighbour = gpu.add(Params::greedy(), &[1]).unwrap();
    run(&context, &mut gpu, Host::Unread, &[ended.into(), neighbour.into()], 1000);
    let saved = context.submit(|encoder| gpu.snapshot_all(encoder, &[ended, neighbour])).unwrap();
    let ends =
        saved.read_blocking().unwrap().into_iter().map(|it| (it.generated().len(), it.status()));
    assert_eq!(Vec::from_iter(ends), [(1, Status::Stop), (1000, Status::Running)]);
}

#[test]
fn tokens_forced_on_an_ended_sequence_take_no_pages() {
    let buffer = CONTEXT.upload(&real_logits(1));
    let mut gpu = with_pool(1024);
    let ended = gpu.add(Params::new().max_tokens(1), &[]).unwrap();
    step(&mut gpu, Logits::f32(&buffer), &[ended]);
    gpu.append(ended, &[1; 600]).unwrap();
    let other = gpu.add(Params::new(), &[2; 700]).unwrap();
    assert!(snapshot(&mut gpu, other).prompt() == [2; 700]);
}

#[test]
fn rejected_drafts_take_no_pages() {
    fn scene<S: Tested>() {
        // Both fill their last page to the last token.
        let mut sampler = S::open(pool_of(1024));
        let [drafting, plain] = [1, 2].map(|seed| sampler.add(chat(seed), &[1, 2]).unwrap());
        (0..510).for_each(|_| {
            drop(sampler.run(&[Draw::new(drafting).drafts(&[999; 7]), plain.into()]))
        });
        for (seed, saved) in (1..).zip(sampler.saved(&[drafting, plain])) {
            assert!(saved.generated() == alone(chat(seed), &[1, 2], &real_logits(1), 510));
        }
    }
    on_both!(scene);
}

#[test]
fn an_append_that_fails_takes_no_pages() {
    fn scene<S: Tested>() -> [u32; 2] {
        let mut sampler = S::open(pool_of(2048).history_pool(2304));
        let [first, second] = [(); 2].map(|()| sampler.add(chat(1), &[]).unwrap());
        [first, second].into_iter().try_for_each(|it| sampler.append(it, &[1; 300])).unwrap();
        let before = sampler.room().history;
        assert!(matches!(sampler.append(first, &[1; 1600]), Err(Error::Full { .. })));
        sampler.append(second, &[1; 1800]).unwrap();
        let after = sampler.room().history;
        assert_eq!(sampler.run(&[first, second])[1].status, Status::HistoryFull);
        [before, after]
    }
    assert_eq!(on_both!(scene), [1280; 2]);
}

#[test]
fn a_host_that_never_reads_still_has_room_for_newcomers() {
    // On a shared device, another thread's poll can take a readback's callback and run it late.
    let context = block_on(Context::open()).unwrap();
    let mut gpu = context.sampler(pool_of(1024)).unwrap();
    let ended = gpu.add(Params::new().stop_tokens(0..VOCAB), &[1]).unwrap();
    let drafting = gpu.add(Params::greedy(), &[1]).unwrap();
    let draws = [ended, drafting].map(|sequence| Draw::new(sequence).drafts(&[999; 15]));
    run(&context, &mut gpu, Host::Unread, &draws, 200);
    assert_eq!(gpu.room().history, 512);
    gpu.add(Params::new(), &[3; 500]).unwrap();
}

#[test]
fn the_last_page_goes_to_the_first_draw_that_may_fill_it() {
    fn scene<S: Tested>() -> Vec<(u32, Status)> {
        let mut sampler = S::open(pool_of(768));
        let best = alone(Params::greedy(), &[], &real_logits(1), 2);
        let draws = [(); 2]
            .map(|()| Draw::new(sampler.add(Params::greedy(), &[1; 255]).unwrap()).drafts(&best));
        sampler.run(&draws).iter().map(|outcome| (outcome.position, outcome.status)).collect()
    }
    assert_eq!(on_both!(scene), [(3, Status::Running), (1, Status::HistoryFull)]);
}

#[test]
fn forks_share_their_prompt() {
    let buffer = CONTEXT.upload(&real_logits(1));
    let (prompt, forced) = ([7; 5000], Vec::from_iter(0..1000));
    let mut gpu = Shadow::new(with_pool(20_480)).unwrap();
    let parent = gpu.add(chat(0), &prompt).unwrap();
    gpu.append(parent, &forced).unwrap();
    let mut all = gpu.fork(parent, &[1, 2, 3, 4, 5, 6, 7, 8]).unwrap();
    assert_eq!(gpu.room().history, 20_480 - (19 + 9 * 5) * 256);
    all.push(parent);
    gpu.rewind(all[0], 300).unwrap();
    gpu.rewind(parent, 10).unwrap();
    gpu.append(parent, &[5; 600]).unwrap();
    for _ in 0..20 {
        CONTEXT
            .submit(|encoder| gpu.encode(encoder, Logits::f32(&buffer).rows(&[0; 9]), &all))
            .unwrap()
            .read_blocking()
            .unwrap();
    }
    let saved =
        CONTEXT.submit(|encoder| gpu.snapshot_all(encoder, &all)).unwrap().read_blocking().unwrap();
    assert!(saved[1].generated()[..1000] == forced && saved[8].generated()[10..610] == [5; 600]);
    all.into_iter().try_for_each(|sequence| gpu.remove(sequence)).unwrap();
    assert_every_page_is_free(gpu.inner_mut(), 20_480);
}

#[test]
fn an_admitted_sequence_finishes_whatever_the_others_take() {
    let mut gpu = with_pool(2048);
    let request = |seed| chat(seed).max_tokens(500);
    let admitted = [1, 2].map(|seed| gpu.admit(request(seed), &[1; 100]).unwrap());
    assert_eq!((gpu.room().sequences, gpu.room().history), (14, 512));
    assert!(matches!(
        gpu.admit(request(3), &[1; 100]),
        Err(Error::Full { setting: "history_pool", .. })
    ));
    assert!(matches!(gpu.admit(request(3).max_tokens(2000), &[1; 100]), Err(Error::Limit { .. })));
    assert_eq!((gpu.room().sequences, gpu.room().history), (14, 512));
    let greedy = gpu.add(chat(4), &[1; 200]).unwrap();
    let draws = [greedy, admitted[0], admitted[1]].map(Draw::new);
    run(&CONTEXT, &mut gpu, Host::Blind, &draws, 300);
    gpu.rewind(admitted[0], 0).unwrap();
    run(&CONTEXT, &mut gpu, Host::Blind, &draws, 500);
    let ends = [greedy, admitted[0], admitted[1]].map(|sequence| snapshot(&mut gpu, sequence));
    let ends = ends.map(|end| (end.generated().len(), end.status()));
    assert_eq!(ends, [(312, Status::HistoryFull), (500, Status::Length), (500, Status::Length)]);
}

#[test]
fn an_admitted_drafter_that_was_forked_follows_in_a_full_pool() {
    fn scene<S: Tested>() {
        let (mut drafter, mut target) = (S::open(pool_of(1536)), S::open(config()));
        let params = || chat(1).max_tokens(700);
        let (parent, followed) =
            (drafter.admit(params(), &[4]).unwrap(), target.add(params(), &[4]).unwrap());
        drafter.append(parent, &[9; 600]).unwrap();
        let fork = drafter.fork(parent, &[1]).unwrap()[0];
        assert_eq!(drafter.room().history, 0);
        target.append(followed, &[8; 650]).unwrap();
        drop(target.record(&[Draw::new(followed).drafts(&[999; 3])]));
        drafter
            .submit(|it, encoder, _| it.follow(encoder, &mut target, &[(parent, followed)]))
            .unwrap();
        let saved = drafter.saved(&[parent, fork]);
        assert!(saved[0] == target.saved(&[followed])[0] && saved[1].generated() == [9; 600]);
    }
    on_both!(scene);
}

#[test]
fn random_programs_on_a_scarce_pool_keep_every_history_and_lose_no_page() {
    const POOL: u32 = 3072;
    let buffer = CONTEXT.upload(&real_logits(1));
    let best = alone(Params::greedy(), &[], &real_logits(1), 31);
    let (mut starved, mut refused) = (0, 0);
    for seed in 0..6 {
        let (mut random, mut gpu) = (Random::new(seed, 0), Shadow::new(with_pool(POOL)).unwrap());
        let (mut live, mut reserved, mut steps) = (Vec::<Sequence>::new(), Vec::new(), Vec::new());
        for _ in 0..15 {
            let mut encoder = CONTEXT.encoder();
            for _ in 0..20 {
                let prompt = vec![random.below(VOCAB); random.pick(&[0, 1, 250, 256, 511, 600])];
                let params = Params::greedy().presence_penalty(random.pick(&[0.0, 0.01])).seed(1);
                let one = (!live.is_empty()).then(|| random.pick(&live));
                let result = match (random.below(12), one) {
                    (0, _) | (_, None) => gpu.add(params, &prompt).map(|new| live.push(new)),
                    (1, _) => gpu.admit(params.max_tokens(300), &prompt).map(|new| {
                        live.push(new);
                        reserved.push(new);
                    }),
                    (2, Some(one)) => gpu.remove(one).map(|()| live.retain(|&other| other != one)),
                    (3, Some(one)) => gpu.fork(one, &[1]).map(|new| live.extend(new)),
                    (4, Some(one)) => gpu.rewind(one, random.pick(&[0, 6, 100, 256, 300])),
                    (5, Some(one)) if !reserved.contains(&one) => gpu.append(one, &prompt),
                    (6, _) => gpu.snapshot_all(&mut encoder, &live).map(drop),
                    _ => {
                        let drafts = [&best[..], &best[..3], &[999; 15], &[]];
                        let draws = Vec::from_iter(
                            live.iter()
                                .take(8)
                                .map(|&it| Draw::new(it).drafts(random.pick(&drafts))),
                        );
                        let rows = vec![0; draws.iter().map(Draw::rows).sum()];
                        gpu.encode(&mut encoder, Logits::f32(&buffer).rows(&rows), &draws)
                            .map(|step| steps.push(step))
                    }
                };
                match result {
                    Err(Error::Full { .. }) => refused += 1,
                    Ok(()) | Err(Error::Invalid { .. }) => {}
                    Err(error) => panic!("seed {seed}: {error}"),
                }
            }
            if !random.one_in(8) {
                CONTEXT.queue.submit([encoder.finish()]);
            }
            if random.one_in(3) {
                CONTEXT.wait();
            }
        }
        gpu.finish().unwrap_or_else(|error| panic!("seed {seed}: {error}"));
        for outcome in steps.iter().flat_map(|step| step.read_blocking().unwrap_or_default()) {
            if outcome.status == Status::HistoryFull {
                assert!(!reserved.contains(&outcome.sequence().unwrap()), "seed {seed}");
                starved += 1;
            }
        }
        live.into_iter().try_for_each(|sequence| gpu.remove(sequence)).unwrap();
        assert_every_page_is_free(gpu.inner_mut(), POOL);
    }
    assert!(starved > 20 && refused > 20, "{starved} rows starved, {refused} calls were refused");
}
