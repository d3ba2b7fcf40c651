//! Ending a sequence that is caught in a loop.

use core::ops::RangeInclusive;

use crate::api::{Error, Result, check_limit, limits};

/// Ends a sequence once its generated tokens end with copies of one pattern.
///
/// ```
/// # use tokdraw::*;
/// # let mut sampler = CpuSampler::new(Config::new(4))?;
/// # let logits = HostLogits::f32(&[0.5, 2.0, -1.0, 1.5]);
/// let sequence = sampler.add(Params::greedy().repetition_detection(Repetition::new(1..=8, 2)), &[])?;
/// assert_eq!(sampler.step(logits, &[sequence])?[0].status, Status::Running);
/// assert_eq!(sampler.step(logits, &[sequence])?[0].status, Status::Repetition);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(default, deny_unknown_fields))]
pub struct Repetition {
    pub(crate) min_pattern_size: u32,
    pub(crate) max_pattern_size: u32,
    pub(crate) min_count: u32,
}

impl Repetition {
    /// Looks for `count` copies, at least 2, of a pattern with so many tokens. A longest of 0 is off.
    pub fn new(pattern_sizes: RangeInclusive<u32>, count: u32) -> Self {
        let (min_pattern_size, max_pattern_size) = pattern_sizes.into_inner();
        Self { min_pattern_size, max_pattern_size, min_count: count }
    }

    /// The lengths of the patterns that it looks for.
    pub fn get_pattern_sizes(&self) -> RangeInclusive<u32> {
        self.min_pattern_size.max(1)..=self.max_pattern_size
    }

    /// The copies that end a sequence.
    pub fn get_count(&self) -> u32 {
        self.min_count
    }

    pub(crate) fn is_met_by(&self, generated: &[u32]) -> bool {
        self.get_pattern_sizes().any(|size| {
            let start = generated.len().checked_sub((size * self.min_count) as usize);
            let copies = start.map(|start| &generated[start..]);
            copies.is_some_and(|copies| copies.starts_with(&copies[size as usize..]))
        })
    }

    pub(crate) fn validate(&self) -> Result<()> {
        let invalid = |problem| Err(Error::invalid("repetition_detection", problem));
        if self.min_pattern_size > self.max_pattern_size {
            return invalid("min_pattern_size is above max_pattern_size");
        }
        if self.max_pattern_size > 0 && self.min_count < 2 {
            return invalid("min_count must be at least 2");
        }
        let longest = self.max_pattern_size as usize;
        check_limit("repetition_detection: max_pattern_size", longest, limits::PATTERN_TOKENS)?;
        let name = "repetition_detection: max_pattern_size times min_count";
        check_limit(name, longest.saturating_mul(self.min_count as usize), limits::REPEATED_TOKENS)
    }
}
