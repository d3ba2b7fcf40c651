//! The stream of text, against a plain reading of all the tokens.

use serde_json::json;
use tokdraw::*;
use tokdraw_testkit::random::Random;

/// The markers are `< t`, `< /` and `< call`. Token 9 is special.
const TOKENS: [&[u8]; 10] =
    [b"<", b"t", b"/", b"call", b"a", b"b", b"ab\xe6", b"\x97", b"\xa5b", b"<|end|>"];

fn text() -> TokenText {
    TokenText::new(TOKENS).unwrap().special([9])
}

/// The bytes of the answer and of the thoughts.
fn split(tokens: &[u32]) -> [Vec<u8>; 2] {
    let (mut parts, mut is_thinking, mut rest) = ([Vec::new(), Vec::new()], false, tokens);
    while let [token, after @ ..] = rest {
        match (rest, is_thinking) {
            ([0, 1, after @ ..], _) => (is_thinking, rest) = (true, after),
            ([0, 2, after @ ..], true) => (is_thinking, rest) = (false, after),
            ([0, 3, ..], true) => is_thinking = false,
            _ => {
                parts[usize::from(is_thinking)].extend(if *token == 9 {
                    &[]
                } else {
                    TOKENS[*token as usize]
                });
                rest = after;
            }
        }
    }
    parts
}

#[test]
fn pieces_add_up_to_the_text_without_the_stop_string_for_any_drafts() {
    let (mut stops, mut thoughts) = (0, 0);
    for seed in 0..2000 {
        let random = &mut Random::new(seed, 0);
        let script =
            Vec::from_iter((0..24).map(|_| random.pick(&[0, 0, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9])));
        let (strings, includes) = (["abb", "\u{65e5}ba", "b<a"], random.one_in(4));
        let params = Params::greedy().forced((0..).zip(script.clone())).max_tokens(24);
        let params = params.stop_strings(strings).include_stop_str_in_output(includes);
        let params = params.thinking(Thinking::markers([0, 1], [0, 2]).other_ends([[0, 3]]));
        let mut stream = TextStream::new(&text(), &params, &[]);
        let mut sampler = CpuSampler::new(Config::new(10).token_text(text())).unwrap();
        let (sequence, mut sent, mut last) =
            (sampler.add(params, &[]).unwrap(), Piece::default(), Outcome::default());
        while !last.status.has_ended() {
            let rest = &script[last.position as usize..];
            let draw =
                Draw::new(sequence).drafts(&rest[..rest.len().min(random.below(5) as usize)]);
            last = sampler.step(HostLogits::f32(&[0.0; 50]), &[draw]).unwrap()[0].clone();
            let piece = stream.push(&last);
            (sent.answer, sent.thought) =
                (sent.answer + &piece.answer, sent.thought + &piece.thought);
            sent.stop = piece.stop;
        }
        let [mut answer, thought] = split(&script[..last.position as usize]);
        let string = last.matched.map(|index| strings[index as usize]);
        if let Some(string) = string {
            answer.truncate(answer.len() - last.trim.unwrap() as usize);
            answer.extend(string.bytes().filter(|_| includes));
        }
        assert_eq!(sent.stop, string.map(|string| StopReason::String(string.into())));
        let expected = [&answer, &thought].map(|bytes| String::from_utf8_lossy(bytes));
        assert_eq!([sent.answer, sent.thought], expected, "{script:?}");
        (stops, thoughts) =
            (stops + u32::from(string.is_some()), thoughts + u32::from(!thought.is_empty()));
    }
    assert!(stops > 100 && thoughts > 500, "{stops} {thoughts}");
}

#[test]
fn text_is_held_back_no_longer_than_it_could_be_a_stop() {
    let mut stream = TextStream::new(&text(), &Params::new().stop_strings(["abb"]), &[]);
    let sent = [4, 5, 4, 1].map(|token| stream.append(&[token]).answer);
    assert_eq!(sent, ["", "", "ab", "at"]);
}

#[test]
fn a_special_token_stops_by_its_name_and_log_probabilities_have_openai_s_shape() {
    let params = Params::greedy().stop_strings(["<|end|>"]).logprobs(1, LogprobsMode::Processed);
    let mut stream = TextStream::new(&text(), &params, &[]);
    let mut sampler = CpuSampler::new(Config::new(10).token_text(text())).unwrap();
    let sequence = sampler.add(params.forced([(0, 6), (1, 9)]), &[]).unwrap();
    let mut next =
        || json!(stream.push(&sampler.step(HostLogits::f32(&[0.0; 10]), &[sequence]).unwrap()[0]));
    let entry = json!({"token": "ab\u{fffd}", "logprob": 0.0, "bytes": [97, 98, 230]});
    let mut listed = entry.clone();
    listed["top_logprobs"] = json!([entry]);
    assert_eq!(next(), json!({"answer": "ab", "thought": "", "logprobs": [listed], "stop": null}));
    let last = next();
    assert_eq!((&last["answer"], &last["stop"]), (&json!("\u{fffd}"), &json!(9)));
}
