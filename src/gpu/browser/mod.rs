//! The backend over WebGPU's own calls, for a `GPUDevice` that JavaScript owns.
//!
//! The npm package's `webgpu.ts` makes the calls, since their arguments are JavaScript objects.

#![allow(missing_docs)]

pub(super) mod objects;
pub mod types;

use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[derive(Clone, Debug)]
    pub type Gpu;

    #[wasm_bindgen(method)]
    fn limit(this: &Gpu, name: &str) -> f64;
    #[wasm_bindgen(method)]
    fn buffer(this: &Gpu, label: &str, size: f64, usage: u32) -> GpuBuffer;
    #[wasm_bindgen(method)]
    fn write(this: &Gpu, buffer: &GpuBuffer, offset: f64, bytes: &[u8]);
    #[wasm_bindgen(method, js_name = groupLayout)]
    fn group_layout(this: &Gpu, are_read_only: &[u8], has_dynamic_offset: bool) -> JsValue;
    #[wasm_bindgen(method, js_name = pipelineLayout)]
    fn pipeline_layout(this: &Gpu, groups: Vec<JsValue>) -> JsValue;
    #[wasm_bindgen(method)]
    fn group(this: &Gpu, layout: &JsValue, buffers: Vec<GpuBuffer>, bounds: &[f64]) -> JsValue;
    #[wasm_bindgen(method)]
    fn kernel(this: &Gpu, label: &str, source: &str, layout: JsValue) -> JsValue;

    #[derive(Clone, Debug, PartialEq)]
    pub type GpuBuffer;

    #[wasm_bindgen(method, getter)]
    fn size(this: &GpuBuffer) -> f64;
    #[wasm_bindgen(method, getter)]
    fn usage(this: &GpuBuffer) -> u32;
    #[wasm_bindgen(method, catch, js_name = getMappedRange)]
    fn get_mapped_range(this: &GpuBuffer, offset: f64, size: f64) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(method)]
    fn unmap(this: &GpuBuffer);

    #[wasm_bindgen(js_name = Uint8Array)]
    type Bytes;

    #[wasm_bindgen(constructor, js_class = Uint8Array)]
    fn new(memory: JsValue) -> Bytes;
    #[wasm_bindgen(method, js_name = subarray)]
    fn to_vec(this: &Bytes) -> Vec<u8>;

    pub type Recording;

    #[wasm_bindgen(method)]
    fn pipeline(this: &Recording, kernel: &JsValue);
    #[wasm_bindgen(method)]
    fn bind(this: &Recording, index: u32, group: &JsValue, offsets: &[u32]);
    #[wasm_bindgen(method)]
    fn dispatch(this: &Recording, x: u32, y: u32, z: u32);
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
