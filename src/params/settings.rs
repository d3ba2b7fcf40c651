//! A sequence's parameters in the form that every sampler and the snapshot share.

use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;

use super::{Dry, Grammar, LogprobsMode, Repetition, Thinking, merge};
use crate::api::{Config, Error, Result, TokenText, check_limit, check_tokens, limits};
use crate::math::decay::Decay;
use crate::math::key::Key;
use crate::math::noise::BLOCK;
use crate::math::penalty::{DRY_LARGEST_EXPONENT, Penalties};
use crate::math::sums::MU_UNSET;
use crate::stages::Stage;
use crate::stages::mirostat::starting_mu;
use crate::stages::range::{ANY, POSITIVE, SHARE};

/// What a sequence with a grammar takes beside the automaton: its checkpoints, and the special tokens that
/// its tags name.
pub(crate) const GRAMMAR_STATE_WORDS: u32 = 640;

/// Sets of tokens are sorted and free of duplicates.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Settings {
    pub chain: Vec<Stage>,
    pub penalties: Option<Penalties>,
    pub penalty_window: Option<u32>,
    pub penalize_prompt: bool,
    pub strict: bool,
    pub bias: BTreeMap<u32, f32>,
    pub dry: Option<Dry>,
    pub allowed: Option<Vec<u32>>,
    pub stop_tokens: Vec<u32>,
    pub stop_sequences: Vec<Vec<u32>>,
    pub bad_words: Vec<Vec<u32>>,
    pub no_repeat_ngram: u32,
    pub min_tokens: u32,
    pub max_tokens: Option<u32>,
    pub logprobs: Option<(u32, LogprobsMode)>,
    pub penalty_decay: Option<f32>,
    pub decay_presence: bool,
    pub thinking: Option<Thinking>,
    /// Tokens by their positions.
    pub forced: BTreeMap<u32, u32>,
    pub suppress_first: Vec<u32>,
    pub suppress_first_at: u32,
    pub stop_strings: Vec<String>,
    pub shows_special_tokens: bool,
    pub includes_stop_string: bool,
    pub repetition: Repetition,
    pub pause_tokens: Vec<u32>,
    pub reports_entropy: bool,
    pub grammar: Option<Grammar>,
    /// The special tokens that the grammar's tags name.
    pub tag_tokens: TagTokens,
}

/// They follow from the rest, so they never make two settings differ.
#[derive(Clone, Debug, Default)]
pub(crate) struct TagTokens(pub Vec<u32>);

impl PartialEq for TagTokens {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Settings {
    pub fn penalties(&self) -> Penalties {
        self.penalties.unwrap_or(Penalties::NONE)
    }

    /// `None` unless it changes a penalty.
    pub fn decay(&self) -> Option<Decay> {
        let factor = self.penalty_decay.filter(|&factor| factor < 1.0 || self.decay_presence)?;
        let Penalties { frequency, presence, .. } = self.penalties();
        (frequency != 0.0 || presence != 0.0).then(|| Decay::new(factor, self.decay_presence))
    }

    /// The tokens that the log-probabilities of a row list.
    pub fn listed_logprobs(&self, vocab: u32) -> u32 {
        self.logprobs.map_or(0, |(top, _)| top.min(vocab))
    }

    /// What its lists take of `Config::list_pool`: their words on a GPU.
    pub fn list_words(&self, vocab: u32) -> u32 {
        let bitmask = vocab.div_ceil(BLOCK) as usize;
        let runs = |runs: &[Vec<u32>]| {
            runs.iter().map(|run| run.len() + 1).sum::<usize>() + usize::from(!runs.is_empty())
        };
        let dry = |dry: &Dry| {
            let breakers = if dry.breakers.is_empty() { 0 } else { bitmask };
            DRY_LARGEST_EXPONENT as usize + 1 + breakers + runs(&dry.spread_breakers())
        };
        let thinking = |thinking: &Thinking| {
            let markers: usize = thinking.all_markers().map(|marker| marker.len() + 1).sum();
            markers + 1 + thinking.closing.len() + thinking.end.len()
        };
        let words = self.allowed.as_ref().map_or(0, |_| bitmask)
            + 2 * (self.bias.len() + self.forced.len())
            + (self.stop_tokens.len() + self.suppress_first.len() + self.pause_tokens.len())
            + (runs(&self.stop_sequences) + runs(&self.bad_words))
            + self.stop_strings.iter().map(|string| 2 * string.len() + 1).sum::<usize>()
            + self.dry.as_ref().map_or(0, dry)
            + self.thinking.as_ref().map_or(0, thinking)
            + self.grammar.as_ref().map_or(0, |_| GRAMMAR_STATE_WORDS as usize);
        words as u32
    }

    /// Checks that the sampler allows these, and finds the tokens that their strings stand for.
    pub fn meet(&mut self, config: &Config) -> Result<()> {
        check_limit("chain (Config::max_stages)", self.chain.len(), config.max_stages)?;
        let listed = self.listed_logprobs(config.vocab) as usize;
        check_limit("logprobs (Config::max_logprobs)", listed, config.max_logprobs)?;
        let text = |name| {
            config.text.as_ref().ok_or_else(|| Error::invalid(name, "these need token_text"))
        };
        if !self.stop_strings.is_empty() {
            self.stop_at_named_specials(text("stop_strings")?, config.vocab);
            check_limit("stop_tokens", self.stop_tokens.len(), limits::STOP_TOKENS)?;
        }
        if let Some(grammar) = &self.grammar {
            let text = config
                .text
                .as_ref()
                .ok_or_else(|| Error::invalid("grammar", "needs token_text"))?;
            let named = text
                .special_tokens()
                .iter()
                .filter(|&&token| token < config.vocab && grammar.names(text.get(token)));
            self.tag_tokens.0 = named.copied().collect();
            check_limit(
                "grammar: special tokens in tags",
                self.tag_tokens.0.len(),
                limits::TAG_TOKENS,
            )?;
        }
        match self.dry.as_mut().filter(|dry| !dry.breaker_strings.is_empty()) {
            Some(dry) => dry.find_breakers(text("dry.breaker_strings")?, config.vocab),
            None => Ok(()),
        }
    }

    /// A stop string that is the name of a special token makes that a stop token.
    pub fn stop_at_named_specials(&mut self, text: &TokenText, vocab: u32) {
        let is_named = |token| self.stop_strings.iter().any(|it| it.as_bytes() == text.get(token));
        let special = text.special_tokens().iter().copied();
        merge(&mut self.stop_tokens, special.filter(|&token| token < vocab && is_named(token)));
    }

    /// Overrides the biases that are there, but lifts no ban.
    #[cfg(feature = "serde")]
    pub fn add_biases(&mut self, biases: impl IntoIterator<Item = (u32, f32)>) {
        let mut biases = super::by_id(biases);
        biases.retain(|token, _| self.bias.get(token) != Some(&f32::NEG_INFINITY));
        self.bias.append(&mut biases);
    }

    /// Mirostat's tau, eta and starting μ.
    pub fn mirostat(&self) -> Option<(f32, f32, Option<f32>)> {
        match self.chain.last() {
            Some(&Stage::Mirostat { tau, eta, mu }) => Some((tau, eta, mu)),
            _ => None,
        }
    }

    /// The μ that mirostat works with, given the one stored after the last token.
    pub fn current_mu(&self, stored: Key) -> Key {
        match self.mirostat() {
            Some((tau, _, mu)) if stored == MU_UNSET => starting_mu(tau, mu),
            _ => stored,
        }
    }

    pub fn validate(&self, vocab: u32) -> Result<()> {
        check_limit("chain", self.chain.len(), limits::STAGES)?;
        self.chain.iter().try_for_each(|stage| stage.validate())?;
        if self.chain.iter().rev().skip(1).any(|stage| matches!(stage, Stage::Mirostat { .. })) {
            return Err(Error::invalid("mirostat", "must be the last stage of the chain"));
        }
        let penalties = self.penalties();
        POSITIVE.check("repetition_penalty", penalties.repetition)?;
        ANY.check("frequency_penalty", penalties.frequency)?;
        ANY.check("presence_penalty", penalties.presence)?;
        check_limit("logit_bias", self.bias.len(), limits::BIASES)?;
        check_tokens("logit_bias", self.bias.keys(), vocab)?;
        for &bias in self.bias.values().filter(|&&bias| bias != f32::NEG_INFINITY) {
            ANY.check("logit_bias", bias)?;
        }
        self.dry.iter().try_for_each(|dry| dry.validate(vocab))?;
        check_tokens("allowed", self.allowed.iter().flatten(), vocab)?;
        check_limit("stop_tokens", self.stop_tokens.len(), limits::STOP_TOKENS)?;
        check_tokens("stop_tokens", &self.stop_tokens, vocab)?;
        check_words("stop_sequences", &self.stop_sequences, limits::STOP_SEQUENCE_TOKENS, vocab)?;
        check_words("bad_words", &self.bad_words, limits::BAD_WORD_TOKENS, vocab)?;
        check_limit("no_repeat_ngram", self.no_repeat_ngram as usize, limits::NGRAM)?;
        self.penalty_decay.iter().try_for_each(|&factor| SHARE.check("penalty_decay", factor))?;
        self.thinking.iter().try_for_each(|thinking| thinking.validate(vocab))?;
        check_limit("forced", self.forced.len(), limits::FORCED)?;
        check_tokens("forced", self.forced.values(), vocab)?;
        check_limit("suppress_first", self.suppress_first.len(), limits::SUPPRESSED_FIRST)?;
        check_tokens("suppress_first", &self.suppress_first, vocab)?;
        self.repetition.validate()?;
        check_limit("pause_after", self.pause_tokens.len(), limits::PAUSE_TOKENS)?;
        check_tokens("pause_after", &self.pause_tokens, vocab)?;
        check_strings("stop_strings", &self.stop_strings)?;
        let bytes = self.stop_strings.iter().map(String::len).sum();
        check_limit("stop_strings: bytes", bytes, limits::STOP_STRING_BYTES)
    }
}

pub(super) fn check_strings(name: &'static str, strings: &[String]) -> Result<()> {
    check_limit(name, strings.len(), limits::STRINGS)?;
    if strings.iter().any(String::is_empty) {
        return Err(Error::invalid(name, "an entry is empty"));
    }
    strings.iter().try_for_each(|string| check_limit(name, string.len(), limits::STRING_BYTES))
}

fn check_words(name: &'static str, words: &[Vec<u32>], limit: u32, vocab: u32) -> Result<()> {
    if words.iter().any(Vec::is_empty) {
        return Err(Error::invalid(name, "an entry is empty"));
    }
    check_limit(name, words.iter().map(Vec::len).sum(), limit)?;
    check_tokens(name, words.iter().flatten(), vocab)
}
