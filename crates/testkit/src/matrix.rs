//! Logits in the three formats.

use half::{bf16, f16};
use tokdraw::Dtype;

use crate::{Matrix, dtype_name};

pub fn dtype_named(name: &str) -> Result<Dtype, String> {
    let mut all = [Dtype::F32, Dtype::F16, Dtype::Bf16].into_iter();
    all.find(|&dtype| dtype_name(dtype) == name).ok_or_else(|| "f32, f16 or bf16".into())
}

/// Rounds whole rows of values to the format, to nearest even.
pub fn rounded(dtype: Dtype, width: u32, values: &[f32]) -> Matrix {
    Matrix::filled(dtype, width, (values.len() / width as usize) as u32, |bytes| {
        let halves = bytes.as_chunks_mut::<2>().0.iter_mut().zip(values);
        match dtype {
            Dtype::F16 => {
                halves.for_each(|(half, &value)| *half = f16::from_f32(value).to_ne_bytes())
            }
            Dtype::Bf16 => {
                halves.for_each(|(half, &value)| *half = bf16::from_f32(value).to_ne_bytes())
            }
            _ => bytes.copy_from_slice(bytemuck::cast_slice(values)),
        }
    })
}

/// One row, rounded to a format.
pub fn row_as(matrix: &Matrix, row: u32, dtype: Dtype) -> Matrix {
    rounded(dtype, matrix.width, &Vec::from_iter(matrix.values(row)))
}
