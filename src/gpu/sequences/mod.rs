//! The host's record of its sequences: slots, pages, lists and tables. Each change becomes commands.
//!
//! Commands run in call order, so what one call frees the next can take at once.

pub(crate) mod commands;
pub(crate) mod counts;
mod grammars;
mod growth;
mod length;
pub(crate) mod memory;
mod program;
mod ranges;
pub(crate) mod route;

use std::mem::offset_of;
use std::ops::Range;
use std::sync::Arc;

use commands::Commands;
use counts::{TablePlace, TableSize, Tables};
use grammars::{Grammars, KnownHistory};
pub(crate) use growth::SeenPosition;
use length::LengthBound;
use memory::Memory;
use program::{assemble, text_words};
use ranges::FreeRanges;
use route::Route;

use crate::api::{Config, Error, Result, Sequence, Slots};
use crate::budget::{Budget, Claim, Needs, Promise, pages_for};
use crate::gpu::abi::{
    COMMAND_FORK, COMMAND_HISTORY, NONE, PAGE, PAGE_WORDS, Program, Progress, Record,
    SequenceRecord, Thought,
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
    /// The address of its record.
    pub record: u32,
    /// The length of its prompt lies between these. They differ after a turn that began with steps unread.
    least_prompt: u32,
    pub prompt: u32,
    length: LengthBound,
    pub claim: Claim,
    /// How many of the claim's pages the device knows.
    pages_sent: u32,
    lists: Range<u32>,
    pub table: Option<TablePlace>,
    /// Changes whenever the counts must start afresh. Never 0.
    pub version: u32,
    /// The target that it followed last, with that one's count of rewinds, and the stamp for both.
    following: Option<((Sequence, u64), u32)>,
    known: Option<KnownHistory>,
}

impl DeviceSequence {
    /// By whole pages, so that a growing history seldom changes the plan.
    #[inline]
    pub fn longest_history(&self) -> u32 {
        pages_for(self.length.bound) * PAGE
    }

    pub fn allowed_bits(&self) -> Option<u32> {
        self.settings.allowed.as_ref().map(|_| self.lists.start)
    }

    /// The size that its table of counts must grow to for the next step, if it is too small.
    #[inline]
    pub fn lacks_table(&self, vocab: u32) -> Option<TableSize> {
        let needed = self.table_size(vocab)?;
        self.table.is_none_or(|table| !table.size.holds(needed)).then_some(needed)
    }

    /// What its next step needs of a table.
    #[inline]
    pub fn table_size(&self, vocab: u32) -> Option<TableSize> {
        Some(self.route.counts?.size([self.least_prompt, self.longest_history().max(PAGE)], vocab))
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
    /// The tokens that a sequence can have been offered since a readback was recorded.
    unseen: u32,
    last_version: u32,
    pub budget: Budget,
    free_lists: FreeRanges,
    grammars: Grammars,
    pub tables: Tables,
}

/// The word at which a record's thought starts. `parsed` and its program come next.
const THOUGHT: u32 = (offset_of!(SequenceRecord, thought) / 4) as u32;
const LISTS_FULL: Error = Error::Full { setting: "list_pool" };

impl Sequences {
    pub fn new(config: Config, memory: Memory) -> Self {
        let mut commands = Commands::default();
        if let Some(text) = &config.text {
            commands.write(memory.text, &text_words(text, config.vocab, memory.text));
        }
        Self {
            slots: Slots::new(&config),
            commands,
            revision: 0,
            unseen: 0,
            last_version: 0,
            budget: Budget::new(&config, memory.usual_pools, memory.binding_words / PAGE_WORDS),
            free_lists: FreeRanges::new(memory.lists..memory.binding_words),
            grammars: Grammars::default(),
            tables: Tables::new(memory.binding_words - memory.most_marks, config.vocab),
            config,
            memory,
        }
    }

    /// The words of `state` and of `pages` that commands have needed since the last call.
    pub fn take_peaks(&mut self) -> [u32; 2] {
        [self.free_lists.take_peak(), self.budget.pages.take_peak() * PAGE_WORDS]
    }

    pub fn add(&mut self, params: &Params, prompt: &[u32], promise: Promise) -> Result<Sequence> {
        let settings = params.resolve(&self.config)?;
        check_length(promise.least_length(&settings, prompt), self.config.max_history)?;
        self.start(settings, params.seed_or_fresh()?, &History::new(prompt), promise)
    }

    pub fn restore(&mut self, snapshot: &Snapshot) -> Result<Sequence> {
        let settings = snapshot.settings_for(&self.config)?;
        self.start(settings, snapshot.seed, &snapshot.history, Promise::Usual)
    }

    pub fn remove(&mut self, sequence: Sequence) -> Result<()> {
        let live = self.slots.remove(sequence)?;
        self.revision += 1;
        self.budget.release(&live.claim);
        self.free_lists.give_back(live.lists);
        self.grammars.give_back(&live.settings, &mut self.free_lists);
        self.tables.give_back(live.table);
        Ok(())
    }

    pub fn set_params(&mut self, sequence: Sequence, params: &Params) -> Result<()> {
        let live = self.slots.get_mut(sequence)?;
        let (settings, vocab) = (params.resolve(&self.config)?, self.config.vocab);
        let (promise, prompt, words) =
            (live.claim.promise, live.prompt, settings.list_words(vocab));
        self.commands.check_room(words as usize + self.grammars.missing_words(&settings))?;
        let needs = Needs { settings: &settings, promise, prompt, length: 0 };
        self.budget.check(&live.claim, needs)?;
        DeviceSequence::check_walk(&settings, live.unseen_before(NONE))?;
        let free = &mut self.free_lists;
        self.grammars.take(&settings, &self.config, free, &mut self.commands).ok_or(LISTS_FULL)?;
        let lists = free.exchange(live.lists.clone(), words);
        self.grammars.give_back(if lists.is_some() { &live.settings } else { &settings }, free);
        live.lists = lists.ok_or(LISTS_FULL)?;
        self.budget.fit(&mut live.claim, needs)?;
        (live.route, live.seed) =
            (Route::new(&settings, vocab).into(), params.seed.unwrap_or(live.seed));
        live.settings = settings.into();
        self.tables.give_back(live.table.take());
        let (record, program) = (live.record, self.send_lists(sequence)?);
        self.commands
            .write(record + THOUGHT, &[Thought::default().words(), &[0], program.words()].concat());
        let live = self.slots.get_mut(sequence)?;
        live.known.iter_mut().for_each(|known| known.checkpoints = Default::default());
        live.send_checkpoint(&self.config, &mut self.commands);
        self.revision += 1;
        self.trim(sequence)?;
        self.outdate_counts(sequence)
    }

    pub fn fork(&mut self, parent: Sequence, seeds: &[u64]) -> Result<Vec<Sequence>> {
        let live = self.slots.get(parent)?;
        let (settings, route, from) = (live.settings.clone(), live.route.clone(), live.record);
        let (least_prompt, prompt, length) = (live.least_prompt, live.prompt, live.length.clone());
        let (promise, count) = (live.claim.promise, seeds.len() as u32);
        self.slots.check_room_for_forks(seeds.len())?;
        self.commands.check_room(seeds.len().saturating_mul(live.lists.len()))?;
        let needs = Needs { settings: &settings, promise, prompt, length: length.bound + 1 };
        let claims = self.budget.fork(&live.claim, needs, [least_prompt, count])?;
        let (mut claims, mut children) = (claims.into_iter(), Vec::new());
        for (&seed, claim) in seeds.iter().zip(&mut claims) {
            let shared = (settings.clone(), route.clone());
            let Ok(child) = self.open(shared, (seed, claim), &length, Progress::default()) else {
                claims.for_each(|claim| self.budget.release(&claim));
                children.into_iter().try_for_each(|child| self.remove(child))?;
                return Err(LISTS_FULL);
            };
            let live = self.slots.get_mut(child)?;
            (live.least_prompt, live.prompt) = (least_prompt, prompt);
            let first_copied = least_prompt / PAGE * PAGE;
            self.commands.push(
                COMMAND_FORK,
                live.record,
                [from, first_copied],
                length.bound - first_copied,
            );
            self.inherit_answer(child, parent)?;
            children.push(child);
        }
        Ok(children)
    }

    /// Gives a sequence's counts the room that its next step needs.
    pub fn fit_table(&mut self, sequence: Sequence) -> Result<()> {
        let (vocab, live) = (self.config.vocab, self.slots.get_mut(sequence)?);
        let Some(needed) = live.lacks_table(vocab) else { return Ok(()) };
        self.tables.give_back(live.table);
        live.table = Some(self.tables.take(needed.with_slack(vocab)));
        self.outdate_counts(sequence)
    }

    fn start(
        &mut self,
        settings: Settings,
        seed: u64,
        history: &History,
        promise: Promise,
    ) -> Result<Sequence> {
        let (length, prompt) = (history.tokens.len() as u32, history.prompt_len() as u32);
        let (mut claim, vocab) = (Claim::default(), self.config.vocab);
        let needs = Needs { settings: &settings, promise, prompt, length: length + 1 };
        self.slots.check_room_and(self.budget.check(&claim, needs))?;
        let words = 2 * length - prompt + settings.list_words(vocab);
        self.commands.check_room(words as usize + self.grammars.missing_words(&settings))?;
        self.budget.fit(&mut claim, needs)?;
        let (status, mu) = (history.status as u32, history.mu());
        let progress = Progress { status, length, mu, prompt, ..Progress::default() };
        let (route, bound) =
            (Route::new(&settings, vocab), LengthBound::new(length, history.status));
        let sequence =
            self.open((settings.into(), route.into()), (seed, claim), &bound, progress)?;
        let record = self.memory.record(sequence.slot);
        self.commands.push_data(COMMAND_HISTORY, record, length, &[&history.tokens, &history.mus]);
        let live = self.slots.get_mut(sequence)?;
        let known =
            || KnownHistory { tokens: history.tokens.clone(), checkpoints: Default::default() };
        live.known = live.settings.grammar.is_some().then(known);
        live.send_checkpoint(&self.config, &mut self.commands);
        Ok(sequence)
    }

    /// Takes a free slot and room for the lists. If that is too scattered, it gives up the claim.
    fn open(
        &mut self,
        (settings, route): (Arc<Settings>, Arc<Route>),
        (seed, claim): (u64, Claim),
        length: &LengthBound,
        progress: Progress,
    ) -> Result<Sequence> {
        let free = &mut self.free_lists;
        let lists = free.take(settings.list_words(self.config.vocab));
        let is_sent = lists.is_some()
            && self.grammars.take(&settings, &self.config, free, &mut self.commands).is_some();
        let Some(lists) = lists.clone().filter(|_| is_sent) else {
            free.give_back(lists.unwrap_or_default());
            self.budget.release(&claim);
            return Err(LISTS_FULL);
        };
        let live = DeviceSequence {
            settings,
            route,
            seed,
            record: 0,
            least_prompt: progress.prompt,
            prompt: progress.prompt,
            length: length.clone(),
            claim,
            pages_sent: 0,
            lists,
            table: None,
            version: self.next_version(),
            following: None,
            known: None,
        };
        let sequence = self.slots.insert(live)?;
        let (program, live) = (self.send_lists(sequence)?, self.slots.get_mut(sequence)?);
        live.record = self.memory.record(sequence.slot);
        let record = SequenceRecord { progress, program, ..SequenceRecord::default() };
        self.commands.write(live.record, record.words());
        live.send_pages(&mut self.commands, self.config.max_history);
        Ok(sequence)
    }

    /// Returns the program that refers to them.
    fn send_lists(&mut self, sequence: Sequence) -> Result<Program> {
        let DeviceSequence { settings, lists: place, .. } = self.slots.get(sequence)?;
        let (program, lists) = assemble(settings, self.config.vocab, place.start);
        debug_assert_eq!(lists.len(), place.len());
        self.commands.write(place.start, &lists);
        let text_offsets = self.config.text.as_ref().map_or(NONE, |_| self.memory.text);
        Ok(Program { text_offsets, ..program })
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
}
