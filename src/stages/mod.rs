//! The stages of a chain, a file each, and the orders that other runtimes run them in.

pub(crate) mod kind;
pub(crate) mod range;

mod dynamic_temperature;
mod epsilon;
mod eta;
mod min_p;
pub(crate) mod mirostat;
mod temperature;
mod top_h;
mod top_k;
mod top_n_sigma;
mod top_p;
mod typical_p;
mod xtc;

use kind::{Kept, Kind};
use range::{ANY, NON_NEGATIVE, POSITIVE, UNIT};

use crate::api::Result;
use crate::math::key::Key;
use crate::math::noise::{Noise, STREAM_COIN};

#[cfg(feature = "gpu")]
pub(crate) const KINDS: &[Kind] = &[
    dynamic_temperature::KIND,
    epsilon::KIND,
    eta::KIND,
    min_p::KIND,
    mirostat::KIND,
    temperature::KIND,
    top_h::KIND,
    top_k::KIND,
    top_n_sigma::KIND,
    top_p::KIND,
    typical_p::KIND,
    xtc::KIND,
];

/// One stage of a chain. Each sees the softmax over the tokens still kept, and keeps at least one.
///
/// ```
/// # use tokdraw::*;
/// // Min-p sees the logits as they are, and only then does the temperature flatten them.
/// Params::new().chain([Stage::MinP(0.1), Stage::Temperature(2.0)]).validate(1000)?;
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Stage {
    /// Multiplies the running temperature. Below 1e-5 only the first token is kept.
    Temperature(f32),
    /// Keeps the first k tokens. 0 is off.
    TopK(u32),
    /// Keeps the shortest prefix with at least this mass. 1 is off.
    TopP(f32),
    /// Keeps tokens with at least this share of the first one's probability. 0 is off.
    MinP(f32),
    /// Keeps this much mass among the tokens whose surprise is nearest the entropy. 1 is off.
    TypicalP(f32),
    /// Keeps logits within this many standard deviations of the first.
    TopNSigma(f32),
    /// Of the first 100 tokens, keeps the longest prefix with at most this share of their entropy.
    /// 0 is off.
    TopH(f32),
    /// Keeps tokens with at least this probability. 0 is off.
    Epsilon(f32),
    /// Keeps probabilities of at least `min(e, sqrt(e) · exp(−entropy))`. 0 is off.
    Eta(f32),
    /// Exclude top choices: drops all but the last of the tokens at or above `threshold`.
    Xtc {
        /// The chance that the stage acts at a step.
        probability: f32,
        /// The probability that makes a token a top choice. Above 0.5 is off.
        threshold: f32,
    },
    /// A temperature that rises with the entropy.
    DynamicTemperature {
        /// The middle of the range.
        temperature: f32,
        /// How far the temperature can move either way.
        range: f32,
        /// The power to which the normalised entropy is raised.
        exponent: f32,
    },
    /// Mirostat 2, which must be last.
    Mirostat {
        /// The surprise to aim for, in bits.
        tau: f32,
        /// The learning rate.
        eta: f32,
        /// Where μ starts, instead of `2 · tau`.
        mu: Option<f32>,
    },
}

/// The order in which stages set by name run, as another runtime has it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Preset {
    /// Temperature, top-h, top-k, top-p, min-p, typical-p, epsilon, eta.
    #[default]
    Transformers,
    /// Temperature, min-p, top-k, top-p.
    Vllm,
    /// Top-n-sigma, top-k, typical-p, top-p, min-p, XTC, temperature.
    LlamaCpp,
}

impl Preset {
    /// The names of all stages. One that the runtime lacks runs where the runtime that has it would
    /// put it.
    #[rustfmt::skip]
    pub(crate) fn order(self) -> [&'static str; 12] {
        match self {
            Self::Transformers => [
                "temperature", "dynamic_temperature", "top_n_sigma", "top_h", "top_k", "top_p",
                "min_p", "typical_p", "epsilon", "eta", "xtc", "mirostat",
            ],
            Self::Vllm => [
                "temperature", "dynamic_temperature", "top_n_sigma", "top_h", "min_p", "top_k",
                "top_p", "typical_p", "epsilon", "eta", "xtc", "mirostat",
            ],
            Self::LlamaCpp => [
                "top_n_sigma", "top_h", "top_k", "typical_p", "top_p", "min_p", "epsilon", "eta",
                "xtc", "temperature", "dynamic_temperature", "mirostat",
            ],
        }
    }
}

impl Stage {
    pub(crate) fn kind(&self) -> &'static Kind {
        match self {
            Self::Temperature(_) => &temperature::KIND,
            Self::TopK(_) => &top_k::KIND,
            Self::TopP(_) => &top_p::KIND,
            Self::MinP(_) => &min_p::KIND,
            Self::TypicalP(_) => &typical_p::KIND,
            Self::TopNSigma(_) => &top_n_sigma::KIND,
            Self::TopH(_) => &top_h::KIND,
            Self::Epsilon(_) => &epsilon::KIND,
            Self::Eta(_) => &eta::KIND,
            Self::Xtc { .. } => &xtc::KIND,
            Self::DynamicTemperature { .. } => &dynamic_temperature::KIND,
            Self::Mirostat { .. } => &mirostat::KIND,
        }
    }

    pub(crate) fn name(&self) -> &'static str {
        self.kind().name
    }

    pub(crate) fn validate(self) -> Result<()> {
        match self {
            Self::Temperature(temperature) => NON_NEGATIVE.check(self.name(), temperature),
            Self::TopK(_) => Ok(()),
            Self::TopNSigma(deviations) => POSITIVE.check(self.name(), deviations),
            Self::TopP(share) | Self::MinP(share) | Self::TypicalP(share) | Self::TopH(share) => {
                UNIT.check(self.name(), share)
            }
            Self::Epsilon(least) | Self::Eta(least) => UNIT.check(self.name(), least),
            Self::Xtc { probability, threshold } => {
                UNIT.check("xtc.probability", probability)?;
                UNIT.check("xtc.threshold", threshold)
            }
            Self::DynamicTemperature { temperature, range, exponent } => {
                NON_NEGATIVE.check("dynamic_temperature.temperature", temperature)?;
                NON_NEGATIVE.check("dynamic_temperature.range", range)?;
                NON_NEGATIVE.check("dynamic_temperature.exponent", exponent)
            }
            Self::Mirostat { tau, eta, mu } => {
                NON_NEGATIVE.check("mirostat.tau", tau)?;
                NON_NEGATIVE.check("mirostat.eta", eta)?;
                mu.map_or(Ok(()), |mu| ANY.check("mirostat.mu", mu))
            }
        }
    }

    /// Runs the stage on a CPU. XTC tosses this coin of the row's noise, and mirostat reads μ.
    pub(crate) fn apply(self, kept: &mut dyn Kept, noise: Noise, coin: u32, mu: Key) {
        match self {
            Self::Temperature(temperature) => temperature::apply(kept, temperature),
            Self::TopK(k) => top_k::apply(kept, k),
            Self::TopP(share) => top_p::apply(kept, share),
            Self::MinP(share) => min_p::apply(kept, share),
            Self::TypicalP(share) => typical_p::apply(kept, share),
            Self::TopNSigma(deviations) => top_n_sigma::apply(kept, deviations),
            Self::TopH(share) => top_h::apply(kept, share),
            Self::Epsilon(least) => epsilon::apply(kept, least),
            Self::Eta(eta) => eta::apply(kept, eta),
            Self::Xtc { probability, threshold } => {
                xtc::apply(kept, probability, threshold, noise.random(STREAM_COIN + coin));
            }
            Self::DynamicTemperature { temperature, range, exponent } => {
                dynamic_temperature::apply(kept, temperature, range, exponent);
            }
            Self::Mirostat { .. } => mirostat::apply(kept, mu),
        }
    }

    fn is_off(&self) -> bool {
        match *self {
            Self::TopK(0) | Self::TopP(1.0) | Self::TypicalP(1.0) => true,
            Self::MinP(0.0) | Self::TopH(0.0) | Self::Epsilon(0.0) | Self::Eta(0.0) => true,
            Self::Xtc { probability, threshold } => probability == 0.0 || threshold > 0.5,
            _ => false,
        }
    }
}

/// The stages that act, each with the number of XTC stages before it, which picks its coin.
pub(crate) fn active_stages(chain: &[Stage]) -> impl Iterator<Item = (Stage, u32)> + Clone {
    let numbered = chain.iter().scan(0, |coins, &stage| {
        let coin = *coins;
        *coins += u32::from(matches!(stage, Stage::Xtc { .. }));
        Some((stage, coin))
    });
    numbered.filter(|(stage, _)| !stage.is_off())
}

/// A smaller top-p would reject too many winners to gain anything by leaving its cut to the draw.
pub(crate) const LEAST_DEFERRED_SHARE: f32 = 0.25;

/// The index, among the active stages, of a top-p whose cut the draw can check instead.
///
/// That holds when every later stage keeps a prefix that does not depend on the total mass.
pub(crate) fn deferrable_top_p(chain: &[Stage]) -> Option<usize> {
    let is_prefix_cut =
        |stage| matches!(stage, Stage::Temperature(_) | Stage::MinP(_) | Stage::TopK(_));
    let others = active_stages(chain).enumerate().filter(|(_, (stage, _))| !is_prefix_cut(*stage));
    match others.last()? {
        (index, (Stage::TopP(LEAST_DEFERRED_SHARE..), _)) => Some(index),
        _ => None,
    }
}
