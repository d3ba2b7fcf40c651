//! The requests of llama.cpp's server, and Ollama's, whose options are a part of those.

use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;

use super::layer::Layer;
use super::openai::read_seed;
use super::reader::Reader;
use crate::api::Result;
use crate::math::penalty::Penalties;
use crate::params::field::{Field, fields};
use crate::params::{LogprobsMode, Params};
use crate::stages::{Preset, Stage, active_stages};

pub(super) const WINDOW: u32 = 64;
/// The tokens that `logprobs: true` lists.
const USUAL_LOGPROBS: u32 = 20;

/// Our name for each of the server's samplers, its letter, and its names without separators.
const SAMPLERS: [(&str, char, &[&str]); 10] = [
    ("penalties", 'e', &["penalties"]),
    ("dry", 'd', &["dry"]),
    ("top_n_sigma", 's', &["topnsigma"]),
    ("top_k", 'k', &["topk"]),
    ("typical_p", 'y', &["typp", "typ", "typicalp", "typical"]),
    ("top_p", 'p', &["topp", "nucleus"]),
    ("min_p", 'm', &["minp"]),
    ("xtc", 'x', &["xtc"]),
    ("temperature", 't', &["temperature", "temp"]),
    ("adaptive_p", 'a', &["adaptivep"]),
];

/// The server brings a share into its range where we would refuse it.
pub(super) fn share(value: f32) -> f32 {
    value.clamp(0.0, 1.0)
}

impl Reader<'_> {
    pub fn llama_cpp_defaults(&mut self) {
        self.params = shared_defaults().top_p(0.95).min_p(0.05);
    }

    pub fn ollama_defaults(&mut self) {
        self.params = shared_defaults().top_p(0.9);
    }

    pub fn llama_cpp_request(&mut self, mut layer: Layer) -> Result<()> {
        if let Some(field) = layer.take(&["n_predict", "max_completion_tokens", "max_tokens"]) {
            self.params.settings.max_tokens = field.limit()?;
        }
        self.structured_output(&mut layer);
        self.logprobs(&mut layer, USUAL_LOGPROBS)?;
        let is_processed = layer.read("post_sampling_probs", Field::flag)? == Some(true);
        let mode = if is_processed { LogprobsMode::Processed } else { LogprobsMode::Raw };
        let top = layer.read("n_probs", Field::limit)?.flatten().filter(|&top| top > 0);
        let top = top.or(self.params.settings.logprobs.map(|(top, _)| top));
        self.params.settings.logprobs = top.map(|top| (top, mode));
        if let Some(field) = self.take(&mut layer, "logit_bias", &["logit_bias"]) {
            self.biases(field)?;
        }
        let ends = self.ignore_eos(&mut layer)?;
        self.params.settings.add_biases(ends.into_iter().map(|token| (token, f32::NEG_INFINITY)));
        self.options(&mut layer)?;
        if let Some(n) = layer.read("top_n_sigma", Field::real)?.filter(|&n| n > 0.0) {
            self.set(Stage::TopNSigma(n));
        }
        self.extras_but_mirostat(&mut layer)?;
        if self.mirostat(&mut layer)? {
            layer.take(&["samplers", "adaptive_target", "dynatemp_range", "dynatemp_exponent"]);
        } else {
            self.order(&mut layer)?;
            self.dynamic_temperature(&mut layer)?;
        }
        self.close(layer);
        Ok(())
    }

    pub fn ollama_request(&mut self, mut layer: Layer) -> Result<()> {
        self.structured_output(&mut layer);
        self.logprobs(&mut layer, 0)?;
        if let Some(member) = layer.take_member(&["options"]) {
            let document = member.document()?;
            let mut options = self.open(&document);
            if let Some(field) = options.take(&["num_predict"]) {
                self.params.settings.max_tokens = field.limit()?.filter(|&tokens| tokens > 0);
            }
            self.options(&mut options)?;
            self.params.named.retain(|&stage| stage != Stage::TypicalP(0.0));
            self.close(options);
        }
        self.close(layer);
        Ok(())
    }

    /// Those that both servers have.
    fn options(&mut self, layer: &mut Layer) -> Result<()> {
        if let Some(field) = layer.take(&["seed"]) {
            self.params.seed = read_seed(field)?.filter(|&seed| seed != u64::from(u32::MAX));
        }
        if let Some(field) = layer.take(&["repeat_last_n"]) {
            self.params.settings.penalty_window = field.limit()?;
        }
        self.penalties(layer, "repeat_penalty")?;
        self.stop_strings(layer, "stop")?;
        self.stage(layer, "temperature", |value| {
            Stage::Temperature(value.clamp(0.0, f32::INFINITY))
        })?;
        self.stage(layer, "top_p", |p| Stage::TopP(share(p)))?;
        self.stage(layer, "min_p", |p| Stage::MinP(share(p)))?;
        self.stage(layer, "typical_p", |p| Stage::TypicalP(share(p)))?;
        if let Some(field) = layer.take(&["top_k"]) {
            // The server drops a fraction, and a negative k is off.
            let k = field.value.as_f64().ok_or_else(|| field.expected("a number"))?;
            self.set(Stage::TopK(k as u32));
        }
        Ok(())
    }

    /// Entries for one token add up, `false` bans, and ids outside the vocabulary are ignored.
    fn biases(&mut self, field: Field) -> Result<()> {
        let entries = match field.value.as_object() {
            Some(object) => Vec::from_iter(
                fields(object)
                    .map(|entry| (entry.name.parse().ok(), Field { name: field.name, ..entry })),
            ),
            None => field.list(|entry| entry.pair().map(|[id, bias]| (id.value.as_i64(), bias)))?,
        };
        let mut sums = BTreeMap::new();
        for (id, bias) in entries {
            let bias = if *bias.value == false { f32::NEG_INFINITY } else { bias.real()? };
            match id.map(u32::try_from) {
                Some(Ok(token)) if self.is_in_vocab(token) => {
                    *sums.entry(token).or_insert(0.0) += bias
                }
                Some(_) => {}
                // A string would have to be split into tokens.
                None => self.lack(field.name),
            }
        }
        self.params.settings.add_biases(sums);
        Ok(())
    }

    /// `samplers` names all that runs, in order. The server passes over names that it does not know.
    fn order(&mut self, layer: &mut Layer) -> Result<()> {
        let adaptive = layer.read("adaptive_target", Field::real)?;
        let Some(field) = self.take(layer, "chain", &["samplers"]) else { return Ok(()) };
        let by_letter = |letter| SAMPLERS.iter().find(|sampler| sampler.1 == letter);
        let by_name = |name: &String| {
            let bare = name.to_ascii_lowercase().replace(['_', '-'], "");
            SAMPLERS.iter().find(|sampler| sampler.2.contains(&bare.as_str()))
        };
        let order: Vec<&str> = match field.value.as_str() {
            Some(letters) => {
                letters.chars().filter_map(by_letter).map(|sampler| sampler.0).collect()
            }
            None => field.strings()?.iter().filter_map(by_name).map(|sampler| sampler.0).collect(),
        };
        if order.contains(&"adaptive_p") && adaptive.is_some_and(|target| target >= 0.0) {
            self.lack("adaptive_target");
        }
        let is_theirs = |name| SAMPLERS.iter().any(|sampler| sampler.0 == name);
        self.params.named.retain(|stage| order.contains(&stage.name()) || !is_theirs(stage.name()));
        self.params.settings.penalties.take_if(|_| !order.contains(&"penalties"));
        self.params.settings.dry.take_if(|_| !order.contains(&"dry"));
        if !penalties_come_first(&self.params, &order) {
            self.lack("samplers");
        }
        for name in order {
            self.params.order.push(name);
            self.params.order.extend((name == "temperature").then_some("dynamic_temperature"));
        }
        Ok(())
    }

    fn dynamic_temperature(&mut self, layer: &mut Layer) -> Result<()> {
        let range = self.real(layer, "dynamic_temperature.range", "dynatemp_range")?.unwrap_or(0.0);
        let exponent =
            self.real(layer, "dynamic_temperature.exponent", "dynatemp_exponent")?.unwrap_or(1.0);
        if let Some(temperature) = self.params.get_temperature().filter(|_| range > 0.0) {
            self.params.named.retain(|stage| !matches!(stage, Stage::Temperature(_)));
            self.set(Stage::DynamicTemperature { temperature, range, exponent });
        }
        Ok(())
    }
}

fn shared_defaults() -> Params {
    let params = Params::new().preset(Preset::LlamaCpp).temperature(0.8).top_k(40);
    params.penalty_window(WINDOW).penalize_prompt(true)
}

/// We apply the penalties and then DRY before any stage, and cannot follow an order that differs.
fn penalties_come_first(params: &Params, order: &[&str]) -> bool {
    let settings = &params.settings;
    let is_active = |name| active_stages(&params.named).any(|(stage, _)| stage.name() == name);
    let place = |&name| match name {
        "penalties" => (settings.penalties() != Penalties::NONE
            && settings.penalty_window != Some(0))
        .then_some(0),
        "dry" => settings.dry.as_ref().map(|_| 1),
        _ => is_active(name).then_some(2),
    };
    order.iter().filter_map(place).is_sorted()
}
