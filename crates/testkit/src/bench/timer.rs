//! Timing a compute pass.

use web_time::Instant;

use crate::context::Context;
use tokdraw::wgpu;

/// Uses timestamp queries where the adapter has them, and else the host's clock. A browser rounds
/// timestamps to more than a step takes.
pub struct Timer(Option<(wgpu::QuerySet, wgpu::Buffer)>);

impl Timer {
    pub fn new(context: &Context) -> Self {
        Self(Self::has_timestamps(context).then(|| {
            let descriptor =
                wgpu::QuerySetDescriptor { label: None, ty: wgpu::QueryType::Timestamp, count: 2 };
            let usage = wgpu::BufferUsages::QUERY_RESOLVE | wgpu::BufferUsages::COPY_SRC;
            (context.device.create_query_set(&descriptor), context.buffer(16, usage))
        }))
    }

    pub fn has_timestamps(context: &Context) -> bool {
        context.device.features().contains(wgpu::Features::TIMESTAMP_QUERY)
            && cfg!(not(target_family = "wasm"))
    }

    /// How many steps a pass should hold. The host's clock also sees the submission, which many
    /// steps make small.
    pub fn steps_in_a_pass(&self, context: &Context) -> u32 {
        if self.0.is_some() || context.is_software() { 1 } else { 32 }
    }

    /// Microseconds that the device takes over the pass.
    pub async fn time(
        &self,
        context: &Context,
        record: impl FnOnce(&mut wgpu::ComputePass),
    ) -> f64 {
        let mut encoder = context.encoder();
        let timestamp_writes =
            self.0.as_ref().map(|(query_set, _)| wgpu::ComputePassTimestampWrites {
                query_set,
                beginning_of_pass_write_index: Some(0),
                end_of_pass_write_index: Some(1),
            });
        record(
            &mut encoder
                .begin_compute_pass(&wgpu::ComputePassDescriptor { label: None, timestamp_writes }),
        );
        if let Some((query_set, buffer)) = &self.0 {
            encoder.resolve_query_set(query_set, 0..2, buffer, 0);
        }
        let commands = encoder.finish();
        let start = Instant::now();
        context.queue.submit([commands]);
        context.finish().await;
        let elapsed = start.elapsed();
        let Some((_, buffer)) = &self.0 else { return elapsed.as_secs_f64() * 1e6 };
        match context.fetch::<u64>(buffer).await[..] {
            [begin, end] => {
                end.wrapping_sub(begin) as f64 * f64::from(context.queue.get_timestamp_period())
                    / 1e3
            }
            _ => elapsed.as_secs_f64() * 1e6,
        }
    }
}
