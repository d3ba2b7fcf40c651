//! The program on the real model, which is downloaded once.

use std::process::Command;

use serde_json::Value;

/// Each prompt's tokens, and what the program wrote to standard error.
fn generate(prompts: &[&str], flags: &str) -> (Vec<Vec<Value>>, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_smollm2"));
    let output = command.args(prompts).args(flags.split(' ')).arg("--json").output().unwrap();
    let mut tokens = vec![Vec::new(); prompts.len()];
    for line in String::from_utf8(output.stdout).unwrap().lines() {
        let line: Value = serde_json::from_str(line).unwrap();
        tokens[line["index"].as_u64().unwrap() as usize].push(line["token"].clone());
    }
    (tokens, String::from_utf8(output.stderr).unwrap())
}

/// `greedy.py` writes the expected tokens.
#[test]
fn greedy_text_equals_that_of_transformers() {
    let cases: Vec<(String, Vec<Value>)> =
        serde_json::from_str(include_str!("greedy.json")).unwrap();
    let (prompts, expected): (Vec<_>, Vec<_>) =
        cases.iter().map(|(prompt, tokens)| (prompt.as_str(), tokens.clone())).unzip();
    let (tokens, log) = generate(&prompts, "--temperature 0 --max-tokens 16");
    assert_eq!(tokens, expected, "{log}");
}

#[test]
fn a_seeded_batch_passes_the_check() {
    let flags = "--seed 7 --temperature 0.8 --top-k 50 --top-p 0.9 --repetition-penalty 1.2 \
        --frequency-penalty 0.2 --presence-penalty 0.1 --max-tokens 4 --min-tokens 4 --check";
    let (tokens, log) = generate(&["Once upon a time", "The sea is"], flags);
    assert!(log.contains("the same as the reference's"), "{log}");
    assert!(tokens.iter().all(|tokens| tokens.len() == 4));
}

#[test]
fn a_folder_without_the_model_says_what_it_needs() {
    let (_, log) = generate(&["Hello"], "--model ./tests");
    assert!(log.contains("config.json is missing; the folder needs"), "{log}");
}

#[test]
fn speculation_prints_the_same_tokens_in_fewer_passes() {
    let prompt =
        ["Repeat this. The quick brown fox jumps over the lazy dog by the river.\nThe quick brown"];
    let flags = "--seed 7 --temperature 0.5 --top-k 50 --max-tokens 10";
    let (tokens, log) = generate(&prompt, &format!("{flags} --speculate"));
    assert_eq!(tokens, generate(&prompt, flags).0);
    assert!(log.contains("10 tokens took") && !log.contains(": 0 saved"), "{log}");
}

#[test]
fn under_a_schema_it_writes_valid_json_with_the_reference_s_tokens() {
    let flags =
        "--json-schema tests/person.json --chat --seed 7 --temperature 0.7 --top-k 40 --check";
    let mut command = Command::new(env!("CARGO_BIN_EXE_smollm2"));
    let prompt = "Describe Mia, who is 31 and has a cat, in JSON.";
    let output = command.arg(prompt).args(flags.split(' ')).output().unwrap();
    let [text, log] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(log.contains("the same as the reference's"), "{log}");
    let person: Value = serde_json::from_str(&text[text.find('{').unwrap()..]).unwrap();
    assert!(person["name"].is_string() && person["age"].is_u64() && person["pet"].is_string());
}
