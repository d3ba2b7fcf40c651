//! What the layers build up, and the fields of one layer.

use alloc::collections::BTreeSet;
use alloc::string::String;
use alloc::vec::Vec;

use super::foreign::{self, Verdict};
use super::{Object, Reading};
use crate::api::{Config, Error, Result};
use crate::params::field::{Field, fields};
use crate::params::{LogprobsMode, Params, merge};
use crate::stages::Stage;

/// An object whose fields are taken one by one, so that the rest can be told.
pub(super) struct Layer<'a> {
    object: &'a Object,
    taken: Vec<&'static str>,
}

impl<'a> Layer<'a> {
    pub fn new(object: &'a Object) -> Self {
        Self { object, taken: Vec::new() }
    }

    /// The first of these names that is set. The others count as taken too.
    fn take_named(&mut self, names: &[&'static str]) -> Option<(&'static str, Field<'a>)> {
        self.taken.extend(names);
        let set = |name: &str| self.object.get(name);
        names.iter().find_map(|&name| Some((name, Field { name, value: set(name)? })))
    }

    pub fn take(&mut self, names: &[&'static str]) -> Option<Field<'a>> {
        self.take_named(names).map(|(_, field)| field)
    }

    pub fn read<T>(
        &mut self,
        name: &'static str,
        read: impl FnOnce(Field<'a>) -> Result<T>,
    ) -> Result<Option<T>> {
        self.take(&[name]).map(read).transpose()
    }
}

pub(super) struct Reader<'a> {
    pub config: &'a Config,
    pub prompt_len: u32,
    pub params: Params,
    /// The model's, once its config is read.
    pub end_tokens: Option<Vec<u32>>,
    pub forced_end: Option<u32>,
    pub left: BTreeSet<String>,
    pub lacking: BTreeSet<String>,
    /// What the client calls each of our parameters.
    their_names: Vec<(&'static str, &'static str)>,
}

impl<'a> Reader<'a> {
    pub fn new(config: &'a Config, prompt_len: u32) -> Self {
        let (params, end_tokens, forced_end, left, lacking, their_names) = Default::default();
        Self { config, prompt_len, params, end_tokens, forced_end, left, lacking, their_names }
    }

    /// Takes the field that sets a parameter of ours, so that errors about that get its name.
    pub fn take<'b>(
        &mut self,
        layer: &mut Layer<'b>,
        ours: &'static str,
        theirs: &[&'static str],
    ) -> Option<Field<'b>> {
        let (name, field) = layer.take_named(theirs)?;
        self.their_names.push((ours, name));
        Some(field)
    }

    pub fn real(
        &mut self,
        layer: &mut Layer,
        ours: &'static str,
        theirs: &'static str,
    ) -> Result<Option<f32>> {
        self.take(layer, ours, &[theirs]).map(Field::real).transpose()
    }

    pub fn set(&mut self, stage: Stage) {
        self.params = core::mem::take(&mut self.params).stage(stage);
    }

    pub fn stage(
        &mut self,
        layer: &mut Layer,
        theirs: &'static str,
        build: impl Fn(f32) -> Stage,
    ) -> Result<()> {
        let value = self.real(layer, build(0.0).name(), theirs)?;
        value.into_iter().for_each(|value| self.set(build(value)));
        Ok(())
    }

    /// The stages and penalties that transformers and vLLM spell alike.
    pub fn common_fields(&mut self, layer: &mut Layer) -> Result<()> {
        self.stage(layer, "temperature", Stage::Temperature)?;
        self.stage(layer, "top_p", Stage::TopP)?;
        self.stage(layer, "min_p", Stage::MinP)?;
        self.stage(layer, "typical_p", Stage::TypicalP)?;
        if let Some(k) = layer.read("top_k", Field::top_k)? {
            self.set(Stage::TopK(k));
        }
        self.penalties(layer, "repetition_penalty")
    }

    pub fn penalties(&mut self, layer: &mut Layer, repetition: &'static str) -> Result<()> {
        if let Some(penalty) = self.real(layer, "repetition_penalty", repetition)? {
            self.params.penalties().repetition = penalty;
        }
        if let Some(penalty) = layer.read("frequency_penalty", Field::real)? {
            self.params.penalties().frequency = penalty;
        }
        if let Some(penalty) = layer.read("presence_penalty", Field::real)? {
            self.params.penalties().presence = penalty;
        }
        Ok(())
    }

    pub fn logprobs(&mut self, layer: &mut Layer) -> Result<()> {
        let count = |field: Field| match field.value.as_f64() {
            Some(-1.0) => Ok(u32::MAX),
            _ => field.count(),
        };
        let top = layer.read("top_logprobs", count)?;
        let top = match layer.take(&["logprobs"]) {
            Some(field) if *field.value == false => None,
            Some(field) if *field.value == true => Some(top.unwrap_or(0)),
            Some(field) => Some(top.unwrap_or(count(field)?)),
            None => top.filter(|&top| top > 0),
        };
        self.params.settings.logprobs = top.map(|top| (top, LogprobsMode::Raw));
        Ok(())
    }

    pub fn has_text(&self) -> bool {
        self.config.text.is_some()
    }

    pub fn is_in_vocab(&self, token: u32) -> bool {
        token < self.config.vocab
    }

    pub fn stop_strings(&mut self, layer: &mut Layer, name: &'static str) -> Result<()> {
        let Some(field) = self.take(layer, "stop_strings", &[name]) else { return Ok(()) };
        let mut strings = field.one_or_more(|field| field.text().map(String::from))?;
        strings.retain(|string| !string.is_empty());
        if self.has_text() {
            self.params.settings.stop_strings.extend(strings);
        } else if !strings.is_empty() {
            self.left.insert(name.into());
        }
        Ok(())
    }

    /// Returns the end tokens that no longer end anything. Without a config the runtime knows them.
    pub fn ignore_eos(&mut self, layer: &mut Layer) -> Result<Vec<u32>> {
        if layer.read("ignore_eos", Field::flag)? != Some(true) {
            return Ok(Vec::new());
        }
        if self.end_tokens.is_none() {
            self.left.insert("ignore_eos".into());
        }
        self.forced_end = None;
        Ok(self.end_tokens.take().unwrap_or_default())
    }

    /// Notes the features that we lack among the fields not taken, and returns the others that matter.
    pub fn rest(&mut self, layer: Layer) -> Vec<String> {
        let mut others = Vec::new();
        for field in fields(layer.object).filter(|field| !layer.taken.contains(&field.name)) {
            match foreign::judge(field) {
                Verdict::Idle => {}
                Verdict::Lacking => drop(self.lacking.insert(field.name.into())),
                Verdict::Other => others.push(field.name.into()),
            }
        }
        others
    }

    pub fn leave_rest(&mut self, layer: Layer) {
        let rest = self.rest(layer);
        self.left.extend(rest);
    }

    pub fn finish(self, own: impl FnOnce(Params) -> Result<Params>) -> Result<Reading> {
        if !self.lacking.is_empty() {
            return Err(Error::Unsupported { names: self.lacking.into_iter().collect() });
        }
        let mut params = self.params;
        merge(&mut params.settings.stop_tokens, self.end_tokens.into_iter().flatten());
        let check = |params: &Params| params.resolve(self.config);
        let in_layers = check(&params).err();
        let mut params = own(params)?;
        let last = params.settings.max_tokens.and_then(|tokens| tokens.checked_sub(1));
        params.settings.forced.extend(last.zip(self.forced_end));
        match check(&params) {
            Ok(_) => Ok(Reading { params, left: self.left.into_iter().collect() }),
            Err(error) if in_layers.as_ref() == Some(&error) => {
                Err(renamed(error, &self.their_names))
            }
            Err(error) => Err(error),
        }
    }
}

fn renamed(mut error: Error, names: &[(&'static str, &'static str)]) -> Error {
    // What follows the parameter's name says which of its sizes was counted.
    let theirs = |ours: &str| {
        let ours = ours.split([':', ',']).next()?;
        names.iter().rfind(|pair| pair.0 == ours).map(|pair| pair.1)
    };
    match &mut error {
        Error::Invalid { name, .. } => *name = theirs(name).unwrap_or(name).into(),
        Error::TokenOutOfRange { name, .. } | Error::Limit { name, .. } => {
            *name = theirs(name).unwrap_or(name);
        }
        _ => {}
    }
    error
}
