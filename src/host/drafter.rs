//! The n-gram drafter on the host.

use alloc::vec::Vec;
use core::iter::repeat;

use super::HostSampler;
use super::cpu::repeats::for_each_repeat;
use super::engine::Engine;
use crate::api::tree::PADDING;
use crate::api::{NgramDrafter, Result, Sequence};

impl<E: Engine> HostSampler<E> {
    /// A row of drafts for each sequence, from its own history: the words that the GPU sampler's
    /// call of this name writes.
    ///
    /// # Errors
    ///
    /// [`Error::StaleSequence`](crate::Error::StaleSequence) for a sequence that was removed.
    pub fn draft_ngrams(&self, drafter: NgramDrafter, sequences: &[Sequence]) -> Result<Vec<u32>> {
        let (mut drafts, mut lengths) = (Vec::new(), Vec::new());
        for &sequence in sequences {
            let history = &self.slots.get(sequence)?.history;
            let tokens = if history.status.is_inert() { &[] } else { &history.tokens[..] };
            // The matches come from the latest to the earliest.
            let (mut index, mut longest, mut start) =
                (tokens.len(), drafter.least - 1, tokens.len());
            for_each_repeat(tokens, drafter.greatest as usize, &mut lengths, |_, length| {
                index -= 1;
                if length as u32 > longest {
                    (longest, start) = (length as u32, index);
                }
            });
            let following = tokens[start..].iter().take_while(|&&token| token < self.config.vocab);
            drafts.extend(following.copied().chain(repeat(PADDING)).take(drafter.drafts as usize));
        }
        Ok(drafts)
    }
}
