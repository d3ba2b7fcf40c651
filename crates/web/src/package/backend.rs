//! The sampler's backend over WebGPU's own calls, for a `GPUDevice` that JavaScript owns.
//!
//! `ts/webgpu.ts` makes the calls, since their arguments are JavaScript objects.

use std::convert::Infallible;
use std::hash::{Hash, Hasher};
use std::ops::Range;

use tokdraw::gpu::backend::{self, Backend, LAYOUTS, Limits, Usage};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[derive(Clone)]
    pub type Gpu;

    #[wasm_bindgen(method)]
    fn limit(this: &Gpu, name: &str) -> f64;
    #[wasm_bindgen(method, js_name = layOut)]
    fn lay_out(this: &Gpu, group: usize, accesses: &[u8]);
    #[wasm_bindgen(method, getter, js_name = isIntegrated)]
    fn is_integrated(this: &Gpu) -> bool;
    #[wasm_bindgen(method)]
    fn buffer(this: &Gpu, label: &str, size: f64, usage: u32) -> GpuBuffer;
    #[wasm_bindgen(method)]
    fn write(this: &Gpu, buffer: &GpuBuffer, offset: f64, bytes: &[u8]);
    #[wasm_bindgen(method)]
    fn group(this: &Gpu, index: usize, buffers: Vec<GpuBuffer>, bounds: &[f64]) -> JsValue;
    #[wasm_bindgen(method)]
    fn kernel(this: &Gpu, label: &str, source: &str, last_group: usize) -> JsValue;

    #[derive(Clone, PartialEq)]
    pub type GpuBuffer;

    #[wasm_bindgen(method, getter)]
    fn size(this: &GpuBuffer) -> f64;
    #[wasm_bindgen(method, getter)]
    fn usage(this: &GpuBuffer) -> u32;
    #[wasm_bindgen(method, catch, js_name = getMappedRange)]
    fn get_mapped_range(this: &GpuBuffer, offset: f64, size: f64) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(method)]
    fn unmap(this: &GpuBuffer);

    #[wasm_bindgen(js_name = Uint32Array)]
    type Words;

    #[wasm_bindgen(constructor, js_class = Uint32Array)]
    fn new(memory: JsValue) -> Words;
    #[wasm_bindgen(method, js_name = subarray)]
    fn to_vec(this: &Words) -> Vec<u32>;

    pub type Recording;

    #[wasm_bindgen(method)]
    fn bind(this: &Recording, index: u32, group: &JsValue, offsets: &[u32]);
    #[wasm_bindgen(method)]
    fn dispatch(this: &Recording, kernel: &JsValue, x: u32, y: u32);
    #[wasm_bindgen(method)]
    fn copy(
        this: &Recording,
        source: &GpuBuffer,
        from: f64,
        target: &GpuBuffer,
        to: f64,
        size: f64,
    );
    #[wasm_bindgen(method)]
    fn map(this: &Recording, buffer: &GpuBuffer, size: f64);
}

impl Eq for GpuBuffer {}

/// JavaScript's objects can be compared, but not hashed.
impl Hash for GpuBuffer {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.size() as u64).hash(state);
    }
}

impl backend::Buffer for GpuBuffer {
    fn bytes(&self) -> u64 {
        self.size() as u64
    }

    fn is_storage(&self) -> bool {
        const STORAGE: u32 = 0x80;
        self.usage() & STORAGE != 0
    }

    fn take_mapped(&self, bytes: u64) -> Option<Vec<u32>> {
        let words = Words::new(self.get_mapped_range(0.0, bytes as f64).ok()?).to_vec();
        self.unmap();
        Some(words)
    }

    fn is_mapped(&self) -> Option<bool> {
        None
    }
}

/// WebGPU does not tell when an encoder is submitted. So its owner maps the recording's buffers when
/// the result is wanted, and then calls `on_mapped`. The receipts in them tell whether it ran.
pub struct Encoder {
    recording: Recording,
    callbacks: Vec<Box<dyn FnOnce()>>,
}

impl Encoder {
    pub fn new(recording: Recording) -> Self {
        Self { recording, callbacks: Vec::new() }
    }

    pub fn on_mapped(self) {
        self.callbacks.into_iter().for_each(|callback| callback());
    }
}

impl Backend for Gpu {
    type Device = Self;
    type Queue = ();
    /// A browser keeps its own.
    type PipelineCache = Infallible;
    type Buffer = GpuBuffer;
    type BindGroup = JsValue;
    type Pipeline = JsValue;
    type Encoder = Encoder;
    /// A recording opens and ends its passes as its commands need.
    type Pass<'a> = &'a mut Encoder;

    fn limits(gpu: &Self) -> Limits {
        let count = |name| gpu.limit(name) as u32;
        Limits {
            max_storage_buffers_per_shader_stage: count("maxStorageBuffersPerShaderStage"),
            max_compute_invocations_per_workgroup: count("maxComputeInvocationsPerWorkgroup"),
            max_compute_workgroup_size_x: count("maxComputeWorkgroupSizeX"),
            max_compute_workgroup_storage_size: count("maxComputeWorkgroupStorageSize"),
            max_compute_workgroups_per_dimension: count("maxComputeWorkgroupsPerDimension"),
            max_bind_groups: count("maxBindGroups"),
            min_storage_buffer_offset_alignment: count("minStorageBufferOffsetAlignment"),
            min_uniform_buffer_offset_alignment: count("minUniformBufferOffsetAlignment"),
            is_integrated: gpu.is_integrated(),
            max_storage_buffer_binding_size: gpu.limit("maxStorageBufferBindingSize") as u64,
            max_buffer_size: gpu.limit("maxBufferSize") as u64,
        }
    }

    fn new(gpu: &Self, (): &(), _: Option<&Infallible>) -> Self {
        for (group, accesses) in LAYOUTS.iter().enumerate() {
            gpu.lay_out(group, &Vec::from_iter(accesses.iter().map(|&it| it as u8)));
        }
        gpu.clone()
    }

    fn create_buffer(&self, label: &str, bytes: u64, usage: Usage) -> GpuBuffer {
        self.buffer(label, bytes as f64, usage as u32)
    }

    fn write_buffer(&self, buffer: &GpuBuffer, offset: u64, bytes: &[u8]) {
        self.write(buffer, offset as f64, bytes);
    }

    fn bind(&self, group: usize, parts: &[(GpuBuffer, Range<u64>)]) -> JsValue {
        let bounds =
            Vec::from_iter(parts.iter().map(|(_, bytes)| [bytes.start as f64, bytes.end as f64]));
        self.group(group, parts.iter().map(|part| part.0.clone()).collect(), bounds.as_flattened())
    }

    fn compile(&self, label: &str, source: &str, last_group: usize) -> JsValue {
        self.kernel(label, source, last_group)
    }

    fn begin_pass(encoder: &mut Encoder) -> &mut Encoder {
        encoder
    }

    fn set_group(pass: &mut &mut Encoder, index: u32, group: &JsValue, offsets: &[u32]) {
        pass.recording.bind(index, group, offsets);
    }

    fn dispatch(pass: &mut &mut Encoder, pipeline: &JsValue, [x, y]: [u32; 2]) {
        pass.recording.dispatch(pipeline, x, y);
    }

    fn keep_until_done(pass: &mut &mut Encoder, value: impl Send + 'static) {
        pass.callbacks.push(Box::new(move || drop(value)));
    }

    fn copy(encoder: &mut Encoder, from: (&GpuBuffer, Range<u64>), to: (&GpuBuffer, u64)) {
        let size = (from.1.end - from.1.start) as f64;
        encoder.recording.copy(from.0, from.1.start as f64, to.0, to.1 as f64, size);
    }

    fn map_on_submit(
        encoder: &mut Encoder,
        buffer: &GpuBuffer,
        bytes: u64,
        then: impl FnOnce(Option<&GpuBuffer>) + Send + 'static,
    ) {
        encoder.recording.map(buffer, bytes as f64);
        let mapped = buffer.clone();
        encoder.callbacks.push(Box::new(move || then(Some(&mapped))));
    }

    /// JavaScript runs the callbacks, and learns of a lost device when a mapping fails.
    fn poll(&self, _: bool) -> bool {
        false
    }

    fn is_lost(&self) -> bool {
        false
    }
}
