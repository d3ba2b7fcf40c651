//! What a step gives back.

use alloc::vec::Vec;
use core::fmt;

use crate::api::error::Error;
use crate::api::slots::Sequence;
use crate::api::status::Status;

/// A token and its log-probability.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Candidate {
    /// The token's id.
    pub token: u32,
    /// Its natural log-probability.
    pub logprob: f32,
}

/// The log-probabilities of one drawn token's row.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Logprobs {
    /// The drawn token's natural log-probability.
    pub logprob: f32,
    /// Its place in the rank order, from 1.
    pub rank: u32,
    /// The first tokens in rank order.
    pub top: Vec<Candidate>,
}

/// How a row rates a given token.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Score {
    /// The raw log-probability; −inf if the token's logit is −inf or NaN.
    pub logprob: f32,
    /// Whether the token is first in the raw rank order.
    pub is_argmax: bool,
}

/// The result of one [`Draw`](crate::Draw). It is the same, bit for bit, on every sampler.
#[derive(Clone, Debug, Default, PartialEq)]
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
    /// For each token, all that it was drawn from, in rank order, if the draw asks for that.
    pub distributions: Vec<Vec<Candidate>>,
    /// The score that the draw asks for, unless its row was not read or `strict` refused it.
    pub score: Option<Score>,
    /// Why the draw is [`Status::Refused`]. Nothing else is set then, not even the position.
    pub error: Option<Error>,
    pub(crate) origin: Origin,
}

/// Which sequence an outcome is of, and how often that had been rewound. Handles differ from sampler
/// to sampler, so this takes no part in comparing or printing outcomes.
#[derive(Clone, Copy, Default)]
pub(crate) struct Origin {
    pub sequence: Option<Sequence>,
    pub rewinds: u64,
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
