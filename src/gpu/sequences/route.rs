//! What the host can tell from a sequence's parameters about the path that its rows take.

use super::counts::TableNeeds;
use crate::gpu::abi::{self, Cuts, Flags, NONE};
use crate::math::key::key_from_f32;
use crate::math::real::Real;
use crate::math::sums::{is_greedy, surprise_of};
use crate::params::Settings;
use crate::stages::{Stage, active_stages};

/// The largest k for which a leading top-k gathers a list. A larger one opens most blocks anyway.
pub(crate) const LARGEST_GATHERED_K: u32 = 2048;

/// Cuts that leave the interval and its temperature as they are.
pub(crate) const NO_CUTS: Cuts = Cuts {
    early_gap: NO_GAP,
    late_gap: NO_GAP,
    share: NONE,
    share_rate: abi::Real { mantissa: 0, exponent: 0, negative: 0 },
    rate: abi::Real { mantissa: 0, exponent: 0, negative: 0 },
};
const NO_GAP: abi::Real = abi::Real { mantissa: 0, exponent: 0, negative: 1 };

#[derive(Debug)]
pub(crate) struct Route {
    /// The product of the temperatures before the first of `stages`, and its rate.
    pub temperature: Real,
    pub rate: Real,
    /// A top-k that can run before all of `stages`, from the block maxima. 0 for none.
    pub top_k: u32,
    /// The stages left for the device, each with its coin.
    pub stages: Vec<(Stage, u32)>,
    /// All of `stages`, if the kernel that draws can apply them.
    pub fused: Option<FusedCuts>,
    pub counts: Option<TableNeeds>,
    /// The flags that the settings give every row.
    pub flags: Flags,
}

/// Min-p, top-p and min-p again, each optional, with temperatures anywhere.
#[derive(Clone, Copy, Debug)]
pub(crate) struct FusedCuts {
    pub cuts: Cuts,
    pub top_p: Option<f32>,
    pub temperature: Real,
}

impl Route {
    pub fn new(settings: &Settings, vocab: u32) -> Self {
        let (mut temperature, mut top_k, mut stages) = (Real::ONE, None, Vec::new());
        let least = |known: Option<u32>, k: u32| Some(known.map_or(k, |known| known.min(k)));
        if keeps_only_the_maximum(&settings.chain) {
            top_k = Some(1);
            let last = settings.chain.last().filter(|_| settings.mirostat().is_some());
            stages.extend(last.map(|&mirostat| (mirostat, 0)));
        } else {
            for (stage, coin) in active_stages(&settings.chain) {
                match stage {
                    Stage::Temperature(factor) if stages.is_empty() => {
                        temperature = temperature * Real::from_f32(factor);
                    }
                    Stage::TopK(k) if k >= vocab => {}
                    Stage::TopK(k @ ..=LARGEST_GATHERED_K) if stages.iter().all(commutes) => {
                        top_k = least(top_k, k);
                    }
                    _ => {
                        let listed = stage.kind().listed_first();
                        if let Some(k) = listed.filter(|_| stages.iter().all(commutes)) {
                            top_k = least(top_k, k);
                        }
                        stages.push((stage, coin));
                    }
                }
            }
        }
        Self {
            fused: FusedCuts::of(temperature, &stages),
            counts: TableNeeds::of(settings),
            flags: flags_of(settings),
            rate: Real::LOG2_E / temperature,
            temperature,
            top_k: top_k.unwrap_or(0),
            stages,
        }
    }
}

impl FusedCuts {
    fn of(temperature: Real, stages: &[(Stage, u32)]) -> Option<Self> {
        let (mut temperature, mut top_p, mut gaps) = (temperature, None, [None::<Real>; 2]);
        for &(stage, _) in stages {
            let rate = Real::LOG2_E / temperature;
            match stage {
                Stage::Temperature(factor) => temperature = temperature * Real::from_f32(factor),
                Stage::TopP(p) if top_p.is_none() => top_p = Some((p, rate)),
                Stage::MinP(p) => {
                    let (gap, slot) =
                        (surprise_of(p) / rate, &mut gaps[usize::from(top_p.is_some())]);
                    *slot = Some(slot.filter(|other| other.is_below(gap)).unwrap_or(gap));
                }
                _ => return None,
            }
        }
        let ([early_gap, late_gap], rate) =
            (gaps.map(|gap| gap.map_or(NO_GAP, Into::into)), Real::LOG2_E / temperature);
        let cuts = Cuts {
            early_gap,
            late_gap,
            share: top_p.map_or(NONE, |(p, _)| key_from_f32(p)),
            share_rate: top_p.map_or(rate, |(_, rate)| rate).into(),
            rate: rate.into(),
        };
        Some(Self { cuts, top_p: top_p.map(|(p, _)| p), temperature })
    }
}

pub(crate) fn flags_of(settings: &Settings) -> Flags {
    let (strings, runs) = (settings.stop_strings.len(), settings.stop_sequences.len());
    let forces = settings.thinking.as_ref().is_some_and(|it| it.budget.is_some())
        || !settings.forced.is_empty();
    let awaits = runs + strings > 0
        || settings.thinking.is_some()
        || settings.grammar.is_some()
        || settings.repetition.max_pattern_size > 0;
    Flags::STRICT.when(settings.strict)
        | Flags::MIROSTAT.when(settings.mirostat().is_some())
        | Flags::STOPS.when(awaits || settings.stop_tokens.len() + settings.pause_tokens.len() > 0)
        | Flags::STOP_STRINGS.when(strings > 0)
        | Flags::THINKS.when(settings.thinking.is_some())
        | Flags::GRAMMAR.when(settings.grammar.is_some())
        | Flags::FORCES.when(forces)
        | Flags::LOOKS_BACK.when(forces || awaits)
}

/// Top-k commutes with stages that neither count nor weigh the interval.
fn commutes((stage, _): &(Stage, u32)) -> bool {
    matches!(stage, Stage::Temperature(_) | Stage::MinP(_))
}

/// Whether the chain comes down to one token before any stage can drop the row's first.
fn keeps_only_the_maximum(chain: &[Stage]) -> bool {
    let mut temperature = Real::ONE;
    for (stage, _) in active_stages(chain) {
        match stage {
            Stage::Temperature(factor) => temperature = temperature * Real::from_f32(factor),
            Stage::TopK(1) => return true,
            _ if stage.kind().only_cuts_the_tail => {}
            _ => return false,
        }
        if is_greedy(temperature) {
            return true;
        }
    }
    false
}
