//! Where a sequence's answer stands in its grammar. `shaders/shared/answer.wesl` is the twin.

use alloc::vec::Vec;

use tokdraw_grammar::automaton::{Automaton, Cursor, DEAD, FINISHED};

use super::thought::Thought;
use crate::api::{Config, Error, Result, TokenText};
use crate::params::{Grammar, Settings};

/// A checkpoint is kept for each so many tokens, so that a rewind walks few again.
pub(crate) const CHECKPOINT_TOKENS: usize = 32;

/// All that decides which tokens a grammar allows.
#[derive(Clone, Copy)]
pub(crate) struct Rules<'a> {
    pub grammar: &'a Grammar,
    pub settings: &'a Settings,
    pub text: &'a TokenText,
    pub vocab: u32,
}

impl<'a> Rules<'a> {
    pub fn of(settings: &'a Settings, config: &'a Config) -> Option<Self> {
        Some(Self {
            grammar: settings.grammar.as_ref()?,
            settings,
            text: config.text.as_ref()?,
            vocab: config.vocab,
        })
    }

    /// A special token has its name if a tag names it, but only outside JSON.
    fn text_at(self, cursor: &Cursor, token: u32) -> &'a [u8] {
        let has_name = || !cursor.is_nested() && self.settings.tag_tokens.0.contains(&token);
        if !self.text.is_special(token) || has_name() { self.text.get(token) } else { &[] }
    }
}

/// A history, read up to `index`.
#[derive(Clone, Debug, Default)]
pub(crate) struct Checkpoint {
    /// The length of the history when it was made. The tokens after `index` may have ruled out a marker.
    pub seen: usize,
    pub index: usize,
    pub is_thinking: bool,
    pub has_text: bool,
    pub cursor: Cursor,
}

impl Checkpoint {
    fn at_prompt(rules: Rules, prompt: &[u32]) -> Self {
        let mut thought = Thought::default();
        thought.update(rules.settings, prompt, prompt.len());
        let (is_thinking, cursor) =
            (thought.open_from().is_some(), rules.grammar.automaton().start());
        Self { index: prompt.len(), is_thinking, cursor, ..Self::default() }
    }

    /// Reads on to the end, or if it `settles`, until the rest could be the beginning of a marker.
    /// Returns the token that would go on with the start of a thought, if the answer is empty there.
    fn read(&mut self, rules: Rules, tokens: &[u32], settles: bool) -> Option<u32> {
        const START: usize = 0;
        const END: usize = 1;
        let mut awaited = None;
        loop {
            let rest = &tokens[self.index..];
            let all = rules.settings.thinking.iter().flat_map(|thinking| thinking.all_markers());
            let mut markers = all.take(if self.is_thinking { usize::MAX } else { 1 });
            let begun = markers
                .clone()
                .find(|marker| marker.len() > rest.len() && marker.starts_with(rest));
            if !self.is_thinking && !self.has_text {
                awaited = awaited.or(begun.map(|start| start[rest.len()]));
            }
            if rest.is_empty() || (settles && begun.is_some()) {
                return awaited;
            }
            let whole = markers.by_ref().enumerate().find(|(_, marker)| rest.starts_with(marker));
            self.is_thinking = whole.map_or(self.is_thinking, |(which, _)| which == START);
            // Another end is part of the answer.
            if let Some((START | END, marker)) = whole {
                self.index += marker.len();
                continue;
            }
            if !self.is_thinking {
                let text = rules.text_at(&self.cursor, rest[0]);
                self.has_text |= !text.is_empty();
                rules.grammar.automaton().take(&mut self.cursor, text);
            }
            self.index += 1;
        }
    }
}

/// In the order of the history.
#[derive(Clone, Debug, Default)]
pub(crate) struct Checkpoints(Vec<Checkpoint>);

impl Checkpoints {
    /// Forgets the tokens from `length` on.
    pub fn retreat(&mut self, length: usize) {
        self.0.truncate(self.0.partition_point(|it| it.seen <= length));
    }

    /// Reads the tokens that are new, and returns the latest.
    pub fn update(&mut self, rules: Rules, tokens: &[u32], prompt: usize) -> &Checkpoint {
        let mut latest = self
            .0
            .last()
            .cloned()
            .unwrap_or_else(|| Checkpoint::at_prompt(rules, &tokens[..prompt]));
        latest.read(rules, tokens, true);
        latest.seen = tokens.len();
        self.0
            .pop_if(|earlier| earlier.seen / CHECKPOINT_TOKENS == latest.seen / CHECKPOINT_TOKENS);
        self.0.push(latest);
        &self.0[self.0.len() - 1]
    }

    pub fn standing<'a>(
        &mut self,
        rules: Rules<'a>,
        tokens: &[u32],
        prompt: usize,
    ) -> Standing<'a> {
        let mut end = self.update(rules, tokens, prompt).clone();
        let awaited = end.read(rules, tokens, false);
        Standing { rules, cursor: end.cursor, is_thinking: end.is_thinking, awaited }
    }

    /// The latest alone, for a caller that only looks.
    pub fn latest(&self) -> Self {
        Self(Vec::from_iter(self.0.last().cloned()))
    }

    /// Refuses tokens with which a history would leave the language. It is left as it was.
    pub fn check_appended(
        &mut self,
        rules: Rules,
        history: &mut Vec<u32>,
        prompt: usize,
        tokens: &[u32],
    ) -> Result<()> {
        let length = self.update(rules, history, prompt).seen;
        history.extend(tokens);
        let verdict = self.check(rules, history, prompt);
        history.truncate(length);
        verdict
    }

    /// Refuses a history that has left the language.
    pub fn check(&self, rules: Rules, tokens: &[u32], prompt: usize) -> Result<()> {
        let standing = self.latest().standing(rules, tokens, prompt);
        if standing.cursor.row == DEAD && standing.awaited.is_none() {
            return Err(Error::invalid("generated", "these tokens leave the grammar"));
        }
        Ok(())
    }
}

/// What may come next.
pub struct Standing<'a> {
    pub(crate) rules: Rules<'a>,
    pub(crate) cursor: Cursor,
    pub(crate) is_thinking: bool,
    /// The token that would go on with the start of a thought.
    pub(crate) awaited: Option<u32>,
}

impl Standing<'_> {
    pub(crate) fn automaton(&self) -> Automaton<'_> {
        self.rules.grammar.automaton()
    }

    /// Whether tokens without text are allowed: under tags, outside one.
    pub(crate) fn allows_silence(&self) -> bool {
        self.rules.grammar.has_tags() && self.automaton().accepts(self.cursor.row)
    }

    /// The contract's table, for one token.
    pub(crate) fn allows(&self, token: u32) -> bool {
        if self.rules.settings.stop_tokens.binary_search(&token).is_ok() {
            return !self.is_thinking && self.automaton().accepts(self.cursor.row);
        }
        let by_its_text =
            || self.row_after(token).map_or_else(|| self.allows_silence(), |row| row != DEAD);
        self.is_thinking || self.awaited == Some(token) || by_its_text()
    }

    /// A token that is special or has no text may be forced anywhere, unless it stops.
    pub(crate) fn allows_forced(&self, token: u32) -> bool {
        let Rules { text, settings, .. } = self.rules;
        let is_silent = text.is_special(token) || text.get(token).is_empty();
        self.allows(token) || (is_silent && settings.stop_tokens.binary_search(&token).is_err())
    }

    /// Whether the token completes an answer that no byte could follow.
    pub(crate) fn is_finished_by(&self, token: u32) -> bool {
        !self.is_thinking && self.row_after(token) == Some(FINISHED)
    }

    /// The only bytes that can come next, up to so many.
    pub(crate) fn forced_text(&self, most: usize) -> Vec<u8> {
        let (mut cursor, automaton) = (self.cursor.clone(), self.automaton());
        let next =
            || automaton.forced(cursor.row).inspect(|&byte| automaton.take(&mut cursor, &[byte]));
        core::iter::from_fn(next)
            .take(if self.is_thinking || self.awaited.is_some() { 0 } else { most })
            .collect()
    }

    /// `None` for a token without text.
    fn row_after(&self, token: u32) -> Option<u32> {
        let text = self.rules.text_at(&self.cursor, token);
        (!text.is_empty()).then(|| self.automaton().walk(&self.cursor, text).row)
    }
}
