//! Parameters through serde, as the fields of a request file. A binary format holds their JSON.

mod fields;
pub(crate) mod numbers;
pub(crate) mod read;

use alloc::collections::BTreeMap;
use alloc::string::{String, ToString};

use fields::Fields;
use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;
use serde_json::value::RawValue;

use super::field::{Field, Object, parse_object, tidy};
use super::{Grammar, Params, merge};
use crate::api::{Error, Result};
use crate::stages::Stage;

impl Serialize for Params {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let json = self.to_json();
        if to.is_human_readable() { json.serialize(to) } else { json.to_string().serialize(to) }
    }
}

#[derive(Deserialize)]
struct Ordered {
    #[cfg(feature = "grammar")]
    grammar: Option<tokdraw_grammar::Json>,
    #[cfg(not(feature = "grammar"))]
    grammar: Option<Value>,
    #[serde(flatten)]
    object: Object,
}

/// Puts the JSON of a `grammar` among the parameters as text, unless it is a string that holds that.
fn keep_grammar(object: &mut Object, json: &str) {
    if json != "null" {
        let text: String = serde_json::from_str(json).unwrap_or_else(|_| json.into());
        object.insert("grammar".into(), text.into());
    }
}

/// The JSON of parameters as a tidy object.
#[allow(clippy::missing_errors_doc, reason = "it is public only among the internals")]
pub fn parse_parameters(text: &str) -> Result<Object> {
    let mut object = parse_object(text)?;
    if object.contains_key("grammar") {
        let written: BTreeMap<String, &RawValue> = serde_json::from_str(text).unwrap_or_default();
        written.get("grammar").inspect(|json| keep_grammar(&mut object, json.get()));
    }
    Ok(object)
}

impl<'a> Deserialize<'a> for Params {
    fn deserialize<D: Deserializer<'a>>(from: D) -> Result<Self, D::Error> {
        let object = if from.is_human_readable() {
            let Ordered { grammar, mut object } = Ordered::deserialize(from)?;
            let json = serde_json::to_string(&grammar).map_err(D::Error::custom)?;
            keep_grammar(&mut object, &json);
            tidy(&mut object);
            object
        } else {
            parse_parameters(&String::deserialize(from)?).map_err(D::Error::custom)?
        };
        Self::new()
            .with_json(&object, |field| Err(Error::invalid(field.name, "is not a parameter")))
            .map_err(D::Error::custom)
    }
}

impl Params {
    /// An object that leaves out what is at its default.
    pub(crate) fn to_json(&self) -> Value {
        // This fails only for a map whose keys cannot be strings.
        let mut json = serde_json::to_value(Fields::of(self)).unwrap_or_default();
        json.as_object_mut().map(tidy);
        json
    }

    /// Lays a tidy object over these parameters. Fields that are no parameters go to `other`.
    pub(crate) fn with_json(
        self,
        object: &Object,
        mut other: impl FnMut(Field) -> Result<()>,
    ) -> Result<Self> {
        self.with_fields(Fields::read(object, &mut other)?)
    }

    /// Lays what `own` sets over these parameters, but for the three penalties, of which it cannot
    /// tell which were set. Its preset counts if it `reorders`.
    #[cfg(feature = "std")]
    pub(crate) fn overlaid(mut self, own: &Self, reorders: bool) -> Result<Self> {
        let mut rest = Self { named: Default::default(), ..own.clone() };
        rest.settings.penalties = None;
        for &stage in &own.named {
            match stage {
                Stage::Temperature(value) => self.set_temperature(value),
                Stage::DynamicTemperature { .. } => {
                    self.named.retain(|other| !matches!(other, Stage::Temperature(_)));
                    self = self.stage(stage);
                }
                _ => self = self.stage(stage),
            }
        }
        if reorders { self.preset(own.preset) } else { self }.with_fields(Fields::of(&rest))
    }

    /// Values override, and lists of tokens merge.
    fn with_fields(mut self, fields: Fields) -> Result<Self> {
        for stage in fields.common_stages() {
            match stage {
                _ if fields.chain.is_some() => return Err(super::chain_with(stage)),
                Stage::Temperature(temperature) => self.set_temperature(temperature),
                _ => self = self.stage(stage),
            }
        }
        if let Some(chain) = fields.chain {
            self.named.clear();
            self = self.chain(chain.into_iter().map(|link| link.0));
        }
        self = fields.repetition_penalty.iter().fold(self, |it, set| it.repetition_penalty(set.0));
        self = fields.frequency_penalty.iter().fold(self, |it, set| it.frequency_penalty(set.0));
        self = fields.presence_penalty.iter().fold(self, |it, set| it.presence_penalty(set.0));
        self = fields.allowed.into_iter().fold(self, Self::allowed);
        self = fields.dry.into_iter().fold(self, |it, dry| it.dry(dry.into()));
        if let Some(json) = &fields.grammar {
            self = self.grammar(Grammar::from_json(json)?);
        }
        self.seed = fields.seed.or(self.seed);

        let it = &mut self.settings;
        it.penalty_window = fields.penalty_window.or(it.penalty_window);
        it.penalize_prompt = fields.penalize_prompt.unwrap_or(it.penalize_prompt);
        it.penalty_decay = fields.penalty_decay.map(|factor| factor.0).or(it.penalty_decay);
        it.decay_presence = fields.decay_presence.unwrap_or(it.decay_presence);
        it.strict = fields.strict.unwrap_or(it.strict);
        it.shows_special_tokens =
            fields.skip_special_tokens.map_or(it.shows_special_tokens, |it| !it);
        it.includes_stop_string =
            fields.include_stop_str_in_output.unwrap_or(it.includes_stop_string);
        it.repetition = fields.repetition_detection.unwrap_or(it.repetition);
        it.reports_entropy = fields.entropy.unwrap_or(it.reports_entropy);
        it.suppress_first_at = fields.suppress_first_at.unwrap_or(it.suppress_first_at);
        merge(&mut it.pause_tokens, fields.pause_after.into_iter().flatten());
        it.thinking = fields.thinking.or(it.thinking.take());
        it.no_repeat_ngram = fields.no_repeat_ngram.unwrap_or(it.no_repeat_ngram);
        it.min_tokens = fields.min_tokens.unwrap_or(it.min_tokens);
        it.max_tokens = fields.max_tokens.or(it.max_tokens);
        let (top, mode) = it.logprobs.unzip();
        it.logprobs = fields
            .logprobs
            .or(top)
            .map(|top| (top, fields.logprobs_mode.or(mode).unwrap_or_default()));
        it.add_biases(fields.logit_bias.into_iter().flat_map(|biases| biases.0));
        merge(&mut it.stop_tokens, fields.stop_tokens.into_iter().flatten());
        merge(&mut it.suppress_first, fields.suppress_first.into_iter().flatten());
        it.stop_sequences.extend(fields.stop_sequences.into_iter().flatten());
        it.stop_strings.extend(fields.stop_strings.into_iter().flatten());
        it.bad_words.extend(fields.bad_words.into_iter().flatten());
        it.forced.extend(fields.forced.into_iter().flatten());
        Ok(self)
    }
}
