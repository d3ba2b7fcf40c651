//! A request as a line that `tokdraw sample --requests` replays.

use serde_json::{Map, Value, json};

use super::request::Request;
use crate::api::dtype::Dtype;
use crate::params::{LogprobsMode, Params};
use crate::stages::{Stage, kind};

/// Widened to f64, which every JSON reader takes back exactly.
fn exact(value: f32) -> Value {
    if value.is_finite() {
        f64::from(value).into()
    } else {
        value.to_string().to_lowercase().into()
    }
}

pub(crate) fn dtype_name(dtype: Dtype) -> &'static str {
    match dtype {
        Dtype::F32 => "f32",
        Dtype::F16 => "f16",
        Dtype::Bf16 => "bf16",
    }
}

fn stage(stage: &Stage) -> Value {
    let (kind, values) = stage.parts();
    let mut members = kind.fields.iter().zip(values.0).map(|((name, _), value)| match value {
        kind::Value::Absent => (*name, Value::Null),
        kind::Value::Count(count) => (*name, count.into()),
        kind::Value::Real(real) => (*name, exact(real)),
    });
    match kind.fields.len() {
        1 => json!({kind.name: members.next().map(|(_, value)| value)}),
        _ => json!({kind.name: Value::from_iter(members)}),
    }
}

fn params_fields(params: &Params) -> Value {
    let (settings, penalties) = (&params.settings, params.settings.penalties);
    let bias: Map<_, _> =
        settings.bias.iter().map(|(token, &bias)| (token.to_string(), exact(bias))).collect();
    let dry = settings.dry.as_ref().map(|dry| {
        json!({
            "multiplier": dry.multiplier, "base": dry.base, "allowed": dry.allowed,
            "window": dry.window, "breakers": dry.breakers,
        })
    });
    let mode = |(_, mode)| if mode == LogprobsMode::Raw { "raw" } else { "processed" };
    json!({
        "seed": params.seed,
        "chain": Vec::from_iter(params.stages().iter().map(stage)),
        "repetition_penalty": penalties.map(|set| set.repetition),
        "frequency_penalty": penalties.map(|set| set.frequency),
        "presence_penalty": penalties.map(|set| set.presence),
        "penalty_window": settings.penalty_window,
        "penalize_prompt": settings.penalize_prompt,
        "strict": settings.strict,
        "logit_bias": bias,
        "dry": dry,
        "allowed": settings.allowed,
        "stop_tokens": settings.stop_tokens,
        "stop_sequences": settings.stop_sequences,
        "bad_words": settings.bad_words,
        "no_repeat_ngram": settings.no_repeat_ngram,
        "min_tokens": settings.min_tokens,
        "max_tokens": settings.max_tokens,
        "logprobs": settings.logprobs.map(|(top, _)| top),
        "logprobs_mode": settings.logprobs.map(mode),
    })
}

impl Request {
    /// The request as one line of JSON, logits included.
    pub fn to_line(&self) -> String {
        let row = |row| Value::from_iter(self.logits.values(row).map(exact));
        let logits = match self.logits.rows() {
            1 => row(0),
            rows => (0..rows).map(row).collect(),
        };
        let own = json!({
            "logits": logits, "dtype": dtype_name(self.logits.dtype), "vocab": self.vocab,
            "prompt": self.prompt, "generated": self.generated, "steps": self.steps,
            "exclude": self.exclude, "distribution": self.distribution, "score": self.score,
            "draft": self.draft,
        });
        let objects =
            [own, params_fields(&self.params)].into_iter().filter_map(|value| match value {
                Value::Object(object) => Some(object),
                _ => None,
            });
        Value::Object(objects.flatten().filter(|(_, value)| !value.is_null()).collect()).to_string()
    }
}
