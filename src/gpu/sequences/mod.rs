//! The host's record of its sequences: slots, pages, lists and tables. Each change becomes commands.
//!
//! Commands run in call order, so what one call frees the next can take at once.

pub(crate) mod commands;
pub(crate) mod counts;
mod growth;
pub(crate) mod memory;
mod pages;
mod program;
mod ranges;
pub(crate) mod route;

use std::mem::offset_of;
use std::ops::Range;
use std::sync::Arc;

use commands::Commands;
use counts::TableSize;
pub(crate) use growth::SeenPosition;
use memory::Memory;
use pages::{HistoryBounds, Pages};
use program::{assemble, text_words};
use ranges::FreeRanges;
use route::Route;

use crate::api::{Config, Error, Result, Sequence, Slots, check_limit};
use crate::gpu::abi::{
    COMMAND_HISTORY, PAGE, Program, Progress, Record, SequenceRecord, Table, Thought,
};
use crate::params::{Params, Settings};
use crate::snapshot::Snapshot;
use crate::snapshot::history::{History, check_length};

/// What the host knows of a sequence whose history is on the device.
#[derive(Debug)]
pub(crate) struct DeviceSequence {
    pub settings: Arc<Settings>,
    pub route: Arc<Route>,
    pub seed: u64,
    pub prompt: u32,
    history: HistoryBounds,
    lists: Range<u32>,
    /// The address of its running counts, if it has a place for them.
    table: Option<(u32, TableSize)>,
    /// Changes whenever the counts must start afresh. Never 0.
    pub version: u32,
    /// The target that it followed last, with that one's count of rewinds, and the stamp for both.
    following: Option<((Sequence, u64), u32)>,
}

impl DeviceSequence {
    /// By whole pages, so that a growing history seldom changes the plan.
    #[inline]
    pub fn longest_history(&self) -> u32 {
        self.history.filled() * PAGE
    }

    pub fn allowed_bits(&self) -> Option<u32> {
        self.settings.allowed.as_ref().map(|_| self.lists.start)
    }

    /// The size that its table of counts must grow to for the next step, if it is too small.
    #[inline]
    pub fn lacks_table(&self, vocab: u32) -> Option<TableSize> {
        let needed = self.route.counts?.size(self.longest_history().max(PAGE), vocab);
        self.table.is_none_or(|(_, size)| !size.holds(needed)).then_some(needed)
    }

    pub fn table(&self, vocab: u32) -> Option<Table> {
        self.table.map(|(start, size)| size.at(start, vocab))
    }
}

#[derive(Debug)]
pub(crate) struct Sequences {
    pub config: Config,
    pub memory: Memory,
    pub slots: Slots<DeviceSequence>,
    pub commands: Commands,
    /// Changes whenever a plan that was made earlier may no longer hold.
    pub revision: u64,
    /// The tokens that a sequence can have been offered since a readback was recorded. It jumps to a
    /// page when the count of pages needs one sooner.
    unseen: u32,
    last_version: u32,
    pages: Pages,
    free_lists: FreeRanges,
    free_tables: FreeRanges,
}

/// The word at which a record's thought starts. Its program comes next.
const THOUGHT: u32 = (offset_of!(SequenceRecord, thought) / 4) as u32;

impl Sequences {
    pub fn new(config: Config, memory: Memory) -> Self {
        let mut commands = Commands::new(memory.pool);
        if let Some(text) = &config.text {
            commands.write(memory.text, &text_words(text, config.vocab, memory.text));
        }
        Self {
            slots: Slots::new(config.max_sequences),
            commands,
            revision: 0,
            unseen: 0,
            last_version: 0,
            pages: Pages::new(memory.pool.pages, config.max_history),
            free_lists: FreeRanges::new(memory.list_pool.clone()),
            free_tables: FreeRanges::new(memory.tables.clone()),
            config,
            memory,
        }
    }

    pub fn add(&mut self, params: &Params, prompt: &[u32]) -> Result<Sequence> {
        let settings = params.resolve(&self.config)?;
        check_length(prompt.len(), self.config.max_history)?;
        self.start(settings, params.seed_or_fresh()?, &History::new(prompt))
    }

    pub fn restore(&mut self, snapshot: &Snapshot) -> Result<Sequence> {
        self.start(snapshot.settings_for(&self.config)?, snapshot.seed, &snapshot.history)
    }

    pub fn remove(&mut self, sequence: Sequence) -> Result<()> {
        let live = self.slots.remove(sequence)?;
        self.revision += 1;
        self.pages.release(&mut self.commands, live.history);
        self.free_lists.give_back(live.lists);
        self.release_table(live.table);
        Ok(())
    }

    pub fn set_params(&mut self, sequence: Sequence, params: &Params) -> Result<()> {
        let seed = params.seed.unwrap_or(self.slots.get(sequence)?.seed);
        let settings = Arc::new(params.resolve(&self.config)?);
        let route = self.route_of(&settings)?;
        let (program, lists) = self.store_lists(&settings)?;
        let words = [Thought::default().words(), program.words()].concat();
        self.commands.write(self.memory.record(sequence.slot) + THOUGHT, &words);
        let live = self.slots.get_mut(sequence)?;
        self.free_lists.give_back(std::mem::replace(&mut live.lists, lists));
        (live.settings, live.route, live.seed) = (settings, route, seed);
        let table = live.table.take();
        self.release_table(table);
        self.revision += 1;
        self.outdate_counts(sequence)
    }

    pub fn fork(&mut self, parent: Sequence, seeds: &[u64]) -> Result<Vec<Sequence>> {
        self.slots.get(parent)?;
        self.slots.check_room(seeds.len())?;
        // Each takes one page, though the count grows by more if the parent's length is in doubt.
        if !seeds.is_empty() {
            self.pages.check_free(seeds.len() as u32)?;
        }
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

    /// Gives a sequence's counts the room that its next step needs, or none if the pool lacks it.
    pub fn fit_table(&mut self, sequence: Sequence) -> Result<()> {
        let (vocab, live) = (self.config.vocab, self.slots.get_mut(sequence)?);
        let Some(needed) = live.lacks_table(vocab) else { return Ok(()) };
        let (old, size) = (live.table.take(), needed.with_slack(vocab));
        self.release_table(old);
        let range = self.free_tables.take(size.words(vocab));
        self.slots.get_mut(sequence)?.table = range.map(|range| (range.start, size));
        self.outdate_counts(sequence)
    }

    fn start(&mut self, settings: Settings, seed: u64, history: &History) -> Result<Sequence> {
        let (length, prompt) = (history.tokens.len() as u32, history.prompt_len() as u32);
        let route = self.route_of(&settings)?;
        self.commands.check_room(2 * length as usize)?;
        self.slots.check_room(1)?;
        self.pages.check_free(self.pages.to_start(length))?;
        let progress = Progress {
            status: history.status as u32,
            length,
            mu: history.mu(),
            prompt,
            ..Progress::default()
        };
        let sequence = self.open(Arc::new(settings), route, seed, progress)?;
        let record = self.memory.record(sequence.slot);
        self.slots.get_mut(sequence)?.history =
            self.pages.start(&mut self.commands, record, length, history.status.has_ended());
        self.commands.push_data(COMMAND_HISTORY, record, length, &[&history.tokens, &history.mus]);
        Ok(sequence)
    }

    fn fork_one(&mut self, parent: Sequence, seed: u64) -> Result<Sequence> {
        let DeviceSequence { settings, route, prompt, .. } = self.slots.get(parent)?;
        let progress = Progress { prompt: *prompt, ..Progress::default() };
        let child = self.open(settings.clone(), route.clone(), seed, progress)?;
        let (from, record) =
            (&mut self.slots.get_mut(parent)?.history, self.memory.record(child.slot));
        self.slots.get_mut(child)?.history = self.pages.fork(&mut self.commands, from, record);
        Ok(child)
    }

    /// Takes a free slot and its lists, or nothing. The caller gives it its pages.
    fn open(
        &mut self,
        settings: Arc<Settings>,
        route: Arc<Route>,
        seed: u64,
        progress: Progress,
    ) -> Result<Sequence> {
        let (program, lists) = self.store_lists(&settings)?;
        let (prompt, history, version) =
            (progress.prompt, HistoryBounds::default(), self.next_version());
        let live = DeviceSequence {
            settings,
            route,
            seed,
            prompt,
            history,
            lists,
            table: None,
            version,
            following: None,
        };
        let sequence = self.slots.insert(live)?;
        let progress = Progress { capacity: self.config.max_history, ..progress };
        let record = SequenceRecord { progress, program, ..SequenceRecord::default() };
        self.commands.write(self.memory.record(sequence.slot), record.words());
        Ok(sequence)
    }

    /// Refuses settings with which no step could run.
    fn route_of(&self, settings: &Settings) -> Result<Arc<Route>> {
        let listed = settings.logprobs.map_or(0, |(top, _)| top.min(self.config.vocab));
        check_limit("logprobs (Config::max_reported)", listed as usize, self.memory.max_reported)?;
        Ok(Arc::new(Route::new(settings, self.config.vocab)))
    }

    fn store_lists(&mut self, settings: &Settings) -> Result<(Program, Range<u32>)> {
        let assembled_at = |base| assemble(settings, self.config.vocab, base);
        let length = assembled_at(0).1.len();
        self.commands.check_room(length)?;
        let range =
            self.free_lists.take(length as u32).ok_or(Error::Full { setting: "list_pool" })?;
        let (program, lists) = assembled_at(range.start);
        self.commands.write(range.start, &lists);
        Ok((Program { text_offsets: self.memory.text, ..program }, range))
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

    fn release_table(&mut self, table: Option<(u32, TableSize)>) {
        if let Some((start, size)) = table {
            self.free_tables.give_back(start..start + size.words(self.config.vocab));
        }
    }
}
