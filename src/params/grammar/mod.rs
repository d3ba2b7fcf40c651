//! What a sequence's answer must look like.

use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::cmp::Ordering;
use core::fmt;

use tokdraw_grammar::automaton::Automaton;

use crate::api::Result;

#[cfg(feature = "grammar")]
mod compile;
#[cfg(feature = "grammar")]
pub use compile::Tag;

/// A language for a sequence's answer: a JSON schema, a regex, a choice, or tags around schemas.
///
/// It is compiled when it is made, for any tokenizer. Clones share the result, and so do the sequences
/// of a sampler that have equal grammars. The sampler needs [`Config::token_text`](crate::Config::token_text).
///
/// ```
/// # use tokdraw::*;
/// # #[cfg(feature = "grammar")] {
/// let config = Config::new(3).token_text(TokenText::new(["maybe", "no", "yes"])?);
/// let mut sampler = CpuSampler::new(config)?;
/// let sequence = sampler.add(Params::greedy().grammar(Grammar::choice(["yes", "no"])?), &[])?;
/// let outcome = &sampler.step(HostLogits::f32(&[9.0, 2.0, 1.0]), &[sequence])?[0];
/// assert_eq!((outcome.token(), outcome.status), (Some(1), Status::Stop));
/// # }
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone)]
pub struct Grammar(Arc<Compiled>, Possible);

/// Without the feature the type has no value, so none of the code for grammars ends up in a program.
#[cfg(feature = "grammar")]
type Possible = ();
#[cfg(not(feature = "grammar"))]
type Possible = core::convert::Infallible;

struct Compiled {
    source: String,
    words: Vec<u32>,
    tag_texts: Vec<String>,
}

impl Grammar {
    /// From the JSON of a request file's `grammar`, such as `{"regex": "[0-9]+"}`.
    ///
    /// # Errors
    ///
    /// [`Error::Invalid`](crate::Error::Invalid) names the path of what is malformed, not enforced or too
    /// large. Without the `grammar` feature, every call fails so.
    pub fn from_json(json: &str) -> Result<Self> {
        #[cfg(feature = "grammar")]
        return compile::shared(json).map(|compiled| Self(compiled, ()));
        #[cfg(not(feature = "grammar"))]
        Err(crate::api::Error::invalid(
            "grammar",
            alloc::format!("{json:.40} needs the feature grammar"),
        ))
    }

    /// What [`from_json`](Self::from_json) reads.
    pub fn as_json(&self) -> &str {
        &self.0.source
    }

    /// The words that it takes of [`Config::list_pool`](crate::Config::list_pool), once for all its sequences.
    pub fn words(&self) -> u32 {
        self.0.words.len() as u32
    }

    pub(crate) fn automaton(&self) -> Automaton<'_> {
        Automaton(&self.0.words)
    }

    pub(crate) fn has_tags(&self) -> bool {
        !self.0.tag_texts.is_empty()
    }

    /// Whether a special token with this name is part of a tag.
    pub(crate) fn names(&self, name: &[u8]) -> bool {
        let holds = |text: &String| memchr::memmem::find(text.as_bytes(), name).is_some();
        !name.is_empty() && self.0.tag_texts.iter().any(holds)
    }
}

impl Ord for Grammar {
    fn cmp(&self, other: &Self) -> Ordering {
        if Arc::ptr_eq(&self.0, &other.0) {
            Ordering::Equal
        } else {
            self.as_json().cmp(other.as_json())
        }
    }
}

impl PartialOrd for Grammar {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Grammar {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Grammar {}

/// A log must not show what users wrote.
impl fmt::Debug for Grammar {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("Grammar").field("words", &self.words()).finish_non_exhaustive()
    }
}
