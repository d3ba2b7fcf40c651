//! Where everything lies in the sampler's buffers, and how large they are.

use std::ops::Range;

use super::counts::{TableNeeds, TableSize};
use super::route::LARGEST_GATHERED_K;
use crate::api::{Config, Error, Result, TokenText, limits};
use crate::gpu::abi::{
    Bin, Interval, Listed, NONE, PAGE, PAGE_WORDS, Pool, Record, ReportHead, RowIds, RowResult,
    RowState, SCRATCH_RESULTS, SHORT_K, STATE_PAGES_TAKEN, Search, SequenceRecord, THREADS, TILE,
    TileBest, Totals,
};

/// The most workgroups that adjust a row's entries, that measure a row, and that select in it.
pub(crate) const MOST_ADJUSTERS: u32 = 64;
pub(crate) const MOST_PARTS: u32 = THREADS / 2;
pub(crate) const MOST_SELECT_PARTS: u32 = 16;
/// The `TileBest`s beyond one a tile: one for each workgroup that adjusts, one for the workgroup that
/// looks for a forced token, and the room that this token's list takes.
pub(crate) const MOST_OTHER_BESTS: u32 = MOST_ADJUSTERS + 1 + 8 / TileBest::WORDS;

/// A draw's last token, and its position after that.
pub(crate) const LAST_TOKEN_WORDS: u32 = 2;
/// A page, its entry in the stack, and its count of sharers.
const POOLED_PAGE_WORDS: u64 = PAGE_WORDS as u64 + 2;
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
    /// In `state`. The text is an offset for each token and one more, and then the bytes.
    pub text: u32,
    records: u32,
    record_words: u32,
    pub list_pool: Range<u32>,
    pub pool: Pool,
    /// In `scratch`, after the outcomes and the reports. Each chunk of a step reuses the arena.
    ids: u32,
    pub last_tokens: u32,
    pub arena: Range<u32>,
    pub max_reported: u32,
    /// In `counts`: what each chunk reuses, and the tables that last from step to step.
    pub transient_counts: Range<u32>,
    pub tables: Range<u32>,
}

/// Where the result of a step's row lies in `scratch`.
pub(crate) fn result_of(row: u32) -> u32 {
    SCRATCH_RESULTS + row * RowResult::WORDS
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
    let bests = (tiles + MOST_OTHER_BESTS) * TileBest::WORDS;
    // Maxima, ceilings, visible bits and an imported mask.
    4 * tiles * THREADS + bests + RowState::WORDS + 2 * Interval::WORDS + MOST_PARTS * Totals::WORDS
}

/// The words for lists and the pages of history, which share a binding with the sequences' records.
fn pool_sizes(config: &Config, binding: BindingLimits, records: u32) -> Result<(u32, u32)> {
    let Config { vocab, max_sequences, max_history, history_pool, list_pool, .. } = *config;
    let usual_lists = 262_144 + max_sequences * (vocab.div_ceil(u32::BITS) + 1024);
    let usual_history = max_history + max_sequences * max_history.min(4096).next_multiple_of(PAGE);
    let mut lists = u64::from(list_pool.unwrap_or(usual_lists.min(1 << 23)).max(1));
    let mut pages = u64::from(history_pool.unwrap_or(usual_history.min(1 << 23)).div_ceil(PAGE));

    // Where they do not fit, the defaults give way: the lists' down to a fifth of the room, and the
    // history's down to a page a sequence.
    let room = (binding.size / 4).saturating_sub(records.into());
    if list_pool.is_none() {
        let least = if history_pool.is_none() { room / 5 } else { max_sequences.into() };
        lists = lists.min(room.saturating_sub(pages * POOLED_PAGE_WORDS).max(least));
    }
    if history_pool.is_none() {
        pages =
            pages.min((room.saturating_sub(lists) / POOLED_PAGE_WORDS).max(max_sequences.into()));
    }
    let history = pages * POOLED_PAGE_WORDS;
    let advice = if list_pool.is_some() && lists >= history.max(records.into()) {
        "bytes of sequences and pools (lower Config::list_pool)"
    } else if history_pool.is_some() && history >= records.into() {
        "bytes of sequences and pools (lower Config::history_pool)"
    } else {
        "bytes of sequences and pools (lower Config::max_sequences or Config::max_history)"
    };
    binding.check(advice, 4 * (u64::from(records) + lists + history))?;
    Ok((lists as u32, pages as u32))
}

impl Memory {
    pub fn new(config: &Config, binding: BindingLimits) -> Result<Self> {
        let (vocab, sequences, rows) = (config.vocab, config.max_sequences, config.rows());
        let max_reported =
            config.max_reported.unwrap_or((2 * vocab + sequences * 1024).min(1 << 21));
        let text = STATE_PAGES_TAKEN + 1;
        let text_words = |text: &TokenText| vocab + 1 + text.offset(vocab).div_ceil(4);
        let records = text + config.text.as_ref().map_or(0, text_words);
        let record_words = SequenceRecord::WORDS + config.max_history.div_ceil(PAGE);
        let lists_start = records + sequences * record_words;
        let (list_words_in_pool, pages) = pool_sizes(config, binding, lists_start)?;
        let stack = lists_start + list_words_in_pool;
        let pool = Pool { pages, stack, sharers: stack + pages, first_page: stack + 2 * pages };

        let named = limits::BIASES
            + limits::STOP_TOKENS
            + limits::SUPPRESSED_FIRST
            + limits::BAD_WORD_TOKENS;
        let most = TableNeeds {
            named,
            penalty_window: NONE,
            match_window: NONE,
            aged: NONE,
            bad_words: 0,
        };
        let largest = most.size(config.max_history.next_multiple_of(PAGE), vocab).with_slack(vocab);
        let share = (pages * PAGE / sequences).min(config.max_history) + PAGE;
        let fused = TableNeeds { named: 0, ..most }.size(share, vocab).with_slack(vocab);
        // Scratch serves this many ordinary rows at once, or any one row. Larger steps go in chunks.
        let at_once = u64::from(sequences.clamp(32, 1024).min(rows));
        let row_words = |table: TableSize, select_parts: u32| {
            let first_tokens = list_words(LARGEST_GATHERED_K.min(vocab)) + 2 * list_words(SHORT_K);
            let lists = list_words(table.room) + first_tokens;
            let passes = 2 * shared_pass_words(select_parts.min(vocab.div_ceil(TILE)));
            u64::from(view_words(vocab) + lists + passes)
        };

        // A row can have a score, log-probabilities and a distribution.
        let heads = result_of(rows) + rows * 3 * ReportHead::WORDS;
        let ids = u64::from(heads) + u64::from(Listed::WORDS) * u64::from(max_reported);
        let last_tokens = ids + u64::from(rows * RowIds::WORDS);
        let arena = last_tokens + u64::from(rows * LAST_TOKEN_WORDS);
        // The first tokens of the raw row, for log-probabilities and for a ranked score.
        let raw_list = 2 * (list_words(LARGEST_GATHERED_K.min(vocab)) + Interval::WORDS);
        let raw_and_dense =
            view_words(vocab) + raw_list + MOST_PARTS * Totals::WORDS + ReportHead::WORDS + vocab;
        let largest_row = row_words(largest, MOST_SELECT_PARTS) + u64::from(raw_and_dense);
        binding.check(
            "bytes of reports (lower Config::max_reported or Config::max_rows)",
            4 * (arena + largest_row),
        )?;
        let usual_rows = at_once * row_words(fused, MOST_SELECT_PARTS / 4);
        let arena_end = binding.extend(arena + largest_row, usual_rows.saturating_sub(largest_row));

        let one_row = u64::from(largest.words(vocab) + largest.room * most.mark_words());
        binding.check("bytes of running counts (lower Config::max_history)", 4 * one_row)?;
        let tables = binding.extend(one_row, at_once * u64::from(fused.room) / 2);
        let all_tables = u64::from(sequences) * u64::from(fused.words(vocab));
        let tables_end = (u64::from(tables) + all_tables).min(binding.size / 4) as u32;

        Ok(Self {
            text,
            records,
            record_words,
            list_pool: lists_start..stack,
            pool,
            ids: ids as u32,
            last_tokens: last_tokens as u32,
            arena: arena as u32..arena_end,
            max_reported,
            transient_counts: 0..tables,
            tables: tables..tables_end,
        })
    }

    #[inline]
    pub fn record(&self, slot: u32) -> u32 {
        self.records + slot * self.record_words
    }

    #[inline]
    pub fn ids_of(&self, row: u32) -> u32 {
        self.ids + row * RowIds::WORDS
    }

    /// The bytes of `state`, `scratch` and `counts`.
    pub fn sizes(&self) -> [u64; 3] {
        let state = self.pool.first_page + self.pool.pages * PAGE_WORDS;
        [state, self.arena.end, self.tables.end].map(|words| 4 * u64::from(words))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn on_default_limits(config: Config) -> Result<Memory> {
        Memory::new(&config, BindingLimits::new(128 << 20, 256))
    }

    #[test]
    fn the_defaults_fit_at_every_count_with_a_page_for_each_and_one_longest_history() {
        for vocab in [1, 32_000, 128_256, limits::VOCAB] {
            for count in 1..=limits::SEQUENCES {
                let memory = on_default_limits(Config::new(vocab).max_sequences(count)).unwrap();
                assert!(memory.sizes().iter().all(|&size| size <= 128 << 20));
                assert!(memory.pool.pages >= count + limits::HISTORY / PAGE, "{vocab} {count}");
            }
        }
    }

    #[test]
    fn a_refusal_names_the_setting_to_lower() {
        let config = || Config::new(128_256).max_sequences(7600);
        for (config, advice) in [
            (config().history_pool(1 << 24), "lower Config::history_pool"),
            (config().list_pool(1 << 25), "lower Config::list_pool"),
            (config().max_reported(1 << 24), "lower Config::max_reported"),
            (config().max_sequences(16_384).history_pool(1 << 23), "lower Config::max_sequences"),
        ] {
            let error = on_default_limits(config).unwrap_err().to_string();
            assert!(error.contains(advice), "{error}");
        }
    }
}
