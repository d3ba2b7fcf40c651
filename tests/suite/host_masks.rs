//! A real grammar engine drives the masks.

use std::sync::Arc;

use llguidance::api::TopLevelGrammar;
use llguidance::toktrie::{ApproximateTokEnv, TokEnv, TokRxInfo, TokTrie};
use llguidance::{Matcher, ParserFactory};
use serde_json::{Value, json};
use tokdraw::*;
use tokdraw_testkit::real_rows;

use crate::gpu::support::{CONTEXT, step};

const END: u32 = 2;

#[test]
fn every_output_under_llguidance_fits_its_json_schema() {
    let mut words =
        Vec::from_iter(real_rows::token_texts().unwrap().into_iter().map(String::into_bytes));
    words[END as usize].insert(0, TokTrie::SPECIAL_TOKEN_MARKER);
    let vocab = words.len() as u32;
    let tokenizer: TokEnv =
        Arc::new(ApproximateTokEnv::new(TokTrie::from(&TokRxInfo::new(vocab, END), &words)));
    let factory = ParserFactory::new_simple(&tokenizer).unwrap();
    let schema = json!({
        "type": "object", "additionalProperties": false, "required": ["name", "age", "pet"],
        "properties": {
            "name": {"type": "string", "maxLength": 12},
            "age": {"type": "integer", "minimum": 1, "maximum": 120},
            "pet": {"enum": ["cat", "dog"]},
        },
        "x-guidance": {"whitespace_flexible": false},
    });

    let logits = CONTEXT.upload(&Vec::from_iter((0..8).flat_map(real_rows::row).copied()));
    let mut sampler =
        CONTEXT.sampler(Config::new(vocab).max_sequences(8).max_history(256)).unwrap();
    let mut live = Vec::from_iter((0..8).map(|seed| {
        let sequence = sampler
            .add(Params::new().top_k(40).top_p(0.95).stop_tokens([END]).seed(seed), &[])
            .unwrap();
        (
            sequence,
            Matcher::new(factory.create_parser(TopLevelGrammar::from_json_schema(schema.clone()))),
            Vec::new(),
        )
    }));
    let mut finished = Vec::new();
    while !live.is_empty() {
        let masks = Vec::from_iter(
            live.iter_mut().map(|(_, matcher, _)| matcher.compute_mask_or_eos().unwrap()),
        );
        let draws = Vec::from_iter(
            live.iter()
                .zip(&masks)
                .map(|(row, mask)| Draw::new(row.0).mask(Mask::Bits(mask.as_slice()))),
        );
        let mut outcomes = step(&mut sampler, Logits::f32(&logits), &draws).into_iter();
        live.retain_mut(|(_, matcher, text)| {
            let outcome = outcomes.next().unwrap();
            if outcome.status == Status::Stop {
                finished.push(serde_json::from_slice::<Value>(text).unwrap());
                return false;
            }
            matcher.consume_token(outcome.tokens[0]).unwrap();
            text.extend(&words[outcome.tokens[0] as usize]);
            true
        });
    }
    assert_eq!(finished.len(), 8);
    for person in finished {
        assert_eq!(person.as_object().unwrap().len(), 3);
        assert!(person["name"].as_str().unwrap().chars().count() <= 12);
        assert!((1..=120).contains(&person["age"].as_u64().unwrap()));
        assert!(person["pet"] == "cat" || person["pet"] == "dog");
    }
}
