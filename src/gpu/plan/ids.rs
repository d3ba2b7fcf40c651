//! The first dispatches of a step, which bring in and check its drafts and the device's ids.

use std::mem::offset_of;

use super::bounds::WordRange;
use super::copy::Transfer;
use super::dispatch::Resource;
use super::{Context, Planner};
use crate::api::{Drafts, Draw, Parents, Result, Role, Target};
use crate::gpu::abi::{
    CommitTask, Flags, Header, INPUT_IN_IDS, INPUT_IN_PLAN, INPUT_IN_SOURCE, Input, Record, RowIds,
    Strided, ValidateTask, Window,
};
use crate::gpu::kernels::Kernel;

fn to_ids(outer: WordRange, ids: u32, field: usize) -> Transfer {
    Transfer {
        outer,
        inner: Strided { start: ids + field as u32 / 4, stride: RowIds::WORDS },
        results: 0,
    }
}

/// Where `validate` will find drafts and parents.
struct Inputs<'a> {
    step: &'a Context<'a>,
    /// The array whose whole buffer it binds, if that fits.
    bound: Option<Role>,
    /// The host's words, and where they will start.
    words: Vec<u32>,
    first_word: u32,
    imports: Vec<(Role, Transfer)>,
}

impl Inputs<'_> {
    fn on_host(&mut self, words: &[u32]) -> Input {
        let start = self.first_word + self.words.len() as u32;
        self.words.extend(words);
        Input { place: INPUT_IN_PLAN, start }
    }

    fn on_device(
        &mut self,
        (role, field): (Role, usize),
        row: u32,
        draw: &CommitTask,
    ) -> Result<Input> {
        let arrays = &self.step.arrays;
        let run = arrays.row(role, row.into(), draw.rows - 1)?;
        if self.bound.is_some_and(|bound| bound == role || arrays.parents_are_beside_drafts) {
            return Ok(Input { place: INPUT_IN_SOURCE, start: run.start as u32 });
        }
        self.imports.push((role, to_ids(run, draw.ids, field)));
        Ok(Input { place: INPUT_IN_IDS, start: 0 })
    }

    fn task(&mut self, draw: &Draw, own: &CommitTask) -> Result<ValidateTask> {
        let CommitTask { flags, ids, rows, .. } = *own;
        if let Some(Target::Buffer(index)) = draw.target {
            let run = self.step.arrays.row(Role::Targets, index.into(), 1)?;
            self.imports.push((Role::Targets, to_ids(run, ids, offset_of!(RowIds, scored))));
        }
        let mut task = ValidateTask { flags, ids, rows, ..ValidateTask::default() };
        if rows > 1 {
            task.drafts = match draw.drafts {
                Drafts::Host(tokens) => self.on_host(tokens),
                Drafts::Buffer { row, .. } => {
                    self.on_device((Role::Drafts, offset_of!(RowIds, draft)), row, own)?
                }
            };
            task.parents = match draw.parents {
                Parents::Line => Input::default(),
                Parents::Host(parents) => self.on_host(parents),
                Parents::Buffer(row) => {
                    self.on_device((Role::Parents, offset_of!(RowIds, parent)), row, own)?
                }
            };
        }
        Ok(task)
    }
}

impl Planner {
    pub(super) fn import_ids<'a>(
        &mut self,
        step: &Context,
        draws: &[impl Into<Draw<'a>> + Copy],
    ) -> Result<()> {
        let Context { arrays, bindings, .. } = step;
        let checked =
            draws.iter().zip(&self.draws).filter(|(_, task)| task.flags.contains(Flags::VALIDATED));
        let tasks = checked.clone().count() as u32;
        let bound = [Role::Drafts, Role::Parents].into_iter().find(|&role| arrays.has(role));
        let bound = bound.filter(|&role| arrays.whole(role).is_some());
        let first_word = tasks * ValidateTask::WORDS;
        let mut inputs = Inputs { step, bound, words: Vec::new(), first_word, imports: Vec::new() };
        let mut words = Vec::new();
        for (&draw, task) in checked {
            words.extend_from_slice(inputs.task(&draw.into(), task)?.words());
        }
        words.append(&mut inputs.words);
        let indices = arrays.column(Role::RowIndices, step.rows)?;
        let indices = indices.map(|run| to_ids(run, self.draws[0].ids, offset_of!(RowIds, row)));
        inputs.imports.extend(indices.map(|transfer| (Role::RowIndices, transfer)));
        for role in Role::ALL {
            let imports = inputs.imports.iter().filter(|import| import.0 == role);
            let transfers = Vec::from_iter(imports.map(|&(_, transfer)| transfer));
            bindings.copier.import(&mut self.plan, Resource::Array(role), &transfers);
        }
        let source = bound.and_then(|role| arrays.whole(role));
        let window = Window { row_count: bindings.logits.row_count, ..Window::default() };
        let header = Header { window, ..bindings.header };
        self.plan.dispatch(Kernel::Validate, header, &words, [1, tasks], source);
        Ok(())
    }
}
