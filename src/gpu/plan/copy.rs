//! Plans copies between `scratch` and the caller's arrays, or the plan.

use std::ops::Range;

use super::bounds::WordRange;
use super::dispatch::{Binding, Plan, Resource};
use crate::api::Role;
use crate::gpu::abi::{COPY_EXPORT, COPY_FETCH, COPY_IMPORT, CopyTask, Header, Strided, THREADS};
use crate::gpu::kernels::Kernel;
use crate::gpu::sequences::memory::BindingLimits;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Transfer {
    pub outer: WordRange,
    pub inner: Strided,
    /// For `COPY_IF_DRAWN`.
    pub results: u32,
}

impl Transfer {
    /// To or from consecutive words of `scratch`.
    pub fn packed(outer: WordRange, start: u32) -> Self {
        Self { outer, inner: Strided { start, stride: 1 }, results: 0 }
    }
}

/// Makes as many dispatches as it takes for the outer buffer's part to fit a binding.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Copier(pub BindingLimits);

impl Copier {
    pub fn import(&self, plan: &mut Plan, outer: Resource, transfers: &[Transfer]) {
        self.copy(plan, outer, transfers, [COPY_IMPORT, 0]);
    }

    pub fn export(&self, plan: &mut Plan, outer: Role, transfers: &[Transfer]) {
        self.copy(plan, Resource::Array(outer), transfers, [COPY_EXPORT, 0]);
    }

    /// For the directions that do more than copy.
    pub fn export_as(
        &self,
        plan: &mut Plan,
        outer: Role,
        transfers: &[Transfer],
        [direction, vocab]: [u32; 2],
    ) {
        self.copy(plan, Resource::Array(outer), transfers, [direction, vocab]);
    }

    /// The inner words are those of [`Resource::Fetched`].
    pub fn fetch(&self, plan: &mut Plan, outer: Resource, transfers: &[Transfer]) {
        self.copy(plan, outer, transfers, [COPY_FETCH, 0]);
    }

    /// The bytes to bind for these words.
    pub fn bytes_for(&self, words: Range<u64>) -> Range<u64> {
        4 * words.start / self.0.alignment * self.0.alignment..4 * words.end
    }

    fn copy(
        &self,
        plan: &mut Plan,
        resource: Resource,
        mut transfers: &[Transfer],
        [direction, vocab]: [u32; 2],
    ) {
        while !transfers.is_empty() {
            let (bytes, count) = self.fitting(transfers);
            let (now, later) = transfers.split_at(count);
            let task = |&Transfer { outer, inner, results }: &Transfer| CopyTask {
                direction,
                outer: Strided {
                    start: (outer.start - bytes.start / 4) as u32,
                    stride: outer.stride,
                },
                inner,
                count: outer.count,
                results,
            };
            let tasks = Vec::from_iter(now.iter().map(task));
            let longest = now.iter().map(|transfer| transfer.outer.count).max().unwrap_or(0);
            let outer = Binding { resource, bytes: Some(bytes) };
            let bindings = match direction {
                COPY_IMPORT => [outer, Resource::Unused.into()],
                COPY_FETCH => [outer, Resource::Fetched.into()],
                _ => [Resource::Unused.into(), outer],
            };
            let workgroups = [longest.div_ceil(THREADS), count as u32];
            plan.dispatch(
                Kernel::Copy,
                Header { vocab, ..Header::default() },
                &tasks,
                workgroups,
                bindings,
            );
            transfers = later;
        }
    }

    /// The bytes that the most leading transfers span within one binding, and their number.
    pub fn fitting(&self, transfers: &[Transfer]) -> (Range<u64>, usize) {
        let mut words = transfers[0].outer.start..transfers[0].outer.end();
        let mut count = 1;
        for Transfer { outer, .. } in &transfers[1..] {
            let wider = words.start.min(outer.start)..words.end.max(outer.end());
            let bytes = self.bytes_for(wider.clone());
            if bytes.end - bytes.start > self.0.size {
                break;
            }
            (words, count) = (wider, count + 1);
        }
        (self.bytes_for(words), count)
    }
}
