//! Host changes on their way to the device. Each stays here until a dispatch is known to have run
//! it, so a dropped encoder loses none.

use std::collections::VecDeque;

use super::layout::{Command, KIND_COPY_PAGE, KIND_WRITE, PAGE_WORDS, Record};
use super::shape::ITERATION_BUDGET;
use crate::error::{Error, Result};

/// Words that may wait at once. With the slack that `compact` adds, they fit one default binding.
const BACKLOG_WORDS: usize = 20 << 20;
/// The apply kernel's fewest threads, and its loop iterations for a command without data.
const LANES: u32 = 32;
const COMMAND_ITERATIONS: u32 = 8;

#[derive(Debug, Default)]
pub(crate) struct Log {
    /// What the log's device buffer holds, or will.
    words: Vec<u32>,
    /// The offset and the loop iterations of each unconfirmed command.
    waiting: VecDeque<(u32, u32)>,
    /// The number of confirmed commands, modulo 2^32.
    confirmed: u32,
}

/// Commands that one dispatch can run.
pub(crate) struct Batch {
    pub first_word: u32,
    pub count: u32,
    pub serial: u32,
}

impl Log {
    pub fn check_room(&self, words: usize) -> Result<()> {
        let waiting = self.words.len() - self.first_waiting_word();
        if waiting + words > BACKLOG_WORDS { Err(Error::Busy) } else { Ok(()) }
    }

    pub fn push(&mut self, kind: u32, address: u32, argument: u32, data: &[u32]) {
        let count = data.len() as u32;
        let moved = if kind == KIND_COPY_PAGE { PAGE_WORDS } else { count };
        self.waiting.push_back((self.words.len() as u32, COMMAND_ITERATIONS + moved / LANES));
        self.words.extend(Command { kind, address, argument, count }.words());
        self.words.extend(data);
    }

    pub fn write(&mut self, address: u32, data: &[u32]) {
        if !data.is_empty() {
            self.push(KIND_WRITE, address, 0, data);
        }
    }

    /// The serial number of the next command.
    pub fn end(&self) -> u32 {
        self.confirmed.wrapping_add(self.waiting.len() as u32)
    }

    /// Notes that every command before `serial` has run.
    pub fn confirm(&mut self, serial: u32) {
        let count = serial.wrapping_sub(self.confirmed) as usize;
        if count <= self.waiting.len() {
            self.waiting.drain(..count);
            self.confirmed = serial;
        }
    }

    pub fn words(&self) -> &[u32] {
        &self.words
    }

    /// Forgets confirmed commands, for a new device buffer, and returns the words to give it.
    pub fn compact(&mut self) -> usize {
        let start = self.first_waiting_word();
        self.words.drain(..start);
        self.waiting.iter_mut().for_each(|(offset, _)| *offset -= start as u32);
        self.words.len() + self.words.len().clamp(1 << 16, 4 << 20)
    }

    pub fn batches(&self) -> Vec<Batch> {
        let mut batches: Vec<Batch> = Vec::new();
        let mut spent = 0;
        for (index, &(first_word, iterations)) in (0..).zip(&self.waiting) {
            spent += iterations;
            match batches.last_mut() {
                Some(batch) if spent <= ITERATION_BUDGET => batch.count += 1,
                _ => {
                    spent = iterations;
                    batches.push(Batch {
                        first_word,
                        count: 1,
                        serial: self.confirmed.wrapping_add(index),
                    });
                }
            }
        }
        batches
    }

    fn first_waiting_word(&self) -> usize {
        self.waiting.front().map_or(self.words.len(), |&(offset, _)| offset as usize)
    }
}
