//! The bytes of every token.

use alloc::sync::Arc;
use alloc::vec;
use alloc::vec::Vec;
use core::fmt;

use crate::api::{Error, Result, check_limit, limits};

/// The most bytes that [`TokenText::spell`] takes.
const LONGEST_SPELT: u32 = 4096;

/// The bytes of every token, for stop strings, DRY's breaker strings and a stream of text.
///
/// Give it to [`Config::token_text`](crate::Config::token_text). Clones share the bytes.
///
/// ```
/// # use tokdraw::*;
/// let config = Config::new(2).token_text(TokenText::new(["Hi", ". "])?);
/// let mut sampler = CpuSampler::new(config)?;
/// let sequence = sampler.add(Params::greedy().stop_strings(["."]), &[])?;
/// let outcome = &sampler.step(HostLogits::f32(&[0.0, 1.0]), &[sequence])?[0];
/// assert_eq!((outcome.status, outcome.trim), (Status::Stop, Some(2)));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct TokenText {
    bytes: Arc<[u8]>,
    /// Where each token starts, and where the last one ends.
    offsets: Arc<[u32]>,
    /// Sorted.
    special: Arc<[u32]>,
    /// The bytes of each token at the very start of a text, if any differ there.
    pub(crate) openings: Option<Arc<Self>>,
}

impl TokenText {
    /// From each token's bytes, in the order of their ids. Ids past the last have none.
    ///
    /// # Errors
    ///
    /// [`Error::Limit`](crate::Error::Limit) if the tokens or their bytes are too many.
    pub fn new(tokens: impl IntoIterator<Item: AsRef<[u8]>>) -> Result<Self> {
        let (mut bytes, mut offsets) = (Vec::new(), vec![0]);
        for token in tokens {
            let token = token.as_ref();
            check_limit("token_text: tokens", offsets.len(), limits::VOCAB)?;
            check_limit("token_text: bytes of a token", token.len(), limits::TOKEN_BYTES)?;
            check_limit("token_text: bytes", bytes.len() + token.len(), limits::TEXT_BYTES)?;
            bytes.extend(token);
            offsets.push(bytes.len() as u32);
        }
        Ok(Self {
            bytes: bytes.into(),
            offsets: offsets.into(),
            special: [].into(),
            openings: None,
        })
    }

    /// Makes these tokens special, as a chat template's are. Their bytes are their names, which
    /// [a request skips](crate::Params::skip_special_tokens) unless it says otherwise.
    #[must_use]
    pub fn special(self, tokens: impl IntoIterator<Item = u32>) -> Self {
        let mut special = Vec::from_iter(tokens);
        special.sort_unstable();
        Self { special: special.into(), ..self }
    }

    /// From the bytes of a `tokenizer.json`, or of a vocabulary of Ai00's for RWKV.
    ///
    /// # Errors
    ///
    /// [`Error::Invalid`] for any other file or a decoder that it cannot follow, and those of
    /// [`new`](Self::new).
    #[cfg(feature = "tokenizer")]
    pub fn from_tokenizer_json(json: &[u8]) -> Result<Self> {
        super::tokenizer::read(&encoding_rs::UTF_8.decode(json).0)
    }

    /// From llguidance's token list.
    ///
    /// # Errors
    ///
    /// Those of [`new`](Self::new).
    #[cfg(feature = "tokenizer")]
    pub fn from_toktrie(trie: &toktrie::TokTrie) -> Result<Self> {
        // llguidance puts a mark before the name of a special token.
        let name = |token| match trie.token(token) {
            [toktrie::TokTrie::SPECIAL_TOKEN_MARKER, name @ ..] if !name.is_empty() => Some(name),
            _ => None,
        };
        let ids = 0..trie.vocab_size() as u32;
        let text = Self::new(ids.clone().map(|token| name(token).unwrap_or(trie.token(token))))?;
        Ok(text.special(ids.filter(|&token| name(token).is_some())))
    }

    /// The number of tokens that it was given.
    pub fn tokens(&self) -> u32 {
        self.offsets.len() as u32 - 1
    }

    /// The bytes of one token.
    pub fn get(&self, token: u32) -> &[u8] {
        &self.bytes[self.offset(token) as usize..self.offset(token.saturating_add(1)) as usize]
    }

    /// Whether a token is [special](Self::special).
    pub fn is_special(&self, token: u32) -> bool {
        self.special.binary_search(&token).is_ok()
    }

    /// The tokens that spell a text of up to 4,096 bytes, each as long as it can be. That suits markers
    /// such as `</think>`. For prose, the model's own tokenizer may choose others.
    ///
    /// ```
    /// # use tokdraw::*;
    /// assert_eq!(TokenText::new(["a", "b", "ab"])?.spell("aab")?, [0, 2]);
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::Invalid`] if no tokens spell it, and [`Error::Limit`] if it is too long.
    pub fn spell(&self, text: impl AsRef<[u8]>) -> Result<Vec<u32>> {
        let text = text.as_ref();
        check_limit("bytes to spell", text.len(), LONGEST_SPELT)?;
        // Of tokens with the same bytes the last counts, since single bytes and their like come first.
        let occurs = |&token: &u32| memchr::memmem::find(text, self.get(token)).is_some();
        let mut ids = Vec::from_iter((0..self.tokens()).filter(occurs));
        ids.sort_unstable_by_key(|&token| (self.get(token), !token));
        let id_of = |bytes: &[u8]| {
            let first = ids.get(ids.partition_point(|&token| self.get(token) < bytes));
            first.copied().filter(|&token| self.get(token) == bytes)
        };
        let longest = ids.iter().map(|&token| self.get(token).len()).max().unwrap_or(0);
        // From each byte: the longest token after which the rest can be spelt too.
        let mut firsts = vec![None; text.len()];
        for start in (0..text.len()).rev() {
            let ends = (start + 1..=text.len().min(start + longest)).rev();
            let mut ends = ends.filter(|&end| firsts.get(end).is_none_or(Option::is_some));
            firsts[start] = ends.find_map(|end| Some((id_of(&text[start..end])?, end)));
        }
        let (mut tokens, mut start) = (Vec::new(), 0);
        while let Some(first) = firsts.get(start) {
            let (token, end) = first.ok_or_else(|| Error::invalid("text", "no tokens spell it"))?;
            tokens.push(token);
            start = end;
        }
        Ok(tokens)
    }

    pub(crate) fn special_tokens(&self) -> &[u32] {
        &self.special
    }

    pub(crate) fn offset(&self, token: u32) -> u32 {
        self.offsets[token.min(self.tokens()) as usize]
    }

    /// The bytes of all ids below `vocab`.
    pub(crate) fn bytes_below(&self, vocab: u32) -> &[u8] {
        &self.bytes[..self.offset(vocab) as usize]
    }

    /// The ids below `vocab` whose bytes contain `part`, which is not empty.
    pub(crate) fn containing(&self, part: &[u8], vocab: u32) -> Vec<u32> {
        let (finder, all) = (memchr::memmem::Finder::new(part), self.bytes_below(vocab));
        let (mut tokens, mut start) = (Vec::new(), 0);
        while let Some(found) = finder.find(&all[start..]).map(|at| start + at) {
            let next = self.offsets.partition_point(|&offset| offset as usize <= found);
            start = self.offsets[next] as usize;
            if found + part.len() <= start {
                tokens.push(next as u32 - 1);
            }
        }
        tokens
    }
}

impl fmt::Debug for TokenText {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("TokenText").field("tokens", &self.tokens()).finish_non_exhaustive()
    }
}
