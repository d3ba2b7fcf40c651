//! Compiling kernels ahead of the steps that need them.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::sampler::Sampler;
use crate::api::error::Result;
use crate::api::io::Logits;
use crate::gpu::backend::Backend;
use crate::gpu::device::Device;
use crate::gpu::kernels::{Format, Kernel, Variant};
use crate::gpu::plan::bounds::LogitsLayout;
use crate::gpu::plan::kernels_for;
use crate::params::Params;
use crate::sampler::TokenSampler;

/// Compiles every kernel that any step can need for one layout of logits, for a sampler and its
/// siblings. It borrows nothing, so it can work on another thread while steps go on.
pub struct Warmer<B: Backend> {
    device: Arc<Device<B>>,
    variants: Vec<Variant>,
    /// The number of them that some thread has taken on.
    taken: AtomicUsize,
}

impl<B: Backend> Warmer<B> {
    /// Compiles all that are left, on as many threads as the host has cores, and returns when done.
    #[cfg(not(target_family = "wasm"))]
    pub fn warm_all(&self)
    where
        Self: Sync,
    {
        std::thread::scope(|scope| {
            let cores = std::thread::available_parallelism().map_or(1, usize::from);
            for _ in 1..cores.min(self.remaining()) {
                // Where no thread can be had, this one does more of the work.
                let _ = std::thread::Builder::new().spawn_scoped(scope, || self.warm_rest());
            }
            self.warm_rest();
        });
        for &variant in &self.variants {
            self.device.kernel(variant);
        }
    }

    /// Compiles all that are left.
    #[cfg(target_family = "wasm")]
    pub fn warm_all(&self) {
        self.warm_rest();
    }

    /// Compiles one more kernel, the most used first, and returns whether there was one to start on.
    ///
    /// Call it from threads of your own, or in a browser once a frame.
    pub fn warm_next(&self) -> bool {
        let mut untaken =
            std::iter::from_fn(|| self.variants.get(self.taken.fetch_add(1, Ordering::Relaxed)));
        let cold = untaken.find(|&&variant| !self.device.has_compiled(variant));
        cold.map(|&variant| self.device.kernel(variant)).is_some()
    }

    /// The number of kernels that are not compiled yet. At 0, no step compiles anything.
    pub fn remaining(&self) -> usize {
        self.variants.iter().filter(|&&variant| !self.device.has_compiled(variant)).count()
    }

    fn warm_rest(&self) {
        while self.warm_next() {}
    }
}

impl<B: Backend> std::fmt::Debug for Warmer<B> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.debug_struct("Warmer").field("remaining", &self.remaining()).finish()
    }
}

impl<B: Backend> Sampler<B> {
    /// The means to compile everything for logits laid out so: of this type, and with an offset, a
    /// stride and a buffer size that are all multiples of 16 bytes, or not.
    pub fn warmer(&self, logits: Logits<B::Buffer>) -> Result<Warmer<B>> {
        let format = self.format_of(logits)?;
        Ok(Warmer {
            device: self.recorder.device.clone(),
            variants: Kernel::all().map(|kernel| kernel.variant(format)).collect(),
            taken: AtomicUsize::new(0),
        })
    }

    /// Compiles now what steps with these parameters, at any values, need for logits laid out so.
    ///
    /// That covers masks and drafts, but not a [`Draw`](crate::Draw)'s scores, distribution,
    /// proposals or exclusion, nor the n-gram drafter. Without any warming, a step compiles just the kernels that it dispatches.
    pub fn warm_up(&mut self, logits: Logits<B::Buffer>, params: &[Params]) -> Result<()> {
        for variant in self.variants_for(logits, params)? {
            self.recorder.device.kernel(variant);
        }
        Ok(())
    }

    /// Whether [`warm_up`](Self::warm_up) would have nothing to compile for these parameters. It
    /// never waits for a compile.
    pub fn is_warm(&self, logits: Logits<B::Buffer>, params: &Params) -> Result<bool> {
        let variants = self.variants_for(logits, std::slice::from_ref(params))?;
        Ok(variants.into_iter().all(|variant| self.recorder.device.has_compiled(variant)))
    }

    fn format_of(&self, logits: Logits<B::Buffer>) -> Result<Format> {
        let logits = Logits { rows: None, ..logits };
        Ok(LogitsLayout::new(&logits, self.config().vocab, None, self.planner.binding)?.format)
    }

    fn variants_for(&self, logits: Logits<B::Buffer>, all: &[Params]) -> Result<Vec<Variant>> {
        let (format, mut variants) = (self.format_of(logits)?, Vec::new());
        for params in all {
            let kernels = kernels_for(&params.resolve(self.config())?);
            variants.extend(kernels.into_iter().map(|kernel| kernel.variant(format)));
        }
        Ok(variants)
    }
}
