//! Where a sequence stands, and the status words of device buffers.

/// Where a sequence, or a row, stands. The discriminants are the codes in a `statuses` buffer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
#[repr(u32)]
pub enum Status {
    /// The sequence goes on.
    #[default]
    Running = 0,
    /// Ended by a stop token, a stop sequence or a stop string.
    Stop = 1,
    /// Ended by `max_tokens`.
    Length = 2,
    /// Ended because every token was masked.
    AllMasked = 3,
    /// Ended by a NaN or +inf logit under `strict`.
    NonFinite = 4,
    /// Ended because its history has no room for another token.
    HistoryFull = 5,
    /// A row index, draft, parent or target in a device buffer was out of range. The step left the
    /// sequence as it was, and it goes on.
    InvalidId = 6,
    /// A draft row that the output did not reach. Only a `statuses` buffer holds this.
    Skipped = 7,
    /// The draw was at fault, and asked to be [skipped](crate::Draw::skip_on_error) if so. The step
    /// left the sequence as it was, and it goes on.
    Refused = 8,
    /// Ended because its last tokens repeat a pattern: see [`Repetition`](crate::Repetition).
    Repetition = 9,
    /// It has drawn a token to [pause after](crate::Params::pause_after), and draws nothing until it
    /// is [resumed](crate::TokenSampler::resume).
    Paused = 10,
}

impl Status {
    /// The bits of a status word that hold the code.
    pub const CODE_BITS: u32 = 0xff;
    /// Set in a status word when the row drew a token.
    pub const DREW_BIT: u32 = 1 << 8;
    /// Set in a status word when the row held NaN or +inf.
    pub const NON_FINITE_BIT: u32 = 1 << 9;
    /// Set in a status word when the row's token is part of a thought.
    pub const THOUGHT_BIT: u32 = 1 << 13;

    pub(crate) const ALL: [Self; 11] = [
        Self::Running,
        Self::Stop,
        Self::Length,
        Self::AllMasked,
        Self::NonFinite,
        Self::HistoryFull,
        Self::InvalidId,
        Self::Skipped,
        Self::Refused,
        Self::Repetition,
        Self::Paused,
    ];

    /// The status in a word of a `statuses` buffer.
    pub fn from_word(word: u32) -> Option<Self> {
        Self::ALL.get((word & Self::CODE_BITS) as usize).copied()
    }

    /// Whether the sequence draws nothing more. A paused one has not ended.
    pub fn has_ended(self) -> bool {
        self.is_inert() && self != Self::Paused
    }

    /// Whether steps and appended tokens leave the sequence as it is.
    pub(crate) fn is_inert(self) -> bool {
        !matches!(self, Self::Running | Self::InvalidId | Self::Skipped | Self::Refused)
    }

    /// Whether the last token brought it about, so that only taking that token back undoes it.
    pub(crate) fn is_of_last_token(self) -> bool {
        matches!(self, Self::Stop | Self::Repetition | Self::Paused)
    }
}
