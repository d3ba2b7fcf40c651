//! Timing a workload's steps against the floor, alternately, and checking their tokens.

mod floor;
mod timer;

use crate::rounded;
use web_time::{Duration, Instant};

use floor::Floor;
pub use floor::FloorForm;
pub use timer::Timer;

use super::Matrix;
use super::workloads::Workload;
use crate::context::{Context, arrival};
use tokdraw::internals::Engine;
use tokdraw::internals::gpu::draft_ngrams_in_pass;
use tokdraw::{
    Array, CpuSampler, Draw, Error, HostSampler, Logits, Mask, ReferenceSampler, Result, Sampler,
    Sequence, StepIo, TokenSampler, limits, wgpu,
};

/// On hardware, copies of the logits add up to this, which is past any last-level cache.
const UNCACHED_BYTES: usize = if cfg!(target_family = "wasm") { 128 << 20 } else { 512 << 20 };
const NODES: usize = limits::DRAFTS as usize;
const WARM_UP_ROUNDS: usize = 2;
/// The reference is slow, so it checks the first step of this many rows. The fast CPU sampler
/// checks every token.
const REFERENCE_ROWS: u32 = 8;

/// Times are medians, in microseconds.
#[derive(Clone, Debug)]
pub struct Measurement {
    pub step_us: f64,
    /// The range of the middle half of the steps, over their median.
    pub spread: f64,
    pub floor_us: f64,
    pub record_us: f64,
    /// The step on logits that stay in cache, where that differs from `step_us`.
    pub cached_step_us: Option<f64>,
    pub dispatches: usize,
    pub device_bytes: u64,
}

/// A workload set up on the device.
pub struct Bench<'a> {
    context: &'a Context,
    workload: Workload,
    timer: Timer,
    floor: Floor,
    sampler: Sampler,
    sequences: Vec<Sequence>,
    logits: Matrix,
    copies: Vec<wgpu::Buffer>,
    masks: Option<wgpu::Buffer>,
    /// Also receives the drafter's rows.
    tokens: wgpu::Buffer,
    /// Each sequence's drafts and parents, which `nodes` holds too.
    trees: Vec<[Vec<u32>; 2]>,
    nodes: wgpu::Buffer,
    generated: Vec<Vec<u32>>,
    steps: usize,
    /// The fewest that a step has taken. The first also carries the changes to sequences.
    dispatches: usize,
    record_us: Vec<f64>,
}

pub fn quantile(values: &[f64], share: f64) -> f64 {
    let mut sorted = values.to_vec();
    sorted.sort_by(f64::total_cmp);
    sorted[((sorted.len() - 1) as f64 * share).round() as usize]
}

/// Microseconds from a new sampler, which has compiled nothing, to one row's token on the host.
pub async fn time_first_token(context: &Context, workload: Workload) -> Result<f64> {
    let workload = Workload { batch: 1, ..workload };
    let (logits, generated) = (padded(workload.logits()), workload.generated(0));
    let buffer = context.upload(logits.bytes());
    let start = Instant::now();
    let mut sampler = Sampler::new(&context.device, &context.queue, workload.config())?;
    let sequence = sampler.add(workload.params(0), &generated)?;
    let layout = Logits::new(&buffer, logits.dtype).stride(logits.width);
    arrival(context.submit(|encoder| sampler.encode(encoder, layout, &[sequence]))?).await?;
    Ok(start.elapsed().as_secs_f64() * 1e6)
}

/// Rows are padded to whole 16-byte loads, as runtimes do, with their last logit.
fn padded(logits: Matrix) -> Matrix {
    let width = logits.width.next_multiple_of(8);
    if width == logits.width {
        return logits;
    }
    let row = |row| {
        logits.values(row).chain(logits.values(row).last().into_iter().cycle()).take(width as usize)
    };
    rounded(
        logits.dtype,
        width,
        &Vec::from_iter((0..logits.rows()).flat_map(|index| row(index).collect::<Vec<_>>())),
    )
}

/// A sequence for each of the workload's first rows, with these tokens generated.
fn add_rows(
    sampler: &mut impl TokenSampler,
    workload: Workload,
    generated: &[Vec<u32>],
) -> Result<Vec<Sequence>> {
    let add = |(row, generated): (u32, &Vec<u32>)| {
        let sequence = sampler.add(workload.params(row), &[])?;
        sampler.append(sequence, generated).map(|()| sequence)
    };
    (0..).zip(generated).map(add).collect()
}

impl<'a> Bench<'a> {
    /// The floor is the fastest of `floors`.
    pub async fn new(
        context: &'a Context,
        workload: Workload,
        floors: &[FloorForm],
    ) -> Result<Self, String> {
        let mut sampler = context.sampler(workload.config()).map_err(|cause| cause.to_string())?;
        let bytes = u64::from(workload.batch)
            * u64::from(workload.vocab.next_multiple_of(8) * workload.dtype.size());
        if bytes > context.device.limits().max_buffer_size {
            return Err(format!(
                "{bytes} bytes of logits are more than a buffer of this device holds"
            ));
        }
        let logits = padded(workload.logits());
        let count = if context.is_software() {
            1
        } else {
            UNCACHED_BYTES.div_ceil(logits.bytes().len()).min(1024)
        };
        let copies = Vec::from_iter((0..count).map(|_| context.upload(logits.bytes())));
        let generated = Vec::from_iter(workload.first_rows().map(|row| workload.generated(row)));
        let trees = Vec::from_iter(workload.first_rows().map(|row| workload.tree(row)));
        let filled = |part: usize| {
            trees.iter().flat_map(move |tree| tree[part].iter().chain(&[0; NODES]).take(NODES))
        };
        let nodes = context.upload(&Vec::from_iter(filled(0).chain(filled(1)).copied()));
        let sequences =
            add_rows(&mut sampler, workload, &generated).map_err(|cause| cause.to_string())?;
        let timer = Timer::new(context);
        Ok(Self {
            floor: Floor::tuned(context, &timer, &logits, &copies, floors).await?,
            masks: workload.masks().map(|masks| context.upload(&masks)),
            tokens: context.upload(&vec![0u32; NODES * workload.batch as usize]),
            steps: 0,
            dispatches: usize::MAX,
            record_us: Vec::new(),
            context,
            workload,
            timer,
            sampler,
            sequences,
            logits,
            copies,
            trees,
            nodes,
            generated,
        })
    }

    pub fn floor_form(&self) -> FloorForm {
        self.floor.form
    }

    /// Microseconds for a step, from raw logits to tokens and updated history.
    pub async fn time_step(&mut self, cached: bool) -> Result<f64> {
        let draws = Vec::from_iter((0..).zip(&self.sequences).map(|(row, &sequence)| {
            let mask = if self.workload.has_mask(row) { Mask::Buffer(row) } else { Mask::All };
            match self.trees[row as usize][0].len() as u32 {
                0 => Draw::new(sequence).mask(mask),
                nodes => {
                    Draw::new(sequence).drafts_from_buffer(row, nodes).parents_from_buffer(row)
                }
            }
        }));
        let nodes = (draws[0].rows() > 1).then(|| Array::new(&self.nodes).stride(NODES as u32));
        let (count, mut recorded) = (self.timer.steps_in_a_pass(self.context), Ok(()));
        let time = self
            .timer
            .time(self.context, |pass| {
                recorded = (0..count).try_for_each(|_| {
                    let copy =
                        &self.copies[if cached { 0 } else { self.steps % self.copies.len() }];
                    let io =
                        StepIo::new(Logits::new(copy, self.logits.dtype).stride(self.logits.width))
                            .tokens(Array::new(&self.tokens));
                    let io = self.masks.as_ref().map_or(io, |masks| io.masks(Array::new(masks)));
                    let io = nodes.map_or(io, |nodes| {
                        io.drafts(nodes).parents(nodes.offset(self.nodes.size() / 2))
                    });
                    let (start, output) = (Instant::now(), Array::new(&self.tokens));
                    match self.workload.drafter() {
                        Some(drafter) => draft_ngrams_in_pass(
                            &mut self.sampler,
                            pass,
                            drafter,
                            &self.sequences,
                            output,
                        )?,
                        None => self.sampler.encode_in_pass(pass, io, &draws)?,
                    }
                    self.record_us.push(start.elapsed().as_secs_f64() * 1e6);
                    self.steps += 1;
                    Ok(())
                });
            })
            .await;
        self.dispatches = self.dispatches.min(self.sampler.dispatches());
        // A pass cannot read the receipt, without which each step would carry the changes again.
        self.context.submit(|encoder| self.sampler.flush(encoder))?;
        self.context.finish().await;
        recorded.map(|()| time / f64::from(count))
    }

    pub async fn time_floor(&self) -> f64 {
        let count = self.timer.steps_in_a_pass(self.context) as usize;
        // Half a cycle away from the sampler's copy, so that neither warms the cache for the other.
        let copy = |step| (self.steps + self.copies.len() / 2 + step) % self.copies.len();
        self.timer
            .time(self.context, |pass| {
                (0..count).for_each(|step| self.floor.record(pass, copy(step)))
            })
            .await
            / count as f64
    }

    /// Takes back the steps so far, so that the history stays at the workload's length.
    pub fn rewind(&mut self) -> Result<()> {
        self.steps = 0;
        let mut starts = self.sequences.iter().zip(&self.generated);
        starts.try_for_each(|(&sequence, generated)| {
            self.sampler.rewind(sequence, generated.len() as u32)
        })?;
        self.context.submit(|encoder| self.sampler.flush(encoder)).map(|()| self.context.wait())
    }

    /// Times up to `rounds` steps, and stops early once it has taken longer than `patience`.
    pub async fn measure(
        &mut self,
        rounds: usize,
        patience: Duration,
    ) -> Result<Measurement, String> {
        let mut times = [const { Vec::new() }; 3];
        let mut start = Instant::now();
        for round in 0..WARM_UP_ROUNDS + rounds {
            if round > WARM_UP_ROUNDS && start.elapsed() > patience {
                break;
            }
            times[0].push(self.time_step(false).await.map_err(|cause| cause.to_string())?);
            times[1].push(self.time_floor().await);
            // The first round also compiles.
            start = if round == 0 { Instant::now() } else { start };
        }
        for _ in 0..if self.copies.len() > 1 { times[0].len() } else { 0 } {
            times[2].push(self.time_step(true).await.map_err(|cause| cause.to_string())?);
        }
        self.check().await?;
        let [steps, floors, cached] =
            times.each_ref().map(|times| times.get(WARM_UP_ROUNDS..).unwrap_or_default());
        let step_us = quantile(steps, 0.5);
        Ok(Measurement {
            step_us,
            spread: (quantile(steps, 0.75) - quantile(steps, 0.25)) / step_us,
            floor_us: quantile(floors, 0.5),
            record_us: quantile(&self.record_us[WARM_UP_ROUNDS..], 0.5),
            cached_step_us: (!cached.is_empty()).then(|| quantile(cached, 0.5)),
            dispatches: self.dispatches,
            device_bytes: self.sampler.device_bytes(),
        })
    }

    /// Checks every token drawn since the start or the last rewind.
    pub async fn check(&mut self) -> Result<(), String> {
        let mut agree = async || -> Result<bool> {
            if let Some(drafter) = self.workload.drafter() {
                let mut cpu = CpuSampler::new(self.workload.config())?;
                let sequences = add_rows(&mut cpu, self.workload, &self.generated)?;
                let drafts = cpu.draft_ngrams(drafter, &sequences)?;
                return Ok(self.context.fetch(&self.tokens).await.starts_with(&drafts));
            }
            let mut drawn = Vec::new();
            for (&sequence, generated) in self.sequences.iter().zip(&self.generated) {
                let saved =
                    self.context.submit(|encoder| self.sampler.snapshot(encoder, sequence))?;
                let snapshot = arrival(saved).await?;
                drawn.push(snapshot.generated()[generated.len()..].to_vec());
            }
            let config = self.workload.config();
            let mut cpu = CpuSampler::new(config.clone())?;
            let fast = self.replay(&mut cpu, self.workload.batch, self.steps)?;
            let rows = REFERENCE_ROWS.min(self.workload.batch);
            let first =
                self.replay(&mut ReferenceSampler::new(config)?, rows, self.steps.min(1))?;
            Ok(fast == drawn
                && first.iter().zip(&drawn).all(|(first, drawn)| drawn.starts_with(first)))
        };
        match agree().await {
            Ok(true) => Ok(()),
            Ok(false) => {
                Err(format!("{}: the GPU's tokens differ from the CPU's", self.workload.name))
            }
            Err(cause) => Err(cause.to_string()),
        }
    }

    /// Microseconds for the other way to the tokens: reading the logits back for the CPU sampler.
    pub async fn time_readback(&self, rounds: usize) -> Result<f64> {
        let (masks, mut sampler) =
            (self.workload.masks(), CpuSampler::new(self.workload.config())?);
        let draws = self
            .host_draws(add_rows(&mut sampler, self.workload, &self.generated)?, masks.as_deref());
        let staging = self.context.staging(self.copies[0].size());
        let mut times = Vec::new();
        for index in 0..=rounds {
            let start = Instant::now();
            let step = |bytes: &[u8]| {
                let logits = self.logits.lay_over(bytes);
                sampler.step(logits, &draws).map(drop)
            };
            let source = &self.copies[index % self.copies.len()];
            self.context
                .read_through(source, &staging, step)
                .await
                .unwrap_or(Err(Error::DeviceLost))?;
            times.push(start.elapsed().as_secs_f64() * 1e6);
        }
        Ok(quantile(&times[1..], 0.5))
    }

    fn host_draws<'b>(
        &'b self,
        sequences: Vec<Sequence>,
        masks: Option<&'b [u32]>,
    ) -> Vec<Draw<'b>> {
        let mut masks =
            masks.unwrap_or_default().chunks(self.workload.mask_words()).map(Mask::Bits);
        let draw = |(sequence, [drafts, parents]): (Sequence, &'b [Vec<u32>; 2])| match drafts[..] {
            [] => Draw::new(sequence).mask(masks.next().unwrap_or_default()),
            _ => Draw::new(sequence).drafts(drafts).parents(parents),
        };
        sequences.into_iter().zip(&self.trees).map(draw).collect()
    }

    fn replay(
        &self,
        sampler: &mut HostSampler<impl Engine>,
        rows: u32,
        steps: usize,
    ) -> Result<Vec<Vec<u32>>> {
        let masks = self.workload.masks();
        let generated = &self.generated[..self.generated.len().min(rows as usize)];
        let draws = self.host_draws(add_rows(sampler, self.workload, generated)?, masks.as_deref());
        let mut drawn = vec![Vec::new(); draws.len()];
        for _ in 0..steps {
            let outcomes = sampler.step(self.logits.host_logits(), &draws)?;
            drawn
                .iter_mut()
                .zip(outcomes)
                .for_each(|(tokens, outcome)| tokens.extend(&outcome.tokens));
        }
        Ok(drawn)
    }
}
