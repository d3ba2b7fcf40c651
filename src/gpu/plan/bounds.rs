//! The caller's buffers as checked sizes and addresses, and the parts of them that fit a binding.

use std::ops::Range;

use super::dispatch::{Binding, Resource};
use crate::api::{
    Array, Drafts, Draw, Error, Logits, Mask, Parents, Result, Role, StepIo, Target, check_size,
};
use crate::gpu::abi::Window;
use crate::gpu::backend::Buffer;
use crate::gpu::kernels::Format;
use crate::gpu::sequences::memory::BindingLimits;
use crate::host::logits::logits_needed;
use crate::math::noise::BLOCK;

fn check_buffer(
    name: &'static str,
    buffer: &impl Buffer,
    offset: u64,
    element: u32,
) -> Result<u64> {
    if !buffer.is_storage() {
        return Err(Error::NotStorage { name });
    }
    if !offset.is_multiple_of(element.into()) {
        return Err(Error::invalid(
            name,
            format!("the offset {offset} is not a multiple of {element}"),
        ));
    }
    // A binding holds whole words.
    Ok(buffer.bytes() & !3)
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct LogitsLayout<'a> {
    pub format: Format,
    pub stride: u32,
    pub rows: Option<&'a [u32]>,
    /// The rows that the step can read.
    pub row_count: u32,
    pub window_rows: u32,
    offset: u64,
    row_bytes: u64,
    binding: BindingLimits,
}

impl<'a> LogitsLayout<'a> {
    /// `step_rows` is `None` when the device holds the row indices, which may then name any row.
    pub fn new(
        logits: &Logits<'a, impl Buffer>,
        vocab: u32,
        step_rows: Option<usize>,
        binding: BindingLimits,
    ) -> Result<Self> {
        let Logits { offset, dtype, rows, .. } = *logits;
        let size = check_buffer("logits", logits.buffer, offset, dtype.size())?;
        let (element, stride) = (u64::from(dtype.size()), logits.stride.unwrap_or(vocab));
        if step_rows.is_none() && rows.is_some() {
            return Err(Error::invalid("row_indices", "cannot be combined with Logits::rows"));
        }
        let needed = logits_needed(vocab, stride, rows, step_rows.unwrap_or(1))?.max(vocab.into());
        let end = offset.saturating_add(needed.saturating_mul(element));
        check_size("logits", end.saturating_add(3) & !3, logits.buffer.bytes())?;

        let (row_bytes, stride_bytes) = (u64::from(vocab) * element, u64::from(stride) * element);
        let last_row =
            ((if step_rows.is_some() { end } else { size }) - offset - row_bytes) / stride_bytes;
        // This does not depend on the batch, so a later step needs no other kernels.
        let aligned = (offset | stride_bytes | size) % 16 == 0;
        let overhead = row_bytes + binding.alignment + 16;
        binding.check("bytes in a row of logits", overhead)?;
        Ok(Self {
            format: Format { dtype, aligned },
            stride,
            rows,
            row_count: (last_row + 1).min(u32::MAX.into()) as u32,
            window_rows: ((binding.size - overhead) / stride_bytes + 1) as u32,
            offset,
            row_bytes,
            binding,
        })
    }

    /// The row that a row of the step reads, unless the device holds the indices.
    #[inline]
    pub fn row_of(&self, step_row: u32) -> u32 {
        self.rows.map_or(step_row, |rows| rows[step_row as usize])
    }

    pub fn without_rows(self) -> LogitsLayout<'static> {
        let Self { format, stride, row_count, window_rows, offset, row_bytes, binding, .. } = self;
        LogitsLayout {
            format,
            stride,
            rows: None,
            row_count,
            window_rows,
            offset,
            row_bytes,
            binding,
        }
    }

    /// The words that hold a row, and its bytes among them.
    #[cfg(all(feature = "serde", not(target_family = "wasm")))]
    pub fn words_of(&self, row: u32) -> (WordRange, Range<usize>) {
        let element = u64::from(self.format.dtype.size());
        let start = self.offset + u64::from(row) * u64::from(self.stride) * element;
        let bytes = (start % 4) as usize..(start % 4 + self.row_bytes) as usize;
        (WordRange { start: start / 4, stride: 1, count: bytes.end.div_ceil(4) as u32 }, bytes)
    }

    /// The part of the buffer that one dispatch binds, and its bytes.
    pub fn window(&self, index: u32) -> (Window, Range<u64>) {
        let element = u64::from(self.format.dtype.size());
        let first_row = index * self.window_rows;
        let row_count = self.window_rows.min(self.row_count - first_row);
        let start_of = |row: u32| self.offset + u64::from(row) * u64::from(self.stride) * element;
        let start = start_of(first_row) / self.binding.alignment * self.binding.alignment;
        let end = start_of(first_row + row_count - 1) + self.row_bytes;
        let bytes = start..end.next_multiple_of(if self.format.aligned { 16 } else { 4 });
        let start = ((start_of(first_row) - start) / element) as u32;
        (Window { first_row, row_count, start, stride: self.stride }, bytes)
    }
}

/// Words of one of the caller's arrays, known to lie inside its buffer.
#[derive(Clone, Copy, Debug)]
pub(crate) struct WordRange {
    pub start: u64,
    pub stride: u32,
    pub count: u32,
}

impl WordRange {
    pub fn end(&self) -> u64 {
        self.start + u64::from(self.count.saturating_sub(1)) * u64::from(self.stride) + 1
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct ArrayLayout {
    offset: u64,
    stride: Option<u32>,
    size: u64,
    end: u64,
}

impl ArrayLayout {
    fn new(role: Role, Array { buffer, offset, stride, end }: Array<impl Buffer>) -> Result<Self> {
        Ok(Self { offset, stride, end, size: check_buffer(role.name(), buffer, offset, 4)? })
    }
}

/// What a draw can read from the caller's arrays.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Input {
    Drafts,
    Parents,
    Target,
    /// The mask of this row of the draw.
    #[allow(dead_code, reason = "only cross-checks ask which row it is")]
    Mask(usize),
}

impl Input {
    pub fn role(self) -> Role {
        match self {
            Self::Drafts => Role::Drafts,
            Self::Parents => Role::Parents,
            Self::Target => Role::Targets,
            Self::Mask(_) => Role::Masks,
        }
    }
}

/// The arrays that the kernel which ends a draw writes by itself.
pub(crate) const OUTPUTS: [Role; 3] = [Role::Tokens, Role::SlotTokens, Role::SlotPositions];

/// All of a step's arrays.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Arrays {
    layouts: [Option<ArrayLayout>; Role::ALL.len()],
    binding: BindingLimits,
    /// One dispatch cannot both read a buffer and write it.
    pub outputs_are_beside_logits: bool,
    /// For each of `OUTPUTS`, the first that has its buffer, since it cannot write one twice either.
    pub output_bindings: [usize; 3],
    pub parents_are_beside_drafts: bool,
}

impl Arrays {
    pub fn new(io: &StepIo<impl Buffer>, binding: BindingLimits) -> Result<Self> {
        let mut layouts = [None; Role::ALL.len()];
        for role in Role::ALL {
            if let Some(array) = io.arrays[role as usize] {
                layouts[role as usize] = Some(ArrayLayout::new(role, array)?);
            }
        }
        let buffer = |role: Role| io.arrays[role as usize].map(|array| array.buffer);
        let outputs = OUTPUTS.map(buffer);
        Ok(Self {
            layouts,
            binding,
            outputs_are_beside_logits: outputs.contains(&Some(io.logits.buffer)),
            output_bindings: outputs.map(|own| outputs.iter().take_while(|&&it| it != own).count()),
            parents_are_beside_drafts: buffer(Role::Parents) == buffer(Role::Drafts),
        })
    }

    pub fn only(role: Role, array: Array<impl Buffer>, binding: BindingLimits) -> Result<Self> {
        let mut layouts = [None; Role::ALL.len()];
        layouts[role as usize] = Some(ArrayLayout::new(role, array)?);
        Ok(Self {
            layouts,
            binding,
            outputs_are_beside_logits: false,
            output_bindings: [0; 3],
            parents_are_beside_drafts: false,
        })
    }

    #[inline]
    pub fn has(&self, role: Role) -> bool {
        self.layouts[role as usize].is_some()
    }

    /// The bytes of the array's buffer, in whole words.
    pub fn size(&self, role: Role) -> u64 {
        self.layouts[role as usize].map_or(0, |layout| layout.size)
    }

    /// The array's whole buffer, if the step has it and it fits a binding.
    pub fn whole(&self, role: Role) -> Option<Binding> {
        let (resource, size) = (Resource::Array(role), self.size(role));
        (1..=self.binding.size)
            .contains(&size)
            .then_some(Binding { resource, bytes: Some(0..size) })
    }

    /// The first `length` words of one row.
    pub fn row(&self, role: Role, row: u64, length: u32) -> Result<WordRange> {
        let (layout, stride) = self.layout(role, length)?;
        let start = (layout.offset / 4).saturating_add(row.saturating_mul(stride.into()));
        self.checked(
            role,
            layout,
            WordRange { start: start.min(1 << 62), stride: 1, count: length },
        )
    }

    /// Checks each run that a valid draw reads, and shows it to `visit`.
    pub fn each_input(
        &self,
        draw: &Draw,
        vocab: u32,
        mut visit: impl FnMut(Input, WordRange),
    ) -> Result<()> {
        let mut read = |input: Input, row: u32, length| {
            self.row(input.role(), row.into(), length).map(|run| visit(input, run))
        };
        if let Drafts::Buffer { row, count: count @ 1.. } = draw.drafts {
            read(Input::Drafts, row, count)?;
        }
        if let (Parents::Buffer(row), count @ 1..) = (draw.parents, draw.rows() as u32 - 1) {
            read(Input::Parents, row, count)?;
        }
        if let Some(Target::Buffer(index)) = draw.target {
            read(Input::Target, index, 1)?;
        }
        for draw_row in 0..draw.rows() {
            if let Mask::Buffer(row) = draw.mask_of(draw_row) {
                read(Input::Mask(draw_row), row, vocab.div_ceil(BLOCK))?;
            }
        }
        Ok(())
    }

    /// The first word of each of the first `rows` rows, if the step has this array.
    pub fn column(&self, role: Role, rows: u32) -> Result<Option<WordRange>> {
        if !self.has(role) {
            return Ok(None);
        }
        let (layout, stride) = self.layout(role, 1)?;
        self.checked(role, layout, WordRange { start: layout.offset / 4, stride, count: rows })
            .map(Some)
    }

    fn layout(&self, role: Role, length: u32) -> Result<(ArrayLayout, u32)> {
        let name = role.name();
        let layout = self.layouts[role as usize].ok_or(Error::MissingBuffer { name })?;
        match layout.stride.unwrap_or(length) {
            stride if stride >= length => Ok((layout, stride)),
            stride => Err(Error::invalid(
                name,
                format!("the stride {stride} is below a row's {length} words"),
            )),
        }
    }

    fn checked(&self, role: Role, layout: ArrayLayout, run: WordRange) -> Result<WordRange> {
        check_size(role.name(), run.end().saturating_mul(4), layout.size.min(layout.end))?;
        self.binding.check(role.name(), 4 * (run.end() - run.start) + self.binding.alignment)?;
        Ok(run)
    }
}
