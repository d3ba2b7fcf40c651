//! The last dispatches of a step: pages, commits, and the copies that the caller asks for.

use std::mem::offset_of;

use super::copy::Transfer;
use super::dispatch::{Binding, Plan, Resource};
use super::{Context, Planner};
use crate::api::{Draw, Result, Role};
use crate::gpu::abi::{
    CommitTask, Flags, FollowTask, GrantTask, Header, NONE, Pool, Record, RowIds, RowResult,
    Strided,
};
use crate::gpu::kernels::Kernel;
use crate::gpu::sequences::memory::{LAST_TOKEN_WORDS, result_of};

impl Planner {
    /// Commits the draws that their own kernels could not.
    pub(super) fn commit(&mut self, step: &Context, tokens: Binding) {
        if !step.has_pages {
            let pool = step.sequences.memory.pool;
            let drawing = self.draws.iter().filter(|draw| {
                !draw.flags.intersects(Flags::BARE | Flags::REFUSED | Flags::PROPOSES)
            });
            let tasks = Vec::from_iter(drawing.map(|&draw| GrantTask {
                pool,
                draw,
                followed: NONE,
                followed_serial: 0,
            }));
            self.plan.grant(&tasks, Resource::Unused);
        }
        let left = self.draws_with(|flags| !flags.contains(Flags::COMMITS));
        let (workgroups, bindings) = ([1, left.len() as u32], [Resource::Unused.into(), tokens]);
        self.plan.dispatch(Kernel::Commit, step.bindings.header, &left, workgroups, bindings);
    }

    pub(super) fn export<'a>(
        &mut self,
        step: &Context,
        draws: impl Iterator<Item = Draw<'a>> + Clone,
    ) -> Result<()> {
        let [status, position] = [offset_of!(RowResult, status), offset_of!(RowResult, position)]
            .map(|at| at as u32 / 4);
        let path = step.sequences.memory.ids_of(0) + offset_of!(RowIds, path) as u32 / 4;
        for (role, count, start, stride) in [
            (Role::Statuses, step.rows, result_of(0) + status, RowResult::WORDS),
            (Role::Paths, step.rows, path, RowIds::WORDS),
            (
                Role::LastTokens,
                self.draws.len() as u32,
                step.sequences.memory.last_tokens,
                LAST_TOKEN_WORDS,
            ),
        ] {
            let inner = Strided { start, stride };
            let transfer = step.arrays.column(role, count)?.map(|outer| Transfer { outer, inner });
            step.bindings.copier.export(&mut self.plan, role, transfer.as_slice());
        }
        for role in [Role::SlotTokens, Role::SlotPositions]
            .into_iter()
            .filter(|&role| step.arrays.has(role))
        {
            let mut transfers = Vec::new();
            for (draw, task) in draws.clone().zip(&self.draws) {
                let Some(slot) = draw.slot.filter(|_| !task.flags.contains(Flags::REFUSED)) else {
                    continue;
                };
                let word = match role {
                    Role::SlotTokens => task.last_token,
                    _ if task.rows == 1 => task.outcome + position,
                    _ => task.last_token + 1,
                };
                transfers.push(Transfer::packed(step.arrays.row(role, slot.into(), 1)?, word));
            }
            step.bindings.copier.export(&mut self.plan, role, &transfers);
        }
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

impl Plan {
    /// Gives drafting sequences their targets' tokens, and first the pages unless those are sure.
    pub fn follow(&mut self, tasks: &[FollowTask], scarce_pool: Option<Pool>) {
        if let Some(pool) = scarce_pool {
            let grant = |&FollowTask { sequence, followed, followed_serial, .. }| GrantTask {
                pool,
                draw: CommitTask { sequence, ..CommitTask::default() },
                followed,
                followed_serial,
            };
            self.grant(&Vec::from_iter(tasks.iter().map(grant)), Resource::Followed);
        }
        let (rows, bindings) = (tasks.len() as u32, [Resource::Followed, Resource::Unused]);
        self.dispatch(Kernel::Follow, Header::default(), tasks, [1, rows], bindings);
    }

    fn grant(&mut self, tasks: &[GrantTask], source: Resource) {
        let header = Header { tasks: tasks.len() as u32, ..Header::default() };
        self.dispatch(Kernel::Grant, header, tasks, [1, 1], [source, Resource::Unused]);
    }
}
