//! The caller's buffers for one step. `B` is the `Buffer` type of their wgpu version.

use crate::api::dtype::Dtype;

/// Rows of logits in a device buffer with the `STORAGE` usage. They are never written.
///
/// ```no_run
/// # use tokdraw::*;
/// # fn example(buffer: &wgpu::Buffer, results: &wgpu::Buffer) {
/// // Padded rows after a header, of which this step reads the fourth and the eighth.
/// let logits = Logits::f16(buffer).offset(4096).stride(128_512).rows(&[3, 7]);
/// # }
/// ```
#[derive(Debug)]
#[must_use]
pub struct Logits<'a, B> {
    pub(crate) buffer: &'a B,
    pub(crate) dtype: Dtype,
    pub(crate) offset: u64,
    pub(crate) stride: Option<u32>,
    pub(crate) rows: Option<&'a [u32]>,
}

impl<'a, B> Logits<'a, B> {
    /// Logits of any format, from the start of the buffer.
    pub fn new(buffer: &'a B, dtype: Dtype) -> Self {
        Self { buffer, dtype, offset: 0, stride: None, rows: None }
    }

    /// f32 logits.
    pub fn f32(buffer: &'a B) -> Self {
        Self::new(buffer, Dtype::F32)
    }

    /// f16 logits. The device needs no `SHADER_F16`.
    pub fn f16(buffer: &'a B) -> Self {
        Self::new(buffer, Dtype::F16)
    }

    /// bf16 logits.
    pub fn bf16(buffer: &'a B) -> Self {
        Self::new(buffer, Dtype::Bf16)
    }

    /// Bytes before the first row: any multiple of the element's size.
    pub fn offset(self, bytes: u64) -> Self {
        Self { offset: bytes, ..self }
    }

    /// Logits from the start of one row to the start of the next. Default: the vocabulary.
    ///
    /// Rows that start on 16-byte boundaries are read with wider loads.
    pub fn stride(self, logits: u32) -> Self {
        Self { stride: Some(logits), ..self }
    }

    /// The row that each of the step's rows reads. Default: 0, 1, 2 and so on.
    pub fn rows(self, rows: &'a [u32]) -> Self {
        Self { rows: Some(rows), ..self }
    }
}

/// Rows of 32-bit words in a device buffer with the `STORAGE` usage. A row may be one word.
#[derive(Debug)]
#[must_use]
pub struct Array<'a, B> {
    pub(crate) buffer: &'a B,
    pub(crate) offset: u64,
    pub(crate) stride: Option<u32>,
    pub(crate) end: u64,
}

impl<'a, B> Array<'a, B> {
    /// Rows packed from the start of the buffer.
    pub fn new(buffer: &'a B) -> Self {
        Self { buffer, offset: 0, stride: None, end: u64::MAX }
    }

    /// Bytes before the first row: a multiple of 4.
    pub fn offset(self, bytes: u64) -> Self {
        Self { offset: bytes, ..self }
    }

    /// Words from the start of one row to the start of the next. Default: the row's length.
    pub fn stride(self, words: u32) -> Self {
        Self { stride: Some(words), ..self }
    }

    /// The byte of the buffer at which it ends, where arrays share a pool. A step that would pass
    /// it is refused. Default: the buffer's end.
    pub fn end(self, byte: u64) -> Self {
        Self { end: byte, ..self }
    }
}

/// The part that one of the caller's arrays plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    RowIndices,
    Masks,
    Drafts,
    Parents,
    Targets,
    Tokens,
    Statuses,
    LastTokens,
    SlotTokens,
    SlotPositions,
    Distributions,
    Paths,
    Proposals,
    Logprobs,
}

impl Role {
    pub const ALL: [Self; 14] = [
        Self::RowIndices,
        Self::Masks,
        Self::Drafts,
        Self::Parents,
        Self::Targets,
        Self::Tokens,
        Self::Statuses,
        Self::LastTokens,
        Self::SlotTokens,
        Self::SlotPositions,
        Self::Distributions,
        Self::Paths,
        Self::Proposals,
        Self::Logprobs,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::RowIndices => "row_indices",
            Self::Masks => "masks",
            Self::Drafts => "drafts",
            Self::Parents => "parents",
            Self::Paths => "paths",
            Self::Proposals => "proposals",
            Self::Logprobs => "logprobs",
            Self::Targets => "targets",
            Self::Tokens => "tokens",
            Self::Statuses => "statuses",
            Self::LastTokens => "last_tokens",
            Self::SlotTokens => "slot_tokens",
            Self::SlotPositions => "slot_positions",
            Self::Distributions => "distributions",
        }
    }
}

/// The logits of a step, with the other device buffers that it reads and writes.
///
/// Any of them may share a buffer. Their bytes must not overlap, except that outputs may overwrite
/// row indices, drafts, parents and targets, which are read first. Plain [`Logits`] convert into
/// this.
///
/// ```no_run
/// # use tokdraw::*;
/// # fn example(buffer: &wgpu::Buffer, results: &wgpu::Buffer) {
/// // Each row's token and status go side by side into one buffer.
/// let pairs = Array::new(results).stride(2);
/// let io = StepIo::new(Logits::f32(buffer)).tokens(pairs).statuses(pairs.offset(4));
/// # }
/// ```
#[derive(Debug)]
#[must_use]
pub struct StepIo<'a, B> {
    pub(crate) logits: Logits<'a, B>,
    pub(crate) arrays: [Option<Array<'a, B>>; Role::ALL.len()],
}

impl<'a, B> From<Logits<'a, B>> for StepIo<'a, B> {
    fn from(logits: Logits<'a, B>) -> Self {
        Self::new(logits)
    }
}

impl<'a, B> StepIo<'a, B> {
    /// A step that uses only these logits.
    pub fn new(logits: Logits<'a, B>) -> Self {
        Self { logits, arrays: [None; Role::ALL.len()] }
    }

    /// Reads [`Logits::rows`] from the device: a word for each row of the step.
    pub fn row_indices(self, array: Array<'a, B>) -> Self {
        self.with(Role::RowIndices, array)
    }

    /// The bitmasks that [`Mask::Buffer`](crate::Mask::Buffer) refers to: a bit a token.
    pub fn masks(self, array: Array<'a, B>) -> Self {
        self.with(Role::Masks, array)
    }

    /// The ids that [`Draw::drafts_from_buffer`](crate::Draw::drafts_from_buffer) refers to.
    pub fn drafts(self, array: Array<'a, B>) -> Self {
        self.with(Role::Drafts, array)
    }

    /// The nodes that [`Draw::parents_from_buffer`](crate::Draw::parents_from_buffer) refers to.
    /// In the buffer of the drafts, they cost no dispatch of their own.
    pub fn parents(self, array: Array<'a, B>) -> Self {
        self.with(Role::Parents, array)
    }

    /// The ids that [`Draw::score_from_buffer`](crate::Draw::score_from_buffer) refers to.
    pub fn targets(self, array: Array<'a, B>) -> Self {
        self.with(Role::Targets, array)
    }

    /// Receives each row's token. A row that draws none gets 0, so a look-up stays in range.
    pub fn tokens(self, array: Array<'a, B>) -> Self {
        self.with(Role::Tokens, array)
    }

    /// Receives each row's status word: see [`Status::from_word`](crate::Status::from_word).
    /// Bits that [`Status`](crate::Status) does not name are reserved.
    pub fn statuses(self, array: Array<'a, B>) -> Self {
        self.with(Role::Statuses, array)
    }

    /// Receives the log-probability of each row's token as an f32, or 0 if it draws none. It is raw,
    /// unless the sequence's [`logprobs`](crate::Params::logprobs) are processed.
    pub fn logprobs(self, array: Array<'a, B>) -> Self {
        self.with(Role::Logprobs, array)
    }

    /// Receives the last token of each draw's output, or 0: the next input after speculation.
    pub fn last_tokens(self, array: Array<'a, B>) -> Self {
        self.with(Role::LastTokens, array)
    }

    /// Receives the last token of each draw's history at its [`slot`](crate::Draw::slot), or 0 for
    /// none or a placeholder. The words of other slots, and of refused draws, stay as they are.
    /// [`fill_slots`](crate::TokenSampler::fill_slots) writes them without a step.
    pub fn slot_tokens(self, array: Array<'a, B>) -> Self {
        self.with(Role::SlotTokens, array)
    }

    /// Receives each draw's [`Outcome::position`](crate::Outcome::position), in the same way.
    pub fn slot_positions(self, array: Array<'a, B>) -> Self {
        self.with(Role::SlotPositions, array)
    }

    /// Receives the f32 rows of [`Draw::distribution_to_buffer`](crate::Draw::distribution_to_buffer).
    pub fn distributions(self, array: Array<'a, B>) -> Self {
        self.with(Role::Distributions, array)
    }

    /// Receives each draw's [`Outcome::path`](crate::Outcome::path), in a word for each of its
    /// rows: the length, the nodes, and then [`Draw::PADDING`](crate::Draw::PADDING).
    pub fn paths(self, array: Array<'a, B>) -> Self {
        self.with(Role::Paths, array)
    }

    /// Receives the rows of [`Draw::propose_to_buffer`](crate::Draw::propose_to_buffer).
    pub fn proposals(self, array: Array<'a, B>) -> Self {
        self.with(Role::Proposals, array)
    }

    fn with(mut self, role: Role, array: Array<'a, B>) -> Self {
        self.arrays[role as usize] = Some(array);
        self
    }
}

// A derive would ask for `B: Copy`.
macro_rules! copy_for_any_buffer {
    ($($name:ident),*) => {$(
        impl<B> Clone for $name<'_, B> {
            fn clone(&self) -> Self {
                *self
            }
        }

        impl<B> Copy for $name<'_, B> {}
    )*};
}

copy_for_any_buffer!(Logits, Array, StepIo);
