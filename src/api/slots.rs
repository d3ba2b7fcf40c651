//! Sequence handles, and the table that tells a live one from a stale one.

use alloc::vec::Vec;
use core::sync::atomic::{AtomicBool, AtomicU32, Ordering};

use crate::api::config::Config;
use crate::api::error::{Error, Result, check_limit};
use crate::api::outcome::{Origin, Outcome};
use crate::api::timeline::Timeline;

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
    timeline: Timeline,
    /// Whether a snapshot holds all that its steps have given.
    is_saved: AtomicBool,
    value: T,
}

impl<T> Entry<T> {
    fn serves(&self, sequence: Sequence, sampler: u32) -> bool {
        (sampler, self.serial) == (sequence.sampler, sequence.serial)
    }
}

#[derive(Debug)]
pub(crate) struct Slots<T> {
    sampler: u32,
    entries: Vec<Option<Entry<T>>>,
    /// The last sequences of each slot that were saved and then removed, by their serials. Their
    /// outcomes may still be on their way, and no more than `max_in_flight` steps are.
    preempted: Vec<Vec<(u64, Timeline)>>,
    max_in_flight: u32,
    free: Vec<u32>,
    clock: u64,
}

impl<T> Slots<T> {
    pub fn new(config: &Config) -> Self {
        static SAMPLERS: AtomicU32 = AtomicU32::new(0);
        let slots = 0..config.max_sequences;
        Self {
            sampler: SAMPLERS.fetch_add(1, Ordering::Relaxed),
            entries: slots.clone().map(|_| None).collect(),
            preempted: slots.clone().map(|_| Vec::new()).collect(),
            max_in_flight: config.max_in_flight,
            free: slots.rev().collect(),
            clock: 0,
        }
    }

    pub fn room(&self) -> u32 {
        self.free.len() as u32
    }

    pub fn check_room(&self, count: usize) -> Result<()> {
        if count > self.free.len() { Err(Error::Full { setting: "max_sequences" }) } else { Ok(()) }
    }

    /// Adds the need for a slot to the budget's verdict. A lack of slots is named before any other lack.
    pub fn check_room_and(&self, budget: Result<()>) -> Result<()> {
        match budget {
            Ok(()) | Err(Error::Full { .. }) => self.check_room(1).and(budget),
            Err(never) => Err(never),
        }
    }

    pub fn check_room_for_forks(&self, count: usize) -> Result<()> {
        let name = "a sequence and its forks (Config::max_sequences)";
        check_limit(name, count.saturating_add(1), self.entries.len() as u32)?;
        self.check_room(count)
    }

    pub fn insert(&mut self, value: T) -> Result<Sequence> {
        let slot = self.free.pop().ok_or(Error::Full { setting: "max_sequences" })?;
        self.clock += 1;
        let (timeline, is_saved) = Default::default();
        self.entries[slot as usize] =
            Some(Entry { serial: self.clock, listed: 0, timeline, is_saved, value });
        Ok(Sequence { sampler: self.sampler, slot, serial: self.clock })
    }

    pub fn remove(&mut self, sequence: Sequence) -> Result<T> {
        self.get(sequence)?;
        self.free.push(sequence.slot);
        let entry = self.entries[sequence.slot as usize].take().ok_or(Error::StaleSequence)?;
        if entry.is_saved.into_inner() {
            let earlier = &mut self.preempted[sequence.slot as usize];
            earlier.drain(..earlier.len().saturating_sub(self.max_in_flight as usize));
            earlier.push((entry.serial, entry.timeline));
        }
        Ok(entry.value)
    }

    #[inline]
    pub fn get(&self, sequence: Sequence) -> Result<&T> {
        self.entry(sequence).map(|entry| &entry.value)
    }

    pub fn get_mut(&mut self, sequence: Sequence) -> Result<&mut T> {
        self.entry_mut(sequence).map(|entry| &mut entry.value)
    }

    /// A sequence that a snapshot is being made of.
    pub fn save(&self, sequence: Sequence) -> Result<&T> {
        let entry = self.entry(sequence)?;
        entry.is_saved.store(true, Ordering::Relaxed);
        Ok(&entry.value)
    }

    /// A sequence that a step draws for.
    #[inline]
    pub fn touch(&mut self, sequence: Sequence) -> Result<&mut T> {
        let entry = self.entry_mut(sequence)?;
        *entry.is_saved.get_mut() = false;
        Ok(&mut entry.value)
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
        self.entry_mut(sequence).map(|entry| entry.timeline.rewind(position))
    }

    pub fn note_turn(&mut self, sequence: Sequence) -> Result<()> {
        self.entry_mut(sequence).map(|entry| entry.timeline.begin_turn())
    }

    pub fn note_resume(&mut self, sequence: Sequence) -> Result<()> {
        self.entry_mut(sequence).map(|entry| entry.timeline.resume())
    }

    /// What an outcome of this sequence would carry now.
    pub fn origin(&self, sequence: Option<Sequence>) -> Origin {
        let entry = sequence.and_then(|sequence| self.entry(sequence).ok());
        Origin { sequence, ..entry.map_or_else(Origin::default, |entry| entry.timeline.now()) }
    }

    pub fn is_stale(&self, outcome: &Outcome) -> bool {
        let Some(sequence) = outcome.sequence() else { return false };
        let preempted = || {
            let all = self.preempted.get(sequence.slot as usize)?;
            let found = all.iter().find(|&&(serial, _)| serial == sequence.serial);
            found.filter(|_| sequence.sampler == self.sampler).map(|(_, timeline)| timeline)
        };
        let timeline = self.entry(sequence).ok().map(|entry| &entry.timeline).or_else(preempted);
        timeline.is_none_or(|timeline| timeline.has_undone(outcome))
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
