//! The rows of a step that share scratch, and so the same dispatches.

use std::ops::RangeInclusive;

use super::extent::LogitsExtent;
use super::io::Role;
use super::layout::{Header, Task};
use super::plan::{Binding, Copier, Plan, Resource, Transfer};
use super::row::Key;
use super::shape::Shape;

#[derive(Debug, Default)]
pub(crate) struct Chunk {
    /// Emptied lists stay, so that a steady step allocates nothing here.
    lists: Vec<(Key, Vec<Task>)>,
    /// The windows of the logits buffer that its rows can lie in.
    pub windows: Option<RangeInclusive<u32>>,
    pub host_masks: Vec<Transfer>,
    pub device_masks: Vec<Transfer>,
    pub distributions: Vec<Transfer>,
}

impl Chunk {
    pub fn clear(&mut self) {
        self.lists.iter_mut().for_each(|(_, tasks)| tasks.clear());
        self.windows = None;
        self.host_masks.clear();
        self.device_masks.clear();
        self.distributions.clear();
    }

    pub fn add(&mut self, key: Key, task: Task) {
        match self.lists.iter_mut().find(|(other, _)| *other == key) {
            Some((_, tasks)) => tasks.push(task),
            None => {
                let index = self.lists.partition_point(|(other, _)| other.phase <= key.phase);
                self.lists.insert(index, (key, vec![task]));
            }
        }
    }

    pub fn cover(&mut self, windows: RangeInclusive<u32>) {
        let old = self.windows.take().unwrap_or(windows.clone());
        self.windows = Some(*old.start().min(windows.start())..=*old.end().max(windows.end()));
    }

    /// Plans its dispatches and empties it. A task does nothing in a window that lacks its row.
    pub fn flush(
        &mut self,
        plan: &mut Plan,
        shape: &Shape,
        logits: &LogitsExtent,
        copier: &Copier,
    ) {
        copier.import(plan, Resource::Plan, Resource::Summary, &self.host_masks);
        copier.import(plan, Resource::Array(Role::Masks), Resource::Summary, &self.device_masks);
        for window in self.windows.take().into_iter().flatten().map(|index| logits.window(index)) {
            for (key, tasks) in self.lists.iter().filter(|(_, tasks)| !tasks.is_empty()) {
                let header = Header {
                    vocab: shape.vocab,
                    groups: shape.groups,
                    tiles: shape.tiles(),
                    dtype: logits.format.dtype as u32,
                    first_row: window.first_row,
                    row_count: window.row_count,
                    base: window.base,
                    stride: logits.stride,
                    ..Header::default()
                };
                let variant = shape.variant_with(key.kernel, key.lanes, logits.format);
                let binding =
                    Binding { resource: Resource::Logits, bytes: Some(window.bytes.clone()) };
                plan.dispatch(
                    variant,
                    header,
                    tasks,
                    [shape.workgroups(key.kernel), tasks.len() as u32],
                    binding,
                );
            }
        }
        copier.export(
            plan,
            Resource::Lists,
            Resource::Array(Role::Distributions),
            &self.distributions,
        );
        self.clear();
    }
}
