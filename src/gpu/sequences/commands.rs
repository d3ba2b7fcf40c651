//! Host changes on their way to the device. Each stays here until a dispatch is known to have run
//! it, so a dropped encoder loses none.

use std::collections::VecDeque;

use crate::api::error::{Error, Result};
use crate::gpu::abi::{
    ApplyTask, COMMAND_SHRINK, COMMAND_WRITE, Command, NONE, Pool, Record, THREADS,
};

/// Words that may wait at once. With the slack that `compact` adds, they fit one default binding.
const BACKLOG_WORDS: usize = 20 << 20;
/// Lavapipe silently ends a thread's loops after 65,535 iterations in all.
const ITERATION_BUDGET: u32 = 50_000;
/// The apply kernel's loop iterations for a command without data, and to copy a page.
const COMMAND_ITERATIONS: u32 = 12;
const PAGE_ITERATIONS: u32 = 5;

#[derive(Debug, Default)]
pub(crate) struct Commands {
    pool: Pool,
    /// What their device buffer holds, or will.
    words: Vec<u32>,
    /// The offset and the loop iterations of each unconfirmed command.
    waiting: VecDeque<(u32, u32)>,
    /// The number of confirmed commands, modulo 2^32.
    confirmed: u32,
}

impl Commands {
    pub fn new(pool: Pool) -> Self {
        Self { pool, ..Self::default() }
    }

    pub fn check_room(&self, words: usize) -> Result<()> {
        let waiting = self.words.len() - self.first_waiting_word();
        if waiting + words > BACKLOG_WORDS { Err(Error::Busy) } else { Ok(()) }
    }

    /// A command without data, which works on up to this many pages.
    pub fn push(&mut self, kind: u32, address: u32, [argument, count]: [u32; 2], pages: u32) {
        let copied =
            if kind == COMMAND_SHRINK && count != NONE { pages.saturating_sub(count) } else { 1 };
        let iterations = pages / THREADS + copied * PAGE_ITERATIONS;
        self.push_command(Command { kind, address, argument, count }, iterations);
    }

    pub fn push_data(&mut self, kind: u32, address: u32, argument: u32, data: &[&[u32]]) {
        let count = data.iter().map(|part| part.len() as u32).sum();
        self.push_command(Command { kind, address, argument, count }, count / THREADS);
        data.iter().for_each(|part| self.words.extend(*part));
    }

    pub fn write(&mut self, address: u32, data: &[u32]) {
        if !data.is_empty() {
            self.push_data(COMMAND_WRITE, address, 0, &[data]);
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

    pub fn first_waiting_word(&self) -> usize {
        self.waiting.front().map_or(self.words.len(), |&(offset, _)| offset as usize)
    }

    /// Forgets confirmed commands, for a new device buffer, and returns the words to give it.
    pub fn compact(&mut self) -> usize {
        let start = self.first_waiting_word();
        self.words.drain(..start);
        self.waiting.iter_mut().for_each(|(offset, _)| *offset -= start as u32);
        self.words.len() + self.words.len().clamp(1 << 16, 4 << 20)
    }

    /// The waiting commands, in runs that one dispatch can take, for a buffer in which the first
    /// is at `start`.
    pub fn batches(&self, start: u32) -> Vec<ApplyTask> {
        let mut batches: Vec<ApplyTask> = Vec::new();
        let (mut spent, first_offset) = (0, self.first_waiting_word() as u32);
        for (index, &(offset, iterations)) in (0..).zip(&self.waiting) {
            spent += iterations;
            match batches.last_mut() {
                Some(batch) if spent <= ITERATION_BUDGET => batch.count += 1,
                _ => {
                    spent = iterations;
                    batches.push(ApplyTask {
                        first_word: start + (offset - first_offset),
                        count: 1,
                        pool: self.pool,
                        serial: self.confirmed.wrapping_add(index),
                    });
                }
            }
        }
        batches
    }

    fn push_command(&mut self, command: Command, iterations: u32) {
        self.waiting.push_back((self.words.len() as u32, COMMAND_ITERATIONS + iterations));
        self.words.extend(command.words());
    }
}
