//! Each kind of value as words.

use alloc::string::String;
use alloc::vec::Vec;

use super::MALFORMED;
use super::history::History;
use crate::api::{Result, Status};
use crate::math::key::{key_of, key_to_f32};
use crate::math::penalty::Penalties;
use crate::math::sums::MU_UNSET;
use crate::params::{Dry, Grammar, LogprobsMode, Repetition, Settings, Thinking, by_id};
use crate::stages::Stage;

pub(super) struct Words<'a>(pub &'a [u8]);

impl Words<'_> {
    pub fn read<T: Stored>(&mut self) -> Result<T> {
        T::read(self)
    }

    fn read_set(&mut self) -> Result<Vec<u32>> {
        let tokens: Vec<u32> = self.read()?;
        if tokens.is_sorted_by(|a, b| a < b) { Ok(tokens) } else { Err(MALFORMED) }
    }
}

pub(super) trait Stored: Sized {
    fn write(&self, words: &mut Vec<u32>);
    fn read(words: &mut Words) -> Result<Self>;
}

impl Stored for u32 {
    fn write(&self, words: &mut Vec<u32>) {
        words.push(*self);
    }

    fn read(words: &mut Words) -> Result<Self> {
        let (word, rest) = words.0.split_first_chunk().ok_or(MALFORMED)?;
        words.0 = rest;
        Ok(Self::from_le_bytes(*word))
    }
}

impl Stored for f32 {
    fn write(&self, words: &mut Vec<u32>) {
        words.push(self.to_bits());
    }

    fn read(words: &mut Words) -> Result<Self> {
        words.read().map(Self::from_bits)
    }
}

impl Stored for bool {
    fn write(&self, words: &mut Vec<u32>) {
        words.push((*self).into());
    }

    fn read(words: &mut Words) -> Result<Self> {
        match words.read::<u32>()? {
            word @ (0 | 1) => Ok(word == 1),
            _ => Err(MALFORMED),
        }
    }
}

impl<T: Stored> Stored for Option<T> {
    fn write(&self, words: &mut Vec<u32>) {
        self.is_some().write(words);
        self.iter().for_each(|value| value.write(words));
    }

    fn read(words: &mut Words) -> Result<Self> {
        words.read::<bool>()?.then(|| words.read()).transpose()
    }
}

impl<T: Stored> Stored for Vec<T> {
    fn write(&self, words: &mut Vec<u32>) {
        words.push(self.len() as u32);
        self.iter().for_each(|value| value.write(words));
    }

    /// Grows with the data, so a false count allocates nothing.
    fn read(words: &mut Words) -> Result<Self> {
        (0..words.read::<u32>()?).map(|_| words.read()).collect()
    }
}

impl<A: Stored, B: Stored> Stored for (A, B) {
    fn write(&self, words: &mut Vec<u32>) {
        self.0.write(words);
        self.1.write(words);
    }

    fn read(words: &mut Words) -> Result<Self> {
        Ok((words.read()?, words.read()?))
    }
}

impl<A: Stored + Copy, B: Stored + Copy, C: Stored + Copy> Stored for (A, B, C) {
    fn write(&self, words: &mut Vec<u32>) {
        (self.0, (self.1, self.2)).write(words);
    }

    fn read(words: &mut Words) -> Result<Self> {
        Ok((words.read()?, words.read()?, words.read()?))
    }
}

/// A code, which never changes, and then the values.
impl Stored for Stage {
    fn write(&self, words: &mut Vec<u32>) {
        match *self {
            Self::Temperature(temperature) => (0, temperature).write(words),
            Self::TopK(k) => (1, k).write(words),
            Self::TopP(share) => (2, share).write(words),
            Self::MinP(share) => (3, share).write(words),
            Self::TypicalP(share) => (4, share).write(words),
            Self::TopNSigma(deviations) => (5, deviations).write(words),
            Self::Epsilon(least) => (6, least).write(words),
            Self::Eta(eta) => (7, eta).write(words),
            Self::Xtc { probability, threshold } => (8, probability, threshold).write(words),
            Self::DynamicTemperature { temperature, range, exponent } => {
                (9, (temperature, range, exponent)).write(words);
            }
            Self::Mirostat { tau, eta, mu } => (10, (tau, eta, mu)).write(words),
            Self::TopH(share) => (11, share).write(words),
        }
    }

    fn read(words: &mut Words) -> Result<Self> {
        Ok(match words.read::<u32>()? {
            0 => Self::Temperature(words.read()?),
            1 => Self::TopK(words.read()?),
            2 => Self::TopP(words.read()?),
            3 => Self::MinP(words.read()?),
            4 => Self::TypicalP(words.read()?),
            5 => Self::TopNSigma(words.read()?),
            6 => Self::Epsilon(words.read()?),
            7 => Self::Eta(words.read()?),
            8 => Self::Xtc { probability: words.read()?, threshold: words.read()? },
            9 => {
                let (temperature, range, exponent) = words.read()?;
                Self::DynamicTemperature { temperature, range, exponent }
            }
            10 => Self::Mirostat { tau: words.read()?, eta: words.read()?, mu: words.read()? },
            11 => Self::TopH(words.read()?),
            _ => return Err(MALFORMED),
        })
    }
}

impl Stored for Dry {
    fn write(&self, words: &mut Vec<u32>) {
        ((self.multiplier, self.base, self.allowed), self.window).write(words);
        self.breakers.write(words);
    }

    fn read(words: &mut Words) -> Result<Self> {
        let ((multiplier, base, allowed), window) = words.read()?;
        Ok(Self {
            multiplier,
            base,
            allowed,
            window,
            breakers: words.read_set()?,
            ..Self::new(multiplier)
        })
    }
}

impl Stored for Settings {
    fn write(&self, words: &mut Vec<u32>) {
        self.chain.write(words);
        self.penalties.map(|set| (set.repetition, set.frequency, set.presence)).write(words);
        (self.penalty_window, self.penalize_prompt, self.strict).write(words);
        Vec::from_iter(self.bias.clone()).write(words);
        self.dry.write(words);
        self.allowed.write(words);
        self.stop_tokens.write(words);
        self.stop_sequences.write(words);
        self.bad_words.write(words);
        (self.no_repeat_ngram, self.min_tokens, self.max_tokens).write(words);
        self.logprobs.map(|(top, mode)| (top, mode == LogprobsMode::Processed)).write(words);
    }

    fn read(words: &mut Words) -> Result<Self> {
        let penalties =
            |(repetition, frequency, presence)| Penalties { repetition, frequency, presence };
        let mode = |processed| if processed { LogprobsMode::Processed } else { LogprobsMode::Raw };
        Ok(Self {
            chain: words.read()?,
            penalties: words.read::<Option<_>>()?.map(penalties),
            penalty_window: words.read()?,
            penalize_prompt: words.read()?,
            strict: words.read()?,
            bias: by_id(words.read::<Vec<_>>()?),
            dry: words.read()?,
            allowed: words.read::<bool>()?.then(|| words.read_set()).transpose()?,
            stop_tokens: words.read_set()?,
            stop_sequences: words.read()?,
            bad_words: words.read()?,
            no_repeat_ngram: words.read()?,
            min_tokens: words.read()?,
            max_tokens: words.read()?,
            logprobs: words.read::<Option<_>>()?.map(|(top, processed)| (top, mode(processed))),
            ..Self::default()
        })
    }
}

impl Stored for History {
    fn write(&self, words: &mut Vec<u32>) {
        (self.status as u32, self.prompt_len() as u32).write(words);
        self.tokens.write(words);
        // Once set, μ stays set, so only the tail needs storing.
        let set = self.mus.iter().skip_while(|&&mu| mu == MU_UNSET);
        Vec::from_iter(set.map(|&mu| key_to_f32(mu))).write(words);
    }

    fn read(words: &mut Words) -> Result<Self> {
        let (code, prompt_len): (u32, u32) = words.read()?;
        let (tokens, set): (Vec<u32>, Vec<u32>) = words.read()?;
        let status = *Status::ALL.get(code as usize).ok_or(MALFORMED)?;
        let unset = tokens.len().checked_sub(set.len().saturating_add(prompt_len as usize));
        let finite = set.iter().all(|&bits| f32::from_bits(bits).is_finite());
        if !finite || !(status == Status::Running || status.is_inert()) {
            return Err(MALFORMED);
        }
        let unset = core::iter::repeat_n(MU_UNSET, unset.ok_or(MALFORMED)?);
        Ok(Self { tokens, mus: unset.chain(set.into_iter().map(key_of)).collect(), status })
    }
}

impl Stored for String {
    fn write(&self, words: &mut Vec<u32>) {
        Vec::from_iter(self.bytes().map(u32::from)).write(words);
    }

    fn read(words: &mut Words) -> Result<Self> {
        let bytes = words.read::<Vec<u32>>()?.into_iter().map(|word| u8::try_from(word).ok());
        Self::from_utf8(bytes.collect::<Option<_>>().ok_or(MALFORMED)?).map_err(|_| MALFORMED)
    }
}

impl Stored for Thinking {
    fn write(&self, words: &mut Vec<u32>) {
        self.start.write(words);
        self.end.write(words);
        self.get_budget().write(words);
    }

    fn read(words: &mut Words) -> Result<Self> {
        Ok(Self::new(words.read::<Vec<_>>()?, words.read::<Vec<_>>()?, words.read()?))
    }
}

/// The fields that each version adds at the end.
impl Settings {
    pub(super) fn write_version_2(&self, words: &mut Vec<u32>) {
        (self.penalty_decay, self.decay_presence).write(words);
        self.thinking.write(words);
        Vec::from_iter(self.forced.clone()).write(words);
        self.suppress_first.write(words);
        self.stop_strings.write(words);
    }

    pub(super) fn read_version_2(&mut self, words: &mut Words) -> Result<()> {
        (self.penalty_decay, self.decay_presence) = words.read()?;
        self.thinking = words.read()?;
        self.forced = by_id(words.read::<Vec<_>>()?);
        self.suppress_first = words.read_set()?;
        self.stop_strings = words.read()?;
        Ok(())
    }

    pub(super) fn write_version_3(&self, words: &mut Vec<u32>) {
        if let Some(thinking) = &self.thinking {
            thinking.other_ends.write(words);
            thinking.closing.write(words);
        }
        self.dry.iter().for_each(|dry| dry.breaker_strings.write(words));
        let Repetition { min_pattern_size, max_pattern_size, min_count } = self.repetition;
        (min_pattern_size, max_pattern_size, min_count).write(words);
        self.pause_tokens.write(words);
        (self.shows_special_tokens, self.includes_stop_string, self.reports_entropy).write(words);
        self.suppress_first_at.write(words);
        self.grammar.as_ref().map(|grammar| String::from(grammar.as_json())).write(words);
    }

    pub(super) fn read_version_3(&mut self, words: &mut Words) -> Result<()> {
        if let Some(thinking) = &mut self.thinking {
            (thinking.other_ends, thinking.closing) = words.read()?;
        }
        if let Some(dry) = &mut self.dry {
            dry.breaker_strings = words.read()?;
        }
        self.repetition = Repetition::new(words.read()?..=words.read()?, words.read()?);
        self.pause_tokens = words.read_set()?;
        (self.shows_special_tokens, self.includes_stop_string, self.reports_entropy) =
            words.read()?;
        self.suppress_first_at = words.read()?;
        self.grammar =
            words.read::<Option<String>>()?.map(|json| Grammar::from_json(&json)).transpose()?;
        Ok(())
    }
}
