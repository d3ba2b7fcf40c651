//! The records that host and kernels share. Kernels get every constant from here.
//!
//! The sampler has three buffers of its own:
//!
//! - `state` (words) lasts from step to step: the command cursor, an inbox for each row, a record
//!   for each sequence, the parameters' lists and the history pages.
//! - `summary` (words) is scratch: block maxima, visibility bits and hash tables.
//! - `lists` (pairs of words, called entries) is scratch too: outcomes, reports and lists of places.
//!
//! Those two also hold the tallies, which last but can always be rebuilt from the history.

use bytemuck::{Pod, Zeroable};

use crate::limits;

/// Defines constants, and a table of them for the kernels.
macro_rules! shared_constants {
    ($table:ident: $($(#[$doc:meta])* $name:ident = $value:expr;)*) => {
        $($(#[$doc])* pub(crate) const $name: u32 = $value;)*
        pub(crate) const $table: &[(&str, u32)] = &[$((stringify!($name), $name)),*];
    };
}

/// Defines a record of words, and a table of its fields' offsets.
macro_rules! record {
    ($(#[$doc:meta])* $name:ident { $($(#[$field_doc:meta])* $field:ident: $type:ty,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
        #[repr(C)]
        pub(crate) struct $name { $($(#[$field_doc])* pub $field: $type,)* }

        impl Record for $name {
            const FIELDS: &[(&str, usize)] =
                &[$((stringify!($field), core::mem::offset_of!($name, $field))),*];
        }
    };
}

pub(crate) trait Record: Pod {
    /// Names and offsets in bytes.
    const FIELDS: &[(&str, usize)];
    const WORDS: u32 = (size_of::<Self>() / 4) as u32;

    fn words(&self) -> &[u32] {
        bytemuck::cast_slice(core::slice::from_ref(self))
    }
}

shared_constants! { CONSTANTS:
    NONE = u32::MAX;
    /// Tokens in a page of history. A page also holds a μ for each.
    PAGE = 256;
    PAGE_WORDS = 2 * PAGE;
    /// Where the page table starts in a sequence's record.
    PAGE_TABLE = Progress::WORDS + Program::WORDS;
    STATE_CURSOR = 0;

    INBOX_ROW = 0;
    INBOX_DRAFT = 1;
    INBOX_TARGET = 2;
    INBOX_REJECTED = 3;
    /// Indexed by draw, where the others are by row.
    INBOX_LAST_TOKEN = 4;
    INBOX_WORDS = 5;

    /// A row's outcome: (token or bad index, status word), then (μ, position).
    OUTCOME_ENTRIES = 2;
    STATUS_READ_BIT = 1 << 10;
    /// A report's head: (log-probability, rank), (log-probability, is first), (count, 0).
    REPORT_DRAWN = 0;
    REPORT_SCORE = 1;
    REPORT_COUNT = 2;
    REPORT_ENTRIES = 3;
    /// What one kernel leaves for another about a row.
    NOTE_EXTRA_COUNT = 0;
    NOTE_FIRST_EXTRA = 1;
    NOTE_WINNER = 2;
    NOTE_INTERVAL = 3;
    NOTE_ENTRIES = 10;
    SLOT_WORDS = 4;
    TALLY_SLOT_WORDS = 2;
    /// A tally's head: (stamp, tokens of history that it covers), then (entries, 0).
    TALLY_HEAD_ENTRIES = 2;

    /// The row has no sequence, and is only scored.
    TASK_BARE = 1;
    /// The row has a verdict in its inbox.
    TASK_CHECKED = 1 << 1;
    TASK_ROW_IN_INBOX = 1 << 2;
    TASK_TARGET_IN_INBOX = 1 << 3;
    TASK_STRICT = 1 << 4;
    /// The row has visibility bits.
    TASK_MASKED = 1 << 5;
    /// They start from a mask that was copied there.
    TASK_MASK_IMPORTED = 1 << 6;
    TASK_EXTRAS = 1 << 7;
    /// The mass kernel has run on the row.
    TASK_WEIGHED = 1 << 8;
    TASK_RESUME = 1 << 9;
    TASK_SAVE = 1 << 10;
    TASK_DRAW = 1 << 11;
    /// A deferrable top-p may be left to the draw.
    TASK_DEFER = 1 << 12;
    TASK_MIROSTAT = 1 << 13;
    TASK_RANK = 1 << 14;
    /// The report's log-probabilities are indexed by token.
    TASK_BY_TOKEN = 1 << 15;
    /// The mass that the row was weighed at is within `2^-ESTIMATE_BITS` of the true one.
    TASK_ESTIMATED = 1 << 16;
    ESTIMATE_BITS = 12;
    /// A raw report finds the tokens that it needs in the list that the finish saved.
    TASK_LISTED = 1 << 17;
    /// The tally leaves it to the fused kernel to apply its entries.
    TASK_FUSED = 1 << 18;

    STAGE_TEMPERATURE = 0;
    STAGE_TOP_K = 1;
    STAGE_TOP_P = 2;
    STAGE_DEFERRABLE_TOP_P = 3;
    STAGE_MIN_P = 4;
    STAGE_TYPICAL_P = 5;
    STAGE_TOP_N_SIGMA = 6;
    STAGE_EPSILON = 7;
    STAGE_ETA = 8;
    STAGE_XTC = 9;
    STAGE_DYNAMIC_TEMPERATURE = 10;
    STAGE_MIROSTAT = 11;
    STAGE_EXCLUDE = 12;
    STAGE_ORDINAL_SHIFT = 8;
    STAGE_WORDS = 4;
    /// Sets of kinds, by what the stage needs and by how it finds its bound.
    STAGES_WITH_MASS_ONLY =
        set(&[STAGE_TOP_P, STAGE_DEFERRABLE_TOP_P, STAGE_EPSILON, STAGE_XTC, STAGE_MIROSTAT]);
    STAGES_WITH_SUMS =
        STAGES_WITH_MASS_ONLY | set(&[STAGE_TYPICAL_P, STAGE_ETA, STAGE_DYNAMIC_TEMPERATURE]);
    STAGES_BY_MASS = set(&[STAGE_TOP_P, STAGE_DEFERRABLE_TOP_P, STAGE_TYPICAL_P]);
    STAGES_BY_THRESHOLD = set(&[STAGE_MIN_P, STAGE_EPSILON, STAGE_ETA, STAGE_XTC, STAGE_MIROSTAT]);
    STAGES_BY_EXTENT = set(&[
        STAGE_TYPICAL_P, STAGE_TOP_N_SIGMA, STAGE_XTC, STAGE_DYNAMIC_TEMPERATURE, STAGE_EXCLUDE,
    ]);
    /// The largest k that block maxima select; a larger one takes radix passes over the row.
    LEAD_LARGEST = 2048;
    LONGEST_REPEAT = limits::NGRAM;

    KIND_WRITE = 0;
    KIND_COPY_PAGE = 1;
    KIND_COPY_PROGRESS = 2;
    KIND_APPEND = 3;
    KIND_REWIND = 4;

    /// Words that a workgroup of the copy kernel moves.
    COPY_TILE = 4096;
    /// The hardware scan's workgroup reads this many strips of this many blocks.
    STRIPS = 4;
    STRIP_BLOCKS = 64;
    /// The groups that a thread of the software scan keeps.
    THREAD_GROUPS = 4;
}

const fn set(kinds: &[u32]) -> u32 {
    match kinds {
        [] => 0,
        [kind, rest @ ..] => (1 << *kind) | set(rest),
    }
}

record! {
    /// What one dispatch is told. Its tasks, turns or segments follow.
    Header {
        /// The index of its first word in the log.
        first: u32,
        count: u32,
        /// The number of commands before its first.
        serial: u32,
        vocab: u32,
        /// The scan's groups, and the mass kernel's tiles, in a row.
        groups: u32,
        tiles: u32,
        dtype: u32,
        /// The rows that the bound part of the caller's buffer holds.
        first_row: u32,
        row_count: u32,
        /// The element at which the first of them starts, and the distance between them.
        base: u32,
        stride: u32,
        inbox: u32,
    }
}

record! {
    /// One row's work in a kernel that reads logits. Most fields are addresses.
    Task {
        flags: u32,
        sequence: u32,
        /// The number of drafts before the row.
        depth: u32,
        row: u32,
        inbox: u32,
        maxima: u32,
        visible: u32,
        table: u32,
        table_bits: u32,
        /// The sequence's tally, the entries that it holds (0 if it has none), and its bits.
        tally: u32,
        tally_room: u32,
        tally_visible: u32,
        /// A tally with another stamp is of another history.
        stamp: u32,
        groups: u32,
        notes: u32,
        masses: u32,
        extras: u32,
        /// Room for a list of every block.
        open: u32,
        candidates: u32,
        capacity: u32,
        shortlist: u32,
        outcome: u32,
        report: u32,
        /// A report's places, followed by their log-probabilities.
        listed: u32,
        /// The token to exclude, or to score.
        token: u32,
        /// The k of a leading top-k, or the number of tokens to report.
        top: u32,
        first_stage: u32,
        end_stage: u32,
        temperature_mantissa: u32,
        temperature_exponent: i32,
    }
}

record! {
    /// One draw's work in a kernel that changes sequences.
    Turn {
        flags: u32,
        sequence: u32,
        first_row: u32,
        rows: u32,
        /// The record to follow, in another sampler's state.
        leader: u32,
    }
}

record! {
    /// A run of words to copy.
    Segment {
        source: u32,
        source_stride: u32,
        destination: u32,
        destination_stride: u32,
        count: u32,
    }
}

record! {
    /// A host change to `state`. `count` words of data follow it in the log.
    Command {
        kind: u32,
        address: u32,
        argument: u32,
        count: u32,
    }
}

record! {
    /// The start of a sequence's record. The device owns the status and the length.
    Progress {
        status: u32,
        length: u32,
        prompt: u32,
        /// Tokens that the sequence's pages hold.
        capacity: u32,
    }
}

record! {
    /// A sequence's parameters, after its progress. Real values are keys.
    ///
    /// A list of runs starts with the offset of each and of their end. A bias is a token and a key.
    Program {
        seed_low: u32,
        seed_high: u32,
        min_tokens: u32,
        max_tokens: u32,
        starting_mu: u32,
        repetition: u32,
        frequency: u32,
        presence: u32,
        penalty_window: u32,
        penalize_prompt: u32,
        ngram: u32,
        /// 0 without DRY.
        dry_allowed: u32,
        dry_window: u32,
        dry_amounts: u32,
        breakers: u32,
        breaker_count: u32,
        biases: u32,
        bias_count: u32,
        allowed: u32,
        stop_tokens: u32,
        stop_token_count: u32,
        stop_sequences: u32,
        stop_sequence_count: u32,
        bad_words: u32,
        bad_word_count: u32,
        stage_count: u32,
        stages: [[u32; STAGE_WORDS as usize]; limits::STAGES as usize],
    }
}
