//! What the sampler needs of a GPU API. Each version of wgpu has a thin implementation, and the npm
//! package has one over WebGPU's own calls.
//!
//! To use the sampler, you need none of this. To implement it is not supported: any release may
//! change it.

#[cfg(feature = "wgpu-29")]
pub mod v29;
#[cfg(feature = "wgpu-30")]
pub mod v30;
#[cfg(feature = "wgpu-31")]
pub mod v31;

use std::hash::Hash;
use std::ops::Range;

/// How a kernel uses a buffer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Access {
    Uniform,
    Read,
    Write,
}

/// The layouts of bind groups. Every kernel has the first two, and then one of the others. The buffers
/// of the first have dynamic offsets.
pub const LAYOUTS: [&[Access]; 4] = {
    use Access::*;
    [&[Read, Uniform], &[Write; 3], &[Read, Write, Read, Read], &[Read, Write, Write, Write]]
};

/// What a buffer is for. The values are WebGPU's usage flags.
#[derive(Clone, Copy, Debug)]
pub enum Usage {
    /// `STORAGE | COPY_SRC`: kernels write it.
    Work = 0x84,
    /// `STORAGE | UNIFORM | COPY_DST`: the host writes it.
    Upload = 0xc8,
    /// `MAP_READ | COPY_DST`: the host reads it.
    Readback = 0x09,
}

/// The limits of a device that the sampler heeds, under WebGPU's names.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs)]
pub struct Limits {
    pub max_storage_buffers_per_shader_stage: u32,
    pub max_compute_invocations_per_workgroup: u32,
    pub max_compute_workgroup_size_x: u32,
    pub max_compute_workgroup_storage_size: u32,
    pub max_compute_workgroups_per_dimension: u32,
    pub max_bind_groups: u32,
    pub min_storage_buffer_offset_alignment: u32,
    pub min_uniform_buffer_offset_alignment: u32,
    pub max_storage_buffer_binding_size: u64,
    pub max_buffer_size: u64,
    /// Whether it is part of a processor, and so has few multiprocessors. No API tells their number.
    pub is_integrated: bool,
}

/// A handle to a device buffer. Clones are equal.
pub trait Buffer: Clone + Eq + Hash {
    /// Its size.
    fn bytes(&self) -> u64;

    /// Whether a kernel can bind it.
    fn is_storage(&self) -> bool;

    /// Copies out the first bytes of a mapped buffer, and unmaps it. `None` if the device is lost.
    fn take_mapped(&self, bytes: u64) -> Option<Vec<u32>>;

    /// Whether its first word is mapped, if the API can tell.
    fn is_mapped(&self) -> Option<bool>;
}

/// A device with its queue, and the layouts of the kernels.
#[allow(missing_docs, reason = "the types are those of the same name in WebGPU")]
pub trait Backend: Sized + 'static {
    type Device;
    type Queue;
    type PipelineCache;
    type Buffer: Buffer;
    type BindGroup;
    type Pipeline;
    type Encoder;
    type Pass<'a>;

    /// The limits that the device was opened with.
    fn limits(device: &Self::Device) -> Limits;

    /// Makes the [`LAYOUTS`].
    fn new(device: &Self::Device, queue: &Self::Queue, cache: Option<&Self::PipelineCache>)
    -> Self;

    /// A buffer of zeros.
    fn create_buffer(&self, label: &str, bytes: u64, usage: Usage) -> Self::Buffer;

    /// The bytes land before the next submission.
    fn write_buffer(&self, buffer: &Self::Buffer, offset: u64, bytes: &[u8]);

    /// A bind group with this one of the layouts, over these bytes of each buffer.
    fn bind(&self, group: usize, parts: &[(Self::Buffer, Range<u64>)]) -> Self::BindGroup;

    /// Compiles the WGSL's `main`, with this layout for its last group. Every kernel writes its
    /// workgroup memory before it reads it.
    fn compile(&self, label: &str, source: &str, last_group: usize) -> Self::Pipeline;

    /// Opens a compute pass, which ends when it is dropped.
    fn begin_pass(encoder: &mut Self::Encoder) -> Self::Pass<'_>;

    /// Sets a bind group, with its dynamic offsets.
    fn set_group(pass: &mut Self::Pass<'_>, index: u32, group: &Self::BindGroup, offsets: &[u32]);

    /// Runs a kernel on so many workgroups.
    fn dispatch(pass: &mut Self::Pass<'_>, pipeline: &Self::Pipeline, workgroups: [u32; 2]);

    /// Keeps a value until the pass's encoder has been dropped, refused or run.
    fn keep_until_done(pass: &mut Self::Pass<'_>, value: impl Send + 'static);

    /// Copies some bytes of one buffer to an offset of another.
    fn copy(
        encoder: &mut Self::Encoder,
        from: (&Self::Buffer, Range<u64>),
        to: (&Self::Buffer, u64),
    );

    /// Maps a buffer's first bytes after the encoder's submission, even one that is refused. `then`
    /// gets the buffer, or `None` if the device is lost. It is dropped if the encoder is.
    fn map_on_submit(
        encoder: &mut Self::Encoder,
        buffer: &Self::Buffer,
        bytes: u64,
        then: impl FnOnce(Option<&Self::Buffer>) + Send + 'static,
    );

    /// Runs the callbacks of finished work, and returns whether all submitted work is done. If it
    /// `waits`, it first gives that work up to a millisecond. It may panic if the device is lost.
    fn poll(&self, waits: bool) -> bool;

    /// Whether the API knows that the device is lost.
    fn is_lost(&self) -> bool;

    /// Records into a new encoder and submits it. Only cross-checks do so.
    #[cfg(not(target_family = "wasm"))]
    fn submit<T>(&self, record: impl FnOnce(&mut Self::Encoder) -> T) -> T;
}
