//! Where everything lies in the sampler's buffers, and how large they are.

use std::ops::Range;

use super::counts::{Needs, TableSize};
use super::route::LARGEST_GATHERED_K;
use crate::api::config::Config;
use crate::api::error::{Error, Result};
use crate::api::limits;
use crate::gpu::abi::*;

/// The most workgroups that adjust a row's entries, that measure a row, and that select in it.
pub(crate) const MOST_ADJUSTERS: u32 = 64;
pub(crate) const MOST_PARTS: u32 = THREADS / 2;
pub(crate) const MOST_SELECT_PARTS: u32 = 16;
/// Optional room stops at 96 MiB, which leaves a quarter of WebGPU's default binding for the rest.
const MOST_OPTIONAL_WORDS: u64 = 24 << 20;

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

    /// The end of a buffer that needs `needed` words, and takes up to `wanted` more.
    fn extend(&self, needed: u64, wanted: u64) -> u32 {
        (needed + wanted.min(MOST_OPTIONAL_WORDS)).min(self.size / 4) as u32
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Memory {
    /// In `state`.
    records: u32,
    record_words: u32,
    pub list_pool: Range<u32>,
    pub pages: Range<u32>,
    /// In `scratch`, after the outcomes and the reports. Each chunk of a step reuses the arena.
    ids: u32,
    pub last_tokens: u32,
    pub arena: Range<u32>,
    pub max_reported: u32,
    /// In `counts`: what each chunk reuses, and the tables that last from step to step.
    pub transient_counts: Range<u32>,
    pub tables: Range<u32>,
}

/// The words that a shared pass of `select` leaves.
pub(crate) fn shared_pass_words(parts: u32) -> u32 {
    Search::WORDS + parts * THREADS * Bin::WORDS
}

/// The words of a list of places, which is read in whole quads.
pub(crate) fn list_words(places: u32) -> u32 {
    2 * places.next_multiple_of(4)
}

/// The most scratch that a view takes, beside its lists.
fn view_words(vocab: u32) -> u32 {
    let tiles = vocab.div_ceil(TILE);
    let bests = (tiles + MOST_ADJUSTERS) * TileBest::WORDS;
    // Maxima, ceilings, visible bits and an imported mask.
    4 * tiles * THREADS + bests + Moment::WORDS + 2 * Interval::WORDS + MOST_PARTS * Totals::WORDS
}

impl Memory {
    pub fn new(config: &Config, binding: BindingLimits) -> Result<Self> {
        let (vocab, sequences, rows) = (config.vocab, config.max_sequences, config.rows());
        let pool = config.history_pool.unwrap_or(
            (config.max_history + sequences * config.max_history.min(4096).next_multiple_of(PAGE))
                .min(1 << 23),
        );
        let mask_words = vocab.div_ceil(u32::BITS);
        let list_pool =
            config.list_pool.unwrap_or((262_144 + sequences * (mask_words + 1024)).min(1 << 23));
        let max_reported =
            config.max_reported.unwrap_or((2 * vocab + sequences * 1024).min(1 << 21));

        let records = STATE_CURSOR + 1;
        let record_words = SequenceRecord::WORDS + config.max_history.div_ceil(PAGE);
        let lists_start = u64::from(records) + u64::from(sequences) * u64::from(record_words);
        let pages_start = lists_start + u64::from(list_pool.max(1));
        let state_end = pages_start + u64::from(pool.div_ceil(PAGE)) * u64::from(PAGE_WORDS);
        binding.check("bytes of sequences and pools (see Config)", 4 * state_end)?;

        let named = limits::BIASES + limits::STOP_TOKENS + limits::BAD_WORD_TOKENS;
        let most = Needs { named, penalty_window: NONE, match_window: NONE, bad_words: 0 };
        let largest = most.size(config.max_history.next_multiple_of(PAGE), vocab).with_slack(vocab);
        let share = (pool / sequences).min(config.max_history) + PAGE;
        let usual = Needs { named: 0, ..most }.size(share, vocab).with_slack(vocab);
        // Scratch serves this many usual rows at once, or any one row. Larger steps go in chunks.
        let at_once = u64::from(sequences.clamp(32, 1024).min(rows));
        let row_words = |table: TableSize, select_parts: u32| {
            let lists = list_words(table.room) + list_words(LARGEST_GATHERED_K.min(vocab));
            let passes = 2 * shared_pass_words(select_parts.min(vocab.div_ceil(TILE)));
            u64::from(view_words(vocab) + lists + passes)
        };

        // A row can have a score, log-probabilities and a distribution.
        let heads = rows * (Outcome::WORDS + 3 * ReportHead::WORDS);
        let ids = u64::from(heads) + u64::from(Listed::WORDS) * u64::from(max_reported);
        let last_tokens = ids + u64::from(rows * RowIds::WORDS);
        let arena = last_tokens + u64::from(rows);
        let raw_list = list_words(LARGEST_GATHERED_K.min(vocab));
        let raw_and_dense =
            view_words(vocab) + raw_list + MOST_PARTS * Totals::WORDS + ReportHead::WORDS + vocab;
        let largest_row = row_words(largest, MOST_SELECT_PARTS) + u64::from(raw_and_dense);
        binding.check("bytes of reports (Config::max_reported)", 4 * (arena + largest_row))?;
        let usual_rows = at_once * row_words(usual, MOST_SELECT_PARTS / 4);
        let arena_end = binding.extend(arena + largest_row, usual_rows.saturating_sub(largest_row));

        let one_row = u64::from(largest.words(vocab) + largest.room);
        binding.check("bytes of running counts", 4 * one_row)?;
        let tables = binding.extend(one_row, at_once * u64::from(usual.room) / 2);
        let all_tables = u64::from(sequences) * u64::from(usual.words(vocab));
        let tables_end = (u64::from(tables) + all_tables).min(binding.size / 4) as u32;

        Ok(Self {
            records,
            record_words,
            list_pool: lists_start as u32..pages_start as u32,
            pages: pages_start as u32..state_end as u32,
            ids: ids as u32,
            last_tokens: last_tokens as u32,
            arena: arena as u32..arena_end,
            max_reported,
            transient_counts: 0..tables,
            tables: tables..tables_end,
        })
    }

    pub fn record(&self, slot: u32) -> u32 {
        self.records + slot * self.record_words
    }

    pub fn ids_of(&self, row: u32) -> u32 {
        self.ids + row * RowIds::WORDS
    }

    /// The bytes of `state`, `scratch` and `counts`.
    pub fn sizes(&self) -> [u64; 3] {
        [self.pages.end, self.arena.end, self.tables.end].map(|words| 4 * u64::from(words))
    }
}
