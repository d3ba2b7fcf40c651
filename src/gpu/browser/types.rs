//! As much of wgpu's types as the backend uses.

use std::convert::Infallible;
use std::hash::{Hash, Hasher};
use std::ops::RangeTo;

pub use wasm_bindgen::{
    JsValue as BindGroup, JsValue as BindGroupLayout, JsValue as ComputePipeline,
    JsValue as PipelineLayout,
};

pub use super::{Gpu as Device, Gpu as Queue, GpuBuffer, Recording};

pub type ComputePass<'a> = &'a mut CommandEncoder;
/// A browser keeps its own.
pub type PipelineCache = Infallible;

pub enum MapMode {
    Read,
}

pub enum PollType {
    Poll,
}

/// JavaScript tells when work is done, so a poll learns nothing.
pub struct PollStatus;

impl PollStatus {
    pub fn is_queue_empty(&self) -> bool {
        false
    }
}

pub struct Limits {
    pub max_storage_buffers_per_shader_stage: u32,
    pub max_compute_invocations_per_workgroup: u32,
    pub max_compute_workgroup_size_x: u32,
    pub max_compute_workgroup_storage_size: u32,
    pub max_compute_workgroups_per_dimension: u32,
    pub max_bind_groups: u32,
    pub min_storage_buffer_offset_alignment: u32,
    pub max_storage_buffer_binding_size: u64,
    pub max_buffer_size: u64,
}

impl Device {
    pub fn limits(&self) -> Limits {
        let count = |name| self.limit(name) as u32;
        Limits {
            max_storage_buffers_per_shader_stage: count("maxStorageBuffersPerShaderStage"),
            max_compute_invocations_per_workgroup: count("maxComputeInvocationsPerWorkgroup"),
            max_compute_workgroup_size_x: count("maxComputeWorkgroupSizeX"),
            max_compute_workgroup_storage_size: count("maxComputeWorkgroupStorageSize"),
            max_compute_workgroups_per_dimension: count("maxComputeWorkgroupsPerDimension"),
            max_bind_groups: count("maxBindGroups"),
            min_storage_buffer_offset_alignment: count("minStorageBufferOffsetAlignment"),
            max_storage_buffer_binding_size: self.limit("maxStorageBufferBindingSize") as u64,
            max_buffer_size: self.limit("maxBufferSize") as u64,
        }
    }

    pub fn poll(&self, _: PollType) -> Result<PollStatus, Infallible> {
        Ok(PollStatus)
    }

    pub fn write_buffer(&self, buffer: &Buffer, offset: u64, bytes: &[u8]) {
        self.write(&buffer.object, offset as f64, bytes);
    }
}

bitflags::bitflags! {
    #[derive(Clone, Copy)]
    pub struct BufferUsages: u32 {
        const MAP_READ = 0x1;
        const COPY_SRC = 0x4;
        const COPY_DST = 0x8;
        const STORAGE = 0x80;
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Buffer {
    pub(super) object: GpuBuffer,
    size: u64,
}

impl From<GpuBuffer> for Buffer {
    fn from(object: GpuBuffer) -> Self {
        Self { size: object.size() as u64, object }
    }
}

impl Eq for Buffer {}

/// JavaScript's objects can be compared, but not hashed.
impl Hash for Buffer {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.size.hash(state);
    }
}

impl Buffer {
    pub fn size(&self) -> u64 {
        self.size
    }

    pub fn usage(&self) -> BufferUsages {
        BufferUsages::from_bits_truncate(self.object.usage())
    }

    pub fn unmap(&self) {
        self.object.unmap();
    }
}

/// WebGPU does not tell when an encoder is submitted. Its owner finds that out, and then calls
/// `has_run` or drops this.
pub struct CommandEncoder {
    recording: Recording,
    callbacks: Vec<Box<dyn FnOnce()>>,
}

impl CommandEncoder {
    pub fn new(recording: Recording) -> Self {
        Self { recording, callbacks: Vec::new() }
    }

    /// The buffers that it was to map are mapped.
    pub fn has_run(self) {
        self.callbacks.into_iter().for_each(|callback| callback());
    }

    pub fn set_pipeline(&mut self, kernel: &ComputePipeline) {
        self.recording.pipeline(kernel);
    }

    pub fn set_bind_group(&mut self, index: u32, group: &BindGroup, offsets: &[u32]) {
        self.recording.bind(index, group, offsets);
    }

    pub fn dispatch_workgroups(&mut self, x: u32, y: u32, z: u32) {
        self.recording.dispatch(x, y, z);
    }

    pub fn copy_buffer_to_buffer(
        &mut self,
        source: &Buffer,
        from: u64,
        target: &Buffer,
        to: u64,
        size: u64,
    ) {
        self.recording.copy(&source.object, from as f64, &target.object, to as f64, size as f64);
    }

    pub fn on_submitted_work_done(&mut self, callback: impl FnOnce() + 'static) {
        self.callbacks.push(Box::new(callback));
    }

    pub fn map_buffer_on_submit(
        &mut self,
        buffer: &Buffer,
        _: MapMode,
        bytes: RangeTo<u64>,
        callback: impl FnOnce(Result<(), Infallible>) + 'static,
    ) {
        self.recording.map(&buffer.object, bytes.end as f64);
        self.on_submitted_work_done(|| callback(Ok(())));
    }
}
