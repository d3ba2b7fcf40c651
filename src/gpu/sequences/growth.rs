//! The calls that make histories longer and shorter.

use super::pages::Pages;
use super::{DeviceSequence, Sequences};
use crate::api::{Config, Draw, Origin, Result, Sequence};
use crate::gpu::abi::{COMMAND_APPEND, FollowTask, NONE, PAGE};
use crate::snapshot::history::{check_history, check_length};

/// Where a sequence stood after a step that was read back. `offered` tells which step.
#[derive(Debug)]
pub(crate) struct SeenPosition {
    pub origin: Origin,
    pub offered: u64,
    pub position: u32,
    pub has_ended: bool,
}

impl DeviceSequence {
    /// The length at which `max_tokens` ends it.
    fn last_length(&self) -> u32 {
        self.prompt.saturating_add(self.settings.max_tokens.unwrap_or(NONE))
    }
}

impl Sequences {
    /// Tokens of history that are sure to be free.
    pub fn free_history(&self) -> u32 {
        self.pages.free() * PAGE
    }

    pub fn reserve(&mut self, sequence: Sequence, position: u32) -> Result<()> {
        let live = self.slots.get_mut(sequence)?;
        check_length(
            (live.prompt as usize).saturating_add(position as usize),
            self.config.max_history,
        )?;
        self.commands.check_room(0)?;
        self.pages.reserve(&mut self.commands, &mut live.history, live.prompt + position)
    }

    pub fn append(&mut self, sequence: Sequence, tokens: &[u32]) -> Result<()> {
        let (Config { vocab, max_history, .. }, count) = (&self.config, tokens.len() as u32);
        let live = self.slots.get(sequence)?;
        check_history("generated", live.prompt as usize, tokens, *vocab, *max_history)?;
        self.commands.check_room(tokens.len())?;
        match self.pages.lacking(&live.history, count, NONE) {
            Some(0) if self.pages.is_overdrawn() => self.return_spares(),
            Some(pages) => self.pages.check_free(pages)?,
            None => {}
        }
        let live = self.slots.get_mut(sequence)?;
        self.pages.extend(&mut self.commands, &mut live.history, count);
        self.revision += u64::from(live.route.counts.is_some());
        self.commands.push_data(COMMAND_APPEND, self.memory.record(sequence.slot), 0, &[tokens]);
        Ok(())
    }

    pub fn rewind(&mut self, sequence: Sequence, position: u32) -> Result<()> {
        self.commands.check_room(0)?;
        let DeviceSequence { history, prompt, .. } = self.slots.get_mut(sequence)?;
        // The device does the same if the history turns out shorter than this bound.
        if position > history.bound - *prompt {
            return Ok(());
        }
        self.pages.check_rewind(history, *prompt + position)?;
        self.pages.rewind(&mut self.commands, history, position, *prompt + position);
        self.slots.note_rewind(sequence, position)
    }

    /// Whether the host can be sure that these draws find their pages.
    pub fn has_pages_for<'a>(&self, draws: impl ExactSizeIterator<Item = Draw<'a>>) -> bool {
        // No draw needs more than one new page.
        if self.pages.free() as usize >= draws.len() {
            return true;
        }
        let lacking = |draw: Draw| {
            let live = self.slots.get(draw.sequence?).ok()?;
            self.pages.lacking(
                &live.history,
                draw.rows().min(PAGE as usize) as u32,
                live.last_length(),
            )
        };
        let total = draws.filter_map(lacking).reduce(|sum, pages| sum + pages);
        total.is_none_or(|pages| self.pages.check_free(pages).is_ok())
    }

    /// Counts each row of a draw as a token that may be added. Returns the total for the sequence.
    #[inline]
    pub fn offer(&mut self, sequence: Sequence, rows: u32, has_pages: bool) -> Result<u64> {
        let live = self.slots.get_mut(sequence)?;
        let (filled, free, sizes) =
            (live.history.filled(), self.pages.free(), [rows, live.last_length()]);
        self.pages.offer(&mut self.commands, &mut live.history, sizes, has_pages);
        if live.history.filled() > filled {
            self.revision += u64::from(live.route.counts.is_some());
            if self.pages.is_half_taken() && (self.pages.free() < free || free == 0) {
                self.unseen = PAGE;
            }
        }
        Ok(live.history.offered)
    }

    /// Notes a step whose longest draw has this many rows.
    pub fn note_step(&mut self, rows: u32) {
        self.unseen = self.unseen.saturating_add(rows);
    }

    pub fn note_readback(&mut self) {
        self.unseen = 0;
    }

    /// Whether the count of pages may have drifted far enough from the truth to matter.
    pub fn needs_readback(&self) -> bool {
        self.unseen >= PAGE
    }

    pub fn learn(&mut self, seen: &SeenPosition) {
        let Some(sequence) = seen.origin.sequence else { return };
        let is_current = self.slots.origin(Some(sequence)).rewinds == seen.origin.rewinds;
        if let Ok(live) = self.slots.get_mut(sequence) {
            let length = live.prompt + seen.position;
            self.pages.learn(
                &mut self.commands,
                &mut live.history,
                length,
                seen.offered,
                is_current.then_some(seen.has_ended),
            );
        }
    }

    /// Comes before work for which the device has to grant pages.
    pub fn return_spares(&mut self) {
        if std::mem::take(&mut self.pages.has_spares) {
            for live in self.slots.values_mut() {
                Pages::return_spares(&mut self.commands, &mut live.history);
            }
        }
    }

    /// Makes room for the targets' tokens. Also returns whether the pages for them are sure.
    pub fn follow(
        &mut self,
        (target, followed_serial): (&Self, u32),
        pairs: &[(Sequence, Sequence)],
    ) -> Result<(Vec<FollowTask>, bool)> {
        let mut tasks = Vec::new();
        for &(follower, followed) in pairs {
            let (theirs, fresh) = (target.slots.get(followed)?, self.next_version());
            let history = (followed, target.slots.origin(Some(followed)).rewinds);
            self.slots.note_rewind(follower, 0)?;
            let live = self.slots.get_mut(follower)?;
            let (position, filled) = (theirs.history.bound - theirs.prompt, live.history.filled());
            self.pages.follow(&mut self.commands, &mut live.history, live.prompt, position);
            self.revision +=
                u64::from(live.route.counts.is_some() && live.history.filled() > filled);
            let stamp = match &mut live.following {
                Some((earlier, stamp)) if *earlier == history => *stamp,
                following => following.insert((history, fresh)).1,
            };
            let (sequence, followed) =
                (self.memory.record(follower.slot), target.memory.record(followed.slot));
            tasks.push(FollowTask { sequence, followed, followed_serial, stamp });
        }
        if self.pages.is_overdrawn() {
            self.return_spares();
        }
        for &(follower, _) in pairs {
            let live = self.slots.get_mut(follower)?;
            self.pages.prepare_to_follow(&mut self.commands, &mut live.history, live.prompt);
        }
        Ok((tasks, !self.pages.is_overdrawn()))
    }
}
