//! The Llama architecture, as SmolLM2 uses it, for a batch of left-padded sequences.

use anyhow::{Context, Result, bail, ensure};
use burn::tensor::activation::{silu, softmax};
use burn::tensor::{DType, Device, Int, Tensor, TensorData};
use safetensors::SafeTensors;
use serde::Deserialize;

use crate::files::ModelFiles;

/// Added to a hidden position's score. It is finite, so that padding's own rows hold no NaN.
const HIDDEN: f32 = -1e30;

#[derive(Deserialize)]
pub struct ModelConfig {
    pub vocab_size: u32,
    pub eos_token_id: u32,
    pub max_position_embeddings: usize,
    hidden_size: usize,
    num_hidden_layers: usize,
    num_attention_heads: usize,
    num_key_value_heads: usize,
    rms_norm_eps: f32,
    rope_theta: f32,
    tie_word_embeddings: bool,
}

impl ModelConfig {
    fn head_size(&self) -> usize {
        self.hidden_size / self.num_attention_heads
    }
}

/// Matrices are `[outputs, inputs]`, and norms `[1, inputs]`.
struct Layer {
    attention_norm: Tensor<2>,
    query: Tensor<2>,
    key: Tensor<2>,
    value: Tensor<2>,
    output: Tensor<2>,
    mlp_norm: Tensor<2>,
    gate: Tensor<2>,
    up: Tensor<2>,
    down: Tensor<2>,
}

pub struct Model {
    pub config: ModelConfig,
    embedding: Tensor<2>,
    layers: Vec<Layer>,
    norm: Tensor<2>,
    device: Device,
}

/// Keys and values, as `[batch, heads, capacity, head size]`. A fixed size keeps the kernels fixed.
pub struct Cache {
    layers: Vec<[Tensor<4>; 2]>,
    padding: Vec<usize>,
    filled: usize,
    capacity: usize,
}

impl Cache {
    /// Drops the last positions, which held rejected drafts.
    pub fn forget(&mut self, count: usize) {
        self.filled -= count;
    }
}

/// What attention needs to know of a forward pass's positions.
struct Positions {
    start: usize,
    cos: Tensor<4>,
    sin: Tensor<4>,
    mask: Tensor<4>,
}

impl Model {
    pub fn load(files: &ModelFiles, device: &Device) -> Result<Self> {
        let config: ModelConfig = serde_json::from_slice(&std::fs::read(&files.config)?)
            .with_context(|| format!("{} is not a SmolLM2 model's", files.config.display()))?;
        ensure!(config.tie_word_embeddings, "only models with tied embeddings are supported");
        let bytes = std::fs::read(&files.weights)?;
        let file = SafeTensors::deserialize(&bytes).with_context(|| {
            format!("{} is damaged; delete it and fetch it again", files.weights.display())
        })?;
        let weight = |name: &str| load_weight(&file, &format!("model.{name}.weight"), device);
        let layer = |index: usize| {
            let part = |name: &str| weight(&format!("layers.{index}.{name}"));
            Ok(Layer {
                attention_norm: part("input_layernorm")?,
                query: part("self_attn.q_proj")?,
                key: part("self_attn.k_proj")?,
                value: part("self_attn.v_proj")?,
                output: part("self_attn.o_proj")?,
                mlp_norm: part("post_attention_layernorm")?,
                gate: part("mlp.gate_proj")?,
                up: part("mlp.up_proj")?,
                down: part("mlp.down_proj")?,
            })
        };
        Ok(Self {
            embedding: weight("embed_tokens")?,
            layers: (0..config.num_hidden_layers).map(layer).collect::<Result<_>>()?,
            norm: weight("norm")?,
            device: device.clone(),
            config,
        })
    }

    /// The prompts as one left-padded input, and a cache with room for `more` tokens after them.
    pub fn begin(&self, prompts: &[Vec<u32>], more: usize) -> (Tensor<1, Int>, Cache) {
        let longest = prompts.iter().map(Vec::len).max().unwrap_or(0);
        let padding = Vec::from_iter(prompts.iter().map(|prompt| longest - prompt.len()));
        let padded = prompts.iter().zip(&padding).flat_map(|(prompt, &count)| {
            std::iter::repeat_n(0, count).chain(prompt.iter().map(|&token| token as i32))
        });
        let input = TensorData::new(Vec::from_iter(padded), [prompts.len() * longest]);
        let (config, capacity) = (&self.config, (longest + more).next_multiple_of(32));
        let shape = [prompts.len(), config.num_key_value_heads, capacity, config.head_size()];
        let empty = |_| [(); 2].map(|()| Tensor::zeros(shape, &self.device));
        let layers = self.layers.iter().map(empty).collect();
        (Tensor::from_data(input, &self.device), Cache { layers, padding, filled: 0, capacity })
    }

    /// Takes equally many tokens for each sequence, and gives the logits of each one's next.
    pub fn forward(&self, tokens: Tensor<1, Int>, cache: &mut Cache) -> Tensor<2> {
        let (batch, size) = (cache.padding.len(), self.config.hidden_size);
        let count = tokens.dims()[0] / batch;
        let states = self.states(tokens, cache).reshape([batch, count * size]);
        self.logits(&states.narrow(1, (count - 1) * size, size))
    }

    /// The logits that follow every token.
    pub fn forward_all(&self, tokens: Tensor<1, Int>, cache: &mut Cache) -> Tensor<2> {
        self.logits(&self.states(tokens, cache))
    }

    fn logits(&self, states: &Tensor<2>) -> Tensor<2> {
        project(&self.normalise(states, &self.norm), &self.embedding)
    }

    fn states(&self, tokens: Tensor<1, Int>, cache: &mut Cache) -> Tensor<2> {
        let count = tokens.dims()[0] / cache.padding.len();
        let positions = self.positions(cache, count);
        let mut x = self.embedding.clone().select(0, tokens);
        for (layer, stored) in self.layers.iter().zip(&mut cache.layers) {
            let normed = self.normalise(&x, &layer.attention_norm);
            x = x + self.attend(layer, &normed, stored, &positions);
            let normed = self.normalise(&x, &layer.mlp_norm);
            let inner = silu(project(&normed, &layer.gate)) * project(&normed, &layer.up);
            x = x + project(&inner, &layer.down);
        }
        cache.filled += count;
        x
    }

    fn normalise(&self, x: &Tensor<2>, scale: &Tensor<2>) -> Tensor<2> {
        let magnitude = (x.clone().square().mean_dim(1) + self.config.rms_norm_eps).sqrt();
        x.clone() / magnitude * scale.clone()
    }

    fn attend(
        &self,
        layer: &Layer,
        x: &Tensor<2>,
        stored: &mut [Tensor<4>; 2],
        positions: &Positions,
    ) -> Tensor<2> {
        let [batch, groups, _, size] = stored[0].dims();
        let (count, heads) = (x.dims()[0] / batch, self.config.num_attention_heads);
        let split = |matrix: &Tensor<2>, heads: usize| {
            project(x, matrix).reshape([batch, count, heads, size]).swap_dims(1, 2)
        };
        let fresh = [positions.rotate(split(&layer.key, groups)), split(&layer.value, groups)];
        let place = [0..batch, 0..groups, positions.start..positions.start + count, 0..size];
        for (all, fresh) in stored.iter_mut().zip(fresh) {
            all.inplace(|all| all.slice_assign(place.clone(), fresh));
        }
        // The heads that share keys and values become more rows of one product.
        let grouped = [batch, groups, heads / groups * count, size];
        let queries = positions.rotate(split(&layer.query, heads)).reshape(grouped);
        let scores = queries.matmul(stored[0].clone().swap_dims(2, 3)) / (size as f32).sqrt();
        let mixed = softmax(scores + positions.mask.clone(), 3).matmul(stored[1].clone());
        let joined = mixed.reshape([batch, heads, count, size]).swap_dims(1, 2);
        project(&joined.reshape([batch * count, heads * size]), &layer.output)
    }

    /// Rotary positions are relative, so padding may shift them.
    fn positions(&self, cache: &Cache, count: usize) -> Positions {
        let (config, start) = (&self.config, cache.filled);
        let (half, sharing) =
            (config.head_size() / 2, config.num_attention_heads / config.num_key_value_heads);
        let table = |function: fn(f32) -> f32| {
            let entry = |at: usize| {
                let frequency = config.rope_theta.powf(-((at % half) as f32) / half as f32);
                function((start + at / half) as f32 * frequency)
            };
            let data = Vec::from_iter((0..count * half).map(entry));
            Tensor::from_data(TensorData::new(data, [1, 1, count, half]), &self.device)
        };
        let mut mask = Vec::new();
        for &padding in &cache.padding {
            for row in 0..sharing * count {
                let seen = padding..=start + row % count;
                mask.extend(
                    (0..cache.capacity).map(|at| if seen.contains(&at) { 0.0 } else { HIDDEN }),
                );
            }
        }
        let mask = TensorData::new(mask, [cache.padding.len(), 1, sharing * count, cache.capacity]);
        let mask = Tensor::from_data(mask, &self.device);
        Positions { start, cos: table(f32::cos), sin: table(f32::sin), mask }
    }
}

impl Positions {
    fn rotate(&self, x: Tensor<4>) -> Tensor<4> {
        let half = x.dims()[3] / 2;
        let (front, back) = (x.clone().narrow(3, 0, half), x.narrow(3, half, half));
        let turned_front = front.clone() * self.cos.clone() - back.clone() * self.sin.clone();
        Tensor::cat(vec![turned_front, back * self.cos.clone() + front * self.sin.clone()], 3)
    }
}

fn project(x: &Tensor<2>, matrix: &Tensor<2>) -> Tensor<2> {
    x.clone().matmul(matrix.clone().transpose())
}

fn load_weight(file: &SafeTensors, name: &str, device: &Device) -> Result<Tensor<2>> {
    let view = file.tensor(name).with_context(|| format!("the model has no {name}"))?;
    let dtype = match view.dtype() {
        safetensors::Dtype::BF16 => DType::BF16,
        safetensors::Dtype::F16 => DType::F16,
        safetensors::Dtype::F32 => DType::F32,
        other => bail!("{name} has elements of type {other}"),
    };
    let shape = match *view.shape() {
        [inputs] => [1, inputs],
        [outputs, inputs] => [outputs, inputs],
        _ => bail!("{name} is neither a vector nor a matrix"),
    };
    let data = TensorData::from_bytes_vec(view.data().to_vec(), shape, dtype);
    Ok(Tensor::from_data(data.convert_dtype(DType::F32), device))
}
