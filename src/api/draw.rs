//! What one step asks of one sequence.

use alloc::format;

use crate::api::error::{Error, Result, check_limit, check_size, check_tokens};
use crate::api::limits;
use crate::api::slots::Sequence;
use crate::api::tree::{self, Tree, check_parents};
use crate::math::noise::BLOCK;

/// The tokens that one row may draw.
///
/// ```
/// # use tokdraw::*;
/// # let mut sampler = CpuSampler::new(Config::new(4))?;
/// # let logits = HostLogits::f32(&[0.5, 2.0, -1.0, 1.5]);
/// let draw = Draw::new(sampler.add(Params::greedy(), &[])?).mask(Mask::Bits(&[0b1001]));
/// assert_eq!(sampler.step(logits, &[draw])?[0].tokens, [3]);
/// # Ok::<(), Error>(())
/// ```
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
pub(crate) enum Parents<'a> {
    Line,
    Host(&'a [u32]),
    Buffer(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Target {
    Host(u32),
    Buffer(u32),
}

/// What one step asks of one sequence. A plain [`Sequence`] converts into one.
///
/// The draws of a step take the rows of its logits in order: one each, plus one for each draft.
///
/// ```
/// # use tokdraw::*;
/// # let mut sampler = CpuSampler::new(Config::new(4))?;
/// # let logits = HostLogits::f32(&[0.5, 2.0, -1.0, 1.5]);
/// let sequence = sampler.add(Params::greedy(), &[])?;
/// // The draft is right, so the step takes it and one more token. Both read row 0.
/// let draw = Draw::new(sequence).drafts(&[1]);
/// assert_eq!(sampler.step(logits.rows(&[0, 0]), &[draw])?[0].tokens, [1, 1]);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Draw<'a> {
    pub(crate) sequence: Option<Sequence>,
    masks: Masks<'a>,
    pub(crate) exclude: Option<u32>,
    pub(crate) drafts: Drafts<'a>,
    pub(crate) parents: Parents<'a>,
    pub(crate) target: Option<Target>,
    pub(crate) ranked_top: Option<u32>,
    pub(crate) scores: Option<&'a [u32]>,
    pub(crate) proposals: Option<u32>,
    pub(crate) proposals_row: Option<u32>,
    pub(crate) distribution: bool,
    pub(crate) distribution_row: Option<u32>,
    pub(crate) slot: Option<u32>,
    pub(crate) skips_on_error: bool,
}

impl From<Sequence> for Draw<'_> {
    #[inline]
    fn from(sequence: Sequence) -> Self {
        Self::new(sequence)
    }
}

impl<'a> Draw<'a> {
    /// In place of a draft: the drafts end before it. In a tree, its branch does.
    pub const PADDING: u32 = tree::PADDING;
    /// The parent of a node that follows the history.
    pub const ROOT: u32 = tree::ROOT;

    const EMPTY: Self = Self {
        sequence: None,
        masks: Masks::Shared(Mask::All),
        exclude: None,
        drafts: Drafts::Host(&[]),
        parents: Parents::Line,
        target: None,
        ranked_top: None,
        scores: None,
        proposals: None,
        proposals_row: None,
        distribution: false,
        distribution_row: None,
        slot: None,
        skips_on_error: false,
    };

    /// Draws the sequence's next token.
    #[inline]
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

    /// Makes the drafts a tree: node i has an earlier node as its parent, or [`ROOT`](Self::ROOT).
    ///
    /// Row 0 follows the history, and row i + 1 follows node i and sees only its ancestors. The
    /// output takes the child that holds each token drawn: see [`Outcome::path`](crate::Outcome::path).
    pub fn parents(self, parents: &'a [u32]) -> Self {
        Self { parents: Parents::Host(parents), ..self }
    }

    /// [`parents`](Self::parents) from a row of the step's `parents` buffer.
    pub fn parents_from_buffer(self, row: u32) -> Self {
        Self { parents: Parents::Buffer(row), ..self }
    }

    /// Draws nothing, and leaves the sequence as it is. Instead each row, those of drafts too, lists
    /// its `count` best tokens by the noise of its position in
    /// [`Outcome::proposals`](crate::Outcome::proposals). The first is the one that it would draw.
    pub fn propose(self, count: u32) -> Self {
        Self { proposals: Some(count), ..self }
    }

    /// [`propose`](Self::propose), also to the step's `proposals` buffer: a row for each row of
    /// this draw, from `row` on, filled up with [`PADDING`](Self::PADDING).
    pub fn propose_to_buffer(self, count: u32, row: u32) -> Self {
        Self { proposals_row: Some(row), ..self.propose(count) }
    }

    /// Reports this token's raw log-probability in the draw's first row.
    pub fn score(self, token: u32) -> Self {
        Self { target: Some(Target::Host(token)), ..self }
    }

    /// [`score`](Self::score) for the id at `index` of the step's `targets` buffer.
    pub fn score_from_buffer(self, index: u32) -> Self {
        Self { target: Some(Target::Buffer(index)), ..self }
    }

    /// Gives the score its rank, and lists that row's first `top` tokens in
    /// [`Outcome::top`](crate::Outcome::top), as the scoring of a prompt needs.
    pub fn ranked(self, top: u32) -> Self {
        Self { ranked_top: Some(top), ..self }
    }

    /// Reports the raw log-probability and the rank of each of these tokens in the draw's first row.
    pub fn scores(self, tokens: &'a [u32]) -> Self {
        Self { scores: (!tokens.is_empty()).then_some(tokens), ..self }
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

    /// Its drafts and their parents, as far as the host has them.
    pub(crate) fn tree(&self) -> Tree<'a> {
        Tree {
            tokens: if let Drafts::Host(tokens) = self.drafts { tokens } else { &[] },
            parents: if let Parents::Host(parents) = self.parents { Some(parents) } else { None },
        }
    }

    /// An equivalent draw, unless it borrows a list.
    #[cfg(feature = "gpu")]
    #[inline]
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
        let parents = match (self.parents, self.scores) {
            (Parents::Line, None) => Parents::Line,
            (Parents::Buffer(row), None) => Parents::Buffer(row),
            _ => return None,
        };
        Some(Draw { masks: Masks::Shared(mask), drafts, parents, ..self.stripped() })
    }

    /// The draw as if it had no masks, drafts or list of scores.
    #[cfg(feature = "gpu")]
    #[inline]
    pub(crate) fn stripped(self) -> Draw<'static> {
        Draw {
            sequence: self.sequence,
            exclude: self.exclude,
            target: self.target,
            ranked_top: self.ranked_top,
            proposals: self.proposals,
            proposals_row: self.proposals_row,
            distribution: self.distribution,
            distribution_row: self.distribution_row,
            slot: self.slot,
            skips_on_error: self.skips_on_error,
            ..Draw::EMPTY
        }
    }

    #[inline]
    fn is_scored_or_described(&self) -> bool {
        let is_scored = self.target.is_some() || self.ranked_top.is_some() || self.scores.is_some();
        is_scored || self.distribution || self.distribution_row.is_some()
    }

    /// Whether it has masks, drafts, scores, proposals or a distribution.
    #[inline]
    pub(crate) fn reads_or_reports_more(&self) -> bool {
        let has_drafts = self.rows() > 1 || !matches!(self.parents, Parents::Line);
        let has_masks = !matches!(self.masks, Masks::Shared(Mask::All));
        self.is_scored_or_described() || self.proposals.is_some() || has_drafts || has_masks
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
        if let Parents::Host(parents) = self.parents {
            check_parents(parents, self.rows() - 1)?;
        }
        // With the parents on the device, only it can tell what follows padding.
        if !matches!(self.parents, Parents::Buffer(_)) {
            self.tree().check_tokens(vocab)?;
        }
        self.validate_reports(vocab)?;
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

    fn validate_reports(&self, vocab: u32) -> Result<()> {
        if let Some(Target::Host(token)) = self.target {
            check_tokens("score", [&token], vocab)?;
        }
        let scores = self.scores.unwrap_or_default();
        check_limit("scores", scores.len(), limits::SCORES)?;
        check_tokens("scores", scores, vocab)?;
        check_limit("ranked", self.ranked_top.unwrap_or(0) as usize, limits::SCORED_TOP)?;
        check_limit("propose", self.proposals.unwrap_or(0) as usize, limits::PROPOSALS)?;
        match self.proposals {
            Some(0) => Err(Error::invalid("propose", "must be at least 1")),
            Some(_) if self.is_scored_or_described() => {
                Err(Error::invalid("propose", "takes no score or distribution"))
            }
            _ if self.ranked_top.is_some() && self.target.is_none() => {
                Err(Error::invalid("ranked", "needs a token to score"))
            }
            _ => Ok(()),
        }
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
#[doc(hidden)]
pub fn set_bits(words: &mut [u32], tokens: &[u32]) {
    for token in tokens {
        words[(token / BLOCK) as usize] |= 1 << (token % BLOCK);
    }
}
