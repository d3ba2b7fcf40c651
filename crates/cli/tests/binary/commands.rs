//! Each command's output, errors and exit status.

use serde_json::json;

use crate::*;

#[test]
fn demo_shows_text_and_agrees_with_the_reference() {
    let ran = tokdraw(&words("demo --backend gpu"));
    assert_eq!(ran.code, 0, "{}", ran.stderr);
    assert!(
        ["Once upon a time", "\" numpy\"", "█", "same as the CPU reference"]
            .iter()
            .all(|text| ran.stdout.contains(text))
    );
}

#[test]
fn bench_checks_trees_and_the_drafter_against_the_cpu() {
    let ran =
        tokdraw(&words("bench --workload tree,drafter --batch 16 --vocab 3001 --rounds 1 --json"));
    assert_eq!((ran.code, ran.lines.len()), (0, 2), "{}", ran.stderr);
}

#[test]
fn info_and_bench_write_their_fields() {
    assert!(tokdraw(&words("info --json")).lines.iter().any(|line| line["chosen"] == true));
    let ran = tokdraw(&words(
        "bench --workload greedy --batch 2 --vocab 3001 --dtype bf16 --rounds 1 --json",
    ));
    assert_eq!(
        (ran.code, &ran.lines[0]["dispatches"], &ran.lines[0]["dtype"]),
        (0, &json!(2), &json!("bf16")),
        "{}",
        ran.stderr
    );
    assert!(
        ["step_us", "floor_us", "record_us", "first_token_us"]
            .iter()
            .all(|name| ran.lines[0][name].is_f64())
    );
    let ran = tokdraw(&words("verify --rows 20 --logits data/smollm2.npy --backend cpu --json"));
    assert_eq!(
        (ran.code, &ran.lines[0]["rows"], &ran.lines[0]["mismatches"]),
        (0, &json!(20), &json!(0))
    );
}

#[test]
fn report_writes_markdown_and_json() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("v1.0");
    let flags =
        words("report --rows 200 --workload chat,long --batch 1,2 --seconds 9000 --json --out");
    let ran = tokdraw(&[&flags[..], &[out.to_str().unwrap()]].concat());
    assert_eq!(ran.code, 0, "{}", ran.stderr);
    let read = |name| std::fs::read_to_string(folder.path().join(name)).unwrap();
    let (report, page) =
        (serde_json::from_str::<Value>(&read("v1.0.json")).unwrap(), read("v1.0.md"));
    assert_eq!((&report, &report["verify"]["digest"]), (&ran.lines[0], &json!("479c2bfb020114f6")));
    let steps = report["steps"].as_array().unwrap();
    assert!(steps.len() == 4 && steps.iter().all(|step| step["readback_us"].is_f64()));
    assert!(page.contains("`verify` passed") && page.contains("| long | 2 |"), "{page}");
}

#[test]
fn a_report_that_has_no_time_cuts_itself_short() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("short");
    let ran = tokdraw(
        &[&words("report --seconds 0 --json --out")[..], &[out.to_str().unwrap()]].concat(),
    );
    let (report, page) =
        (&ran.lines[0], std::fs::read_to_string(out.with_extension("md")).unwrap());
    assert_eq!(
        (ran.code, &report["steps"], &report["verify"]["expected"]),
        (0, &json!([]), &Value::Null)
    );
    assert!(
        report["verify"]["rows"].as_u64() < Some(2000) && page.contains("were left out"),
        "{page}"
    );
}

#[test]
fn with_no_adapter_gpu_fails_and_auto_says_that_it_falls_back() {
    let run = |backend| {
        finished(
            command(&["demo", "--json", "--backend", backend])
                .env("WGPU_ADAPTER_NAME", "no such")
                .output()
                .unwrap(),
        )
    };
    let (gpu, auto) = (run("gpu"), run("auto"));
    assert!(gpu.code == 2 && gpu.stderr.contains("mesa-vulkan-drivers"));
    assert!(
        auto.code == 0
            && auto.stderr.contains("Using the CPU")
            && auto.lines.len() == auto.stdout.lines().count()
    );
}

#[test]
fn flags_mean_what_the_request_fields_do() {
    let flags = "sample data/smollm2.npy --backend cpu --json --seed 5 --steps 6 --temperature 1.5 --top-k -1 --typical-p 0.9 \
        --xtc-probability 0.5 --preset llama.cpp --frequency-penalty -0.2 --logit-bias 28=-inf,30=2 --dry-multiplier 0.8 \
        --prompt 1,2 --bad-word 2,260 --logprobs 2 --score 7 --dtype bf16";
    let request = json!({
        "logits": {"file": "data/smollm2.npy", "row": 3}, "seed": 8, "steps": 6, "frequency_penalty": -0.2,
        "chain": [{"typical_p": 0.9}, {"xtc": {"probability": 0.5, "threshold": 0.1}}, {"temperature": 1.5}],
        "logit_bias": {"28": "-inf", "30": 2}, "dry": {"multiplier": 0.8}, "prompt": [1, 2], "bad_words": [[2, 260]],
        "logprobs": 2, "score": 7, "dtype": "bf16",
    });
    let ran = tokdraw(&Vec::from_iter(flags.split_whitespace()));
    assert_eq!((ran.code, ran.lines.len()), (0, 8), "{}", ran.stderr);
    assert_eq!(ran.lines[3], requests(request.to_string().as_bytes()).lines[0]);
    assert_eq!(tokdraw(&words("sample --requests - --top-k 5")).code, 2);
}

#[test]
fn requests_are_read_as_people_save_them() {
    let text = "\u{feff}{\"logits\": [NaN, -Infinity, 2, 1], \"top_k\": 1.0, \"seed\": 1, \"min_p\": null, \"name\": \"NaN \\\" NaN\"}\r\n\r\n  \n\
        {\"logits\": [0, Infinity], \"seed\": 18446744073709551615}";
    let utf16 = Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes));
    for ran in [requests(text.as_bytes()), requests(&utf16)] {
        let reply = |token, seed: u64| json!({"tokens": [token], "finish": null, "non_finite": true, "seed": seed});
        assert_eq!((ran.code, ran.lines), (0, vec![reply(2, 1), reply(1, u64::MAX)]));
    }
}

#[test]
fn a_bad_request_names_its_line_and_cause_and_the_others_run() {
    let nested = format!(r#"{{"logits": {}}}"#, "[".repeat(20_000));
    let mistakes = [
        ("not json", "JSON"),
        (&nested, "JSON"),
        (r#"{"logits": [1], "steps": 1e15}"#, "steps"),
        (r#"{"logits": [1], "steps": 4000000000}"#, "steps"),
        (r#"{"logits": [[1], [2]], "steps": 3}"#, "steps"),
        (r#"{"logits": [[1], [2, 3]]}"#, "ragged"),
        (r#"{"logits": [1], "bad_words": [[]]}"#, "bad_words"),
        (r#"{"logits": [1], "top_p": Infinity}"#, "top_p"),
        (r#"{"logits": [1], "top_k": 1.5}"#, "top_k"),
        (r#"{"logits": [1], "seed": 18446744073709551616}"#, "seed"),
        (r#"{"logits": [1], "chain": [], "top_k": 1}"#, "chain"),
        (
            r#"{"logits": [1], "chain": [{"mirostat": {"tau": 1, "eta": 1}}, {"top_k": 1}]}"#,
            "mirostat",
        ),
        (r#"{"logits": [1], "dry": {"multiplier": 1, "bass": 2}}"#, "dry.bass"),
        (r#"{"logits": {"file": "missing.npy"}}"#, "missing.npy"),
        (r#"{"logits": {"file": "data/smollm2.npy", "row": 8}}"#, "row"),
    ];
    let ran = requests(
        format!("\n{}\n{{\"logits\": [1]}}", mistakes.map(|mistake| mistake.0).join("\n"))
            .as_bytes(),
    );
    assert_eq!((ran.code, &ran.lines[mistakes.len()]["tokens"]), (1, &json!([0])));
    for ((line, (_, cause)), reply) in (2..).zip(mistakes).zip(&ran.lines) {
        let error = reply["error"].as_str().unwrap();
        assert!(error.starts_with(&format!("line {line}: ")) && error.contains(cause), "{error}");
    }
}

#[test]
fn an_empty_request_file_says_so() {
    let ran = requests(b"\n");
    assert_eq!((ran.code, &*ran.stdout, &*ran.stderr), (0, "", "The input holds no request.\n"));
}

#[test]
fn a_closed_pipe_is_no_panic() {
    let mut child = command(&words("sample data/smollm2.npy --distribution --backend cpu --json"))
        .spawn()
        .unwrap();
    drop(child.stdout.take());
    let ran = finished(child.wait_with_output().unwrap());
    assert_eq!((ran.code, &*ran.stderr), (0, ""));
}

#[test]
fn explain_names_the_stage_and_escapes_the_text() {
    let run = |flags| {
        piped(&words(&format!("{flags} --tokenizer tests/tokenizer.json")), b"[1, 0, 2, 5, 3]")
    };
    let shown = run("explain - --top-k 2 --token b --seed 1").stdout;
    assert!(shown.contains(r#"token 1 "b" was removed by top_k"#), "{shown}");
    assert!(shown.contains(r#""\u{1b}""#) && !shown.contains('\u{1b}'), "{shown}");
    let told = &run("explain - --top-k 2 --token 1 --json").lines[0];
    assert_eq!(
        (&told["watched"][0]["removed_by"], &told["effects"][1]["kept"]),
        (&json!("top_k"), &json!(2))
    );
}
