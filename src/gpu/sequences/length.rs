//! How long a history can be. Only the device knows its true length, so the host counts every row of
//! recorded work as a token, until a readback tells it better.

use std::collections::VecDeque;

use crate::api::Status;

const MOST_FOLLOWS: usize = 256;

#[derive(Clone, Debug, Default)]
pub(crate) struct LengthBound {
    pub bound: u32,
    /// Whether `bound` is the length and `has_ended` the status, since no work is unread.
    pub is_exact: bool,
    /// Whether it is known to have ended.
    pub has_ended: bool,
    /// All the tokens that recorded work could have added.
    pub offered: u64,
    /// `offered` at the latest step that was read back.
    learnt: u64,
    /// The follows since that step: `offered` at each, and the longest that it can make the history.
    /// An entry is dropped if a later one allows a longer history.
    follows: VecDeque<(u64, u32)>,
}

impl LengthBound {
    /// The host does not follow a pause, under which appended tokens may or may not be taken.
    pub fn new(length: u32, status: Status) -> Self {
        let (is_exact, has_ended) = (status != Status::Paused, status.has_ended());
        Self { bound: length, is_exact, has_ended, ..Self::default() }
    }

    /// The bound after so many more tokens, for a history that ends at `longest`.
    #[inline]
    pub fn after(&self, tokens: u32, longest: u32) -> u32 {
        let tokens = if self.has_ended { 0 } else { tokens };
        (self.bound + tokens).min(longest).max(self.bound)
    }

    /// Counts tokens that may be added, which make the history no longer than `bound`.
    #[inline]
    pub fn offer(&mut self, tokens: u32, bound: u32) {
        self.offered += u64::from(tokens);
        (self.bound, self.is_exact) = (bound, self.is_exact && self.has_ended);
    }

    pub fn rewind(&mut self, length: u32) {
        // A rewind to the very end resumes an ended sequence or not, by a status that is not kept here.
        self.is_exact &= length < self.bound || !self.has_ended;
        (self.bound, self.has_ended) = (length, false);
    }

    /// The follow may never run, so the bound covers the history both with it and without.
    pub fn follow(&mut self, mut length: u32) {
        (self.bound, self.is_exact, self.has_ended) = (self.bound.max(length), false, false);
        while let Some(&earlier) = self.follows.back() {
            // Without any readback the list would grow for ever, so a long one merges its entries.
            if self.longest_since(earlier) > length.into() && self.follows.len() < MOST_FOLLOWS {
                break;
            }
            length = length.max(self.longest_since(earlier).min(self.bound.into()) as u32);
            self.follows.pop_back();
        }
        self.follows.push_back((self.offered, length));
    }

    /// Learns the length that a history had when this many tokens had been offered. `has_ended` is
    /// `None` under a pause, or if a rewind or a follow has come since, after which that length only bounds it.
    pub fn learn(&mut self, length: u32, offered: u64, has_ended: Option<bool>) {
        // An older step, read later, would need the follows that this one passes.
        if offered < self.learnt {
            return;
        }
        self.learnt = offered;
        self.follows.retain(|&(offered_then, _)| offered_then >= offered);
        let grown = match has_ended {
            Some(true) => length.into(),
            _ => self.longest_since((offered, length)),
        };
        let followed = self.follows.front().map_or(0, |&first| self.longest_since(first));
        self.bound = grown.max(followed).min(self.bound.into()) as u32;
        if let Some(has_ended) = has_ended {
            self.has_ended |= has_ended;
            self.is_exact |= self.bound == length && (has_ended || self.offered == offered);
        }
    }

    /// The longest that it can be now, if it had this length when `offered` tokens had been offered.
    fn longest_since(&self, (offered, length): (u64, u32)) -> u64 {
        u64::from(length) + self.offered - offered
    }
}
