//! The calls that make histories longer and shorter.

use std::mem::offset_of;

use super::commands::Commands;
use super::grammars::KnownHistory;
use super::length::LengthBound;
use super::{DeviceSequence, Sequences, THOUGHT};
use crate::api::{Config, Origin, Result, Sequence, Status};
use crate::budget::{Needs, Promise};
use crate::gpu::abi::{
    CHECKPOINT_TOKENS, COMMAND_APPEND, COMMAND_NEXT_TURN, COMMAND_RESUME, COMMAND_REWIND,
    FollowTask, NONE, PAGE, PAGE_WORDS, Progress, Record, SequenceRecord, Thought,
};
use crate::snapshot::history::{check_history, check_length};
use crate::text::answer::Rules;

/// Where a sequence stood after a step that was read back. `offered` tells which step.
#[derive(Debug)]
pub(crate) struct SeenPosition {
    pub origin: Origin,
    pub offered: u64,
    pub position: u32,
    pub status: Status,
}

impl DeviceSequence {
    /// Tells the device of the pages that it has gained or lost.
    #[inline]
    pub(super) fn send_pages(&mut self, commands: &mut Commands, max_history: u32) {
        let (pages, sent) = (&self.claim.pages, self.pages_sent);
        if pages.len() as u32 == sent {
            return;
        }
        let addresses = Vec::from_iter(pages.iter().skip(sent as usize).map(|it| it * PAGE_WORDS));
        commands.write(self.record + SequenceRecord::WORDS + sent, &addresses);
        self.pages_sent = pages.len() as u32;
        let capacity = self.record + offset_of!(Progress, capacity) as u32 / 4;
        commands.write(capacity, &[max_history.min(self.pages_sent * PAGE)]);
    }
}

impl Sequences {
    pub fn promise(&mut self, sequence: Sequence, promise: Promise) -> Result<()> {
        let live = self.slots.get_mut(sequence)?;
        if let Promise::Position(position) = promise {
            let length = (live.prompt as usize).saturating_add(position as usize);
            check_length(length, self.config.max_history)?;
        }
        let needs = Needs { settings: &live.settings, promise, prompt: live.prompt, length: 0 };
        self.budget.fit(&mut live.claim, needs)?;
        self.trim(sequence)
    }

    pub fn append(&mut self, sequence: Sequence, tokens: &[u32]) -> Result<()> {
        let (&Config { vocab, max_history, .. }, count) = (&self.config, tokens.len() as u32);
        let live = self.slots.get_mut(sequence)?;
        check_history("generated", live.prompt as usize, tokens, vocab, max_history)?;
        self.commands.check_room(tokens.len())?;
        let LengthBound { bound, is_exact, .. } = live.length;
        // Tokens that are sure not to fit end the sequence, and need no pages.
        live.length.has_ended |= is_exact && bound + count > max_history;
        let (settings, prompt) = (live.settings.clone(), live.prompt as usize);
        let rules =
            Rules::of(&settings, &self.config).filter(|_| count > 0 && !live.length.has_ended);
        if let Some((rules, known)) = rules.zip(live.whole_history()) {
            known.checkpoints.check_appended(rules, &mut known.tokens, prompt, tokens)?;
        } else {
            DeviceSequence::check_walk(&settings, count)?;
        }
        let bound = live.length.after(count, max_history);
        self.budget.grow_fully(&mut live.claim, bound)?;
        let is_known =
            rules.and(live.whole_history()).map(|known| known.tokens.extend(tokens)).is_some();
        live.length.offer(count, bound);
        live.length.is_exact = is_exact;
        live.send_pages(&mut self.commands, max_history);
        self.commands.push_data(COMMAND_APPEND, live.record, 0, &[tokens]);
        if is_known {
            live.send_checkpoint(&self.config, &mut self.commands);
        }
        self.revision += u64::from(live.route.counts.is_some());
        Ok(())
    }

    pub fn next_turn(&mut self, sequence: Sequence, tokens: &[u32]) -> Result<()> {
        let (max_history, live) = (self.config.max_history, self.slots.get_mut(sequence)?);
        check_length(live.length.bound as usize + tokens.len(), max_history)?;
        self.commands.check_room(tokens.len())?;
        let (prompt, is_exact) = (live.length.bound + tokens.len() as u32, live.length.is_exact);
        let (settings, promise) = (&*live.settings, live.claim.promise);
        self.budget
            .fit(&mut live.claim, Needs { settings, promise, prompt, length: prompt + 1 })?;
        live.send_pages(&mut self.commands, max_history);
        self.commands.push_data(COMMAND_NEXT_TURN, live.record, 0, &[tokens]);
        // The stop token that ended the turn is now in the prompt, where it closes a thought.
        self.commands.write(live.record + THOUGHT, &[Thought::default().words(), &[0]].concat());
        let tokens_so_far = live.whole_history().map(|known| [&known.tokens, tokens].concat());
        live.known =
            tokens_so_far.map(|tokens| KnownHistory { tokens, checkpoints: Default::default() });
        live.length = LengthBound::new(prompt, Status::Running);
        live.length.is_exact = is_exact;
        live.least_prompt = if is_exact { prompt } else { live.least_prompt + tokens.len() as u32 };
        (live.prompt, live.following) = (prompt, None);
        self.slots.note_turn(sequence)?;
        self.outdate_counts(sequence)
    }

    pub fn rewind(&mut self, sequence: Sequence, position: u32) -> Result<()> {
        self.commands.check_room(0)?;
        let live = self.slots.get_mut(sequence)?;
        // The device does the same if the history turns out shorter than this bound.
        if position > live.length.bound - live.least_prompt {
            return Ok(());
        }
        // The device keeps checkpoints near the end of the history.
        let is_far = live.length.bound - live.least_prompt - position > CHECKPOINT_TOKENS;
        if is_far {
            DeviceSequence::check_walk(&live.settings, live.unseen_before(position))?;
        }
        self.commands.push(COMMAND_REWIND, live.record, [position, 0], 0);
        live.length.rewind(live.length.bound.min(live.prompt + position));
        let length = live.prompt + position;
        if let Some(known) =
            live.known.as_mut().filter(|known| is_far || known.tokens.len() > length as usize)
        {
            known.truncate(length);
            live.send_checkpoint(&self.config, &mut self.commands);
        }
        self.slots.note_rewind(sequence, position)?;
        self.trim(sequence)
    }

    pub fn resume(&mut self, sequence: Sequence) -> Result<()> {
        self.commands.check_room(0)?;
        self.commands.push(COMMAND_RESUME, self.slots.get(sequence)?.record, [0, 0], 0);
        self.slots.note_resume(sequence)
    }

    /// Finds pages for each row of a draw, and counts it as a token unless it only proposes. Returns
    /// all that the sequence has been offered.
    #[inline]
    pub fn offer(&mut self, sequence: Sequence, rows: u32, draws: bool) -> Result<u64> {
        let (max_history, live) = (self.config.max_history, self.slots.touch(sequence)?);
        let end = live.prompt.saturating_add(live.settings.max_tokens.unwrap_or(NONE));
        let (longest, wanted) =
            (live.longest_history(), live.length.after(rows, end.min(max_history)));
        self.budget.grow(&mut live.claim, wanted);
        live.send_pages(&mut self.commands, max_history);
        if draws {
            live.length.offer(rows, live.claim.shortage().unwrap_or(wanted));
        }
        self.revision += u64::from(live.route.counts.is_some() && live.longest_history() > longest);
        Ok(live.length.offered)
    }

    /// Notes a step whose longest draw has this many rows.
    pub fn note_step(&mut self, rows: u32) {
        self.unseen = self.unseen.saturating_add(rows);
    }

    pub fn note_readback(&mut self) {
        self.unseen = 0;
    }

    /// Whether the bounds may have drifted far enough from the truth to matter. In a pool that is
    /// nearly taken, a page matters as soon as it is counted.
    pub fn needs_readback(&self) -> bool {
        let is_tight = self.budget.is_rationed()
            && self.budget.free_history() / PAGE < self.config.max_sequences - self.slots.room();
        self.unseen >= if is_tight { 1 } else { PAGE }
    }

    /// `drawn` gives the step's tokens.
    pub fn learn(&mut self, seen: &SeenPosition, drawn: impl FnOnce() -> Vec<u32>) {
        let Some(sequence) = seen.origin.sequence else { return };
        let now = self.slots.origin(Some(sequence));
        // The position of an earlier turn counts from another prompt.
        if let (Ok(live), true) = (self.slots.get_mut(sequence), now.turn == seen.origin.turn) {
            let still_holds = now.rewinds == seen.origin.rewinds && seen.status != Status::Paused;
            if let Some(known) = live.known.as_mut().filter(|_| now.rewinds == seen.origin.rewinds)
            {
                let tokens = drawn();
                let follows =
                    known.tokens.len() + tokens.len() == (live.prompt + seen.position) as usize;
                known.tokens.extend(tokens.into_iter().filter(|_| follows));
            }
            let has_ended = still_holds.then_some(seen.status.has_ended());
            live.length.learn(live.prompt + seen.position, seen.offered, has_ended);
            live.length.is_exact &= live.least_prompt == live.prompt;
            let _ = self.trim(sequence);
        }
    }

    /// Makes room for the targets' tokens.
    pub fn follow(
        &mut self,
        (target, followed_serial): (&Self, u32),
        pairs: &[(Sequence, Sequence)],
    ) -> Result<Vec<FollowTask>> {
        let (max_history, mut tasks) = (self.config.max_history, Vec::new());
        for &(follower, followed) in pairs {
            let (theirs, fresh) = (target.slots.get(followed)?, self.next_version());
            let history = (followed, target.slots.origin(Some(followed)).rewinds);
            self.slots.note_rewind(follower, 0)?;
            let live = self.slots.get_mut(follower)?;
            let wanted = max_history.min(live.prompt + theirs.length.bound - theirs.least_prompt);
            let longest = live.longest_history();
            live.known.iter_mut().for_each(|known| known.truncate(live.prompt));
            self.budget.grow(&mut live.claim, wanted);
            live.send_pages(&mut self.commands, max_history);
            live.length.follow(live.claim.shortage().unwrap_or(wanted));
            self.revision +=
                u64::from(live.route.counts.is_some() && live.longest_history() > longest);
            let stamp = match &mut live.following {
                Some((earlier, stamp)) if *earlier == history => *stamp,
                following => following.insert((history, fresh)).1,
            };
            let (sequence, followed) = (live.record, theirs.record);
            tasks.push(FollowTask { sequence, followed, followed_serial, stamp });
        }
        Ok(tasks)
    }

    pub(super) fn trim(&mut self, sequence: Sequence) -> Result<()> {
        let live = self.slots.get_mut(sequence)?;
        self.budget.trim(&mut live.claim, live.length.bound);
        live.send_pages(&mut self.commands, self.config.max_history);
        Ok(())
    }
}
