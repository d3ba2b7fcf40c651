//! A model's `generation_config.json`.

use alloc::vec::Vec;
use alloc::{format, vec};

use super::Object;
use super::reader::{Layer, Reader};
use crate::api::{Error, Result};
use crate::params::field::Field;
use crate::params::{merge, sorted_set};
use crate::stages::Stage;

impl Reader<'_> {
    /// As transformers reads it.
    pub fn config_alone(&mut self, config: &Object) -> Result<()> {
        let mut layer = Layer::new(config);
        self.set(Stage::TopK(50));
        let samples = layer.read("do_sample", Field::flag)?.unwrap_or(false);
        let longest = layer.read("max_length", Field::count)?;
        let shortest = layer.read("min_length", Field::limit)?.flatten().unwrap_or(0);
        self.params.settings.min_tokens = shortest.saturating_sub(self.prompt_len);
        self.config_fields(layer)?;
        if let (Some(longest), None) = (longest, self.params.settings.max_tokens) {
            if longest <= self.prompt_len {
                let problem =
                    format!("{longest} leaves no room after a prompt of {}", self.prompt_len);
                return Err(Error::invalid("max_length", problem));
            }
            self.params.settings.max_tokens = Some(longest - self.prompt_len);
        }
        if !samples {
            self.params.named = vec![Stage::Temperature(0.0)];
        }
        Ok(())
    }

    /// As vLLM reads it, which has no use for `do_sample`, `max_length` or `min_length`.
    pub fn config_under_request(&mut self, config: &Object) -> Result<()> {
        self.config_fields(Layer::new(config))
    }

    fn config_fields(&mut self, mut layer: Layer) -> Result<()> {
        self.common_fields(&mut layer)?;
        self.stage(&mut layer, "top_h", Stage::TopH)?;
        self.stage(&mut layer, "epsilon_cutoff", Stage::Epsilon)?;
        self.stage(&mut layer, "eta_cutoff", Stage::Eta)?;
        self.stop_strings(&mut layer, "stop_strings")?;
        if let Some(field) = self.take(&mut layer, "no_repeat_ngram", &["no_repeat_ngram_size"]) {
            self.params.settings.no_repeat_ngram = field.count()?;
        }
        if let Some(field) = layer.take(&["max_new_tokens", "max_tokens"]) {
            self.params.settings.max_tokens = field.limit()?;
        }
        if let Some(field) = layer.take(&["min_new_tokens", "min_tokens"]) {
            self.params.settings.min_tokens = field.limit()?.unwrap_or(0);
        }
        self.masks(&mut layer)?;
        self.forced(&mut layer)?;
        // Its other fields describe the model.
        self.rest(layer);
        Ok(())
    }

    /// The ids that are in the vocabulary.
    fn known_ids(&self, field: Option<Field>) -> Result<Vec<u32>> {
        let ids = field.map_or(Ok(Vec::new()), |field| field.one_or_more(Field::limit))?;
        Ok(ids.into_iter().flatten().filter(|&id| self.is_in_vocab(id)).collect())
    }

    fn masks(&mut self, layer: &mut Layer) -> Result<()> {
        let field = self.take(layer, "stop_tokens", &["eos_token_id"]);
        let ends = sorted_set(self.known_ids(field)?);
        if let Some(field) = self.take(layer, "bad_words", &["bad_words_ids"]) {
            let mut words = field.list(Field::tokens)?;
            let is_an_end = |word: &[u32]| matches!(word, [id] if ends.binary_search(id).is_ok());
            words.retain(|word| !is_an_end(word) && word.iter().all(|&id| self.is_in_vocab(id)));
            self.params.settings.bad_words = words;
        }
        self.end_tokens = Some(ends);
        let mut biases = layer.read("logit_bias", Field::biases)?.unwrap_or_default();
        let entries = layer.read("sequence_bias", |field| field.list(Field::pair))?;
        for [tokens, bias] in entries.unwrap_or_default() {
            match tokens.tokens()?[..] {
                [token] => biases.push((token, bias.real()?)),
                _ => drop(self.lacking.insert("sequence_bias".into())),
            }
        }
        biases.retain(|&(token, _)| self.is_in_vocab(token));
        let field = self.take(layer, "logit_bias", &["suppress_tokens"]);
        biases.extend(self.known_ids(field)?.into_iter().map(|token| (token, f32::NEG_INFINITY)));
        self.params.settings.add_biases(biases);
        let field = self.take(layer, "suppress_first", &["begin_suppress_tokens"]);
        let first = self.known_ids(field)?;
        merge(&mut self.params.settings.suppress_first, first);
        Ok(())
    }

    fn forced(&mut self, layer: &mut Layer) -> Result<()> {
        self.forced_end = self.known_ids(layer.take(&["forced_eos_token_id"]))?.first().copied();
        let first = self.known_ids(layer.take(&["forced_bos_token_id"]))?;
        // It follows the decoder's start token, so a longer prompt has passed its place.
        if let (Some(&token), 0 | 1) = (first.first(), self.prompt_len) {
            self.params.settings.forced.insert(0, token);
        }
        let field = self.take(layer, "forced", &["forced_decoder_ids"]);
        for [index, token] in field.map_or(Ok(Vec::new()), |field| field.list(Field::pair))? {
            let token = self.known_ids(Some(token).filter(|token| !token.value.is_null()))?;
            let position = index.count()?.checked_sub(self.prompt_len);
            self.params.settings.forced.extend(position.zip(token.first().copied()));
        }
        Ok(())
    }
}
