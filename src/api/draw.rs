//! What one step asks of one sequence.

use alloc::format;

use crate::api::error::{Error, Result, check_limit, check_size, check_tokens};
use crate::api::limits;
use crate::api::slots::Sequence;
use crate::math::noise::BLOCK;

/// The tokens that one row may draw.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mask<'a> {
    /// Every token.
    #[default]
    All,
    /// Only these ids.
    Ids(&'a [u32]),
    /// Bit `t % 32` of word `t / 32` is set when token `t` is allowed, as llguidance and xgrammar
    /// write it. Bits and words past the vocabulary are ignored.
    Bits(&'a [u32]),
    /// This row of the step's `masks` device buffer, laid out as [`Mask::Bits`].
    Buffer(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Masks<'a> {
    Shared(Mask<'a>),
    PerRow(&'a [Mask<'a>]),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Drafts<'a> {
    Host(&'a [u32]),
    Buffer { row: u32, count: u32 },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Target {
    Host(u32),
    Buffer(u32),
}

/// What one step asks of one sequence. A plain [`Sequence`] converts into one.
///
/// The draws of a step take the rows of its logits in order: one each, plus one for each draft.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Draw<'a> {
    pub(crate) sequence: Option<Sequence>,
    masks: Masks<'a>,
    pub(crate) exclude: Option<u32>,
    pub(crate) drafts: Drafts<'a>,
    pub(crate) target: Option<Target>,
    pub(crate) distribution: bool,
    pub(crate) distribution_row: Option<u32>,
    pub(crate) slot: Option<u32>,
    pub(crate) skips_on_error: bool,
}

impl From<Sequence> for Draw<'_> {
    fn from(sequence: Sequence) -> Self {
        Self::new(sequence)
    }
}

impl<'a> Draw<'a> {
    const EMPTY: Self = Self {
        sequence: None,
        masks: Masks::Shared(Mask::All),
        exclude: None,
        drafts: Drafts::Host(&[]),
        target: None,
        distribution: false,
        distribution_row: None,
        slot: None,
        skips_on_error: false,
    };

    /// Draws the sequence's next token.
    pub fn new(sequence: Sequence) -> Self {
        Self { sequence: Some(sequence), ..Self::EMPTY }
    }

    /// Scores `token` against a row, with no sequence and no draw, as perplexity needs.
    pub fn score_only(token: u32) -> Self {
        Self::EMPTY.score(token)
    }

    /// [`score_only`](Self::score_only) for the id at `index` of the step's `targets` buffer.
    pub fn score_only_from_buffer(index: u32) -> Self {
        Self::EMPTY.score_from_buffer(index)
    }

    /// One mask for every row of this draw, on top of the sequence's own.
    pub fn mask(self, mask: Mask<'a>) -> Self {
        Self { masks: Masks::Shared(mask), ..self }
    }

    /// A mask for each row of this draw: one more than its drafts.
    pub fn masks(self, masks: &'a [Mask<'a>]) -> Self {
        Self { masks: Masks::PerRow(masks), ..self }
    }

    /// Takes this token out of what the chain keeps, unless it is all that is kept.
    pub fn exclude(self, token: u32) -> Self {
        Self { exclude: Some(token), ..self }
    }

    /// Verifies draft tokens. The output is what plain sampling would give, up to and including
    /// the first token that differs from its draft.
    pub fn drafts(self, tokens: &'a [u32]) -> Self {
        Self { drafts: Drafts::Host(tokens), ..self }
    }

    /// [`drafts`](Self::drafts) from the first `count` ids of a row of the step's `drafts` buffer.
    pub fn drafts_from_buffer(self, row: u32, count: u32) -> Self {
        Self { drafts: Drafts::Buffer { row, count }, ..self }
    }

    /// Reports this token's raw log-probability in the draw's first row.
    pub fn score(self, token: u32) -> Self {
        Self { target: Some(Target::Host(token)), ..self }
    }

    /// [`score`](Self::score) for the id at `index` of the step's `targets` buffer.
    pub fn score_from_buffer(self, index: u32) -> Self {
        Self { target: Some(Target::Buffer(index)), ..self }
    }

    /// Lists every kept token in [`Outcome::distributions`](crate::Outcome::distributions).
    pub fn distribution(self) -> Self {
        Self { distribution: true, ..self }
    }

    /// Writes the final log-probability of every token to the step's `distributions` buffer, a row
    /// for each row of this draw, from `row` on. Tokens that are not kept get −inf.
    pub fn distribution_to_buffer(self, row: u32) -> Self {
        Self { distribution_row: Some(row), ..self }
    }

    /// The word of the step's `slot_tokens` and `slot_positions` buffers that this draw writes.
    ///
    /// No two draws of a step may have the same. The CPU samplers write no buffers.
    pub fn slot(self, slot: u32) -> Self {
        Self { slot: Some(slot), ..self }
    }

    /// If this draw is at fault, the others still run, and its outcome is
    /// [`Status::Refused`](crate::Status::Refused) with the error. It still takes its rows.
    pub fn skip_on_error(self) -> Self {
        Self { skips_on_error: true, ..self }
    }

    /// The rows of logits that this draw takes.
    #[inline]
    pub fn rows(&self) -> usize {
        match self.drafts {
            Drafts::Host(tokens) => tokens.len() + 1,
            Drafts::Buffer { count, .. } => (count as usize).saturating_add(1),
        }
    }

    pub(crate) fn mask_of(&self, row: usize) -> Mask<'a> {
        match self.masks {
            Masks::Shared(mask) => mask,
            Masks::PerRow(masks) => masks[row],
        }
    }

    /// An equivalent draw, unless it borrows a mask or drafts.
    #[cfg(feature = "gpu")]
    pub(crate) fn without_host_data(self) -> Option<Draw<'static>> {
        let mask = match self.masks {
            Masks::Shared(Mask::All) => Mask::All,
            Masks::Shared(Mask::Buffer(row)) => Mask::Buffer(row),
            _ => return None,
        };
        let drafts = match self.drafts {
            // Comparing empty slices calls memcmp, which is slow on their dangling pointers.
            Drafts::Host([]) => Drafts::Buffer { row: 0, count: 0 },
            Drafts::Buffer { row, count } => Drafts::Buffer { row, count },
            Drafts::Host(_) => return None,
        };
        Some(self.with_data(Masks::Shared(mask), drafts))
    }

    /// The draw as if it had no masks or drafts.
    #[cfg(all(feature = "gpu", feature = "serde", not(target_family = "wasm")))]
    pub(crate) fn stripped(self) -> Draw<'static> {
        self.with_data(Masks::Shared(Mask::All), Drafts::Host(&[]))
    }

    #[cfg(feature = "gpu")]
    fn with_data<'b>(self, masks: Masks<'b>, drafts: Drafts<'b>) -> Draw<'b> {
        let Self {
            sequence,
            exclude,
            target,
            distribution,
            distribution_row,
            slot,
            skips_on_error,
            ..
        } = self;
        Draw {
            sequence,
            masks,
            exclude,
            drafts,
            target,
            distribution,
            distribution_row,
            slot,
            skips_on_error,
        }
    }

    /// Whether it has masks, drafts, a score or a distribution.
    #[inline]
    pub(crate) fn reads_or_reports_more(&self) -> bool {
        let reports = self.target.is_some() || self.distribution || self.distribution_row.is_some();
        reports || self.rows() > 1 || !matches!(self.masks, Masks::Shared(Mask::All))
    }

    #[inline]
    pub(crate) fn validate(&self, vocab: u32) -> Result<()> {
        if self.reads_or_reports_more() || self.exclude.is_some() {
            self.validate_parts(vocab)
        } else {
            Ok(())
        }
    }

    fn validate_parts(&self, vocab: u32) -> Result<()> {
        check_limit("draft", self.rows() - 1, limits::DRAFTS)?;
        if let Drafts::Host(tokens) = self.drafts {
            check_tokens("draft", tokens, vocab)?;
        }
        if let Some(Target::Host(token)) = self.target {
            check_tokens("score", [&token], vocab)?;
        }
        check_tokens("exclude", &self.exclude, vocab)?;
        let masks = match &self.masks {
            Masks::Shared(mask) => core::slice::from_ref(mask),
            Masks::PerRow(masks) if masks.len() == self.rows() => masks,
            Masks::PerRow(masks) => {
                let problem = format!("{} masks were given for {} rows", masks.len(), self.rows());
                return Err(Error::invalid("masks", problem));
            }
        };
        masks.iter().try_for_each(|mask| mask.validate(vocab))?;
        if self.sequence.is_none() && self.asks_for_a_draw() {
            return Err(Error::invalid("score_only", "takes no mask, draft or distribution"));
        }
        Ok(())
    }

    fn asks_for_a_draw(&self) -> bool {
        let reports = self.distribution || self.distribution_row.is_some();
        reports || self.rows() > 1 || self.exclude.is_some() || self.mask_of(0) != Mask::All
    }
}

impl Mask<'_> {
    fn validate(&self, vocab: u32) -> Result<()> {
        match *self {
            Self::Ids(tokens) => check_tokens("allowed", tokens, vocab),
            Self::Bits(words) => {
                check_size("mask", u64::from(vocab.div_ceil(BLOCK)) * 4, size_of_val(words) as u64)
            }
            Self::All | Self::Buffer(_) => Ok(()),
        }
    }
}

/// Sets each token's bit in a bitmask.
pub(crate) fn set_bits(words: &mut [u32], tokens: &[u32]) {
    for token in tokens {
        words[(token / BLOCK) as usize] |= 1 << (token % BLOCK);
    }
}
