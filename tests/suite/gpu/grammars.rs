//! Grammars on the device, beside everything else that a sequence can do.

use serde_json::Value;
use tokdraw::internals::gpu::compiled_names;
use tokdraw::*;
use tokdraw_testkit::random::Random;
use tokdraw_testkit::real_rows;

use super::support::*;

const PERSON: &str = r#"{"type":"object","additionalProperties":false,"required":["nickname","age","pet"],"properties":{
    "nickname":{"type":"string","maxLength":12},"age":{"type":"integer","minimum":1,"maximum":120},"pet":{"enum":["cat","dog"]}}}"#;

fn real_text() -> TokenText {
    TokenText::new(real_rows::token_texts().unwrap()).unwrap().special(0..17)
}

fn json_config() -> Config {
    config().token_text(Random::json_text(VOCAB).unwrap())
}

fn spelt(text: &str) -> Vec<u32> {
    Random::json_text(61).unwrap().spell(text).unwrap()
}

#[test]
fn whole_documents_come_from_64_steps_in_one_encoder_with_no_readback() {
    let text = real_text();
    let config =
        Config::new(text.tokens()).max_sequences(4).max_in_flight(99).token_text(text.clone());
    let mut gpu = CONTEXT.sampler(config).unwrap();
    // These rows know nothing of JSON, and would fill the steps with white space.
    let is_blank = |token: &u32| text.get(*token).iter().all(u8::is_ascii_whitespace);
    let params = Params::new()
        .top_k(40)
        .logit_bias((0..text.tokens()).filter(is_blank).map(|token| (token, -30.0)));
    let params = params.grammar(Grammar::json_schema(PERSON).unwrap());
    let sequences =
        Vec::from_iter((0..4).map(|seed| gpu.add(params.clone().seed(seed), &[]).unwrap()));
    let logits = CONTEXT.upload(&Vec::from_iter((0..4).flat_map(real_rows::row).copied()));
    CONTEXT.submit(|encoder| {
        let mut pass = encoder.begin_compute_pass(&Default::default());
        (0..64)
            .for_each(|_| gpu.encode_in_pass(&mut pass, Logits::f32(&logits), &sequences).unwrap());
    });
    for sequence in sequences {
        let saved = snapshot(&mut gpu, sequence);
        let bytes =
            Vec::from_iter(saved.generated().iter().flat_map(|&token| text.get(token)).copied());
        assert_eq!(saved.status(), Status::Stop, "{}", String::from_utf8_lossy(&bytes));
        let person: Value = serde_json::from_slice(&bytes).unwrap();
        assert!(person["nickname"].as_str().unwrap().chars().count() <= 12);
        assert!((1..=120).contains(&person["age"].as_u64().unwrap()));
        assert!(person["pet"] == "cat" || person["pet"] == "dog");
    }
}

#[test]
fn forced_text_is_drafted_on_the_device_and_changes_no_token() {
    let text = real_text();
    let config = Config::new(text.tokens()).max_sequences(2).max_rows(9).token_text(text.clone());
    let mut gpu = Shadow::new(CONTEXT.sampler(config).unwrap()).unwrap();
    let grammar = Grammar::choice([
        "The quick brown fox jumps over a dog",
        "The quick brown fox jumps over it",
    ])
    .unwrap();
    // The model likes long tokens, as real ones do.
    let logits = CONTEXT
        .upload(&Vec::from_iter((0..text.tokens()).map(|token| text.get(token).len() as f32)));
    let [plain, drafted] =
        [(); 2].map(|()| gpu.add(Params::greedy().grammar(grammar.clone()), &[]).unwrap());
    let (drafts, drafter) = (CONTEXT.upload(&[0u32; 8]), NgramDrafter::new(2..=4, 8).unwrap());
    let mut finish = |draw: Draw, sequence| {
        let mut steps = Vec::new();
        while steps.last().is_none_or(|last: &Outcome| last.status == Status::Running) {
            let step = CONTEXT.submit(|encoder| {
                gpu.draft_ngrams(encoder, drafter, &[sequence], Array::new(&drafts))?;
                let io = StepIo::new(Logits::f32(&logits).rows(&[0; 9][..draw.rows()]))
                    .drafts(Array::new(&drafts));
                gpu.encode(encoder, io, &[draw])
            });
            steps.extend(step.unwrap().read_blocking().unwrap());
        }
        (steps.len(), Vec::from_iter(steps.into_iter().flat_map(|step| step.tokens)))
    };
    let (slow, fast) =
        (finish(plain.into(), plain), finish(Draw::new(drafted).drafts_from_buffer(0, 8), drafted));
    assert_eq!((slow.0, fast.0, &fast.1), (7, 1, &slow.1));
}

#[test]
fn random_calls_under_grammars_agree_with_the_reference() {
    let (mut drawn, mut stops) = (0, 0);
    for seed in 0..10 {
        let random = &mut Random::new(seed, 0);
        let logits =
            CONTEXT.upload(&Vec::from_iter((0..64 * VOCAB).map(|_| random.between(0.0, 3.0))));
        let mut gpu =
            Shadow::new(CONTEXT.sampler(json_config().max_in_flight(999)).unwrap()).unwrap();
        let mut drafter = gpu.sibling(gpu.config().clone()).unwrap();
        let any = |random: &mut Random| {
            let params = if random.one_in(3) {
                any_params(random, &[1, 3, 4, 10])
            } else {
                Params::new().seed(random.bits())
            };
            random.grammar(params, VOCAB)
        };
        let (params, _) = any(random);
        let (mut all, follower) =
            (vec![gpu.add(params.clone(), &[]).unwrap()], drafter.add(params, &[1]).unwrap());
        let (mut steps, written) = (Vec::new(), CONTEXT.upload(&[0u32; 48]));
        for _ in 0..70 {
            let chosen = random.pick(&all);
            match random.below(16) {
                0 | 1 if all.len() < 6 => {
                    let (params, tokens) = any(random);
                    all.push(gpu.add(params, &[random.pick(&[1, 10])]).unwrap());
                    let _ = gpu.append(all[all.len() - 1], &tokens);
                }
                2 if all.len() < 6 => all.extend(gpu.fork(chosen, &[random.bits()]).unwrap()),
                3 if all.len() > 1 => gpu.remove(all.swap_remove(1)).unwrap(),
                4 | 5 => gpu.rewind(chosen, random.pick(&[0, 1, 4, 9, 31, 33])).unwrap(),
                6 => gpu.set_params(chosen, any(random).0).unwrap(),
                7 => drop(gpu.append(chosen, &[random.pick(&[10, 13])])),
                8 => gpu.next_turn(chosen, &[10]).unwrap(),
                9 => drop(steps.last().map(Checked::read_blocking)),
                _ => {}
            }
            let drafts = Vec::from_iter((0..5).map(|_| random.pick(&[1, 3, 10, 11, 13, 19])));
            let mask = Vec::from_iter((0..VOCAB).filter(|_| random.one_in(2)));
            let draws = Vec::from_iter(all.iter().map(|&sequence| {
                match random.below(6) {
                    0 => Draw::new(sequence).drafts(&drafts),
                    1 => Draw::new(sequence)
                        .drafts(&drafts)
                        .parents(&[u32::MAX, u32::MAX, 0, 1, 1])
                        .propose(3),
                    2 => Draw::new(sequence).mask(Mask::Ids(&mask)),
                    _ => sequence.into(),
                }
            }));
            let mut encoder = CONTEXT.encoder();
            gpu.draft_ngrams(
                &mut encoder,
                NgramDrafter::new(1..=2, 8).unwrap(),
                &all,
                Array::new(&written),
            )
            .unwrap();
            let logits = Logits::f32(&logits).offset(u64::from(4 * VOCAB * random.below(28)));
            let step = gpu.encode(&mut encoder, logits, &draws).unwrap();
            drafter.follow(&mut encoder, &mut gpu, &[(follower, all[0])]).unwrap();
            let followed = drafter.encode(&mut encoder, logits, &[follower]).unwrap();
            if !random.one_in(10) {
                CONTEXT.queue.submit([encoder.finish()]);
                steps.extend([followed, step]);
            }
        }
        for outcome in steps.iter().flat_map(|step| step.read_blocking().unwrap()) {
            drawn += outcome.tokens.len();
            stops += usize::from(outcome.status == Status::Stop && !outcome.tokens.is_empty());
        }
    }
    assert!(drawn > 700 && stops > 20, "{drawn} {stops}");
}

#[test]
fn tokens_that_leave_the_language_are_refused_and_change_nothing() {
    fn scene<S: Tested>() -> Vec<Vec<u32>> {
        let mut sampler = S::open(json_config());
        let params = Params::new().seed(1).grammar(Grammar::regex("[ab]+1").unwrap());
        let sequence = sampler.add(params.clone().allowed([10, 11]), &[]).unwrap();
        let refuses = |sampler: &mut S| {
            let error = sampler.append(sequence, &spelt("a0")).unwrap_err();
            assert!(matches!(error, Error::Invalid { name, .. } if name == "generated"));
        };
        refuses(&mut sampler);
        sampler.run(&[sequence]);
        refuses(&mut sampler);
        sampler.append(sequence, &[10; 40]).unwrap();
        sampler.rewind(sequence, 35).unwrap();
        refuses(&mut sampler);
        sampler.set_params(sequence, params.clone().forced([(36, 16)])).unwrap();
        let steps =
            [(); 2].map(|()| sampler.run(&[Draw::new(sequence).mask(Mask::Ids(&[11]))]).remove(0));
        assert_eq!(steps[1].status, Status::AllMasked);

        let free = sampler.add(Params::new().seed(1), &[]).unwrap();
        sampler.append(free, &spelt("0")).unwrap();
        sampler.set_params(free, params).unwrap();
        let saved = sampler.saved(&[free]).remove(0);
        assert!(sampler.restore(&saved).unwrap_err().to_string().starts_with("generated"));
        assert_eq!(sampler.run(&[free])[0].status, Status::AllMasked);
        steps.map(|step| step.tokens).into()
    }
    assert_eq!(on_both!(scene), [vec![11], vec![]]);
}

/// The host has not seen these tokens under a grammar, so the device walks them all.
#[test]
fn a_long_answer_is_read_in_one_step() {
    fn scene<S: Tested>() -> Vec<Candidate> {
        let mut sampler = S::open(json_config().max_history(limits::HISTORY));
        let sequence = sampler.add(Params::new().seed(1), &[]).unwrap();
        let item = spelt(r#"[[["a"]],[]],"#);
        let items = item
            .iter()
            .copied()
            .cycle()
            .take((limits::UNSEEN_TOKENS as usize - 1) / item.len() * item.len());
        sampler.append(sequence, &Vec::from_iter(spelt("[").into_iter().chain(items))).unwrap();
        sampler
            .set_params(sequence, Params::new().grammar(Grammar::json_schema("{}").unwrap()))
            .unwrap();
        sampler.run(&[Draw::new(sequence).distribution()]).remove(0).distributions.remove(0)
    }
    assert!((100..900).contains(&on_both!(scene).len()));

    let mut gpu = CONTEXT.sampler(json_config().max_history(limits::HISTORY)).unwrap();
    let params = Params::new().grammar(Grammar::regex("a*").unwrap());
    let [free, bound] = [Params::new(), params.clone()].map(|params| gpu.add(params, &[]).unwrap());
    [free, bound].into_iter().for_each(|sequence| gpu.append(sequence, &[10; 200_000]).unwrap());
    assert!(matches!(gpu.set_params(free, params), Err(Error::Limit { .. })));
    gpu.rewind(bound, 150_000).unwrap();
    assert_eq!(gpu.run(&[Draw::new(bound).mask(Mask::Ids(&[10, 11]))])[0].tokens, [10]);
}

#[test]
fn a_special_token_counts_only_where_a_tag_names_it() {
    fn scene<S: Tested>() -> Vec<[bool; 2]> {
        let mut sampler = S::open(json_config());
        let grammar = Grammar::tags(&[Tag::new("a", r#"{"type":"string"}"#, "<c>")]).unwrap();
        let allowed = |text| {
            let sequence =
                sampler.add(Params::new().seed(1).grammar(grammar.clone()), &[]).unwrap();
            sampler.append(sequence, &spelt(text)).unwrap();
            let kept = sampler
                .run(&[Draw::new(sequence).distribution()])
                .remove(0)
                .distributions
                .remove(0);
            [0, 1].map(|token| kept.iter().any(|it| it.token == token))
        };
        ["", "a\"", "a\"\"", "a\"\"<c>"].map(allowed).into()
    }
    assert_eq!(on_both!(scene), [[true, true], [false, false], [true, false], [true, true]]);
}

#[test]
fn equal_grammars_share_their_room() {
    fn scene<S: Tested>() -> Option<Error> {
        let with =
            |letter| Params::new().grammar(Grammar::regex(&format!("{letter}{{999}}")).unwrap());
        let words = with('a').get_grammar().unwrap().words();
        let mut sampler = S::open(json_config().list_pool(words + 9 * 640));
        let all = Vec::from_iter((0..8).map(|_| sampler.add(with('a'), &[]).unwrap()));
        let refusal = sampler.add(with('b'), &[]).err();
        all.into_iter().for_each(|sequence| sampler.remove(sequence).unwrap());
        let other = sampler.add(with('b').allowed([10, 11]), &[]).unwrap();
        assert_eq!(sampler.run(&[other])[0].tokens, [11]);
        refusal
    }
    assert!(matches!(on_both!(scene), Some(Error::Full { setting: "list_pool", .. })));
}

#[test]
fn a_user_without_a_grammar_compiles_no_kernel_for_one() {
    let context = tokdraw_testkit::block_on(tokdraw_testkit::context::Context::open()).unwrap();
    let mut gpu = Sampler::new(&context.device, &context.queue, json_config()).unwrap();
    let (sequence, logits) =
        (gpu.add(Params::greedy(), &[]).unwrap(), context.upload(&real_logits(1)));
    context
        .submit(|encoder| gpu.encode_on_device(encoder, Logits::f32(&logits), &[sequence]))
        .unwrap();
    assert!(compiled_names(&gpu).iter().all(|name| name != "grammar"));
    gpu.set_params(sequence, Params::greedy().grammar(Grammar::regex(".*").unwrap())).unwrap();
    context
        .submit(|encoder| gpu.encode_on_device(encoder, Logits::f32(&logits), &[sequence]))
        .unwrap();
    assert!(compiled_names(&gpu).contains(&"grammar".into()));
}

#[test]
fn explain_names_the_grammar() {
    let mut sampler = ReferenceSampler::new(json_config()).unwrap();
    let sequence =
        sampler.add(Params::new().grammar(Grammar::choice(["a"]).unwrap()), &[]).unwrap();
    let story = sampler.explain(HostLogits::f32(&real_logits(1)), sequence, &[]).unwrap();
    assert_eq!(
        [10, 11].map(|token| story.removed_by(token).map(|effect| effect.name)),
        [None, Some("grammar")]
    );
}
