//! Parameters from other runtimes' JSON, and their orders of stages.

use tokdraw::Stage::*;
use tokdraw::*;

#[test]
fn presets_order_the_stages_as_their_runtimes_do() {
    let params =
        Params::new().min_p(0.1).stage(TypicalP(0.8)).top_p(0.9).temperature(0.7).top_k(40);
    let order = |preset| params.clone().preset(preset).stages();
    assert_eq!(
        order(Preset::Transformers),
        [Temperature(0.7), TopK(40), TopP(0.9), MinP(0.1), TypicalP(0.8)]
    );
    assert_eq!(
        order(Preset::Vllm),
        [Temperature(0.7), MinP(0.1), TopK(40), TopP(0.9), TypicalP(0.8)]
    );
    assert_eq!(
        order(Preset::LlamaCpp),
        [TopK(40), TypicalP(0.8), TopP(0.9), MinP(0.1), Temperature(0.7)]
    );
    assert!(params.chain([TopK(1)]).validate(9).unwrap_err().to_string().starts_with("chain"));
}

#[test]
fn an_openai_request_loads() {
    let json = r#"{"model": "m", "messages": [], "stream": true, "n": 1, "stop": null, "seed": 7,
        "temperature": 0.5, "top_k": -1, "presence_penalty": 1, "logit_bias": {"3": -100},
        "max_completion_tokens": 9, "max_tokens": 99, "logprobs": true, "top_logprobs": 5.0}"#;
    let expected =
        Params::new().preset(Preset::Vllm).seed(7).temperature(0.5).top_k(0).presence_penalty(1.0);
    let expected = expected.logit_bias([(3, -100.0)]).max_tokens(9).logprobs(5, LogprobsMode::Raw);
    assert_eq!(Params::from_openai_request(json).unwrap(), expected);
}

#[test]
fn a_generation_config_loads() {
    let load = |json| Params::from_generation_config(json, 10).unwrap();
    let greedy =
        load(r#"{"_from_model_config": true, "bos_token_id": 1, "eos_token_id": 2, "top_p": 0.5}"#);
    assert_eq!(greedy, Params::greedy().stop_tokens([2]));
    let sampling = load(
        r#"{"do_sample": true, "eos_token_id": [9, 2], "temperature": 0.6, "max_length": 50}"#,
    );
    assert_eq!(
        sampling,
        Params::new().top_k(50).temperature(0.6).stop_tokens([2, 9]).max_tokens(40)
    );
    assert_eq!(load(r#"{"max_new_tokens": 3, "max_length": 50}"#), Params::greedy().max_tokens(3));
    assert_eq!(load(r#"{"do_sample": true, "top_k": null}"#).stages(), [TopK(50)]);
}

#[test]
fn an_unsupported_field_is_named() {
    let request = |json| Params::from_openai_request(json);
    let config = |json| Params::from_generation_config(json, 0);
    for (name, loaded) in [
        ("stop", request(r#"{"stop": ["a"]}"#)),
        ("n", request(r#"{"n": 2}"#)),
        ("num_beams", request(r#"{"num_beams": 4}"#)),
        ("temprature", request(r#"{"temprature": 1}"#)),
        ("num_beams", config(r#"{"num_beams": 4}"#)),
        ("stop_strings", config(r#"{"stop_strings": ["a"]}"#)),
    ] {
        assert!(
            matches!(&loaded, Err(Error::Unsupported { names, .. }) if names == &[name]),
            "{loaded:?}"
        );
    }
    assert!(
        Params::from_openai_request(r#"{"top_p": "high"}"#)
            .unwrap_err()
            .to_string()
            .starts_with("top_p")
    );
}
