//! Stop strings, runs and repeats that match far back, where many threads share the comparing.

use tokdraw::*;
use tokdraw_testkit::random::Random;
use tokdraw_testkit::{Request, real_rows, rounded};

use super::support::*;

/// Draws token 1 for as long as it may.
fn ones(params: Params, generated: Vec<u32>) -> Request {
    let logits = rounded(Dtype::F32, 10, &[0.0, 9.0, 1.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0]);
    Request { generated, ..Request::new(logits, params.temperature(0.0).seed(0)) }
}

#[test]
fn a_run_of_any_length_matches_only_if_every_token_does() {
    let (mut requests, mut expected) = (Vec::new(), Vec::new());
    for length in [2, 5, 16, 17, 18, 65, 66, 400, 512, 513, 514, 900, 1030, 30_000] {
        let run = Vec::from_iter((1..length).map(|index| 3 + index % 7).chain([1]));
        let before = &run[..run.len() - 1];
        let others = [vec![4; 20], vec![0, 1], [&[2; 30][..], &[1]].concat()];
        let runs = || others.iter().cloned().chain([run.clone()]);
        for spoilt in [None, Some(0), Some(before.len() / 2), Some(before.len() - 1)] {
            let mut history = before.to_vec();
            spoilt.into_iter().for_each(|at| history[at] = 2);
            requests.push(ones(Params::new().bad_words(runs()), history.clone()));
            expected.push((if spoilt.is_none() { 2 } else { 1 }, Status::Running));
            if length < 950 {
                requests.push(ones(Params::new().stop_sequences(runs()), history));
                expected.push((1, if spoilt.is_none() { Status::Stop } else { Status::Running }));
            }
        }
    }
    let replies = run_everywhere(&requests);
    assert_eq!(Vec::from_iter(replies.iter().map(|it| (it.tokens[0], it.status))), expected);
}

#[test]
fn long_stop_strings_match_across_short_long_and_empty_tokens() {
    let pieces = ["a", "a", "", "b", "aaa", "ab", &"a".repeat(70), &"a".repeat(300), "aaaab", "aa"];
    let (text, random) = (TokenText::new(pieces).unwrap(), &mut Random::new(1, 0));
    let mut request = |_| {
        let mut string = |_| {
            let (before, after) =
                (random.pick(&[0, 1, 3, 100]), random.pick(&[1, 4, 5, 77, 154, 155]));
            format!("{}b{}", "a".repeat(before), "a".repeat(after))
        };
        let params = Params::new().stop_strings(Vec::from_iter((0..3).map(&mut string)));
        let usual = random.pick(&[0, 2, 4]);
        let mut generated = Vec::from_iter((0..random.below(300)).map(|_| usual));
        generated.insert(0, 3);
        let forced =
            Vec::from_iter((0..8).map(|at| (generated.len() as u32 + at, random.below(10))));
        let draft = random.one_in(2).then(|| Vec::from_iter(forced[..7].iter().map(|it| it.1)));
        Request {
            text: Some(text.clone()),
            steps: 8,
            draft,
            ..ones(params.forced(forced), generated)
        }
    };
    let replies = run_everywhere(&Vec::from_iter((0..300).map(&mut request)));
    let stopped = replies.iter().filter(|reply| reply.status == Status::Stop).count();
    assert!((60..290).contains(&stopped), "{stopped}");
}

#[test]
fn repeats_run_through_the_most_drafts_of_a_looping_history() {
    let random = &mut Random::new(2, 0);
    let mut request = |index: u32| {
        let (period, length) = (random.pick(&[1, 2, 7, 70]), random.pick(&[0, 3, 100, 700]));
        let noise = random.pick(&[3, 40, 9999]);
        let mut token = |at: u32| if random.one_in(noise) { random.below(40) } else { at % period };
        let mut generated = Vec::from_iter((0..length + 64).map(&mut token));
        let draft = generated.split_off(length as usize);
        let params = match index % 3 {
            0 => Params::new().no_repeat_ngram(random.pick(&[1, 2, 30])),
            _ => Params::new().dry(Dry::new(0.9).base(1.01).allowed(random.pick(&[1, 2, 60]))),
        };
        let branches = Vec::from_iter(
            (0..64).map(|node: u32| node.wrapping_sub(1 + random.below(2.min(node + 1)))),
        );
        let logits = rounded(Dtype::F32, 80, &[0.0; 80]);
        let request = Request {
            generated,
            steps: 65,
            propose: Some(64),
            ..Request::new(logits, params.seed(1))
        };
        Request {
            draft: Some(draft),
            parents: (index.is_multiple_of(2)).then_some(branches),
            ..request
        }
    };
    assert_eq!(run_everywhere(&Vec::from_iter((0..48).map(&mut request))).len(), 48);
}

#[test]
fn all_the_limits_hold_in_one_request() {
    const WIDE: u32 = 400_000;
    let from = |start: u32, count: u32| (start..start + count).map(|index| index * 7 % WIDE);
    let strings = (0..4).map(|digit| format!("{digit}{}", "a".repeat(255)));
    let params = Params::new()
        .repetition_penalty(1.3)
        .frequency_penalty(0.2)
        .penalize_prompt(true)
        .penalty_decay(0.999)
        .dry(Dry::new(0.8).breakers(from(0, limits::BREAKERS)))
        .no_repeat_ngram(limits::NGRAM)
        .logit_bias(from(300_000, limits::BIASES).map(|token| (token, -0.5)))
        .stop_tokens(from(20_000, limits::STOP_TOKENS))
        .stop_sequences(from(0, limits::STOP_SEQUENCE_TOKENS).map(|token| [token]))
        .stop_strings(strings)
        .min_tokens(9)
        .suppress_first(from(30_000, limits::SUPPRESSED_FIRST))
        .bad_words(from(40_000, limits::BAD_WORD_TOKENS).map(|token| [token]))
        .forced((100..100 + limits::FORCED).map(|position| (position, 1)))
        .thinking(Thinking::new([1; 24], [2; 24], 9))
        .top_p(0.99)
        .logprobs(3, LogprobsMode::Processed)
        .seed(1);
    let logits = rounded(Dtype::F32, WIDE, &real_rows::shaped(3, WIDE as usize, 0));
    let request = Request {
        prompt: Vec::from_iter(0..262_000),
        text: Some(TokenText::new((0..WIDE).map(|_| "a")).unwrap()),
        steps: 2,
        ..Request::new(logits, params)
    };
    let drafted =
        Request { draft: Some(vec![5; 8]), steps: 9, propose: Some(2), ..request.clone() };
    assert_eq!(run_everywhere(&[request, drafted])[0].tokens.len(), 2);
}
