//! What the host uploads: each dispatch's header and tasks, and commands. Most fields are addresses.

use super::flags::Flags;
use super::record::{Layout, Record, records};
use crate::math::real;

impl From<real::Real> for Real {
    fn from(real::Real { mantissa, exponent, negative }: real::Real) -> Self {
        Self { mantissa, exponent, negative: negative.into() }
    }
}

records! { TASK_RECORDS:
    /// The software float of `math::real`.
    Real {
        mantissa: u32,
        exponent: i32,
        negative: u32,
    }

    /// The rows that the bound part of the logits holds.
    Window {
        first_row: u32,
        row_count: u32,
        /// The element at which the first of them starts, and the distance between them.
        start: u32,
        stride: u32,
    }

    /// Words of a buffer, at even distances.
    Strided {
        start: u32,
        stride: u32,
    }

    /// What a dispatch is told. Its tasks follow.
    Header {
        tasks: u32,
        vocab: u32,
        tiles: u32,
        /// The workgroups that `measure` gives each row.
        parts: u32,
        window: Window,
        /// Where each row's token goes in the caller's buffer. The start is `NONE` for nowhere.
        tokens: Strided,
    }

    /// One way of reading one row, and where kernels keep what they learn of it. A row has a second
    /// view if its raw report must not see its masks and penalties.
    View {
        flags: Flags,
        row: u32,
        /// The row's `RowIds`, `RowResult`, `RowState` and `Interval`.
        ids: u32,
        outcome: u32,
        row_state: u32,
        interval: u32,
        /// Where a kernel stores the interval. It differs only on the way to a report.
        next_interval: u32,
        /// A `TileBest` for each of the scan's workgroups, and their number.
        bests: u32,
        scanners: u32,
        /// A word for each block. The last two are `NONE` where the row needs none.
        maxima: u32,
        ceilings: u32,
        visible: u32,
        /// The places of the tokens that have an entry in the counts, after their adjustments.
        adjusted: u32,
        /// `Totals` for each workgroup of `measure`. A raw view has the masses of its tiles.
        totals: u32,
        seed_low: u32,
        seed_high: u32,
        /// The temperature before the first stage that runs on the device, and its rate.
        temperature: Real,
        rate: Real,
    }

    /// Where a sequence's running counts lie: a hash table of the tokens that it may adjust.
    Table {
        /// A bit for each token that has an entry. `NONE` if the sequence has no table.
        bits: u32,
        /// The first entry of each chain.
        buckets: u32,
        bucket_mask: u32,
        entries: u32,
        room: u32,
        /// The last `RECENT` tokens counted, by their index, since a rewind lets others overwrite them.
        recent: u32,
        /// For each row of a draw: the index after the last breaker string that spreads over tokens.
        spread_ends: u32,
        /// For each shift, how many of the history's last tokens equal those so much earlier.
        matches: u32,
    }

    /// Consecutive rows of one draw, for the kernels that read its history.
    CountTask {
        flags: Flags,
        sequence: u32,
        /// The `RowIds` of the draw's first row.
        ids: u32,
        /// The indices in the draw of the first of these rows, and of the last.
        first_row: u32,
        last_row: u32,
        table: Table,
        /// Counts that were made under another version are stale.
        version: u32,
        /// In `counts`, for each row and entry: the longest repeat that the token would extend, or
        /// `BANNED`. Under decay, a row's `Occurrences` follow. `NONE` if the sequence needs no marks.
        marks: u32,
        row_mark_words: u32,
    }

    /// A run of words in one of the `INPUT_` or `MASK_` places.
    Input {
        place: u32,
        start: u32,
    }

    /// The caller's words for a sequence's last token and its position, or `NONE`.
    Slot {
        token: u32,
        position: u32,
    }

    ScanTask {
        view: View,
        sequence: u32,
        /// The row's index in its draw.
        draw_row: u32,
        /// The bits of the sequence's allowed tokens and of its grammar's, or `NONE`.
        allowed: u32,
        grammar: u32,
        /// The step's mask, in one of the `MASK_` places.
        mask: Input,
        table: Table,
        marks: u32,
        /// For raw reports: two words for each tile's mass, or `NONE`. If `view` hides tokens, also
        /// where the `bests` and the `maxima` of the whole row go.
        raw_masses: u32,
        raw_bests: u32,
        raw_maxima: u32,
    }

    /// What it takes to find where one row stands in its grammar.
    AnswerTask {
        flags: Flags,
        sequence: u32,
        /// The `RowIds` of the draw's first row, and the row's index in the draw.
        ids: u32,
        draw_row: u32,
        has_tags: u32,
        automaton: u32,
        index: u32,
        text_offsets: u32,
        checkpoints: u32,
        tag_tokens: u32,
        tag_token_count: u32,
    }

    GrammarTask {
        answer: AnswerTask,
        allowed: u32,
        finishing: u32,
        verdicts: u32,
        lookback: u32,
    }

    /// One sequence in `draft_forced`, and the words of the caller's buffer to fill.
    ForcedTask {
        answer: AnswerTask,
        start: u32,
        count: u32,
    }

    /// The end of a chain, if it is min-p, top-p and min-p, each optional, with temperatures that the
    /// host knows in between. The kernel that draws applies it.
    Cuts {
        /// How far below the first logit min-p cuts, before top-p and after it. Negative for no cut.
        early_gap: Real,
        late_gap: Real,
        /// Top-p's share, as a key, or `NONE`.
        share: u32,
        /// Bits of distance for each unit of logit, at top-p and at the draw. The last is 0 if only
        /// the device knows it.
        share_rate: Real,
        rate: Real,
    }

    /// One row in a kernel that starts its chain, draws its token, or both.
    DrawTask {
        view: View,
        sequence: u32,
        draw_row: u32,
        /// The row's index in the step, and the word that takes its draw's last token.
        step_row: u32,
        last_token: u32,
        slot: Slot,
        /// The k of a leading top-k, and the list that takes its tokens.
        k: u32,
        list: u32,
        /// The temperature that goes with the cuts' rate.
        temperature: Real,
        cuts: Cuts,
    }

    /// One call of a stage's rule.
    RuleCall {
        /// The number of earlier calls for this stage.
        index: u32,
        /// The stage's values in the order of `Stage`: keys of f32s, or a count.
        value: u32,
        second_value: u32,
        third_value: u32,
        /// Which of the chain's coins the stage may toss.
        coin: u32,
    }

    /// One row in `measure` or a stage's kernel.
    PassTask {
        view: View,
        /// What to measure. For a stage, what was last measured.
        job: u32,
        call: RuleCall,
    }

    SelectTask {
        view: View,
        job: u32,
        /// The tokens to keep, if the job is to count.
        count: u32,
        /// The workgroups of a shared pass, and where the one before this dispatch left its `Search`
        /// and its `Bin`s, or `NONE`. The dispatch makes a shared pass unless `later` is `NONE`.
        parts: u32,
        earlier: u32,
        later: u32,
    }

    ReportTask {
        view: View,
        /// The `ReportHead`, and the list of `top` `Listed` tokens or of a word for each token.
        head: u32,
        list: u32,
        top: u32,
        /// An `Interval` that ends with the last token to list, or `NONE` to list all or none.
        first_tokens: u32,
        /// The token to score.
        token: u32,
    }

    /// One draw in `validate`. The host's drafts and parents follow the tasks.
    ValidateTask {
        flags: Flags,
        ids: u32,
        rows: u32,
        drafts: Input,
        parents: Input,
    }

    /// One sequence in the n-gram drafter's kernels.
    NgramTask {
        sequence: u32,
        /// A word for each page that its history may fill: the best match that ends there.
        bests: u32,
        pages: u32,
        /// The lengths to match.
        least: u32,
        greatest: u32,
        /// The words of the caller's buffer to fill.
        start: u32,
        count: u32,
    }

    /// One draw in `commit`.
    CommitTask {
        flags: Flags,
        sequence: u32,
        /// The index in the step, the `RowIds` and the `RowResult` of its first row.
        step_row: u32,
        ids: u32,
        outcome: u32,
        rows: u32,
        /// The word that takes its last token.
        last_token: u32,
        slot: Slot,
    }

    /// The words that `resize` copies, and its threads.
    ResizeTask {
        count: u32,
        threads: u32,
        is_state: u32,
    }

    /// A sequence to copy out, where to, and the pages that there is room for.
    SaveTask {
        sequence: u32,
        start: u32,
        pages: u32,
    }

    /// A drafting sequence, and its target in another sampler's state.
    FollowTask {
        sequence: u32,
        followed: u32,
        /// The serial number of that sampler's last work before this. Later work must not have run.
        followed_serial: u32,
        /// Stays the same while the target does and its history only grows.
        stamp: u32,
    }

    /// A run of words to copy between `scratch` and another buffer.
    CopyTask {
        direction: u32,
        outer: Strided,
        inner: Strided,
        count: u32,
        /// For `COPY_IF_DRAWN`: the `RowResult` of the first row.
        results: u32,
    }

    /// Commands for one dispatch to run.
    ApplyTask {
        first_word: u32,
        length: u32,
        /// The words of all commands before these, modulo 2^32.
        start: u32,
    }

    /// A host change to `state`. Its kind says what the other fields mean.
    Command {
        kind: u32,
        address: u32,
        argument: u32,
        count: u32,
    }
}
