use tokdraw::Config;
use tokdraw_web_rwkv::{Error, RwkvSampler, ai00_params};
use web_rwkv::runtime::infer::{RnnInput, RnnInputBatch, RnnOption};
use web_rwkv::runtime::v7::{Bundle, Frame, Hook, Model};

pub fn generate(model: Model, prompt: &[u32], length: usize) -> Result<Vec<u32>, Error> {
    let mut sampler = RwkvSampler::new(&model.context, Config::new(model.info.num_vocab as u32))?;
    let hook = sampler.hook(|frame: Frame<f32>| frame.header.head_o.clone());
    let bundle = Bundle::new_with_hooks(model, 1, [(Hook::PostHead, hook)].into());
    let (sequence, mut text) = (sampler.add(ai00_params().seed(7), prompt)?, Vec::new());
    let mut input = RnnInput::new(vec![RnnInputBatch::new(prompt.to_vec(), RnnOption::Last)], 32);
    while text.len() < length {
        if let Some((_, step)) = sampler.infer(&bundle, &mut input, &[Some(sequence)])? {
            let tokens = step.read_blocking()?.remove(0).tokens;
            input.batches[0].append(tokens.clone());
            text.extend(tokens);
        }
    }
    Ok(text)
}
