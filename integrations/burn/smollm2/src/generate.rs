//! The generation loop.

use anyhow::{Result, ensure};
use burn::tensor::{Int, Tensor};
use tokdraw::v30::Step;
use tokdraw::{
    Config, CpuSampler, Draw, HostLogits, NgramDrafter, Outcome, Params, ReferenceSampler, Sequence,
};
use tokdraw_burn::{TensorSampler, Tensors};

use crate::display::Display;
use crate::model::{Cache, Model};
use crate::profile::{Part, Profile};

pub const DRAFTS: u32 = 8;

pub struct Batch<'a> {
    pub model: &'a Model,
    pub cache: Cache,
    pub sampler: TensorSampler,
    pub sequences: Vec<Sequence>,
    pub steps: u32,
}

fn all_ended(outcomes: &[Outcome]) -> bool {
    outcomes.iter().all(|outcome| outcome.status.has_ended())
}

impl Batch<'_> {
    /// Tokens feed the next forward pass on the device, and the host reads them a step behind.
    pub fn stream(&mut self, mut input: Tensor<1, Int>, display: &mut Display) -> Result<()> {
        let mut behind: Option<Step> = None;
        for _ in 0..self.steps {
            let logits = self.model.forward(input, &mut self.cache);
            let (tokens, step) = self.sampler.sample(logits, &self.sequences)?;
            input = tokens;
            if let Some(earlier) = behind.replace(step) {
                let outcomes = earlier.read_blocking()?;
                display.update(&outcomes)?;
                if all_ended(&outcomes) {
                    break;
                }
            }
        }
        behind.map_or(Ok(()), |last| display.update(&last.read_blocking()?))
    }

    /// For one sequence. Returns how many forward passes and tokens there were.
    pub fn speculate(
        &mut self,
        input: Tensor<1, Int>,
        display: &mut Display,
    ) -> Result<(u32, u32)> {
        let (drafter, device) = (NgramDrafter::new(2..=4, DRAFTS)?, input.device());
        let draws = [Draw::new(self.sequences[0]).drafts_from_buffer(0, DRAFTS)];
        let logits = self.model.forward(input, &mut self.cache);
        let (mut last, step) = self.sampler.sample(logits, &self.sequences)?;
        let (mut outcomes, mut passes) = (step.read_blocking()?, 1);
        display.update(&outcomes)?;
        while !all_ended(&outcomes) {
            let drafts = self.sampler.draft(&device, drafter, &self.sequences)?;
            // Padding's rows are never reached, but must not look up a negative id.
            let input =
                Tensor::cat(vec![last, drafts.clone().clamp_min(0).reshape([DRAFTS as usize])], 0);
            let logits = self.model.forward_all(input, &mut self.cache);
            let (tokens, step) =
                self.sampler.sample_with(logits, Tensors::default().drafts(&drafts), &draws)?;
            (last, outcomes, passes) = (tokens, step.read_blocking()?, passes + 1);
            self.cache.forget(DRAFTS as usize - outcomes[0].path.len());
            display.update(&outcomes)?;
        }
        Ok((passes, outcomes[0].position))
    }

    /// Also reads each step's logits back, samples them on both CPU samplers, and times the parts.
    pub fn check(
        &mut self,
        mut input: Tensor<1, Int>,
        requests: &[(Params, &[u32])],
        config: &Config,
        display: &mut Display,
    ) -> Result<Profile> {
        let mut reference = ReferenceSampler::new(config.clone())?;
        let mut cpu = CpuSampler::new(config.clone())?;
        let (mut on_reference, mut on_cpu) = (Vec::new(), Vec::new());
        for ((params, prompt), &sequence) in requests.iter().zip(&self.sequences) {
            let params = params.clone().seed(self.sampler.seed(sequence)?);
            on_reference.push(reference.add(params.clone(), prompt)?);
            on_cpu.push(cpu.add(params, prompt)?);
        }
        let mut profile = Profile::default();
        for position in 0..self.steps {
            let logits = profile.time(Part::Forward, || {
                let logits = self.model.forward(input, &mut self.cache);
                logits.device().sync()?;
                Ok(logits)
            })?;
            let (tokens, outcomes) = profile.time(Part::OnDevice, || {
                let (tokens, step) = self.sampler.sample(logits.clone(), &self.sequences)?;
                Ok((tokens, step.read_blocking()?))
            })?;
            let (values, fast) = profile.time(Part::OnHost, || {
                let data = logits.into_data();
                let fast = cpu.step(HostLogits::f32(data.as_slice()?), &on_cpu)?;
                Ok((data, fast))
            })?;
            let expected = reference.step(HostLogits::f32(values.as_slice()?), &on_reference)?;
            ensure!(
                outcomes == expected && fast == expected,
                "at position {position} the reference gave {expected:?}, the GPU {outcomes:?} and the CPU {fast:?}"
            );
            display.update(&outcomes)?;
            if all_ended(&outcomes) {
                break;
            }
            input = tokens;
        }
        Ok(profile)
    }
}
