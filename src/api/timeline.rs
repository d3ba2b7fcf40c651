//! A sequence's rewinds and turns, as far as they tell which of its outcomes still hold.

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
}

impl Timeline {
    pub fn now(&self) -> Origin {
        let rewinds = self.events.last().map_or(0, |&(number, _)| number);
        Origin { sequence: None, rewinds, turn: self.turn }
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

    pub fn has_undone(&self, outcome: &Outcome) -> bool {
        // Rows that were in flight repeat the ending of a turn, which is not that of the next.
        if outcome.origin.turn != self.turn && outcome.tokens.is_empty() {
            return true;
        }
        // A rewind to its very position undoes any ending but a stop.
        let can_resume = outcome.status.has_ended() && outcome.status != Status::Stop;
        let known = self.events.partition_point(|&(number, _)| number <= outcome.origin.rewinds);
        let farthest = self.events.get(known);
        farthest.is_some_and(|&(_, position)| position < outcome.position + u32::from(can_resume))
    }
}
