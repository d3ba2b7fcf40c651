//! The records of `scratch`, and the entries of `counts`.

use super::record::{Layout, Pair, Record, records};
use super::state::Thought;
use super::tasks::Real;

records! { SCRATCH_RECORDS:
    /// The ids that one row takes from the caller. Row 0 of a draw follows the history, and row
    /// i + 1 follows draft i.
    RowIds {
        row: u32,
        /// The draft with the row's index, and the earlier one that it follows, or `NONE`.
        draft: u32,
        parent: u32,
        scored: u32,
        /// Whether any id of the row's draw is out of range, and whether the row follows padding.
        is_invalid: u32,
        is_padded: u32,
        /// A bit for each draft that the row sees.
        ancestors: Pair,
        /// The word of the caller's `paths`.
        path: u32,
        /// In row 0: what the scan has learnt of the history, for `commit` to store.
        thought: Thought,
    }

    /// What one row drew. The host joins the rows of a draw into its outcome.
    RowResult {
        /// The token, or the index of a bad logit.
        value: u32,
        status: u32,
        mu: u32,
        position: u32,
    }

    /// The sequence as one row sees it. Later kernels read this, since a commit changes `state`.
    RowState {
        is_live: u32,
        position: u32,
        mu: u32,
        /// The number of adjusted tokens.
        adjusted: u32,
    }

    /// What the kernel `grammar` leaves for later ones. Row 0's checkpoint follows.
    Verdicts {
        /// A bit for each token that the grammar allows, and for each that finishes it.
        allowed: u32,
        finishing: u32,
        /// Where in `state` the scan is to keep the checkpoint.
        checkpoints: u32,
    }

    /// What one workgroup of the scan found.
    TileBest {
        first: Pair,
        /// The complement of the lowest index of a NaN or +inf, or 0.
        bad_mark: u32,
        /// The tile's rough mass, as an f32, in units of the weight of its first token.
        mass: u32,
    }

    /// What a stage asks of the next `measure` or `select`.
    Query {
        /// The tokens that match have this key or more, and are not this token.
        lowest_key: u32,
        excluded: u32,
        /// What nearness and squared deviations are about.
        centre: u32,
        /// The mass to select, and the rest of the interval's.
        amount: Pair,
        spare: Pair,
    }

    /// Where a radix select stands.
    Search {
        /// The answer lies in this range of an order. From its top down, `needed` is still to gather.
        low: Pair,
        high: Pair,
        needed: Pair,
        /// A bin is this many bits wide.
        shift: u32,
        /// The tokens in the range, or `NONE` before they are counted. Equally near ones may count as one.
        tokens: u32,
    }

    Bin {
        count: u32,
        amount: Pair,
    }

    /// The state of a chain: an interval of the rank order, and where its tokens are found.
    Interval {
        /// The `value` and the `status` of the row's result, as far as the scan can tell them.
        reading: Pair,
        first: Pair,
        /// No kept token is after this place.
        floor: Pair,
        /// The low word of the place of a token that was taken out, or `NONE`.
        excluded: u32,
        temperature: Real,
        rate: Real,
        /// The tokens are those of this list and, if `has_row` is not 0, the visible ones of the row.
        list: u32,
        listed: u32,
        has_row: u32,
        mu: u32,
        winner: Pair,
        query: Query,
    }

    /// What `measure` found in its part of an interval.
    Totals {
        count: u32,
        /// The mass, or the sum of offsets or of squares.
        sum: Pair,
        /// The sum of weight times distance. When ends are measured, `sum` and this hold those.
        moment: Pair,
    }

    ReportHead {
        logprob: u32,
        rank: u32,
        score: u32,
        is_argmax: u32,
        entropy: u32,
        listed: u32,
    }

    Listed {
        place: Pair,
        logprob: u32,
    }
}

records! { COUNT_RECORDS:
    /// A token that a sequence may adjust or ban. The biased tokens come first, in their order.
    /// Each field has an array of its own, since most readers need only some.
    Entry {
        /// Its high bits say which of the sequence's lists hold it.
        token: u32,
        /// The next entry of its bucket, or `NONE`.
        next: u32,
        /// Its occurrences in the penalties' window, and those that add to its frequency.
        seen: u32,
        counted: u32,
    }

    /// An entry's occurrences within the horizon of a decay, for one row.
    Occurrences {
        mass: Pair,
        oldest: u32,
        count: u32,
    }
}
