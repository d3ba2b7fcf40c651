//! What the layers build up.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::foreign::{self, Verdict};
use super::layer::{Document, Layer, Member};
use super::{Layers, Left, LeftField, Reading};
use crate::api::{Config, Error, Result};
use crate::params::field::Field;
use crate::params::{LogprobsMode, Params, merge};
use crate::stages::Stage;

pub(super) struct Reader<'a> {
    pub config: &'a Config,
    pub prompt_len: u32,
    pub params: Params,
    /// The model's, once its config is read.
    pub end_tokens: Option<Vec<u32>>,
    pub forced_end: Option<u32>,
    /// A thinking budget, and its field in case no layer has the markers.
    pub budget: Option<(Option<u32>, LeftField)>,
    /// Of those with one name, the last counts.
    pub left: Vec<LeftField>,
    pub lacking: Vec<String>,
    to_leave: &'a [&'a str],
    /// What the client calls each of our parameters.
    their_names: Vec<(&'static str, &'static str)>,
    #[cfg(feature = "grammar")]
    pub dialect: super::Dialect,
    #[cfg(feature = "grammar")]
    pub tools: Option<&'a super::ToolFormat>,
}

impl Member<'_> {
    pub(super) fn left(self, why: Left) -> LeftField {
        let prefix = if self.within == "request.options" { "options." } else { "" };
        let name = format!("{prefix}{}", self.field.name);
        LeftField { name, path: self.path(), value: self.json.into(), why }
    }
}

impl<'a> Reader<'a> {
    pub fn new(layers: &Layers<'a>) -> Self {
        let &Layers { config, prompt_len, to_leave, .. } = layers;
        let (params, end_tokens, forced_end, budget, left, lacking, their_names) =
            Default::default();
        Self {
            config,
            prompt_len,
            params,
            end_tokens,
            forced_end,
            budget,
            left,
            lacking,
            to_leave,
            their_names,
            #[cfg(feature = "grammar")]
            dialect: layers.dialect.unwrap_or_default(),
            #[cfg(feature = "grammar")]
            tools: layers.tools,
        }
    }

    /// Its fields stay in the layer, and so are left.
    #[cfg(not(feature = "grammar"))]
    pub fn structured_output(&mut self, _: &mut Layer) {}

    /// A document's fields, but for those that the caller serves itself.
    pub fn open<'b>(&mut self, document: &'b Document) -> Layer<'b> {
        let mut layer = document.layer();
        for member in self.to_leave.iter().filter_map(|&name| layer.members.remove(name)) {
            self.leave(member, Left::Asked);
        }
        layer
    }

    pub fn leave(&mut self, member: Member, why: Left) {
        self.left.push(member.left(why));
    }

    /// Takes the field that sets a parameter of ours, so that errors about that get its name.
    pub fn take<'b>(
        &mut self,
        layer: &mut Layer<'b>,
        ours: &'static str,
        theirs: &[&'static str],
    ) -> Option<Field<'b>> {
        let field = layer.take(theirs)?;
        self.their_names
            .extend(theirs.iter().find(|&&name| name == field.name).map(|&name| (ours, name)));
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

    /// `usual` is the number of tokens that `logprobs: true` lists.
    pub fn logprobs(&mut self, layer: &mut Layer, usual: u32) -> Result<()> {
        let count = |field: Field| match field.value.as_f64() {
            Some(-1.0) => Ok(u32::MAX),
            _ => field.count(),
        };
        let top = layer.read("top_logprobs", count)?;
        let top = match layer.take(&["logprobs"]) {
            Some(field) if *field.value == false => None,
            Some(field) if *field.value == true => Some(top.unwrap_or(usual)),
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
        let Some(member) = layer.take_member(&[name]) else { return Ok(()) };
        self.their_names.push(("stop_strings", name));
        let mut strings = member.field.one_or_more(|field| field.text().map(String::from))?;
        strings.retain(|string| !string.is_empty());
        if self.has_text() {
            self.params.settings.stop_strings.extend(strings);
        } else if !strings.is_empty() {
            self.leave(member, Left::NeedsTokenText);
        }
        Ok(())
    }

    /// Takes a field that needs the tokens' text, and leaves it if there is none.
    pub fn take_with_text<'b>(
        &mut self,
        layer: &mut Layer<'b>,
        names: &[&'static str],
    ) -> Option<Field<'b>> {
        let member = layer.take_member(names)?;
        if !self.has_text() {
            self.leave(member, Left::NeedsTokenText);
        }
        self.has_text().then_some(member.field)
    }

    /// Returns the end tokens that no longer end anything. Without a config the runtime knows them.
    pub fn ignore_eos(&mut self, layer: &mut Layer) -> Result<Vec<u32>> {
        let Some(member) = layer.take_member(&["ignore_eos"]) else { return Ok(Vec::new()) };
        if !member.field.flag()? {
            return Ok(Vec::new());
        }
        if self.end_tokens.is_none() {
            self.leave(member, Left::NeedsConfig);
        }
        self.forced_end = None;
        Ok(self.end_tokens.take().unwrap_or_default())
    }

    /// Notes a setting that would change the tokens and is not served. Their names are few.
    pub fn lack(&mut self, name: &str) {
        if let Err(at) = self.lacking.binary_search_by(|other| other.as_str().cmp(name)) {
            self.lacking.insert(at, name.into());
        }
    }

    /// Refuses or leaves the fields that were not taken. Each overrides an earlier layer's of its name.
    pub fn close(&mut self, layer: Layer) {
        let is_read_now = |field: &LeftField| {
            matches!(field.why, Left::Unknown | Left::NotServed)
                && layer.taken.contains(&&*field.name)
        };
        let is_idle_now = |field: &LeftField| {
            let member = layer.members.get(&*field.name);
            member.is_some_and(|member| matches!(foreign::judge(member.field), Verdict::Idle))
        };
        self.left.retain(|field| !is_read_now(field) && !is_idle_now(field));
        for member in layer.members.into_values() {
            let name = member.field.name;
            match foreign::judge(member.field) {
                Verdict::Idle => self.lacking.retain(|other| other != name),
                // Ollama has no such option, and passes over it.
                Verdict::Lacking if member.within == "request.options" => {
                    self.leave(member, Left::NotServed)
                }
                Verdict::Lacking => self.lack(name),
                Verdict::Left(why) => self.leave(member, why),
            }
        }
    }

    pub fn finish(mut self, own: impl FnOnce(Params) -> Result<Params>) -> Result<Reading> {
        if !self.lacking.is_empty() {
            return Err(Error::Unsupported { names: self.lacking });
        }
        let mut params = self.params;
        merge(&mut params.settings.stop_tokens, self.end_tokens.into_iter().flatten());
        let check = |params: &Params| params.resolve(self.config);
        let in_layers = check(&params).err();
        if let (Some(thinking), Some((budget, _))) = (&mut params.settings.thinking, &self.budget) {
            thinking.budget = *budget;
        }
        let mut params = own(params)?;
        match (&mut params.settings.thinking, self.budget) {
            (Some(thinking), Some((budget, _))) => thinking.budget = thinking.budget.or(budget),
            (None, Some((Some(_), field))) => self.left.push(field),
            _ => {}
        }
        let last = params.settings.max_tokens.and_then(|tokens| tokens.checked_sub(1));
        params.settings.forced.extend(last.zip(self.forced_end));
        let mut left_fields = self.left;
        left_fields.reverse();
        left_fields.sort_by(|one, other| one.name.cmp(&other.name));
        left_fields.dedup_by(|one, other| one.name == other.name);
        let left = left_fields.iter().map(|field| field.name.clone()).collect();
        match check(&params) {
            Ok(_) => Ok(Reading { params, left, left_fields }),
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
