//! A model's `generation_config.json`, and the keywords of transformers' `generate`, which are the same.

use alloc::vec::Vec;
use alloc::{format, vec};

use super::layer::Layer;
use super::reader::Reader;
use crate::api::{Error, Result};
use crate::params::field::Field;
use crate::params::{merge, sorted_set};
use crate::stages::Stage;

/// The tokens that `generate` makes when nothing gives a length.
const USUAL_LENGTH: u32 = 20;

impl Reader<'_> {
    pub fn transformers_request<'b>(
        &mut self,
        mut layer: Layer<'b>,
        mut config: Layer<'b>,
    ) -> Result<()> {
        // Lists merge, as in every dialect, but for those that `generate` itself has.
        self.config_lists(&mut config)?;
        layer.inherit(&mut config, |_| true);
        self.as_transformers(layer, true)?;
        self.params.settings.max_tokens.get_or_insert(USUAL_LENGTH);
        Ok(())
    }

    pub fn config_alone(&mut self, mut layer: Layer) -> Result<()> {
        self.config_lists(&mut layer)?;
        self.as_transformers(layer, false)
    }

    fn as_transformers(&mut self, mut layer: Layer, is_request: bool) -> Result<()> {
        self.set(Stage::TopK(50));
        let samples = layer.read("do_sample", Field::flag)?.unwrap_or(false);
        let longest = layer.read("max_length", Field::count)?;
        let shortest = layer.read("min_length", Field::limit)?.flatten().unwrap_or(0);
        self.params.settings.min_tokens = shortest.saturating_sub(self.prompt_len);
        self.config_fields(&mut layer)?;
        if is_request { self.openai_additions(&mut layer) } else { self.extras(&mut layer) }?;
        self.close(layer);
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

    /// Servers have no use for its `do_sample`, `max_length` or `min_length`.
    pub fn config_under_request(&mut self, mut layer: Layer) -> Result<()> {
        layer.take(&["do_sample", "max_length", "min_length"]);
        self.config_lists(&mut layer)?;
        self.config_fields(&mut layer)?;
        self.close(layer);
        Ok(())
    }

    /// Those that transformers itself does not read.
    fn config_lists(&mut self, layer: &mut Layer) -> Result<()> {
        let field = self.take(layer, "stop_tokens", &["stop_token_ids"]);
        let stops = self.known_ids(field)?;
        merge(&mut self.params.settings.stop_tokens, stops);
        let mut biases = layer.read("logit_bias", Field::biases)?.unwrap_or_default();
        biases.retain(|&(token, _)| self.is_in_vocab(token));
        self.params.settings.add_biases(biases);
        Ok(())
    }

    fn config_fields(&mut self, layer: &mut Layer) -> Result<()> {
        self.common_fields(layer)?;
        self.stage(layer, "top_h", Stage::TopH)?;
        self.stage(layer, "epsilon_cutoff", Stage::Epsilon)?;
        self.stage(layer, "eta_cutoff", Stage::Eta)?;
        self.stop_strings(layer, "stop_strings")?;
        if let Some(field) = self.take(layer, "no_repeat_ngram", &["no_repeat_ngram_size"]) {
            self.params.settings.no_repeat_ngram = field.count()?;
        }
        if let Some(field) = layer.take(&["max_new_tokens", "max_tokens"]) {
            self.params.settings.max_tokens = field.limit()?;
        }
        if let Some(field) = layer.take(&["min_new_tokens", "min_tokens"]) {
            self.params.settings.min_tokens = field.limit()?.unwrap_or(0);
        }
        // transformers takes these values for off.
        self.params.named.retain(|&stage| match stage {
            Stage::TopP(share) | Stage::TypicalP(share) => share <= 1.0 || share.is_nan(),
            Stage::Epsilon(least) | Stage::Eta(least) => {
                (0.0..1.0).contains(&least) || least.is_nan()
            }
            _ => true,
        });
        self.masks(layer)?;
        self.forced(layer)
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
        let mut biases = Vec::new();
        let entries = layer.read("sequence_bias", |field| field.list(Field::pair))?;
        for [tokens, bias] in entries.unwrap_or_default() {
            match tokens.tokens()?[..] {
                [token] => biases.push((token, bias.real()?)),
                _ => self.lack("sequence_bias"),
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
        let settings = &mut self.params.settings;
        if !settings.suppress_first.is_empty() {
            let leading =
                settings.forced.keys().zip(0..).take_while(|&(&position, at)| position == at);
            settings.suppress_first_at = leading.count() as u32;
        }
        Ok(())
    }
}
