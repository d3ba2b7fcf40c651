//! Short steps with known answers, by which a device shows that it runs its kernels right.

use crate::api::{Array, Config, Draw, Dtype, Error, Logits, Result, StepIo, TokenText};
use crate::gpu::abi::TILE;
use crate::gpu::backend::{Backend, Usage};
use crate::gpu::kernels::{Format, Variant};
use crate::gpu::pending::Pending;
use crate::gpu::sampler::Sampler;
use crate::host::HostSampler;
use crate::host::cpu::Fast;
use crate::host::logits::HostLogits;
use crate::math::noise::threefry;
use crate::params::{Dry, LogprobsMode, Params};
use crate::stages::Stage;

/// More than one tile.
const VOCAB: u32 = TILE + 64;
/// Ends as it has gone before, so that 1 would extend a repeat.
const PROMPT: [u32; 9] = [1, 2, 3, 1, 2, 3, 1, 2, 3];

/// What a scene's draws have beside their sequence.
#[derive(Clone, Copy, PartialEq)]
enum Extra {
    None,
    /// With the rows' indices on the device.
    Drafts,
    Exclusion,
    Proposals,
}

/// Between them they reach every kernel, each with few others, since only some may be compiled.
fn scenes(mut visit: impl FnMut(Params, Extra) -> Result<()>) -> Result<()> {
    use Stage::*;
    let chain = |stages: &[Stage]| Params::new().chain(stages.iter().copied());
    // These tokens lead, so that whatever happens to them shows.
    let biased = || Params::new().logit_bias([(1, 30.0), (2, 20.0)]);
    let dry = || Dry::new(20.0).allowed(1);
    for stages in [&[][..], &[Temperature(0.0)], &[TopK(40), TopP(0.9)], &[TopK(300)], &[TopP(0.9)]]
    {
        visit(chain(stages), Extra::None)?;
    }
    for stage in [
        TopP(0.8),
        TypicalP(0.5),
        TopNSigma(0.5),
        TopH(0.5),
        Epsilon(0.002),
        Eta(0.9),
        TopK(3000),
        Xtc { probability: 1.0, threshold: 0.002 },
        DynamicTemperature { temperature: 2.0, range: 1.0, exponent: 1.0 },
    ] {
        for last in [stage, Temperature(0.001), MinP(0.99), TopH(0.5)] {
            visit(chain(&[stage, stage, last]), Extra::None)?;
        }
    }
    for params in [
        chain(&[Mirostat { tau: 4.0, eta: 0.5, mu: None }]),
        Params::new().logprobs(5, LogprobsMode::Raw),
        Params::new().logprobs(5, LogprobsMode::Processed),
        Params::new().forced([(0, 7)]),
        biased().repetition_penalty(9.0),
        biased().penalize_prompt(true).frequency_penalty(9.0).penalty_decay(0.9),
        biased().bad_words([[3, 1]]),
        biased().dry(dry()),
        biased().dry(dry().breaker_strings(["cd"])),
    ] {
        visit(params, Extra::None)?;
    }
    #[cfg(feature = "grammar")]
    visit(Params::new().grammar(crate::params::Grammar::regex("bcdef+")?), Extra::None)?;
    visit(Params::new(), Extra::Drafts)?;
    visit(Params::new().forced([(0, 1)]).logit_bias([(2, 30.0)]).dry(dry()), Extra::Drafts)?;
    visit(biased(), Extra::Exclusion)?;
    visit(Params::new(), Extra::Proposals)
}

/// A row of logits from 2 to 12.
fn logits(dtype: Dtype) -> Vec<u32> {
    let half = |bits: u32| 0x4000 + bits % if dtype == Dtype::F16 { 0xa00 } else { 0x140 };
    let word = |[high, low]: [u32; 2]| half(high) << 16 | half(low);
    (0..VOCAB).map(|index| word(threefry([0, 0], [index, 0]))).collect()
}

/// The same calls on a sampler of the device and on the CPU sampler.
struct Proof<B: Backend> {
    gpu: Sampler<B>,
    cpu: HostSampler<Fast>,
    format: Format,
    words: Vec<u32>,
    /// Zeros, for row indices, and then the logits.
    buffer: B::Buffer,
    reached: Vec<Variant>,
    checks: Vec<Pending<B, ()>>,
}

impl<B: Backend> Proof<B> {
    fn new(owner: &Sampler<B>, format: Format) -> Result<Self> {
        let text = TokenText::new((0..VOCAB).map(|token| [b'a' + token.min(25) as u8]))?;
        let config = Config::new(VOCAB).max_history(256).max_in_flight(u32::MAX).token_text(text);
        let (device, words) = (&owner.recorder.device, logits(format.dtype));
        let buffer = device.buffer("tokdraw proof", 4 * u64::from(VOCAB) + 32, Usage::Upload);
        device.write(&buffer, Self::first_word(format), &words);
        let (gpu, cpu) = (owner.sibling(config.clone())?, HostSampler::new(config)?);
        Ok(Self { gpu, cpu, format, words, buffer, reached: Vec::new(), checks: Vec::new() })
    }

    fn first_word(format: Format) -> usize {
        if format.aligned { 4 } else { 5 }
    }

    fn is_compiled(&self, kernel: impl Into<Variant>) -> bool {
        self.gpu.recorder.device.has_compiled(kernel.into())
    }

    /// Records two steps, if they need only compiled kernels and reach one that no scene has yet.
    fn play(&mut self, encoder: &mut B::Encoder, params: Params, extra: Extra) -> Result<()> {
        let params = params.seed(self.checks.len() as u64);
        let sequences = [self.gpu.add(params.clone(), &PROMPT)?, self.cpu.add(params, &PROMPT)?];
        let [on_gpu, on_cpu] = sequences.map(|sequence| match extra {
            Extra::None => Draw::new(sequence),
            Extra::Drafts => Draw::new(sequence).drafts(&[1, 2]),
            Extra::Exclusion => Draw::new(sequence).exclude(1),
            Extra::Proposals => Draw::new(sequence).propose(4),
        });
        let (buffer, offset) = (self.buffer.clone(), 4 * Self::first_word(self.format) as u64);
        let io = StepIo::new(Logits::new(&buffer, self.format.dtype).offset(offset));
        let io = if extra == Extra::Drafts { io.row_indices(Array::new(&buffer)) } else { io };
        self.gpu.planner.plan_step(&mut self.gpu.sequences, &io, &[on_gpu])?;
        self.gpu.planner.forget_step();
        let mut variants =
            Vec::from_iter(self.gpu.planner.plan.dispatches.iter().map(|it| it.variant));
        let is_possible = variants.iter().all(|&variant| self.is_compiled(variant));
        variants.retain(|variant| !self.reached.contains(variant));
        if !is_possible || variants.is_empty() {
            return self.gpu.remove(sequences[0]).and(self.cpu.remove(sequences[1]));
        }
        for _ in 0..2 {
            let on_host = match self.format.dtype {
                Dtype::F32 => HostLogits::f32(bytemuck::cast_slice(&self.words)),
                Dtype::F16 => HostLogits::f16(bytemuck::cast_slice(&self.words)),
                Dtype::Bf16 => HostLogits::bf16(bytemuck::cast_slice(&self.words)),
            };
            let expected =
                self.cpu.step(on_host.rows(&[0; 3][..on_cpu.rows()]), &[on_cpu])?.to_vec();
            self.checks.push(
                self.gpu.encode(encoder, io, &[on_gpu])?.expecting(expected, fault(&variants)),
            );
            // The first time, long lists have `resize` move the state between the steps.
            if self.checks.len() == 1 {
                let long = Params::new().seed(0).logit_bias((0..VOCAB).map(|token| (token, 1.0)));
                for _ in 0..3 {
                    self.gpu.add(long.clone(), &[])?;
                }
            }
        }
        self.reached.extend(variants);
        Ok(())
    }

    /// The kernels outside steps: the drafters, `follow`, and `save`, which shows what they did.
    #[cfg(not(target_family = "wasm"))]
    fn play_others(&mut self, encoder: &mut B::Encoder) -> Result<()> {
        use crate::gpu::kernels::Kernel::{
            self, Commit, DraftNgram, FindNgram, Follow, Save, Validate,
        };
        let drafting = [FindNgram, DraftNgram, Validate, Commit, Follow, Save].map(Variant::from);
        if !drafting.iter().all(|&variant| self.is_compiled(variant)) {
            return Ok(());
        }
        let mut all = vec![(Params::new().seed(0).allowed([1]), [1; 9])];
        if self.is_compiled(Kernel::DraftForced) && self.is_compiled(Kernel::Grammar) {
            all.push((
                Params::new()
                    .seed(0)
                    .allowed([1])
                    .grammar(crate::params::Grammar::from_json(r#"{"regex": "b{9}"}"#)?),
                [2, 3, 4, 5, 6, 7, 8, 9, 10],
            ));
        }
        for (params, prompt) in all {
            let (drafter, sequence) =
                (crate::api::NgramDrafter::new(1..=1, 1)?, self.gpu.add(params.clone(), &prompt)?);
            let drafts = self.gpu.recorder.device.buffer("tokdraw proof", 16, Usage::Work);
            self.gpu.draft_ngrams(encoder, drafter, &[sequence], Array::new(&drafts))?;
            let logits = Logits::new(&self.buffer, self.format.dtype)
                .offset(4 * Self::first_word(self.format) as u64);
            let io = StepIo::new(logits.rows(&[0, 0])).drafts(Array::new(&drafts));
            self.gpu.encode_on_device(
                encoder,
                io,
                &[Draw::new(sequence).drafts_from_buffer(0, 1)],
            )?;
            let mut follower = self.gpu.sibling(Config::new(VOCAB).max_sequences(1))?;
            let pair = (follower.add(Params::new().seed(0), &prompt)?, sequence);
            follower.follow(encoder, &mut self.gpu, &[pair])?;
            // Only 1 is allowed, so a right draft gives two of them.
            let generated = follower.save(encoder, &[pair.0], |all| all[0].generated().to_vec())?;
            self.checks.push(generated.expecting(vec![1, 1], fault(&drafting)));
        }
        Ok(())
    }
}

fn fault(suspects: &[Variant]) -> Error {
    Error::Miscompiled { kernels: suspects.iter().map(Variant::name).collect() }
}

impl<B: Backend> Sampler<B> {
    /// [`warm_up`](Self::warm_up), and then [`encode_proof`](Self::encode_proof). Unlike the other
    /// calls it submits work, and waits for it.
    ///
    /// # Errors
    ///
    /// [`Error::Miscompiled`] if this device gives wrong results, and those of `warm_up`.
    #[cfg(not(target_family = "wasm"))]
    pub fn warm_up_and_prove(
        &mut self,
        logits: Logits<B::Buffer>,
        params: &[Params],
    ) -> Result<()> {
        self.warm_up(logits, params)?;
        let proof =
            self.recorder.device.backend.submit(|encoder| self.encode_proof(encoder, logits))?;
        match proof.read_blocking() {
            // The receipts say that work which was submitted did not run.
            Err(Error::EncoderDropped | Error::OutOfOrder) => {
                Err(fault(&[crate::gpu::kernels::Kernel::Apply.into()]))
            }
            other => other,
        }
    }

    /// Records short steps through the kernels that warming has compiled for this layout of logits.
    /// Reading the result gives [`Error::Miscompiled`] unless each equals the CPU sampler's.
    ///
    /// It touches neither these logits nor any sequence.
    ///
    /// # Errors
    ///
    /// Those that a step would give for these logits.
    pub fn encode_proof(
        &self,
        encoder: &mut B::Encoder,
        logits: Logits<B::Buffer>,
    ) -> Result<Pending<B, ()>> {
        let mut proof = Proof::new(self, self.format_of(logits)?)?;
        scenes(|params, extra| proof.play(encoder, params, extra))?;
        #[cfg(not(target_family = "wasm"))]
        proof.play_others(encoder)?;
        Ok(Pending::all(&self.recorder.device, proof.checks))
    }
}
