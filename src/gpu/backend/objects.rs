//! Making wgpu's objects. The browser's backend has the same functions.

use std::num::NonZeroU64;

use super::pipelines::Part;
use super::wgpu;

pub(super) fn group_layout(
    device: &wgpu::Device,
    are_read_only: &[bool],
    has_dynamic_offset: bool,
) -> wgpu::BindGroupLayout {
    let entry = |(binding, &read_only)| wgpu::BindGroupLayoutEntry {
        binding,
        visibility: wgpu::ShaderStages::COMPUTE,
        ty: wgpu::BindingType::Buffer {
            ty: wgpu::BufferBindingType::Storage { read_only },
            has_dynamic_offset,
            min_binding_size: None,
        },
        count: None,
    };
    let entries = &Vec::from_iter((0..).zip(are_read_only).map(entry));
    device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
        label: Some("tokdraw"),
        entries,
    })
}

pub(super) fn pipeline_layout(
    device: &wgpu::Device,
    groups: &[wgpu::BindGroupLayout; 3],
) -> wgpu::PipelineLayout {
    device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
        label: Some("tokdraw"),
        bind_group_layouts: &groups.each_ref().map(Some),
        immediate_size: 0,
    })
}

pub(crate) fn buffer(
    device: &wgpu::Device,
    label: &str,
    size: u64,
    usage: wgpu::BufferUsages,
) -> wgpu::Buffer {
    let label = Some(label);
    device.create_buffer(&wgpu::BufferDescriptor { label, size, usage, mapped_at_creation: false })
}

pub(super) fn group(
    device: &wgpu::Device,
    layout: &wgpu::BindGroupLayout,
    parts: &[Part],
) -> wgpu::BindGroup {
    let entries = (0..).zip(parts).map(|(binding, (buffer, bytes))| {
        let offset = bytes.as_ref().map_or(0, |bytes| bytes.start);
        let size = bytes.as_ref().and_then(|bytes| NonZeroU64::new(bytes.end - offset));
        let resource = wgpu::BindingResource::Buffer(wgpu::BufferBinding { buffer, offset, size });
        wgpu::BindGroupEntry { binding, resource }
    });
    device.create_bind_group(&wgpu::BindGroupDescriptor {
        label: None,
        layout,
        entries: &Vec::from_iter(entries),
    })
}

pub(crate) fn kernel(
    device: &wgpu::Device,
    name: &str,
    source: &str,
    layout: Option<&wgpu::PipelineLayout>,
    cache: Option<&wgpu::PipelineCache>,
) -> wgpu::ComputePipeline {
    let (label, source) = (Some(name), wgpu::ShaderSource::Wgsl(source.into()));
    device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
        label,
        layout,
        module: &device.create_shader_module(wgpu::ShaderModuleDescriptor { label, source }),
        entry_point: Some("main"),
        // Every kernel writes its workgroup memory before reading it.
        compilation_options: wgpu::PipelineCompilationOptions {
            zero_initialize_workgroup_memory: false,
            ..Default::default()
        },
        cache,
    })
}

pub(super) fn begin_pass(encoder: &mut wgpu::CommandEncoder) -> wgpu::ComputePass<'_> {
    encoder.begin_compute_pass(&wgpu::ComputePassDescriptor {
        label: Some("tokdraw"),
        timestamp_writes: None,
    })
}
