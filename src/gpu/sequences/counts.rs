//! The size, the layout and the place of a sequence's running counts.

use super::ranges::FreeRanges;
use crate::gpu::abi::{
    Entry, MEDIUM_RUN_PIECES, MOST_DRAFTS, NONE, Occurrences, PAGE, RECENT, Record, THREADS, Table,
};
use crate::math::noise::BLOCK;
use crate::math::penalty::Penalties;
use crate::params::Settings;

/// What a sequence's parameters ask of its table.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct TableNeeds {
    /// The tokens that the parameters name.
    pub named: u32,
    /// How far back the penalties look, and how far DRY or the n-gram ban does. 0 for not at all.
    pub penalty_window: u32,
    pub match_window: u32,
    /// Whether the penalties leave the prompt's tokens as they are.
    pub spares_prompt: bool,
    /// The threads that compare the bad words.
    pub bad_words: u32,
    /// The tokens that a decay weighs, at the most.
    pub aged: u32,
}

/// The most entries, and the most shifts at which repeats are followed.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct TableSize {
    pub room: u32,
    pub shifts: u32,
}

/// The threads that share the comparing of a run of tokens.
pub(super) fn pieces_of(run: &[u32]) -> u32 {
    match run.len() {
        0..=16 => 1,
        17..=512 => MEDIUM_RUN_PIECES,
        _ => THREADS,
    }
}

impl TableNeeds {
    /// `None` if the sequence adjusts and bans no token.
    pub fn of(settings: &Settings) -> Option<Self> {
        let stops = if settings.min_tokens > 0 { settings.stop_tokens.len() } else { 0 };
        let is_penalized = settings.penalties() != Penalties::NONE;
        let dry_window = settings.dry.as_ref().map_or(0, |dry| dry.window.unwrap_or(NONE));
        let banned = stops + settings.suppress_first.len() + settings.bad_words.len();
        let penalty_window = if is_penalized { settings.penalty_window.unwrap_or(NONE) } else { 0 };
        let needs = Self {
            named: (settings.bias.len() + banned) as u32,
            penalty_window,
            aged: settings.decay().map_or(0, |decay| decay.horizon.min(penalty_window)),
            match_window: if settings.no_repeat_ngram > 0 { NONE } else { dry_window },
            spares_prompt: settings.penalties().repetition == 1.0 && !settings.penalize_prompt,
            bad_words: settings.bad_words.iter().map(|word| pieces_of(word)).sum(),
        };
        (needs.named | needs.penalty_window | needs.match_window != 0).then_some(needs)
    }

    /// The words that each row needs for each entry: none, a mark, or occurrences too.
    pub fn mark_words(&self) -> u32 {
        match self.aged {
            0 => u32::from(self.match_window != 0 || self.bad_words != 0),
            _ => 1 + Occurrences::WORDS,
        }
    }

    /// What any step needs while the history is no longer than this, and its prompt no shorter.
    #[inline]
    pub fn size(&self, [prompt, history]: [u32; 2], vocab: u32) -> TableSize {
        let penalized = if self.spares_prompt { history - prompt } else { history };
        let covered = penalized.min(self.penalty_window).max(history.min(self.match_window));
        TableSize {
            room: (self.named + covered + MOST_DRAFTS).min(vocab),
            // Whole vectors.
            shifts: (history + MOST_DRAFTS).min(self.match_window).next_multiple_of(4),
        }
    }
}

impl TableSize {
    pub fn holds(self, other: Self) -> bool {
        self.room >= other.room && self.shifts >= other.shifts
    }

    /// A full table is rebuilt. With a quarter to spare, that costs four insertions for each token.
    pub fn with_slack(self, vocab: u32) -> Self {
        let grown = |size: u32| if size == 0 { 0 } else { size + size / 4 + PAGE };
        Self { room: grown(self.room).min(vocab), shifts: grown(self.shifts) }
    }

    pub fn words(self, vocab: u32) -> u32 {
        self.at(0, vocab).matches + self.shifts
    }

    pub fn at(self, start: u32, vocab: u32) -> Table {
        // Chains hold two entries on average when the table is full.
        let bucket_count = self.room.div_ceil(2).next_power_of_two();
        let buckets = start + vocab.div_ceil(BLOCK);
        let entries = buckets + bucket_count;
        let recent = entries + self.room * Entry::WORDS;
        Table {
            bits: start,
            buckets,
            bucket_mask: bucket_count - 1,
            entries,
            room: self.room,
            recent,
            spread_ends: recent + RECENT,
            matches: recent + RECENT + MOST_DRAFTS + 1,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct TablePlace {
    /// Which of the `counts` buffers holds it.
    pub buffer: u32,
    pub start: u32,
    pub size: TableSize,
}

/// The room in each `counts` buffer. Another is opened when a table fits no binding that is there.
#[derive(Debug)]
pub(crate) struct Tables {
    buffers: Vec<FreeRanges>,
    buffer_words: u32,
    vocab: u32,
}

impl Tables {
    pub fn new(buffer_words: u32, vocab: u32) -> Self {
        Self { buffers: vec![FreeRanges::new(0..buffer_words)], buffer_words, vocab }
    }

    /// Any one table fits an empty buffer.
    pub fn take(&mut self, size: TableSize) -> TablePlace {
        let mut buffer = 0;
        loop {
            if buffer == self.buffers.len() {
                self.buffers.push(FreeRanges::new(0..self.buffer_words));
            }
            if let Some(range) = self.buffers[buffer].take(size.words(self.vocab)) {
                return TablePlace { buffer: buffer as u32, start: range.start, size };
            }
            buffer += 1;
        }
    }

    pub fn give_back(&mut self, table: Option<TablePlace>) {
        if let Some(TablePlace { buffer, start, size }) = table {
            self.buffers[buffer as usize].give_back(start..start + size.words(self.vocab));
        }
    }

    /// The word after the last table of each buffer.
    pub fn ends(&self) -> Vec<u32> {
        self.buffers.iter().map(FreeRanges::end).collect()
    }
}
