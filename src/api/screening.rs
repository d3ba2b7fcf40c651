//! Checking the draws of a step one by one, so that a fault stays with its draw.

use alloc::collections::BTreeSet;
use alloc::format;
use alloc::vec::Vec;

use crate::api::draw::Draw;
use crate::api::error::{Error, Result, check_limit};
use crate::api::slots::Slots;

/// What was wrong with the draws of a step.
#[derive(Debug, Default)]
pub(crate) struct Screening {
    /// The errors of the draws to skip, at the draws' indices, up to the last of them.
    pub skipped: Vec<Option<Error>>,
}

impl Screening {
    /// Starts on a new step, and returns the rows that it takes. `check` has the sampler's own
    /// checks, and gets each draw that passed the others, with its index and its sequence.
    pub fn screen<'a, T>(
        &mut self,
        draws: impl Iterator<Item = Draw<'a>>,
        slots: &mut Slots<T>,
        (vocab, max_rows): (u32, u32),
        mut check: impl FnMut(usize, &Draw, Option<&T>) -> Result<()>,
    ) -> Result<usize> {
        *self = Self::default();
        slots.start_listing();
        let (mut rows, mut taken) = (0usize, BTreeSet::new());
        for (index, draw) in draws.enumerate() {
            let checked = draw.validate(vocab).and_then(|()| {
                let live = draw.sequence.map(|sequence| slots.list(sequence)).transpose()?;
                if let Some(slot) = draw.slot.filter(|&slot| !taken.insert(slot)) {
                    return Err(Error::invalid("slot", format!("an earlier draw has {slot} too")));
                }
                check(index, &draw, live)
            });
            checked.or_else(|error| self.refuse(index, draw.skips_on_error, error))?;
            rows = rows.saturating_add(draw.rows());
        }
        check_limit("rows in a step (Config::max_rows)", rows, max_rows)?;
        Ok(rows)
    }

    pub fn error_of(&self, index: usize) -> Option<&Error> {
        self.skipped.get(index)?.as_ref()
    }

    /// Skips the draw if it allows that, and else gives the step's error.
    pub fn refuse(&mut self, index: usize, may_skip: bool, error: Error) -> Result<()> {
        if may_skip {
            self.skipped.resize(self.skipped.len().max(index + 1), None);
            self.skipped[index] = Some(error.in_draw(index));
            return Ok(());
        }
        Err(error.in_draw(index))
    }
}
