//! A budget for a reasoning model's thoughts.

use alloc::vec::Vec;

use crate::api::{Error, Result, check_limit, check_tokens, limits};

/// Forces a thought to end once it has spent its budget.
///
/// A thought is what follows the last `start` in the history, prompt included, while it holds no
/// `end`.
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
    pub(crate) budget: u32,
}

impl Thinking {
    /// Once a thought has `budget` tokens, the rest of `end` is forced, a token a step.
    pub fn new(start: impl Into<Vec<u32>>, end: impl Into<Vec<u32>>, budget: u32) -> Self {
        Self { start: start.into(), end: end.into(), budget }
    }

    /// The token to force after an open thought.
    pub(crate) fn forced_after(&self, thought: &[u32]) -> Option<u32> {
        let begun = || (0..self.end.len()).rfind(|&length| thought.ends_with(&self.end[..length]));
        (thought.len() >= self.budget as usize).then(begun)?.map(|length| self.end[length])
    }

    pub(crate) fn validate(&self, vocab: u32) -> Result<()> {
        if self.start.is_empty() || self.end.is_empty() {
            return Err(Error::invalid("thinking", "start and end each need a token"));
        }
        check_limit("thinking", self.start.len() + self.end.len(), limits::THINKING_TOKENS)?;
        check_tokens("thinking", self.start.iter().chain(&self.end), vocab)
    }
}
