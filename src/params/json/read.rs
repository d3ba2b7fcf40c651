//! Parameters from the fields of a request file.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use serde_json::{Map, Value};

use crate::api::error::{Error, Result};
use crate::params::field::{Field, Members, fields};
use crate::params::{Dry, LogprobsMode, Params, Thinking, merge};
use crate::stages::kind::{self, Form, Values};
use crate::stages::{KINDS, Stage};

impl Params {
    /// Lays the fields over these parameters: values override, and lists of tokens merge. Fields
    /// that are no parameters go to `other`.
    pub(crate) fn with_fields(
        mut self,
        object: &Map<String, Value>,
        mut other: impl FnMut(Field) -> Result<()>,
    ) -> Result<Self> {
        let get = |name| fields(object).find(|field| field.name == name);
        let named = ["temperature", "top_k", "top_p", "min_p"].into_iter().find_map(get);
        if let (Some(stage), Some(_)) = (named, get("chain")) {
            return Err(Error::invalid("chain", format!("cannot be combined with {}", stage.name)));
        }
        for field in fields(object) {
            self = self.with_field(field, &mut other)?;
        }
        let mode = get("logprobs_mode").map(read_mode).transpose()?;
        let top = get("logprobs").map(Field::count).transpose()?;
        let (old_top, old_mode) = self.settings.logprobs.unzip();
        self.settings.logprobs =
            top.or(old_top).map(|top| (top, mode.or(old_mode).unwrap_or_default()));
        Ok(self)
    }

    /// Lays what `own` sets over these parameters, but for the three penalties, of which it cannot
    /// tell which were set. Its preset counts if it `reorders`.
    #[cfg(feature = "flags")]
    pub(crate) fn overlaid(mut self, own: &Self, reorders: bool) -> Result<Self> {
        let mut rest = Self { named: Vec::new(), ..own.clone() };
        rest.settings.penalties = None;
        let fields = rest.to_fields();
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
        if reorders { self.preset(own.preset) } else { self }.with_fields(&fields, |_| Ok(()))
    }

    fn with_field(mut self, field: Field, other: impl FnOnce(Field) -> Result<()>) -> Result<Self> {
        let settings = &mut self.settings;
        match field.name {
            "temperature" => self.set_temperature(field.real()?),
            "top_k" => return Ok(self.top_k(field.top_k()?)),
            "top_p" => return Ok(self.top_p(field.real()?)),
            "min_p" => return Ok(self.min_p(field.real()?)),
            "chain" => (settings.chain, self.named) = (read_chain(field)?, Vec::new()),
            "seed" => self.seed = Some(field.whole()?),
            "repetition_penalty" => self.penalties().repetition = field.real()?,
            "frequency_penalty" => self.penalties().frequency = field.real()?,
            "presence_penalty" => self.penalties().presence = field.real()?,
            "penalty_window" => settings.penalty_window = Some(field.count()?),
            "penalize_prompt" => settings.penalize_prompt = field.flag()?,
            "penalty_decay" => settings.penalty_decay = Some(field.real()?),
            "decay_presence" => settings.decay_presence = field.flag()?,
            "strict" => settings.strict = field.flag()?,
            "logit_bias" => settings.add_biases(field.biases()?),
            "dry" => settings.dry = Some(read_dry(field)?),
            "allowed" => return Ok(self.allowed(field.tokens()?)),
            "stop_tokens" => merge(&mut settings.stop_tokens, field.tokens()?),
            "suppress_first" => merge(&mut settings.suppress_first, field.tokens()?),
            "stop_sequences" => settings.stop_sequences.extend(field.list(Field::tokens)?),
            "stop_strings" => settings.stop_strings.extend(field.strings()?),
            "bad_words" => settings.bad_words.extend(field.list(Field::tokens)?),
            "forced" => settings.forced.extend(field.list(read_forced)?),
            "thinking" => settings.thinking = Some(read_thinking(field)?),
            "no_repeat_ngram" => settings.no_repeat_ngram = field.count()?,
            "min_tokens" => settings.min_tokens = field.count()?,
            "max_tokens" => settings.max_tokens = Some(field.count()?),
            "logprobs" | "logprobs_mode" => {}
            _ => other(field)?,
        }
        Ok(self)
    }
}

pub(crate) fn read_chain(chain: Field) -> Result<Vec<Stage>> {
    chain.list(|entry| match Vec::from_iter(fields(entry.object()?))[..] {
        [stage] => read_stage(stage),
        _ => Err(entry.expected("a list of objects with one stage each")),
    })
}

fn read_stage(field: Field) -> Result<Stage> {
    let Some(kind) = KINDS.iter().find(|kind| kind.name == field.name) else {
        return Err(Error::invalid("chain", format!("{} is not a stage", field.name)));
    };
    let read = |field: Field, form: &Form| match form {
        Form::Count => field.top_k().map(kind::Value::Count),
        _ => field.real().map(kind::Value::Real),
    };
    if let [(_, form)] = kind.fields {
        return Ok((kind.build)(Values::of([read(field, form)?])));
    }
    let members = Members::of(field, &Vec::from_iter(kind.fields.iter().map(|(name, _)| *name)))?;
    let member = |(name, form): &(&str, Form)| match form {
        Form::OptionalReal(_) => {
            members.optional(name, |field| read(field, form)).map(Option::unwrap_or_default)
        }
        _ => members.required(name, |field| read(field, form)),
    };
    Ok((kind.build)(Values::of(kind.fields.iter().map(member).collect::<Result<Vec<_>>>()?)))
}

fn read_dry(field: Field) -> Result<Dry> {
    let known = ["multiplier", "base", "allowed", "window", "breakers", "breaker_strings"];
    let all = Members::of(field, &known)?;
    let dry = Dry::new(all.real("multiplier")?);
    let dry = Dry {
        base: all.optional("base", |base| base.real())?.unwrap_or(dry.base),
        allowed: all.optional("allowed", |allowed| allowed.count())?.unwrap_or(dry.allowed),
        window: all.optional("window", |window| window.count())?,
        breaker_strings: all.optional("breaker_strings", |all| all.strings())?.unwrap_or_default(),
        ..dry
    };
    Ok(dry.breakers(all.optional("breakers", |breakers| breakers.tokens())?.unwrap_or_default()))
}

fn read_thinking(field: Field) -> Result<Thinking> {
    let all = Members::of(field, &["start", "end", "budget"])?;
    let marker = |name| all.required(name, |marker| marker.tokens());
    let budget = all.required("budget", |budget| budget.count())?;
    Ok(Thinking::new(marker("start")?, marker("end")?, budget))
}

fn read_forced(entry: Field) -> Result<(u32, u32)> {
    let [position, token] = entry.pair()?;
    Ok((position.count()?, token.count()?))
}

fn read_mode(field: Field) -> Result<LogprobsMode> {
    match field.value.as_str() {
        Some("raw") => Ok(LogprobsMode::Raw),
        Some("processed") => Ok(LogprobsMode::Processed),
        _ => Err(field.expected("raw or processed")),
    }
}
