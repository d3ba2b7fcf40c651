//! Generates text with SmolLM2 on Burn. The logits stay on the device, where tokdraw samples them.

mod display;
mod files;
mod generate;
mod model;
mod profile;

use std::process::ExitCode;

use anyhow::{Context, Error, Result, ensure};
use burn::tensor::Device;
use clap::Parser;
use tokdraw::{Config, Params, TokenText};
use tokdraw_burn::TensorSampler;
use tokdraw_testkit::flags::SamplingFlags;
use tokenizers::Tokenizer;

use display::Display;
use files::ModelFiles;
use generate::{Batch, DRAFTS};
use model::Model;

const USUAL_LENGTH: u32 = 32;
const LENGTH_UNDER_A_GRAMMAR: u32 = 256;

/// Completes the prompts as one batch. Unless the flags say otherwise, a completion ends at the
/// model's end token, or after 32 tokens, or 256 under a grammar.
#[derive(Parser)]
struct Args {
    #[arg(required = true)]
    prompts: Vec<String>,
    /// A name on the Hugging Face hub, or a folder
    #[arg(long, default_value = "HuggingFaceTB/SmolLM2-135M-Instruct")]
    model: String,
    /// Take each prompt as a user's message, and answer it
    #[arg(long)]
    chat: bool,
    /// Also read the logits back, confirm every token against the reference, and time both ways
    #[arg(long)]
    check: bool,
    /// Draft from the text so far, and say how many forward passes that saved. Takes one prompt
    #[arg(long, conflicts_with = "check")]
    speculate: bool,
    /// Write a line of JSON for each token
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    sampling: SamplingFlags,
}

impl Args {
    fn encode(&self, tokenizer: &Tokenizer, prompt: &str) -> Result<Vec<u32>> {
        ensure!(!prompt.is_empty(), "a prompt is empty");
        let message = format!("<|im_start|>user\n{prompt}<|im_end|>\n<|im_start|>assistant\n");
        let encoded = tokenizer.encode(if self.chat { &message } else { prompt }, false);
        Ok(encoded.map_err(Error::msg)?.get_ids().to_vec())
    }

    fn params(&self, index: u64, steps: u32, end: u32) -> Params {
        let params = self.sampling.params(index).max_tokens(steps);
        if self.sampling.stop_tokens.is_some() { params } else { params.stop_tokens([end]) }
    }
}

fn run(args: &Args) -> Result<()> {
    ensure!(!args.speculate || args.prompts.len() == 1, "--speculate takes one prompt");
    let files = ModelFiles::find(&args.model)?;
    let tokenizer = Tokenizer::from_file(&files.tokenizer)
        .map_err(Error::msg)
        .with_context(|| files.tokenizer.display().to_string())?;
    let prompts = args.prompts.iter().map(|prompt| args.encode(&tokenizer, prompt));
    let prompts = prompts.collect::<Result<Vec<_>>>()?;
    let (device, setup) = Device::wgpu_options()
        .init_with_setup()
        .context("no GPU adapter was found; scripts/burn installs a software driver")?;
    eprintln!("Loading {} on {}", args.model, setup.adapter.get_info().name);
    let model = Model::load(&files, &device)?;

    let usual =
        args.sampling.params(0).get_grammar().map_or(USUAL_LENGTH, |_| LENGTH_UNDER_A_GRAMMAR);
    let steps = args.sampling.max_tokens.unwrap_or(usual);
    let longest = prompts.iter().map(Vec::len).max().unwrap_or(0) + steps as usize;
    let context = model.config.max_position_embeddings;
    ensure!(
        longest <= context,
        "a prompt and --max-tokens make {longest} tokens, but the model takes {context}"
    );
    let config = Config::new(model.config.vocab_size)
        .max_sequences(prompts.len() as u32)
        .max_history(longest as u32)
        .token_text(TokenText::from_tokenizer_json(&std::fs::read(&files.tokenizer)?)?);
    let mut sampler = TensorSampler::new(&setup, config.clone())?;
    let requests = Vec::from_iter((0..).zip(&prompts).map(|(index, prompt)| {
        (args.params(index, steps, model.config.eos_token_id), prompt.as_slice())
    }));
    let sequences = requests.iter().map(|(params, prompt)| sampler.add(params.clone(), prompt));
    let sequences = sequences.collect::<Result<_, _>>()?;

    let (input, cache) =
        model.begin(&prompts, (steps + u32::from(args.speculate) * DRAFTS) as usize);
    let mut batch = Batch { model: &model, cache, sampler, sequences, steps };
    let mut display = Display::new(&tokenizer, &args.prompts, args.json)?;
    if args.speculate {
        let (passes, tokens) = batch.speculate(input, &mut display)?;
        display.finish()?;
        eprintln!(
            "{tokens} tokens took {passes} forward passes: {} saved.",
            tokens.saturating_sub(passes)
        );
        return Ok(());
    }
    if !args.check {
        batch.stream(input, &mut display)?;
        return display.finish();
    }
    let profile = batch.check(input, &requests, &config, &mut display)?;
    display.finish()?;
    eprintln!("Every token is the same as the reference's.\n{}", profile.report());
    Ok(())
}

fn main() -> ExitCode {
    match run(&Args::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
