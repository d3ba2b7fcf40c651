//! What the host can tell from a sequence's parameters about the path that its rows take.

use super::layout::*;
use crate::math::key::{KEY_ZERO, key_from_f32};
use crate::math::penalty::Penalties;
use crate::math::real::Real;
use crate::math::rules::is_greedy;
use crate::params::stage::{active_stages, deferrable_top_p};
use crate::params::{Settings, Stage};

/// The kinds of parameter that are set, at any value. They decide which kernels are compiled.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Features(u8);

impl Features {
    pub const CUTS: Self = Self(1);
    pub const MASS: Self = Self(1 << 1);
    pub const EXTENDED: Self = Self(1 << 2);
    pub const PENALTIES: Self = Self(1 << 3);
    pub const CONSTRAINTS: Self = Self(1 << 4);
    pub const REPORTS: Self = Self(1 << 5);
    #[cfg(any(test, feature = "harness"))]
    pub const ALL: Self = Self(u8::MAX);

    pub fn of(settings: &Settings) -> Self {
        let stages = settings.chain.iter().map(|stage| match stage {
            Stage::Temperature(_) | Stage::MinP(_) => Self::default(),
            Stage::TopK(_) => Self::CUTS,
            Stage::TopP(_) => Self::CUTS.with(Self::MASS),
            _ => Self::EXTENDED.with(Self::MASS),
        });
        let others = [
            settings.penalties.map(|_| Self::PENALTIES),
            has_constraints(settings).then_some(Self::CONSTRAINTS),
            settings.logprobs.map(|_| Self::REPORTS),
        ];
        stages.chain(others.into_iter().flatten()).fold(Self::default(), Self::with)
    }

    pub fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn has(self, other: Self) -> bool {
        self.with(other) == self
    }
}

fn has_constraints(settings: &Settings) -> bool {
    let masks_stops = settings.min_tokens > 0 && !settings.stop_tokens.is_empty();
    let bans = masks_stops || !settings.bad_words.is_empty() || settings.no_repeat_ngram > 0;
    bans || settings.allowed.is_some() || settings.dry.is_some() || !settings.bias.is_empty()
}

#[derive(Clone, Debug)]
pub(crate) struct Route {
    pub features: Features,
    /// The product of the temperatures before the first of `stages`.
    pub temperature: Real,
    /// A top-k that can run before all of `stages`, from the block maxima. 0 for none.
    pub lead: u32,
    /// The stages left for the device, as it reads them.
    pub stages: Vec<[u32; STAGE_WORDS as usize]>,
    /// The set of their kinds.
    pub kinds: u32,
    /// How far back the penalties look; 0 if they are off.
    pub penalty_window: u32,
    /// The lengths of the lists that the preparation walks, weighted by their cost.
    pub list_load: u32,
}

impl Route {
    pub fn new(settings: &Settings, vocab: u32) -> Self {
        let is_penalized = settings.penalties() != Penalties::NONE;
        let bad_word_tokens: usize = settings.bad_words.iter().map(Vec::len).sum();
        let breakers = settings.dry.as_ref().map_or(0, |dry| dry.breakers.len());
        let lists =
            settings.bias.len() + settings.stop_tokens.len() + 8 * bad_word_tokens + 8 * breakers;
        let mut route = Self {
            features: Features::of(settings),
            temperature: Real::ONE,
            lead: 0,
            stages: Vec::new(),
            kinds: 0,
            penalty_window: if is_penalized { settings.penalty_window.unwrap_or(NONE) } else { 0 },
            list_load: lists as u32,
        };
        if keeps_only_the_maximum(&settings.chain) {
            route.lead = 1;
            settings.chain.last().filter(|_| settings.mirostat().is_some()).inspect(|&&last| {
                route.push(last, 0, false);
            });
        } else {
            route.add_stages(&settings.chain, vocab);
        }
        route
    }

    /// Whether a stage needs more of the interval than its first token.
    pub fn sweeps(&self) -> bool {
        self.selects(false)
    }

    /// Whether a stage needs more than thresholds and a top-p that the draw may check.
    pub fn selects(&self, may_defer: bool) -> bool {
        let deferred = u32::from(may_defer) << STAGE_DEFERRABLE_TOP_P;
        self.kinds & !(1 << STAGE_TEMPERATURE | 1 << STAGE_MIN_P | deferred) != 0
    }

    /// Whether its rows go through the preparation, whose scratch grows with the history.
    pub fn is_prepared(&self) -> bool {
        self.features.has(Features::CONSTRAINTS) || self.penalty_window != 0
    }

    pub fn is_extended(&self) -> bool {
        self.kinds >= 1 << STAGE_TYPICAL_P
    }

    pub fn has_mirostat(&self) -> bool {
        self.kinds & (1 << STAGE_MIROSTAT) != 0
    }

    /// Whether the first stage sees the whole row, and is of one of these kinds.
    pub fn starts_with(&self, kinds: u32) -> bool {
        self.lead == 0
            && self.stages.first().is_some_and(|stage| kinds & (1 << (stage[0] & 0xff)) != 0)
    }

    fn add_stages(&mut self, chain: &[Stage], vocab: u32) {
        let deferrable = deferrable_top_p(chain);
        for (index, (stage, coin)) in active_stages(chain).enumerate() {
            match stage {
                Stage::Temperature(factor) if self.stages.is_empty() => {
                    self.temperature = self.temperature * Real::from_f32(factor);
                }
                Stage::TopK(k) if k >= vocab => {}
                // Top-k commutes with stages that neither count nor weigh the interval.
                Stage::TopK(k) if k <= LEAD_LARGEST && !self.sweeps() => {
                    self.lead = if self.lead == 0 { k } else { self.lead.min(k) };
                }
                _ => self.push(stage, coin, deferrable == Some(index)),
            }
        }
    }

    fn push(&mut self, stage: Stage, coin: u32, is_deferrable: bool) {
        let (kind, values) = match stage {
            Stage::Temperature(t) => (STAGE_TEMPERATURE, [t, 0.0, 0.0]),
            Stage::TopK(_) => (STAGE_TOP_K, [0.0; 3]),
            Stage::TopP(p) if is_deferrable => (STAGE_DEFERRABLE_TOP_P, [p, 0.0, 0.0]),
            Stage::TopP(p) => (STAGE_TOP_P, [p, 0.0, 0.0]),
            Stage::MinP(p) => (STAGE_MIN_P, [p, 0.0, 0.0]),
            Stage::TypicalP(p) => (STAGE_TYPICAL_P, [p, 0.0, 0.0]),
            Stage::TopNSigma(n) => (STAGE_TOP_N_SIGMA, [n, 0.0, 0.0]),
            Stage::Epsilon(e) => (STAGE_EPSILON, [e, 0.0, 0.0]),
            Stage::Eta(e) => (STAGE_ETA, [e, 0.0, 0.0]),
            Stage::Xtc { probability, threshold } => (STAGE_XTC, [probability, threshold, 0.0]),
            Stage::DynamicTemperature { temperature, range, exponent } => {
                (STAGE_DYNAMIC_TEMPERATURE, [temperature, range, exponent])
            }
            Stage::Mirostat { tau, eta, .. } => (STAGE_MIROSTAT, [tau, eta, 0.0]),
        };
        let [first, second, third] = match stage {
            Stage::TopK(k) => [k, KEY_ZERO, KEY_ZERO],
            _ => values.map(key_from_f32),
        };
        self.kinds |= 1 << kind;
        self.stages.push([kind | (coin << STAGE_ORDINAL_SHIFT), first, second, third]);
    }
}

/// Whether the chain comes down to one token before any stage can drop the row's first.
fn keeps_only_the_maximum(chain: &[Stage]) -> bool {
    let mut temperature = Real::ONE;
    for (stage, _) in active_stages(chain) {
        match stage {
            Stage::Temperature(factor) => temperature = temperature * Real::from_f32(factor),
            Stage::TopK(1) => return true,
            Stage::TypicalP(_) | Stage::Xtc { .. } | Stage::DynamicTemperature { .. } => {
                return false;
            }
            _ => {}
        }
        if is_greedy(temperature) {
            return true;
        }
    }
    false
}
