//! What the reference and the fast CPU path each implement: sampling one row.

use alloc::vec;
use alloc::vec::Vec;
use core::fmt::Debug;

use super::counts::Counts;
use super::logits::Bits;
use crate::api::{Candidate, Logprobs, Mask, Score, TokenText, set_bits};
use crate::math::key::Key;
use crate::math::noise::{BLOCK, Noise};
use crate::params::{Dry, Settings};
use crate::snapshot::history::History;
use crate::stages::Stage;
use crate::stages::kind::Kept;
use crate::stages::mirostat::next_mu;
use crate::text::answer::Standing;
use crate::text::index::TokenIndex;
use crate::text::thought::Thought;
use crate::text::{CHARACTER_WAIT, Visible, unfinished_bytes};

/// All that the result for one row depends on.
pub struct Row<'a> {
    pub(crate) logits: Bits<'a>,
    pub(crate) settings: &'a Settings,
    pub(crate) history: &'a History,
    /// The reference ignores these, and counts afresh.
    pub(crate) counts: &'a Counts,
    pub(crate) thought: Thought,
    pub(crate) text: Option<&'a TokenText>,
    pub(crate) seed: u64,
    pub(crate) mask: Mask<'a>,
    pub(crate) exclude: Option<u32>,
    /// Whether the grammar refuses the token that is forced.
    pub(crate) is_blocked: bool,
}

impl<'a> Row<'a> {
    pub(crate) fn noise(&self) -> Noise {
        Noise { seed: self.seed, position: self.history.position() as u32 }
    }

    pub(crate) fn mu(&self) -> Key {
        self.settings.current_mu(self.history.mu())
    }

    /// μ after a token with this key is drawn from `kept`.
    pub(crate) fn mu_after(&self, kept: &dyn Kept, drawn: Key) -> Key {
        let moved = |(tau, eta, _)| next_mu(self.mu(), tau, eta, kept, drawn);
        self.settings.mirostat().map_or(self.mu(), moved)
    }

    /// Runs one of the chain's stages, which has this coin.
    pub(crate) fn apply(&self, kept: &mut dyn Kept, stage: Stage, coin: u32) {
        stage.apply(kept, self.noise(), coin, self.mu());
    }

    /// The index from which a window covers the history.
    pub(crate) fn window_start(&self, window: Option<u32>) -> usize {
        window.map_or(0, |window| self.history.tokens.len().saturating_sub(window as usize))
    }

    /// The token that replaces the masks and the chain, given where an open thought starts.
    pub(crate) fn forced(&self, thought_start: Option<usize>) -> Option<u32> {
        let of_position = || self.settings.forced.get(&(self.history.position() as u32)).copied();
        thought_start
            .and_then(|start| self.ending_of_thought(start))
            .or_else(of_position)
            .filter(|_| !self.is_blocked)
    }

    /// The row under a grammar, whose `bits` this narrows by the step's mask.
    pub(crate) fn under(&self, standing: &Standing, bits: &'a mut [u32]) -> Self {
        match self.mask {
            Mask::Ids(tokens) => {
                let mut listed = vec![0; bits.len()];
                set_bits(&mut listed, tokens);
                bits.iter_mut().zip(listed).for_each(|(word, listed)| *word &= listed);
            }
            Mask::Bits(words) => {
                bits.iter_mut().zip(words).for_each(|(word, given)| *word &= given)
            }
            Mask::All | Mask::Buffer(_) => {}
        }
        let is_blocked = self
            .forced(self.thought.open_from())
            .is_some_and(|token| !standing.allows_forced(token));
        Self {
            mask: if is_blocked { Mask::Ids(&[]) } else { Mask::Bits(bits) },
            is_blocked,
            ..*self
        }
    }

    fn ending_of_thought(&self, start: usize) -> Option<u32> {
        let (thinking, thought) = (self.settings.thinking.as_ref()?, &self.history.tokens[start..]);
        let (token, has_begun) = thinking.forced_after(thought)?;
        let spent = (start + thinking.budget? as usize).max(self.history.prompt_len());
        let may_wait = !has_begun && self.history.tokens.len() - spent < CHARACTER_WAIT;
        let waits = self.text.filter(|_| may_wait).is_some_and(|text| {
            let last = &thought[thought.len().saturating_sub(CHARACTER_WAIT)..];
            let text = Visible::new(text, self.logits.len() as u32, self.settings);
            unfinished_bytes(text.backwards(last)) > 0
        });
        (!waits).then_some(token)
    }

    /// How many of the last tokens a repeat may span under DRY.
    pub(crate) fn dry_reach(&self, dry: &Dry) -> usize {
        dry.reach(&self.history.tokens, self.text, self.logits.len() as u32)
    }

    /// Whether the sequence's and the step's masks allow a token that is no stop token.
    fn may_go_on(&self) -> bool {
        let own = self.settings.allowed.as_ref();
        let goes_on = |token: &u32| self.settings.stop_tokens.binary_search(token).is_err();
        let is_own = |token: &u32| own.is_none_or(|own| own.binary_search(token).is_ok());
        let has_bit = |token: &u32| match self.mask {
            Mask::Bits(words) => (words[(token / BLOCK) as usize] >> (token % BLOCK)) & 1 == 1,
            _ => true,
        };
        match (self.mask, own) {
            (Mask::Ids(tokens), _) => tokens.iter().any(|token| is_own(token) && goes_on(token)),
            (_, Some(own)) => own.iter().any(|token| has_bit(token) && goes_on(token)),
            _ => (0..self.logits.len() as u32).any(|token| has_bit(&token) && goes_on(&token)),
        }
    }

    /// The tokens that `min_tokens`, `suppress_first` and the bad words mask.
    pub(crate) fn banned(&self) -> impl Iterator<Item = u32> + 'a {
        let Self { settings, history, .. } = *self;
        let too_early = history.position() < settings.min_tokens as usize && self.may_go_on();
        let words = settings.bad_words.iter().filter_map(|word| word.split_last());
        let completions = words.filter(|(_, rest)| history.tokens.ends_with(rest));
        let stops = settings.stop_tokens.iter().filter(move |_| too_early);
        let is_first = history.position() == settings.suppress_first_at as usize;
        let suppressed = settings.suppress_first.iter().take_while(move |_| is_first);
        stops.chain(suppressed).chain(completions.map(|(last, _)| last)).copied()
    }

    /// The tokens that add to frequencies, with their ages, up to a horizon.
    pub(crate) fn aged(&self, horizon: u32) -> impl Iterator<Item = (u32, u32)> + 'a {
        let counted_from =
            if self.settings.penalize_prompt { 0 } else { self.history.prompt_len() };
        let start = self.window_start(self.settings.penalty_window).max(counted_from);
        self.history.tokens[start..].iter().rev().copied().zip(0..horizon)
    }
}

/// Where an engine writes the reports that were asked for.
#[derive(Default)]
pub struct Reports<'a> {
    pub(crate) logprobs: Option<&'a mut Logprobs>,
    pub(crate) distribution: Option<&'a mut Vec<Candidate>>,
    pub(crate) entropy: Option<&'a mut f32>,
    /// So many of the tokens with the best scores.
    pub(crate) proposals: Option<(u32, &'a mut Vec<u32>)>,
}

pub struct Sampled {
    /// The token and the μ after it; `None` if every token is masked.
    pub(crate) drawn: Option<(u32, Key)>,
    /// The lowest index of a NaN or +inf.
    pub(crate) bad_index: Option<u32>,
}

pub struct Scoring<'a> {
    pub(crate) logits: Bits<'a>,
    pub(crate) tokens: &'a [u32],
    /// If given, the scores have ranks, and so many of the first tokens are listed.
    pub(crate) ranked_top: Option<u32>,
}

/// What the raw row says.
#[derive(Default)]
pub struct Scores {
    pub(crate) scores: Vec<Score>,
    pub(crate) top: Vec<Candidate>,
    pub(crate) non_finite: bool,
}

/// Samples rows one at a time, and holds the scratch memory for that.
pub trait Engine: Default + Debug + Send {
    /// Whether it goes on from where a grammar stood, and does not read the whole answer again.
    const KEEPS_CHECKPOINTS: bool;

    /// A bit for each token that the grammar allows.
    fn allowed(standing: &Standing, index: Option<&TokenIndex>) -> Vec<u32>;

    /// Draws a token, and writes the reports.
    fn sample(&mut self, row: &Row, reports: Reports) -> Sampled;

    /// Scores tokens on the raw row.
    fn score(&mut self, scoring: Scoring) -> Scores;
}
