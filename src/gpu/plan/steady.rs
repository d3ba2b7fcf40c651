//! Telling that a step asks for just what the one before did, so that its plan serves again.

use super::bounds::{Arrays, LogitsLayout};
use crate::api::Draw;

/// All that a plan was made from.
#[derive(Debug, Default)]
pub(super) struct StepKey {
    /// The revision of the sequences.
    revision: u64,
    /// `None` if the plan holds the caller's masks or drafts, which are not worth comparing.
    buffers: Option<(LogitsLayout<'static>, Arrays)>,
    rows: Option<Vec<u32>>,
    draws: Vec<Draw<'static>>,
}

impl StepKey {
    pub fn set<'a>(
        &mut self,
        revision: u64,
        (logits, arrays): (LogitsLayout, Arrays),
        draws: impl Iterator<Item = Draw<'a>>,
    ) {
        self.buffers = None;
        self.draws.clear();
        for draw in draws {
            let Some(draw) = draw.without_host_data() else { return };
            self.draws.push(draw);
        }
        self.revision = revision;
        self.rows = logits.rows.map(<[u32]>::to_vec);
        self.buffers = Some((logits.without_rows(), arrays));
    }

    pub fn forget(&mut self) {
        self.buffers = None;
    }

    pub fn has_draws<'a>(&self, revision: u64, draws: impl Iterator<Item = Draw<'a>>) -> bool {
        self.buffers.is_some()
            && self.revision == revision
            && draws.map(Draw::without_host_data).eq(self.draws.iter().copied().map(Some))
    }

    pub fn has_buffers(&self, (logits, arrays): (LogitsLayout, Arrays)) -> bool {
        self.buffers == Some((logits.without_rows(), arrays)) && self.rows.as_deref() == logits.rows
    }
}
