//! Sizes, flags and codes.

use tokdraw_grammar::automaton;

use super::record::Record;
use super::state::Checkpoint;
use crate::api::limits;
use crate::budget;
use crate::math::noise::BLOCK;
use crate::text::{answer, index};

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
    /// Blocks that a sweep opens at once. `gather` opens half as many, and `top_k` a quarter.
    OPEN_BLOCKS = 4 * THREADS;
    /// Tokens that the draw scores at once.
    QUEUE = 2 * THREADS;
    /// Places of a list whose keys lie together.
    LIST_RUN = 32;
    /// Tokens that the top-k kernel can sort: one for each thread.
    SHORTLIST = THREADS;
    /// The largest k of that kernel, which gives each kept token two threads.
    SHORT_K = THREADS / 2;
    /// Tokens that `gather` holds to find the k-th among them: a quad for each thread.
    MOST_BORDERLINE = 4 * THREADS;
    /// A draw's drafts fit the bits of a pair of words.
    MOST_DRAFTS = limits::DRAFTS;
    /// The longest run that the n-gram drafter matches.
    LONGEST_NGRAM = limits::DRAFTER_NGRAM;
    /// A stop string spans no more tokens than it may have bytes, even if some are empty.
    STRING_BYTES = limits::STRING_BYTES;
    /// The facts of a stop string's letter: the index of its string, this if it is the last, and above
    /// that its number from 1.
    LETTER_IS_LAST = 1 << 8;
    LETTER_NUMBER_SHIFT = 9;
    /// The bits that hold the index of a stop string.
    STRING_INDEX_BITS = limits::STRINGS.ilog2();
    /// Set in the offset of a special token's text.
    TEXT_IS_SPECIAL = 1 << 31;
    /// A thought's start, its end and its other ends.
    MOST_MARKERS = 2 + limits::OTHER_ENDS;
    CHARACTER_WAIT = crate::text::CHARACTER_WAIT as u32;
    SPREAD_BREAKER_BYTES = limits::SPREAD_BREAKER_BYTES;
    /// What a history has begun. First comes a bit for each letter, and then one for each stop sequence.
    LOOKBACK_RUNS = limits::STOP_STRING_BYTES / 32;
    /// The bytes of text that it holds back.
    LOOKBACK_HELD = LOOKBACK_RUNS + limits::STOP_SEQUENCE_TOKENS / 32;
    /// Whether a thought is open, and the token that would complete each marker, or `NONE`.
    LOOKBACK_IS_THINKING = LOOKBACK_HELD + 1;
    LOOKBACK_MARKERS = LOOKBACK_IS_THINKING + 1;
    /// Under a grammar: the address of the row's `Verdicts`.
    LOOKBACK_VERDICTS = LOOKBACK_MARKERS + MOST_MARKERS;
    /// Last comes the token that would complete a repetition, or `NONE`, for each size of pattern.
    LOOKBACK_PATTERNS = LOOKBACK_VERDICTS + 1;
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
    /// Two bits from here say what its token meets. The highest counts.
    STATUS_MEETS_SHIFT = 11;
    MEETS_PAUSE = 1;
    MEETS_REPETITION = 2;
    MEETS_STOP = 3;
    /// From here up: the index of the string that it met and then the bytes to trim, or else the bytes
    /// to hold back.
    STATUS_BYTES_SHIFT = 14;
    /// Set in an `Interval`'s reading, and in no result, when the token is forced.
    STATUS_FORCED_BIT = 1 << STATUS_BYTES_SHIFT;
    /// No logit has this key. In a `TileBest`, it says that the next one holds a forced token.
    KEY_FORCED = u32::MAX;
    /// Nor this one, which says that the grammar refuses that token.
    KEY_BLOCKED = KEY_FORCED - 1;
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

    /// Where the scan finds a step's mask.
    MASK_NONE = 0;
    MASK_IN_PLAN = 1;
    MASK_IN_ARRAY = 2;
    MASK_IN_SCRATCH = 3;
    /// The address of a slot's word has the index of its output binding from this bit up.
    OUTPUT_SHIFT = 30;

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
    /// An export of a word for each row, or of 0 if the row drew nothing.
    COPY_IF_DRAWN = 5;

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
    COMMAND_RESUME = 6;
    /// Copies `count` words from the address `argument`.
    COMMAND_COPY = 7;

    /// A sequence keeps so many checkpoints of its grammar, each for another run of tokens.
    CHECKPOINTS = 4;
    CHECKPOINT_TOKENS = answer::CHECKPOINT_TOKENS as u32;
    /// A `Checkpoint`, and two words for each array, object or string that can be open.
    STACKED_CHECKPOINT_WORDS = Checkpoint::WORDS + 2 * (tokdraw_grammar::DEPTH + 1);
    FORCED_BYTES = limits::FORCED_BYTES;
    /// See `text::index`.
    INDEX_PART_TOKENS = index::PART_TOKENS;
    INDEX_BLANKS = index::BLANKS;
    INDEX_SILENT_PLANE = index::SILENT_PLANE;
    INDEX_PLAIN_PLANE = index::PLAIN_PLANE;
    INDEX_LENGTH_PLANES = index::LENGTH_PLANES;
    INDEX_LENGTH_BITS = index::LENGTH_BITS;
    INDEX_OPENINGS = index::OPENINGS;
    INDEX_ENTRIES = index::ENTRIES;
    INDEX_PART_WORDS = index::PART_WORDS;
    /// See `tokdraw_grammar::automaton`.
    ROW_ACCEPTS = automaton::ACCEPTS;
    ROW_FORCES = automaton::FORCES;
    ROW_ROOM = automaton::ROW_ROOM;
    ROW_RUNS = automaton::ROW_RUNS;
    ROW_ACTIONS = automaton::ROW_ACTIONS;
    ROW_DEAD = automaton::DEAD;
    ROW_FINISHED = automaton::FINISHED;
    LINK_START = automaton::START;
    LINK_BRANCH = automaton::BRANCH;
    BRANCH_BY_DEPTH = automaton::BY_DEPTH;
    OPERATION_SHIFT = automaton::OPERATION_SHIFT;
    OPERATION_COUNT = automaton::COUNT;
    OPERATION_SPACE = automaton::SPACE;
    OPERATION_CALL = automaton::CALL;
    OPERATION_RETURN = automaton::RETURN;
    MOST_SPACES = tokdraw_grammar::SPACES;
    TOKEN_DEPTH = tokdraw_grammar::TOKEN_DEPTH;
}

const _: () = assert!(crate::math::raw_mass::TILE_TOKENS == TILE);
const _: () = assert!(index::PART_TOKENS == 2 * TILE && TOKEN_DEPTH == 8);
const _: () = assert!(
    CHECKPOINTS * STACKED_CHECKPOINT_WORDS + limits::TAG_TOKENS
        <= crate::params::GRAMMAR_STATE_WORDS
);
