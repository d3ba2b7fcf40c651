//! Thoughts, pauses, loops and the reports for training, beyond the cases.

use tokdraw::*;
use tokdraw_testkit::{Request, rounded};

use super::support::*;

fn scripted(tokens: &[u32]) -> Params {
    Params::greedy().forced((0..).zip(tokens.iter().copied()))
}

#[test]
fn each_token_says_whether_it_is_part_of_a_thought() {
    let thinking = Thinking::markers([1, 2], [3, 4]).other_ends([[5]]);
    let script = [9, 1, 2, 9, 3, 4, 9, 1, 2, 5, 9];
    let request = Request::new(
        rounded(Dtype::F32, 10, &[0.0; 10]),
        scripted(&script).thinking(thinking).seed(1),
    );
    let stepwise = Request { steps: 11, ..request };
    let drafted = Request { draft: Some(script[..10].into()), ..stepwise.clone() };
    for reply in run_everywhere(&[stepwise, drafted]) {
        let flags = Vec::from_iter(reply.in_thought.unwrap().into_iter().map(u8::from));
        assert_eq!(flags, [0, 0, 1, 1, 1, 1, 0, 0, 1, 0, 0]);
    }
}

#[test]
fn a_pause_holds_the_steps_in_flight_until_it_is_resumed() {
    fn scene<S: Tested>() -> Vec<(Vec<u32>, Status, u32, bool)> {
        let mut sampler = S::open(config());
        // Token 0 is the letter a.
        let params = scripted(&[0, 7]).pause_after([0]).stop_strings(["aaaa"]);
        let sequence = sampler.add(params, &[]).unwrap();
        let mut steps =
            vec![sampler.record(&[Draw::new(sequence).drafts(&[0])]), sampler.record(&[sequence])];
        sampler.append(sequence, &[8]).unwrap();
        sampler.rewind(sequence, 1).unwrap();
        assert_eq!(sampler.saved(&[sequence])[0].status(), Status::Paused);
        sampler.resume(sequence).unwrap();
        steps.push(sampler.record(&[sequence]));
        let outcomes = steps.iter().map(|step| step.read_blocking().unwrap().remove(0));
        outcomes.map(|it| (it.tokens.clone(), it.status, it.held, sampler.is_stale(&it))).collect()
    }
    let seen = on_both!(scene);
    assert_eq!(seen[..2], [(vec![0], Status::Paused, 1, false), (vec![], Status::Paused, 1, true)]);
    assert_eq!((&*seen[2].0, seen[2].1), (&[7][..], Status::Running));
}

#[test]
fn a_turn_that_ended_inside_a_thought_leaves_none_open() {
    fn scene<S: Tested>() -> [Vec<bool>; 2] {
        let mut sampler = S::open(config());
        let params = scripted(&[9]).stop_tokens([9]).thinking(Thinking::markers([1], [2]));
        let sequence = sampler.add(params, &[1]).unwrap();
        let first = [(); 2].map(|()| sampler.run(&[sequence]).remove(0))[0].clone();
        sampler.next_turn(sequence, &[5]).unwrap();
        [first, sampler.run(&[sequence]).remove(0)].map(|outcome| outcome.in_thought)
    }
    assert_eq!(on_both!(scene), [[true], [false]]);
}

/// Lavapipe cuts a thread's loops short, so the longest searches must stay within them.
#[test]
fn markers_and_patterns_hold_at_their_limits() {
    let logits = rounded(Dtype::F32, 5000, &[0.0; 5000]);
    let ends = (0..4).map(|end| [vec![end + 2], vec![0; 7]].concat());
    let thinking = Thinking::new([vec![1], vec![0; 7]].concat(), [vec![9], vec![0; 7]].concat(), 9);
    let params = Params::greedy().seed(1).stop_tokens(100..4196);
    let thinking = params.clone().thinking(thinking.other_ends(ends).closing([7; 200]));
    let prompt = [vec![1], vec![0; 262_000]].concat();
    let long_thought = Request { prompt, steps: 2, ..Request::new(logits.clone(), thinking) };
    let looping = params.repetition_detection(Repetition::new(1..=1024, 8)).forced([(8191, 1023)]);
    let generated = (0..8191).map(|at| at % 1024).collect();
    let long_loop = Request { generated, ..Request::new(logits, looping.stop_tokens([])) };
    let replies = run_everywhere(&[long_thought, long_loop]);
    assert_eq!((&*replies[0].tokens, replies[1].status), (&[7, 7][..], Status::Repetition));
}

#[test]
fn entropies_are_those_of_the_distribution_drawn_from() {
    let logits = rounded(Dtype::F32, VOCAB, &real_logits(1));
    let mirostat = Params::new().stage(Stage::Mirostat { tau: 5.0, eta: 0.1, mu: None });
    let all = [Params::new(), Params::greedy(), chat(1), Params::new().top_p(0.9), mirostat];
    let requests = all.map(|it| Request {
        distribution: true,
        ..Request::new(logits.clone(), it.seed(1).entropy(true))
    });
    for reply in run_everywhere(&requests) {
        let logprobs = reply.distribution.unwrap().into_iter().map(|it| f64::from(it.logprob));
        let expected: f64 = logprobs.map(|logprob| -logprob.exp() * logprob).sum();
        assert!((f64::from(reply.entropies.unwrap()[0]) - expected).abs() < 1e-4);
    }
}

#[test]
fn a_buffer_takes_each_drawn_token_s_log_probability() {
    let (mut gpu, row) = (Shadow::new(sampler()).unwrap(), real_logits(1));
    let first = alone(chat(1), &[], &row, 1)[0];
    let [plain, reported, ended] =
        [chat(1), chat(1).logprobs(2, LogprobsMode::Processed), chat(1).max_tokens(0)]
            .map(|params| gpu.add(params, &[]).unwrap());
    let drafts = [first, 999];
    let draws =
        [Draw::new(plain).drafts(&drafts), reported.into(), ended.into(), Draw::score_only(first)];
    let (logits, written) = (CONTEXT.upload(&row), CONTEXT.upload(&[1f32; 6]));
    let io = StepIo::new(Logits::f32(&logits).rows(&[0; 6])).logprobs(Array::new(&written));
    let outcomes =
        CONTEXT.submit(|encoder| gpu.encode(encoder, io, &draws)).unwrap().read_blocking().unwrap();
    let written = CONTEXT.download::<f32>(&written);
    assert!(outcomes[0].logprobs.is_empty() && written[1] < 0.0);
    let expected = [
        outcomes[3].score.unwrap().logprob,
        written[1],
        0.0,
        outcomes[1].logprobs[0].logprob,
        0.0,
        0.0,
    ];
    assert_eq!(written, expected);
}
