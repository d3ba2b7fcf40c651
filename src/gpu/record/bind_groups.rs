//! The bind groups of the caller's buffers, kept so that a steady step makes none.

use std::collections::HashMap;

use crate::gpu::backend::Backend;
use crate::gpu::device::{Device, Group, Part};

/// A group keeps its buffers alive, so it goes once this many recordings have not used it. That
/// serves a runtime that cycles through a few buffers.
const PATIENCE: u64 = 8;

type Key<B> = (Group, [Part<B>; 4]);

pub(super) struct BindGroups<B: Backend> {
    /// Each with the recording that used it last.
    groups: HashMap<Key<B>, (B::BindGroup, u64)>,
    recordings: u64,
}

impl<B: Backend> BindGroups<B> {
    pub fn new() -> Self {
        Self { groups: HashMap::new(), recordings: 0 }
    }

    pub fn begin_recording(&mut self) {
        self.recordings += 1;
        self.groups.retain(|_, (_, used)| self.recordings - *used <= PATIENCE);
    }

    pub fn get(&mut self, device: &Device<B>, parts: Key<B>) -> &B::BindGroup {
        let bind = |(layout, parts): &Key<B>| (device.bind(*layout, parts), 0);
        let (group, used) = self.groups.entry(parts).or_insert_with_key(bind);
        *used = self.recordings;
        group
    }
}
