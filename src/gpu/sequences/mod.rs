//! The host's record of its sequences: slots, pages, lists and tables. Each change becomes commands.
//!
//! Commands run in call order, so what one call frees the next can take at once.

pub(crate) mod commands;
pub(crate) mod counts;
pub(crate) mod flight;
pub(crate) mod memory;
mod program;
pub(crate) mod route;

use std::mem::offset_of;
use std::ops::Range;
use std::sync::Arc;

use commands::Commands;
use counts::TableSize;
use memory::Memory;
use program::assemble;
use range_alloc::RangeAllocator;
use route::Route;

use crate::api::config::Config;
use crate::api::error::{Error, Result};
use crate::api::slots::{Sequence, Slots};
use crate::gpu::abi::*;
use crate::params::{Params, Settings};
use crate::snapshot::Snapshot;
use crate::snapshot::history::{History, check_history, check_rewind};

#[derive(Clone, Debug)]
pub(crate) struct Live {
    pub settings: Arc<Settings>,
    pub route: Arc<Route>,
    pub seed: u64,
    pub prompt: u32,
    /// The history is no longer than this. Only the device knows its true length.
    pub bound: u32,
    pub pages: Vec<u32>,
    lists: Range<u32>,
    pub growth: Growth,
    /// The address of its running counts, if it has a place for them.
    table: Option<(u32, TableSize)>,
    /// Changes whenever the counts must start afresh. Never 0.
    pub version: u32,
    /// The target that it followed last, the epoch of that one's history, and the stamp for both.
    following: Option<((Sequence, u32), u32)>,
}

impl Live {
    /// By whole pages, so that a growing history seldom changes the plan.
    pub fn longest_history(&self) -> u32 {
        self.pages.len() as u32 * PAGE
    }

    pub fn allowed_bits(&self) -> Option<u32> {
        self.settings.allowed.as_ref().map(|_| self.lists.start)
    }

    pub fn table(&self, vocab: u32) -> Option<Table> {
        self.table.map(|(start, size)| size.at(start, vocab))
    }
}

/// Lets a position that was read back tighten the bound, some steps later.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Growth {
    /// Changes when the history is set by other means than growing.
    epoch: u32,
    /// All the tokens that recorded work could have added.
    offered: u64,
}

/// A sequence's position after the step at which it had this growth.
#[derive(Debug)]
pub(crate) struct SeenPosition {
    pub sequence: Sequence,
    pub growth: Growth,
    pub position: u32,
}

#[derive(Debug)]
pub(crate) struct Sequences {
    pub config: Config,
    pub memory: Memory,
    pub slots: Slots<Live>,
    pub commands: Commands,
    /// Changes whenever a plan that was made earlier may no longer hold.
    pub revision: u64,
    last_version: u32,
    free_pages: Vec<u32>,
    free_lists: RangeAllocator<u32>,
    free_tables: RangeAllocator<u32>,
}

const CAPACITY: u32 = (offset_of!(Progress, capacity) / 4) as u32;
/// The words of `Progress` that the device changes.
const DEVICE_PROGRESS_WORDS: u32 = (offset_of!(Progress, prompt) / 4) as u32;
const PROGRAM: u32 = (offset_of!(SequenceRecord, program) / 4) as u32;

impl Sequences {
    pub fn new(config: Config, memory: Memory) -> Self {
        Self {
            slots: Slots::new(config.max_sequences),
            commands: Commands::default(),
            revision: 0,
            last_version: 0,
            free_pages: memory.pages.clone().step_by(PAGE_WORDS as usize).rev().collect(),
            free_lists: RangeAllocator::new(memory.list_pool.clone()),
            free_tables: RangeAllocator::new(memory.tables.clone()),
            config,
            memory,
        }
    }

    pub fn add(&mut self, params: &Params, prompt: &[u32]) -> Result<Sequence> {
        let settings = params.resolve(self.config.vocab)?;
        check_history("prompt", 0, prompt, self.config.vocab, self.config.max_history)?;
        self.admit(Arc::new(settings), params.seed_or_fresh()?, &History::new(prompt))
    }

    pub fn restore(&mut self, snapshot: &Snapshot) -> Result<Sequence> {
        snapshot.check_fits(self.config.vocab, self.config.max_history)?;
        self.admit(Arc::new(snapshot.settings.clone()), snapshot.seed, &snapshot.history)
    }

    pub fn remove(&mut self, sequence: Sequence) -> Result<()> {
        let live = self.slots.remove(sequence)?;
        self.revision += 1;
        self.free_pages.extend(live.pages);
        self.release_lists(live.lists);
        self.release_table(live.table);
        Ok(())
    }

    pub fn set_params(&mut self, sequence: Sequence, params: &Params) -> Result<()> {
        let seed = params.seed.unwrap_or(self.slots.get(sequence)?.seed);
        let settings = Arc::new(params.resolve(self.config.vocab)?);
        let route = Arc::new(Route::new(&settings, self.config.vocab));
        let lists = self.store_program(sequence, &settings)?;
        let live = self.slots.get_mut(sequence)?;
        let old = std::mem::replace(&mut live.lists, lists);
        (live.settings, live.route, live.seed) = (settings, route, seed);
        let table = live.table.take();
        self.release_lists(old);
        self.release_table(table);
        self.revision += 1;
        self.outdate_counts(sequence)
    }

    pub fn append(&mut self, sequence: Sequence, tokens: &[u32]) -> Result<()> {
        let Config { vocab, max_history, .. } = self.config;
        let live = self.slots.get(sequence)?;
        check_history("generated", live.prompt as usize, tokens, vocab, max_history)?;
        let bound = (live.bound + tokens.len() as u32).min(max_history);
        self.check_pages(bound.div_ceil(PAGE).saturating_sub(live.pages.len() as u32))?;
        self.commands.check_room(tokens.len())?;
        self.slots.get_mut(sequence)?.growth.offered += tokens.len() as u64;
        self.resize(sequence, bound)?;
        self.commands.push(COMMAND_APPEND, self.memory.record(sequence.slot), 0, tokens);
        Ok(())
    }

    pub fn fork(&mut self, parent: Sequence, seeds: &[u64]) -> Result<Vec<Sequence>> {
        self.slots.get(parent)?;
        self.slots.check_room(seeds.len())?;
        let mut children = Vec::new();
        for &seed in seeds {
            match self.fork_one(parent, seed) {
                Ok(child) => children.push(child),
                Err(error) => {
                    children.into_iter().try_for_each(|child| self.remove(child))?;
                    return Err(error);
                }
            }
        }
        Ok(children)
    }

    pub fn rewind(&mut self, sequence: Sequence, position: u32) -> Result<()> {
        self.commands.check_room(0)?;
        let live = self.slots.get(sequence)?;
        check_rewind(position, live.bound - live.prompt)?;
        self.limit_to(sequence, position)?;
        // Pages past the new end go back to the pool, but for the one that the next token needs.
        let live = self.slots.get_mut(sequence)?;
        let needed = (live.bound / PAGE + 1) as usize;
        if live.pages.len() > needed {
            self.free_pages.extend(live.pages.drain(needed..));
            let capacity = live.pages.len() as u32 * PAGE;
            self.commands.write(self.memory.record(sequence.slot) + CAPACITY, &[capacity]);
        }
        Ok(())
    }

    /// Makes room, as far as the pool allows, for a step that may add `rows` tokens.
    pub fn offer(&mut self, sequence: Sequence, rows: u32) -> Result<()> {
        let live = self.slots.get_mut(sequence)?;
        let longest = live.prompt.saturating_add(live.settings.max_tokens.unwrap_or(NONE));
        live.growth.offered += u64::from(rows);
        let bound = (live.bound + rows).min(longest).max(live.bound);
        self.resize(sequence, bound)
    }

    /// Bounds a sequence at `position` generated tokens, and makes room for that many. The cut is a
    /// command, so the bound holds even if the encoder that was to fill the room is dropped.
    pub fn limit_to(&mut self, sequence: Sequence, position: u32) -> Result<()> {
        let live = self.slots.get_mut(sequence)?;
        self.commands.push(COMMAND_REWIND, self.memory.record(sequence.slot), position, &[]);
        live.growth.epoch = live.growth.epoch.wrapping_add(1);
        let bound = live.prompt + position;
        self.resize(sequence, bound)
    }

    /// Makes room for a target's tokens, and returns the stamp of this following.
    pub fn follow(&mut self, follower: Sequence, target: Sequence, followed: &Live) -> Result<u32> {
        self.limit_to(follower, followed.bound - followed.prompt)?;
        let (history, fresh) = ((target, followed.growth.epoch), self.next_version());
        let following = &mut self.slots.get_mut(follower)?.following;
        Ok(match following {
            Some((earlier, stamp)) if *earlier == history => *stamp,
            _ => following.insert((history, fresh)).1,
        })
    }

    /// Gives a sequence's counts the room that its next step needs, or none if the pool lacks it.
    pub fn fit_table(&mut self, sequence: Sequence) -> Result<()> {
        let (vocab, live) = (self.config.vocab, self.slots.get_mut(sequence)?);
        let Some(needs) = live.route.counts else { return Ok(()) };
        let needed = needs.size(live.longest_history(), vocab);
        if live.table.is_some_and(|(_, size)| size.holds(needed)) {
            return Ok(());
        }
        let (old, size) = (live.table.take(), needed.with_slack(vocab));
        self.release_table(old);
        let range = self.free_tables.allocate_range(size.words(vocab));
        self.slots.get_mut(sequence)?.table = range.ok().map(|range| (range.start, size));
        self.outdate_counts(sequence)
    }

    pub fn tighten(&mut self, seen: &SeenPosition) {
        let Ok(live) = self.slots.get_mut(seen.sequence) else { return };
        if live.growth.epoch == seen.growth.epoch {
            let since = live.growth.offered - seen.growth.offered;
            let bound = u64::from(live.prompt + seen.position) + since;
            live.bound = bound.min(live.bound.into()) as u32;
        }
    }

    fn admit(&mut self, settings: Arc<Settings>, seed: u64, history: &History) -> Result<Sequence> {
        let (length, prompt) = (history.tokens.len() as u32, history.prompt_len() as u32);
        self.commands.check_room(2 * length as usize)?;
        let sequence = self.open(settings, seed, prompt, length)?;
        let pages = &self.slots.get(sequence)?.pages;
        self.commands.write(
            self.memory.record(sequence.slot),
            &[history.status as u32, length, history.mu()],
        );
        for (&page, start) in pages.iter().zip((0..length).step_by(PAGE as usize)) {
            let end = length.min(start + PAGE);
            self.commands.write(page, &history.tokens[start as usize..end as usize]);
            let generated = prompt.clamp(start, end);
            let mus =
                generated.saturating_sub(prompt) as usize..end.saturating_sub(prompt) as usize;
            self.commands.write(page + PAGE + generated - start, &history.mus[mus]);
        }
        Ok(sequence)
    }

    fn fork_one(&mut self, parent: Sequence, seed: u64) -> Result<Sequence> {
        let source = self.slots.get(parent)?.clone();
        let child = self.open(source.settings, seed, source.prompt, source.bound)?;
        for (&page, &from) in self.slots.get(child)?.pages.iter().zip(&source.pages) {
            self.commands.copy(page, from, PAGE_WORDS);
        }
        let records = [child, parent].map(|sequence| self.memory.record(sequence.slot));
        self.commands.copy(records[0], records[1], DEVICE_PROGRESS_WORDS);
        Ok(child)
    }

    /// Takes a slot, its lists and pages for `length` tokens and the next one, or nothing.
    fn open(
        &mut self,
        settings: Arc<Settings>,
        seed: u64,
        prompt: u32,
        length: u32,
    ) -> Result<Sequence> {
        let room = (length + 1).min(self.config.max_history);
        self.slots.check_room(1)?;
        self.check_pages(room.div_ceil(PAGE))?;
        let route = Arc::new(Route::new(&settings, self.config.vocab));
        let (pages, lists, growth) = (Vec::new(), 0..0, Growth::default());
        let live = Live {
            settings: settings.clone(),
            route,
            seed,
            prompt,
            bound: 0,
            pages,
            lists,
            growth,
            table: None,
            version: 0,
            following: None,
        };
        let sequence = self.slots.insert(live)?;
        self.outdate_counts(sequence)?;
        match self.store_program(sequence, &settings) {
            Ok(lists) => self.slots.get_mut(sequence)?.lists = lists,
            Err(error) => return self.remove(sequence).and(Err(error)),
        }
        self.commands.write(
            self.memory.record(sequence.slot),
            Progress { prompt, ..Progress::default() }.words(),
        );
        self.resize(sequence, room)?;
        self.resize(sequence, length)?;
        Ok(sequence)
    }

    fn store_program(&mut self, sequence: Sequence, settings: &Settings) -> Result<Range<u32>> {
        let assembled_at = |base| assemble(settings, self.config.vocab, base);
        let length = assembled_at(0).1.len();
        self.commands.check_room(length)?;
        let range = match length {
            0 => 0..0,
            _ => self
                .free_lists
                .allocate_range(length as u32)
                .or(Err(Error::Full { setting: "list_pool" }))?,
        };
        let (program, lists) = assembled_at(range.start);
        self.commands.write(range.start, &lists);
        self.commands.write(self.memory.record(sequence.slot) + PROGRAM, program.words());
        Ok(range)
    }

    fn next_version(&mut self) -> u32 {
        self.last_version = self.last_version % u32::MAX + 1;
        self.last_version
    }

    fn outdate_counts(&mut self, sequence: Sequence) -> Result<()> {
        let (version, live) = (self.next_version(), self.slots.get_mut(sequence)?);
        live.version = version;
        self.revision += u64::from(live.route.counts.is_some());
        Ok(())
    }

    fn release_lists(&mut self, lists: Range<u32>) {
        if !lists.is_empty() {
            self.free_lists.free_range(lists);
        }
    }

    fn release_table(&mut self, table: Option<(u32, TableSize)>) {
        if let Some((start, size)) = table {
            self.free_tables.free_range(start..start + size.words(self.config.vocab));
        }
    }

    fn check_pages(&self, count: u32) -> Result<()> {
        if count as usize > self.free_pages.len() {
            Err(Error::Full { setting: "history_pool" })
        } else {
            Ok(())
        }
    }

    /// Sets the bound, and hands the sequence the pages that it lacks, as far as there are any.
    fn resize(&mut self, sequence: Sequence, bound: u32) -> Result<()> {
        let live = self.slots.get_mut(sequence)?;
        live.bound = bound.min(self.config.max_history);
        let held = live.pages.len();
        let granted =
            (live.bound.div_ceil(PAGE) as usize).saturating_sub(held).min(self.free_pages.len());
        if granted > 0 {
            self.revision += u64::from(live.route.counts.is_some());
            live.pages.extend(self.free_pages.drain(self.free_pages.len() - granted..).rev());
            let record = self.memory.record(sequence.slot);
            self.commands.write(record + SequenceRecord::WORDS + held as u32, &live.pages[held..]);
            self.commands.write(
                record + CAPACITY,
                &[(live.pages.len() as u32 * PAGE).min(self.config.max_history)],
            );
        }
        live.bound = live.bound.min(live.pages.len() as u32 * PAGE);
        Ok(())
    }
}
