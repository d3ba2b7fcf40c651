//! The n-gram drafter on the host.

use alloc::vec::Vec;
use core::iter::repeat;

use super::HostSampler;
use super::cpu::repeats::for_each_repeat;
use super::engine::Engine;
use super::step::HostSequence;
use crate::api::tree::PADDING;
use crate::api::{NgramDrafter, Result, Sequence, limits};
use crate::text::answer::Rules;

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
            let live = self.slots.get(sequence)?;
            let (history, forced) = (&live.history, self.forced_tokens(live));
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
            let proposed = if forced.is_empty() { &tokens[start..] } else { &forced };
            let following = proposed.iter().take_while(|&&token| token < self.config.vocab);
            drafts.extend(following.copied().chain(repeat(PADDING)).take(drafter.drafts as usize));
        }
        Ok(drafts)
    }

    /// The longest tokens that spell the text which its grammar forces.
    fn forced_tokens(&self, live: &HostSequence) -> Vec<u32> {
        let history = &live.history;
        let rules = Rules::of(&live.settings, &self.config).filter(|_| !history.status.is_inert());
        let Some((rules, index)) = rules.zip(self.index.as_ref()) else { return Vec::new() };
        let standing =
            live.checkpoints.latest().standing(rules, &history.tokens, history.prompt_len());
        let text = standing.forced_text(limits::FORCED_BYTES as usize);
        let mut rest = &text[..];
        let next = || {
            index
                .longest_start(rules.text, rest)
                .inspect(|&token| rest = &rest[rules.text.get(token).len()..])
        };
        core::iter::from_fn(next).collect()
    }
}
