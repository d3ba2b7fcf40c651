//! What the reference and the fast CPU path each implement: sampling one row.

use alloc::vec::Vec;
use core::fmt::Debug;

use super::counts::Counts;
use super::logits::Bits;
use crate::api::draw::Mask;
use crate::api::outcome::{Candidate, Logprobs, Score};
use crate::math::key::Key;
use crate::math::noise::Noise;
use crate::params::Settings;
use crate::snapshot::history::History;
use crate::stages::Stage;
use crate::stages::kind::{Chance, Kept};
use crate::stages::mirostat::next_mu;

/// All that the result for one row depends on.
pub struct Row<'a> {
    pub(crate) logits: Bits<'a>,
    pub(crate) settings: &'a Settings,
    pub(crate) history: &'a History,
    /// The reference ignores these, and counts afresh.
    pub(crate) counts: &'a Counts,
    pub(crate) seed: u64,
    pub(crate) mask: Mask<'a>,
    pub(crate) exclude: Option<u32>,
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
        let (kind, values) = stage.parts();
        (kind.rule)(kept, values, Chance { noise: self.noise(), coin, mu: self.mu() });
    }

    /// The index from which a window covers the history.
    pub(crate) fn window_start(&self, window: Option<u32>) -> usize {
        window.map_or(0, |window| self.history.tokens.len().saturating_sub(window as usize))
    }

    /// The tokens that `min_tokens` and the bad words mask.
    pub(crate) fn banned(&self) -> impl Iterator<Item = u32> + 'a {
        let Self { settings, history, .. } = *self;
        let too_early = history.position() < settings.min_tokens as usize;
        let words = settings.bad_words.iter().filter_map(|word| word.split_last());
        let completions = words.filter(|(_, rest)| history.tokens.ends_with(rest));
        let stops = settings.stop_tokens.iter().filter(move |_| too_early);
        stops.chain(completions.map(|(last, _)| last)).copied()
    }
}

/// Where an engine writes the reports that were asked for.
pub struct Reports<'a> {
    pub(crate) logprobs: Option<&'a mut Logprobs>,
    pub(crate) distribution: Option<&'a mut Vec<Candidate>>,
}

pub struct Sampled {
    /// The token and the μ after it; `None` if every token is masked.
    pub(crate) drawn: Option<(u32, Key)>,
    /// The lowest index of a NaN or +inf.
    pub(crate) bad_index: Option<u32>,
}

pub struct Scoring<'a> {
    pub(crate) logits: Bits<'a>,
    pub(crate) token: u32,
}

/// Samples rows one at a time, and holds the scratch memory for that.
pub trait Engine: Default + Debug + Send {
    fn sample(&mut self, row: &Row, reports: Reports) -> Sampled;

    /// The token's raw score, and whether the row holds NaN or +inf.
    fn score(&mut self, scoring: Scoring) -> (Score, bool);
}
