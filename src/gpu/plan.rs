//! What a step uploads, and the dispatches that read it.

use std::ops::Range;

use bytemuck::Pod;

use super::extent::Run;
use super::io::Role;
use super::kernels::{Format, Kernel, Variant};
use super::layout::{COPY_TILE, Header, Record, Segment, Task};
use super::log::Log;
use super::memory::BindingLimits;
use super::shape::Shape;
use crate::limits;

/// A dispatch finds its header at a dynamic offset, which WebGPU aligns to 256 bytes. It is not a
/// uniform, since lavapipe recompiles a kernel for the values of those at every dispatch.
const HEADER_ALIGNMENT_WORDS: usize = 64;

/// No dispatch's header and records are longer than this: three tasks for each row of a step.
pub(crate) const LONGEST_DISPATCH_BYTES: u64 =
    4 * (Header::WORDS + 3 * limits::ROWS * Task::WORDS) as u64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Resource {
    Logits,
    Array(Role),
    State,
    Summary,
    Lists,
    Plan,
    Log,
    /// The `state` of the sampler to follow.
    Leader,
    /// A stand-in, where a layout has a binding that the dispatch does not use.
    Unused,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Binding {
    pub resource: Resource,
    /// `None` binds the whole buffer.
    pub bytes: Option<Range<u64>>,
}

impl From<Resource> for Binding {
    fn from(resource: Resource) -> Self {
        Self { resource, bytes: None }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Dispatch {
    pub variant: Variant,
    /// The header's offset in bytes.
    pub header: u32,
    pub workgroups: [u32; 2],
    /// What the copy kernel reads. Every other kernel has the sampler's buffers in its place.
    pub source: Option<Binding>,
    pub binding: Binding,
}

/// Words to move between one of the caller's arrays, or the plan, and a buffer of the sampler.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Transfer {
    pub outer: Run,
    pub inner: u32,
    pub inner_stride: u32,
}

#[derive(Debug, Default)]
pub(crate) struct Plan {
    pub words: Vec<u32>,
    pub dispatches: Vec<Dispatch>,
    /// The numbers of words and dispatches of a step, once it is wholly planned.
    step: Option<(usize, usize)>,
}

impl Plan {
    pub fn clear(&mut self) {
        self.words.clear();
        self.dispatches.clear();
        self.step = None;
    }

    pub fn end_step(&mut self) {
        self.step = Some((self.words.len(), self.dispatches.len()));
    }

    /// Takes back what `apply_first` added. Returns whether a step is left.
    pub fn reuse_step(&mut self) -> bool {
        let Some((words, dispatches)) = self.step else { return false };
        self.words.truncate(words);
        self.dispatches.drain(..self.dispatches.len() - dispatches);
        true
    }

    /// Appends `count` zero words for `fill` to write, and returns where they are.
    pub fn push_words(&mut self, count: u32, fill: impl FnOnce(&mut [u32])) -> Run {
        let start = self.words.len();
        self.words.resize(start + count as usize, 0);
        fill(&mut self.words[start..]);
        Run { start: start as u64, stride: 1, count }
    }

    pub fn dispatch(
        &mut self,
        variant: Variant,
        header: Header,
        records: &[impl Pod],
        workgroups: [u32; 2],
        binding: Binding,
    ) -> &mut Dispatch {
        let start = self.words.len().next_multiple_of(HEADER_ALIGNMENT_WORDS);
        self.words.resize(start, 0);
        self.words.extend_from_slice(header.words());
        self.words.extend_from_slice(bytemuck::cast_slice(records));
        let index = self.dispatches.len();
        self.dispatches.push(Dispatch {
            variant,
            header: 4 * start as u32,
            workgroups,
            source: None,
            binding,
        });
        &mut self.dispatches[index]
    }

    /// Puts the dispatches for the log's waiting commands before all others.
    pub fn apply_first(&mut self, log: &Log, shape: &Shape) {
        let batches = log.batches();
        for batch in &batches {
            let header = Header {
                first: batch.first_word,
                count: batch.count,
                serial: batch.serial,
                ..Header::default()
            };
            self.dispatch(
                shape.variant(Kernel::Apply, 0, Format::default()),
                header,
                &[0u32; 0],
                [1, 1],
                Resource::Log.into(),
            );
        }
        self.dispatches.rotate_right(batches.len());
    }
}

/// Plans copy dispatches, as many as it takes for the outer buffer's part to fit a binding.
pub(crate) struct Copier {
    pub variant: Variant,
    pub binding: BindingLimits,
}

impl Copier {
    pub fn import(
        &self,
        plan: &mut Plan,
        outer: Resource,
        inner: Resource,
        transfers: &[Transfer],
    ) {
        self.copy(plan, outer, inner, transfers, true);
    }

    pub fn export(
        &self,
        plan: &mut Plan,
        inner: Resource,
        outer: Resource,
        transfers: &[Transfer],
    ) {
        self.copy(plan, outer, inner, transfers, false);
    }

    /// The bytes to bind for these words.
    pub fn bytes_for(&self, words: Range<u64>) -> Range<u64> {
        4 * words.start / self.binding.alignment * self.binding.alignment..4 * words.end
    }

    fn copy(
        &self,
        plan: &mut Plan,
        outer: Resource,
        inner: Resource,
        mut transfers: &[Transfer],
        inward: bool,
    ) {
        while !transfers.is_empty() {
            let (bytes, count) = self.fitting(transfers);
            let (now, later) = transfers.split_at(count);
            let segment = |transfer: &Transfer| {
                let outer =
                    ((transfer.outer.start - bytes.start / 4) as u32, transfer.outer.stride);
                let inner = (transfer.inner, transfer.inner_stride);
                let ((source, source_stride), (destination, destination_stride)) =
                    if inward { (outer, inner) } else { (inner, outer) };
                Segment {
                    source,
                    source_stride,
                    destination,
                    destination_stride,
                    count: transfer.outer.count,
                }
            };
            let segments = Vec::from_iter(now.iter().map(segment));
            let longest = now.iter().map(|transfer| transfer.outer.count).max().unwrap_or(0);
            let outer = Binding { resource: outer, bytes: Some(bytes) };
            let (source, destination) =
                if inward { (outer, inner.into()) } else { (inner.into(), outer) };
            let workgroups = [longest.div_ceil(COPY_TILE), count as u32];
            plan.dispatch(self.variant, Header::default(), &segments, workgroups, destination)
                .source = Some(source);
            transfers = later;
        }
    }

    /// The bytes that the most leading transfers span within one binding, and their number.
    fn fitting(&self, transfers: &[Transfer]) -> (Range<u64>, usize) {
        let mut words = transfers[0].outer.start..transfers[0].outer.end();
        let mut count = 1;
        for Transfer { outer, .. } in &transfers[1..] {
            let wider = words.start.min(outer.start)..words.end.max(outer.end());
            let bytes = self.bytes_for(wider.clone());
            if bytes.end - bytes.start > self.binding.size {
                break;
            }
            (words, count) = (wider, count + 1);
        }
        (self.bytes_for(words), count)
    }
}
