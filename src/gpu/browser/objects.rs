//! Making WebGPU's objects, as `backend::objects` makes wgpu's.

use std::ops::Range;

use wasm_bindgen::JsValue;

use super::Bytes;
use super::types::{Buffer, BufferUsages, CommandEncoder, Device, PipelineCache};

pub fn group_layout(device: &Device, are_read_only: &[bool], has_dynamic_offset: bool) -> JsValue {
    device.group_layout(bytemuck::cast_slice(are_read_only), has_dynamic_offset)
}

pub fn pipeline_layout(device: &Device, groups: &[JsValue; 3]) -> JsValue {
    device.pipeline_layout(groups.into())
}

pub fn buffer(device: &Device, label: &str, size: u64, usage: BufferUsages) -> Buffer {
    device.buffer(label, size as f64, usage.bits()).into()
}

pub fn group(device: &Device, layout: &JsValue, parts: &[(Buffer, Option<Range<u64>>)]) -> JsValue {
    let ranges = parts.iter().map(|(buffer, bytes)| bytes.clone().unwrap_or(0..buffer.size()));
    let bounds = Vec::from_iter(ranges.flat_map(|bytes| [bytes.start as f64, bytes.end as f64]));
    device.group(layout, parts.iter().map(|part| part.0.object.clone()).collect(), &bounds)
}

pub fn kernel(
    device: &Device,
    name: &str,
    source: &str,
    layout: Option<&JsValue>,
    _: Option<&PipelineCache>,
) -> JsValue {
    device.kernel(name, source, layout.cloned().unwrap_or_else(|| "auto".into()))
}

/// A recording opens and ends its passes as its commands need.
pub fn begin_pass(encoder: &mut CommandEncoder) -> &mut CommandEncoder {
    encoder
}

pub fn mapped_view(buffer: &Buffer, bytes: u64) -> Option<Vec<u8>> {
    Some(Bytes::new(buffer.object.get_mapped_range(0.0, bytes as f64).ok()?).to_vec())
}
