//! The state of a sequence, as the host holds it.

use alloc::format;
use alloc::vec::Vec;
use core::fmt;

use crate::api::{Error, Result, Status, check_limit, check_tokens};
use crate::math::key::Key;
use crate::math::sums::MU_UNSET;

#[derive(Clone, Default, PartialEq)]
pub(crate) struct History {
    /// The prompt, whose ids outside the vocabulary are placeholders, then the generated tokens.
    pub tokens: Vec<u32>,
    /// Mirostat's μ after each generated token, which a rewind returns to.
    pub mus: Vec<Key>,
    pub status: Status,
}

/// A log must not show what users wrote.
impl fmt::Debug for History {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let mut fields = formatter.debug_struct("History");
        fields.field("prompt_len", &self.prompt_len()).field("position", &self.position());
        fields.field("status", &self.status).finish_non_exhaustive()
    }
}

impl History {
    pub fn new(prompt: &[u32]) -> Self {
        Self { tokens: prompt.to_vec(), ..Self::default() }
    }

    pub fn position(&self) -> usize {
        self.mus.len()
    }

    pub fn prompt_len(&self) -> usize {
        self.tokens.len() - self.position()
    }

    pub fn generated(&self) -> &[u32] {
        &self.tokens[self.prompt_len()..]
    }

    pub fn mu(&self) -> Key {
        self.mus.last().copied().unwrap_or(MU_UNSET)
    }

    pub fn push(&mut self, token: u32, mu: Key) {
        self.tokens.push(token);
        self.mus.push(mu);
    }
}

/// Checks generated tokens that are to follow `before` others in a history.
pub(crate) fn check_history(
    name: &'static str,
    before: usize,
    tokens: &[u32],
    vocab: u32,
    max_history: u32,
) -> Result<()> {
    check_length(before + tokens.len(), max_history)?;
    check_tokens(name, tokens, vocab)
}

pub(crate) fn check_length(tokens: usize, max_history: u32) -> Result<()> {
    check_limit("history (Config::max_history)", tokens, max_history)
}

/// Checks that a history can move between two vocabularies.
pub(crate) fn check_same_vocab(here: u32, there: u32) -> Result<()> {
    if here == there {
        return Ok(());
    }
    Err(Error::invalid("vocab", format!("this sampler has {here}, but the sequence has {there}")))
}
