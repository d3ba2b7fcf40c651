//! Bringing words back from the device, each time with a receipt.
//!
//! wgpu maps a buffer even if it refused the submission that was to fill it. So the first word that
//! comes back is a serial number which the device wrote, and the rest count only if that is right.

use std::sync::Arc;

use super::idleness::Idleness;
use super::serials::is_after;
use crate::api::{Error, Result};
use crate::gpu::backend::{Backend, Buffer, Usage};
use crate::gpu::device::Device;
use crate::gpu::pending::Transfer;
use crate::gpu::plan::readback::DrawLayout;
use crate::gpu::promise::{Arrival, promise};
use crate::gpu::sequences::Sequences;

/// The recording that a read is about, and what the sampler learns if it ran.
#[derive(Clone, Debug, Default)]
pub(crate) struct Recorded {
    pub serial: u32,
    /// It carried every command before this position that had not been confirmed.
    pub commands_end: u64,
    /// The draws whose results the read holds.
    pub draws: Arc<Vec<DrawLayout>>,
}

struct Mappable<B: Backend> {
    buffer: B::Buffer,
    /// The receipt that it still holds.
    receipt: Option<u32>,
    idleness: Idleness,
}

struct Read<B: Backend> {
    mappable: Mappable<B>,
    words: Arrival,
    recorded: Recorded,
}

pub(super) struct Staging<B: Backend> {
    free: Vec<Mappable<B>>,
    reads: Vec<Read<B>>,
}

impl<B: Backend> Staging<B> {
    /// With one buffer ready, so that a sampler's own readback makes none in a steady step.
    pub fn new(device: &Device<B>, words: u32) -> Self {
        Self { free: vec![new_mappable(device, 4 * u64::from(words))], reads: Vec::new() }
    }

    pub fn bytes(&self) -> u64 {
        let all = self.free.iter().chain(self.reads.iter().map(|read| &read.mappable));
        all.map(|mappable| mappable.buffer.bytes()).sum()
    }

    /// Whether a read on its way would confirm the commands before this position.
    pub fn awaits(&self, commands_end: u64) -> bool {
        self.reads.iter().any(|read| read.recorded.commands_end >= commands_end)
    }

    /// Records the reading of some words of each source, by the first and the count. The very first
    /// word is the receipt.
    pub fn read(
        &mut self,
        device: &Device<B>,
        encoder: &mut B::Encoder,
        sources: &[(&B::Buffer, u32, u32)],
        recorded: Recorded,
    ) -> Transfer<B> {
        let (serial, mut end) = (recorded.serial, 0);
        let bytes = sources.iter().map(|&(.., count)| 4 * u64::from(count)).sum();
        let mappable = self.take(device, bytes, serial);
        let buffer = mappable.buffer.clone();
        for &(source, first, count) in sources.iter().filter(|source| source.2 > 0) {
            let [start, length] = [first, count].map(|words| 4 * u64::from(words));
            B::copy(encoder, (source, start..start + length), (&buffer, end));
            end += length;
        }
        let (promise, words) = promise();
        B::map_on_submit(encoder, &buffer, bytes, move |mapped| {
            promise.settle(|| {
                let words =
                    mapped.and_then(|buffer| buffer.take_mapped(bytes)).ok_or(Error::DeviceLost)?;
                check_receipt(words[0], serial).map(|()| words.into())
            });
        });
        self.reads.push(Read { mappable, words: words.clone(), recorded });
        (words, buffer)
    }

    /// Tells the sequences what the reads that have arrived show.
    pub fn collect(&mut self, sequences: &mut Sequences) {
        for read in self.reads.extract_if(.., |read| read.words.peek().is_some()) {
            let Some(Ok(words)) = read.words.peek() else { continue };
            sequences.commands.confirm(read.recorded.commands_end);
            for draw in &*read.recorded.draws {
                draw.seen_position(&words)
                    .inspect(|seen| sequences.learn(seen, || draw.decode(&words).tokens));
            }
            self.free.push(Mappable { receipt: Some(words[0]), ..read.mappable });
        }
    }

    /// A buffer whose old receipt cannot pass for this serial number's.
    fn take(&mut self, device: &Device<B>, bytes: u64, serial: u32) -> Mappable<B> {
        self.free.retain_mut(|free| !free.idleness.is_over(free.buffer.bytes(), bytes));
        let serves = |Mappable { buffer, receipt, .. }: &Mappable<B>| {
            buffer.bytes() >= bytes && receipt.is_none_or(|old| is_after(serial, old))
        };
        if let Some(index) = self.free.iter().position(serves) {
            return self.free.swap_remove(index);
        }
        // One that does not serve makes way, so the pool never outnumbers the reads in flight.
        self.free.pop();
        new_mappable(device, bytes)
    }
}

fn check_receipt(receipt: u32, serial: u32) -> Result<()> {
    match receipt {
        _ if receipt == serial => Ok(()),
        _ if receipt != 0 && is_after(receipt, serial) => Err(Error::OutOfOrder),
        _ => Err(Error::EncoderDropped),
    }
}

fn new_mappable<B: Backend>(device: &Device<B>, bytes: u64) -> Mappable<B> {
    let with_slack = (bytes + bytes.min(1 << 20)).next_multiple_of(4096);
    let buffer = device.buffer("tokdraw readback", with_slack, Usage::Readback);
    Mappable { buffer, receipt: None, idleness: Idleness::default() }
}
