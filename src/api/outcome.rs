//! What a step gives back.

use alloc::vec::Vec;

/// Where a sequence, or a row, stands. The discriminants are the codes in a `statuses` buffer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[repr(u32)]
pub enum Status {
    /// The sequence goes on.
    #[default]
    Running = 0,
    /// Ended by a stop token or a stop sequence.
    Stop = 1,
    /// Ended by `max_tokens`.
    Length = 2,
    /// Ended because every token was masked.
    AllMasked = 3,
    /// Ended by a NaN or +inf logit under `strict`.
    NonFinite = 4,
    /// Ended because its history has no room for another token.
    HistoryFull = 5,
    /// A row index, draft or target in a device buffer was out of range. The step left the
    /// sequence as it was, and it goes on.
    InvalidId = 6,
    /// A draft row after the output's end. Only a `statuses` buffer holds this.
    Skipped = 7,
}

impl Status {
    /// The bits of a status word that hold the code.
    pub const CODE_BITS: u32 = 0xff;
    /// Set in a status word when the row drew a token.
    pub const DREW_BIT: u32 = 1 << 8;
    /// Set in a status word when the row held NaN or +inf.
    pub const NON_FINITE_BIT: u32 = 1 << 9;

    pub(crate) const ALL: [Self; 8] = [
        Self::Running,
        Self::Stop,
        Self::Length,
        Self::AllMasked,
        Self::NonFinite,
        Self::HistoryFull,
        Self::InvalidId,
        Self::Skipped,
    ];

    /// The status in a word of a `statuses` buffer.
    pub fn from_word(word: u32) -> Option<Self> {
        Self::ALL.get((word & Self::CODE_BITS) as usize).copied()
    }

    /// Whether the sequence draws nothing more.
    pub fn has_ended(self) -> bool {
        !matches!(self, Self::Running | Self::InvalidId | Self::Skipped)
    }
}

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
}

impl Outcome {
    /// The last token of the output: the input of the next forward pass.
    pub fn token(&self) -> Option<u32> {
        self.tokens.last().copied()
    }
}
