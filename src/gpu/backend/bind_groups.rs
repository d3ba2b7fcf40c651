//! The bind groups of the caller's buffers, kept so that a steady step makes none.

use std::collections::HashMap;

use super::pipelines::{Group, Part, Pipelines};
use super::wgpu;

/// A group keeps its buffers alive, so it goes once this many recordings have not used it. That
/// serves a runtime that cycles through a few buffers.
const PATIENCE: u64 = 8;

#[derive(Debug, Default)]
pub(super) struct BindGroups {
    /// Each with the recording that used it last.
    groups: HashMap<[Part; 2], (wgpu::BindGroup, u64)>,
    recordings: u64,
}

impl BindGroups {
    pub fn begin_recording(&mut self) {
        self.recordings += 1;
        self.groups.retain(|_, (_, used)| self.recordings - *used <= PATIENCE);
    }

    pub fn get(&mut self, pipelines: &Pipelines, parts: [Part; 2]) -> &wgpu::BindGroup {
        let bind = |parts: &[Part; 2]| (pipelines.bind(Group::Others, parts), 0);
        let (group, used) = self.groups.entry(parts).or_insert_with_key(bind);
        *used = self.recordings;
        group
    }
}
