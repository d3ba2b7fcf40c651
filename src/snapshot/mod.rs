//! A sequence as versioned bytes. `docs/snapshots.md` describes the format.

pub(crate) mod history;

use alloc::vec::Vec;

use crate::api::error::{Error, Result};
use crate::api::limits;
use crate::api::status::Status;
use crate::math::key::{key_of, key_to_f32};
use crate::math::penalty::Penalties;
use crate::math::sums::MU_UNSET;
use crate::params::{Dry, LogprobsMode, Params, Settings};
use crate::snapshot::history::{History, check_history, check_same_vocab};
use crate::stages::kind::{Form, Value, Values};
use crate::stages::{KINDS, Stage};

const MAGIC: &[u8; 8] = b"tokdraw\0";
const VERSION: u32 = 1;
/// The magic, the version and the total length.
const HEADER_BYTES: usize = 16;
const MALFORMED: Error = Error::BadSnapshot { problem: "corrupt: its fields are malformed" };

/// Everything that decides a sequence's continuation. It resumes on any sampler.
#[derive(Clone, Debug, PartialEq)]
pub struct Snapshot {
    pub(crate) vocab: u32,
    pub(crate) seed: u64,
    pub(crate) settings: Settings,
    pub(crate) history: History,
}

impl Snapshot {
    /// The size of the vocabulary that the sequence draws from.
    pub fn vocab(&self) -> u32 {
        self.vocab
    }

    /// The sequence's parameters, with its seed.
    pub fn params(&self) -> Params {
        Params::from_settings(self.settings.clone(), self.seed)
    }

    /// The prompt's tokens.
    pub fn prompt(&self) -> &[u32] {
        &self.history.tokens[..self.history.prompt_len()]
    }

    /// The tokens generated or appended since.
    pub fn generated(&self) -> &[u32] {
        self.history.generated()
    }

    /// Whether the sequence had ended, and why.
    pub fn status(&self) -> Status {
        self.history.status
    }

    /// Bytes that every later release reads.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut words = Vec::new();
        (self.vocab, self.seed as u32, (self.seed >> 32) as u32).write(&mut words);
        self.settings.write(&mut words);
        self.history.write(&mut words);
        let length = (HEADER_BYTES + 4 * words.len() + 4) as u32;
        let mut bytes = MAGIC.to_vec();
        bytes.extend([VERSION, length].iter().chain(&words).flat_map(|word| word.to_le_bytes()));
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    /// Reads what [`to_bytes`](Self::to_bytes) wrote, in this or an earlier release.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let mut words = Words(unwrap_envelope(bytes)?);
        let (vocab, low, high): (u32, u32, u32) = words.read()?;
        let seed = (u64::from(high) << 32) | u64::from(low);
        let snapshot = Self { vocab, seed, settings: words.read()?, history: words.read()? };
        let in_range = (1..=limits::VOCAB).contains(&vocab)
            && snapshot.settings.validate(vocab).is_ok()
            && snapshot.check_fits(vocab, limits::HISTORY).is_ok();
        if in_range && words.0.is_empty() { Ok(snapshot) } else { Err(MALFORMED) }
    }

    pub(crate) fn check_fits(&self, vocab: u32, max_history: u32) -> Result<()> {
        check_same_vocab(vocab, self.vocab)?;
        check_history("snapshot", 0, &self.history.tokens, vocab, max_history)
    }
}

/// Checks the header and the checksum, and returns what lies between them.
fn unwrap_envelope(bytes: &[u8]) -> Result<&[u8]> {
    let bad = |problem| Err(Error::BadSnapshot { problem });
    if !MAGIC.starts_with(&bytes[..bytes.len().min(MAGIC.len())]) {
        return bad("not one of tokdraw's: it lacks the magic bytes");
    }
    if bytes.len() < HEADER_BYTES + 4 {
        return bad("truncated");
    }
    let mut header = Words(&bytes[MAGIC.len()..]);
    let (version, length): (u32, u32) = (header.read()?, header.read()?);
    if version > VERSION {
        return Err(Error::NewerSnapshot { version });
    }
    if bytes.len() < length as usize {
        return bad("truncated");
    }
    let (content, checksum) = bytes.split_at(bytes.len() - 4);
    if checksum != crc32fast::hash(content).to_le_bytes() {
        return bad("corrupt: its checksum does not match");
    }
    if (version, length as usize) == (VERSION, bytes.len()) {
        Ok(&content[HEADER_BYTES..])
    } else {
        Err(MALFORMED)
    }
}

struct Words<'a>(&'a [u8]);

impl Words<'_> {
    fn read<T: Field>(&mut self) -> Result<T> {
        T::read(self)
    }

    fn read_set(&mut self) -> Result<Vec<u32>> {
        let tokens: Vec<u32> = self.read()?;
        if tokens.is_sorted_by(|a, b| a < b) { Ok(tokens) } else { Err(MALFORMED) }
    }
}

trait Field: Sized {
    fn write(&self, words: &mut Vec<u32>);
    fn read(words: &mut Words) -> Result<Self>;
}

impl Field for u32 {
    fn write(&self, words: &mut Vec<u32>) {
        words.push(*self);
    }

    fn read(words: &mut Words) -> Result<Self> {
        let (word, rest) = words.0.split_first_chunk().ok_or(MALFORMED)?;
        words.0 = rest;
        Ok(Self::from_le_bytes(*word))
    }
}

impl Field for f32 {
    fn write(&self, words: &mut Vec<u32>) {
        words.push(self.to_bits());
    }

    fn read(words: &mut Words) -> Result<Self> {
        words.read().map(Self::from_bits)
    }
}

impl Field for bool {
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

impl<T: Field> Field for Option<T> {
    fn write(&self, words: &mut Vec<u32>) {
        self.is_some().write(words);
        self.iter().for_each(|value| value.write(words));
    }

    fn read(words: &mut Words) -> Result<Self> {
        words.read::<bool>()?.then(|| words.read()).transpose()
    }
}

impl<T: Field> Field for Vec<T> {
    fn write(&self, words: &mut Vec<u32>) {
        words.push(self.len() as u32);
        self.iter().for_each(|value| value.write(words));
    }

    /// Grows with the data, so a false count allocates nothing.
    fn read(words: &mut Words) -> Result<Self> {
        (0..words.read::<u32>()?).map(|_| words.read()).collect()
    }
}

impl<A: Field, B: Field> Field for (A, B) {
    fn write(&self, words: &mut Vec<u32>) {
        self.0.write(words);
        self.1.write(words);
    }

    fn read(words: &mut Words) -> Result<Self> {
        Ok((words.read()?, words.read()?))
    }
}

impl<A: Field + Copy, B: Field + Copy, C: Field + Copy> Field for (A, B, C) {
    fn write(&self, words: &mut Vec<u32>) {
        (self.0, (self.1, self.2)).write(words);
    }

    fn read(words: &mut Words) -> Result<Self> {
        Ok((words.read()?, words.read()?, words.read()?))
    }
}

impl Field for Stage {
    fn write(&self, words: &mut Vec<u32>) {
        let (kind, values) = self.parts();
        kind.code.write(words);
        for (index, (_, form)) in kind.fields.iter().enumerate() {
            match form {
                Form::Count => values.count(index).write(words),
                Form::Real(_) => values.real(index).write(words),
                Form::OptionalReal(_) => values.optional(index).write(words),
            }
        }
    }

    fn read(words: &mut Words) -> Result<Self> {
        let code: u32 = words.read()?;
        let kind = KINDS.iter().find(|kind| kind.code == code).ok_or(MALFORMED)?;
        let mut values = Values::default();
        for (value, (_, form)) in values.0.iter_mut().zip(kind.fields) {
            *value = match form {
                Form::Count => Value::Count(words.read()?),
                Form::Real(_) => Value::Real(words.read()?),
                Form::OptionalReal(_) => {
                    words.read::<Option<_>>()?.map_or(Value::Absent, Value::Real)
                }
            };
        }
        Ok((kind.build)(values))
    }
}

impl Field for Dry {
    fn write(&self, words: &mut Vec<u32>) {
        ((self.multiplier, self.base, self.allowed), self.window).write(words);
        self.breakers.write(words);
    }

    fn read(words: &mut Words) -> Result<Self> {
        let ((multiplier, base, allowed), window) = words.read()?;
        Ok(Self { multiplier, base, allowed, window, breakers: words.read_set()? })
    }
}

impl Field for Settings {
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
            bias: words.read::<Vec<_>>()?.into_iter().collect(),
            dry: words.read()?,
            allowed: words.read::<bool>()?.then(|| words.read_set()).transpose()?,
            stop_tokens: words.read_set()?,
            stop_sequences: words.read()?,
            bad_words: words.read()?,
            no_repeat_ngram: words.read()?,
            min_tokens: words.read()?,
            max_tokens: words.read()?,
            logprobs: words.read::<Option<_>>()?.map(|(top, processed)| (top, mode(processed))),
        })
    }
}

impl Field for History {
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
        if !finite || !(status == Status::Running || status.has_ended()) {
            return Err(MALFORMED);
        }
        let unset = core::iter::repeat_n(MU_UNSET, unset.ok_or(MALFORMED)?);
        Ok(Self { tokens, mus: unset.chain(set.into_iter().map(key_of)).collect(), status })
    }
}
