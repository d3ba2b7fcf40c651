//! Samples straight from Burn's wgpu tensors. The logits never leave the device, and the tokens
//! come back as a tensor for the next embedding look-up.

#![warn(missing_docs)]

use std::ops::{Deref, DerefMut};

use burn::backend::Wgpu;
use burn::backend::wgpu::{AutoCompiler, CubeTensor, WgpuSetup};
use burn::tensor::{DType, Int, Tensor};
use cubecl_wgpu::WgpuServer;
use tokdraw::v30::{Sampler, Step, wgpu};
use tokdraw::{Array, Config, Draw, Dtype, Logits, StepIo};

/// Why a tensor could not be sampled.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The sampler refused the step.
    #[error(transparent)]
    Sampler(#[from] tokdraw::Error),
    /// The tensor is on another backend, or Burn failed to run its work.
    #[error("Burn: {0}")]
    Burn(String),
    /// The elements are not f32, f16 or bf16.
    #[error("logits of type {0:?} cannot be sampled")]
    Dtype(DType),
    /// A row's logits are not next to each other, as in a transposed view.
    #[error("the logits of a row must be adjacent, but the tensor has strides {0:?}")]
    Layout([usize; 2]),
    /// The tensor has fewer columns than the vocabulary, or fewer rows than the step.
    #[error("logits of shape {0:?} are too small for this step")]
    Shape([usize; 2]),
}

/// A [`Sampler`] on Burn's device. It dereferences to that sampler, for `add`, `fork` and the rest.
#[derive(Debug)]
pub struct TensorSampler {
    sampler: Sampler,
    vocab: u32,
    device: wgpu::Device,
    queue: wgpu::Queue,
}

impl TensorSampler {
    /// `setup` comes from `Device::wgpu_options().init_with_setup()`, as must the tensors' device.
    pub fn new(setup: &WgpuSetup, config: Config) -> Result<Self, Error> {
        let (device, queue, vocab) = (setup.device.clone(), setup.queue.clone(), config.vocab());
        Ok(Self { sampler: Sampler::new(&device, &queue, config)?, vocab, device, queue })
    }

    /// Submits one step on logits of shape `[rows, vocab]`, and does not wait for it.
    ///
    /// Returns the last token of each draw, and the outcomes, which need not be read.
    pub fn sample<'a>(
        &mut self,
        logits: Tensor<2>,
        draws: &[impl Into<Draw<'a>> + Copy],
    ) -> Result<(Tensor<1, Int>, Step), Error> {
        // Tensors share pooled buffers, so the buffer's size would not catch a small one.
        let shape = logits.dims();
        let rows: usize = draws.iter().map(|&draw| draw.into().rows()).sum();
        if shape[0] < rows || shape[1] < self.vocab as usize {
            return Err(Error::Shape(shape));
        }
        let tokens = Tensor::<1, Int>::empty([draws.len()], (&logits.device(), DType::I32));
        let input = logits.try_into_primitive::<Wgpu>().map_err(from_burn)?;
        let output = tokens.clone().try_into_primitive::<Wgpu>().map_err(from_burn)?;
        let dtype = match input.dtype {
            DType::F32 | DType::Flex32 => Dtype::F32,
            DType::F16 => Dtype::F16,
            DType::BF16 => Dtype::Bf16,
            other => return Err(Error::Dtype(other)),
        };
        let strides = [0, 1].map(|axis| input.meta.strides()[axis]);
        let stride = u32::try_from(if shape[0] == 1 { shape[1] } else { strides[0] });
        let (Ok(stride), true) = (stride, strides[1] == 1 || shape[1] == 1) else {
            return Err(Error::Layout(strides));
        };
        let [(source, start), (target, offset)] = [locate(&input)?, locate(&output)?];
        // Burn batches its work, and the kernels that make the logits must be submitted first.
        input.client.flush().map_err(from_burn)?;

        let io = StepIo::new(Logits::new(&source, dtype).offset(start).stride(stride));
        let io = if rows == draws.len() {
            io.tokens(Array::new(&target).offset(offset))
        } else {
            io.last_tokens(Array::new(&target).offset(offset))
        };
        let mut encoder = self.device.create_command_encoder(&Default::default());
        let step = self.sampler.encode(&mut encoder, io, draws)?;
        self.queue.submit([encoder.finish()]);
        Ok((tokens, step))
    }
}

/// The buffer and the byte offset of a tensor, which stay valid while it lives.
fn locate(tensor: &CubeTensor) -> Result<(wgpu::Buffer, u64), Error> {
    let found = tensor.client.get_resource::<WgpuServer<AutoCompiler>>(tensor.handle.clone());
    found.map(|found| (found.resource().buffer.clone(), found.resource().offset)).map_err(from_burn)
}

fn from_burn(cause: impl std::fmt::Debug) -> Error {
    Error::Burn(format!("{cause:?}"))
}

impl Deref for TensorSampler {
    type Target = Sampler;

    fn deref(&self) -> &Sampler {
        &self.sampler
    }
}

impl DerefMut for TensorSampler {
    fn deref_mut(&mut self) -> &mut Sampler {
        &mut self.sampler
    }
}
