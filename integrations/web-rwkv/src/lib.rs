//! Samples from web-rwkv's logits on its own device. It runs web-rwkv's jobs but for their readback.

#![warn(missing_docs)]

use std::ops::{Deref, DerefMut};
use std::sync::{Arc, Mutex, PoisonError};

use tokdraw::v29::{Sampler, Step};
use tokdraw::{Config, Draw, Logits, Params, Stage};
use web_rwkv::context::Context;
use web_rwkv::runtime::infer::{RnnChunk, RnnChunkBatch, RnnInfo, RnnInput, RnnOption};
use web_rwkv::runtime::{Dispatcher, Job, RuntimeError};
use web_rwkv::tensor::kind::ReadWrite;
use web_rwkv::tensor::ops::TensorOp;
use web_rwkv::tensor::{TensorError, TensorGpu, TensorShape};

/// Why a step could not run.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The sampler refused the step.
    #[error(transparent)]
    Sampler(#[from] tokdraw::Error),
    /// web-rwkv could not run its job.
    #[error("web-rwkv: {0}")]
    Runtime(#[from] RuntimeError),
    /// The bundle does not show its logits to this sampler.
    #[error("the bundle was not made with this sampler's hook at Hook::PostHead")]
    NoHook,
    /// Each slot of the input needs an entry, and each draw as many rows as its slot outputs.
    #[error(
        "slot {0} of the input has no draw, or one that takes other rows than the slot outputs"
    )]
    Slot(usize),
}

/// A [`Sampler`] on web-rwkv's device. It dereferences to that sampler, for `add`, `fork` and the rest.
#[derive(Debug)]
pub struct RwkvSampler {
    sampler: Sampler,
    context: Context,
    logits: Arc<Mutex<Option<TensorGpu<f32, ReadWrite>>>>,
}

/// The sampled slots of a chunk, and a step with an outcome for each.
pub type Sampled = (Vec<usize>, Step);

impl RwkvSampler {
    /// A sampler for a model on this context. The vocabulary is the model's, without its padding.
    pub fn new(context: &Context, config: Config) -> Result<Self, Error> {
        let sampler = Sampler::new(&context.device, &context.queue, config)?;
        Ok(Self { sampler, context: context.clone(), logits: Arc::default() })
    }

    /// The bundle's `Hook::PostHead`. Each version of the model has a frame type of its own, so
    /// pass `|frame: Frame<_>| frame.header.head_o.clone()`.
    pub fn hook<F: 'static>(
        &self,
        logits_of: fn(F) -> TensorGpu<f32, ReadWrite>,
    ) -> Box<dyn Fn(F) -> Result<TensorOp, TensorError> + Send + Sync> {
        let logits = self.logits.clone();
        Box::new(move |frame| {
            *logits.lock().unwrap_or_else(PoisonError::into_inner) = Some(logits_of(frame));
            Ok(TensorOp::empty())
        })
    }

    /// Submits the input's next chunk and a step on its logits, and waits for neither.
    ///
    /// `draws` has one for each slot of the input, or `None` for one that is not to be sampled. A
    /// slot is sampled once the chunk gives it logits; `None` says that none was. With
    /// `RnnOption::Full`, a draw's drafts are the slot's tokens after the first. After an error,
    /// neither the model nor the input has moved.
    pub fn infer<'a, J: Job<Input = RnnInput>>(
        &mut self,
        bundle: &impl Dispatcher<J, Info = RnnInfo>,
        input: &mut RnnInput,
        draws: &[Option<impl Into<Draw<'a>> + Copy>],
    ) -> Result<Option<Sampled>, Error> {
        let info = input.iter().next().filter(|info| info.num_token() > 0);
        let mut info = info.ok_or(RuntimeError::InputExhausted)?;
        // web-rwkv may end a chunk anywhere, but a draw needs all its rows in one step.
        for ((share, slot), draw) in info.iter_mut().zip(&input.batches).zip(draws) {
            let wants_all = draw.is_some_and(|draw| draw.into().rows() == slot.tokens.len());
            if slot.option == RnnOption::Full && wants_all && share.len > 0 {
                share.len = slot.tokens.len();
            }
        }
        let (mut slots, mut chosen, mut rows) = (Vec::new(), Vec::new(), Vec::new());
        for (slot, (start, end)) in info.redirect().outputs.into_iter().enumerate() {
            match draws.get(slot).ok_or(Error::Slot(slot))?.filter(|_| start < end).map(Into::into)
            {
                Some(draw) if draw.rows() != end - start => return Err(Error::Slot(slot)),
                Some(draw) => {
                    slots.push(slot);
                    chosen.push(draw);
                    rows.extend(start as u32..end as u32);
                }
                None => {}
            }
        }
        let take = || self.logits.lock().unwrap_or_else(PoisonError::into_inner).take();
        take();
        let (mut job, logits) = (bundle.dispatch(info.clone())?, take());
        let chunk = input.batches.iter().zip(info.iter());
        let chunk = chunk.map(|(slot, share)| RnnChunkBatch(slot.tokens[..share.len].to_vec()));
        job.load(&RnnChunk(chunk.collect()))?;
        let (mut encoder, mut sampled) =
            (self.context.device.create_command_encoder(&Default::default()), None);
        if !chosen.is_empty() {
            let logits = logits.ok_or(Error::NoHook)?;
            let layout = Logits::f32(&*logits.buffer).stride(logits.shape()[0] as u32).rows(&rows);
            sampled = Some((slots, self.sampler.encode(&mut encoder, layout, &chosen)?));
        }
        job.submit();
        self.context.queue.submit([encoder.finish()]);
        for (slot, share) in input.batches.iter_mut().zip(info.iter()) {
            slot.tokens.drain(..share.len);
        }
        Ok(sampled)
    }
}

/// The defaults of Ai00's nucleus sampler, whose penalties decay.
pub fn ai00_params() -> Params {
    let params = Params::new().chain([Stage::TopP(0.5), Stage::TopK(128)]);
    params
        .presence_penalty(0.3)
        .frequency_penalty(0.3)
        .penalty_decay(0.996_540_26)
        .decay_presence(true)
}

impl Deref for RwkvSampler {
    type Target = Sampler;

    fn deref(&self) -> &Sampler {
        &self.sampler
    }
}

impl DerefMut for RwkvSampler {
    fn deref_mut(&mut self) -> &mut Sampler {
        &mut self.sampler
    }
}
