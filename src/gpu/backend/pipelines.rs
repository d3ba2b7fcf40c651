//! The layout that all kernels share, and pipelines compiled on first use. Samplers on one device
//! can share them.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};

use super::{objects, wgpu};
use crate::gpu::kernels::Variant;

/// A buffer, and the bytes of it to bind if not all.
pub(super) type Part = (wgpu::Buffer, Option<Range<u64>>);

/// The bind groups, in their order. That makes six storage bindings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Group {
    /// The plan, at the offset of one dispatch, and the serial number of the recording.
    Frame,
    /// `state` and `scratch`.
    Own,
    /// One more buffer to read, and one to write.
    Others,
}

impl Group {
    fn layout(self, device: &wgpu::Device) -> wgpu::BindGroupLayout {
        let are_read_only: &[bool] = match self {
            Self::Frame => &[true, true],
            Self::Own => &[false, false],
            Self::Others => &[true, false],
        };
        objects::group_layout(device, are_read_only, self == Self::Frame)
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
        let layout = objects::pipeline_layout(device, &groups);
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
        objects::kernel(&self.device, &name, source, Some(&self.layout), self.cache.as_ref())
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
        objects::buffer(&self.device, label, size, usage)
    }

    pub(super) fn bind(&self, group: Group, parts: &[Part]) -> wgpu::BindGroup {
        self.objects.fetch_add(1, Ordering::Relaxed);
        objects::group(&self.device, &self.groups[group as usize], parts)
    }
}
