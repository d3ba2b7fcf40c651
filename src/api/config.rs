//! The sizes that a sampler is built for.

use crate::api::TokenText;
use crate::api::error::{Error, Result, check_limit};
use crate::api::limits;

/// The most that a sampler takes on. Its memory starts small, and grows with what it is given.
///
/// With the same `Config`, the CPU and GPU samplers accept the same requests.
///
/// ```
/// # use tokdraw::*;
/// let config = Config::new(128_256).max_sequences(256).max_history(8192);
/// assert_eq!(CpuSampler::new(config)?.room().sequences, 256);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug)]
#[cfg_attr(not(feature = "gpu"), allow(dead_code))]
pub struct Config {
    pub(crate) vocab: u32,
    pub(crate) max_sequences: u32,
    pub(crate) max_history: u32,
    pub(crate) max_rows: Option<u32>,
    pub(crate) history_pool: Option<u32>,
    pub(crate) list_pool: Option<u32>,
    pub(crate) max_reported: Option<u32>,
    pub(crate) max_stages: u32,
    pub(crate) max_logprobs: u32,
    pub(crate) max_in_flight: u32,
    pub(crate) multiprocessors: Option<u32>,
    pub(crate) text: Option<TokenText>,
}

impl Config {
    /// A configuration for rows of `vocab` logits.
    pub fn new(vocab: u32) -> Self {
        Self {
            vocab,
            max_sequences: 64,
            max_history: limits::HISTORY,
            max_rows: None,
            history_pool: None,
            list_pool: None,
            max_reported: None,
            max_stages: limits::STAGES,
            max_logprobs: limits::VOCAB,
            max_in_flight: 64,
            multiprocessors: None,
            text: None,
        }
    }

    /// Sequences alive at once. Default: 64.
    #[must_use]
    pub fn max_sequences(self, max_sequences: u32) -> Self {
        Self { max_sequences, ..self }
    }

    /// Rows of logits in one step, draft rows included. Default: 4,096, or `max_sequences` if more.
    #[must_use]
    pub fn max_rows(self, rows: u32) -> Self {
        Self { max_rows: Some(rows), ..self }
    }

    /// Tokens of history in one sequence, prompt included. Default: [`limits::HISTORY`].
    #[must_use]
    pub fn max_history(self, max_history: u32) -> Self {
        Self { max_history, ..self }
    }

    /// Caps the tokens of history in all sequences together, counted in pages of 256. Forks share
    /// their prompt's.
    ///
    /// Under a cap, only [`admit`](crate::TokenSampler::admit) sets room aside for the output.
    /// Without one, `add` does too, from 16,777,216 tokens.
    #[must_use]
    pub fn history_pool(self, tokens: u32) -> Self {
        Self { history_pool: Some(tokens), ..self }
    }

    /// Caps the 32-bit words in the lists of all sequences' parameters: biases, stops, masks and so
    /// on.
    ///
    /// Default: at least 8 million, of which some are kept for each slot.
    #[must_use]
    pub fn list_pool(self, words: u32) -> Self {
        Self { list_pool: Some(words), ..self }
    }

    /// Caps the tokens that one step lists in log-probabilities and distributions. A sequence sets
    /// aside those of its own log-probabilities.
    ///
    /// Default: 8,388,608, of which 32 are kept for each slot.
    #[must_use]
    pub fn max_reported(self, tokens: u32) -> Self {
        Self { max_reported: Some(tokens), ..self }
    }

    /// Stages in one request's chain, each of which can slow the whole step. Default:
    /// [`limits::STAGES`].
    #[must_use]
    pub fn max_stages(self, max_stages: u32) -> Self {
        Self { max_stages, ..self }
    }

    /// Tokens that one request's log-probabilities list for each of its own. Default: all.
    #[must_use]
    pub fn max_logprobs(self, max_logprobs: u32) -> Self {
        Self { max_logprobs, ..self }
    }

    /// Steps recorded and not yet finished. Default: 64.
    #[must_use]
    pub fn max_in_flight(self, max_in_flight: u32) -> Self {
        Self { max_in_flight, ..self }
    }

    /// The GPU's multiprocessors, compute units or cores, by which a small batch splits its rows. It
    /// changes no result. Default: 16 on an integrated GPU, and else 128.
    #[must_use]
    pub fn multiprocessors(self, count: u32) -> Self {
        Self { multiprocessors: Some(count), ..self }
    }

    /// The bytes of every token, which stop strings and breaker strings need. A GPU keeps a copy.
    #[must_use]
    pub fn token_text(self, text: TokenText) -> Self {
        Self { text: Some(text), ..self }
    }

    /// The size of the vocabulary.
    pub fn vocab(&self) -> u32 {
        self.vocab
    }

    /// What [`token_text`](Self::token_text) was given.
    pub fn get_token_text(&self) -> Option<&TokenText> {
        self.text.as_ref()
    }

    /// A CPU sampler's, for any one sequence of this one's.
    #[cfg(all(feature = "gpu", feature = "serde", not(target_family = "wasm")))]
    pub(crate) fn alone(&self) -> Self {
        Self { text: self.text.clone(), ..Self::new(self.vocab).max_sequences(1) }
    }

    /// For a sampler that only serves to make siblings.
    #[cfg(all(feature = "gpu", feature = "serde", not(target_family = "wasm")))]
    pub(crate) fn smallest() -> Self {
        Self::new(1).max_sequences(1).max_rows(1).max_history(1)
    }

    pub(crate) fn rows(&self) -> u32 {
        self.max_rows.unwrap_or(self.max_sequences.max(4096))
    }

    pub(crate) fn validate(&self) -> Result<()> {
        for (name, size, limit) in [
            ("vocab", self.vocab, limits::VOCAB),
            ("max_sequences", self.max_sequences, limits::SEQUENCES),
            ("max_rows", self.rows(), limits::ROWS),
            ("max_history", self.max_history, limits::HISTORY),
            ("max_in_flight", self.max_in_flight, u32::MAX),
        ] {
            if size == 0 {
                return Err(Error::invalid(name, "must be at least 1"));
            }
            check_limit(name, size as usize, limit)?;
        }
        Ok(())
    }
}
