//! The layout that all kernels share, and pipelines compiled on first use. Samplers on one device
//! can share them.

use std::collections::HashMap;
use std::num::NonZeroU64;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};

use super::wgpu;
use crate::gpu::kernels::Variant;

/// A buffer, and the bytes of it to bind if not all.
pub(super) type Part = (wgpu::Buffer, Option<Range<u64>>);

/// The bind groups, in their order. That makes five storage bindings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Group {
    /// The plan, at the offset of one dispatch.
    Frame,
    /// `state` and `scratch`.
    Own,
    /// One more buffer to read, and one to write.
    Others,
}

impl Group {
    fn layout(self, device: &wgpu::Device) -> wgpu::BindGroupLayout {
        let are_read_only: &[bool] = match self {
            Self::Frame => &[true],
            Self::Own => &[false, false],
            Self::Others => &[true, false],
        };
        let entry = |(binding, &read_only)| wgpu::BindGroupLayoutEntry {
            binding,
            visibility: wgpu::ShaderStages::COMPUTE,
            ty: wgpu::BindingType::Buffer {
                ty: wgpu::BufferBindingType::Storage { read_only },
                has_dynamic_offset: self == Self::Frame,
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
}

#[derive(Debug)]
pub(crate) struct Pipelines {
    pub(super) device: wgpu::Device,
    /// Set once a read has found the device lost.
    pub(super) is_lost: Arc<AtomicBool>,
    groups: [wgpu::BindGroupLayout; 3],
    layout: wgpu::PipelineLayout,
    pub(super) cache: Option<wgpu::PipelineCache>,
    /// A cell for every variant, so that a compile holds up only those who need its result.
    compiled: HashMap<Variant, OnceLock<wgpu::ComputePipeline>>,
    /// The buffers and bind groups made so far.
    pub objects: AtomicUsize,
}

impl Pipelines {
    pub(super) fn new(device: &wgpu::Device, cache: Option<&wgpu::PipelineCache>) -> Self {
        let groups = [Group::Frame, Group::Own, Group::Others].map(|group| group.layout(device));
        let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label: Some("tokdraw"),
            bind_group_layouts: &groups.each_ref().map(Some),
            immediate_size: 0,
        });
        Self {
            device: device.clone(),
            is_lost: Arc::default(),
            groups,
            layout,
            cache: cache.cloned(),
            compiled: Variant::all().map(|variant| (variant, OnceLock::new())).collect(),
            objects: AtomicUsize::new(0),
        }
    }

    pub(super) fn count(&self) -> usize {
        self.compiled.values().filter_map(OnceLock::get).count()
    }

    pub(super) fn has(&self, variant: Variant) -> bool {
        self.compiled[&variant].get().is_some()
    }

    pub(super) fn get(&self, variant: Variant) -> &wgpu::ComputePipeline {
        self.compiled[&variant].get_or_init(|| self.compile(&variant.name(), &variant.source()))
    }

    pub fn compile(&self, name: &str, source: &str) -> wgpu::ComputePipeline {
        let name = format!("tokdraw {name}");
        compile_kernel(&self.device, &name, source, Some(&self.layout), self.cache.as_ref())
    }

    /// Puts an altered kernel in the place of one that has not been compiled yet.
    #[cfg(test)]
    #[allow(dead_code, reason = "those tests run on one version of wgpu")]
    pub fn plant(&self, variant: Variant, from: &str, to: &str) {
        assert!(variant.source().contains(from), "{variant:?} lacks {from}");
        let altered = self.compile("altered", &variant.source().replace(from, to));
        self.compiled[&variant].set(altered).unwrap();
    }

    pub(super) fn buffer(&self, label: &str, size: u64, usage: wgpu::BufferUsages) -> wgpu::Buffer {
        self.objects.fetch_add(1, Ordering::Relaxed);
        let label = Some(label);
        self.device.create_buffer(&wgpu::BufferDescriptor {
            label,
            size,
            usage,
            mapped_at_creation: false,
        })
    }

    pub(super) fn bind(&self, group: Group, parts: &[Part]) -> wgpu::BindGroup {
        self.objects.fetch_add(1, Ordering::Relaxed);
        let entries = (0..).zip(parts).map(|(binding, (buffer, bytes))| {
            let offset = bytes.as_ref().map_or(0, |bytes| bytes.start);
            let size = bytes.as_ref().and_then(|bytes| NonZeroU64::new(bytes.end - offset));
            let resource =
                wgpu::BindingResource::Buffer(wgpu::BufferBinding { buffer, offset, size });
            wgpu::BindGroupEntry { binding, resource }
        });
        self.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &self.groups[group as usize],
            entries: &Vec::from_iter(entries),
        })
    }
}

pub(crate) fn compile_kernel(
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
