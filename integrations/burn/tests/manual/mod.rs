use burn::backend::wgpu::WgpuSetup;
use burn::tensor::{Int, Tensor};
use tokdraw::{Config, Params};
use tokdraw_burn::{Error, TensorSampler};

type Ids = Tensor<1, Int>;

pub fn generate(
    setup: &WgpuSetup,
    vocab: u32,
    mut input: Ids,
    forward: impl Fn(Ids) -> Tensor<2>,
) -> Result<Vec<u32>, Error> {
    let mut sampler = TensorSampler::new(setup, Config::new(vocab))?;
    let sequence = sampler.add(Params::new().top_k(40).seed(7), &[])?;
    for _ in 0..8 {
        (input, _) = sampler.sample(forward(input), &[sequence])?;
    }
    let saved = sampler.submit(|sampler, encoder| sampler.snapshot(encoder, sequence))?;
    Ok(saved.read_blocking()?.generated().to_vec())
}
