//! Compiling kernels ahead of the steps that need them.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use crate::api::{Config, Result};
use crate::gpu::backend::Backend;
use crate::gpu::device::Device;
use crate::gpu::kernels::{Format, Kernel, Variant};
use crate::gpu::plan::kernels_for;
use crate::params::Params;

/// Compiles every kernel that any step can need for one layout of logits, for a sampler and its
/// siblings. It borrows nothing, so it can work on another thread while steps go on.
///
/// ```no_run
/// # fn example(sampler: &tokdraw::Sampler, logits: &tokdraw::wgpu::Buffer) -> tokdraw::Result<()> {
/// let warmer = sampler.warmer(tokdraw::Logits::f16(logits))?;
/// std::thread::spawn(move || warmer.warm_all());
/// # Ok(()) }
/// ```
pub struct Warmer<B: Backend> {
    device: Arc<Device<B>>,
    variants: Vec<Variant>,
    /// The number of them that some thread has taken on.
    taken: AtomicUsize,
}

impl<B: Backend> Warmer<B> {
    /// Without the tokens' text no sequence can have a grammar.
    pub(super) fn new(device: Arc<Device<B>>, format: Format, config: &Config) -> Self {
        let has_grammars = config.text.is_some();
        let is_needed = |kernel: &Kernel| {
            has_grammars || !matches!(kernel, Kernel::Grammar | Kernel::DraftForced)
        };
        let variants =
            Kernel::all().filter(is_needed).map(|kernel| kernel.variant(format)).collect();
        Self { device, variants, taken: AtomicUsize::new(0) }
    }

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

/// The kernels that steps with any of these parameters can need.
pub(super) fn variants_for(
    format: Format,
    config: &Config,
    all: &[Params],
) -> Result<Vec<Variant>> {
    let mut variants = Vec::new();
    for params in all {
        let kernels = kernels_for(&params.resolve(config)?);
        variants.extend(kernels.into_iter().map(|kernel| kernel.variant(format)));
    }
    Ok(variants)
}
