//! A sequence as versioned bytes. `docs/snapshots.md` describes the format.

mod fields;
pub(crate) mod history;

use alloc::vec::Vec;

use fields::{Stored, Words};

use crate::api::{Config, Error, Result, Status, limits};
use crate::params::{Params, Settings};
use crate::snapshot::history::{History, check_history, check_same_vocab};
use crate::text::answer::{Checkpoints, Rules};

const MAGIC: &[u8; 8] = b"tokdraw\0";
static CRC: crc::Crc<u32> = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC);
const VERSION: u32 = 3;
/// The magic, the version and the total length.
const HEADER_BYTES: usize = 16;
const MALFORMED: Error = Error::BadSnapshot { problem: "corrupt: its fields are malformed" };

/// Everything that decides a sequence's continuation. It resumes on any sampler.
///
/// ```
/// # use tokdraw::*;
/// # let mut sampler = CpuSampler::new(Config::new(4))?;
/// # let logits = HostLogits::f32(&[0.5, 2.0, -1.0, 1.5]);
/// let sequence = sampler.add(Params::new().seed(7), &[2, 3])?;
/// let bytes = sampler.snapshot(sequence)?.to_bytes();
/// let resumed = sampler.restore(&Snapshot::from_bytes(&bytes)?)?;
/// assert_eq!(sampler.seed(resumed)?, 7);
/// # Ok::<(), Error>(())
/// ```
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
        self.settings.write_version_2(&mut words);
        self.settings.write_version_3(&mut words);
        let length = (HEADER_BYTES + 4 * words.len() + 4) as u32;
        let mut bytes = MAGIC.to_vec();
        bytes.extend([VERSION, length].iter().chain(&words).flat_map(|word| word.to_le_bytes()));
        bytes.extend(CRC.checksum(&bytes).to_le_bytes());
        bytes
    }

    /// Reads what [`to_bytes`](Self::to_bytes) wrote, in this or an earlier release.
    ///
    /// # Errors
    ///
    /// [`Error::BadSnapshot`] for truncated or corrupt bytes, and [`Error::NewerSnapshot`] for those of
    /// a later release. One with a grammar needs the `grammar` feature.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let (version, mut words) = unwrap_envelope(bytes)?;
        let (vocab, low, high): (u32, u32, u32) = words.read()?;
        let seed = (u64::from(high) << 32) | u64::from(low);
        let mut snapshot = Self { vocab, seed, settings: words.read()?, history: words.read()? };
        if version > 1 {
            snapshot.settings.read_version_2(&mut words)?;
        }
        if version > 2 {
            snapshot.settings.read_version_3(&mut words)?;
        }
        let in_range = (1..=limits::VOCAB).contains(&vocab)
            && snapshot.settings.validate(vocab).is_ok()
            && snapshot.check_history(limits::HISTORY).is_ok();
        if in_range && words.0.is_empty() { Ok(snapshot) } else { Err(MALFORMED) }
    }

    /// Its settings, if a sampler of this configuration can resume it.
    pub(crate) fn settings_for(&self, config: &Config) -> Result<Settings> {
        check_same_vocab(config.vocab, self.vocab)?;
        self.check_history(config.max_history)?;
        let mut settings = self.settings.clone();
        settings.meet(config)?;
        if let Some(rules) = Rules::of(&settings, config).filter(|_| !self.status().has_ended()) {
            Checkpoints::default().check(rules, &self.history.tokens, self.history.prompt_len())?;
        }
        Ok(settings)
    }

    fn check_history(&self, max_history: u32) -> Result<()> {
        check_history("snapshot", self.prompt().len(), self.generated(), self.vocab, max_history)
    }
}

/// Checks the header and the checksum, and returns the version and what lies between them.
fn unwrap_envelope(bytes: &[u8]) -> Result<(u32, Words<'_>)> {
    let bad = |problem| Err(Error::BadSnapshot { problem });
    if !MAGIC.starts_with(&bytes[..bytes.len().min(MAGIC.len())]) {
        return bad("not one of tokdraw's: it lacks the magic bytes");
    }
    if bytes.len() < HEADER_BYTES + 4 {
        return bad("truncated");
    }
    let mut header = Words(&bytes[MAGIC.len()..]);
    let (version, length): (u32, u32) = (header.read()?, header.read()?);
    if bytes.len() < length as usize {
        return bad("truncated");
    }
    // The checksum comes first, since a damaged version would pass for a newer one.
    let (content, checksum) = bytes.split_at(bytes.len() - 4);
    if checksum != CRC.checksum(content).to_le_bytes() {
        return bad("corrupt: its checksum does not match");
    }
    match version {
        1..=VERSION if length as usize == bytes.len() => {
            Ok((version, Words(&content[HEADER_BYTES..])))
        }
        0..=VERSION => Err(MALFORMED),
        _ => Err(Error::NewerSnapshot { version }),
    }
}
