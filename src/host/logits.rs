//! Logits in host memory.

use alloc::format;

use crate::api::{Dtype, Error, Result, check_size};
use crate::math::key::widen_f16;

/// A run of logits as raw bits.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Bits<'a> {
    F32(&'a [u32]),
    F16(&'a [u16]),
    Bf16(&'a [u16]),
}

impl<'a> Bits<'a> {
    #[allow(dead_code, reason = "only some features hold logits as words")]
    pub fn of_words(dtype: Dtype, words: &'a [u32]) -> Self {
        match dtype {
            Dtype::F32 => Self::F32(words),
            Dtype::F16 => Self::F16(bytemuck::cast_slice(words)),
            Dtype::Bf16 => Self::Bf16(bytemuck::cast_slice(words)),
        }
    }

    pub fn len(self) -> usize {
        match self {
            Self::F32(bits) => bits.len(),
            Self::F16(bits) | Self::Bf16(bits) => bits.len(),
        }
    }

    pub fn dtype(self) -> Dtype {
        match self {
            Self::F32(_) => Dtype::F32,
            Self::F16(_) => Dtype::F16,
            Self::Bf16(_) => Dtype::Bf16,
        }
    }

    /// The f32 bits of one logit.
    #[inline(always)]
    pub fn get(self, index: usize) -> u32 {
        match self {
            Self::F32(bits) => bits[index],
            Self::F16(bits) => widen_f16(bits[index]),
            Self::Bf16(bits) => u32::from(bits[index]) << 16,
        }
    }

    #[inline(always)]
    pub fn slice(self, start: usize, len: usize) -> Self {
        match self {
            Self::F32(bits) => Self::F32(&bits[start..][..len]),
            Self::F16(bits) => Self::F16(&bits[start..][..len]),
            Self::Bf16(bits) => Self::Bf16(&bits[start..][..len]),
        }
    }
}

/// Rows of logits in host memory, one after another.
///
/// ```
/// # use tokdraw::*;
/// # let mut sampler = CpuSampler::new(Config::new(4))?;
/// let batch = [sampler.add(Params::greedy(), &[])?, sampler.add(Params::greedy(), &[])?];
/// // Rows of four tokens, padded to five.
/// let padded = [0.0, 1.0, 0.0, 0.0, 9.0, 0.0, 0.0, 1.0, 0.0, 9.0];
/// let outcomes = sampler.step(HostLogits::f32(&padded).stride(5), &batch)?;
/// assert_eq!([outcomes[0].token(), outcomes[1].token()], [Some(1), Some(2)]);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct HostLogits<'a> {
    bits: Bits<'a>,
    stride: Option<u32>,
    rows: Option<&'a [u32]>,
}

impl<'a> HostLogits<'a> {
    /// f32 logits.
    pub fn f32(logits: &'a [f32]) -> Self {
        Self::new(Bits::F32(bytemuck::cast_slice(logits)))
    }

    /// f16 logits, as their bits.
    pub fn f16(bits: &'a [u16]) -> Self {
        Self::new(Bits::F16(bits))
    }

    /// bf16 logits, as their bits.
    pub fn bf16(bits: &'a [u16]) -> Self {
        Self::new(Bits::Bf16(bits))
    }

    /// Logits from the start of one row to the start of the next. Default: the vocabulary.
    pub fn stride(self, logits: u32) -> Self {
        Self { stride: Some(logits), ..self }
    }

    /// The row that each of the step's rows reads. Default: 0, 1, 2 and so on.
    pub fn rows(self, rows: &'a [u32]) -> Self {
        Self { rows: Some(rows), ..self }
    }

    pub(crate) fn new(bits: Bits<'a>) -> Self {
        Self { bits, stride: None, rows: None }
    }

    pub(crate) fn validate(&self, vocab: u32, step_rows: usize) -> Result<()> {
        let needed = logits_needed(vocab, self.stride.unwrap_or(vocab), self.rows, step_rows)?;
        let size = u64::from(self.bits.dtype().size());
        check_size("logits", needed.saturating_mul(size), self.bits.len() as u64 * size)
    }

    pub(crate) fn row(&self, step_row: usize, vocab: u32) -> Bits<'a> {
        let row = self.rows.map_or(step_row, |rows| rows[step_row] as usize);
        self.bits.slice(row * self.stride.unwrap_or(vocab) as usize, vocab as usize)
    }
}

/// Checks a stride and a list of rows, and returns the number of logits that the step spans.
pub(crate) fn logits_needed(
    vocab: u32,
    stride: u32,
    rows: Option<&[u32]>,
    step_rows: usize,
) -> Result<u64> {
    if stride < vocab {
        return Err(Error::invalid(
            "stride",
            format!("{stride} is below the vocabulary of {vocab}"),
        ));
    }
    let last = match rows {
        Some(rows) if rows.len() != step_rows => {
            let problem = format!("{} indices were given for {step_rows} rows", rows.len());
            return Err(Error::invalid("rows", problem));
        }
        Some(rows) => rows.iter().max().map(|&row| u64::from(row)),
        None => (step_rows as u64).checked_sub(1),
    };
    Ok(last.map_or(0, |last| last * u64::from(stride) + u64::from(vocab)))
}
