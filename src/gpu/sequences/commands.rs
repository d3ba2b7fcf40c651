//! Host changes on their way to the device. Every recording carries all that wait here, until the
//! device confirms that they ran. So an encoder that is dropped or refused loses none.

use std::collections::VecDeque;

use crate::api::{Error, Result};
use crate::gpu::abi::{ApplyTask, COMMAND_WRITE, Command, Record, THREADS};

/// Words that may wait at once. With the slack that `compact` adds, they fit one default binding.
const BACKLOG_WORDS: usize = 20 << 20;
/// Lavapipe silently ends a thread's loops after 65,535 iterations in all.
const ITERATION_BUDGET: u32 = 50_000;
/// The apply kernel's loop iterations for a command without data.
const COMMAND_ITERATIONS: u32 = 6;

/// All commands form one stream of words. A position counts the words before it.
#[derive(Debug, Default)]
pub(crate) struct Commands {
    /// What their device buffer holds, or will, and the position of its first word.
    words: Vec<u32>,
    start: u64,
    /// The commands before this position have run.
    confirmed: u64,
    /// The later positions at which another dispatch takes over, and the last one's loop iterations.
    splits: VecDeque<u64>,
    iterations: u32,
}

impl Commands {
    pub fn check_room(&self, words: usize) -> Result<()> {
        if words.saturating_add(self.waiting_words()) > BACKLOG_WORDS {
            Err(Error::Busy)
        } else {
            Ok(())
        }
    }

    /// A command without data, which works on up to this many tokens.
    pub fn push(&mut self, kind: u32, address: u32, [argument, count]: [u32; 2], tokens: u32) {
        self.push_command(Command { kind, address, argument, count }, tokens / THREADS);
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

    /// Adds a command that does nothing. Once it is confirmed, work that was recorded after this call
    /// has run. Returns the position after it.
    pub fn mark(&mut self) -> u64 {
        self.push_data(COMMAND_WRITE, 0, 0, &[]);
        self.end()
    }

    pub fn has_confirmed(&self, position: u64) -> bool {
        self.confirmed >= position
    }

    pub fn end(&self) -> u64 {
        self.start + self.words.len() as u64
    }

    pub fn are_confirmed(&self) -> bool {
        self.has_confirmed(self.end())
    }

    /// Notes that every command before this position has run.
    pub fn confirm(&mut self, position: u64) {
        self.confirmed = self.confirmed.max(position);
        self.splits.drain(..self.splits.partition_point(|&split| split <= position));
        if self.are_confirmed() {
            self.iterations = 0;
        }
    }

    pub fn words(&self) -> &[u32] {
        &self.words
    }

    pub fn waiting_words(&self) -> usize {
        self.words.len() - self.first_waiting_word()
    }

    fn first_waiting_word(&self) -> usize {
        (self.confirmed - self.start) as usize
    }

    /// Forgets confirmed commands, for a new device buffer, and returns the words to give it.
    pub fn compact(&mut self) -> usize {
        self.words.drain(..self.first_waiting_word());
        self.start = self.confirmed;
        let room = self.words.len() + self.words.len().clamp(1 << 16, 4 << 20);
        self.words.shrink_to(room);
        room
    }

    /// The waiting commands, in runs that one dispatch can take.
    pub fn batches(&self) -> Vec<ApplyTask> {
        let starts = [self.confirmed].into_iter().chain(self.splits.iter().copied());
        let runs = starts.zip(self.splits.iter().copied().chain([self.end()]));
        let task = |(start, end): (u64, u64)| ApplyTask {
            first_word: (start - self.start) as u32,
            length: (end - start) as u32,
            start: start as u32,
        };
        runs.filter(|(start, end)| start < end).map(task).collect()
    }

    fn push_command(&mut self, command: Command, iterations: u32) {
        self.iterations += COMMAND_ITERATIONS + iterations;
        if self.iterations > ITERATION_BUDGET {
            self.splits.push_back(self.end());
            self.iterations = COMMAND_ITERATIONS + iterations;
        }
        self.words.extend(command.words());
    }
}
