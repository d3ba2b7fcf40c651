//! Host changes on their way to the device. Each stays here until a dispatch is known to have run
//! it, so a dropped encoder loses none.

use std::collections::VecDeque;

use crate::api::error::{Error, Result};
use crate::gpu::abi::{ApplyTask, COMMAND_COPY, COMMAND_WRITE, Command, Record, THREADS};

/// Words that may wait at once. With the slack that `compact` adds, they fit one default binding.
const BACKLOG_WORDS: usize = 20 << 20;
/// Lavapipe silently ends a thread's loops after 65,535 iterations in all.
const ITERATION_BUDGET: u32 = 50_000;
/// The apply kernel's loop iterations for a command without data.
const COMMAND_ITERATIONS: u32 = 8;

#[derive(Debug, Default)]
pub(crate) struct Commands {
    /// What their device buffer holds, or will.
    words: Vec<u32>,
    /// The offset and the loop iterations of each unconfirmed command.
    waiting: VecDeque<(u32, u32)>,
    /// The number of confirmed commands, modulo 2^32.
    confirmed: u32,
}

impl Commands {
    pub fn check_room(&self, words: usize) -> Result<()> {
        let waiting = self.words.len() - self.first_waiting_word();
        if waiting + words > BACKLOG_WORDS { Err(Error::Busy) } else { Ok(()) }
    }

    pub fn push(&mut self, kind: u32, address: u32, argument: u32, data: &[u32]) {
        self.push_command(Command { kind, address, argument, count: data.len() as u32 });
        self.words.extend(data);
    }

    pub fn copy(&mut self, address: u32, from: u32, count: u32) {
        self.push_command(Command { kind: COMMAND_COPY, address, argument: from, count });
    }

    pub fn write(&mut self, address: u32, data: &[u32]) {
        if !data.is_empty() {
            self.push(COMMAND_WRITE, address, 0, data);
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

    /// The waiting commands, in runs that one dispatch can take.
    pub fn batches(&self) -> Vec<ApplyTask> {
        let mut batches: Vec<ApplyTask> = Vec::new();
        let mut spent = 0;
        for (index, &(first_word, iterations)) in (0..).zip(&self.waiting) {
            spent += iterations;
            match batches.last_mut() {
                Some(batch) if spent <= ITERATION_BUDGET => batch.count += 1,
                _ => {
                    spent = iterations;
                    batches.push(ApplyTask {
                        first_word,
                        count: 1,
                        serial: self.confirmed.wrapping_add(index),
                    });
                }
            }
        }
        batches
    }

    fn push_command(&mut self, command: Command) {
        let iterations = COMMAND_ITERATIONS + command.count / THREADS;
        self.waiting.push_back((self.words.len() as u32, iterations));
        self.words.extend(command.words());
    }

    fn first_waiting_word(&self) -> usize {
        self.waiting.front().map_or(self.words.len(), |&(offset, _)| offset as usize)
    }
}
