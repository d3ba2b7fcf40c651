//! What a step uploads, and the dispatches that read it.

use std::ops::Range;

use bytemuck::Pod;

use super::bounds::WordRange;
use crate::api::Role;
use crate::gpu::abi::{ApplyTask, Header, Record, ResizeTask, THREADS};
use crate::gpu::kernels::{Kernel, Variant};
use crate::gpu::sequences::commands::Commands;
use crate::gpu::sequences::memory::BindingLimits;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Resource {
    Logits,
    Array(Role),
    /// One of the `counts` buffers.
    Counts(u32),
    Plan,
    Commands,
    /// The `state` and the `pages` of the sampler to follow.
    FollowedState,
    FollowedPages,
    /// A buffer that is filled in order to be read back.
    Fetched,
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
    /// What it may read, what it may write, and two more of either: see `Group::last_of`.
    pub bindings: [Binding; 4],
}

#[derive(Debug, Default)]
pub(crate) struct Plan {
    pub words: Vec<u32>,
    pub dispatches: Vec<Dispatch>,
    /// Whether it only packs data to be read back.
    pub only_reads: bool,
    /// The words that it needs of `scratch`, and of each `counts` buffer.
    pub scratch_words: u32,
    pub counts_words: Vec<u32>,
    step: Option<PlannedStep>,
    steps_planned: u64,
    /// A dispatch finds its header at a dynamic offset, which is a multiple of so many words.
    alignment: usize,
}

/// The end of a step's own words and dispatches in the plan, and an id that no other planned step has.
#[derive(Clone, Copy, Debug)]
struct PlannedStep {
    number: u64,
    words: usize,
    dispatches: usize,
}

impl Plan {
    pub fn new(binding: BindingLimits) -> Self {
        Self { alignment: binding.alignment as usize / 4, ..Self::default() }
    }

    pub fn clear(&mut self) {
        self.words.shrink_to(2 * self.words.len() + (1 << 16));
        self.words.clear();
        self.dispatches.clear();
        self.counts_words.clear();
        (self.step, self.scratch_words) = (None, 0);
    }

    pub fn end_step(&mut self) {
        self.steps_planned += 1;
        let (words, dispatches) = (self.words.len(), self.dispatches.len());
        self.step = Some(PlannedStep { number: self.steps_planned, words, dispatches });
    }

    /// The id of its step, if it has one, and the words that come after the step's.
    pub fn parts(&self) -> (Option<u64>, &[u32]) {
        let step_words = self.step.map_or(0, |step| step.words);
        (self.step.map(|step| step.number), &self.words[step_words..])
    }

    /// Takes back what `apply_first` added. Returns whether a step is left.
    pub fn reuse_step(&mut self) -> bool {
        let Some(PlannedStep { words, dispatches, .. }) = self.step else { return false };
        self.words.truncate(words);
        self.dispatches.drain(..self.dispatches.len() - dispatches);
        true
    }

    /// Appends `count` zero words for `fill` to write, and returns where they are.
    pub fn push_words(&mut self, count: u32, fill: impl FnOnce(&mut [u32])) -> WordRange {
        let start = self.words.len();
        self.words.resize(start + count as usize, 0);
        fill(&mut self.words[start..]);
        WordRange { start: start as u64, stride: 1, count }
    }

    /// Adds a dispatch, unless it has no tasks. The bindings that are not given are unused.
    pub fn dispatch(
        &mut self,
        kernel: impl Into<Variant>,
        header: Header,
        tasks: &[impl Pod],
        workgroups: [u32; 2],
        bindings: impl IntoIterator<Item: Into<Binding>>,
    ) {
        if tasks.is_empty() {
            return;
        }
        let start = self.words.len().next_multiple_of(self.alignment);
        self.words.resize(start, 0);
        self.words.extend_from_slice(header.words());
        self.words.extend_from_slice(bytemuck::cast_slice(tasks));
        let (variant, mut given) = (kernel.into(), bindings.into_iter().map(Into::into));
        let bindings = std::array::from_fn(|_| given.next().unwrap_or(Resource::Unused.into()));
        self.dispatches.push(Dispatch { variant, header: 4 * start as u32, workgroups, bindings });
    }

    /// Puts the resizing of buffers, and then the waiting commands, before all other dispatches.
    pub fn apply_first(
        &mut self,
        resizings: impl Iterator<Item = ResizeTask>,
        commands: &Commands,
    ) {
        let own = self.dispatches.len();
        for task in resizings {
            let workgroups = [task.threads / THREADS, 1];
            self.dispatch(
                Kernel::Resize,
                Header::default(),
                &[task],
                workgroups,
                [Resource::Unused; 2],
            );
        }
        let mut batches = commands.batches();
        // Such work has no other kernel that notes on the device that it ran.
        if batches.is_empty() && self.only_reads {
            batches.push(ApplyTask::default());
        }
        for &batch in &batches {
            let bindings = [Resource::Commands, Resource::Unused];
            self.dispatch(Kernel::Apply, Header::default(), &[batch], [1, 1], bindings);
        }
        self.dispatches.rotate_left(own);
    }
}
