//! The sampler's own buffers, which start small and follow what its sequences and steps need.

use super::idleness::Idleness;
use crate::gpu::abi::{PAGE_WORDS, ResizeTask, THREADS};
use crate::gpu::backend::{Backend, Buffer, Usage};
use crate::gpu::device::{Device, Group, whole};
use crate::gpu::plan::dispatch::Plan;
use crate::gpu::sequences::Sequences;
use crate::gpu::sequences::commands::Commands;

const LEAST_WORDS: u32 = 1 << 14;
/// Enough workgroups to fill a large GPU.
const RESIZING_WORKGROUPS: u32 = 1024;

pub(crate) struct Resizable<B: Backend> {
    pub buffer: B::Buffer,
    idleness: Idleness,
    /// Whether recorded work may have left anything in it.
    is_used: bool,
}

impl<B: Backend> Resizable<B> {
    fn new(device: &Device<B>, words: u32) -> Self {
        let with_slack = u64::from(words + words / 2 + LEAST_WORDS).next_multiple_of(4);
        let buffer =
            device.buffer("tokdraw", (4 * with_slack).min(device.binding.size), Usage::Work);
        Self { buffer, idleness: Idleness::default(), is_used: false }
    }

    /// Makes the buffer hold so many words. If that takes a new one, returns the old.
    fn fit(&mut self, device: &Device<B>, words: u32, may_shrink: bool) -> Option<Self> {
        let (bytes, needed) = (self.buffer.bytes(), 4 * u64::from(words));
        let is_idle = self.idleness.is_over(bytes, needed);
        let replaces = needed > bytes || (is_idle && may_shrink);
        let old = replaces.then(|| std::mem::replace(self, Self::new(device, words)));
        self.is_used = true;
        old
    }
}

/// A copy from an old buffer to its successor. Like a command, it is carried until it is confirmed.
pub(super) struct Resizing<B: Backend> {
    pub group: B::BindGroup,
    pub task: ResizeTask,
    old_bytes: u64,
    /// The position in the commands that confirms it.
    mark: u64,
}

pub(crate) struct Buffers<B: Backend> {
    pub state: Resizable<B>,
    pub pages: Resizable<B>,
    pub(super) scratch: Resizable<B>,
    pub(super) counts: Vec<Resizable<B>>,
    /// `state`, `scratch` and `pages`.
    pub(super) group: B::BindGroup,
    pub(super) resizings: Vec<Resizing<B>>,
    /// What `pages` always has room for, so that short histories never resize it.
    least_page_words: u32,
}

impl<B: Backend> Buffers<B> {
    pub fn new(device: &Device<B>, sequences: &Sequences) -> Self {
        let least_page_words = (4 * sequences.config.max_sequences).min(2048) * PAGE_WORDS;
        let least_page_words = least_page_words.min(sequences.memory.binding_words);
        let [state, scratch, pages] = [sequences.memory.lists, 0, least_page_words]
            .map(|words| Resizable::new(device, words));
        Self {
            group: bind(device, [&state.buffer, &scratch.buffer, &pages.buffer]),
            counts: vec![Resizable::new(device, 0)],
            resizings: Vec::new(),
            state,
            pages,
            scratch,
            least_page_words,
        }
    }

    pub fn bytes(&self) -> u64 {
        let all = [&self.state, &self.pages, &self.scratch].into_iter().chain(&self.counts);
        let old = self.resizings.iter().map(|resizing| resizing.old_bytes);
        all.map(|own| own.buffer.bytes()).chain(old).sum()
    }

    /// Comes before each recording.
    pub fn fit(&mut self, device: &Device<B>, plan: &Plan, sequences: &mut Sequences) {
        let ([state_words, page_words], commands) =
            (sequences.take_peaks(), &mut sequences.commands);
        self.resizings.retain(|resizing| !commands.has_confirmed(resizing.mark));
        // A command that waits may write to room that has been given back since.
        let is_settled = commands.are_confirmed();
        let mut fit = |own: &mut Resizable<B>, words, may_shrink, is_state| {
            let old = own.fit(device, words, may_shrink);
            let resizing = |old: &Resizable<B>| {
                Resizing::new(device, [&old.buffer, &own.buffer], is_state, commands)
            };
            self.resizings.extend(old.as_ref().filter(|old| old.is_used).map(resizing));
            old.is_some()
        };
        let mut has_changed = fit(&mut self.state, state_words, is_settled, true);
        has_changed |=
            fit(&mut self.pages, page_words.max(self.least_page_words), is_settled, false);
        for (index, &words) in plan.counts_words.iter().enumerate() {
            if index == self.counts.len() {
                self.counts.push(Resizable::new(device, words));
            }
            fit(&mut self.counts[index], words, true, false);
        }
        if plan.scratch_words > 0 {
            has_changed |= self.scratch.fit(device, plan.scratch_words, true).is_some();
        }
        if has_changed {
            self.group =
                bind(device, [&self.state.buffer, &self.scratch.buffer, &self.pages.buffer]);
        }
    }
}

impl<B: Backend> Resizing<B> {
    fn new(
        device: &Device<B>,
        [old, new]: [&B::Buffer; 2],
        is_state: bool,
        commands: &mut Commands,
    ) -> Self {
        let words = (old.bytes().min(new.bytes()) / 4) as u32;
        let threads = words.div_ceil(THREADS).min(RESIZING_WORKGROUPS) * THREADS;
        Self {
            group: bind(device, [old, new, &device.buffer("tokdraw", 4, Usage::Work)]),
            task: ResizeTask { count: words, threads, is_state: is_state.into() },
            old_bytes: old.bytes(),
            mark: commands.mark(),
        }
    }
}

fn bind<B: Backend>(device: &Device<B>, buffers: [&B::Buffer; 3]) -> B::BindGroup {
    device.bind(Group::Own, &buffers.map(whole))
}
