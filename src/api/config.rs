//! The sizes that a sampler is built for.

use crate::api::error::{Error, Result, check_limit};
use crate::api::limits;
use crate::api::text::TokenText;

/// The sizes that a sampler is built for. On a GPU they fix its memory.
///
/// The CPU samplers use the heap, and heed only the vocabulary, `max_sequences`, `max_rows`,
/// `max_history` and `token_text`.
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
    pub(crate) max_in_flight: u32,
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
            max_in_flight: 64,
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

    /// Tokens of history in all sequences together, handed out in pages of 256. Forks share theirs.
    ///
    /// It also sizes the running counts of penalties, DRY and bans. A sequence whose counts find no
    /// room has its history counted afresh at each step.
    ///
    /// Default: `max_history`, plus 4,096 a sequence, up to 8,388,608 or what the device can bind.
    #[must_use]
    pub fn history_pool(self, tokens: u32) -> Self {
        Self { history_pool: Some(tokens), ..self }
    }

    /// 32-bit words for the lists of all sequences' parameters: biases, stops, masks and so on.
    ///
    /// Default: 262,144, plus a mask and 1,024 words a sequence, up to 8,388,608. It shrinks
    /// with the history's default where the device cannot bind both.
    #[must_use]
    pub fn list_pool(self, words: u32) -> Self {
        Self { list_pool: Some(words), ..self }
    }

    /// Tokens that one step can list in log-probabilities and distributions.
    ///
    /// Default: two whole rows, plus 1,024 a sequence, up to 2,097,152.
    #[must_use]
    pub fn max_reported(self, tokens: u32) -> Self {
        Self { max_reported: Some(tokens), ..self }
    }

    /// Steps recorded and not yet finished. Default: 64.
    #[must_use]
    pub fn max_in_flight(self, max_in_flight: u32) -> Self {
        Self { max_in_flight, ..self }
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

    /// A CPU sampler's, for any one sequence of this one's.
    #[cfg(all(feature = "gpu", feature = "serde", not(target_family = "wasm")))]
    pub(crate) fn alone(&self) -> Self {
        Self { text: self.text.clone(), ..Self::new(self.vocab).max_sequences(1) }
    }

    /// For a sampler that only serves to make siblings.
    #[cfg(all(feature = "gpu", feature = "serde", not(target_family = "wasm")))]
    pub(crate) fn smallest() -> Self {
        Self::new(1).max_sequences(1).max_rows(1).max_history(1).list_pool(1)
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
