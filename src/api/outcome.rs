//! What a step gives back.

use alloc::vec::Vec;
use core::fmt;

use crate::api::error::Error;
use crate::api::slots::Sequence;
use crate::api::status::Status;

/// A token and its log-probability.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Candidate {
    /// The token's id.
    pub token: u32,
    /// Its natural log-probability.
    #[cfg_attr(feature = "serde", serde(with = "crate::api::real_number"))]
    pub logprob: f32,
}

/// The log-probabilities of one drawn token's row.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Logprobs {
    /// The drawn token's natural log-probability.
    #[cfg_attr(feature = "serde", serde(with = "crate::api::real_number"))]
    pub logprob: f32,
    /// Its place in the rank order, from 1. A forced token that the row lacks comes after all others.
    pub rank: u32,
    /// The first tokens in rank order.
    pub top: Vec<Candidate>,
}

/// How a row rates a given token.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Score {
    /// The raw log-probability; −inf if the token's logit is −inf or NaN.
    #[cfg_attr(feature = "serde", serde(with = "crate::api::real_number"))]
    pub logprob: f32,
    /// Whether the token is first in the raw rank order.
    pub is_argmax: bool,
    /// Its place in that order, from 1, if the draw asks for that and the token has one.
    pub rank: Option<u32>,
}

/// The result of one [`Draw`](crate::Draw). It is the same, bit for bit, on every sampler.
///
/// ```
/// # use tokdraw::*;
/// # let mut sampler = CpuSampler::new(Config::new(4))?;
/// # let logits = HostLogits::f32(&[0.5, 2.0, -1.0, 1.5]);
/// let sequence = sampler.add(Params::greedy().stop_tokens([1]), &[])?;
/// let outcome = &sampler.step(logits, &[sequence])?[0];
/// assert_eq!((outcome.token(), outcome.status, outcome.position), (Some(1), Status::Stop, 1));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(default))]
#[non_exhaustive]
pub struct Outcome {
    /// The tokens that joined the history: one, none, or more with drafts.
    pub tokens: Vec<u32>,
    /// Where the sequence stands after the step.
    pub status: Status,
    /// The number of tokens generated so far.
    pub position: u32,
    /// Whether the step read NaN or +inf.
    pub non_finite: bool,
    /// The lowest index of such a logit, in the step that ends as [`Status::NonFinite`].
    pub bad_index: Option<u32>,
    /// Mirostat's μ after the step.
    pub mu: Option<f32>,
    /// One entry a token, if the parameters ask for log-probabilities.
    pub logprobs: Vec<Logprobs>,
    /// For each token, whether it is part of a thought or of its markers, if the parameters have
    /// [`Thinking`](crate::Thinking).
    pub in_thought: Vec<bool>,
    /// For each token, the entropy in nats of what it was drawn from, if the parameters ask for that.
    pub entropies: Vec<f32>,
    /// For each token, all that it was drawn from, in rank order, if the draw asks for that.
    pub distributions: Vec<Vec<Candidate>>,
    /// The score that the draw asks for, unless its row was not read or `strict` refused it.
    pub score: Option<Score>,
    /// The first tokens of the raw row, for a [`ranked`](crate::Draw::ranked) score.
    pub top: Vec<Candidate>,
    /// One for each of the draw's [`scores`](crate::Draw::scores), whenever `score` would be set.
    pub scores: Vec<Score>,
    /// The drafts that hold all of `tokens` but the last, by their index. Their KV entries stay.
    pub path: Vec<u32>,
    /// What each row of a [`propose`](crate::Draw::propose) lists, the best first.
    pub proposals: Vec<Vec<u32>>,
    /// In the step that a stop string ends: the bytes from its start to the end of the text.
    pub trim: Option<u32>,
    /// In that step: the index of the stop string.
    pub matched: Option<u32>,
    /// Unless the sequence has ended: the last bytes of its text that could still begin a stop
    /// string, and that a stream should hold back.
    pub held: u32,
    /// Why the draw is [`Status::Refused`]. Only `position` and `held` are set beside it.
    /// Through serde only its message survives.
    #[cfg_attr(feature = "serde", serde(with = "message"))]
    pub error: Option<Error>,
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(crate) origin: Origin,
}

#[cfg(feature = "serde")]
mod message {
    use alloc::string::{String, ToString};

    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use super::Error;

    pub fn serialize<S: Serializer>(error: &Option<Error>, to: S) -> Result<S::Ok, S::Error> {
        error.as_ref().map(Error::to_string).serialize(to)
    }

    pub fn deserialize<'a, D: Deserializer<'a>>(from: D) -> Result<Option<Error>, D::Error> {
        Ok(Option::<String>::deserialize(from)?.map(|message| Error::Stored { message }))
    }
}

/// Which sequence an outcome is of, and how often that had been rewound. Handles differ from sampler
/// to sampler, so this takes no part in comparing or printing outcomes.
#[derive(Clone, Copy, Default)]
pub(crate) struct Origin {
    pub sequence: Option<Sequence>,
    pub rewinds: u64,
    /// Differs from turn to turn.
    pub turn: usize,
    pub resumes: u32,
}

impl PartialEq for Origin {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl fmt::Debug for Origin {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("..")
    }
}

impl Outcome {
    /// The draw's sequence, unless it only scored. `==` ignores it, since each sampler has its own
    /// handles. [`is_stale`](crate::TokenSampler::is_stale) tells whether it was rewound since.
    pub fn sequence(&self) -> Option<Sequence> {
        self.origin.sequence
    }

    pub(crate) fn refused(origin: Origin, error: Error) -> Self {
        Self { status: Status::Refused, error: Some(error), origin, ..Self::default() }
    }

    /// The last token of the output: the input of the next forward pass.
    pub fn token(&self) -> Option<u32> {
        self.tokens.last().copied()
    }
}
