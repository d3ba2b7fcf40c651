//! Where a reasoning model's thoughts lie, and a budget for them.

use alloc::vec::Vec;

use crate::api::{Error, Result, check_limit, check_tokens, limits};

/// The markers of a reasoning model's thoughts, and a budget after which one is ended by force.
///
/// A thought is what follows the last `start` in the history, prompt included, up to its first end
/// or a stop token of the prompt. Stop strings and stop sequences do not match inside one.
///
/// ```
/// # use tokdraw::*;
/// # let mut sampler = CpuSampler::new(Config::new(4))?;
/// # let logits = HostLogits::f32(&[0.5, 2.0, -1.0, 1.5]);
/// // Token 0 opens a thought and token 2 closes it. The prompt has spent the budget of one token.
/// let sequence = sampler.add(Params::greedy().thinking(Thinking::new([0], [2], 1)), &[0, 1])?;
/// assert_eq!(sampler.step(logits, &[sequence])?[0].tokens, [2]);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
pub struct Thinking {
    pub(crate) start: Vec<u32>,
    pub(crate) end: Vec<u32>,
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub(crate) budget: Option<u32>,
    #[cfg_attr(feature = "serde", serde(default, skip_serializing_if = "Vec::is_empty"))]
    pub(crate) other_ends: Vec<Vec<u32>>,
    #[cfg_attr(feature = "serde", serde(default, skip_serializing_if = "Vec::is_empty"))]
    pub(crate) closing: Vec<u32>,
}

impl Thinking {
    /// [`markers`](Self::markers) with a [`budget`](Self::budget).
    pub fn new(start: impl Into<Vec<u32>>, end: impl Into<Vec<u32>>, budget: u32) -> Self {
        Self::markers(start, end).budget(budget)
    }

    /// Only tells where thoughts lie.
    pub fn markers(start: impl Into<Vec<u32>>, end: impl Into<Vec<u32>>) -> Self {
        let (budget, other_ends, closing) = Default::default();
        Self { start: start.into(), end: end.into(), budget, other_ends, closing }
    }

    /// Once a thought has so many tokens, its closing and its end are forced, a token a step.
    #[must_use]
    pub fn budget(self, tokens: u32) -> Self {
        Self { budget: Some(tokens).filter(|&tokens| tokens < u32::MAX), ..self }
    }

    /// Tokens to force before the end, when the budget is spent.
    #[must_use]
    pub fn closing(self, tokens: impl Into<Vec<u32>>) -> Self {
        Self { closing: tokens.into(), ..self }
    }

    /// Runs of tokens that also close a thought, as the opening of a tool call does. They belong to
    /// the answer, and are never forced.
    #[must_use]
    pub fn other_ends(self, ends: impl IntoIterator<Item: Into<Vec<u32>>>) -> Self {
        Self { other_ends: ends.into_iter().map(Into::into).collect(), ..self }
    }

    /// The start, the end, and then the other ends.
    pub(crate) fn all_markers(&self) -> impl Iterator<Item = &Vec<u32>> + Clone {
        [&self.start, &self.end].into_iter().chain(&self.other_ends)
    }

    /// The token to force after an open thought, and whether the thought has begun what is forced.
    pub(crate) fn forced_after(&self, thought: &[u32]) -> Option<(u32, bool)> {
        let past_budget = thought.get(self.budget? as usize..)?;
        // The model may have begun the end by itself, but a closing is said in full.
        let seen = if self.closing.is_empty() { thought } else { past_budget };
        let ending = [&self.closing[..], &self.end].concat();
        let begun = (0..ending.len()).rfind(|&length| seen.ends_with(&ending[..length]))?;
        Some((ending[begun], begun > 0))
    }

    pub(crate) fn validate(&self, vocab: u32) -> Result<()> {
        if self.all_markers().any(Vec::is_empty) {
            return Err(Error::invalid("thinking", "the start and each end need a token"));
        }
        check_limit("thinking.other_ends", self.other_ends.len(), limits::OTHER_ENDS)?;
        check_limit("thinking.closing", self.closing.len(), limits::CLOSING_TOKENS)?;
        check_limit("thinking", self.all_markers().map(Vec::len).sum(), limits::THINKING_TOKENS)?;
        check_tokens("thinking", self.all_markers().flatten().chain(&self.closing), vocab)
    }
}
