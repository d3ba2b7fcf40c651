//! Finding the buffer behind a tensor, whether or not Burn fuses its operations.

use burn::backend::Wgpu;
use burn::backend::wgpu::{AutoCompiler, CubeBackend, CubeTensor};
use burn::tensor::{DType, Int, Tensor};
use burn_fusion::{Fusion, FusionBackend, FusionTensor};
use cubecl_wgpu::WgpuServer;
use tokdraw::Array;
use tokdraw::v30::wgpu;

use crate::Error;

/// `Wgpu` is one of these two, by a feature of Burn that this crate cannot see.
trait Resolve {
    type Primitive;

    fn float(tensor: Self::Primitive) -> CubeTensor;
    fn int(tensor: Self::Primitive) -> CubeTensor;
}

impl Resolve for CubeBackend {
    type Primitive = CubeTensor;

    fn float(tensor: CubeTensor) -> CubeTensor {
        tensor
    }

    fn int(tensor: CubeTensor) -> CubeTensor {
        tensor
    }
}

/// Resolving queues the fused kernels that make the tensor. It does not wait for the device.
impl<B: FusionBackend<FloatTensorPrimitive = CubeTensor, IntTensorPrimitive = CubeTensor>> Resolve
    for Fusion<B>
{
    type Primitive = FusionTensor<B::FusionRuntime>;

    fn float(tensor: Self::Primitive) -> CubeTensor {
        tensor.client.clone().resolve_tensor_float::<B>(tensor)
    }

    fn int(tensor: Self::Primitive) -> CubeTensor {
        tensor.client.clone().resolve_tensor_int::<B>(tensor)
    }
}

/// Rows in one of Burn's pooled buffers.
pub(crate) struct Place {
    pub dtype: DType,
    /// Keeps Burn from reusing or moving the rows.
    _pin: Box<dyn Send>,
    pub buffer: wgpu::Buffer,
    pub offset: u64,
    pub shape: [usize; 2],
    pub stride: u32,
}

impl Place {
    pub fn of_logits(logits: Tensor<2>) -> Result<Self, Error> {
        let shape = logits.dims();
        Self::new(
            <Wgpu as Resolve>::float(logits.try_into_primitive::<Wgpu>().map_err(from_burn)?),
            shape,
        )
    }

    /// A vector is a column: a word a row.
    pub fn of_words<const D: usize>(words: &Tensor<D, Int>) -> Result<Self, Error> {
        const { assert!(D <= 2, "a tensor of words has one axis or two") };
        let shape = [0, 1].map(|axis| words.dims().get(axis).copied().unwrap_or(1));
        match words.dtype() {
            DType::I32 | DType::U32 => Self::new(
                <Wgpu as Resolve>::int(
                    words.clone().try_into_primitive::<Wgpu>().map_err(from_burn)?,
                ),
                shape,
            ),
            other => Err(Error::Words(other)),
        }
    }

    fn new(tensor: CubeTensor, shape: [usize; 2]) -> Result<Self, Error> {
        let strides = [0, 1].map(|axis| tensor.meta.strides().get(axis).copied().unwrap_or(1));
        let stride = u32::try_from(if shape[0] == 1 { shape[1] } else { strides[0] });
        let (Ok(stride), true) = (stride, strides[1] == 1 || shape[1] == 1) else {
            return Err(Error::Layout(strides));
        };
        let found = tensor
            .client
            .get_resource::<WgpuServer<AutoCompiler>>(tensor.handle.clone())
            .map_err(from_burn)?;
        // Burn batches its work, and the kernels that make the tensor must be submitted first.
        tensor.client.flush().map_err(from_burn)?;
        Ok(Self {
            buffer: found.resource().buffer.clone(),
            offset: found.resource().offset,
            dtype: tensor.dtype,
            _pin: Box::new((found, tensor)),
            shape,
            stride,
        })
    }

    pub fn array(&self) -> Array<'_, wgpu::Buffer> {
        let [rows, columns] = self.shape.map(|size| size as u64);
        let words = (rows * u64::from(self.stride) + columns).saturating_sub(self.stride.into());
        Array::new(&self.buffer)
            .offset(self.offset)
            .stride(self.stride)
            .end(self.offset + 4 * words)
    }
}

fn from_burn(cause: impl std::fmt::Debug) -> Error {
    Error::Burn(format!("{cause:?}"))
}
