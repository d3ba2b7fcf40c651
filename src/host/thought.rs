//! Where a sequence's latest thought starts and ends, kept up to date as its history changes.

use crate::params::Thinking;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Thought {
    /// The tokens of history that were searched.
    searched: usize,
    /// The index after the last start and after the last end, or 0.
    after_start: usize,
    after_end: usize,
}

impl Thought {
    pub fn update(&mut self, thinking: &Thinking, tokens: &[u32]) {
        for end in self.searched + 1..=tokens.len() {
            if tokens[..end].ends_with(&thinking.start) {
                self.after_start = end;
            }
            if tokens[..end].ends_with(&thinking.end) {
                self.after_end = end;
            }
        }
        self.searched = tokens.len();
    }

    /// Forgets the tokens from `length` on.
    pub fn retreat(&mut self, length: usize) {
        self.searched = self.searched.min(length);
        if self.after_start.max(self.after_end) > length {
            *self = Self::default();
        }
    }

    /// The index at which an open thought starts.
    pub fn open_from(&self, thinking: &Thinking) -> Option<usize> {
        let is_open =
            self.after_start > 0 && self.after_end < self.after_start + thinking.end.len();
        is_open.then_some(self.after_start)
    }
}
