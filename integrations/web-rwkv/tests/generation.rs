//! A small RWKV-7 with random weights, against the reference on web-rwkv's own readback.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use half::f16;
use pollster::block_on;
use safetensors::tensor::TensorView;
use safetensors::{Dtype, SafeTensors};
use tokdraw::v29::wgpu;
use tokdraw::{Config, Draw, HostLogits, Mask, Params, ReferenceSampler};
use tokdraw_web_rwkv::{Error, RwkvSampler, ai00_params};
use web_rwkv::context::{ContextBuilder, InstanceExt};
use web_rwkv::runtime::infer::{Rnn, RnnInput, RnnInputBatch, RnnOption};
use web_rwkv::runtime::model::ModelBuilder;
use web_rwkv::runtime::v7::{Bundle, Frame, Hook, Model};
use web_rwkv::runtime::{RuntimeError, SimpleRuntime};

mod manual;

/// Not a multiple of 8, so that the rows are padded.
const VOCAB: usize = 61;
const WIDTH: usize = 128;

/// Never dropped: web-rwkv would close the driver on a thread of its own while the process exits.
static MODEL: LazyLock<Model> = LazyLock::new(random_model);

fn random_model() -> Model {
    let own = "ln0.weight ln0.bias ln1.weight ln1.bias ln2.weight ln2.bias att.x_r att.x_w att.x_k att.x_v att.x_a \
        att.x_g att.w0 att.a0 att.v0 att.k_k att.k_a att.ln_x.weight att.ln_x.bias ffn.x_k";
    let square = "att.key.weight att.value.weight att.receptance.weight att.output.weight ffn.key.weight ffn.value.weight";
    let shapes: [(&str, &str, &[usize]); 7] = [
        ("", "emb.weight head.weight", &[VOCAB, WIDTH]),
        ("", "ln_out.weight ln_out.bias", &[WIDTH]),
        ("blocks.0.", own, &[WIDTH]),
        ("blocks.0.", square, &[WIDTH, WIDTH]),
        ("blocks.0.att.", "w1 a1 g1 v1", &[32, WIDTH]),
        ("blocks.0.att.", "w2 a2 g2 v2", &[WIDTH, 32]),
        ("blocks.0.att.", "r_k", &[2, 64]),
    ];
    let (mut random, mut tensors) = (fastrand::Rng::with_seed(1), BTreeMap::new());
    for (prefix, names, shape) in shapes {
        let layers = ["0", "1"].map(|layer| prefix.replace("0", layer));
        for (name, prefix) in names
            .split_whitespace()
            .flat_map(|name| layers.iter().map(move |prefix| (name, prefix)))
        {
            let bytes = (0..shape.iter().product())
                .flat_map(|_: usize| f16::from_f32(random.f32() - 0.5).to_le_bytes());
            tensors.insert(format!("{prefix}{name}"), (shape, Vec::from_iter(bytes)));
        }
    }
    let views = tensors.iter().map(|(name, (shape, bytes))| {
        (name, TensorView::new(Dtype::F16, shape.to_vec(), bytes).unwrap())
    });
    let file = safetensors::serialize(views, None).unwrap();
    let adapter =
        block_on(wgpu::Instance::default().adapter(wgpu::PowerPreference::HighPerformance))
            .expect("a GPU driver is needed; scripts/web-rwkv installs a software one");
    let context = block_on(ContextBuilder::new(adapter).build()).unwrap();
    block_on(ModelBuilder::new(&context, SafeTensors::deserialize(&file).unwrap()).build_v7())
        .unwrap()
}

fn input_of(prompts: &[Vec<u32>]) -> RnnInput {
    RnnInput::new(
        prompts.iter().map(|prompt| RnnInputBatch::new(prompt.clone(), RnnOption::Last)).collect(),
        32,
    )
}

/// Each prompt's tokens after so many chunks.
fn by_readback(
    model: &Model,
    prompts: &[Vec<u32>],
    params: &Params,
    mask: Mask,
    chunks: usize,
) -> Vec<Vec<u32>> {
    let runtime = SimpleRuntime::<_, Rnn, _>::new(Bundle::<f32>::new(model.clone(), prompts.len()));
    let mut reference = ReferenceSampler::new(Config::new(VOCAB as u32)).unwrap();
    let sequences =
        Vec::from_iter(prompts.iter().map(|prompt| reference.add(params.clone(), prompt).unwrap()));
    let (mut input, mut texts) = (input_of(prompts), vec![Vec::new(); prompts.len()]);
    for _ in 0..chunks {
        let output;
        (input, output) = block_on(runtime.infer(input)).unwrap();
        for (slot, logits) in
            output.iter().enumerate().filter(|(_, logits)| !logits.0.data().is_empty())
        {
            let draw = Draw::new(sequences[slot]).mask(mask);
            let outcome = &reference.step(HostLogits::f32(logits.0.data()), &[draw]).unwrap()[0];
            assert!(!outcome.non_finite);
            input.batches[slot].push(outcome.tokens[0]);
            texts[slot].push(outcome.tokens[0]);
        }
    }
    texts
}

#[test]
fn the_manual_s_example_gives_the_reference_s_text() {
    assert!(include_str!("../../../docs/web-rwkv.md").contains(include_str!("manual/mod.rs")));
    let (model, prompts) = (MODEL.clone(), [Vec::from_iter(0..40)]);
    let text = manual::generate(model.clone(), &prompts[0], 60).unwrap();
    let with =
        |params: Params| by_readback(&model, &prompts, &params.seed(7), Mask::All, 61).remove(0);
    assert_eq!(text, with(ai00_params()));
    assert_ne!(text, with(ai00_params().presence_penalty(0.0).frequency_penalty(0.0)));
}

#[test]
fn slots_are_sampled_as_their_prompts_end_and_a_mistake_moves_nothing() {
    let (model, prompts) = (MODEL.clone(), [Vec::from_iter(0..60), vec![5], Vec::from_iter(9..30)]);
    let (params, mask) = (ai00_params().seed(1), Mask::Ids(&[1, 2, 3, 5, 8, 13, 21, 34, 55, 60]));
    let mut sampler = RwkvSampler::new(&model.context, Config::new(VOCAB as u32)).unwrap();
    let hook = sampler.hook(|frame: Frame<f32>| frame.header.head_o.clone());
    let bundle = Bundle::new_with_hooks(model.clone(), 3, [(Hook::PostHead, hook)].into());
    let draws = prompts
        .each_ref()
        .map(|prompt| Some(Draw::new(sampler.add(params.clone(), prompt).unwrap()).mask(mask)));
    let (mut input, mut texts) = (input_of(&prompts), vec![Vec::new(); 3]);
    assert!(matches!(sampler.infer(&bundle, &mut input, &draws[..2]), Err(Error::Slot(2))));
    assert!(matches!(
        sampler.infer(&Bundle::<f32>::new(model.clone(), 3), &mut input, &draws),
        Err(Error::NoHook)
    ));
    for _ in 0..12 {
        let Some((slots, step)) = sampler.infer(&bundle, &mut input, &draws).unwrap() else {
            continue;
        };
        for (slot, outcome) in slots.into_iter().zip(step.read_blocking().unwrap()) {
            input.batches[slot].push(outcome.tokens[0]);
            texts[slot].push(outcome.tokens[0]);
        }
    }
    assert!(!texts[0].is_empty() && texts[0].len() < texts[1].len());
    assert_eq!(texts, by_readback(&model, &prompts, &params, mask, 12));
}

#[test]
fn an_input_without_tokens_is_an_error() {
    let mut sampler = RwkvSampler::new(&MODEL.context, Config::new(VOCAB as u32)).unwrap();
    let draws = [Some(sampler.add(Params::new(), &[]).unwrap())];
    let result =
        sampler.infer(&Bundle::<f32>::new(MODEL.clone(), 1), &mut input_of(&[vec![]]), &draws);
    assert!(matches!(result, Err(Error::Runtime(RuntimeError::InputExhausted))));
    assert!(manual::generate(MODEL.clone(), &[], 1).is_err());
}

/// web-rwkv rounds their 36 tokens down to a chunk of 32.
#[test]
fn no_chunk_ends_among_a_slot_s_drafts() {
    let (model, prompts) = (MODEL.clone(), [1, 2, 3, 4].map(|token| vec![token]));
    let expected = by_readback(&model, &prompts, &Params::greedy(), Mask::All, 9);
    let mut sampler = RwkvSampler::new(&model.context, Config::new(VOCAB as u32)).unwrap();
    let hook = sampler.hook(|frame: Frame<f32>| frame.header.head_o.clone());
    let bundle = Bundle::new_with_hooks(model, 4, [(Hook::PostHead, hook)].into());
    let (mut input, mut draws) = (input_of(&prompts), Vec::new());
    for ((batch, prompt), text) in input.batches.iter_mut().zip(&prompts).zip(&expected) {
        batch.option = RnnOption::Full;
        batch.append(text[..8].to_vec());
        draws.push(Some(
            Draw::new(sampler.add(Params::greedy(), prompt).unwrap()).drafts(&text[..8]),
        ));
    }
    let (slots, step) = sampler.infer(&bundle, &mut input, &draws).unwrap().unwrap();
    let texts = Vec::from_iter(step.read_blocking().unwrap().into_iter().map(|it| it.tokens));
    assert_eq!((slots, texts, input.num_token()), (vec![0, 1, 2, 3], expected, 0));
}
