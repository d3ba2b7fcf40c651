//! What the n-gram drafter looks for.

use alloc::format;
use core::ops::RangeInclusive;

use crate::api::error::{Error, Result, check_limit};
use crate::api::limits;

/// Drafts from a sequence's own history: what followed the latest of the longest earlier matches of
/// its last tokens.
///
/// Where a sequence's [`Grammar`](crate::Grammar) allows one text only, as in the name of a key, the drafts
/// are the longest tokens that spell that instead.
///
/// The drafts end at the history's end or at a placeholder, and [`Draw::PADDING`](crate::Draw::PADDING)
/// fills the rest. An ended sequence gets only padding.
///
/// ```
/// # use tokdraw::*;
/// # let mut sampler = CpuSampler::new(Config::new(4))?;
/// let sequence = sampler.add(Params::greedy(), &[0, 1, 2, 3, 0, 1])?;
/// assert_eq!(sampler.draft_ngrams(NgramDrafter::new(2..=5, 2)?, &[sequence])?, [2, 3]);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NgramDrafter {
    pub(crate) least: u32,
    pub(crate) greatest: u32,
    pub(crate) drafts: u32,
}

impl NgramDrafter {
    /// The length of each sequence's row.
    pub fn drafts(&self) -> u32 {
        self.drafts
    }

    /// Matches runs of these lengths, and writes this many drafts for each sequence.
    ///
    /// # Errors
    ///
    /// [`Error::Invalid`] or [`Error::Limit`] names the argument that is out of range.
    pub fn new(lengths: RangeInclusive<u32>, drafts: u32) -> Result<Self> {
        let (least, greatest) = lengths.into_inner();
        if !(1..=greatest).contains(&least) {
            let problem =
                format!("must start from 1 or more and rise, but are {least}..={greatest}");
            return Err(Error::invalid("lengths", problem));
        }
        if drafts == 0 {
            return Err(Error::invalid("drafts", "must be at least 1"));
        }
        check_limit("lengths", greatest as usize, limits::DRAFTER_NGRAM)?;
        check_limit("drafts", drafts as usize, limits::DRAFTS)?;
        Ok(Self { least, greatest, drafts })
    }
}
