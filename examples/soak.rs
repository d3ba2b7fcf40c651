//! Runs a million tokens, or as many as the argument says, through 256 slots with churn, on a pool
//! that is always nearly full. It fails on a mismatch with the reference, if a page
//! is lost, and if host or device memory grows.

use std::collections::VecDeque;
use std::mem::replace;

use anyhow::{Context as _, Error, Result, ensure};
use tokdraw::{
    Config, Draw, HostLogits, Logits, Outcome, Params, ReferenceSampler, Sampler, Sequence, Step,
};
use tokdraw_testkit::context::Context;
use tokdraw_testkit::random::Random;
use tokdraw_testkit::{block_on, real_rows};

const VOCAB: u32 = 1000;
const SLOTS: usize = 256;
const PAGE: usize = 256;
const LONGEST: u32 = 400;
const POOL_PAGES: usize = 400;
const LOGIT_ROWS: u32 = 64;
const LAG: usize = 4;
/// Of each cycle of steps, only the first few are read back.
const CYCLE: usize = 120;
const READ_STEPS: usize = 8;
const LIKELY: [u32; 6] = [28, 30, 198, 253, 260, 378];
const REPORTS: usize = 10;
/// Pools take this many reports to fill. After that, memory may pass its peak by this share.
const WARM_UP_REPORTS: usize = 4;
const GROWTH: f64 = 0.05;

/// The same sequences on both samplers.
struct Twins {
    gpu: Sampler,
    reference: ReferenceSampler,
    random: Random,
    live: Vec<[Sequence; 2]>,
    started: u64,
}

fn unless_full<T>(result: tokdraw::Result<T>) -> tokdraw::Result<Option<T>> {
    match result {
        Err(tokdraw::Error::Full { .. }) => Ok(None),
        other => other.map(Some),
    }
}

impl Twins {
    /// Fills the free slots with newcomers, and forks of those that are there.
    fn fill(&mut self) -> Result<()> {
        let Self { gpu, reference, random, live, started } = self;
        while live.len() < SLOTS {
            if !live.is_empty() && random.one_in(5) {
                let (parent, seeds) = (random.pick(live), [random.bits()]);
                let Some(children) = unless_full(gpu.fork(parent[0], &seeds))? else { break };
                live.push([children[0], reference.fork(parent[1], &seeds)?[0]]);
            } else {
                let params = random.params(VOCAB, &LIKELY).max_tokens(1 + random.below(LONGEST));
                let prompt = Vec::from_iter((0..random.below(600)).map(|_| random.below(VOCAB)));
                let Some(ours) = unless_full(gpu.admit(params.clone(), &prompt))? else { break };
                live.push([ours, reference.add(params, &prompt)?]);
            }
            *started += 1;
        }
        Ok(())
    }

    fn remove(&mut self, index: usize) -> Result<()> {
        let [ours, theirs] = self.live.swap_remove(index);
        self.gpu.remove(ours)?;
        Ok(self.reference.remove(theirs)?)
    }

    /// Removes some of the sequences that ended, and cancels, rewinds, extends or moves a few others.
    fn churn(&mut self, outcomes: &[Outcome]) -> Result<()> {
        for (index, outcome) in outcomes.iter().enumerate().rev() {
            let Self { gpu, reference, random, live, .. } = self;
            let [ours, theirs] = live[index];
            match if outcome.status.has_ended() && random.one_in(20) {
                0
            } else {
                random.below(500)
            } {
                0 => self.remove(index)?,
                1 => {
                    let position = random.below(outcome.position + 1);
                    gpu.rewind(ours, position)?;
                    reference.rewind(theirs, position)?;
                }
                2 if unless_full(gpu.append(ours, &LIKELY))?.is_some() => {
                    reference.append(theirs, &LIKELY)?
                }
                3 => {
                    let Some(moved) = unless_full(gpu.restore(&reference.snapshot(theirs)?))?
                    else {
                        continue;
                    };
                    let has_room = unless_full(gpu.reserve(moved, LONGEST))?.is_some();
                    gpu.remove(if has_room { replace(&mut live[index][0], moved) } else { moved })?;
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// A prompt that fills the pool with its next token only fits if the device has every page back.
    fn check_the_pool(mut self, context: &Context) -> Result<()> {
        (0..self.live.len()).rev().try_for_each(|index| self.remove(index))?;
        let prompt = Vec::from_iter((1..POOL_PAGES * PAGE).map(|index| index as u32 % 997));
        ensure!(self.gpu.room().history as usize == POOL_PAGES * PAGE, "the host has lost a page");
        let whole = self.gpu.add(Params::new(), &prompt)?;
        let saved = context.submit(|encoder| self.gpu.snapshot(encoder, whole))?.read_blocking()?;
        ensure!(saved.prompt() == prompt, "the device has lost a page");
        Ok(())
    }
}

fn main() -> Result<()> {
    let goal = std::env::args().nth(1).map_or(Ok(1_000_000), |text| text.parse::<usize>());
    let goal = goal.context("the argument is a number of tokens")?;
    let context = block_on(Context::open()).map_err(Error::msg)?;
    let logits =
        (0..LOGIT_ROWS as usize).flat_map(|row| real_rows::shaped(row, VOCAB as usize, row / 8));
    let logits = Vec::from_iter(logits);
    let buffer = context.upload(&logits);
    let config = Config::new(VOCAB).max_sequences(SLOTS as u32);
    let mut twins = Twins {
        gpu: context.sampler(config.clone().history_pool((POOL_PAGES * PAGE) as u32))?,
        reference: ReferenceSampler::new(config)?,
        random: Random::new(0, 0),
        live: Vec::new(),
        started: 0,
    };
    println!("{}\n   tokens  sequences  host MiB  device MiB  scarce steps", context.name());

    let mut in_flight: VecDeque<(Step, Vec<Outcome>)> = VecDeque::new();
    let (mut tokens, mut steps, mut scarce, mut memory) = (0, 0, 0, Vec::new());
    while tokens < goal {
        twins.fill()?;
        let lengths = twins.live.iter().map(|_| twins.random.pick(&[0, 0, 0, 0, 1, 3, 6, 6]));
        let drafts = Vec::from_iter(lengths.map(|length| &LIKELY[..length]));
        let count = drafts.iter().map(|drafts| drafts.len() + 1).sum();
        let rows = Vec::from_iter((0..count).map(|_| twins.random.below(LOGIT_ROWS)));
        let [ours, theirs] = [0, 1].map(|side| {
            Vec::from_iter(
                twins
                    .live
                    .iter()
                    .zip(&drafts)
                    .map(|(pair, drafts)| Draw::new(pair[side]).drafts(drafts)),
            )
        });
        let (on_device, is_read) = (Logits::f32(&buffer).rows(&rows), steps % CYCLE < READ_STEPS);
        let step = context.submit(|encoder| {
            let mut pass = encoder.begin_compute_pass(&Default::default());
            twins.gpu.encode_in_pass(&mut pass, on_device, &ours)?;
            drop(pass);
            tokdraw::Result::<_>::Ok(is_read.then(|| twins.gpu.read_back(encoder)))
        })?;
        (steps, scarce) = (steps + 1, scarce + u32::from(twins.live.len() < SLOTS));
        let expected =
            twins.reference.step(HostLogits::f32(&logits).rows(&rows), &theirs)?.to_vec();
        twins.churn(&expected)?;
        tokens += expected.iter().map(|outcome| outcome.tokens.len()).sum::<usize>();
        in_flight.extend(step.map(|step| (step, expected)));

        for (step, expected) in in_flight.drain(..in_flight.len().saturating_sub(LAG)) {
            ensure!(step.read_blocking()? == expected, "a mismatch after {tokens} tokens");
        }
        if tokens * REPORTS >= (memory.len() + 1) * goal {
            let resident = memory_stats::memory_stats().context("no memory figure")?.physical_mem;
            let [host, device] =
                [resident as f64, twins.gpu.device_bytes() as f64].map(|bytes| bytes / 1_048_576.0);
            println!(
                "{tokens:>9}{:>11}{host:>10.1}{device:>12.1}{scarce:>8} of {steps}",
                twins.started
            );
            memory.push([host, device]);
        }
    }
    twins.check_the_pool(&context)?;
    let (early, late) =
        memory.split_at_checked(WARM_UP_REPORTS).context("too few tokens to judge")?;
    for (side, name) in ["host", "device"].into_iter().enumerate() {
        let peak =
            |reports: &[[f64; 2]]| reports.iter().map(|report| report[side]).fold(0.0, f64::max);
        ensure!(peak(late) <= peak(early) * (1.0 + GROWTH), "{name} memory grew");
    }
    println!("No mismatch, every page is free, and memory stayed flat.");
    Ok(())
}
