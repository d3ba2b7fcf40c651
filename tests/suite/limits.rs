//! Each stated limit at its edge and one past it, and the rows that make kernels work hardest.

use tokdraw::*;
use tokdraw_testkit::random::Random;
use tokdraw_testkit::rounded;
use tokdraw_testkit::sizes;
use tokdraw_testkit::{Request, real_rows};

use crate::gpu::support::{CONTEXT, VOCAB, chat, real_logits, run_everywhere, step};

fn request(row: &[f32], params: Params) -> Request {
    Request::new(rounded(Dtype::F32, row.len() as u32, row), params.seed(1))
}

#[test]
fn each_list_works_at_its_limit_and_is_refused_past_it() {
    let row = real_rows::shaped(7, 70_000, 0);
    type WithLength = fn(u32) -> Params;
    let lists: [(u32, WithLength); 14] = [
        (limits::STAGES, |n| Params::new().chain(vec![Stage::TopP(0.99); n as usize])),
        (limits::BIASES, |n| {
            Params::new().top_p(0.1).logit_bias((0..n).map(|token| (token, (token % 7) as f32)))
        }),
        (limits::STOP_TOKENS, |n| Params::new().stop_tokens(0..n).min_tokens(1)),
        (limits::STOP_SEQUENCE_TOKENS, |n| {
            Params::new().stop_sequences((0..n).map(|token| [token]))
        }),
        (limits::BAD_WORD_TOKENS, |n| Params::new().bad_words((0..n).map(|token| [token]))),
        (limits::BAD_WORD_TOKENS, |n| Params::greedy().bad_words([vec![376; n as usize]])),
        (limits::BREAKERS, |n| Params::greedy().dry(Dry::new(1.0).breakers(1000..1000 + n))),
        (limits::NGRAM, |n| Params::greedy().no_repeat_ngram(n)),
        (limits::FORCED, |n| Params::new().forced((1..=n).map(|position| (position, position)))),
        (limits::SUPPRESSED_FIRST, |n| Params::new().suppress_first(0..n)),
        (limits::THINKING_TOKENS, |n| {
            Params::new().thinking(Thinking::new([376], vec![5; n as usize - 1], 0))
        }),
        (limits::STRINGS, |n| Params::new().stop_strings((0..n).map(|index| format!("b{index}")))),
        (limits::STRING_BYTES, |n| Params::new().stop_strings(["a".repeat(n as usize)])),
        (limits::STOP_STRING_BYTES, |n| {
            Params::new().stop_strings((0..8).map(|index| "b".repeat((n + index) as usize / 8)))
        }),
    ];
    run_everywhere(&lists.map(|(limit, params)| Request {
        prompt: vec![376; 33_000],
        steps: 2,
        text: Random::token_text(70_000),
        ..request(&row, params(limit))
    }));
    for (limit, params) in lists {
        assert!(matches!(params(limit + 1).validate(70_000), Err(Error::Limit { .. })));
    }
}

#[test]
fn each_report_works_at_its_limit_and_is_refused_past_it() {
    let plain = request(&real_rows::shaped(7, 9000, 0), Params::new());
    type WithLength = fn(Request, u32) -> Request;
    let reports: [(u32, WithLength); 3] = [
        (limits::SCORES, |plain, n| Request { scores: (0..n).collect(), ..plain }),
        (limits::SCORED_TOP, |plain, n| Request { score: Some(1), score_top: Some(n), ..plain }),
        (limits::PROPOSALS, |plain, n| Request { propose: Some(n), ..plain }),
    ];
    run_everywhere(&reports.map(|(limit, with)| with(plain.clone(), limit)));
    for (limit, with) in reports {
        assert!(matches!(
            sizes::validate(&with(plain.clone(), limit + 1)),
            Err(Error::Limit { .. })
        ));
    }
    let long_token = vec![0; limits::TOKEN_BYTES as usize + 1];
    assert!(matches!(TokenText::new([long_token]), Err(Error::Limit { .. })));
    assert!(matches!(
        NgramDrafter::new(1..=limits::DRAFTER_NGRAM + 1, 1),
        Err(Error::Limit { .. })
    ));
}

#[test]
fn each_size_is_refused_past_its_limit() {
    let config = || Config::new(VOCAB);
    for config in [
        Config::new(limits::VOCAB + 1),
        config().max_sequences(limits::SEQUENCES + 1),
        config().max_rows(limits::ROWS + 1),
        config().max_history(limits::HISTORY + 1),
        config().history_pool(u32::MAX),
        config().list_pool(u32::MAX),
        config().max_reported(u32::MAX),
    ] {
        assert!(matches!(CONTEXT.sampler(config), Err(Error::Limit { .. })));
    }
    assert!(matches!(CONTEXT.sampler(Config::new(0)), Err(Error::Invalid { .. })));
    let long = vec![0; limits::HISTORY as usize + 1];
    assert!(matches!(
        CONTEXT.sampler(config()).unwrap().add(Params::new(), &long),
        Err(Error::Limit { .. })
    ));
    let drafted = |count| Request {
        draft: Some(vec![0; count as usize]),
        steps: count + 1,
        ..request(&[1.0, 0.0], Params::greedy())
    };
    assert_eq!(run_everywhere(&[drafted(limits::DRAFTS)])[0].tokens.len(), 65);
    assert!(matches!(sizes::validate(&drafted(limits::DRAFTS + 1)), Err(Error::Limit { .. })));
}

#[test]
fn the_most_sequences_step_together() {
    let config = Config::new(VOCAB).max_sequences(limits::SEQUENCES).max_history(16);
    let (mut gpu, mut cpu) =
        (CONTEXT.sampler(config.clone()).unwrap(), CpuSampler::new(config).unwrap());
    let add = |seed| (gpu.add(chat(seed), &[1]).unwrap(), cpu.add(chat(seed), &[1]).unwrap());
    let (ours, theirs): (Vec<_>, Vec<_>) = (0..limits::SEQUENCES.into()).map(add).unzip();
    assert!(matches!(gpu.add(chat(0), &[]), Err(Error::Full { .. })));
    let (logits, rows) = (real_logits(8), Vec::from_iter((0..limits::ROWS).map(|row| row % 8)));
    let outcomes = step(&mut gpu, Logits::f32(&CONTEXT.upload(&logits)).rows(&rows), &ours);
    assert!(outcomes == cpu.step(HostLogits::f32(&logits).rows(&rows), &theirs).unwrap());
}

#[test]
fn sixteen_wide_stages_run_at_the_largest_vocabulary_from_a_buffer_past_one_binding() {
    let mut random = Random::new(0, 0);
    let row = Vec::from_iter((0..limits::VOCAB).map(|_| random.between(0.0, 0.01)));
    let wide =
        [Stage::TopP(0.999), Stage::TypicalP(0.999), Stage::TopK(1_000_000), Stage::TopNSigma(9.0)];
    let params =
        Params::new().chain(wide.repeat(4)).logprobs(5000, LogprobsMode::Processed).seed(1);
    let config = Config::new(limits::VOCAB).max_sequences(2);
    let (mut gpu, mut reference) =
        (CONTEXT.sampler(config.clone()).unwrap(), ReferenceSampler::new(config).unwrap());
    let both = [params, Params::new().top_p(0.3).seed(2)];
    let (ours, theirs) = (
        both.clone().map(|p| gpu.add(p, &[]).unwrap()),
        both.map(|p| reference.add(p, &[]).unwrap()),
    );
    let buffer =
        CONTEXT.buffer(34 << 22, wgpu::BufferUsages::STORAGE | wgpu::BufferUsages::COPY_DST);
    [0, 33].iter().for_each(|index| {
        CONTEXT.queue.write_buffer(&buffer, index << 22, bytemuck::cast_slice(&row))
    });
    let outcomes = step(&mut gpu, Logits::f32(&buffer).stride(33 << 20), &ours);
    assert!(outcomes == reference.step(HostLogits::f32(&row).rows(&[0, 0]), &theirs).unwrap());
}

#[test]
fn the_longest_history_works_whether_it_loops_or_never_repeats() {
    let row = real_rows::shaped(7, 1 << 17, 0);
    let params = Params::new()
        .top_p(0.9)
        .repetition_penalty(1.2)
        .frequency_penalty(0.01)
        .dry(Dry::new(0.5).base(1.01))
        .no_repeat_ngram(400);
    let length = limits::HISTORY - 1;
    let histories = [
        vec![376; length as usize],
        (0..length).map(|index| index / 2).collect(),
        (0..length).map(|index| index % 300).collect(),
    ];
    let replies = run_everywhere(&histories.map(|generated| Request {
        generated,
        distribution: true,
        ..request(&row, params.clone())
    }));
    assert!(replies.iter().all(|reply| reply.tokens.len() == 1));
}

/// Lavapipe ends a thread's loops after 65,535 iterations. These come closest.
#[test]
fn rows_built_to_defeat_the_shortcuts_still_agree() {
    let vocab = 1u32 << 17;
    let rising = Vec::from_iter((0..vocab).map(|token| token as f32 * 1e-5));
    let sparse = Vec::from_iter((0..vocab).map(|token| if token % 32 == 5 { 0.0 } else { -50.0 }));
    let mut requests = Vec::new();
    for (row, history) in [(&rising, 0), (&rising, 8000), (&sparse, 12_000), (&rising, 32_000)] {
        let many_cuts = |k| {
            Params::new().chain(
                [&[Stage::TopK(k)][..], &[Stage::TopP(0.2), Stage::TypicalP(0.99)].repeat(7)]
                    .concat(),
            )
        };
        let late_heat = Params::new().chain([Stage::TopP(0.25), Stage::Temperature(1e4)]);
        for params in [
            many_cuts(256),
            many_cuts(2048),
            many_cuts(2049),
            late_heat,
            Params::new().logprobs(2048, LogprobsMode::Raw),
        ] {
            let params = params.presence_penalty(-1e-6).dry(Dry::new(0.1)).no_repeat_ngram(2);
            requests.push(Request {
                generated: (vocab - history..vocab).collect(),
                ..request(row, params)
            });
        }
    }
    run_everywhere(&requests);
}

/// The GPU estimates a nucleus's mass, and must weigh the row when a winner lies at the very edge.
#[test]
fn winners_at_the_edge_of_a_nucleus_agree() {
    let rows =
        [vec![1.0; 10], vec![-3e4; 64], (0..40).map(|token| (token % 2) as f32 * 1e-6).collect()];
    let shares = [0.5f32.next_down(), 0.5, 0.5f32.next_up(), 0.75];
    let requests = rows.iter().flat_map(|row| {
        shares.map(|p| Request { steps: 300, ..request(row, Params::new().top_p(p).min_p(0.1)) })
    });
    run_everywhere(&Vec::from_iter(requests));
}
