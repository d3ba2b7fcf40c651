//! The tokens in a sequence's penalty window, kept up to date as they enter and leave it.

use core::ops::Range;

use hashbrown::HashTable;

use crate::math::penalty::Penalties;
use crate::params::Settings;
use crate::snapshot::history::History;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Entry {
    pub token: u32,
    /// Its occurrences in the window, never 0, and those that add to its frequency.
    seen: u32,
    pub counted: u32,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Counts {
    pub entries: HashTable<Entry>,
    /// The part of the history that they describe, and the index from which its tokens are counted.
    window: Range<usize>,
    counted_from: usize,
}

impl Counts {
    /// Moves the window to where the settings put it.
    pub fn update(&mut self, settings: &Settings, history: &History) {
        let (tokens, end) = (&history.tokens, history.tokens.len());
        let start = settings.penalty_window.map_or(0, |window| end.saturating_sub(window as usize));
        let counted_from = if settings.penalize_prompt { 0 } else { history.prompt_len() };
        let is_off = settings.penalties() == Penalties::NONE;
        if is_off || counted_from != self.counted_from || start >= self.window.end {
            self.entries.clear();
            (self.window, self.counted_from) = (start..start, counted_from);
        }
        if !is_off {
            let old = core::mem::replace(&mut self.window, start..end);
            (start..old.start).chain(old.end..end).for_each(|index| self.enter(tokens, index));
            (old.start..start).for_each(|index| self.leave(tokens, index));
        }
    }

    /// Takes out the tokens from `length` on, which the history is about to lose.
    pub fn retreat(&mut self, tokens: &[u32], length: usize) {
        let Range { start, end } = self.window;
        (start.max(length)..end).for_each(|index| self.leave(tokens, index));
        self.window = start.min(length)..end.min(length);
    }

    fn enter(&mut self, tokens: &[u32], index: usize) {
        let token = tokens[index];
        let found = self.entries.entry(
            hash(token),
            |entry| entry.token == token,
            |entry| hash(entry.token),
        );
        let entry = found.or_insert(Entry { token, seen: 0, counted: 0 }).into_mut();
        entry.seen += 1;
        entry.counted += u32::from(index >= self.counted_from);
    }

    fn leave(&mut self, tokens: &[u32], index: usize) {
        let token = tokens[index];
        let Ok(mut found) = self.entries.find_entry(hash(token), |entry| entry.token == token)
        else {
            return;
        };
        let entry = found.get_mut();
        entry.seen -= 1;
        entry.counted -= u32::from(index >= self.counted_from);
        if entry.seen == 0 {
            found.remove();
        }
    }
}

/// Multiplies by the golden ratio. The table reads the low bits, so the best mixed go there.
fn hash(token: u32) -> u64 {
    u64::from(token).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(u32::BITS)
}
