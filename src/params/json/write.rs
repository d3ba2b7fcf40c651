//! Parameters as the fields of a request file.

use alloc::string::{String, ToString};
use alloc::vec::Vec;

use serde_json::{Map, Value, json};

use crate::params::field::is_empty;
use crate::params::{LogprobsMode, Params};
use crate::stages::{Stage, kind};

/// A number that a reader who rounds to f64 and then to f32 takes back exactly.
pub(crate) fn number(value: f32) -> Value {
    if !value.is_finite() {
        return value.to_string().to_ascii_lowercase().into();
    }
    let short = value.to_string().parse().ok().filter(|&short: &f64| short as f32 == value);
    short.unwrap_or(value.into()).into()
}

fn write_stage(stage: &Stage) -> Value {
    let (kind, values) = stage.parts();
    let mut members = kind.fields.iter().zip(values.0).map(|((name, _), value)| match value {
        kind::Value::Absent => (*name, Value::Null),
        kind::Value::Count(count) => (*name, count.into()),
        kind::Value::Real(real) => (*name, number(real)),
    });
    match kind.fields.len() {
        1 => json!({kind.name: members.next().map(|(_, value)| value)}),
        _ => json!({kind.name: Value::from_iter(members)}),
    }
}

/// The four common stages keep their own fields where they can, so that one can be set again.
fn write_stages(params: &Params) -> Vec<Value> {
    let stages = params.stages();
    let mut common = ["temperature", "top_k", "top_p", "min_p"].into_iter();
    let in_order = stages.iter().all(|stage| common.any(|name| name == stage.name()));
    let written = Vec::from_iter(stages.iter().map(write_stage));
    if in_order && params.settings.chain.is_empty() {
        written
    } else {
        alloc::vec![json!({"chain": written})]
    }
}

impl Params {
    /// Leaves out what is at its default.
    pub(crate) fn to_fields(&self) -> Map<String, Value> {
        let (settings, penalties) = (&self.settings, self.settings.penalties);
        let bias = settings.bias.iter().map(|(token, &bias)| (token.to_string(), number(bias)));
        let dry = settings.dry.as_ref().map(|dry| {
            json!({
                "multiplier": number(dry.multiplier), "base": number(dry.base),
                "allowed": dry.allowed, "window": dry.window, "breakers": dry.breakers,
                "breaker_strings": dry.breaker_strings,
            })
        });
        let thinking = settings.thinking.as_ref().map(
            |thinking| json!({"start": thinking.start, "end": thinking.end, "budget": thinking.budget}),
        );
        let mode = |(_, mode)| if mode == LogprobsMode::Raw { "raw" } else { "processed" };
        let optional = json!({
            "seed": self.seed,
            "repetition_penalty": penalties.map(|set| number(set.repetition)),
            "frequency_penalty": penalties.map(|set| number(set.frequency)),
            "presence_penalty": penalties.map(|set| number(set.presence)),
            "penalty_window": settings.penalty_window,
            "penalty_decay": settings.penalty_decay.map(number),
            "dry": dry,
            "thinking": thinking,
            "allowed": settings.allowed,
            "max_tokens": settings.max_tokens,
            "logprobs": settings.logprobs.map(|(top, _)| top),
            "logprobs_mode": settings.logprobs.map(mode),
        });
        let off_when_empty = json!({
            "penalize_prompt": settings.penalize_prompt,
            "decay_presence": settings.decay_presence,
            "strict": settings.strict,
            "logit_bias": Map::from_iter(bias),
            "stop_tokens": settings.stop_tokens,
            "stop_sequences": settings.stop_sequences,
            "stop_strings": settings.stop_strings,
            "bad_words": settings.bad_words,
            "forced": Vec::from_iter(&settings.forced),
            "suppress_first": settings.suppress_first,
            "no_repeat_ngram": settings.no_repeat_ngram,
            "min_tokens": settings.min_tokens,
        });
        let is_on = |(_, value): &(String, Value)| !is_empty(value);
        let stages = write_stages(self).into_iter().flat_map(members);
        stages.chain(members(optional)).chain(members(off_when_empty).filter(is_on)).collect()
    }
}

/// Those of an object that are not null.
pub(crate) fn members(object: Value) -> impl Iterator<Item = (String, Value)> {
    let object = if let Value::Object(object) = object { object } else { Map::new() };
    object.into_iter().filter(|(_, value)| !value.is_null())
}
