//! Telling which rows of a changed batch can carry their tasks over from the plan before.
//!
//! A plain row's tasks depend on its place in the batch through a few addresses only.

use super::row::Shared;
use crate::api::draw::Draw;
use crate::gpu::abi::{Flags, NONE};
use crate::gpu::sequences::Live;

/// All else that a plain row's tasks were made from.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct RowKey {
    version: u32,
    longest_history: u32,
    flags: Flags,
    exclude: Option<u32>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Remembered {
    key: RowKey,
    /// The last plan that had the row, and its draw's index there if it was carried over.
    plan: u64,
    carried_to: Option<u32>,
}

#[derive(Debug, Default)]
pub(super) struct Carry {
    /// By the slots of their sequences.
    rows: Vec<Remembered>,
    plan: u64,
    plain_rows: u32,
    /// What the rows of the last plan shared, if its tasks are at hand and worth carrying.
    shared: Option<Shared>,
}

impl Carry {
    /// Starts on a plan, and returns whether it can take over from the last.
    pub fn start(&mut self, shared: Option<Shared>) -> bool {
        let can_carry = self.shared.take().is_some_and(|earlier| Some(earlier) == shared);
        self.plan += if can_carry { 1 } else { 2 };
        self.plain_rows = 0;
        can_carry
    }

    /// Ends a plan of one chunk. Rows that are planned anew leave their old scratch unused, so
    /// carrying only pays while most are plain.
    pub fn finish(&mut self, shared: Shared, rows: u32) {
        self.shared = (2 * self.plain_rows > rows).then_some(shared);
    }

    /// Notes the draw at this index. Returns `None` if it is carried over, and else the owner of the
    /// tasks that it needs: its slot, or `NONE` if they cannot be carried.
    #[inline]
    pub fn enter(&mut self, index: u32, draw: &Draw, live: &Live, flags: Flags) -> Option<u32> {
        let is_plain = !draw.reads_or_reports_more() && live.settings.logprobs.is_none();
        let Some(slot) = draw.sequence.filter(|_| is_plain).map(|it| it.slot) else {
            return Some(NONE);
        };
        if self.rows.len() <= slot as usize {
            self.rows.resize(slot as usize + 1, Remembered::default());
        }
        let longest_history = live.route.counts.map_or(0, |_| live.longest_history());
        let key = RowKey { version: live.version, longest_history, flags, exclude: draw.exclude };
        let row = &mut self.rows[slot as usize];
        let is_carried = row.plan + 1 == self.plan && row.key == key;
        *row = Remembered { key, plan: self.plan, carried_to: is_carried.then_some(index) };
        self.plain_rows += 1;
        (!is_carried).then_some(slot)
    }

    /// The index of the draw that an owner's tasks now serve.
    #[inline]
    pub fn destination(&self, owner: u32) -> Option<u32> {
        self.rows.get(owner as usize).filter(|row| row.plan == self.plan)?.carried_to
    }
}
