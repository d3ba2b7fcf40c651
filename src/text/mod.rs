//! A sequence's text: where thoughts and stop strings lie in it, where it stands in its grammar, and its stream to a client.

pub(crate) mod answer;
pub(crate) mod index;
pub(crate) mod stream;
pub(crate) mod tail;
pub(crate) mod thought;

use crate::api::TokenText;
use crate::params::Settings;

/// The most tokens for which a spent thinking budget waits for the end of a character.
pub(crate) const CHARACTER_WAIT: usize = 3;

/// The text of a vocabulary's tokens as one request sees it.
#[derive(Clone, Copy)]
pub(crate) struct Visible<'a> {
    pub text: &'a TokenText,
    pub vocab: u32,
    pub shows_special: bool,
}

impl<'a> Visible<'a> {
    pub fn new(text: &'a TokenText, vocab: u32, settings: &Settings) -> Self {
        Self { text, vocab, shows_special: settings.shows_special_tokens }
    }

    /// Empty for a placeholder too.
    pub fn get(self, token: u32) -> &'a [u8] {
        let is_hidden = token >= self.vocab || (!self.shows_special && self.text.is_special(token));
        if is_hidden { &[] } else { self.text.get(token) }
    }

    /// The bytes of these tokens, from the last to the first.
    pub fn backwards(self, tokens: &'a [u32]) -> impl Iterator<Item = u8> + 'a {
        tokens.iter().rev().flat_map(move |&token| self.get(token).iter().rev().copied())
    }
}

/// How many of these last bytes of a text, the latest first, begin a UTF-8 character that lacks its end.
pub(crate) fn unfinished_bytes(backwards: impl Iterator<Item = u8>) -> usize {
    let lead = backwards.take(3).zip(1..).find(|(byte, _)| byte.leading_ones() != 1);
    lead.filter(|&(byte, count)| byte.leading_ones() > count).map_or(0, |(_, count)| count as usize)
}
