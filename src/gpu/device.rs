//! A device with its compiled kernels, which sibling samplers share.

use std::collections::HashMap;
use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use crate::api::{Error, Result};
use crate::gpu::abi::THREADS;
use crate::gpu::backend::{Backend, Buffer, Limits, Usage};
use crate::gpu::kernels::Variant;
use crate::gpu::sequences::memory::BindingLimits;

/// A buffer of a bind group, and the bytes of it to bind.
pub(crate) type Part<B> = (<B as Backend>::Buffer, Range<u64>);

/// The bind groups, in their order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Group {
    /// The plan, at the offset of one dispatch, and the serial number of the recording.
    Frame,
    /// `state`, `scratch` and `pages`.
    Own,
    /// The last is one of these two: a buffer to read and one to write, and then two more to read,
    /// or two more to write.
    Inputs,
    Outputs,
}

impl Group {
    pub fn last_of(variant: Variant) -> Self {
        if variant.kernel.ends_draws() { Self::Outputs } else { Self::Inputs }
    }
}

pub(crate) struct Device<B: Backend> {
    pub backend: B,
    pub limits: Limits,
    pub binding: BindingLimits,
    /// A cell for every variant, so that a compile holds up only those who need its result.
    pub kernels: HashMap<Variant, OnceLock<B::Pipeline>>,
    /// The buffers and bind groups made so far.
    pub objects: AtomicUsize,
    was_found_lost: AtomicBool,
}

impl<B: Backend> Device<B> {
    pub fn new(
        device: &B::Device,
        queue: &B::Queue,
        cache: Option<&B::PipelineCache>,
    ) -> Result<Self> {
        let limits = B::limits(device);
        check_limits(&limits)?;
        let size = limits.max_storage_buffer_binding_size.min(limits.max_buffer_size);
        Ok(Self {
            backend: B::new(device, queue, cache),
            binding: BindingLimits::new(size, limits.min_storage_buffer_offset_alignment.into()),
            limits,
            kernels: Variant::all().map(|variant| (variant, OnceLock::new())).collect(),
            objects: AtomicUsize::new(0),
            was_found_lost: AtomicBool::new(false),
        })
    }

    pub fn has_compiled(&self, variant: Variant) -> bool {
        self.kernels.get(&variant).and_then(OnceLock::get).is_some()
    }

    /// Compiles it on first use.
    pub fn kernel(&self, variant: Variant) -> &B::Pipeline {
        self.kernels[&variant].get_or_init(|| self.compile(variant, &variant.source()))
    }

    pub fn compile(&self, variant: Variant, source: &str) -> B::Pipeline {
        let label = format!("tokdraw {}", variant.name());
        self.backend.compile(&label, source, Group::last_of(variant) as usize)
    }

    pub fn buffer(&self, label: &str, bytes: u64, usage: Usage) -> B::Buffer {
        self.objects.fetch_add(1, Ordering::Relaxed);
        self.backend.create_buffer(label, bytes, usage)
    }

    pub fn write(&self, buffer: &B::Buffer, first_word: usize, words: &[u32]) {
        self.backend.write_buffer(buffer, 4 * first_word as u64, bytemuck::cast_slice(words));
    }

    pub fn bind(&self, group: Group, parts: &[Part<B>]) -> B::BindGroup {
        self.objects.fetch_add(1, Ordering::Relaxed);
        self.backend.bind(group as usize, parts)
    }

    pub fn check_not_lost(&self) -> Result<()> {
        if self.was_found_lost.load(Ordering::Relaxed) { Err(Error::DeviceLost) } else { Ok(()) }
    }

    /// [`Backend::poll`], with an error where wgpu panics for a lost device. Any other panic, such as
    /// one in a callback of the caller's, goes on.
    pub fn poll(&self, waits: bool) -> Result<bool> {
        self.check_not_lost()?;
        catch_unwind(AssertUnwindSafe(|| self.backend.poll(waits))).map_err(|panic| {
            if !self.backend.is_lost() {
                resume_unwind(panic);
            }
            self.was_found_lost.store(true, Ordering::Relaxed);
            Error::DeviceLost
        })
    }
}

pub(crate) fn whole<T: Buffer>(buffer: &T) -> (T, Range<u64>) {
    (buffer.clone(), 0..buffer.bytes())
}

/// WebGPU's defaults meet all of these; wgpu's downlevel ones do not.
fn check_limits(limits: &Limits) -> Result<()> {
    let needs = [
        ("max_storage_buffers_per_shader_stage", limits.max_storage_buffers_per_shader_stage, 8),
        (
            "max_compute_invocations_per_workgroup",
            limits.max_compute_invocations_per_workgroup,
            THREADS,
        ),
        ("max_compute_workgroup_size_x", limits.max_compute_workgroup_size_x, THREADS),
        ("max_compute_workgroup_storage_size", limits.max_compute_workgroup_storage_size, 16_352),
        (
            "max_compute_workgroups_per_dimension",
            limits.max_compute_workgroups_per_dimension,
            65_535,
        ),
        ("max_bind_groups", limits.max_bind_groups, 3),
    ];
    match needs.iter().find(|(_, has, needed)| has < needed) {
        Some((name, has, needed)) => {
            Err(Error::invalid(*name, format!("the device has {has}, but {needed} are needed")))
        }
        None => Ok(()),
    }
}
