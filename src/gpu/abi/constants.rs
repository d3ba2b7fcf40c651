//! Sizes, flags and codes.

use crate::api::limits;
use crate::budget;
use crate::math::noise::BLOCK;

/// Defines constants, and a table of them for the shaders.
macro_rules! constants {
    ($($(#[$doc:meta])* $name:ident = $value:expr;)*) => {
        $($(#[$doc])* pub(crate) const $name: u32 = $value;)*
        pub const CONSTANTS: &[(&str, u32)] = &[$((stringify!($name), $name)),*];
    };
}

constants! {
    /// An absent address, index or token.
    NONE = u32::MAX;
    /// Threads in a workgroup: the most that WebGPU promises.
    THREADS = 256;
    /// Tokens that a workgroup of the scan reads: a block for each thread.
    TILE = THREADS * BLOCK;
    /// Tiles whose block maxima a workgroup holds at once, four vectors to a thread.
    SPAN_TILES = 16;
    /// Blocks that a sweep opens at once. Their ids take a quarter of a workgroup's memory.
    OPEN_BLOCKS = 4 * THREADS;
    /// Tokens that the draw scores at once. Their ids take another quarter.
    QUEUE = 4 * THREADS;
    /// Tokens that the top-k kernel can sort: one for each thread.
    SHORTLIST = THREADS;
    /// The largest k of that kernel, which gives each kept token two threads.
    SHORT_K = THREADS / 2;
    /// Tokens that `gather` ranks to find the k-th: one for each thread.
    MOST_BORDERLINE = THREADS;
    /// A draw's drafts fit the bits of a pair of words.
    MOST_DRAFTS = limits::DRAFTS;
    /// The longest run that the n-gram drafter matches.
    LONGEST_NGRAM = limits::DRAFTER_NGRAM;
    /// A stop string spans no more tokens than it may have bytes, even if some are empty.
    STRING_BYTES = limits::STRING_BYTES;
    /// The facts of a stop string's letter: this if it is the last, and above that its number from 1.
    LETTER_IS_LAST = 1 << 8;
    LETTER_NUMBER_SHIFT = 9;
    /// What a history has begun: a bit for each letter, and from this word on for each stop sequence.
    LOOKBACK_RUNS = limits::STOP_STRING_BYTES / 32;
    LOOKBACK_WORDS = LOOKBACK_RUNS + limits::STOP_SEQUENCE_TOKENS / 32;
    /// The threads that share a run of medium length. A long one has a workgroup.
    MEDIUM_RUN_PIECES = 16;

    /// Tokens in a page of history. A page also holds mirostat's μ after each.
    PAGE = budget::PAGE;
    PAGE_WORDS = 2 * PAGE;
    /// The counts follow a rewind of this many tokens, one for each thread. A longer one starts afresh.
    RECENT = THREADS;
    /// Shifts that a workgroup of `repeats` follows: a vector for each thread.
    REPEAT_SHIFTS = 4 * THREADS;
    /// The first words of `state`: the words of commands that have run, and the serial number of
    /// the latest work that has.
    STATE_CURSOR = 0;
    STATE_LATEST_SERIAL = 1;
    /// `scratch` starts with the serial number of the step that ran last. Its results follow, from the
    /// next 32-byte boundary.
    SCRATCH_RECEIPT = 0;
    SCRATCH_RESULTS = 8;

    /// Set in a status word when the row's logits were read.
    STATUS_READ_BIT = 1 << 10;
    /// Set when its token meets any stop, when that is a string, and when the token was forced.
    STATUS_STOPS_BIT = 1 << 11;
    STATUS_STRING_BIT = 1 << 12;
    STATUS_FORCED_BIT = 1 << 13;
    /// From here up: the bytes to trim if it met a string, and else those to hold back.
    STATUS_BYTES_SHIFT = 16;
    /// No logit has this key. In a `TileBest`, it says that the next one holds a forced token.
    KEY_FORCED = u32::MAX;
    /// A repeat's length that stands for a ban. It is above every true length.
    BANNED = u32::MAX;

    /// What `measure` totals over an interval: a stage's `Measure`.
    MEASURE_NOTHING = 0;
    MEASURE_MASS = 1;
    MEASURE_ENTROPY = 2;
    MEASURE_ENDS = 3;
    MEASURE_OFFSETS = 4;
    MEASURE_SQUARES = 5;

    /// A stage's `Select`.
    SELECT_COUNT = 0;
    SELECT_MASS = 1;
    SELECT_NEAREST = 2;

    /// Where `validate` finds a draw's drafts or parents.
    INPUT_NONE = 0;
    INPUT_IN_PLAN = 1;
    INPUT_IN_SOURCE = 2;
    INPUT_IN_IDS = 3;

    /// From the outer buffer to `scratch`, the other way, or from it to the buffer that is read back.
    COPY_IMPORT = 0;
    COPY_EXPORT = 1;
    COPY_FETCH = 2;
    /// To the outer buffer: the last token or the position of the sequence whose record is the inner word.
    COPY_LAST_TOKEN = 3;
    COPY_POSITION = 4;

    /// The first four have `count` words of data. All but this one are about the sequence at `address`.
    COMMAND_WRITE = 0;
    /// Fills its pages with `argument` tokens, and the μ after each generated one.
    COMMAND_HISTORY = 1;
    COMMAND_APPEND = 2;
    /// Appends its tokens, and makes the whole history the prompt.
    COMMAND_NEXT_TURN = 3;
    /// Returns to the position `argument`.
    COMMAND_REWIND = 4;
    /// Takes on the history of the sequence at `argument`, whose first `count` tokens it shares.
    COMMAND_FORK = 5;
}
