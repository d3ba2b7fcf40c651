//! The dispatches of the n-gram drafter.

use super::Planner;
use super::bounds::Arrays;
use super::chunk::MOST_CHUNK_ROWS;
use super::copy::{Copier, Transfer};
use super::dispatch::{Binding, Resource};
use crate::api::{Array, NgramDrafter, Result, Role, Sequence, check_limit, limits};
use crate::gpu::abi::{AnswerTask, ForcedTask, Header, NgramTask, PAGE};
use crate::gpu::backend::Buffer;
use crate::gpu::kernels::Kernel;
use crate::gpu::sequences::Sequences;

impl Planner {
    /// The array plays the part of a step's drafts.
    pub fn plan_ngrams(
        &mut self,
        own: &Sequences,
        NgramDrafter { least, greatest, drafts: count }: NgramDrafter,
        (sequences, array): (&[Sequence], Array<impl Buffer>),
    ) -> Result<()> {
        check_limit("sequences to draft for", sequences.len(), limits::SEQUENCES)?;
        let arrays = Arrays::only(Role::Drafts, array, self.binding)?;
        let (mut tasks, mut answers, mut outputs) = (Vec::new(), Vec::new(), Vec::new());
        for (row, &sequence) in (0..).zip(sequences) {
            let live = own.slots.get(sequence)?;
            let (sequence, pages) = (live.record, (live.longest_history() / PAGE).max(1));
            tasks.push(NgramTask {
                sequence,
                pages,
                least,
                greatest,
                count,
                ..NgramTask::default()
            });
            answers.push(own.answer_task(live));
            outputs.push(Transfer::packed(arrays.row(Role::Drafts, row, count)?, 0));
        }
        // The latest step's results may still be read back, so the scratch starts after them.
        let (start, header) = (self.arena_start, Header { vocab: self.vocab, ..Header::default() });
        let pages = tasks.iter().map(|task| task.pages).max().unwrap_or(1);
        let at_once = ((own.memory.binding_words - start) / pages).min(MOST_CHUNK_ROWS) as usize;
        self.other.clear();
        self.other.scratch_words = start + at_once.min(tasks.len()) as u32 * pages;
        let mut done = 0;
        while done < tasks.len() {
            let (bytes, fitting) = Copier(self.binding).fitting(&outputs[done..]);
            let now = &mut tasks[done..][..fitting.min(at_once)];
            for ((index, task), output) in (0..).zip(&mut *now).zip(&outputs[done..]) {
                task.bests = start + index * pages;
                task.start = (output.outer.start - bytes.start / 4) as u32;
            }
            let output = Binding { resource: Resource::Array(Role::Drafts), bytes: Some(bytes) };
            let rows = now.len() as u32;
            for (kernel, width) in [(Kernel::FindNgram, pages), (Kernel::DraftNgram, 1)] {
                let bindings = [Resource::Unused.into(), output.clone()];
                self.other.dispatch(kernel, header, now, [width, rows], bindings);
            }
            let forced = |(task, answer): (&NgramTask, &Option<AnswerTask>)| {
                Some(ForcedTask { answer: (*answer)?, start: task.start, count })
            };
            let forced = Vec::from_iter(now.iter().zip(&answers[done..]).filter_map(forced));
            let (rows, bindings) = (forced.len() as u32, [Resource::Unused.into(), output]);
            self.other.dispatch(Kernel::DraftForced, header, &forced, [1, rows], bindings);
            done += now.len();
        }
        Ok(())
    }
}
