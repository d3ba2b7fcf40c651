//! The parameters of the "don't repeat yourself" penalty.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::ops::RangeInclusive;

use super::settings::check_strings;
use super::sorted_set;
use crate::api::{Error, Result, TokenText, check_limit, check_tokens, limits};
use crate::math::penalty::{DRY_LARGEST_EXPONENT, saturate};
use crate::stages::range::{ANY, AT_LEAST_ONE};

/// The lengths of the breaker strings that count across tokens.
const SPREAD_BYTES: RangeInclusive<usize> = 2..=limits::SPREAD_BREAKER_BYTES as usize;

/// DRY: penalises a token that would extend a repeat of `L` tokens by
/// `multiplier · base^(L − allowed)`.
///
/// ```
/// # use tokdraw::*;
/// # let mut sampler = CpuSampler::new(Config::new(4))?;
/// # let logits = HostLogits::f32(&[0.5, 2.0, -1.0, 1.5]);
/// let params = Params::greedy().dry(Dry::new(5.0).allowed(1));
/// // Token 1 is the best, but it would repeat `0 1`.
/// let sequence = sampler.add(params, &[0, 1, 0])?;
/// assert_eq!(sampler.step(logits, &[sequence])?[0].tokens, [3]);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Dry {
    pub(crate) multiplier: f32,
    pub(crate) base: f32,
    pub(crate) allowed: u32,
    pub(crate) window: Option<u32>,
    pub(crate) breakers: Vec<u32>,
    /// A sampler turns these into breakers, and keeps those that can spread over tokens.
    pub(crate) breaker_strings: Vec<String>,
}

impl Dry {
    /// DRY with base 1.75, an allowed length of 2, the whole history and no breakers.
    pub fn new(multiplier: f32) -> Self {
        let (breakers, breaker_strings) = Default::default();
        Self { multiplier, base: 1.75, allowed: 2, window: None, breakers, breaker_strings }
    }

    /// The growth of the penalty with each further token, at least 1.
    #[must_use]
    pub fn base(self, base: f32) -> Self {
        Self { base, ..self }
    }

    /// The shortest repeat whose extension is penalised, up to 256.
    #[must_use]
    pub fn allowed(self, allowed: u32) -> Self {
        Self { allowed, ..self }
    }

    /// Looks only at the last `tokens` of the history.
    #[must_use]
    pub fn window(self, tokens: u32) -> Self {
        Self { window: Some(tokens), ..self }
    }

    /// Tokens that no repeat crosses and that are never penalised.
    #[must_use]
    pub fn breakers(self, tokens: impl IntoIterator<Item = u32>) -> Self {
        Self { breakers: sorted_set(tokens), ..self }
    }

    /// Every token whose bytes contain one of these is a breaker too. No repeat crosses one of up to
    /// 40 bytes that is spread over several tokens, either. The sampler needs
    /// [`Config::token_text`](crate::Config::token_text).
    #[must_use]
    pub fn breaker_strings(self, strings: impl IntoIterator<Item: Into<String>>) -> Self {
        Self { breaker_strings: strings.into_iter().map(Into::into).collect(), ..self }
    }

    pub(crate) fn find_breakers(&mut self, text: &TokenText, vocab: u32) -> Result<()> {
        let strings = self.breaker_strings.iter();
        let found = strings.flat_map(|string| text.containing(string.as_bytes(), vocab));
        self.breakers = sorted_set(found.chain(self.breakers.iter().copied()));
        self.breaker_strings.retain(|string| SPREAD_BYTES.contains(&string.len()));
        let name = "dry.breakers, with those of dry.breaker_strings";
        check_limit(name, self.breakers.len(), limits::BREAKERS)
    }

    /// The bytes of each breaker string that counts across tokens.
    pub(crate) fn spread_breakers(&self) -> Vec<Vec<u32>> {
        self.breaker_strings.iter().map(|it| it.bytes().map(u32::from).collect()).collect()
    }

    /// How many of the history's last tokens a repeat may span: those after the last breaker, and after
    /// the last token that completes a breaker string.
    pub(crate) fn reach(&self, history: &[u32], text: Option<&TokenText>, vocab: u32) -> usize {
        let bytes =
            |token: &u32| text.filter(|_| *token < vocab).map_or(&[][..], |it| it.get(*token));
        let completes = |index: usize, string: &[u8]| {
            (1..string.len()).any(|split| {
                let earlier = history[..index].iter().rev().take(*SPREAD_BYTES.end());
                let before = earlier.flat_map(|token| bytes(token).iter().rev());
                bytes(&history[index]).starts_with(&string[split..])
                    && before.take(split).eq(string[..split].iter().rev())
            })
        };
        let breaks = |index: usize| {
            self.breakers.binary_search(&history[index]).is_ok()
                || self.breaker_strings.iter().any(|string| completes(index, string.as_bytes()))
        };
        (0..history.len()).rev().take(self.longest()).take_while(|&index| !breaks(index)).count()
    }

    /// The longest repeat that needs measuring.
    pub(crate) fn longest(&self) -> usize {
        (self.allowed + DRY_LARGEST_EXPONENT) as usize
    }

    /// The penalty for each length from `allowed` up.
    pub(crate) fn amounts(&self) -> [f32; DRY_LARGEST_EXPONENT as usize + 1] {
        let mut amount = f64::from(self.multiplier);
        core::array::from_fn(|_| {
            let rounded = saturate(amount as f32);
            amount *= f64::from(self.base);
            rounded
        })
    }

    pub(crate) fn validate(&self, vocab: u32) -> Result<()> {
        ANY.check("dry.multiplier", self.multiplier)?;
        AT_LEAST_ONE.check("dry.base", self.base)?;
        if self.allowed > 256 {
            let problem = format!("must be from 0 to 256, but is {}", self.allowed);
            return Err(Error::invalid("dry.allowed", problem));
        }
        check_strings("dry.breaker_strings", &self.breaker_strings)?;
        check_limit("dry.breakers", self.breakers.len(), limits::BREAKERS)?;
        check_tokens("dry.breakers", &self.breakers, vocab)
    }
}
