//! Making and cutting matrices of logits.

use half::{bf16, f16};

use super::Matrix;
use crate::host::logits::Bits;
use crate::{Dtype, HostLogits};

impl Matrix {
    /// Rounds whole rows of values to the format, to nearest even.
    pub fn rounded(dtype: Dtype, width: u32, values: &[f32]) -> Self {
        Self::filled(dtype, width, (values.len() / width as usize) as u32, |bytes| {
            let halves = bytes.as_chunks_mut::<2>().0.iter_mut().zip(values);
            match dtype {
                Dtype::F32 => bytes.copy_from_slice(bytemuck::cast_slice(values)),
                Dtype::F16 => {
                    halves.for_each(|(half, &value)| *half = f16::from_f32(value).to_ne_bytes())
                }
                Dtype::Bf16 => {
                    halves.for_each(|(half, &value)| *half = bf16::from_f32(value).to_ne_bytes())
                }
            }
        })
    }

    pub fn row_bytes(&self, row: u32) -> &[u8] {
        let size = self.width as usize * self.dtype.size() as usize;
        &self.bytes()[row as usize * size..][..size]
    }

    /// Other logits in this one's layout. The bytes are aligned for words.
    pub fn lay_over<'a>(&self, bytes: &'a [u8]) -> HostLogits<'a> {
        HostLogits::new(Bits::of_words(self.dtype, bytemuck::cast_slice(bytes))).stride(self.width)
    }

    /// One row, rounded to a format.
    pub fn row_as(&self, row: u32, dtype: Dtype) -> Self {
        Self::rounded(dtype, self.width, &Vec::from_iter(self.values(row)))
    }
}
