//! Bind group layouts, and pipelines compiled on first use. Samplers on one device can share them.

use std::collections::HashMap;
use std::num::NonZeroU64;
use std::ops::Range;
use std::sync::Mutex;

use super::wgpu;
use crate::gpu::flight::lock;
use crate::gpu::kernels::{Kernel, Variant};

/// Group 0 is a frame. Group 1 is the sampler's three buffers, or the copy kernel's source. Group 2
/// is one more buffer. That makes five storage bindings at most, one of them the caller's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Group {
    Frame,
    /// `state` is read-only, which lets its values steer barriers.
    Sampling,
    Changing,
    Read,
    Write,
}

impl Group {
    const ALL: [Self; 5] = [Self::Frame, Self::Sampling, Self::Changing, Self::Read, Self::Write];

    /// Groups 1 and 2 of a kernel.
    pub fn of(kernel: Kernel) -> [Self; 2] {
        match kernel {
            Kernel::Copy => [Self::Read, Self::Write],
            Kernel::Commit => [Self::Changing, Self::Write],
            Kernel::Apply | Kernel::Begin | Kernel::Follow => [Self::Changing, Self::Read],
            _ => [Self::Sampling, Self::Read],
        }
    }

    fn layout(self, device: &wgpu::Device) -> wgpu::BindGroupLayout {
        use wgpu::BufferBindingType::Storage;
        let (read, write) = (Storage { read_only: true }, Storage { read_only: false });
        let types: &[_] = match self {
            Self::Frame => &[read],
            Self::Sampling => &[read, write, write],
            Self::Changing => &[write, write, write],
            Self::Read => &[read],
            Self::Write => &[write],
        };
        let entry = |(binding, &ty)| wgpu::BindGroupLayoutEntry {
            binding,
            visibility: wgpu::ShaderStages::COMPUTE,
            ty: wgpu::BindingType::Buffer {
                ty,
                has_dynamic_offset: self == Self::Frame,
                min_binding_size: None,
            },
            count: None,
        };
        let entries = &Vec::from_iter((0..).zip(types).map(entry));
        device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
            label: Some("tokdraw"),
            entries,
        })
    }
}

#[derive(Debug)]
pub(super) struct Pipelines {
    pub device: wgpu::Device,
    layouts: [wgpu::BindGroupLayout; 5],
    compiled: Mutex<HashMap<Variant, wgpu::ComputePipeline>>,
}

impl Pipelines {
    pub fn new(device: &wgpu::Device) -> Self {
        let layouts = Group::ALL.map(|group| group.layout(device));
        Self { device: device.clone(), layouts, compiled: Mutex::default() }
    }

    pub fn count(&self) -> usize {
        lock(&self.compiled).len()
    }

    pub fn get(&self, variant: Variant) -> wgpu::ComputePipeline {
        lock(&self.compiled).entry(variant).or_insert_with(|| self.compile(variant)).clone()
    }

    pub fn buffer(&self, label: &str, size: u64, usage: wgpu::BufferUsages) -> wgpu::Buffer {
        let label = Some(label);
        self.device.create_buffer(&wgpu::BufferDescriptor {
            label,
            size,
            usage,
            mapped_at_creation: false,
        })
    }

    pub fn bind<const N: usize>(
        &self,
        group: Group,
        parts: [(&wgpu::Buffer, Option<Range<u64>>); N],
    ) -> wgpu::BindGroup {
        let entries: [_; N] = std::array::from_fn(|index| {
            let (buffer, bytes) = &parts[index];
            let offset = bytes.as_ref().map_or(0, |bytes| bytes.start);
            let size = bytes.as_ref().and_then(|bytes| NonZeroU64::new(bytes.end - offset));
            let resource =
                wgpu::BindingResource::Buffer(wgpu::BufferBinding { buffer, offset, size });
            wgpu::BindGroupEntry { binding: index as u32, resource }
        });
        let layout = &self.layouts[group as usize];
        self.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout,
            entries: &entries,
        })
    }

    fn compile(&self, variant: Variant) -> wgpu::ComputePipeline {
        let name = format!("tokdraw {:?}", variant.kernel);
        let [own, other] = Group::of(variant.kernel);
        let layout = self.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label: Some(&name),
            bind_group_layouts: &[Group::Frame, own, other]
                .map(|group| Some(&self.layouts[group as usize])),
            immediate_size: 0,
        });
        compile_kernel(&self.device, &name, &variant.source(), Some(&layout))
    }
}

/// `source` must be one of this crate's own kernels.
pub(super) fn compile_kernel(
    device: &wgpu::Device,
    name: &str,
    source: &str,
    layout: Option<&wgpu::PipelineLayout>,
) -> wgpu::ComputePipeline {
    let (label, source) = (Some(name), wgpu::ShaderSource::Wgsl(source.into()));
    // wgpu's counter gives each loop a second exit, without which SwiftShader loses a thread's last
    // turn. Only llvmpipe is known to do without. Bounds checks stay.
    let checks = wgpu::ShaderRuntimeChecks {
        force_loop_bounding: !device.adapter_info().name.starts_with("llvmpipe"),
        ..wgpu::ShaderRuntimeChecks::checked()
    };
    #[allow(unsafe_code)]
    // SAFETY: every loop of our kernels ends, whatever the caller's buffers hold.
    let module = unsafe {
        device.create_shader_module_trusted(wgpu::ShaderModuleDescriptor { label, source }, checks)
    };
    device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
        label,
        layout,
        module: &module,
        entry_point: Some("main"),
        // Every kernel writes its workgroup memory before reading it.
        compilation_options: wgpu::PipelineCompilationOptions {
            zero_initialize_workgroup_memory: false,
            ..Default::default()
        },
        cache: None,
    })
}
