//! Explaining a draw without making it.

use super::engine::{Engine, Row};
use super::reference::Reference;
use super::reference::trace::trace;
use super::{HostLogits, HostSampler};
use crate::api::{Draw, Error, Result, check_limit, check_tokens, limits};
use crate::host::explanation::Explanation;
use crate::text::answer::{Checkpoints, Rules};

impl HostSampler<Reference> {
    /// Shows what each penalty, mask and stage does to the draw's first row, and how the `watched`
    /// tokens fare. The sequence does not change. For one of another sampler, restore its snapshot.
    ///
    /// ```
    /// use tokdraw::{Config, HostLogits, Params, ReferenceSampler};
    ///
    /// let mut sampler = ReferenceSampler::new(Config::new(4))?;
    /// let sequence = sampler.add(Params::new().top_k(3).min_p(0.5).seed(1), &[])?;
    /// let story = sampler.explain(HostLogits::f32(&[0.5, 2.0, -1.0, 1.5]), sequence, &[])?;
    /// assert_eq!(story.removed_by(2).map(|effect| effect.name), Some("top_k"));
    /// assert_eq!(story.removed_by(0).map(|effect| effect.name), Some("min_p"));
    /// # Ok::<(), tokdraw::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Those of [`step`](Self::step), and [`Error::TokenOutOfRange`](crate::Error::TokenOutOfRange) or
    /// [`Error::Limit`](crate::Error::Limit) for `watched`.
    pub fn explain<'a>(
        &self,
        logits: HostLogits,
        draw: impl Into<Draw<'a>>,
        watched: &[u32],
    ) -> Result<Explanation> {
        let (draw, vocab) = (draw.into(), self.config.vocab);
        check_limit("watched", watched.len(), limits::SCORES)?;
        check_tokens("watched", watched, vocab)?;
        let sequence =
            draw.sequence.ok_or_else(|| Error::invalid("draw", "has no sequence to explain"))?;
        let live = self.slots.get(sequence)?;
        let mut copy = Self::new(self.config.clone().max_sequences(1))?;
        let mut copied = draw;
        copied.sequence = Some(copy.slots.insert(live.clone())?);
        let mut outcome = copy.step(logits, &[copied])?[0].clone();
        if let Some(error) = outcome.error {
            return Err(error);
        }
        outcome.origin = self.slots.origin(draw.sequence);
        let mut thought = live.thought;
        thought.update(&live.settings, &live.history.tokens, live.history.prompt_len());
        let row = Row {
            logits: logits.row(0, vocab),
            settings: &live.settings,
            history: &live.history,
            counts: &live.counts,
            thought,
            text: self.config.text.as_ref(),
            seed: live.seed,
            mask: draw.mask_of(0),
            exclude: draw.exclude,
            is_blocked: false,
        };
        let Some(rules) = Rules::of(&live.settings, &self.config) else {
            return Ok(Explanation { effects: trace(&row, row.mask, watched), outcome });
        };
        let standing =
            Checkpoints::default().standing(rules, &live.history.tokens, live.history.prompt_len());
        let mut bits = Reference::allowed(&standing, None);
        Ok(Explanation {
            effects: trace(&row.under(&standing, &mut bits), row.mask, watched),
            outcome,
        })
    }
}
