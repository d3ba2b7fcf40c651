//! `tokdraw demo`: real rows, their candidates and the tokens drawn.

use anyhow::Result;
use serde_json::json;
use tokdraw::{Dtype, Params};
use tokdraw_testkit::Request;
use tokdraw_testkit::real_rows::{self, PROMPTS, VOCAB};
use tokdraw_testkit::reply::Reply;
use tokdraw_testkit::rounded;

use crate::backend::{Backend, Choice};
use crate::output;

const SHOWN: usize = 5;
const BAR_WIDTH: f32 = 30.0;

#[derive(clap::Args)]
pub struct Args {
    #[arg(long, default_value = "auto")]
    backend: Choice,
    /// Row i uses this seed plus i
    #[arg(long, default_value_t = 42)]
    seed: u64,
}

pub fn run(args: &Args, json: bool) -> Result<bool> {
    let backend = Backend::open(args.backend)?;
    let request = |row: usize| {
        let params = Params::new()
            .temperature(0.7)
            .top_k(50)
            .top_p(0.9)
            .seed(args.seed.wrapping_add(row as u64));
        Request::new(rounded(Dtype::F32, VOCAB as u32, real_rows::row(row)), params)
    };
    // The plain step is the path that a runtime takes; listing the candidates takes another.
    let plain = Vec::from_iter((0..PROMPTS.len()).map(request));
    let listing = plain.iter().map(|request| Request { distribution: true, ..request.clone() });
    let requests = Vec::from_iter(plain.iter().cloned().chain(listing));
    let replies = backend.run(&requests)?;
    let agrees = replies == Backend::Reference.run(&requests)?;

    let texts = real_rows::token_texts()?;
    let say = |text: String| {
        if !json {
            return output::line(text);
        }
        output::notice(text);
        Ok(())
    };
    say(format!(
        "SmolLM2-135M-Instruct's logits, at temperature 0.7, top-k 50, top-p 0.9\non {}",
        backend.name()
    ))?;
    for ((prompt, plain), listed) in PROMPTS.iter().zip(&replies).zip(&replies[PROMPTS.len()..]) {
        let token = plain.tokens[0];
        if json {
            let candidates =
                listed.distribution.iter().flatten().map(|kept| json!([kept.token, kept.logprob]));
            let candidates = Vec::from_iter(candidates);
            output::line(
                json!({"prompt": prompt, "token": token, "text": texts[token as usize], "distribution": candidates}),
            )?;
        } else {
            show(prompt, token, listed, &texts)?;
        }
    }
    say(if agrees {
        format!(
            "\nAll {} tokens and their probabilities are the same as the CPU reference's.",
            PROMPTS.len()
        )
    } else {
        "\nThe results DIFFER from the CPU reference's. `tokdraw verify` writes a request that replays a mismatch.".into()
    })?;
    Ok(agrees)
}

fn show(prompt: &str, token: u32, listed: &Reply, texts: &[String]) -> std::io::Result<()> {
    let kept = listed.distribution.as_deref().unwrap_or_default();
    output::line(format_args!(
        "\n{prompt:?} -> {:?}   ({} kept)",
        texts[token as usize],
        kept.len()
    ))?;
    for (_, candidate) in
        kept.iter().enumerate().filter(|(rank, kept)| *rank < SHOWN || kept.token == token)
    {
        let probability = candidate.logprob.exp();
        let mark = if candidate.token == token { '>' } else { ' ' };
        let text = format!("{:?}", texts[candidate.token as usize]);
        let bar = "█".repeat((probability * BAR_WIDTH).ceil() as usize);
        output::line(format_args!("  {mark} {text:<16} {:5.1}% {bar}", 100.0 * probability))?;
    }
    Ok(())
}
