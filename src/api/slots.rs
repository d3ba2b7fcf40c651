//! Sequence handles, and the table that tells a live one from a stale one.

use alloc::vec::Vec;
use core::sync::atomic::{AtomicU32, Ordering};

use crate::api::error::{Error, Result};

/// A handle to a sequence. Once the sequence is removed, the handle is an error for good.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Sequence {
    sampler: u32,
    pub(crate) slot: u32,
    serial: u64,
}

#[derive(Debug)]
struct Entry<T> {
    serial: u64,
    /// The last roll call that this entry answered.
    listed: u64,
    value: T,
}

#[derive(Debug)]
pub(crate) struct Slots<T> {
    sampler: u32,
    entries: Vec<Option<Entry<T>>>,
    free: Vec<u32>,
    clock: u64,
}

impl<T> Slots<T> {
    pub fn new(capacity: u32) -> Self {
        static SAMPLERS: AtomicU32 = AtomicU32::new(0);
        Self {
            sampler: SAMPLERS.fetch_add(1, Ordering::Relaxed),
            entries: (0..capacity).map(|_| None).collect(),
            free: (0..capacity).rev().collect(),
            clock: 0,
        }
    }

    pub fn check_room(&self, count: usize) -> Result<()> {
        if count > self.free.len() { Err(Error::Full { setting: "max_sequences" }) } else { Ok(()) }
    }

    pub fn insert(&mut self, value: T) -> Result<Sequence> {
        let slot = self.free.pop().ok_or(Error::Full { setting: "max_sequences" })?;
        self.clock += 1;
        self.entries[slot as usize] = Some(Entry { serial: self.clock, listed: 0, value });
        Ok(Sequence { sampler: self.sampler, slot, serial: self.clock })
    }

    pub fn remove(&mut self, sequence: Sequence) -> Result<T> {
        self.get(sequence)?;
        self.free.push(sequence.slot);
        let entry = self.entries[sequence.slot as usize].take();
        entry.map(|entry| entry.value).ok_or(Error::StaleSequence)
    }

    pub fn get(&self, sequence: Sequence) -> Result<&T> {
        match self.entries.get(sequence.slot as usize) {
            Some(Some(entry))
                if (self.sampler, entry.serial) == (sequence.sampler, sequence.serial) =>
            {
                Ok(&entry.value)
            }
            _ => Err(Error::StaleSequence),
        }
    }

    pub fn get_mut(&mut self, sequence: Sequence) -> Result<&mut T> {
        self.entry_mut(sequence).map(|entry| &mut entry.value)
    }

    /// Checks that every sequence is alive and listed once.
    pub fn roll_call(&mut self, sequences: impl IntoIterator<Item = Sequence>) -> Result<()> {
        self.clock += 1;
        let call = self.clock;
        for sequence in sequences {
            if core::mem::replace(&mut self.entry_mut(sequence)?.listed, call) == call {
                return Err(Error::DuplicateSequence);
            }
        }
        Ok(())
    }

    fn entry_mut(&mut self, sequence: Sequence) -> Result<&mut Entry<T>> {
        self.get(sequence)?;
        self.entries[sequence.slot as usize].as_mut().ok_or(Error::StaleSequence)
    }
}
