//! Timing a compute pass.

use std::time::Instant;

use crate::context::Context;
use tokdraw::wgpu;

/// Uses timestamp queries where the adapter has them, and else the host's clock.
pub struct Timer(Option<(wgpu::QuerySet, wgpu::Buffer)>);

impl Timer {
    pub fn new(context: &Context) -> Self {
        Self(context.device.features().contains(wgpu::Features::TIMESTAMP_QUERY).then(|| {
            let descriptor =
                wgpu::QuerySetDescriptor { label: None, ty: wgpu::QueryType::Timestamp, count: 2 };
            let usage = wgpu::BufferUsages::QUERY_RESOLVE | wgpu::BufferUsages::COPY_SRC;
            (context.device.create_query_set(&descriptor), context.buffer(16, usage))
        }))
    }

    /// How many steps a pass should hold. The host's clock also sees the submission, which many
    /// steps make small.
    pub fn steps_in_a_pass(&self) -> u32 {
        if self.0.is_some() { 1 } else { 16 }
    }

    /// Microseconds that the device takes over the pass.
    pub fn time(&self, context: &Context, record: impl FnOnce(&mut wgpu::ComputePass)) -> f64 {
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
        context.wait();
        let elapsed = start.elapsed();
        match self.0.as_ref().map(|(_, buffer)| context.download::<u64>(buffer)).as_deref() {
            Some(&[begin, end]) => {
                end.wrapping_sub(begin) as f64 * f64::from(context.queue.get_timestamp_period())
                    / 1e3
            }
            _ => elapsed.as_secs_f64() * 1e6,
        }
    }
}
