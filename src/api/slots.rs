//! Sequence handles, and the table that tells a live one from a stale one.

use alloc::vec::Vec;
use core::sync::atomic::{AtomicU32, Ordering};

use crate::api::error::{Error, Result};
use crate::api::outcome::{Origin, Outcome};
use crate::api::status::Status;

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
    /// The `clock` of the last call that listed it, to tell when one lists it twice.
    listed: u64,
    /// Its rewinds that no later one has gone past: the number of each, from 1, and its position.
    rewinds: Vec<(u64, u32)>,
    value: T,
}

impl<T> Entry<T> {
    fn serves(&self, sequence: Sequence, sampler: u32) -> bool {
        (sampler, self.serial) == (sequence.sampler, sequence.serial)
    }

    fn rewind_count(&self) -> u64 {
        self.rewinds.last().map_or(0, |&(number, _)| number)
    }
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

    pub fn room(&self) -> u32 {
        self.free.len() as u32
    }

    pub fn check_room(&self, count: usize) -> Result<()> {
        if count > self.free.len() { Err(Error::Full { setting: "max_sequences" }) } else { Ok(()) }
    }

    pub fn insert(&mut self, value: T) -> Result<Sequence> {
        let slot = self.free.pop().ok_or(Error::Full { setting: "max_sequences" })?;
        self.clock += 1;
        self.entries[slot as usize] =
            Some(Entry { serial: self.clock, listed: 0, rewinds: Vec::new(), value });
        Ok(Sequence { sampler: self.sampler, slot, serial: self.clock })
    }

    pub fn remove(&mut self, sequence: Sequence) -> Result<T> {
        self.get(sequence)?;
        self.free.push(sequence.slot);
        let entry = self.entries[sequence.slot as usize].take();
        entry.map(|entry| entry.value).ok_or(Error::StaleSequence)
    }

    #[inline]
    pub fn get(&self, sequence: Sequence) -> Result<&T> {
        self.entry(sequence).map(|entry| &entry.value)
    }

    pub fn get_mut(&mut self, sequence: Sequence) -> Result<&mut T> {
        self.entry_mut(sequence).map(|entry| &mut entry.value)
    }

    #[cfg(feature = "gpu")]
    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.entries.iter_mut().flatten().map(|entry| &mut entry.value)
    }

    /// Checks that every sequence is alive and listed once.
    pub fn check_distinct(&mut self, sequences: impl IntoIterator<Item = Sequence>) -> Result<()> {
        self.start_listing();
        sequences.into_iter().try_for_each(|sequence| self.list(sequence).map(drop))
    }

    /// Starts on a call, in which `list` refuses a sequence the second time.
    pub fn start_listing(&mut self) {
        self.clock += 1;
    }

    #[inline]
    pub fn list(&mut self, sequence: Sequence) -> Result<&T> {
        let (call, entry) = (self.clock, self.entry_mut(sequence)?);
        if core::mem::replace(&mut entry.listed, call) == call {
            return Err(Error::DuplicateSequence);
        }
        Ok(&entry.value)
    }

    pub fn note_rewind(&mut self, sequence: Sequence, position: u32) -> Result<()> {
        let entry = self.entry_mut(sequence)?;
        let number = entry.rewind_count() + 1;
        entry.rewinds.truncate(entry.rewinds.partition_point(|&(_, earlier)| earlier < position));
        entry.rewinds.push((number, position));
        Ok(())
    }

    /// What an outcome of this sequence would carry now.
    pub fn origin(&self, sequence: Option<Sequence>) -> Origin {
        let entry = sequence.and_then(|sequence| self.entry(sequence).ok());
        Origin { sequence, rewinds: entry.map_or(0, Entry::rewind_count) }
    }

    pub fn is_stale(&self, outcome: &Outcome) -> bool {
        let Origin { sequence: Some(sequence), rewinds: known } = outcome.origin else {
            return false;
        };
        let Ok(Entry { rewinds, .. }) = self.entry(sequence) else { return true };
        // A rewind to its very position undoes any ending but a stop.
        let can_resume = outcome.status.has_ended() && outcome.status != Status::Stop;
        let farthest = rewinds.get(rewinds.partition_point(|&(number, _)| number <= known));
        farthest.is_some_and(|&(_, position)| position < outcome.position + u32::from(can_resume))
    }

    #[inline]
    fn entry(&self, sequence: Sequence) -> Result<&Entry<T>> {
        match self.entries.get(sequence.slot as usize) {
            Some(Some(entry)) if entry.serves(sequence, self.sampler) => Ok(entry),
            _ => Err(Error::StaleSequence),
        }
    }

    #[inline]
    fn entry_mut(&mut self, sequence: Sequence) -> Result<&mut Entry<T>> {
        match self.entries.get_mut(sequence.slot as usize) {
            Some(Some(entry)) if entry.serves(sequence, self.sampler) => Ok(entry),
            _ => Err(Error::StaleSequence),
        }
    }
}
