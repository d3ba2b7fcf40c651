//! Everything that can be refused. A call that returns an error has changed nothing.

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;

/// A result whose error is tokdraw's [`Error`].
pub type Result<T, E = Error> = core::result::Result<T, E>;

/// Why a call was refused or a read failed.
///
/// ```
/// # use tokdraw::*;
/// # let mut sampler = CpuSampler::new(Config::new(4))?;
/// # let logits = HostLogits::f32(&[0.5, 2.0, -1.0, 1.5]);
/// let sequence = sampler.add(Params::greedy(), &[])?;
/// sampler.remove(sequence)?;
/// let Err(Error::Draw { index, cause, .. }) = sampler.step(logits, &[sequence]) else { panic!() };
/// assert_eq!((index, *cause), (0, Error::StaleSequence));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// One draw of a step is at fault.
    #[error("draw {index}: {cause}")]
    #[non_exhaustive]
    Draw {
        /// The draw's index in the step.
        index: usize,
        /// What is wrong with it.
        cause: Box<Error>,
    },
    /// A value is outside its range, or contradicts another.
    #[error("{name}: {problem}")]
    #[non_exhaustive]
    Invalid {
        /// The parameter, argument or field.
        name: String,
        /// What is wrong with it.
        problem: String,
    },
    /// A token id is not below the vocabulary size.
    #[error("{name}: token {token} is outside the vocabulary of {vocab}")]
    #[non_exhaustive]
    TokenOutOfRange {
        /// The list or parameter that holds the id.
        name: &'static str,
        /// The id.
        token: u32,
        /// The vocabulary size.
        vocab: u32,
    },
    /// A size is past a stated or configured limit.
    #[error("{name}: {requested} is above the limit of {limit}")]
    #[non_exhaustive]
    Limit {
        /// What was counted.
        name: &'static str,
        /// The size asked for.
        requested: u64,
        /// The largest size allowed.
        limit: u64,
    },
    /// The sampler has no room now. Remove a sequence, or configure more.
    #[error("the sampler is full: remove a sequence or raise Config::{setting}")]
    #[non_exhaustive]
    Full {
        /// The [`Config`](crate::Config) method that sets the room.
        setting: &'static str,
    },
    /// The sequence was removed, or belongs to another sampler.
    #[error("the sequence was removed, or belongs to another sampler")]
    StaleSequence,
    /// A call lists one sequence twice.
    #[error("the sequence is listed twice")]
    DuplicateSequence,
    /// A buffer or slice ends before the data that the step needs.
    #[error("{name}: {needed} bytes are needed, but there are {size}")]
    #[non_exhaustive]
    TooShort {
        /// The buffer's role.
        name: &'static str,
        /// Bytes needed, from the buffer's start.
        needed: u64,
        /// Bytes present.
        size: u64,
    },
    /// A buffer was created without `BufferUsages::STORAGE`.
    #[error("{name}: the buffer lacks the STORAGE usage")]
    #[non_exhaustive]
    NotStorage {
        /// The buffer's role.
        name: &'static str,
    },
    /// A draw refers to a device buffer that the step was not given.
    #[error("{name}: a draw refers to this device buffer, but the step has none")]
    #[non_exhaustive]
    MissingBuffer {
        /// The buffer's role.
        name: &'static str,
    },
    /// Too much recorded work has not finished, or too many changes wait to be confirmed.
    #[error(
        "too much work is in flight: submit it and poll the device, raise Config::max_in_flight, \
         or follow encode_in_pass with read_back or flush"
    )]
    Busy,
    /// The device gave a wrong answer to a step whose answer is known. Use the CPU sampler there.
    #[error("this GPU or its driver gives wrong results, so use the CPU sampler; the suspects are {}", .kernels.join(", "))]
    #[non_exhaustive]
    Miscompiled {
        /// The kernels that the step was the first to run.
        kernels: Vec<String>,
    },
    /// Sampling fields that tokdraw does not implement.
    #[error("{}: {} not supported", .names.join(", "), if .names.len() == 1 { "this sampling field is" } else { "these sampling fields are" })]
    #[non_exhaustive]
    Unsupported {
        /// Their names, sorted.
        names: Vec<String>,
    },
    /// An error that was stored through serde, as part of an [`Outcome`](crate::Outcome).
    #[error("{message}")]
    #[non_exhaustive]
    Stored {
        /// What it said.
        message: String,
    },
    /// The bytes are not a whole, undamaged snapshot.
    #[error("the snapshot is {problem}")]
    #[non_exhaustive]
    BadSnapshot {
        /// What is wrong with them.
        problem: &'static str,
    },
    /// The snapshot was written by a later release.
    #[error("the snapshot has format version {version}, which is newer than this tokdraw reads")]
    #[non_exhaustive]
    NewerSnapshot {
        /// Its format version.
        version: u32,
    },
    /// The work never ran: its encoder was dropped, or wgpu refused the submission.
    #[error("the work never ran: its encoder was dropped, or its submission was refused")]
    EncoderDropped,
    /// The work did nothing, because work that was recorded after it was submitted first.
    #[error("the work did nothing: an encoder that was recorded later was submitted before it")]
    OutOfOrder,
    /// A blocking read found its encoder unsubmitted. Submit it and read again.
    #[error("the encoder has not been submitted yet")]
    NotSubmitted,
    /// The device was lost or destroyed.
    #[error("the device was lost")]
    DeviceLost,
    /// A `Shadow` found that its sampler differs from the reference.
    #[error("{0}")]
    Mismatch(Box<Mismatch>),
}

/// Where a sampler first differs from the reference.
#[derive(Clone, Debug, Default, PartialEq, Eq, thiserror::Error)]
#[error("step {step}, draw {draw} differs from the reference at {part}: {difference}")]
#[non_exhaustive]
pub struct Mismatch {
    /// The number of steps before the call.
    pub step: u64,
    /// The index of the draw, or of the sequence, among those of the call.
    pub draw: usize,
    /// The first part of a step that differs, such as `adjust`, `stage 2 (top_p)` or
    /// `the tokens buffer`. For other calls it is `snapshot`, `follow` or `drafter`.
    pub part: String,
    /// What differs, with both values.
    pub difference: String,
    /// A line that `tokdraw sample --requests` replays, or nothing if no row of logits is at fault.
    pub request: String,
}

impl Error {
    pub(crate) fn invalid(name: impl Into<String>, problem: impl Into<String>) -> Self {
        Self::Invalid { name: name.into(), problem: problem.into() }
    }

    pub(crate) fn in_draw(self, index: usize) -> Self {
        Self::Draw { index, cause: Box::new(self) }
    }
}

#[doc(hidden)]
pub fn check_limit(name: &'static str, requested: usize, limit: u32) -> Result<()> {
    let (requested, limit) = (requested as u64, u64::from(limit));
    if requested > limit { Err(Error::Limit { name, requested, limit }) } else { Ok(()) }
}

pub(crate) fn check_size(name: &'static str, needed: u64, size: u64) -> Result<()> {
    if needed > size { Err(Error::TooShort { name, needed, size }) } else { Ok(()) }
}

#[doc(hidden)]
pub fn check_tokens<'a>(
    name: &'static str,
    tokens: impl IntoIterator<Item = &'a u32>,
    vocab: u32,
) -> Result<()> {
    match tokens.into_iter().find(|&&token| token >= vocab) {
        Some(&token) => Err(Error::TokenOutOfRange { name, token, vocab }),
        None => Ok(()),
    }
}
