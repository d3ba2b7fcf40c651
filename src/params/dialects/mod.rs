//! Parameters from the JSON that other runtimes read.

pub(crate) mod field;

use alloc::vec;
use alloc::vec::Vec;

use field::{Field, fields, parse_object};
use serde_json::{Value, json};

use super::{LogprobsMode, Params};
use crate::api::error::{Error, Result};
use crate::stages::{Preset, Stage};

/// Fields of a request that have no bearing on which token is picked.
#[rustfmt::skip]
const OPENAI_OTHER: &[&str] = &[
    "model", "messages", "prompt", "input", "suffix", "stream", "stream_options", "user", "metadata",
    "store", "service_tier", "tools", "parallel_tool_calls", "functions", "modalities", "audio",
    "reasoning_effort", "verbosity", "prediction", "prompt_cache_key", "safety_identifier", "echo",
    "skip_special_tokens", "spaces_between_special_tokens", "include_stop_str_in_output",
    "add_generation_prompt", "chat_template", "chat_template_kwargs", "priority", "request_id",
];
#[rustfmt::skip]
const CONFIG_OTHER: &[&str] = &[
    "bos_token_id", "pad_token_id", "decoder_start_token_id", "transformers_version", "use_cache",
    "cache_implementation", "cache_config", "output_attentions", "output_hidden_states",
    "output_scores", "output_logits", "return_dict_in_generate", "renormalize_logits", "chat_format",
    "attn_implementation", "trust_remote_code",
];

impl Params {
    /// Reads the sampling fields of an OpenAI-style request, vLLM's extra ones included. Stages run
    /// in vLLM's order.
    ///
    /// A field that is neither supported nor known to be about something else, such as `messages`,
    /// is an [`Error::Unsupported`]. So is `stop`, which needs a tokenizer.
    ///
    /// ```
    /// let json = r#"{"model": "m", "temperature": 0.7, "seed": 1}"#;
    /// assert_eq!(tokdraw::Params::from_openai_request(json)?.stages().len(), 1);
    /// assert!(tokdraw::Params::from_openai_request(r#"{"best_of": 4}"#).is_err());
    /// # Ok::<(), tokdraw::Error>(())
    /// ```
    pub fn from_openai_request(json: &str) -> Result<Self> {
        let object = parse_object(json)?;
        let mut sorted = Vec::from_iter(fields(&object));
        // These two override `max_tokens` and `logprobs`, so they come last.
        sorted.sort_by_key(|field| matches!(field.name, "max_completion_tokens" | "top_logprobs"));
        sorted.into_iter().try_fold(Self::new().preset(Preset::Vllm), |params, field| {
            params.with_field(field, with_openai_field)
        })
    }

    /// Reads a transformers `generation_config.json`, for a prompt of this length, which its
    /// `max_length` and `min_length` count.
    ///
    /// As there, sampling is greedy without `do_sample`, and top-k is 50 unless the file sets it. A
    /// field that is not supported is an [`Error::Unsupported`].
    pub fn from_generation_config(json: &str, prompt_len: u32) -> Result<Self> {
        let object = parse_object(json)?;
        let mut sorted = Vec::from_iter(fields(&object));
        // These override or add to others, so they come last.
        sorted.sort_by_key(|field| field.name.ends_with("_tokens"));
        let start = if object.contains_key("top_k") { Self::new() } else { Self::new().top_k(50) };
        let params = sorted.into_iter().try_fold(start, |params, field| {
            params.with_field(field, |params, field| with_config_field(params, field, prompt_len))
        })?;
        let samples = object.get("do_sample").and_then(Value::as_bool).unwrap_or(false);
        Ok(if samples { params } else { Self { named: vec![Stage::Temperature(0.0)], ..params } })
    }

    /// Sets a field that every format spells alike. Any other goes to `otherwise`.
    pub(crate) fn with_field(
        self,
        field: Field,
        otherwise: impl FnOnce(Self, Field) -> Result<Self>,
    ) -> Result<Self> {
        Ok(match field.name {
            "temperature" => self.temperature(field.real()?),
            "top_k" => self.top_k(field.top_k()?),
            "top_p" => self.top_p(field.real()?),
            "min_p" => self.min_p(field.real()?),
            "repetition_penalty" => self.repetition_penalty(field.real()?),
            "frequency_penalty" => self.frequency_penalty(field.real()?),
            "presence_penalty" => self.presence_penalty(field.real()?),
            "logit_bias" => self.logit_bias(field.biases()?),
            "min_tokens" => self.min_tokens(field.count()?),
            "max_tokens" => self.max_tokens(field.count()?),
            _ => otherwise(self, field)?,
        })
    }
}

fn with_openai_field(params: Params, field: Field) -> Result<Params> {
    Ok(match (field.name, field.value) {
        ("seed", value) => match value.as_i64() {
            Some(-1) => params,
            Some(signed) => params.seed(signed as u64),
            None => params.seed(field.whole()?),
        },
        ("typical_p", _) => params.stage(Stage::TypicalP(field.real()?)),
        ("max_completion_tokens", _) => params.max_tokens(field.count()?),
        ("stop_token_ids", _) => params.stop_tokens(field.tokens()?),
        ("allowed_token_ids", _) => params.allowed(field.tokens()?),
        ("logprobs", Value::Bool(false)) => params,
        ("logprobs", Value::Bool(true)) => params.logprobs(0, LogprobsMode::Raw),
        ("logprobs" | "top_logprobs", _) => params.logprobs(field.count()?, LogprobsMode::Raw),
        _ => return check_idle(field, OPENAI_OTHER).map(|()| params),
    })
}

fn with_config_field(params: Params, field: Field, prompt_len: u32) -> Result<Params> {
    Ok(match field.name {
        "do_sample" => field.flag().map(|_| params)?,
        "typical_p" => params.stage(Stage::TypicalP(field.real()?)),
        "top_h" => params.stage(Stage::TopH(field.real()?)),
        "epsilon_cutoff" => params.stage(Stage::Epsilon(field.real()?)),
        "eta_cutoff" => params.stage(Stage::Eta(field.real()?)),
        "no_repeat_ngram_size" => params.no_repeat_ngram(field.count()?),
        "bad_words_ids" => params.bad_words(field.list(Field::tokens)?),
        "eos_token_id" if field.value.is_array() => params.stop_tokens(field.tokens()?),
        "eos_token_id" => params.stop_tokens([field.count()?]),
        "suppress_tokens" => {
            let mut params = params;
            params
                .settings
                .bias
                .extend(field.tokens()?.iter().map(|&token| (token, f32::NEG_INFINITY)));
            params
        }
        "max_new_tokens" => params.max_tokens(field.count()?),
        "min_new_tokens" => params.min_tokens(field.count()?),
        "max_length" => params.max_tokens(field.count()?.saturating_sub(prompt_len)),
        "min_length" => params.min_tokens(field.count()?.saturating_sub(prompt_len)),
        name if name.starts_with('_') => params,
        _ => return check_idle(field, CONFIG_OTHER).map(|()| params),
    })
}

/// Accepts a field that is about something else, or an unsupported one at the value that is off.
fn check_idle(field: Field, other: &[&str]) -> Result<()> {
    let is = |number: f64| field.value.as_f64() == Some(number);
    let is_idle = match field.name {
        "n"
        | "best_of"
        | "num_beams"
        | "num_beam_groups"
        | "num_return_sequences"
        | "length_penalty"
        | "encoder_repetition_penalty"
        | "guidance_scale" => is(1.0),
        "diversity_penalty" | "penalty_alpha" | "encoder_no_repeat_ngram_size" => is(0.0),
        "use_beam_search"
        | "ignore_eos"
        | "early_stopping"
        | "remove_invalid_values"
        | "token_healing" => field.value == false,
        "stop" | "bad_words" | "begin_suppress_tokens" => *field.value == json!([]),
        "response_format" => field.value["type"] == "text",
        "tool_choice" => field.value == "auto" || field.value == "none",
        name => other.contains(&name),
    };
    if is_idle { Ok(()) } else { Err(Error::Unsupported { name: field.name.into() }) }
}
