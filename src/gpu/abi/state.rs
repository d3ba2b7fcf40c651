//! The records of `state`.

use super::record::{Layout, Pair, Record, records};
use super::tasks::Real;

records! { STATE_RECORDS:
    /// Where a sequence stands. A fork takes all but the last word from its parent.
    Progress {
        status: u32,
        length: u32,
        /// Mirostat's μ after the last token.
        mu: u32,
        prompt: u32,
        /// The tokens that its pages hold, or `max_history` if that is less.
        capacity: u32,
    }

    /// What a sequence's table of counts describes.
    Counted {
        version: u32,
        /// The tokens of history that it covers, and those of them that no rewind has taken since.
        length: u32,
        intact: u32,
        /// The tokens that the latest update found intact, and those that it took back out.
        kept: u32,
        removed: u32,
        /// The index from which the table's `recent` tokens are those of the history.
        recent_start: u32,
        entries: u32,
        /// The index after the history's last DRY breaker, and a bit for each draft that is one.
        breaker_end: u32,
        draft_breakers: Pair,
    }

    /// How many of a drafting sequence's generated tokens are its target's, under this stamp.
    Following {
        stamp: u32,
        position: u32,
    }

    /// Where the latest thought starts and closes, among so many tokens.
    Thought {
        searched: u32,
        /// The index after its start, or 0.
        after_start: u32,
        /// Twice the index after what closed it, plus 1 if that is one of the other ends. 0 if nothing has.
        close: u32,
    }

    /// `text::answer::Checkpoint`. Its frames follow. One that has seen nothing is not there.
    Checkpoint {
        seen: u32,
        index: u32,
        is_thinking: u32,
        has_text: u32,
        row: u32,
        count: u32,
        spaces: u32,
        depth: u32,
    }

    List {
        start: u32,
        count: u32,
    }

    /// Runs of tokens, after the offset of each and of their end. The long ones come first, and then
    /// those of medium length.
    Runs {
        start: u32,
        count: u32,
        long: u32,
        medium: u32,
    }

    Penalties {
        repetition: Real,
        /// `(2^63 − 2^32) / repetition.mantissa`, rounded down.
        reciprocal: u32,
        frequency: Real,
        presence: u32,
    }

    /// `math::decay::Decay`. The horizon is 0 for none.
    Decay {
        rate: Real,
        horizon: u32,
        of_presence: u32,
    }

    /// The parameters that concern the history. Real values are keys. A bias is a token and a key.
    Program {
        min_tokens: u32,
        max_tokens: u32,
        starting_mu: u32,
        stop_tokens: List,
        stop_sequences: Runs,
        bad_words: Runs,
        biases: List,
        penalties: Penalties,
        /// How far back the penalties look, how far DRY or the n-gram ban does, and DRY alone.
        penalty_window: u32,
        match_window: u32,
        dry_window: u32,
        penalize_prompt: u32,
        /// Whether no penalty concerns the prompt, whose tokens then need no entries.
        spares_prompt: u32,
        ngram: u32,
        /// `NONE` without DRY.
        dry_allowed: u32,
        dry_amounts: u32,
        /// A bit for each token, or `NONE`.
        breakers: u32,
        /// No longer repeat differs from one of this length.
        longest_match: u32,
        decay: Decay,
        suppressed_first: List,
        /// Pairs of a position and a token.
        forced: List,
        suppressed_at: u32,
        /// A thought's start, its end and its other ends, in this order.
        markers: Runs,
        /// Its closing and then its end, and whether it has a closing.
        thought_ending: List,
        has_closing: u32,
        thought_budget: u32,
        pause_tokens: List,
        /// The shortest pattern whose copies end the sequence, the number of sizes from it, and the copies.
        shortest_pattern: u32,
        pattern_sizes: u32,
        pattern_copies: u32,
        /// The bytes of the breaker strings that count across tokens, a word each.
        spread_breakers: Runs,
        /// For each byte of the stop strings, the four that end with it, and after all those its facts.
        letters: List,
        /// The index of each string's last.
        last_letters: List,
        longest_string: u32,
        /// The byte of `state` at which each token's text starts, and the last one's ends. `NONE` without.
        text_offsets: u32,
        /// `TEXT_IS_SPECIAL` if special tokens have no text, or else 0.
        hidden_text: u32,
    }

    /// The table of its history's pages follows.
    SequenceRecord {
        progress: Progress,
        counted: Counted,
        following: Following,
        thought: Thought,
        /// The tokens that no rewind has taken since its latest checkpoint.
        parsed: u32,
        program: Program,
    }
}
