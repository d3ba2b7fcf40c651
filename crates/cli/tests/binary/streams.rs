//! Request files as streams: their shapes, when they are answered, and their memory.

use std::io::{BufRead, BufReader, Write};

use serde_json::{Value, json};

use crate::{command, finished, requests, words};

fn request(winner: usize) -> Value {
    let mut logits = [0; 3];
    logits[winner] = 9;
    json!({"logits": logits, "temperature": 0, "seed": 1, "name": "]}\\\" [{", "dry": {"multiplier": 0}})
}

#[test]
fn requests_may_be_pretty_printed_or_in_an_array() {
    let [a, b] = [request(2), request(1)];
    let both = json!([a, b]);
    for text in [
        format!("{a:#}\n{b:#}\n"),
        format!("{both}"),
        format!("{both:#}"),
        format!("[\n{a},\n{b}\n]\n"),
        format!("[{a},\r\n {b}]"),
    ] {
        let ran = requests(text.as_bytes());
        let tokens = Vec::from_iter(ran.lines.iter().map(|line| &line["tokens"][0]));
        assert!(ran.code == 0 && tokens == [2, 1], "{text}\n{}", ran.stdout);
    }
}

#[test]
fn a_file_that_holds_no_requests_gets_one_error() {
    for text in [
        "0.5,1,2\n".repeat(14_000),
        format!("{:#}", json!(vec![0.5; 14_000])),
        "{\"id\": 1}\n".repeat(9),
    ] {
        let ran = requests(text.as_bytes());
        assert!(
            ran.code != 0 && ran.lines.len() == 1 && ran.lines[0]["error"].is_string(),
            "{:.300}",
            ran.stdout
        );
    }
}

#[test]
fn a_program_that_writes_one_request_and_waits_is_answered() {
    let mut child = command(&words("sample --requests - --backend cpu --json")).spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let mut replies = BufReader::new(child.stdout.take().unwrap()).lines();
    for (text, expected) in [
        ("oops".into(), "error"),
        (request(2).to_string(), "[2]"),
        (format!("{:#}", request(1)), "[1]"),
    ] {
        writeln!(stdin, "{text}").unwrap();
        assert!(replies.next().unwrap().unwrap().contains(expected));
    }
    drop(stdin);
    assert_eq!(child.wait().unwrap().code(), Some(1));
}

#[test]
fn an_enormous_line_gets_an_error_of_its_own() {
    let too_long = format!(r#"{{"logits": [{}1]}}"#, "1,".repeat(33 << 20));
    let columns = format!(r#"{{"logits": [{}[1]]}}"#, "[1],".repeat(15 << 20));
    let nested = format!(r#"{{"logits": [1], "bad_words": [{}[1]]}}"#, "[1],".repeat(15 << 20));
    for (line, cause) in [(too_long, "64 MiB"), (columns, "steps"), (nested, "values")] {
        let ran = requests(format!("{}\n{line}\n{}", request(2), request(1)).as_bytes());
        assert_eq!((ran.code, ran.lines.len()), (1, 3), "{}", ran.stderr);
        let error = ran.lines[1]["error"].as_str().unwrap();
        assert!(error.starts_with("line 2") && error.contains(cause), "{error}");
        assert_eq!([0, 2].map(|line| &ran.lines[line]["tokens"][0]), [2, 1]);
    }
}

#[test]
fn a_refusal_sets_the_exit_status_though_nobody_reads_it() {
    let mut child = command(&words("sample --requests - --backend cpu --json")).spawn().unwrap();
    drop(child.stdout.take());
    writeln!(child.stdin.take().unwrap(), r#"{{"logits": [1], "top_p": 9}}"#).unwrap();
    assert_eq!(finished(child.wait_with_output().unwrap()).code, 1);
}

#[test]
fn many_wide_rows_run_within_the_memory_cap() {
    let file = tempfile::Builder::new().suffix(".bin").tempfile().unwrap();
    file.as_file().set_len(600 << 20).unwrap();
    let flags = words("sample --backend cpu --json --temperature 0 --vocab 262144 --dtype f32");
    let ran = finished(
        command(&[&flags[..], &[file.path().to_str().unwrap()]].concat()).output().unwrap(),
    );
    assert_eq!((ran.code, ran.lines.len()), (0, 600), "{}", ran.stderr);
}

/// Together the replies would take gigabytes.
#[test]
fn long_replies_are_written_before_later_requests_run() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let line = json!({"logits": Vec::from_iter(0..20), "logprobs": 20, "steps": 8192});
    std::fs::write(&file, format!("{line}\n").repeat(1024)).unwrap();
    let arguments =
        ["sample", "--backend", "cpu", "--json", "--requests", file.path().to_str().unwrap()];
    let mut child = command(&arguments).spawn().unwrap();
    let first = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    assert_eq!(
        serde_json::from_str::<Value>(&first).unwrap()["logprobs"].as_array().unwrap().len(),
        8192
    );
    assert_eq!(finished(child.wait_with_output().unwrap()).code, 0);
}
