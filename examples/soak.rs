//! Runs a million tokens, or as many as the argument says, through 256 slots with churn. It fails on
//! a mismatch with the reference, and if host or device memory grows.

use std::collections::VecDeque;

use anyhow::{Context as _, Error, Result, ensure};
use tokdraw::devtools::random::Random;
use tokdraw::devtools::v31::context::Context;
use tokdraw::devtools::{block_on, real_rows};
use tokdraw::{
    Config, Draw, HostLogits, Logits, Outcome, ReferenceSampler, Sampler, Sequence, Step,
};

const VOCAB: u32 = 1000;
const SLOTS: usize = 256;
const LOGIT_ROWS: u32 = 64;
const LAG: usize = 4;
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

impl Twins {
    /// Fills the free slots with newcomers, and forks of those that are there.
    fn fill(&mut self) -> Result<()> {
        let Self { gpu, reference, random, live, started } = self;
        while live.len() < SLOTS {
            *started += 1;
            if !live.is_empty() && random.one_in(5) {
                let (parent, seeds) = (random.pick(live), [random.bits()]);
                live.push([gpu.fork(parent[0], &seeds)?[0], reference.fork(parent[1], &seeds)?[0]]);
            } else {
                let params = random.params(VOCAB, &LIKELY).max_tokens(1 + random.below(400));
                let prompt = Vec::from_iter((0..random.below(600)).map(|_| random.below(VOCAB)));
                live.push([gpu.add(params.clone(), &prompt)?, reference.add(params, &prompt)?]);
            }
        }
        Ok(())
    }

    /// Removes the sequences that ended, and cancels, rewinds, extends or moves a few others.
    fn churn(&mut self, outcomes: &[Outcome]) -> Result<()> {
        let Self { gpu, reference, random, live, .. } = self;
        for (index, outcome) in outcomes.iter().enumerate().rev() {
            let [ours, theirs] = live[index];
            match if outcome.status.has_ended() { 0 } else { random.below(500) } {
                0 => {
                    gpu.remove(ours)?;
                    reference.remove(theirs)?;
                    live.swap_remove(index);
                }
                1 => {
                    let position = random.below(outcome.position + 1);
                    gpu.rewind(ours, position)?;
                    reference.rewind(theirs, position)?;
                }
                2 => {
                    gpu.append(ours, &LIKELY)?;
                    reference.append(theirs, &LIKELY)?;
                }
                3 => {
                    gpu.remove(ours)?;
                    live[index][0] = gpu.restore(&reference.snapshot(theirs)?)?;
                }
                _ => {}
            }
        }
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
    let config = Config::new(VOCAB).max_sequences(SLOTS as u32).max_history(2048);
    let mut twins = Twins {
        gpu: context.sampler(config.clone())?,
        reference: ReferenceSampler::new(config)?,
        random: Random::new(0, 0),
        live: Vec::new(),
        started: 0,
    };
    println!("{}\n   tokens  sequences  host MiB  device MiB", context.name());

    let mut in_flight: VecDeque<(Step, Vec<Outcome>)> = VecDeque::new();
    let (mut tokens, mut memory) = (0, Vec::new());
    while tokens < goal {
        twins.fill()?;
        let drafts = [(); SLOTS].map(|()| &LIKELY[..twins.random.pick(&[0, 0, 0, 0, 0, 0, 1, 3])]);
        let count = drafts.iter().map(|drafts| drafts.len() + 1).sum();
        let rows = Vec::from_iter((0..count).map(|_| twins.random.below(LOGIT_ROWS)));
        let [ours, theirs] = [0, 1].map(|side| {
            Vec::from_iter(
                twins
                    .live
                    .iter()
                    .zip(drafts)
                    .map(|(pair, drafts)| Draw::new(pair[side]).drafts(drafts)),
            )
        });
        let step = context
            .submit(|encoder| twins.gpu.encode(encoder, Logits::f32(&buffer).rows(&rows), &ours))?;
        let expected =
            twins.reference.step(HostLogits::f32(&logits).rows(&rows), &theirs)?.to_vec();
        twins.churn(&expected)?;
        in_flight.push_back((step, expected));

        for (step, expected) in in_flight.drain(..in_flight.len().saturating_sub(LAG)) {
            ensure!(step.read_blocking()? == expected, "a mismatch after {tokens} tokens");
            tokens += expected.iter().map(|outcome| outcome.tokens.len()).sum::<usize>();
        }
        if tokens * REPORTS >= (memory.len() + 1) * goal {
            let resident = memory_stats::memory_stats().context("no memory figure")?.physical_mem;
            let [host, device] =
                [resident as f64, twins.gpu.device_bytes() as f64].map(|bytes| bytes / 1_048_576.0);
            println!("{tokens:>9}{:>11}{host:>10.1}{device:>12.1}", twins.started);
            memory.push([host, device]);
        }
    }
    let (early, late) =
        memory.split_at_checked(WARM_UP_REPORTS).context("too few tokens to judge")?;
    for (side, name) in ["host", "device"].into_iter().enumerate() {
        let peak =
            |reports: &[[f64; 2]]| reports.iter().map(|report| report[side]).fold(0.0, f64::max);
        ensure!(peak(late) <= peak(early) * (1.0 + GROWTH), "{name} memory grew");
    }
    println!("No mismatch, and memory stayed flat.");
    Ok(())
}
