//! OpenAI's requests, with the extra fields of vLLM and SGLang.

use super::layer::Layer;
use super::reader::Reader;
use crate::api::Result;
use crate::params::field::{Field, is_empty};
use crate::params::{merge, sorted_set};
use crate::stages::Preset;

/// The most that a bias moves a logit, unless it bans the token.
const LARGEST_BIAS: f32 = 100.0;

impl Reader<'_> {
    pub fn openai_defaults(&mut self) {
        self.params.preset = Preset::Vllm;
    }

    pub fn openai_request(&mut self, mut outer: Layer) -> Result<()> {
        let nested = outer.take_member(&["sampling_params"]).map(|it| it.document()).transpose()?;
        let mut layer = Layer { members: outer.members, taken: outer.taken };
        layer.members.extend(nested.iter().flat_map(|nested| self.open(nested).members));
        self.common_fields(&mut layer)?;
        self.ignore_eos(&mut layer)?;
        let lengths =
            ["max_completion_tokens", "max_output_tokens", "max_tokens", "max_new_tokens"];
        if let Some(field) = layer.take(&lengths) {
            self.params.settings.max_tokens = Some(field.count()?);
        }
        if let Some(field) = layer.take(&["min_tokens", "min_new_tokens"]) {
            self.params.settings.min_tokens = field.count()?;
        }
        self.openai_additions(&mut layer)?;
        self.close(layer);
        Ok(())
    }

    /// What such a request has, and a `generation_config.json` lacks.
    pub fn openai_additions(&mut self, layer: &mut Layer) -> Result<()> {
        self.structured_output(layer);
        self.logprobs(layer, 0)?;
        self.stop_strings(layer, "stop")?;
        if let Some(field) = self.take_with_text(layer, &["skip_special_tokens"]) {
            self.params.settings.shows_special_tokens = !field.flag()?;
        }
        if let Some(field) =
            self.take_with_text(layer, &["include_stop_str_in_output", "no_stop_trim"])
        {
            self.params.settings.includes_stop_string = field.flag()?;
        }
        if let Some(field) = layer.take(&["seed", "sampling_seed"]) {
            self.params.seed = read_seed(field)?;
        }
        if let Some(field) = self.take(layer, "stop_tokens", &["stop_token_ids"]) {
            merge(&mut self.params.settings.stop_tokens, field.tokens()?);
        }
        if let Some(field) = self.take(layer, "allowed", &["allowed_token_ids"]) {
            let tokens = Some(field.tokens()?).filter(|tokens| !tokens.is_empty());
            self.params.settings.allowed =
                Some(sorted_set(tokens.ok_or_else(|| field.expected("a list with an id"))?));
        }
        if let Some(field) =
            self.take(layer, "logit_bias", &["logit_bias"]).filter(|it| !is_empty(it.value))
        {
            let clamped = |bias: f32| {
                if bias.is_finite() { bias.clamp(-LARGEST_BIAS, LARGEST_BIAS) } else { bias }
            };
            self.params
                .settings
                .add_biases(field.biases()?.into_iter().map(|(id, bias)| (id, clamped(bias))));
        }
        self.extras(layer)
    }
}

/// −1 asks for a fresh one.
pub(super) fn read_seed(field: Field) -> Result<Option<u64>> {
    match field.value.as_i64() {
        Some(-1) => Ok(None),
        Some(signed) => Ok(Some(signed as u64)),
        None => field.whole().map(Some),
    }
}
