//! JSON schemas, keyword by keyword.

use serde_json::Value;
use tokdraw::*;
use tokdraw_testkit::random::Random;

use super::Checker;

/// A line for each schema, and under it `+` before each text of its language and `-` before others.
const TABLE: &str = include_str!("schemas.txt");

fn checker(schema: &str) -> Checker {
    Checker::new(Grammar::json_schema(schema).unwrap_or_else(|error| panic!("{schema}: {error}")))
}

#[test]
fn each_schema_has_its_texts_and_no_dead_end() {
    let (mut random, mut drawn) = (Random::new(0, 0), 0);
    for entry in TABLE.split("\n\n") {
        let mut lines = entry.lines().filter(|line| !line.starts_with('#'));
        let schema = lines.next().unwrap();
        let mut checker = checker(schema);
        for (sign, text) in lines.map(|line| line.split_at(2)) {
            assert_eq!(checker.accepts(text), sign == "+ ", "{text} under {schema}");
        }
        for text in (0..6).filter_map(|_| checker.draw(&mut random, b"\"]},\\u")) {
            let read = serde_json::from_str::<serde::de::IgnoredAny>(&text);
            assert!(read.is_ok(), "{text} under {schema}");
            drawn += 1;
        }
    }
    assert!(drawn > 100, "{drawn}");
}

#[test]
fn bounds_and_multiples_agree_with_arithmetic() {
    let mut random = Random::new(0, 0);
    let mut number = || f64::from(random.below(4001)) / f64::from(random.pick(&[1, 4, 100])) - 20.0;
    for round in 0..40 {
        let (low, step) = ((number() * 100.0).round() / 100.0, [0.25, 3.0][round % 2]);
        let schema = format!(
            r#"{{"type":"number","exclusiveMinimum":{low},"maximum":{},"multipleOf":{step}}}"#,
            low + 900.0
        );
        let mut checker = checker(&schema);
        for value in [low, low + 900.0].into_iter().chain((0..200).map(|_| number())) {
            let is_valid = value > low && value <= low + 900.0 && value % step == 0.0;
            assert_eq!(checker.accepts(value.to_string()), is_valid, "{value} under {schema}");
        }
    }
}

#[test]
fn white_space_and_depth_have_their_limits() {
    let mut any = checker("{}");
    let spaced = |count| format!("[1,{}2]", " ".repeat(count));
    assert!(any.accepts(spaced(32)) && !any.accepts(spaced(33)));
    assert!(!any.accepts(" 1") && !any.accepts("1 ") && !any.accepts(b"\"\xff\""));
    let nested = |depth| format!("{}\"a\"{}", "[".repeat(depth), "]".repeat(depth));
    assert!(any.accepts(nested(64)) && !any.accepts(nested(65)));

    // Near the limit, no key is offered whose value could not be opened.
    let schema = r##"{"type":"object","properties":{"a":{"type":"object","properties":{"b":{"$ref":"#"}},"required":["b"],"additionalProperties":false}},"additionalProperties":false}"##;
    let Checker(mut sampler, sequence) = checker(schema);
    let tokens = |text: &str| Vec::from_iter(text.bytes().map(u32::from));
    sampler.append(sequence, &tokens(&(r#"{"a":{"b":"#.repeat(31) + "{"))).unwrap();
    assert!(sampler.append(sequence, &tokens("\"")).is_err());
    sampler.append(sequence, &tokens("}")).unwrap();
}

#[test]
fn what_is_not_enforced_is_refused_with_its_path() {
    let chain = String::from_iter(
        (0..99).map(|at| format!(r##""{at}":{{"$ref":"#/$defs/{}"}},"##, at + 1)),
    );
    let choices = Value::from_iter((0..40).map(|at| {
        serde_json::json!({"anyOf": [{"required": [format!("a{at}")]}, {"required": [format!("b{at}")]}]})
    }));
    for (schema, expected) in [
        (
            r#"{"properties":{"a/b":{"uniqueItems":true}}}"#,
            "/properties/a~1b/uniqueItems: is not enforced",
        ),
        (r#"{"items":[{"contains":{}}]}"#, "/items/0/contains: is not enforced"),
        (r#"{"format":"regex"}"#, "/format: is not enforced"),
        (r#"{"unevaluatedProperties":false}"#, "/unevaluatedProperties: is not enforced"),
        (r#"{"not":{"items":{"type":"null"}}}"#, "/not/items: is not enforced under not"),
        (
            r#"{"oneOf":[{"format":"ipv4"},{"format":"ipv6"}]}"#,
            "/format: is not enforced under not",
        ),
        (r#"{"multipleOf":0.01}"#, "/multipleOf: is enforced only"),
        (r#"{"minProperties":2}"#, "/minProperties: is enforced only"),
        (r#"{"pattern":"(a)\\1"}"#, "/pattern: backreferences"),
        (r#"{"$ref":"https://example.com/a"}"#, "/$ref: leads to no part"),
        (r#"{"type":"text"}"#, "/type: must be a type"),
        (r#"{"maxLength":-1}"#, "/maxLength: must be a whole number"),
        (r##"{"$ref":"#"}"##, "refers to itself"),
        (r##"{"type":"array","minItems":1,"items":{"$ref":"#"}}"##, "allows no value"),
        ("false", "allows no value"),
        ("{", "EOF"),
        (&format!(r##"{{"$ref":"#/$defs/0","$defs":{{{chain}"99":{{}}}}}}"##), "over 64 steps"),
        (&format!(r#"{{"allOf":{choices}}}"#), "limit"),
        (&format!(r#"{{"const":"{}"}}"#, "a".repeat(limits::GRAMMAR_BYTES as usize)), "limit"),
    ] {
        let error = Grammar::json_schema(schema).unwrap_err().to_string();
        assert!(error.starts_with("grammar") && error.contains(expected), "{schema:.99}: {error}");
    }
}

#[test]
fn the_order_of_properties_survives_serde_and_snapshots() {
    let json = r#"{"seed":1,"grammar":{"json_schema":{"properties":{"b":{"const":null},"a":{}},"required":["a","b"]}}}"#;
    let params: Params = serde_json::from_str(json).unwrap();
    let again: Params = serde_json::from_value(serde_json::to_value(&params).unwrap()).unwrap();
    assert_eq!(again, params);
    let Checker(sampler, sequence) = Checker::new(again.get_grammar().unwrap().clone());
    let snapshot = Snapshot::from_bytes(&sampler.snapshot(sequence).unwrap().to_bytes()).unwrap();
    let mut checker = Checker::new(snapshot.params().get_grammar().unwrap().clone());
    assert!(checker.accepts(r#"{"b":null,"a":1}"#));
    assert!(!checker.accepts(r#"{"a":1,"b":null}"#) && !checker.accepts(r#"{"b":1,"a":1}"#));
}
