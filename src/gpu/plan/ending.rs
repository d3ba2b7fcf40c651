//! The last dispatches of a step: commits, and the copies that the caller asks for.

use std::mem::offset_of;

use super::bounds::{Arrays, OUTPUTS, WordRange};
use super::copy::{Copier, Transfer};
use super::dispatch::{Binding, Plan, Resource};
use super::{Context, Planner};
use crate::api::{Draw, Result, Role};
use crate::gpu::abi::{
    COPY_IF_DRAWN, COPY_LAST_TOKEN, COPY_POSITION, Flags, FollowTask, Header, NONE, OUTPUT_SHIFT,
    Record, RowIds, RowResult, Slot, Strided,
};
use crate::gpu::kernels::Kernel;
use crate::gpu::sequences::Sequences;
use crate::gpu::sequences::memory::result_of;

impl Planner {
    /// Commits the draws that their own kernels could not. Refused ones come last, since they tell
    /// where their sequences stand, which another draw may be changing.
    pub(super) fn commit(&mut self, step: &Context, outputs: &[Binding; 3]) {
        for kind in [Flags::empty(), Flags::REFUSED] {
            let left = self
                .draws
                .iter()
                .filter(|draw| draw.flags & (Flags::COMMITS | Flags::REFUSED) == kind);
            let left = Vec::from_iter(left.copied());
            let bindings = [Resource::Unused.into()].into_iter().chain(outputs.clone());
            self.plan.dispatch(
                Kernel::Commit,
                step.bindings.header,
                &left,
                [1, left.len() as u32],
                bindings,
            );
        }
    }

    pub(super) fn export<'a>(
        &mut self,
        step: &Context,
        draws: impl Iterator<Item = Draw<'a>> + Clone,
    ) -> Result<()> {
        let [status, path] =
            [offset_of!(RowResult, status), offset_of!(RowIds, path)].map(|at| at as u32 / 4);
        let first = self.draws[0];
        for (role, count, start, stride) in [
            (Role::Statuses, step.rows, result_of(0) + status, RowResult::WORDS),
            (Role::Paths, step.rows, first.ids + path, RowIds::WORDS),
            (Role::LastTokens, self.draws.len() as u32, first.last_token, 1),
        ] {
            let inner = Strided { start, stride };
            let transfer =
                step.arrays.column(role, count)?.map(|outer| Transfer { outer, inner, results: 0 });
            step.bindings.copier.export(&mut self.plan, role, transfer.as_slice());
        }
        if let Some(all) = step.arrays.column(Role::Logprobs, step.rows)? {
            let transfers = Vec::from_iter(self.layouts.iter().map(|layout| {
                let start = all.start + u64::from(layout.first_row) * u64::from(all.stride);
                let outer = WordRange { start, count: layout.rows, ..all };
                Transfer {
                    outer,
                    inner: layout.logprob_words(),
                    results: result_of(layout.first_row),
                }
            }));
            step.bindings.copier.export_as(
                &mut self.plan,
                Role::Logprobs,
                &transfers,
                [COPY_IF_DRAWN, 0],
            );
        }
        let sound = draws.clone().zip(&self.layouts).filter(|(_, layout)| !layout.is_refused);
        let buffers = (&step.arrays, step.bindings.copier);
        let is_left = |role| step.arrays.whole(role).is_none();
        self.plan.fill_slots(step.sequences, buffers, is_left, sound.map(|(draw, _)| draw))?;
        self.export_proposals(step, draws)
    }

    fn export_proposals<'a>(
        &mut self,
        step: &Context,
        draws: impl Iterator<Item = Draw<'a>>,
    ) -> Result<()> {
        if !step.arrays.has(Role::Proposals) {
            return Ok(());
        }
        let mut transfers = Vec::new();
        for (draw, layout) in draws.zip(&self.layouts) {
            let Some(first) = draw.proposals_row else { continue };
            let reports = (0..layout.rows).map_while(|row| layout.reports(row).proposals);
            for (row, report) in (u64::from(first)..).zip(reports) {
                let outer = step.arrays.row(Role::Proposals, row, report.top)?;
                transfers.push(Transfer::packed(outer, report.head));
            }
        }
        step.bindings.copier.export(&mut self.plan, Role::Proposals, &transfers);
        Ok(())
    }
}

/// Where the kernel that ends a draw fills its slot. A buffer too large to bind is left to `copy`.
pub(super) fn slot_of(arrays: &Arrays, slot: Option<u32>) -> Result<Slot> {
    let address = |output: usize| match slot.zip(arrays.whole(OUTPUTS[output])) {
        Some((slot, _)) => arrays
            .row(OUTPUTS[output], slot.into(), 1)
            .map(|run| run.start as u32 | (arrays.output_bindings[output] as u32) << OUTPUT_SHIFT),
        None => Ok(NONE),
    };
    Ok(Slot { token: address(1)?, position: address(2)? })
}

impl Plan {
    /// Gives each draw's slot the last token and the position of its sequence.
    pub(super) fn fill_slots<'a>(
        &mut self,
        sequences: &Sequences,
        (arrays, copier): (&Arrays, Copier),
        is_wanted: impl Fn(Role) -> bool,
        draws: impl Iterator<Item = Draw<'a>> + Clone,
    ) -> Result<()> {
        let roles = [(Role::SlotTokens, COPY_LAST_TOKEN), (Role::SlotPositions, COPY_POSITION)];
        for (role, direction) in
            roles.into_iter().filter(|&(role, _)| arrays.has(role) && is_wanted(role))
        {
            let mut transfers = Vec::new();
            for (sequence, slot) in draws.clone().filter_map(|draw| draw.sequence.zip(draw.slot)) {
                let record = sequences.slots.get(sequence)?.record;
                transfers.push(Transfer::packed(arrays.row(role, slot.into(), 1)?, record));
            }
            copier.export_as(self, role, &transfers, [direction, sequences.config.vocab]);
        }
        Ok(())
    }

    /// Gives drafting sequences their targets' tokens.
    pub fn follow(&mut self, tasks: &[FollowTask]) {
        let bindings = [Resource::FollowedState, Resource::FollowedPages];
        self.dispatch(Kernel::Follow, Header::default(), tasks, [1, tasks.len() as u32], bindings);
    }
}
