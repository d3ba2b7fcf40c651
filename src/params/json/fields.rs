//! The JSON of parameters, field by field. `docs/command-line.md` describes each.

use alloc::string::String;
use alloc::vec::Vec;

use serde::Serialize;

use super::numbers::{Biases, Real, optional_real, real};
use crate::params::{Dry, LogprobsMode, Params, Repetition, Thinking};
use crate::stages::Stage;

#[derive(Serialize)]
pub(super) struct Fields {
    pub temperature: Option<Real>,
    pub top_k: Option<u32>,
    pub top_p: Option<Real>,
    pub min_p: Option<Real>,
    pub chain: Option<Vec<Link>>,
    pub seed: Option<u64>,
    pub repetition_penalty: Option<Real>,
    pub frequency_penalty: Option<Real>,
    pub presence_penalty: Option<Real>,
    pub penalty_window: Option<u32>,
    pub penalize_prompt: Option<bool>,
    pub penalty_decay: Option<Real>,
    pub decay_presence: Option<bool>,
    pub strict: Option<bool>,
    pub logit_bias: Option<Biases>,
    pub dry: Option<DryFields>,
    pub allowed: Option<Vec<u32>>,
    pub stop_tokens: Option<Vec<u32>>,
    pub stop_sequences: Option<Vec<Vec<u32>>>,
    pub stop_strings: Option<Vec<String>>,
    pub skip_special_tokens: Option<bool>,
    pub include_stop_str_in_output: Option<bool>,
    pub repetition_detection: Option<Repetition>,
    pub pause_after: Option<Vec<u32>>,
    pub entropy: Option<bool>,
    /// As its JSON text, since a tree of values would lose the order of a schema's properties.
    pub grammar: Option<String>,
    pub suppress_first_at: Option<u32>,
    pub thinking: Option<Thinking>,
    pub forced: Option<Vec<(u32, u32)>>,
    pub suppress_first: Option<Vec<u32>>,
    pub bad_words: Option<Vec<Vec<u32>>>,
    pub no_repeat_ngram: Option<u32>,
    pub min_tokens: Option<u32>,
    pub max_tokens: Option<u32>,
    pub logprobs: Option<u32>,
    pub logprobs_mode: Option<LogprobsMode>,
}

/// One stage of a chain, such as `{"top_k": 40}`.
#[derive(Serialize)]
pub(super) struct Link(#[serde(with = "StageFields")] pub Stage);

#[derive(Serialize)]
#[serde(remote = "Stage", rename_all = "snake_case")]
enum StageFields {
    Temperature(#[serde(serialize_with = "real")] f32),
    TopK(u32),
    TopP(#[serde(serialize_with = "real")] f32),
    MinP(#[serde(serialize_with = "real")] f32),
    TypicalP(#[serde(serialize_with = "real")] f32),
    TopNSigma(#[serde(serialize_with = "real")] f32),
    TopH(#[serde(serialize_with = "real")] f32),
    Epsilon(#[serde(serialize_with = "real")] f32),
    Eta(#[serde(serialize_with = "real")] f32),
    Xtc {
        #[serde(serialize_with = "real")]
        probability: f32,
        #[serde(serialize_with = "real")]
        threshold: f32,
    },
    DynamicTemperature {
        #[serde(serialize_with = "real")]
        temperature: f32,
        #[serde(serialize_with = "real")]
        range: f32,
        #[serde(serialize_with = "real")]
        exponent: f32,
    },
    Mirostat {
        #[serde(serialize_with = "real")]
        tau: f32,
        #[serde(serialize_with = "real")]
        eta: f32,
        #[serde(serialize_with = "optional_real")]
        mu: Option<f32>,
    },
}

#[derive(Serialize)]
pub(super) struct DryFields {
    pub multiplier: Real,
    pub base: Option<Real>,
    pub allowed: Option<u32>,
    pub window: Option<u32>,
    pub breakers: Vec<u32>,
    pub breaker_strings: Vec<String>,
}

impl From<Dry> for DryFields {
    fn from(Dry { multiplier, base, allowed, window, breakers, breaker_strings }: Dry) -> Self {
        let (multiplier, base, allowed) = (Real(multiplier), Some(Real(base)), Some(allowed));
        Self { multiplier, base, allowed, window, breakers, breaker_strings }
    }
}

impl From<DryFields> for Dry {
    fn from(fields: DryFields) -> Self {
        let usual = Self::new(fields.multiplier.0).breakers(fields.breakers);
        Self {
            base: fields.base.map_or(usual.base, |base| base.0),
            allowed: fields.allowed.unwrap_or(usual.allowed),
            window: fields.window,
            breaker_strings: fields.breaker_strings,
            ..usual
        }
    }
}

fn unless_default<T: Default + PartialEq>(value: T) -> Option<T> {
    (value != T::default()).then_some(value)
}

impl Fields {
    pub fn of(params: &Params) -> Self {
        let it = params.settings.clone();
        let mut fields = Self {
            temperature: params.get_temperature().map(Real),
            top_k: params.get_top_k(),
            top_p: params.get_top_p().map(Real),
            min_p: params.get_min_p().map(Real),
            seed: params.seed,
            repetition_penalty: it.penalties.map(|set| Real(set.repetition)),
            frequency_penalty: it.penalties.map(|set| Real(set.frequency)),
            presence_penalty: it.penalties.map(|set| Real(set.presence)),
            penalty_window: it.penalty_window,
            penalize_prompt: unless_default(it.penalize_prompt),
            penalty_decay: it.penalty_decay.map(Real),
            decay_presence: unless_default(it.decay_presence),
            strict: unless_default(it.strict),
            logit_bias: unless_default(Vec::from_iter(it.bias)).map(Biases),
            dry: it.dry.map(Into::into),
            allowed: it.allowed,
            stop_tokens: unless_default(it.stop_tokens),
            stop_sequences: unless_default(it.stop_sequences),
            stop_strings: unless_default(it.stop_strings),
            skip_special_tokens: it.shows_special_tokens.then_some(false),
            include_stop_str_in_output: unless_default(it.includes_stop_string),
            repetition_detection: unless_default(it.repetition),
            pause_after: unless_default(it.pause_tokens),
            grammar: it.grammar.map(|grammar| grammar.as_json().into()),
            entropy: unless_default(it.reports_entropy),
            suppress_first_at: unless_default(it.suppress_first_at),
            thinking: it.thinking,
            forced: unless_default(Vec::from_iter(it.forced)),
            suppress_first: unless_default(it.suppress_first),
            bad_words: unless_default(it.bad_words),
            no_repeat_ngram: unless_default(it.no_repeat_ngram),
            min_tokens: unless_default(it.min_tokens),
            max_tokens: it.max_tokens,
            logprobs: it.logprobs.map(|(top, _)| top),
            logprobs_mode: it.logprobs.map(|(_, mode)| mode),
            chain: None,
        };
        // The common stages keep their own fields where they can, so that one can be set again.
        let stages = params.stages();
        if !it.chain.is_empty() || !fields.common_stages().eq(stages.iter().copied()) {
            (fields.temperature, fields.top_k, fields.top_p, fields.min_p) = Default::default();
            fields.chain = Some(stages.into_iter().map(Link).collect());
        }
        fields
    }

    /// Those that have fields of their own, in the default order.
    pub fn common_stages(&self) -> impl Iterator<Item = Stage> + use<> {
        let stages = [
            self.temperature.map(|temperature| Stage::Temperature(temperature.0)),
            self.top_k.map(Stage::TopK),
            self.top_p.map(|share| Stage::TopP(share.0)),
            self.min_p.map(|share| Stage::MinP(share.0)),
        ];
        stages.into_iter().flatten()
    }
}
