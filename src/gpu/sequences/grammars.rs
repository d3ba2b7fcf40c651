//! The grammars on the device, and what the host knows of their sequences' answers.

use std::collections::BTreeMap;
use std::mem::offset_of;
use std::ops::Range;

use super::commands::Commands;
use super::ranges::FreeRanges;
use super::{DeviceSequence, Sequences};
use crate::api::{Config, Result, Sequence, check_limit, limits};
use crate::gpu::abi::{
    AnswerTask, CHECKPOINT_TOKENS, CHECKPOINTS, COMMAND_COPY, Checkpoint, Record,
    STACKED_CHECKPOINT_WORDS, SequenceRecord,
};
use crate::params::{GRAMMAR_STATE_WORDS, Grammar, Settings};
use crate::text::answer::{Checkpoints, Rules};
use crate::text::index::TokenIndex;

const PARSED: u32 = (offset_of!(SequenceRecord, parsed) / 4) as u32;
const RING_WORDS: u32 = CHECKPOINTS * STACKED_CHECKPOINT_WORDS;

#[derive(Debug, Default)]
pub(crate) struct Grammars {
    /// Where each lies in `state`, and the sequences that have it.
    placed: BTreeMap<Grammar, (Range<u32>, u32)>,
    /// Where the index of the tokens lies, from the first grammar on.
    index: Option<u32>,
}

impl Grammars {
    /// The words that `take` would send.
    pub fn missing_words(&self, settings: &Settings) -> usize {
        let missing =
            settings.grammar.as_ref().filter(|grammar| !self.placed.contains_key(grammar));
        missing.map_or(0, |grammar| grammar.words() as usize)
    }

    /// Sends the grammar of these settings, unless it is there. `None` if there is no room.
    pub fn take(
        &mut self,
        settings: &Settings,
        config: &Config,
        free: &mut FreeRanges,
        commands: &mut Commands,
    ) -> Option<()> {
        let Some(Rules { grammar, text, vocab, .. }) = Rules::of(settings, config) else {
            return Some(());
        };
        let mut send = |words: &[u32]| {
            free.take(words.len() as u32).inspect(|place| commands.write(place.start, words))
        };
        if self.index.is_none() {
            self.index = Some(send(&TokenIndex::new(text, vocab).words)?.start);
        }
        match self.placed.get_mut(grammar) {
            Some((_, users)) => *users += 1,
            None => drop(self.placed.insert(grammar.clone(), (send(grammar.automaton().0)?, 1))),
        }
        Some(())
    }

    pub fn give_back(&mut self, settings: &Settings, free: &mut FreeRanges) {
        match settings.grammar.as_ref().and_then(|grammar| self.placed.remove_entry(grammar)) {
            Some((_, (place, 1))) => free.give_back(place),
            Some((grammar, (place, users))) => _ = self.placed.insert(grammar, (place, users - 1)),
            None => {}
        }
    }
}

/// As much of a history as the host has given or read back, for a sequence with a grammar. It lets the host
/// refuse tokens, and spare the device a long walk.
#[derive(Clone, Debug)]
pub(crate) struct KnownHistory {
    pub tokens: Vec<u32>,
    pub checkpoints: Checkpoints,
}

impl KnownHistory {
    pub fn truncate(&mut self, length: u32) {
        self.tokens.truncate(length as usize);
        self.checkpoints.retreat(length as usize);
    }
}

impl DeviceSequence {
    /// Its lists end with its checkpoints, and the special tokens that its tags name.
    fn checkpoints(&self) -> u32 {
        self.lists.end - GRAMMAR_STATE_WORDS
    }

    /// Refuses a walk that would hold up a step for long, and that lavapipe would cut short.
    pub(super) fn check_walk(settings: &Settings, tokens: u32) -> Result<()> {
        let tokens = settings.grammar.as_ref().map_or(0, |_| tokens as usize);
        check_limit(
            "tokens under a grammar that the host has not seen",
            tokens,
            limits::UNSEEN_TOKENS,
        )
    }

    /// The most generated tokens before this position that the host does not know.
    pub(super) fn unseen_before(&self, position: u32) -> u32 {
        let known =
            self.known.as_ref().map_or(self.least_prompt, |known| known.tokens.len() as u32);
        self.length.bound.min(self.prompt.saturating_add(position)).saturating_sub(known)
    }

    /// `None` unless the host knows all of it.
    pub(super) fn whole_history(&mut self) -> Option<&mut KnownHistory> {
        self.known.as_mut().filter(|known| {
            self.length.is_exact && known.tokens.len() == self.length.bound as usize
        })
    }

    /// Gives the device a checkpoint at the end of what the host knows, in place of its own.
    pub(super) fn send_checkpoint(&mut self, config: &Config, commands: &mut Commands) {
        let Some((known, rules)) = self.known.as_mut().zip(Rules::of(&self.settings, config))
        else {
            return;
        };
        if known.tokens.len() < (self.prompt + CHECKPOINT_TOKENS) as usize {
            return;
        }
        let latest = known.checkpoints.update(rules, &known.tokens, self.prompt as usize);
        let (seen, cursor) = (latest.seen as u32, &latest.cursor);
        let head = Checkpoint {
            seen,
            index: latest.index as u32,
            is_thinking: latest.is_thinking.into(),
            has_text: latest.has_text.into(),
            row: cursor.row,
            count: cursor.count,
            spaces: cursor.spaces,
            depth: cursor.frames.len() as u32,
        };
        let mut words = [head.words(), cursor.frames.as_flattened()].concat();
        words.resize(RING_WORDS as usize, 0);
        words.rotate_right(
            (seen / CHECKPOINT_TOKENS % CHECKPOINTS * STACKED_CHECKPOINT_WORDS) as usize,
        );
        commands.write(self.checkpoints(), &words);
        commands.write(self.record + PARSED, &[seen]);
    }
}

/// The last of the lists of a sequence that has a grammar.
pub(super) fn grammar_state(settings: &Settings) -> impl Iterator<Item = u32> {
    let ring = std::iter::repeat_n(0, RING_WORDS as usize);
    let words = ring.chain(settings.tag_tokens.0.iter().copied()).chain(std::iter::repeat(0));
    words.take(settings.grammar.as_ref().map_or(0, |_| GRAMMAR_STATE_WORDS as usize))
}

impl Sequences {
    /// For a row that follows the history itself. `None` without a grammar.
    #[inline]
    pub fn answer_task(&self, live: &DeviceSequence) -> Option<AnswerTask> {
        let grammar = live.settings.grammar.as_ref()?;
        Some(AnswerTask {
            flags: live.route.flags,
            sequence: live.record,
            has_tags: grammar.has_tags().into(),
            automaton: self.grammars.placed.get(grammar)?.0.start,
            index: self.grammars.index?,
            text_offsets: self.memory.text,
            checkpoints: live.checkpoints(),
            tag_tokens: live.checkpoints() + RING_WORDS,
            tag_token_count: live.settings.tag_tokens.0.len() as u32,
            ..AnswerTask::default()
        })
    }

    /// Gives a fork what is known of its parent's answer.
    pub(super) fn inherit_answer(&mut self, child: Sequence, parent: Sequence) -> Result<()> {
        let parent = self.slots.get(parent)?;
        if parent.settings.grammar.is_some() {
            let (known, record, checkpoints) =
                (parent.known.clone(), parent.record, parent.checkpoints());
            let child = self.slots.get_mut(child)?;
            child.known = known;
            self.commands.push(
                COMMAND_COPY,
                child.checkpoints(),
                [checkpoints, RING_WORDS],
                RING_WORDS,
            );
            self.commands.push(COMMAND_COPY, child.record + PARSED, [record + PARSED, 1], 1);
        }
        Ok(())
    }
}
