//! A device of our own, for the command line, the tests and the benchmarks.

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};

use crate::run::{Packed, Runner};
use tokdraw::internals::gpu::objects_made;
use tokdraw::{Config, Draw, Outcome, Result, TokenSampler};
use tokdraw::{Pending, Sampler, wgpu};

pub const ADVICE: &str = "Install a GPU driver, or a software one: on Debian or Ubuntu, \
    `apt-get install mesa-vulkan-drivers libvulkan1` (scripts/test does this). \
    WGPU_BACKEND and WGPU_ADAPTER_NAME, if set, must name one that exists.";

#[derive(Debug)]
pub struct Context {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    pub info: wgpu::AdapterInfo,
    /// Holds the compiled kernels that all samplers of the context share.
    first: Sampler,
    /// Other kernels, by their source.
    compiled: Mutex<HashMap<String, wgpu::ComputePipeline>>,
}

pub fn instance() -> wgpu::Instance {
    let mut descriptor = wgpu::InstanceDescriptor::new_without_display_handle();
    // Debug builds would otherwise turn on any installed validation layer. WGPU_VALIDATION=1 does.
    descriptor.flags = wgpu::InstanceFlags::empty();
    wgpu::Instance::new(descriptor.with_env())
}

/// The adapter that wgpu's environment variables ask for, or else the fastest.
pub async fn choose_adapter(instance: &wgpu::Instance) -> Result<wgpu::Adapter, String> {
    let chosen = if let Ok(name) = std::env::var("WGPU_ADAPTER_NAME") {
        let is_named = |adapter: &wgpu::Adapter| {
            adapter.get_info().name.to_lowercase().contains(&name.to_lowercase())
        };
        instance.enumerate_adapters(wgpu::Backends::all()).await.into_iter().find(is_named)
    } else {
        let power_preference =
            wgpu::PowerPreference::from_env().unwrap_or(wgpu::PowerPreference::HighPerformance);
        instance
            .request_adapter(&wgpu::RequestAdapterOptions {
                power_preference,
                ..Default::default()
            })
            .await
            .ok()
    };
    chosen.ok_or_else(|| format!("no GPU adapter was found. {ADVICE}"))
}

pub fn describe(info: &wgpu::AdapterInfo) -> String {
    let driver = info.driver_info.split(" (").next().unwrap_or_default();
    let software = if info.device_type == wgpu::DeviceType::Cpu { "software" } else { "" };
    let backend = format!("{:?}", info.backend);
    let parts = [&info.name, &backend, driver, software];
    Vec::from_iter(parts.into_iter().filter(|part| !part.is_empty())).join(", ")
}

impl Context {
    /// A device with WebGPU's default limits, but for the size of a buffer.
    pub async fn open() -> Result<Self, String> {
        Self::open_with(|_| {}).await
    }

    pub async fn open_with(adjust: impl FnOnce(&mut wgpu::Limits)) -> Result<Self, String> {
        let adapter = choose_adapter(&instance()).await?;
        let max_buffer_size = adapter.limits().max_buffer_size;
        let mut required_limits = wgpu::Limits { max_buffer_size, ..Default::default() }
            .or_worse_values_from(&adapter.limits());
        adjust(&mut required_limits);
        let required_features =
            adapter.features() & (wgpu::Features::TIMESTAMP_QUERY | wgpu::Features::PIPELINE_CACHE);
        let descriptor =
            wgpu::DeviceDescriptor { required_features, required_limits, ..Default::default() };
        let (device, queue) = adapter
            .request_device(&descriptor)
            .await
            .map_err(|cause| format!("{cause}. {ADVICE}"))?;
        let smallest = Config::new(1).max_sequences(1).max_rows(1).max_history(1);
        let first = Sampler::new(&device, &queue, smallest).map_err(|cause| cause.to_string())?;
        Ok(Self { device, queue, info: adapter.get_info(), first, compiled: Mutex::default() })
    }

    pub fn name(&self) -> String {
        describe(&self.info)
    }

    pub fn is_software(&self) -> bool {
        self.info.device_type == wgpu::DeviceType::Cpu
    }

    pub fn sampler(&self, config: Config) -> Result<Sampler> {
        self.first.sibling(config)
    }

    /// The buffers and bind groups that its samplers have made.
    pub fn objects_made(&self) -> usize {
        objects_made(&self.first)
    }

    /// Compiles a kernel of the benchmarks or tests, once.
    pub fn pipeline(&self, source: String) -> wgpu::ComputePipeline {
        let compile = |source: &String| {
            let (label, source) = (Some("testkit"), wgpu::ShaderSource::Wgsl(source.into()));
            self.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
                label,
                layout: None,
                module: &self
                    .device
                    .create_shader_module(wgpu::ShaderModuleDescriptor { label, source }),
                entry_point: None,
                compilation_options: wgpu::PipelineCompilationOptions {
                    zero_initialize_workgroup_memory: false,
                    ..Default::default()
                },
                cache: None,
            })
        };
        self.compiled
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .entry(source)
            .or_insert_with_key(compile)
            .clone()
    }

    pub fn encoder(&self) -> wgpu::CommandEncoder {
        self.device.create_command_encoder(&Default::default())
    }

    /// Records into a new encoder and submits it.
    pub fn submit<T>(&self, record: impl FnOnce(&mut wgpu::CommandEncoder) -> T) -> T {
        let mut encoder = self.encoder();
        let recorded = record(&mut encoder);
        self.queue.submit([encoder.finish()]);
        recorded
    }

    pub fn buffer(&self, size: u64, usage: wgpu::BufferUsages) -> wgpu::Buffer {
        let buffer = wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false };
        self.device.create_buffer(&buffer)
    }

    pub fn upload<T: bytemuck::Pod>(&self, data: &[T]) -> wgpu::Buffer {
        let usage = wgpu::BufferUsages::STORAGE
            | wgpu::BufferUsages::COPY_SRC
            | wgpu::BufferUsages::COPY_DST;
        let buffer = self.buffer(size_of_val(data) as u64, usage);
        self.queue.write_buffer(&buffer, 0, bytemuck::cast_slice(data));
        buffer
    }

    pub fn wait(&self) {
        // A wait with no timeout fails only on a lost device, which the next read reports.
        let _ = self.device.poll(wgpu::PollType::wait_indefinitely());
    }

    /// Waits until all submitted work is done, in a browser too.
    pub async fn finish(&self) {
        let (sender, receiver) = flume::bounded(1);
        self.queue.on_submitted_work_done(move || drop(sender));
        self.wait();
        let _: Result<(), _> = receiver.recv_async().await;
    }

    pub fn staging(&self, size: u64) -> wgpu::Buffer {
        self.buffer(size, wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST)
    }

    /// Waits for a buffer's bytes and lends them to `read`. `None` if the device is lost.
    pub async fn read_through<T>(
        &self,
        buffer: &wgpu::Buffer,
        staging: &wgpu::Buffer,
        read: impl FnOnce(&[u8]) -> T,
    ) -> Option<T> {
        self.submit(|encoder| encoder.copy_buffer_to_buffer(buffer, 0, staging, 0, buffer.size()));
        let (sender, receiver) = flume::bounded(1);
        staging.map_async(wgpu::MapMode::Read, .., move |result| drop(sender.send(result)));
        self.wait();
        receiver.recv_async().await.ok()?.ok()?;
        let result = read(&staging.get_mapped_range(..buffer.size()).ok()?);
        staging.unmap();
        Some(result)
    }

    /// Waits for a buffer's contents. Empty if the device is lost.
    pub async fn fetch<T: bytemuck::Pod>(&self, buffer: &wgpu::Buffer) -> Vec<T> {
        let staging = self.staging(buffer.size());
        self.read_through(buffer, &staging, bytemuck::pod_collect_to_vec).await.unwrap_or_default()
    }

    pub fn download<T: bytemuck::Pod>(&self, buffer: &wgpu::Buffer) -> Vec<T> {
        pollster::block_on(self.fetch(buffer))
    }
}

/// Waits in the way that the platform allows.
pub async fn arrival<T: Clone>(pending: Pending<T>) -> Result<T> {
    #[cfg(target_family = "wasm")]
    return pending.read().await;
    #[cfg(not(target_family = "wasm"))]
    pending.read_blocking()
}

impl Runner for Context {
    type Batch = (Sampler, wgpu::Buffer);

    fn begin(&self, config: Config, logits: &Packed) -> Result<Self::Batch> {
        Ok((self.sampler(config)?, self.upload(&logits.buffer_bytes())))
    }

    fn sampler((sampler, _): &mut Self::Batch) -> &mut impl TokenSampler {
        sampler
    }

    async fn step(
        &self,
        (sampler, buffer): &mut Self::Batch,
        logits: &Packed,
        rows: &[u32],
        draws: &[Draw<'_>],
    ) -> Result<Vec<Outcome>> {
        let layout = logits.in_buffer(buffer);
        arrival(self.submit(|encoder| sampler.encode(encoder, layout.rows(rows), draws))?).await
    }
}
