//! Samples straight from Burn's wgpu tensors. The logits never leave the device, and the tokens
//! come back as a tensor for the next embedding look-up.

#![warn(missing_docs)]

mod place;

use std::ops::{Deref, DerefMut};

use burn::backend::wgpu::WgpuSetup;
use burn::tensor::{DType, Device, Int, Tensor};
use place::Place;
use tokdraw::v30::{Sampler, Step, wgpu};
use tokdraw::{Array, Config, Draw, Dtype, Logits, NgramDrafter, Sequence, StepIo};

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
    /// A tensor beside the logits does not hold 32-bit integers.
    #[error("ids and masks must be I32 or U32, but are {0:?}")]
    Words(DType),
}

type Attach =
    for<'a> fn(StepIo<'a, wgpu::Buffer>, Array<'a, wgpu::Buffer>) -> StepIo<'a, wgpu::Buffer>;

/// The tensors that a step uses beside its logits, as [`StepIo`] has buffers. Each has one axis or
/// two. Outputs are written in place, which their clones see too.
#[derive(Default)]
#[must_use]
pub struct Tensors(Vec<(Attach, Result<Place, Error>)>);

macro_rules! roles {
    ($($name:ident),*) => {
        impl Tensors {$(
            #[doc = concat!("See [`StepIo::", stringify!($name), "`].")]
            pub fn $name<const D: usize>(mut self, words: &Tensor<D, Int>) -> Self {
                self.0.push((|io, array| io.$name(array), Place::of_words(words)));
                self
            }
        )*}
    };
}

impl Tensors {
    fn places(self) -> Result<Vec<(Attach, Place)>, Error> {
        self.0.into_iter().map(|(attach, place)| Ok((attach, place?))).collect()
    }
}

roles!(masks, drafts, parents, targets, statuses, paths, proposals, slot_tokens, slot_positions);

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
        self.sample_with(logits, Tensors::default(), draws)
    }

    /// [`sample`](Self::sample), for draws that read or write other tensors too.
    pub fn sample_with<'a>(
        &mut self,
        logits: Tensor<2>,
        tensors: Tensors,
        draws: &[impl Into<Draw<'a>> + Copy],
    ) -> Result<(Tensor<1, Int>, Step), Error> {
        // Tensors share pooled buffers, so the buffer's size would not catch a small one.
        let shape = logits.dims();
        let rows = draws.iter().map(|&draw| draw.into().rows()).fold(0, usize::saturating_add);
        if shape[0] < rows.max(1) || shape[1] < self.vocab as usize {
            return Err(Error::Shape(shape));
        }
        let tokens = Tensor::<1, Int>::empty([draws.len()], (&logits.device(), DType::I32));
        let (input, output) = (Place::of_logits(logits)?, Place::of_words(&tokens)?);
        let dtype = match input.dtype {
            DType::F32 | DType::Flex32 => Dtype::F32,
            DType::F16 => Dtype::F16,
            DType::BF16 => Dtype::Bf16,
            other => return Err(Error::Dtype(other)),
        };
        let others = tensors.places()?;

        let io = StepIo::new(
            Logits::new(&input.buffer, dtype).offset(input.offset).stride(input.stride),
        );
        let io = if rows == draws.len() {
            io.tokens(output.array())
        } else {
            io.last_tokens(output.array())
        };
        let io = others.iter().fold(io, |io, (attach, place)| attach(io, place.array()));
        Ok((tokens, self.submit(|sampler, encoder| sampler.encode(encoder, io, draws))?))
    }

    /// Submits [`Sampler::fill_slots`], for the `slot_tokens` and `slot_positions` among these.
    pub fn fill_slots(&mut self, tensors: Tensors, draws: &[Draw]) -> Result<(), Error> {
        let places = tensors.places()?;
        let Some((_, any)) = places.first() else { return Ok(()) };
        // No logits are read, so any buffer stands in for them.
        let io = StepIo::new(Logits::f32(&any.buffer));
        let io = places.iter().fold(io, |io, (attach, place)| attach(io, place.array()));
        self.submit(|sampler, encoder| sampler.fill_slots(encoder, io, draws))
    }

    /// Submits [`Sampler::draft_ngrams`], and returns its rows, in which -1 is padding.
    pub fn draft(
        &mut self,
        device: &Device,
        drafter: NgramDrafter,
        sequences: &[Sequence],
    ) -> Result<Tensor<2, Int>, Error> {
        let drafts = Tensor::<2, Int>::empty(
            [sequences.len(), drafter.drafts() as usize],
            (device, DType::I32),
        );
        let place = Place::of_words(&drafts)?;
        self.submit(|sampler, encoder| {
            sampler.draft_ngrams(encoder, drafter, sequences, place.array())
        })?;
        Ok(drafts)
    }

    /// Submits what `record` puts in an encoder, such as a snapshot or a `follow`.
    pub fn submit<T>(
        &mut self,
        record: impl FnOnce(&mut Sampler, &mut wgpu::CommandEncoder) -> tokdraw::Result<T>,
    ) -> Result<T, Error> {
        let mut encoder = self.device.create_command_encoder(&Default::default());
        let recorded = record(&mut self.sampler, &mut encoder)?;
        self.queue.submit([encoder.finish()]);
        Ok(recorded)
    }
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
