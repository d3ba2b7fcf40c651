//! The request files in `tests/cases`, whose expectations come from an f64 model of the contract.

use std::collections::HashMap;

use serde_json::{Value, json};
use tokdraw_cli::files::Folder;
use tokdraw_testkit::Request;
use tokdraw_testkit::parse::parse_request;

use crate::gpu::support::run_everywhere;
use crate::project_file;
use crate::statistics::fits;

pub fn parse(line: &str, folder: &str) -> tokdraw::Result<Request> {
    parse_request(line, &mut Folder::new(project_file(folder), None))
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn is_close(got: &Value, want: &Value, slack: f64) -> bool {
    got == want
        || got
            .as_f64()
            .zip(want.as_f64())
            .is_some_and(|(got, want)| (got - want).abs() <= 1e-4 + 1e-5 * want.abs() + slack)
}

fn same_pairs(got: &[Value], want: &[Value], slack: f64) -> bool {
    got.len() == want.len()
        && got
            .iter()
            .zip(want)
            .all(|(got, want)| got[0] == want[0] && is_close(&got[1], &want[1], slack))
}

fn fits_frequencies(tokens: &[Value], table: &[Value]) -> bool {
    let count = |id: &Value| tokens.iter().filter(|&token| token == id).count() as u64;
    let mut cells =
        Vec::from_iter(table.iter().map(|pair| (count(&pair[0]), pair[1].as_f64().unwrap())));
    let rest = cells
        .iter()
        .fold((tokens.len() as u64, 1.0), |rest, cell| (rest.0 - cell.0, rest.1 - cell.1));
    cells.extend((rest.0 > 0 || rest.1 > 1e-6).then_some((rest.0, rest.1.max(1e-12))));
    fits(&cells)
}

fn meets(key: &str, expect: &Value, reply: &Value, earlier: &HashMap<String, Value>) -> bool {
    let (want, slack) = (&expect[key], expect["head_slack"].as_f64().unwrap_or(0.0));
    let (tokens, pairs) = (list(&reply["tokens"]), list(&reply["distribution"]));
    let ids = Vec::from_iter(pairs.iter().map(|pair| pair[0].as_u64().unwrap()));
    let continues = || {
        list(&earlier[want["name"].as_str().unwrap()]["tokens"])
            [want["skip"].as_u64().unwrap_or(0) as usize..]
            .starts_with(tokens)
    };
    match key {
        "kept" => json!(ids) == *want,
        "kept_one_of" => list(want).contains(&json!([ids.len(), ids.iter().sum::<u64>()])),
        "head" => same_pairs(&pairs[..list(want).len().min(pairs.len())], list(want), slack),
        "head_slack" => true,
        "top_logprobs" => same_pairs(list(&reply["logprobs"][0]["top"]), list(want), slack),
        "score" => {
            is_close(&reply[key]["logprob"], &want["logprob"], 0.0)
                && reply[key]["is_argmax"] == want["is_argmax"]
        }
        "scores" => {
            let same = |(got, want): (&Value, &Value)| {
                is_close(&got["logprob"], &want["logprob"], 0.0) && got["rank"] == want["rank"]
            };
            list(&reply[key]).len() == list(want).len()
                && list(&reply[key]).iter().zip(list(want)).all(same)
        }
        "finish" if want == "any" => true,
        "same_reply_as" => {
            let [mut own, mut other] = [reply, &earlier[want.as_str().unwrap()]].map(Value::clone);
            (own["left"], other["left"]) = Default::default();
            own == other
        }
        "frequencies" => fits_frequencies(tokens, list(want)),
        "same_as" => !tokens.is_empty() && continues(),
        "unlike" => !continues(),
        _ => reply[key] == *want,
    }
}

fn check(name: &str, count: usize) {
    let text = std::fs::read_to_string(project_file(&format!("tests/cases/{name}.jsonl"))).unwrap();
    assert_eq!(text.lines().count(), count);
    let (mut cases, mut requests) = (Vec::new(), Vec::new());
    for line in text.lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        match (case["expect"]["error"].as_str(), parse(line, "tests/cases")) {
            (Some(word), parsed) => {
                assert!(parsed.unwrap_err().to_string().contains(word), "{}", case["name"])
            }
            (None, parsed) => {
                requests.push(parsed.unwrap());
                cases.push(case);
            }
        }
    }
    let mut earlier = HashMap::new();
    for (case, reply) in cases.iter().zip(run_everywhere(&requests)) {
        let reply: Value = serde_json::from_str(&reply.to_line()).unwrap();
        for key in case["expect"].as_object().unwrap().keys().map(String::as_str).chain(["finish"])
        {
            assert!(
                meets(key, &case["expect"], &reply, &earlier),
                "{}: {key}: {:.300}",
                case["name"],
                reply.to_string()
            );
        }
        earlier.insert(case["name"].as_str().unwrap().to_owned(), reply);
    }
}

#[test]
fn core() {
    check("core", 115);
}

#[test]
fn stages() {
    check("stages", 80);
}

#[test]
fn serving() {
    check("serving", 16);
}

#[test]
fn control() {
    check("control", 55);
}

#[test]
fn settings() {
    check("settings", 40);
}

#[test]
fn text() {
    check("text", 27);
}

#[test]
fn trees() {
    check("trees", 16);
}

#[test]
fn grammar() {
    check("grammar", 91);
}
