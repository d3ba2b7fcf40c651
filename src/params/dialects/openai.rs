//! OpenAI's requests, with the extra fields of vLLM and SGLang.

use super::Object;
use super::reader::{Layer, Reader};
use crate::api::Result;
use crate::params::field::{Field, is_empty};
use crate::params::{merge, sorted_set};
use crate::stages::Preset;

impl Reader<'_> {
    pub fn openai_defaults(&mut self) {
        self.params.preset = Preset::Vllm;
    }

    pub fn openai_request(&mut self, request: &Object) -> Result<()> {
        let mut layer = Layer::new(request);
        let nested = layer.read("sampling_params", Field::object)?;
        self.logprobs(&mut layer)?;
        self.openai_fields(layer)?;
        nested.map_or(Ok(()), |nested| self.openai_fields(Layer::new(nested)))
    }

    fn openai_fields(&mut self, mut layer: Layer) -> Result<()> {
        self.common_fields(&mut layer)?;
        self.stop_strings(&mut layer, "stop")?;
        self.ignore_eos(&mut layer)?;
        if let Some(field) = layer.take(&["seed", "sampling_seed"]) {
            self.params.seed = read_seed(field)?;
        }
        if let Some(field) = self.take(&mut layer, "stop_tokens", &["stop_token_ids"]) {
            merge(&mut self.params.settings.stop_tokens, field.tokens()?);
        }
        if let Some(field) = self.take(&mut layer, "allowed", &["allowed_token_ids"]) {
            self.params.settings.allowed = Some(sorted_set(field.tokens()?));
        }
        if let Some(field) = self
            .take(&mut layer, "logit_bias", &["logit_bias"])
            .filter(|field| !is_empty(field.value))
        {
            self.params.settings.add_biases(field.biases()?);
        }
        let lengths =
            ["max_completion_tokens", "max_output_tokens", "max_tokens", "max_new_tokens"];
        if let Some(field) = layer.take(&lengths) {
            self.params.settings.max_tokens = Some(field.count()?);
        }
        if let Some(field) = layer.take(&["min_tokens", "min_new_tokens"]) {
            self.params.settings.min_tokens = field.count()?;
        }
        self.leave_rest(layer);
        Ok(())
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
