//! Reading the fields of parameters. Serde's derived code for this would add 10 kB to what browsers download.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::fields::{DryFields, Fields, Link};
use super::numbers::{Biases, Real};
use crate::api::{Error, Result};
use crate::params::field::{Field, Object, fields};
use crate::params::{LogprobsMode, Repetition, Thinking};
use crate::stages::Stage;

/// An object that is being read, and the names that were asked of it.
struct Members<'a> {
    /// Empty, or the object's own path and a dot.
    prefix: String,
    object: &'a Object,
    asked: Vec<&'static str>,
}

impl<'a> Members<'a> {
    /// Reads an object that must have no other members.
    fn whole<T>(field: Field<'a>, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let mut members =
            Self { prefix: format!("{}.", field.name), object: field.object()?, asked: Vec::new() };
        let value = read(&mut members)?;
        let Some(other) = members.others().next() else { return Ok(value) };
        let problem = format!("is unknown. The fields are {}", members.asked.join(", "));
        Err(Error::invalid(members.path(other.name), problem))
    }

    fn path(&self, name: &str) -> String {
        format!("{}{name}", self.prefix)
    }

    fn get<T>(&mut self, name: &'static str, rule: fn(Field) -> Result<T>) -> Result<Option<T>> {
        self.asked.push(name);
        self.object.get(name).map(|value| rule(Field { name: &self.path(name), value })).transpose()
    }

    fn need<T>(&mut self, name: &'static str, rule: fn(Field) -> Result<T>) -> Result<T> {
        self.get(name, rule)?.ok_or_else(|| Error::invalid(self.path(name), "is missing"))
    }

    fn real(&mut self, name: &'static str) -> Result<Option<Real>> {
        Ok(self.get(name, real)?.map(Real))
    }

    fn others(&self) -> impl Iterator<Item = Field<'a>> {
        fields(self.object).filter(|field| !self.asked.contains(&field.name))
    }
}

/// `Field`'s own methods are tied to one lifetime, which a name made on the spot lacks.
macro_rules! rules {
    ($($name:ident: $value:ty),*) => {$(
        fn $name(field: Field) -> Result<$value> {
            field.$name()
        }
    )*};
}
rules!(real: f32, count: u32, top_k: u32, whole: u64, flag: bool, tokens: Vec<u32>, strings: Vec<String>);

fn runs(field: Field) -> Result<Vec<Vec<u32>>> {
    field.list(tokens)
}

fn link(field: Field) -> Result<Link> {
    let mut members = fields(field.object()?);
    let (Some(Field { name, value }), None) = (members.next(), members.next()) else {
        return Err(field.expected("a list of objects with one stage each"));
    };
    let own = Field { name: &format!("{}.{name}", field.name), value };
    Ok(Link(match name {
        "temperature" => Stage::Temperature(own.real()?),
        "top_k" => Stage::TopK(own.top_k()?),
        "top_p" => Stage::TopP(own.real()?),
        "min_p" => Stage::MinP(own.real()?),
        "typical_p" => Stage::TypicalP(own.real()?),
        "top_n_sigma" => Stage::TopNSigma(own.real()?),
        "top_h" => Stage::TopH(own.real()?),
        "epsilon" => Stage::Epsilon(own.real()?),
        "eta" => Stage::Eta(own.real()?),
        "xtc" => Members::whole(own, |it| {
            Ok(Stage::Xtc {
                probability: it.need("probability", real)?,
                threshold: it.need("threshold", real)?,
            })
        })?,
        "dynamic_temperature" => Members::whole(own, |it| {
            let (temperature, range) = (it.need("temperature", real)?, it.need("range", real)?);
            Ok(Stage::DynamicTemperature {
                temperature,
                range,
                exponent: it.need("exponent", real)?,
            })
        })?,
        "mirostat" => Members::whole(own, |it| {
            Ok(Stage::Mirostat {
                tau: it.need("tau", real)?,
                eta: it.need("eta", real)?,
                mu: it.get("mu", real)?,
            })
        })?,
        _ => return Err(Error::invalid(own.name, "is not a stage")),
    }))
}

fn dry(field: Field) -> Result<DryFields> {
    Members::whole(field, |it| {
        Ok(DryFields {
            multiplier: Real(it.need("multiplier", real)?),
            base: it.real("base")?,
            allowed: it.get("allowed", count)?,
            window: it.get("window", count)?,
            breakers: it.get("breakers", tokens)?.unwrap_or_default(),
            breaker_strings: it.get("breaker_strings", strings)?.unwrap_or_default(),
        })
    })
}

fn thinking(field: Field) -> Result<Thinking> {
    Members::whole(field, |it| {
        Ok(Thinking {
            start: it.need("start", tokens)?,
            end: it.need("end", tokens)?,
            budget: it.get("budget", count)?,
            other_ends: it.get("other_ends", runs)?.unwrap_or_default(),
            closing: it.get("closing", tokens)?.unwrap_or_default(),
        })
    })
}

pub(crate) fn repetition(field: Field) -> Result<Repetition> {
    Members::whole(field, |it| {
        let mut size = |name| it.get(name, count).map(Option::unwrap_or_default);
        Ok(Repetition::new(
            size("min_pattern_size")?..=size("max_pattern_size")?,
            size("min_count")?,
        ))
    })
}

fn forced(field: Field) -> Result<Vec<(u32, u32)>> {
    field.list(|entry| {
        entry.pair().and_then(|[position, token]| Ok((position.count()?, token.count()?)))
    })
}

fn logprobs_mode(field: Field) -> Result<LogprobsMode> {
    match field.value.as_str() {
        Some("raw") => Ok(LogprobsMode::Raw),
        Some("processed") => Ok(LogprobsMode::Processed),
        _ => Err(field.expected("raw or processed")),
    }
}

impl Fields {
    /// The members that are no parameters go to `other`.
    pub fn read(object: &Object, other: &mut dyn FnMut(Field) -> Result<()>) -> Result<Self> {
        let mut it = Members { prefix: String::new(), object, asked: Vec::new() };
        let fields = Self {
            temperature: it.real("temperature")?,
            top_k: it.get("top_k", top_k)?,
            top_p: it.real("top_p")?,
            min_p: it.real("min_p")?,
            chain: it.get("chain", |field| field.list(link))?,
            seed: it.get("seed", whole)?,
            repetition_penalty: it.real("repetition_penalty")?,
            frequency_penalty: it.real("frequency_penalty")?,
            presence_penalty: it.real("presence_penalty")?,
            penalty_window: it.get("penalty_window", count)?,
            penalize_prompt: it.get("penalize_prompt", flag)?,
            penalty_decay: it.real("penalty_decay")?,
            decay_presence: it.get("decay_presence", flag)?,
            strict: it.get("strict", flag)?,
            logit_bias: it.get("logit_bias", |field| field.biases().map(Biases))?,
            dry: it.get("dry", dry)?,
            allowed: it.get("allowed", tokens)?,
            stop_tokens: it.get("stop_tokens", tokens)?,
            stop_sequences: it.get("stop_sequences", runs)?,
            stop_strings: it.get("stop_strings", strings)?,
            skip_special_tokens: it.get("skip_special_tokens", flag)?,
            include_stop_str_in_output: it.get("include_stop_str_in_output", flag)?,
            repetition_detection: it.get("repetition_detection", repetition)?,
            pause_after: it.get("pause_after", tokens)?,
            entropy: it.get("entropy", flag)?,
            grammar: it.get("grammar", |field| field.text().map(String::from))?,
            suppress_first_at: it.get("suppress_first_at", count)?,
            thinking: it.get("thinking", thinking)?,
            forced: it.get("forced", forced)?,
            suppress_first: it.get("suppress_first", tokens)?,
            bad_words: it.get("bad_words", runs)?,
            no_repeat_ngram: it.get("no_repeat_ngram", count)?,
            min_tokens: it.get("min_tokens", count)?,
            max_tokens: it.get("max_tokens", count)?,
            logprobs: it.get("logprobs", count)?,
            logprobs_mode: it.get("logprobs_mode", logprobs_mode)?,
        };
        it.others().try_for_each(other)?;
        Ok(fields)
    }
}
