//! The requests of llama.cpp's server, and Ollama's, whose options are a part of those.

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::Object;
use super::openai::read_seed;
use super::reader::{Layer, Reader};
use crate::api::Result;
use crate::math::penalty::Penalties;
use crate::params::field::{Field, fields};
use crate::params::{Dry, LogprobsMode, Params};
use crate::stages::{Preset, Stage, active_stages};

const WINDOW: u32 = 64;
const BREAKERS: [&str; 4] = ["\n", ":", "\"", "*"];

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
fn share(value: f32) -> f32 {
    value.clamp(0.0, 1.0)
}

impl Reader<'_> {
    pub fn llama_cpp_defaults(&mut self) {
        self.params = shared_defaults().top_p(0.95).min_p(0.05);
    }

    pub fn ollama_defaults(&mut self) {
        self.params = shared_defaults().top_p(0.9);
    }

    pub fn llama_cpp_request(&mut self, request: &Object) -> Result<()> {
        let mut layer = Layer::new(request);
        if let Some(field) = layer.take(&["n_predict", "max_completion_tokens", "max_tokens"]) {
            self.params.settings.max_tokens = field.limit()?;
        }
        self.logprobs(&mut layer)?;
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
        self.leave_rest(layer);
        Ok(())
    }

    pub fn ollama_request(&mut self, request: &Object) -> Result<()> {
        let mut layer = Layer::new(request);
        self.logprobs(&mut layer)?;
        if let Some(options) = layer.read("options", Field::object)? {
            let mut options = Layer::new(options);
            if let Some(field) = options.take(&["num_predict"]) {
                self.params.settings.max_tokens = field.limit()?.filter(|&tokens| tokens > 0);
            }
            self.options(&mut options)?;
            let rest = self.rest(options);
            self.left.extend(rest.iter().map(|name| format!("options.{name}")));
        }
        self.leave_rest(layer);
        Ok(())
    }

    fn options(&mut self, layer: &mut Layer) -> Result<()> {
        if let Some(field) = layer.take(&["seed"]) {
            self.params.seed = read_seed(field)?.filter(|&seed| seed != u64::from(u32::MAX));
        }
        if let Some(field) = layer.take(&["repeat_last_n"]) {
            self.params.settings.penalty_window = field.limit()?;
        }
        self.penalties(layer, "repeat_penalty")?;
        self.stop_strings(layer, "stop")?;
        self.stages(layer)?;
        self.dry(layer)?;
        self.order(layer)?;
        self.mirostat_or_dynamic_temperature(layer)?;
        if !self.has_text()
            && let Some(dry) = &mut self.params.settings.dry
            && !dry.breaker_strings.is_empty()
        {
            dry.breaker_strings.clear();
            self.left.insert("dry_sequence_breakers".into());
        }
        Ok(())
    }

    fn stages(&mut self, layer: &mut Layer) -> Result<()> {
        self.stage(layer, "temperature", |value| {
            Stage::Temperature(value.clamp(0.0, f32::INFINITY))
        })?;
        self.stage(layer, "top_p", |p| Stage::TopP(share(p)))?;
        self.stage(layer, "min_p", |p| Stage::MinP(share(p)))?;
        self.stage(layer, "typical_p", |p| Stage::TypicalP(share(p)))?;
        if let Some(field) = layer.take(&["top_k"]) {
            self.set(Stage::TopK(if field.is_negative() { 0 } else { field.top_k()? }));
        }
        if let Some(n) = layer.read("top_n_sigma", Field::real)?.filter(|&n| n > 0.0) {
            self.set(Stage::TopNSigma(n));
        }
        let threshold = share(self.real(layer, "xtc.threshold", "xtc_threshold")?.unwrap_or(0.1));
        if let Some(chance) = self.real(layer, "xtc.probability", "xtc_probability")? {
            self.set(Stage::Xtc { probability: share(chance), threshold });
        }
        Ok(())
    }

    fn dry(&mut self, layer: &mut Layer) -> Result<()> {
        let mut dry =
            Dry::new(self.real(layer, "dry.multiplier", "dry_multiplier")?.unwrap_or(0.0));
        let base = self.real(layer, "dry.base", "dry_base")?;
        dry.base = base.filter(|&base| base >= 1.0).unwrap_or(dry.base);
        let allowed = self.take(layer, "dry.allowed", &["dry_allowed_length"]);
        dry.allowed = allowed.map_or(Ok(dry.allowed), Field::count)?;
        dry.window = layer.read("dry_penalty_last_n", Field::limit)?.unwrap_or(Some(WINDOW));
        dry.breaker_strings =
            match self.take(layer, "dry.breaker_strings", &["dry_sequence_breakers"]) {
                Some(field) => field.strings()?,
                None => BREAKERS.map(String::from).into(),
            };
        dry.breaker_strings.retain(|string| !string.is_empty());
        self.params.settings.dry = (dry.multiplier != 0.0 && dry.window != Some(0)).then_some(dry);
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
                None => drop(self.lacking.insert(field.name.into())),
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
            self.lacking.insert("adaptive_target".into());
        }
        let params = &mut self.params;
        let is_theirs = |name| SAMPLERS.iter().any(|sampler| sampler.0 == name);
        params.named.retain(|stage| order.contains(&stage.name()) || !is_theirs(stage.name()));
        params.settings.penalties.take_if(|_| !order.contains(&"penalties"));
        params.settings.dry.take_if(|_| !order.contains(&"dry"));
        if !penalties_come_first(params, &order) {
            self.lacking.insert("samplers".into());
        }
        for name in order {
            params.order.push(name);
            params.order.extend((name == "temperature").then_some("dynamic_temperature"));
        }
        Ok(())
    }

    fn mirostat_or_dynamic_temperature(&mut self, layer: &mut Layer) -> Result<()> {
        let tau = self.real(layer, "mirostat.tau", "mirostat_tau")?.unwrap_or(5.0);
        let eta = self.real(layer, "mirostat.eta", "mirostat_eta")?.unwrap_or(0.1);
        let range = self.real(layer, "dynamic_temperature.range", "dynatemp_range")?.unwrap_or(0.0);
        let exponent =
            self.real(layer, "dynamic_temperature.exponent", "dynatemp_exponent")?.unwrap_or(1.0);
        match (layer.read("mirostat", Field::count)?.unwrap_or(0), self.params.get_temperature()) {
            (0, Some(temperature)) if range > 0.0 => {
                self.params.named.retain(|stage| !matches!(stage, Stage::Temperature(_)));
                self.set(Stage::DynamicTemperature { temperature, range, exponent });
            }
            (0, _) => {}
            // The server then runs the temperature and nothing else before it.
            (2, _) => {
                self.params.named.retain(|stage| matches!(stage, Stage::Temperature(_)));
                (self.params.settings.penalties, self.params.settings.dry) = (None, None);
                self.lacking.remove("samplers");
                self.set(Stage::Mirostat { tau, eta, mu: None });
            }
            _ => drop(self.lacking.insert("mirostat".into())),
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
