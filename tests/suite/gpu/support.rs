use std::sync::LazyLock;

use tokdraw::*;
use tokdraw_testkit::random::Random;
use tokdraw_testkit::reply::Reply;
use tokdraw_testkit::rounded;
use tokdraw_testkit::run::{CPU, REFERENCE, run};
use tokdraw_testkit::{Request, block_on, real_rows};

use tokdraw_testkit::context::Context;

/// The vocabulary of most tests: a tile that ends within a block.
pub const VOCAB: u32 = 1000;

/// Fails, saying how to get one, if there is no adapter.
pub static CONTEXT: LazyLock<Context> = LazyLock::new(|| block_on(Context::open()).unwrap());

static TEXT: LazyLock<TokenText> = LazyLock::new(|| Random::token_text(VOCAB).unwrap());

pub fn config() -> Config {
    let config = Config::new(VOCAB).max_sequences(16).max_rows(256).max_history(2048);
    config.token_text(TEXT.clone())
}

pub fn sampler() -> Sampler {
    CONTEXT.sampler(config()).unwrap()
}

pub fn real_logits(rows: usize) -> Vec<f32> {
    (0..rows).flat_map(|row| real_rows::shaped(row + 3, VOCAB as usize, 37 * row)).collect()
}

pub fn chat(seed: u64) -> Params {
    Params::new().temperature(1.2).top_k(50).top_p(0.95).frequency_penalty(0.4).seed(seed)
}

/// Random parameters, some with stop strings.
pub fn any_params(random: &mut Random, likely: &[u32]) -> Params {
    let params = random.params(VOCAB, likely);
    if random.one_in(4) { params.stop_strings(random.stop_strings()) } else { params }
}

pub fn step<'a, 'b>(
    sampler: &mut Sampler,
    io: impl Into<StepIo<'b, wgpu::Buffer>>,
    draws: &[impl Into<Draw<'a>> + Copy],
) -> Vec<Outcome> {
    CONTEXT.submit(|encoder| sampler.encode(encoder, io, draws)).unwrap().read_blocking().unwrap()
}

pub fn snapshot(sampler: &mut Sampler, sequence: Sequence) -> Snapshot {
    CONTEXT.submit(|encoder| sampler.snapshot(encoder, sequence)).unwrap().read_blocking().unwrap()
}

/// The tokens of a sequence that is sampled alone on the reference, from the same row every step.
pub fn alone(params: Params, prompt: &[u32], row: &[f32], steps: u32) -> Vec<u32> {
    let request = Request::new(rounded(Dtype::F32, VOCAB, &row[..VOCAB as usize]), params);
    let request = Request { prompt: prompt.to_vec(), steps, text: Some(TEXT.clone()), ..request };
    block_on(run(&REFERENCE, &[request], 0, &drop)).unwrap().remove(0).tokens
}

/// Runs requests on the GPU and both CPU samplers, which must agree.
pub fn run_everywhere(requests: &[Request]) -> Vec<Reply> {
    run_at_offset(requests, 0)
}

/// On the GPU, the logits start at this byte of their buffer.
pub fn run_at_offset(requests: &[Request], offset: u32) -> Vec<Reply> {
    let expected = block_on(run(&REFERENCE, requests, 0, &drop)).unwrap();
    for (name, replies) in [
        ("GPU", block_on(run(&*CONTEXT, requests, offset, &drop))),
        ("CPU", block_on(run(&CPU, requests, 0, &drop))),
    ] {
        for (index, (got, expected)) in replies.unwrap().iter().zip(&expected).enumerate() {
            assert!(
                got == expected,
                "request {index} on the {name}:\n{:.400}\n{:.400}",
                got.to_line(),
                expected.to_line()
            );
        }
    }
    expected
}

/// A sampler whose every row reads the first of `real_logits`, so that one scene serves both kinds.
pub trait Tested: TokenSampler {
    fn open(config: Config) -> Self;

    /// Records work on so many rows, and submits it.
    fn submit_rows<T>(
        &mut self,
        rows: usize,
        record: impl FnOnce(&mut Self, &mut Self::Encoder, Self::Io<'_>) -> T,
    ) -> T;

    fn submit<T>(
        &mut self,
        record: impl FnOnce(&mut Self, &mut Self::Encoder, Self::Io<'_>) -> T,
    ) -> T {
        self.submit_rows(1, record)
    }

    /// A step that is left in flight.
    fn record<'a>(&mut self, draws: &[impl Into<Draw<'a>> + Copy]) -> Self::Pending<Vec<Outcome>> {
        let rows = draws.iter().map(|&draw| draw.into().rows()).sum();
        self.submit_rows(rows, |sampler, encoder, io| sampler.encode(encoder, io, draws)).unwrap()
    }

    fn run<'a>(&mut self, draws: &[impl Into<Draw<'a>> + Copy]) -> Vec<Outcome> {
        self.record(draws).read_blocking().unwrap()
    }

    fn saved(&mut self, sequences: &[Sequence]) -> Vec<Snapshot> {
        let saved = self.submit(|sampler, encoder, _| sampler.snapshot_all(encoder, sequences));
        saved.unwrap().read_blocking().unwrap()
    }
}

impl Tested for Sampler {
    fn open(config: Config) -> Self {
        CONTEXT.sampler(config).unwrap()
    }

    fn submit_rows<T>(
        &mut self,
        rows: usize,
        record: impl FnOnce(&mut Self, &mut Self::Encoder, Self::Io<'_>) -> T,
    ) -> T {
        let (buffer, rows) = (CONTEXT.upload(&real_logits(1)), vec![0; rows]);
        CONTEXT.submit(|encoder| record(self, encoder, Logits::f32(&buffer).rows(&rows).into()))
    }
}

impl Tested for CpuSampler {
    fn open(config: Config) -> Self {
        Self::new(config).unwrap()
    }

    fn submit_rows<T>(
        &mut self,
        rows: usize,
        record: impl FnOnce(&mut Self, &mut Self::Encoder, Self::Io<'_>) -> T,
    ) -> T {
        record(self, &mut (), HostLogits::f32(&real_logits(1)).rows(&vec![0; rows]))
    }
}

/// Runs a generic scene on the GPU and the CPU sampler, which must give the same.
macro_rules! on_both {
    ($scene:ident) => {{
        let [on_gpu, on_cpu] = [$scene::<Sampler>(), $scene::<CpuSampler>()];
        assert!(
            on_gpu == on_cpu,
            "{:.400} on the GPU, {:.400} on the CPU",
            format!("{on_gpu:?}"),
            format!("{on_cpu:?}")
        );
        on_gpu
    }};
}
pub(crate) use on_both;
