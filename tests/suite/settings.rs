//! Settings in layers, beyond the cases, and the library's types under serde and `Debug`.

use serde_json::json;
use tokdraw::*;
use tokdraw_testkit::Request;
use tokdraw_testkit::random::Random;
use tokdraw_testkit::rounded;

use crate::gpu::support::{VOCAB, any_params, config, real_logits, run_everywhere, sampler};

fn on_row(row: &[f32], params: Params, prompt: &[u32], steps: u32) -> Request {
    let request = Request::new(rounded(Dtype::F32, row.len() as u32, row), params.seed(1));
    Request { prompt: prompt.into(), steps, ..request }
}

#[test]
fn one_error_names_every_feature_that_is_lacking() {
    let config = config();
    let layers =
        Layers::new(&config).dialect(Dialect::LlamaCpp).generation_config(r#"{"num_beams": 1}"#);
    let error = layers.request(r#"{"tfs_z": 0.5, "top_a": 0.1, "n_cmpl": 2}"#).read().unwrap_err();
    let Error::Unsupported { names, .. } = error else { panic!("{error}") };
    assert!(layers.request("{").read().unwrap_err().to_string().starts_with("request: JSON"));
    assert_eq!(names, ["tfs_z", "top_a"]);
    assert_eq!(
        layers.request(r#"{"tfs_z": 1, "top_a": 0, "n_cmpl": 2}"#).read().unwrap().left,
        ["n_cmpl"]
    );
}

#[test]
fn the_readers_of_one_layer_agree_with_layers() {
    let quiet = Params::from_openai_request(r#"{"logprobs": false, "top_logprobs": 0}"#).unwrap();
    assert_eq!(quiet.get_logprobs(), None);
    let ending =
        Params::from_generation_config(r#"{"eos_token_id": 2, "bad_words_ids": [[2], [3]]}"#, 0)
            .unwrap();
    assert_eq!(ending.get_bad_words(), [[3]]);
}

#[test]
fn each_field_that_is_left_has_its_path_its_value_and_a_reason() {
    let config = Config::new(9);
    let layers = Layers::new(&config).leave(&["num_beams"]);
    let layers =
        layers.generation_config(r#"{"max_time": 5, "num_beams": 4, "bos_token_id": 1, "n": 2}"#);
    let request = r#"{"stop": "a", "json_schema": { }, "tool_choice": "none", "n": 1, "thinking_token_budget": 9,
        "sampling_params": {"temprature": [null, 1.0]}, "conversation": "c", "prompt_cache_retention": "24h"}"#;
    let left = layers.request(request).read().unwrap().left_fields;
    assert_eq!(
        Vec::from_iter(left.iter().map(|it| (&*it.path, &*it.value, it.why.clone()))),
        [
            ("request.json_schema", "{ }", Left::NeedsTokenText),
            ("generation_config.max_time", "5", Left::NotServed),
            ("generation_config.num_beams", "4", Left::Asked),
            ("request.stop", "\"a\"", Left::NeedsTokenText),
            ("request.sampling_params.temprature", "[null, 1.0]", Left::Unknown),
            ("request.thinking_token_budget", "9", Left::NeedsMarkers),
            ("request.tool_choice", "\"none\"", Left::NotServed),
        ]
    );
}

fn read(dialect: Dialect, model: &str, request: &str) -> Result<Params> {
    let (config, markers) = (config(), Thinking::markers([1], [2]));
    let layers = Layers::new(&config).dialect(dialect).thinking(&markers);
    Ok(layers.generation_config(model).request(request).read()?.params)
}

#[test]
fn the_dialects_take_values_as_their_servers_do() {
    let llama = |request| read(Dialect::LlamaCpp, "{}", request).unwrap();
    assert_eq!(llama(r#"{"mirostat": 2, "samplers": ["top_k"]}"#).get_temperature(), Some(0.8));
    assert_eq!(llama(r#"{"top_k": 2.5}"#).get_top_k(), Some(2));
    assert_eq!(llama(r#"{"logprobs": true}"#).get_logprobs().unwrap().0, 20);
    assert_eq!(
        llama(r#"{"dry_multiplier": 1, "dry_allowed_length": 0}"#).get_dry().unwrap().get_allowed(),
        0
    );

    let request = r#"{"do_sample": true, "top_p": 1.5, "epsilon_cutoff": 1, "seed": 3}"#;
    let transformers = read(Dialect::Transformers, r#"{"top_p": 0.5}"#, request).unwrap();
    assert_eq!(
        (transformers.stages(), transformers.get_max_tokens()),
        (vec![Stage::TopK(50)], Some(20))
    );

    let request = r#"{"logit_bias": {"1": 900}, "thinking_token_budget": 7, "xtc_probability": 1}"#;
    let vllm = read(Dialect::OpenAi, r#"{"xtc_threshold": 0.25}"#, request).unwrap();
    assert_eq!((vllm.get_logit_bias()[&1], vllm.get_thinking().unwrap().get_budget()), (100.0, 7));
    assert_eq!(vllm.stages(), [Stage::Xtc { probability: 1.0, threshold: 0.25 }]);
    let refused = read(Dialect::OpenAi, "{}", r#"{"allowed_token_ids": []}"#).unwrap_err();
    assert!(refused.to_string().starts_with("allowed_token_ids"));

    let ollama = read(Dialect::Ollama, "{}", r#"{"options": {"typical_p": 0}}"#).unwrap();
    assert_eq!(ollama, read(Dialect::Ollama, "{}", "{}").unwrap());
}

#[test]
fn a_speech_model_s_config_runs_whole() {
    let model = json!({
        "eos_token_id": 9, "max_length": 7, "forced_decoder_ids": [[1, null], [2, 5]],
        "begin_suppress_tokens": [1, 9], "suppress_tokens": [0], "is_multilingual": true, "lang_to_id": {"<|en|>": 4},
    });
    let (config, model) = (Config::new(10), model.to_string());
    let reading = Layers::new(&config).generation_config(&model).prompt_len(1).read().unwrap();
    let row = [9.0, 8.0, 7.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 7.5];
    let reply = run_everywhere(&[on_row(&row, reading.params, &[3], 9)]).remove(0);
    assert_eq!((&*reply.tokens, reply.status), (&[2, 5, 1, 1, 1, 1][..], Status::Length));
}

/// Ai00 keeps a penalty for each token, which shrinks at every step.
#[test]
fn decaying_penalties_follow_a_running_table_in_f64() {
    let (row, decay) = (&real_logits(1), 0.996_540_26f32);
    let params = Params::new()
        .presence_penalty(0.3)
        .frequency_penalty(0.3)
        .penalty_decay(decay)
        .decay_presence(true);
    let params = params.logprobs(VOCAB, LogprobsMode::Processed);
    let reply = run_everywhere(&[on_row(row, params, &[], 400)]).remove(0);
    let mut table = vec![0f64; row.len()];
    for (&token, entry) in reply.tokens.iter().zip(reply.logprobs.unwrap()) {
        let logit = |id: u32| f64::from(row[id as usize]) - table[id as usize];
        let total = (0..VOCAB).map(|id| logit(id).exp()).sum::<f64>().ln();
        assert!(
            entry
                .top
                .iter()
                .all(|it| (f64::from(it.logprob) - logit(it.token) + total).abs() < 1e-4)
        );
        table.iter_mut().for_each(|penalty| *penalty *= f64::from(decay));
        table[token as usize] += f64::from(0.3f32);
    }
    assert_eq!(reply.tokens.len(), 400);
}

#[test]
fn parameters_and_outcomes_survive_serde() {
    let logits = real_logits(1);
    for seed in 0..200 {
        let params = any_params(&mut Random::new(seed, 0), &[27, 28]);
        assert_eq!(
            serde_json::from_str::<Params>(&serde_json::to_string(&params).unwrap()).unwrap(),
            params
        );
        let mut cpu = CpuSampler::new(config()).unwrap();
        let draw =
            Draw::new(cpu.add(params, &[]).unwrap()).score(3).ranked(2).scores(&[4]).drafts(&[27]);
        let outcome = &cpu.step(HostLogits::f32(&logits).rows(&[0, 0]), &[draw]).unwrap()[0];
        assert_eq!(
            &serde_json::from_str::<Outcome>(&serde_json::to_string(outcome).unwrap()).unwrap(),
            outcome
        );
    }
}

#[test]
fn debug_prints_no_prompt() {
    let (prompt, config) = ([987_654_321], config());
    let (mut gpu, mut cpu) = (sampler(), CpuSampler::new(config.clone()).unwrap());
    let mut shadow = Shadow::new(sampler()).unwrap();
    gpu.add(Params::new(), &prompt).unwrap();
    shadow.add(Params::new(), &prompt).unwrap();
    let snapshot =
        cpu.add(Params::new(), &prompt).and_then(|sequence| cpu.snapshot(sequence)).unwrap();
    let layers = Layers::new(&config).request(r#"{"prompt": [987654321]}"#);
    assert!(!format!("{gpu:?} {cpu:?} {shadow:?} {snapshot:?} {layers:?}").contains("987654321"));
}
