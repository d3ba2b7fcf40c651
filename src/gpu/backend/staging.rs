//! Bringing words back from the device, each time with a receipt.
//!
//! wgpu maps a buffer even if it refused the submission that was to fill it. So the first word that
//! comes back is a serial number which the device wrote, and the rest count only if that is right.

use std::sync::Arc;

use super::pipelines::Pipelines;
use super::serials::is_after;
use super::{mapped_view, wgpu};
use crate::api::error::{Error, Result};
use crate::gpu::plan::readback::DrawLayout;
use crate::gpu::sequences::Sequences;
use crate::gpu::sequences::flight::{Arrival, promise};

/// A larger buffer served a rare call, and is not worth keeping.
const LARGEST_KEPT_BYTES: u64 = 1 << 25;

/// The receipt, and then what was asked for.
pub(super) type Words = Arc<[u32]>;

/// The recording that a read is about, and what the sampler learns if it ran.
#[derive(Clone, Debug, Default)]
pub(super) struct Recorded {
    pub serial: u32,
    /// It carried every command before this position that had not been confirmed.
    pub commands_end: u64,
    /// The draws whose results the read holds.
    pub draws: Arc<Vec<DrawLayout>>,
}

#[derive(Debug)]
struct Read {
    buffer: wgpu::Buffer,
    words: Arrival<Words>,
    recorded: Recorded,
}

#[derive(Debug)]
pub(super) struct Staging {
    /// Mappable buffers, each with the receipt that it still holds.
    free: Vec<(wgpu::Buffer, Option<u32>)>,
    reads: Vec<Read>,
}

impl Staging {
    /// With one buffer ready, so that a sampler's own readback makes none in a steady step.
    pub fn new(pipelines: &Pipelines, words: u32) -> Self {
        Self { free: vec![(new_buffer(pipelines, 4 * u64::from(words)), None)], reads: Vec::new() }
    }

    pub fn bytes(&self) -> u64 {
        let buffers = self.free.iter().map(|free| &free.0);
        buffers.chain(self.reads.iter().map(|read| &read.buffer)).map(wgpu::Buffer::size).sum()
    }

    /// Whether a read on its way would confirm the commands before this position.
    pub fn awaits(&self, commands_end: u64) -> bool {
        self.reads.iter().any(|read| read.recorded.commands_end >= commands_end)
    }

    /// Records the reading of some words of each source, by the first and the count. The very first
    /// word is the receipt.
    pub fn read(
        &mut self,
        pipelines: &Pipelines,
        encoder: &mut wgpu::CommandEncoder,
        sources: &[(&wgpu::Buffer, u32, u32)],
        recorded: Recorded,
    ) -> Arrival<Words> {
        let (serial, mut end) = (recorded.serial, 0);
        let bytes = sources.iter().map(|&(.., count)| 4 * u64::from(count)).sum();
        let buffer = self.take(pipelines, bytes, serial);
        for &(source, first, count) in sources.iter().filter(|source| source.2 > 0) {
            encoder.copy_buffer_to_buffer(
                source,
                4 * u64::from(first),
                &buffer,
                end,
                4 * u64::from(count),
            );
            end += 4 * u64::from(count);
        }
        let ((promise, words), mapped) = (promise(), buffer.clone());
        encoder.map_buffer_on_submit(&buffer, wgpu::MapMode::Read, ..bytes, move |result| {
            let Some(view) = result.ok().and_then(|()| mapped_view(&mapped, bytes)) else {
                return promise.settle(Err(Error::DeviceLost));
            };
            let words: Vec<u32> = bytemuck::pod_collect_to_vec(&view);
            drop(view);
            mapped.unmap();
            promise.settle(check_receipt(words[0], serial).map(|()| words.into()));
        });
        self.reads.push(Read { buffer, words: words.clone(), recorded });
        words
    }

    /// Tells the sequences what the reads that have arrived show.
    pub fn collect(&mut self, sequences: &mut Sequences) {
        for read in self.reads.extract_if(.., |read| read.words.peek().is_some()) {
            let Some(Ok(words)) = read.words.peek() else { continue };
            sequences.commands.confirm(read.recorded.commands_end);
            let seen = read.recorded.draws.iter().filter_map(|draw| draw.seen_position(&words));
            seen.for_each(|seen| sequences.learn(&seen));
            if read.buffer.size() <= LARGEST_KEPT_BYTES {
                self.free.push((read.buffer, Some(words[0])));
            }
        }
    }

    /// A buffer whose old receipt cannot pass for this serial number's.
    fn take(&mut self, pipelines: &Pipelines, bytes: u64, serial: u32) -> wgpu::Buffer {
        let serves = |(buffer, old): &(wgpu::Buffer, Option<u32>)| {
            buffer.size() >= bytes && old.is_none_or(|old| is_after(serial, old))
        };
        if let Some(index) = self.free.iter().position(serves) {
            return self.free.swap_remove(index).0;
        }
        // One that does not serve makes way, so the pool never outnumbers the reads in flight.
        self.free.pop();
        new_buffer(pipelines, bytes)
    }
}

fn check_receipt(receipt: u32, serial: u32) -> Result<()> {
    match receipt {
        _ if receipt == serial => Ok(()),
        _ if receipt != 0 && is_after(receipt, serial) => Err(Error::OutOfOrder),
        _ => Err(Error::EncoderDropped),
    }
}

fn new_buffer(pipelines: &Pipelines, bytes: u64) -> wgpu::Buffer {
    let usage = wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST;
    pipelines.buffer("tokdraw readback", (bytes + bytes.min(1 << 20)).next_multiple_of(4096), usage)
}
