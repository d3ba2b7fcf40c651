//! The sampler for wgpu 31.

use std::num::NonZeroU64;
use std::ops::Range;
use std::time::Duration;

use wgpu::BufferBindingType::{Storage, Uniform};
use wgpu::{CommandEncoder, Device, PipelineCache, Queue};
pub use wgpu31 as wgpu;

use super::{Access, Backend, Buffer, LAYOUTS, Limits, Usage};
use crate::api::Outcome;

/// [`gpu::Sampler`](crate::gpu::Sampler) on a device of wgpu 31.
pub type Sampler = crate::gpu::Sampler<Wgpu>;
/// A result that is on its way from such a device.
pub type Pending<T> = crate::gpu::Pending<Wgpu, T>;
/// The outcomes of a recorded step, one for each draw.
pub type Step = Pending<Vec<Outcome>>;
/// Compiles a sampler's kernels ahead of their use.
pub type Warmer = crate::gpu::Warmer<Wgpu>;

/// The [`Backend`] for wgpu 31.
#[derive(Debug)]
pub struct Wgpu {
    device: Device,
    queue: Queue,
    cache: Option<PipelineCache>,
    groups: [wgpu::BindGroupLayout; 4],
    layouts: [wgpu::PipelineLayout; 2],
    /// A write to this fails once the device is lost. The lost-device callback is the caller's.
    probe: wgpu::Buffer,
}

impl Buffer for wgpu::Buffer {
    fn bytes(&self) -> u64 {
        self.size()
    }

    fn is_storage(&self) -> bool {
        self.usage().contains(wgpu::BufferUsages::STORAGE)
    }

    fn take_mapped(&self, bytes: u64) -> Option<Vec<u32>> {
        let words = bytemuck::pod_collect_to_vec(&self.get_mapped_range(..bytes).ok()?);
        self.unmap();
        Some(words)
    }

    fn is_mapped(&self) -> Option<bool> {
        Some(self.get_mapped_range(..4).is_ok())
    }
}

fn new_buffer(device: &Device, label: &str, size: u64, usage: Usage) -> wgpu::Buffer {
    let usage = match usage {
        Usage::Work => wgpu::BufferUsages::STORAGE | wgpu::BufferUsages::COPY_SRC,
        Usage::Upload => {
            wgpu::BufferUsages::STORAGE | wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST
        }
        Usage::Readback => wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST,
    };
    let label = Some(label);
    device.create_buffer(&wgpu::BufferDescriptor { label, size, usage, mapped_at_creation: false })
}

impl Backend for Wgpu {
    type Device = Device;
    type Queue = Queue;
    type PipelineCache = PipelineCache;
    type Buffer = wgpu::Buffer;
    type BindGroup = wgpu::BindGroup;
    type Pipeline = wgpu::ComputePipeline;
    type Encoder = CommandEncoder;
    type Pass<'a> = wgpu::ComputePass<'a>;

    fn limits(device: &Device) -> Limits {
        let all = device.limits();
        Limits {
            max_storage_buffers_per_shader_stage: all.max_storage_buffers_per_shader_stage,
            max_compute_invocations_per_workgroup: all.max_compute_invocations_per_workgroup,
            max_compute_workgroup_size_x: all.max_compute_workgroup_size_x,
            max_compute_workgroup_storage_size: all.max_compute_workgroup_storage_size,
            max_compute_workgroups_per_dimension: all.max_compute_workgroups_per_dimension,
            max_bind_groups: all.max_bind_groups,
            min_storage_buffer_offset_alignment: all.min_storage_buffer_offset_alignment,
            min_uniform_buffer_offset_alignment: all.min_uniform_buffer_offset_alignment,
            max_storage_buffer_binding_size: all.max_storage_buffer_binding_size,
            max_buffer_size: all.max_buffer_size,
            is_integrated: device.adapter_info().device_type == wgpu::DeviceType::IntegratedGpu,
        }
    }

    fn new(device: &Device, queue: &Queue, cache: Option<&PipelineCache>) -> Self {
        let label = Some("tokdraw");
        let groups: [_; 4] = std::array::from_fn(|group| {
            let entry = |(binding, &access)| wgpu::BindGroupLayoutEntry {
                binding,
                visibility: wgpu::ShaderStages::COMPUTE,
                ty: wgpu::BindingType::Buffer {
                    ty: match access {
                        Access::Uniform => Uniform,
                        _ => Storage { read_only: access == Access::Read },
                    },
                    has_dynamic_offset: group == 0,
                    min_binding_size: None,
                },
                count: None,
            };
            let entries = &Vec::from_iter((0..).zip(LAYOUTS[group]).map(entry));
            device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label, entries })
        });
        let layouts = [2, 3].map(|last| {
            let bind_group_layouts = &[0, 1, last].map(|group: usize| Some(&groups[group]));
            let layout =
                wgpu::PipelineLayoutDescriptor { label, bind_group_layouts, immediate_size: 0 };
            device.create_pipeline_layout(&layout)
        });
        let probe = new_buffer(device, "tokdraw probe", 4, Usage::Upload);
        let (device, queue, cache) = (device.clone(), queue.clone(), cache.cloned());
        Self { device, queue, cache, groups, layouts, probe }
    }

    fn create_buffer(&self, label: &str, bytes: u64, usage: Usage) -> wgpu::Buffer {
        new_buffer(&self.device, label, bytes, usage)
    }

    fn write_buffer(&self, buffer: &wgpu::Buffer, offset: u64, bytes: &[u8]) {
        self.queue.write_buffer(buffer, offset, bytes);
    }

    fn bind(&self, group: usize, parts: &[(wgpu::Buffer, Range<u64>)]) -> wgpu::BindGroup {
        let entries = &Vec::from_iter((0..).zip(parts).map(|(binding, (buffer, bytes))| {
            let size = NonZeroU64::new(bytes.end - bytes.start);
            let part = wgpu::BufferBinding { buffer, offset: bytes.start, size };
            wgpu::BindGroupEntry { binding, resource: wgpu::BindingResource::Buffer(part) }
        }));
        let layout = &self.groups[group];
        self.device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries })
    }

    fn compile(&self, label: &str, source: &str, last_group: usize) -> wgpu::ComputePipeline {
        let (label, source) = (Some(label), wgpu::ShaderSource::Wgsl(source.into()));
        let module = wgpu::ShaderModuleDescriptor { label, source };
        self.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label,
            layout: Some(&self.layouts[last_group - 2]),
            module: &self.device.create_shader_module(module),
            entry_point: Some("main"),
            compilation_options: wgpu::PipelineCompilationOptions {
                zero_initialize_workgroup_memory: false,
                ..Default::default()
            },
            cache: self.cache.as_ref(),
        })
    }

    fn begin_pass(encoder: &mut CommandEncoder) -> Self::Pass<'_> {
        let pass = wgpu::ComputePassDescriptor { label: Some("tokdraw"), timestamp_writes: None };
        encoder.begin_compute_pass(&pass)
    }

    fn set_group(pass: &mut Self::Pass<'_>, index: u32, group: &Self::BindGroup, offsets: &[u32]) {
        pass.set_bind_group(index, group, offsets);
    }

    fn dispatch(pass: &mut Self::Pass<'_>, pipeline: &Self::Pipeline, [x, y]: [u32; 2]) {
        pass.set_pipeline(pipeline);
        pass.dispatch_workgroups(x, y, 1);
    }

    fn keep_until_done(pass: &mut Self::Pass<'_>, value: impl Send + 'static) {
        pass.on_submitted_work_done(move || drop(value));
    }

    fn copy(
        encoder: &mut CommandEncoder,
        from: (&Self::Buffer, Range<u64>),
        to: (&Self::Buffer, u64),
    ) {
        encoder.copy_buffer_to_buffer(from.0, from.1.start, to.0, to.1, from.1.end - from.1.start);
    }

    fn map_on_submit(
        encoder: &mut CommandEncoder,
        buffer: &Self::Buffer,
        bytes: u64,
        then: impl FnOnce(Option<&Self::Buffer>) + Send + 'static,
    ) {
        let mapped = buffer.clone();
        let callback = move |result: Result<(), _>| then(result.is_ok().then_some(&mapped));
        encoder.map_buffer_on_submit(buffer, wgpu::MapMode::Read, ..bytes, callback);
    }

    fn poll(&self, waits: bool) -> bool {
        // A submission's index is only known to its submitter, so this waits for the latest one.
        let timeout = Some(Duration::from_millis(1));
        let wait = wgpu::PollType::Wait { submission_index: None, timeout };
        let status = self.device.poll(if waits { wait } else { wgpu::PollType::Poll });
        status.is_ok_and(|status| status.is_queue_empty())
    }

    fn is_lost(&self) -> bool {
        let word = NonZeroU64::new(self.probe.size());
        word.and_then(|word| self.queue.write_buffer_with(&self.probe, 0, word)).is_none()
    }

    #[cfg(not(target_family = "wasm"))]
    fn submit<T>(&self, record: impl FnOnce(&mut CommandEncoder) -> T) -> T {
        let mut encoder = self.device.create_command_encoder(&Default::default());
        let recorded = record(&mut encoder);
        self.queue.submit([encoder.finish()]);
        recorded
    }
}
