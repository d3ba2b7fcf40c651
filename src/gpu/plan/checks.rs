//! A first look at the draws of a step: what only the GPU sampler can find wrong, and their kinds.

use std::collections::BinaryHeap;

use super::bounds::Arrays;
use super::readback::DrawLayout;
use crate::api::screening::Screening;
use crate::api::{Draw, Mask, Result, Role, check_limit};
use crate::gpu::sequences::memory::BindingLimits;
use crate::gpu::sequences::{DeviceSequence, Sequences};
use crate::math::noise::BLOCK;

/// How many draws of each kind a step has, which decides how its work is split.
#[derive(Debug, Default)]
pub(super) struct StepCounts {
    pub rows: u32,
    /// The largest leading top-k, and the draws that may select in a whole row or that adjust.
    pub largest_k: u32,
    pub selecting: u32,
    pub adjusting: u32,
}

/// Also gives the sequences the room that their running counts need.
pub(super) fn screen<'a>(
    screening: &mut Screening,
    sequences: &mut Sequences,
    (arrays, binding): (&Arrays, BindingLimits),
    draws: impl Iterator<Item = Draw<'a>>,
) -> Result<StepCounts> {
    let (vocab, max_rows) = (sequences.config.vocab, sequences.config.rows());
    let (mut counts, mut mask_bytes) = (StepCounts::default(), 0);
    let (mut reporting, mut cramped) = (Vec::new(), Vec::new());
    let check = |index, draw: &Draw, live: Option<&DeviceSequence>| {
        if draw.reads_or_reports_more() || draw.slot.is_some() {
            let own = check_arrays(draw, arrays, vocab)? * u64::from(4 * vocab.div_ceil(BLOCK));
            binding.check("bytes of host masks in a step", mask_bytes + own)?;
            mask_bytes += own;
        }
        if draw.reads_or_reports_more() || live.is_some_and(|it| it.settings.logprobs.is_some()) {
            let listed = DrawLayout::new(draw, live, 0, 0, vocab).listed();
            let set_aside = live.map_or(0, |live| live.settings.listed_logprobs(vocab));
            let beyond = listed.saturating_sub(set_aside.into());
            reporting.push((beyond, listed, index, draw.skips_on_error));
        }
        let Some(live @ DeviceSequence { route, .. }) = live else { return Ok(()) };
        counts.largest_k = counts.largest_k.max(route.top_k);
        counts.selecting += u32::from(route.top_k == 0 && route.fused.is_none());
        counts.adjusting += u32::from(route.counts.is_some());
        if live.lacks_table(vocab).is_some() {
            cramped.extend(draw.sequence);
        }
        Ok(())
    };
    let rows = screening.screen(draws, &mut sequences.slots, (vocab, max_rows), check)? as u32;

    // If the reports do not fit, those are at fault that go farthest beyond what their sequences
    // have set aside, wherever they stand in the batch.
    let mut total: u64 = reporting.iter().map(|&(_, listed, ..)| listed).sum();
    let most = sequences.memory.max_reported;
    let mut reporting = BinaryHeap::from(reporting);
    while let Some((_, listed, index, may_skip)) = reporting.pop() {
        let name = "tokens reported (Config::max_reported)";
        let Err(error) = check_limit(name, total.min(u32::MAX.into()) as usize, most) else {
            break;
        };
        screening.refuse(index, may_skip, error)?;
        total -= listed;
    }
    cramped.into_iter().try_for_each(|sequence| sequences.fit_table(sequence))?;
    Ok(StepCounts { rows, ..counts })
}

/// Checks that the draw's parts of the arrays exist. Returns the number of its masks on the host.
fn check_arrays(draw: &Draw, arrays: &Arrays, vocab: u32) -> Result<u64> {
    arrays.each_input(draw, vocab, |_, _| {})?;
    if let Some(row) = draw.distribution_row {
        arrays.row(Role::Distributions, u64::from(row) + draw.rows() as u64 - 1, vocab)?;
    }
    if let Some((row, count)) = draw.proposals_row.zip(draw.proposals) {
        arrays.row(Role::Proposals, u64::from(row) + draw.rows() as u64 - 1, count)?;
    }
    check_slot(draw, arrays)?;
    let is_on_host =
        |&draw_row: &usize| matches!(draw.mask_of(draw_row), Mask::Ids(_) | Mask::Bits(_));
    Ok((0..draw.rows()).filter(is_on_host).count() as u64)
}

pub(super) fn check_slot(draw: &Draw, arrays: &Arrays) -> Result<()> {
    let Some(slot) = draw.slot else { return Ok(()) };
    let roles =
        [Role::SlotTokens, Role::SlotPositions].into_iter().filter(|&role| arrays.has(role));
    roles.map(|role| arrays.row(role, slot.into(), 1)).try_for_each(|row| row.map(drop))
}
