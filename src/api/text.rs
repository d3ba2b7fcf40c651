//! The bytes of every token.

use alloc::sync::Arc;
use alloc::vec;
use alloc::vec::Vec;
use core::fmt;

use crate::api::error::{Result, check_limit};
use crate::api::limits;

/// The bytes of every token, which stop strings and DRY's breaker strings are matched against.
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
        Ok(Self { bytes: bytes.into(), offsets: offsets.into() })
    }

    /// From the bytes of a `tokenizer.json`, for byte-level BPE or SentencePiece with byte fallback.
    /// A special token's text is its name.
    ///
    /// # Errors
    ///
    /// [`Error::Invalid`](crate::Error::Invalid) for any other file, and those of [`new`](Self::new).
    #[cfg(feature = "tokenizer")]
    pub fn from_tokenizer_json(json: &[u8]) -> Result<Self> {
        let json = encoding_rs::UTF_8.decode(json).0;
        let tokenizer = toktrie_hf_tokenizers::ByteTokenizer::from_json_bytes(json.as_bytes())
            .map_err(|cause| crate::Error::invalid("tokenizer", alloc::format!("{cause}")))?;
        Self::new(tokenizer.token_bytes().iter().map(|bytes| unmarked(bytes)))
    }

    /// From llguidance's token list. A special token's text is its name.
    ///
    /// # Errors
    ///
    /// Those of [`new`](Self::new).
    #[cfg(feature = "tokenizer")]
    pub fn from_toktrie(trie: &toktrie::TokTrie) -> Result<Self> {
        Self::new((0..trie.vocab_size() as u32).map(|token| unmarked(trie.token(token))))
    }

    /// The number of tokens that it was given.
    pub fn tokens(&self) -> u32 {
        self.offsets.len() as u32 - 1
    }

    /// The bytes of one token.
    pub fn get(&self, token: u32) -> &[u8] {
        &self.bytes[self.offset(token) as usize..self.offset(token.saturating_add(1)) as usize]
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

/// llguidance puts a mark before the name of a special token.
#[cfg(feature = "tokenizer")]
fn unmarked(bytes: &[u8]) -> &[u8] {
    match bytes {
        [toktrie::TokTrie::SPECIAL_TOKEN_MARKER, name @ ..] if !name.is_empty() => name,
        _ => bytes,
    }
}

impl fmt::Debug for TokenText {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("TokenText").field("tokens", &self.tokens()).finish_non_exhaustive()
    }
}
