//! A sequence's rewinds, turns and resumptions, as far as they tell which of its outcomes still hold.

use alloc::vec::Vec;

use crate::api::outcome::{Origin, Outcome};
use crate::api::status::Status;

/// In place of a rewind's position: a turn began here.
const NEW_TURN: u32 = u32::MAX;

#[derive(Debug, Default)]
pub(crate) struct Timeline {
    /// Its turns, and its rewinds that no later one of their turn has gone past: the number of each,
    /// from 1, and its position.
    events: Vec<(u64, u32)>,
    /// The number of events before the current turn's rewinds.
    turn: usize,
    resumes: u32,
}

impl Timeline {
    pub fn now(&self) -> Origin {
        let rewinds = self.events.last().map_or(0, |&(number, _)| number);
        Origin { sequence: None, rewinds, turn: self.turn, resumes: self.resumes }
    }

    pub fn rewind(&mut self, position: u32) {
        let number = self.now().rewinds + 1;
        let kept = self.events[self.turn..].partition_point(|&(_, earlier)| earlier < position);
        self.events.truncate(self.turn + kept);
        self.events.push((number, position));
    }

    pub fn begin_turn(&mut self) {
        self.rewind(NEW_TURN);
        self.turn = self.events.len();
    }

    pub fn resume(&mut self) {
        self.resumes = self.resumes.wrapping_add(1);
    }

    pub fn has_undone(&self, outcome: &Outcome) -> bool {
        // Rows that were in flight repeat a pause, or the ending of a turn, that is now over.
        let is_resumed = outcome.status == Status::Paused && outcome.origin.resumes != self.resumes;
        if (is_resumed || outcome.origin.turn != self.turn) && outcome.tokens.is_empty() {
            return true;
        }
        // A rewind to its very position undoes any other ending.
        let can_resume = outcome.status.is_inert() && !outcome.status.is_of_last_token();
        let known = self.events.partition_point(|&(number, _)| number <= outcome.origin.rewinds);
        let farthest = self.events.get(known);
        farthest.is_some_and(|&(_, position)| position < outcome.position + u32::from(can_resume))
    }
}
