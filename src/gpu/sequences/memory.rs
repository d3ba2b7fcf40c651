//! Where everything lies in the sampler's buffers, and how large they may grow.

use super::counts::TableNeeds;
use super::route::LARGEST_GATHERED_K;
use crate::api::{Config, Error, Result, TokenText, limits};
use crate::budget::{PoolSizes, pages_for};
use crate::gpu::abi::{
    Bin, Interval, LIST_RUN, LOOKBACK_PATTERNS, Listed, NONE, PAGE, PAGE_WORDS, Record, ReportHead,
    RowIds, RowResult, RowState, SCRATCH_RESULTS, SHORT_K, STACKED_CHECKPOINT_WORDS,
    STATE_LATEST_SERIAL, Search, SequenceRecord, THREADS, TILE, TileBest, Totals, Verdicts,
};

/// The most workgroups that adjust a row's entries, that measure a row, and that select in it.
pub(crate) const MOST_ADJUSTERS: u32 = 64;
pub(crate) const MOST_PARTS: u32 = THREADS / 2;
pub(crate) const MOST_SELECT_PARTS: u32 = 16;
/// The `TileBest`s beyond one a tile: one for each workgroup that adjusts, one for the workgroup that
/// looks for a forced token, and the room that this token's list takes.
pub(crate) const MOST_OTHER_BESTS: u32 = MOST_ADJUSTERS + 1 + 2 * LIST_RUN / TileBest::WORDS;

/// The scratch and the marks that the rows of one chunk take at the most, unless one row needs more.
/// One workgroup clears a draw's marks, and Lavapipe limits its loops.
const CHUNK_SCRATCH_WORDS: u32 = 16 << 20;
const CHUNK_MARK_WORDS: u32 = 6 << 20;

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
    pub binding_words: u32,
    /// In `state`. The text is an offset for each token and one more, and then the bytes.
    pub text: u32,
    records: u32,
    record_words: u32,
    pub lists: u32,
    pub usual_pools: PoolSizes,
    /// The tokens that a step's reports can list.
    pub max_reported: u32,
    /// What one chunk of a step may take of `scratch`, and of `counts` after the tables.
    pub most_scratch: u32,
    pub most_marks: u32,
}

/// Where the result of a step's row lies in `scratch`.
pub(crate) fn result_of(row: u32) -> u32 {
    SCRATCH_RESULTS + row * RowResult::WORDS
}

/// The words that a shared pass of `select` leaves.
pub(crate) fn shared_pass_words(parts: u32) -> u32 {
    Search::WORDS + parts * THREADS * Bin::WORDS
}

/// The words of a list of places.
pub(crate) fn list_words(places: u32) -> u32 {
    2 * places.next_multiple_of(LIST_RUN)
}

/// The most scratch that a view takes, beside its lists.
fn view_words(vocab: u32) -> u32 {
    let tiles = vocab.div_ceil(TILE);
    let bests = (tiles + MOST_OTHER_BESTS) * TileBest::WORDS;
    let state = RowState::WORDS
        + LOOKBACK_PATTERNS
        + limits::PATTERN_TOKENS
        + Verdicts::WORDS
        + STACKED_CHECKPOINT_WORDS;
    // Maxima, ceilings, visible bits, a mask and a grammar's two verdicts.
    6 * tiles * THREADS + bests + state + 2 * Interval::WORDS + 2 * MOST_PARTS * Totals::WORDS
}

/// The most scratch that one row takes, if its table has so much room.
fn largest_row_words(vocab: u32, room: u32) -> u32 {
    let first_tokens = list_words(LARGEST_GATHERED_K.min(vocab));
    let passes = 2 * shared_pass_words(MOST_SELECT_PARTS.min(vocab.div_ceil(TILE)));
    let drawn =
        view_words(vocab) + list_words(room) + first_tokens + 2 * list_words(SHORT_K) + passes;
    // The raw row has first tokens for its log-probabilities, and for a ranked score.
    let raw = view_words(vocab) + 2 * (first_tokens + Interval::WORDS) + MOST_PARTS * Totals::WORDS;
    // The last is for aligning each part.
    drawn + raw + ReportHead::WORDS + vocab + 512
}

impl Memory {
    /// Refuses sizes that the device could not serve. The default pools give way to a small one.
    pub fn new(config: &Config, binding: BindingLimits) -> Result<Self> {
        let (vocab, rows, binding_words) = (config.vocab, config.rows(), (binding.size / 4) as u32);
        let check = |name, words: u32, count: Option<u32>, each: u32| {
            binding.check(
                name,
                4 * (u64::from(words) + u64::from(count.unwrap_or(0)) * u64::from(each)),
            )
        };
        let text = STATE_LATEST_SERIAL + 1;
        let text_words = |text: &TokenText| vocab + 1 + text.offset(vocab).div_ceil(4);
        let records = text + config.text.as_ref().map_or(0, text_words);
        let record_words = SequenceRecord::WORDS + pages_for(config.max_history);
        let lists = records + config.max_sequences * record_words;
        check(
            "bytes of sequences (lower Config::max_sequences or Config::max_history)",
            lists,
            None,
            0,
        )?;
        check(
            "bytes of sequences and lists (lower Config::list_pool)",
            lists,
            config.list_pool,
            1,
        )?;
        let pages = config.history_pool.map(pages_for);
        check("bytes of history (lower Config::history_pool)", 0, pages, PAGE_WORDS)?;

        let named = limits::BIASES
            + limits::STOP_TOKENS
            + limits::SUPPRESSED_FIRST
            + limits::BAD_WORD_TOKENS;
        let most = TableNeeds { named, match_window: NONE, aged: NONE, ..TableNeeds::default() };
        let table =
            most.size([0, config.max_history.next_multiple_of(PAGE)], vocab).with_slack(vocab);
        let most_marks =
            (table.room * most.mark_words()).max(CHUNK_MARK_WORDS.min(binding_words / 4));
        check(
            "bytes of running counts (lower Config::max_history)",
            table.words(vocab) + most_marks,
            None,
            0,
        )?;

        // A row can have a score, log-probabilities, an entropy and a distribution, and is the last of its draw.
        let largest_row = largest_row_words(vocab, table.room);
        let fixed =
            result_of(rows) + rows * (4 * ReportHead::WORDS + RowIds::WORDS + 1) + 8 + largest_row;
        let advice = "bytes of reports (lower Config::max_reported or Config::max_rows)";
        check(advice, fixed, config.max_reported, Listed::WORDS)?;

        let usual = PoolSizes::usual(config);
        let usual_pools = PoolSizes {
            pages: usual.pages.min(binding_words / PAGE_WORDS),
            list_words: usual.list_words.min(binding_words - lists),
            reported: usual.reported.min((binding_words - fixed) / Listed::WORDS),
        };
        Ok(Self {
            binding_words,
            text,
            records,
            record_words,
            lists,
            usual_pools,
            max_reported: config.max_reported.unwrap_or(usual_pools.reported),
            most_scratch: largest_row.max(CHUNK_SCRATCH_WORDS),
            most_marks,
        })
    }

    #[inline]
    pub fn record(&self, slot: u32) -> u32 {
        self.records + slot * self.record_words
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn on_default_limits(config: &Config) -> Result<Memory> {
        Memory::new(config, BindingLimits::new(128 << 20, 256))
    }

    #[test]
    fn on_default_limits_the_pools_are_those_of_the_cpu_samplers() {
        let text = TokenText::new((0..limits::VOCAB).map(|_| [0; 16])).unwrap();
        for vocab in [1, 128_256, limits::VOCAB] {
            for count in [1, 64, 1000, limits::SEQUENCES] {
                let config = Config::new(vocab).max_sequences(count).token_text(text.clone());
                let pools = on_default_limits(&config).unwrap().usual_pools;
                assert_eq!(pools, PoolSizes::usual(&config), "{vocab} {count}");
            }
        }
    }

    #[test]
    fn a_refusal_names_the_setting_to_lower() {
        let config = || Config::new(128_256).max_sequences(7600);
        for (config, advice) in [
            (config().history_pool(1 << 25), "lower Config::history_pool"),
            (config().list_pool(1 << 25), "lower Config::list_pool"),
            (config().max_reported(1 << 24), "lower Config::max_reported"),
        ] {
            let error = on_default_limits(&config).unwrap_err().to_string();
            assert!(error.contains(advice), "{error}");
        }
    }
}
