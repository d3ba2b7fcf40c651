//! `tokdraw sample`: the rows of a logits file, or a request file.

use std::path::PathBuf;

use anyhow::{Error, Result};
use serde_json::json;
use tokdraw::devtools::flags::{Ids, SamplingFlags};
use tokdraw::devtools::reply::Reply;
use tokdraw::devtools::{Matrix, Request, dtype_named};
use tokdraw::{Candidate, Dtype};

use crate::backend::{Backend, Choice};
use crate::output;
use crate::requests::{RequestFile, load_logits};

/// Requests are read and answered in groups of this many, or of this many bytes of logits.
const GROUP_REQUESTS: usize = 1024;
const GROUP_BYTES: usize = 128 << 20;
const SHOWN_CANDIDATES: usize = 10;

#[derive(clap::Args)]
pub struct Args {
    /// Logits as .npy, .safetensors or JSON; each row is one sequence
    #[arg(required_unless_present = "requests")]
    file: Option<PathBuf>,
    /// A file with one JSON request a line; - is standard input
    #[arg(long, value_name = "FILE", conflicts_with_all = ["file", "RowFlags", "SamplingFlags"])]
    requests: Option<PathBuf>,
    #[arg(long, default_value = "auto")]
    backend: Choice,
    #[command(flatten)]
    row: RowFlags,
    #[command(flatten)]
    sampling: SamplingFlags,
}

#[derive(clap::Args)]
struct RowFlags {
    /// Which tensor of a .safetensors file
    #[arg(long, value_name = "NAME")]
    tensor: Option<String>,
    /// Round the logits to f32, f16 or bf16 [default: the file's]
    #[arg(long, value_parser = dtype_named)]
    dtype: Option<Dtype>,
    /// The true vocabulary, when rows are padded
    #[arg(long, value_name = "N")]
    vocab: Option<u32>,
    /// Tokens to draw from each row [default: 1]
    #[arg(long, value_name = "N")]
    steps: Option<u32>,
    /// The prompt's tokens, with commas between them
    #[arg(long, value_name = "IDS")]
    prompt: Option<Ids>,
    /// Tokens already generated
    #[arg(long, value_name = "IDS")]
    generated: Option<Ids>,
    /// Verify these tokens in one speculative step
    #[arg(long, value_name = "IDS")]
    draft: Option<Ids>,
    /// Take this token out of what the chain keeps
    #[arg(long, value_name = "ID")]
    exclude: Option<u32>,
    /// Report this token's raw log-probability
    #[arg(long, value_name = "ID")]
    score: Option<u32>,
    /// Report every kept token
    #[arg(long)]
    distribution: bool,
}

type Entry = Result<Request, String>;

/// Returns whether no request was refused.
pub fn run(args: &Args, json: bool) -> Result<bool> {
    if let Some(path) = &args.requests {
        let mut file = RequestFile::open(path)?;
        return answer(args, json, "request", 1, || file.next_request());
    }
    let logits = load_logits(&args.file.clone().unwrap_or_default(), args.row.tensor.as_deref())
        .map_err(Error::msg)?;
    let mut rows = 0..logits.rows();
    answer(args, json, "row", 0, || Ok(rows.next().map(|row| row_request(args, &logits, row))))
}

fn row_request(args: &Args, logits: &Matrix, row: u32) -> Entry {
    let flags = &args.row;
    let draft = flags.draft.clone().map(|ids| ids.0);
    let request = Request {
        logits: logits.row_as(row, flags.dtype.unwrap_or(logits.dtype)),
        vocab: flags.vocab.unwrap_or(logits.width),
        params: args.sampling.params(row.into()),
        prompt: flags.prompt.clone().unwrap_or_default().0,
        generated: flags.generated.clone().unwrap_or_default().0,
        steps: flags.steps.unwrap_or(draft.as_ref().map_or(1, |draft| draft.len() as u32 + 1)),
        exclude: flags.exclude,
        distribution: flags.distribution,
        score: flags.score,
        draft,
    };
    request.validate().map(|()| request).map_err(|error| format!("row {row}: {error}"))
}

fn answer(
    args: &Args,
    json: bool,
    noun: &str,
    first: usize,
    mut next: impl FnMut() -> Result<Option<Entry>>,
) -> Result<bool> {
    let backend = Backend::open(args.backend)?;
    let (mut numbers, mut passed, mut is_over) = (first.., true, false);
    while !is_over {
        let (mut refusals, mut requests, mut bytes) = (Vec::new(), Vec::new(), 0);
        while !is_over && refusals.len() < GROUP_REQUESTS && bytes < GROUP_BYTES {
            match next()? {
                Some(Ok(request)) => {
                    bytes += request.logits.bytes().len();
                    requests.push(request);
                    refusals.push(None);
                }
                Some(Err(refusal)) => refusals.push(Some(refusal)),
                None => is_over = true,
            }
        }
        let mut replies = backend.run(&requests)?.into_iter();
        for (refusal, number) in refusals.into_iter().zip(&mut numbers) {
            passed &= refusal.is_none();
            output::line(match (refusal, json) {
                (Some(refusal), true) => json!({"error": refusal}).to_string(),
                (Some(refusal), false) => format!("refused: {refusal}"),
                (None, true) => replies.next().unwrap_or_default().to_line(),
                (None, false) => {
                    format!("{noun} {number}: {}", describe(&replies.next().unwrap_or_default()))
                }
            })?;
        }
    }
    if numbers.start == first {
        output::notice(format_args!("The input holds no {noun}."));
    }
    Ok(passed)
}

fn candidates(all: &[Candidate]) -> String {
    let shown = all
        .iter()
        .take(SHOWN_CANDIDATES)
        .map(|one| format!("{} {:.2}%", one.token, 100.0 * one.logprob.exp()));
    let rest =
        (all.len() > SHOWN_CANDIDATES).then(|| format!("{} more", all.len() - SHOWN_CANDIDATES));
    Vec::from_iter(shown.chain(rest)).join(", ")
}

fn describe(reply: &Reply) -> String {
    let facts = [
        Some(format!("tokens {:?}", reply.tokens)),
        Some(format!("seed {}", reply.seed)),
        reply.finish().map(|finish| format!("ended as {finish}")),
        reply.non_finite.then(|| "read NaN or +inf".into()),
        reply.bad_index.map(|index| format!("first at index {index}")),
        reply.mu.map(|mu| format!("mu {mu}")),
    ];
    let mut lines = vec![Vec::from_iter(facts.into_iter().flatten()).join(", ")];
    lines.extend(
        reply
            .distribution
            .as_ref()
            .map(|kept| format!("kept {}: {}", kept.len(), candidates(kept))),
    );
    lines.extend(reply.score.map(|score| {
        format!(
            "score {}, {} the argmax",
            score.logprob,
            if score.is_argmax { "is" } else { "not" }
        )
    }));
    for (token, entry) in reply.tokens.iter().zip(reply.logprobs.iter().flatten()) {
        lines.push(format!(
            "token {token}: logprob {}, rank {}; {}",
            entry.logprob,
            entry.rank,
            candidates(&entry.top)
        ));
    }
    lines.join("\n    ")
}
