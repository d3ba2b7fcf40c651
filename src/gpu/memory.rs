//! Where everything lies in the sampler's buffers, and how large they are.

use std::ops::Range;

use super::layout::*;
use super::shape::Shape;
use crate::config::Config;
use crate::error::{Error, Result};
use crate::limits;

/// What the device allows in one storage binding.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct BindingLimits {
    pub size: u64,
    pub alignment: u64,
}

impl BindingLimits {
    /// Element indices stay within 32 bits, and offsets suit 16-byte loads.
    pub fn new(size: u64, alignment: u64) -> Self {
        Self { size: size.min(1 << 31) & !15, alignment: alignment.max(16) }
    }

    pub fn check(&self, name: &'static str, requested: u64) -> Result<()> {
        if requested > self.size {
            Err(Error::Limit { name, requested, limit: self.size })
        } else {
            Ok(())
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Memory {
    /// Addresses in `state`.
    pub inbox: u32,
    records: u32,
    record_words: u32,
    pub list_pool: Range<u32>,
    pub pages: Range<u32>,
    /// Ranges of `summary`.
    pub maxima: Range<u32>,
    pub tables: Range<u32>,
    /// The entries of `lists` that each chunk of a step reuses. Outcomes and reports come before.
    pub arena: Range<u32>,
    pub max_reported: u32,
    tallies: Tallies,
}

/// The first `slots` sequences each have `room` entries in `lists`, and bits and counts in `summary`.
#[derive(Clone, Copy, Debug)]
struct Tallies {
    slots: u32,
    room: u32,
    blocks: u32,
}

/// Where one sequence's tally lies.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Tally {
    pub head: u32,
    pub room: u32,
    pub visible: u32,
}

/// The size, as a power of two, of the hash table for this many adjusted tokens.
pub(crate) fn table_bits(extras: u32, vocab: u32) -> u32 {
    (extras + extras / 2).min(vocab).max(2).next_power_of_two().ilog2()
}

/// Entries in the list that a leading top-k gathers into, beside the extras.
pub(crate) fn lead_capacity(k: u32) -> u32 {
    12 * k + 256
}

/// Entries in the list that a narrowed row moves to. It also takes the draw's list of blocks.
pub(crate) fn row_capacity(shape: &Shape) -> u32 {
    shape.blocks.max(shape.vocab.min(4096))
}

impl Memory {
    pub fn new(config: &Config, shape: &Shape, binding: BindingLimits) -> Result<Self> {
        let (vocab, sequences, rows) = (config.vocab, config.max_sequences, config.rows());
        let pool = config.history_pool.unwrap_or(
            (config.max_history + sequences * config.max_history.min(4096).next_multiple_of(PAGE))
                .min(1 << 23),
        );
        let list_words =
            config.list_pool.unwrap_or((262_144 + sequences * (shape.blocks + 1024)).min(1 << 23));
        let max_reported =
            config.max_reported.unwrap_or((2 * vocab + sequences * 1024).min(1 << 21));

        let inbox = STATE_CURSOR + 1;
        let records = inbox + rows * INBOX_WORDS;
        let record_words = PAGE_TABLE + config.max_history.div_ceil(PAGE);
        let lists_start = u64::from(records) + u64::from(sequences) * u64::from(record_words);
        let pages_start = lists_start + u64::from(list_words.max(1));
        let state_end = pages_start + u64::from(pool.div_ceil(PAGE)) * u64::from(PAGE_WORDS);
        binding.check("bytes of sequences and pools (see Config)", 4 * state_end)?;

        // Scratch serves this many usual rows at once, or any one row. Larger steps take turns.
        let at_once = sequences.clamp(32, 1024);
        let most_extras = vocab.min(config.max_history + limits::BIASES).next_power_of_two();
        let usual_extras = (pool / sequences).clamp(2048, 10_240).min(vocab);
        let largest_table = SLOT_WORDS << table_bits(most_extras, vocab);
        let maxima_end = (at_once * 2 * shape.blocks).min(1 << 23);
        let usual_tables = (at_once * (SLOT_WORDS << table_bits(usual_extras, vocab))).min(1 << 23);
        let tables_end = maxima_end + largest_table.max(usual_tables);
        binding.check("bytes of summaries", 4 * u64::from(tables_end))?;

        let heads = rows * (OUTCOME_ENTRIES + 3 * REPORT_ENTRIES);
        let results = u64::from(heads) + 2 * u64::from(max_reported);
        let summary = 2 * shape.groups + shape.tiles() + NOTE_ENTRIES;
        let lead = vocab.min(LEAD_LARGEST);
        let selecting = shape.blocks + row_capacity(shape) + lead_capacity(lead) + lead;
        let largest_row = u64::from(
            2 * (summary + selecting + most_extras + vocab) + 4 * shape.blocks + REPORT_ENTRIES,
        );
        binding.check("bytes of reports (Config::max_reported)", 8 * (results + largest_row))?;
        let usual_rows = u64::from(at_once)
            * u64::from(summary + shape.blocks + row_capacity(shape) + 2 * usual_extras);
        let arena_end = (results + largest_row.max(usual_rows.min(12 << 20))).min(binding.size / 8);

        // Tallies only save time, so they take what the bindings have left, up to a fair share.
        let spare_words = (binding.size / 4 - u64::from(tables_end)).min(1 << 23) as u32;
        let spare_entries = (binding.size / 8 - arena_end).min(1 << 22) as u32;
        let slots = sequences.min(spare_words / (shape.blocks + PAGE)).min(spare_entries / PAGE);
        let share = |total: u32| total / slots.max(1);
        let room = share(spare_entries).saturating_sub(TALLY_HEAD_ENTRIES).min(share(pool));
        let room = room
            .min(share(spare_words).saturating_sub(shape.blocks + 3))
            .min(vocab)
            .min(config.max_history);

        Ok(Self {
            tallies: Tallies { slots, room, blocks: shape.blocks },
            inbox,
            records,
            record_words,
            list_pool: lists_start as u32..pages_start as u32,
            pages: pages_start as u32..state_end as u32,
            maxima: 0..maxima_end,
            tables: maxima_end..tables_end,
            arena: results as u32..arena_end as u32,
            max_reported,
        })
    }

    pub fn record(&self, slot: u32) -> u32 {
        self.records + slot * self.record_words
    }

    pub fn inbox_of(&self, row: u32) -> u32 {
        self.inbox + row * INBOX_WORDS
    }

    pub fn tally(&self, slot: u32) -> Option<Tally> {
        (slot < self.tallies.slots && self.tallies.room > 0).then(|| self.tally_at(slot))
    }

    /// The bytes of `state`, `summary` and `lists`.
    pub fn sizes(&self) -> [u64; 3] {
        let end = self.tally_at(self.tallies.slots);
        [4 * u64::from(self.pages.end), 4 * u64::from(end.visible), 8 * u64::from(end.head)]
    }

    fn tally_at(&self, slot: u32) -> Tally {
        let Tallies { room, blocks, .. } = self.tallies;
        let head = self.arena.end + slot * (TALLY_HEAD_ENTRIES + room);
        Tally { head, room, visible: self.tables.end + slot * (blocks + room.next_multiple_of(4)) }
    }
}
