//! The host's account of the history pages.
//!
//! The device hands them out, since only it knows how long each history is. The host counts the most
//! that can be in use. While that fits the pool, it has pages claimed ahead, and kernels need not ask.
//! Past that, spare pages go back, and the `grant` kernel hands out just those that get filled.

use std::collections::VecDeque;
use std::sync::Arc;

use super::commands::Commands;
use crate::api::{Error, Result};
use crate::gpu::abi::{COMMAND_CLAIM, COMMAND_FORK, COMMAND_REWIND, COMMAND_SHRINK, NONE, PAGE};

const MOST_FOLLOWS: usize = 256;

fn pages_for(tokens: u32) -> u32 {
    tokens.div_ceil(PAGE)
}

/// Bounds on a sequence's length and pages. Only the device knows the true values.
#[derive(Debug, Default)]
pub(crate) struct HistoryBounds {
    /// The address of the sequence's record.
    record: u32,
    /// Its length lies between these.
    least: u32,
    pub bound: u32,
    /// All the tokens that recorded work could have added.
    pub offered: u64,
    /// `offered` at the latest step that was read back.
    learnt: u64,
    /// The follows since that step: `offered` at each, and the longest that it can make the history.
    /// An entry is dropped if a later one allows a longer history.
    follows: VecDeque<(u64, u32)>,
    /// Whether it is known to run, or known to have ended.
    is_running: bool,
    has_ended: bool,
    /// It holds between these numbers of pages, and never fewer than are reserved.
    assured: u32,
    counted: u32,
    reserved: u32,
    /// The leading pages that are sure to be shared with forks, which hold clones of the same `Arc`s,
    /// and then the most pages that may be shared.
    shared: Vec<Arc<()>>,
    most_shared: u32,
    /// Whether a follow may have left it pages past its end.
    was_cut: bool,
}

impl HistoryBounds {
    /// The most pages that its tokens fill.
    #[inline]
    pub fn filled(&self) -> u32 {
        pages_for(self.bound)
    }

    /// The longest that it can be now, if it had this length when `offered` tokens had been offered.
    fn longest_since(&self, (offered, length): (u64, u32)) -> u64 {
        u64::from(length) + self.offered - offered
    }

    fn note_follow(&mut self, mut length: u32) {
        while let Some(&earlier) = self.follows.back() {
            // Without any readback the list would grow for ever, so a long one merges its entries.
            if self.longest_since(earlier) > length.into() && self.follows.len() < MOST_FOLLOWS {
                break;
            }
            length = length.max(self.longest_since(earlier).min(self.bound.into()) as u32);
            self.follows.pop_back();
        }
        self.follows.push_back((self.offered, length));
    }

    /// The pages that its tokens and the next one can need.
    fn needed(&self) -> u32 {
        self.counted.min(self.bound / PAGE + 1).max(self.reserved)
    }
}

#[derive(Debug)]
pub(crate) struct Pages {
    size: u32,
    max_history: u32,
    /// An upper bound on the pages in use, which can exceed the pool's size.
    counted: u32,
    /// Whether any sequence may hold pages that were claimed ahead.
    pub has_spares: bool,
}

impl Pages {
    pub fn new(size: u32, max_history: u32) -> Self {
        Self { size, max_history, counted: 0, has_spares: false }
    }

    /// The pages that are sure to be free.
    pub fn free(&self) -> u32 {
        self.size.saturating_sub(self.counted)
    }

    pub fn is_overdrawn(&self) -> bool {
        self.counted > self.size
    }

    pub fn is_half_taken(&self) -> bool {
        self.counted > self.size / 2
    }

    pub fn check_free(&self, pages: u32) -> Result<()> {
        if self.counted + pages > self.size {
            Err(Error::Full { setting: "history_pool" })
        } else {
            Ok(())
        }
    }

    /// The pages that a new history and its next token take.
    pub fn to_start(&self, length: u32) -> u32 {
        pages_for((length + 1).min(self.max_history))
    }

    pub fn start(
        &mut self,
        commands: &mut Commands,
        record: u32,
        length: u32,
        has_ended: bool,
    ) -> HistoryBounds {
        let mut history = HistoryBounds {
            record,
            least: length,
            bound: length,
            is_running: !has_ended,
            has_ended,
            ..HistoryBounds::default()
        };
        self.recount(&mut history, self.to_start(length));
        self.claim(commands, &mut history);
        history
    }

    /// The child takes one page, whatever the length.
    pub fn fork(
        &mut self,
        commands: &mut Commands,
        parent: &mut HistoryBounds,
        record: u32,
    ) -> HistoryBounds {
        while (parent.shared.len() as u32) + 1 < pages_for(parent.least) {
            parent.shared.push(Arc::default());
        }
        let counted = parent.counted.min(parent.bound / PAGE + 1);
        parent.most_shared = counted - 1;
        commands.push(COMMAND_FORK, record, [parent.record, 0], counted);
        commands.push(COMMAND_SHRINK, record, [0, NONE], counted);
        self.counted += counted - parent.shared.len() as u32;
        HistoryBounds {
            record,
            counted,
            assured: pages_for(parent.least),
            reserved: 0,
            shared: parent.shared.clone(),
            follows: VecDeque::new(),
            ..*parent
        }
    }

    pub fn release(&mut self, commands: &mut Commands, mut history: HistoryBounds) {
        commands.push(COMMAND_SHRINK, history.record, [NONE, NONE], history.counted);
        self.stop_sharing(&mut history, 0);
        self.recount(&mut history, 0);
    }

    pub fn reserve(
        &mut self,
        commands: &mut Commands,
        history: &mut HistoryBounds,
        length: u32,
    ) -> Result<()> {
        let pages = pages_for(length);
        if pages > history.assured {
            self.check_free(pages.saturating_sub(history.counted))?;
            self.recount(history, pages.max(history.counted));
            self.claim(commands, history);
        }
        history.reserved = pages;
        self.shrink(commands, history);
        Ok(())
    }

    /// The bound after `tokens` more, for a history that ends at `longest`.
    fn grown(&self, history: &HistoryBounds, tokens: u32, longest: u32) -> u32 {
        // One token past the whole pool shows that it is overdrawn.
        let most = longest.min(self.max_history).min(self.size * PAGE + 1);
        let tokens = if history.has_ended { 0 } else { tokens };
        (history.bound + tokens).min(most).max(history.bound)
    }

    /// The pages that the count would grow by, unless the sequence is sure to hold all that it needs.
    pub fn lacking(&self, history: &HistoryBounds, tokens: u32, longest: u32) -> Option<u32> {
        let pages = pages_for(self.grown(history, tokens, longest));
        (pages > history.assured).then(|| pages.saturating_sub(history.counted))
    }

    /// Counts tokens that recorded work may add, and has their pages claimed if `is_plentiful`.
    #[inline]
    pub fn offer(
        &mut self,
        commands: &mut Commands,
        history: &mut HistoryBounds,
        [tokens, longest]: [u32; 2],
        is_plentiful: bool,
    ) {
        history.bound = self.grown(history, tokens, longest);
        history.offered += u64::from(tokens);
        history.is_running = false;
        if history.filled() > history.assured {
            self.recount(history, history.filled().max(history.counted));
            if is_plentiful {
                self.claim(commands, history);
            }
        }
    }

    /// Makes room for forced tokens, which a command then adds.
    pub fn extend(&mut self, commands: &mut Commands, history: &mut HistoryBounds, tokens: u32) {
        if history.has_ended {
            return;
        }
        let is_sure = history.is_running && history.bound + tokens <= self.max_history;
        self.offer(commands, history, [tokens, NONE], false);
        commands.push(COMMAND_CLAIM, history.record, [0, tokens], history.counted);
        if is_sure && !self.is_overdrawn() {
            (history.least, history.is_running) = (history.bound, true);
            history.assured = history.assured.max(history.filled());
        }
    }

    /// A reservation must hold the pages that a rewind to this length would stop sharing.
    pub fn check_rewind(&self, history: &HistoryBounds, length: u32) -> Result<()> {
        let first = length / PAGE;
        if history.reserved <= first + 1 || history.most_shared <= first {
            return Ok(());
        }
        let lost =
            history.shared.iter().skip(first as usize).filter(|page| Arc::strong_count(page) > 1);
        self.check_free(lost.count() as u32)
    }

    /// Cuts the history to a position, which makes it no longer than `length`.
    pub fn rewind(
        &mut self,
        commands: &mut Commands,
        history: &mut HistoryBounds,
        position: u32,
        length: u32,
    ) {
        commands.push(COMMAND_REWIND, history.record, [position, 0], 0);
        (history.least, history.bound) = (history.least.min(length), history.bound.min(length));
        (history.is_running, history.has_ended) = (false, false);
        self.unshare(commands, history, length / PAGE);
        history.most_shared = history.most_shared.min(length / PAGE);
    }

    /// Counts a target's tokens, which `follow` may write anywhere after the prompt.
    ///
    /// The follow may never run, so the count covers the history both with it and without.
    pub fn follow(
        &mut self,
        commands: &mut Commands,
        history: &mut HistoryBounds,
        prompt: u32,
        position: u32,
    ) {
        let (length, offered) = (prompt + position, history.offered);
        (history.least, history.has_ended) = (prompt, false);
        self.stop_sharing(history, prompt / PAGE);
        self.offer(commands, history, [length.saturating_sub(history.bound), NONE], false);
        history.offered = offered;
        history.note_follow(length);
    }

    /// Gets the pages ready for `follow`, once all its sequences are counted.
    pub fn prepare_to_follow(
        &mut self,
        commands: &mut Commands,
        history: &mut HistoryBounds,
        prompt: u32,
    ) {
        if history.most_shared > prompt / PAGE {
            self.unshare(commands, history, prompt / PAGE);
        }
        if !self.is_overdrawn() {
            history.most_shared = history.most_shared.min(prompt / PAGE);
            if history.filled() > history.assured {
                self.claim(commands, history);
            }
        }
        (history.was_cut, self.has_spares) = (true, true);
    }

    /// Learns the length that a history had when this many tokens had been offered. `has_ended` is
    /// `None` if a rewind or a follow has come since, after which that length only bounds it.
    pub fn learn(
        &mut self,
        commands: &mut Commands,
        history: &mut HistoryBounds,
        length: u32,
        offered: u64,
        has_ended: Option<bool>,
    ) {
        // An older step, read later, would need the follows that this one passes.
        if offered < history.learnt {
            return;
        }
        history.learnt = offered;
        history.follows.retain(|&(offered_then, _)| offered_then >= offered);
        let grown = match has_ended {
            Some(true) => length.into(),
            _ => history.longest_since((offered, length)),
        };
        let followed = history.follows.front().map_or(0, |&first| history.longest_since(first));
        history.bound = grown.max(followed).min(history.bound.into()) as u32;
        if let Some(has_ended) = has_ended {
            history.least = history.least.max(length);
            history.assured = history.assured.max(pages_for(length));
            history.has_ended |= has_ended;
            history.is_running |= !has_ended && history.offered == offered;
        }
        self.shrink(commands, history);
    }

    /// Has the device take back what was claimed ahead. The count stays, since the host cannot tell.
    pub fn return_spares(commands: &mut Commands, history: &mut HistoryBounds) {
        let floor = pages_for(history.least).max(history.reserved);
        if std::mem::take(&mut history.was_cut) | (history.assured > floor) {
            commands.push(COMMAND_SHRINK, history.record, [floor, NONE], history.counted);
            history.assured = history.assured.min(floor);
        }
    }

    fn shrink(&mut self, commands: &mut Commands, history: &mut HistoryBounds) {
        if history.needed() < history.counted {
            self.unshare(commands, history, NONE);
        }
    }

    /// Gives up the pages that are not needed, and makes those from `first` on the sequence's own.
    fn unshare(&mut self, commands: &mut Commands, history: &mut HistoryBounds, first: u32) {
        commands.push(COMMAND_SHRINK, history.record, [history.needed(), first], history.counted);
        self.stop_sharing(history, first);
        self.recount(history, history.needed());
        history.assured = history.assured.min(history.counted);
    }

    fn stop_sharing(&mut self, history: &mut HistoryBounds, first: u32) {
        let lost = history.shared.drain(history.shared.len().min(first as usize)..);
        self.counted += lost.filter(|page| Arc::strong_count(page) > 1).count() as u32;
    }

    fn claim(&mut self, commands: &mut Commands, history: &mut HistoryBounds) {
        commands.push(COMMAND_CLAIM, history.record, [history.counted, 0], history.counted);
        (history.assured, self.has_spares) = (history.counted, true);
    }

    fn recount(&mut self, history: &mut HistoryBounds, pages: u32) {
        self.counted = self.counted + pages - history.counted;
        history.counted = pages;
    }
}
