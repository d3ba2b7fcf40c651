//! The stages of a chain, their ranges, and the orders that other runtimes run them in.

use super::range::{ANY, NON_NEGATIVE, POSITIVE, UNIT};
use crate::error::Result;

/// One stage of a chain. Each sees the softmax over the tokens still kept, and keeps at least one.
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
    /// Temperature, top-k, top-p, min-p, typical-p, epsilon, eta.
    #[default]
    Transformers,
    /// Temperature, min-p, top-k, top-p.
    Vllm,
    /// Top-n-sigma, top-k, typical-p, top-p, min-p, XTC, temperature.
    LlamaCpp,
}

impl Preset {
    /// A stage that the runtime lacks runs where the runtime that has it would put it.
    #[rustfmt::skip]
    pub(crate) fn rank(self, stage: &Stage) -> usize {
        let order = match self {
            Self::Transformers => [
                "temperature", "dynamic_temperature", "top_n_sigma", "top_k", "top_p", "min_p",
                "typical_p", "epsilon", "eta", "xtc",
            ],
            Self::Vllm => [
                "temperature", "dynamic_temperature", "top_n_sigma", "min_p", "top_k", "top_p",
                "typical_p", "epsilon", "eta", "xtc",
            ],
            Self::LlamaCpp => [
                "top_n_sigma", "top_k", "typical_p", "top_p", "min_p", "epsilon", "eta", "xtc",
                "temperature", "dynamic_temperature",
            ],
        };
        order.iter().position(|&name| name == stage.name()).unwrap_or(order.len())
    }
}

impl Stage {
    pub(crate) fn name(&self) -> &'static str {
        match self {
            Self::Temperature(_) => "temperature",
            Self::TopK(_) => "top_k",
            Self::TopP(_) => "top_p",
            Self::MinP(_) => "min_p",
            Self::TypicalP(_) => "typical_p",
            Self::TopNSigma(_) => "top_n_sigma",
            Self::Epsilon(_) => "epsilon",
            Self::Eta(_) => "eta",
            Self::Xtc { .. } => "xtc",
            Self::DynamicTemperature { .. } => "dynamic_temperature",
            Self::Mirostat { .. } => "mirostat",
        }
    }

    /// Whether the stage's value turns it off.
    pub(crate) fn is_off(&self) -> bool {
        match *self {
            Self::TopK(k) => k == 0,
            Self::TopP(p) | Self::TypicalP(p) => p == 1.0,
            Self::MinP(p) | Self::Epsilon(p) | Self::Eta(p) => p == 0.0,
            Self::Xtc { probability, threshold } => probability == 0.0 || threshold > 0.5,
            _ => false,
        }
    }

    pub(crate) fn validate(&self) -> Result<()> {
        match *self {
            Self::Temperature(t) => NON_NEGATIVE.check(self.name(), t),
            Self::TopK(_) => Ok(()),
            Self::TopP(p) | Self::MinP(p) | Self::TypicalP(p) | Self::Epsilon(p) | Self::Eta(p) => {
                UNIT.check(self.name(), p)
            }
            Self::TopNSigma(n) => POSITIVE.check(self.name(), n),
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
                ANY.check("mirostat.mu", mu.unwrap_or(0.0))
            }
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

/// The index, among the active stages, of a top-p whose cut the draw can check instead.
///
/// That holds when every later stage keeps a prefix that does not depend on the total mass. A small
/// p would reject too many winners to gain anything.
pub(crate) fn deferrable_top_p(chain: &[Stage]) -> Option<usize> {
    let is_prefix_cut =
        |stage| matches!(stage, Stage::Temperature(_) | Stage::MinP(_) | Stage::TopK(_));
    let others = active_stages(chain).enumerate().filter(|(_, (stage, _))| !is_prefix_cut(*stage));
    match others.last()? {
        (index, (Stage::TopP(0.25..), _)) => Some(index),
        _ => None,
    }
}
