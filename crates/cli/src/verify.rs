//! `tokdraw verify`: every bit of random requests, against the reference.

use std::path::PathBuf;

use anyhow::Result;
use serde_json::json;
use tokdraw::Dtype;
use tokdraw_testkit::parse::{Hints, Rows};
use tokdraw_testkit::run::{CPU, REFERENCE};
use tokdraw_testkit::verify::{Difference, Verification};
use tokdraw_testkit::{block_on, dtype_named};

use crate::backend::{Backend, Choice};
use crate::input::open_logits;
use crate::output;

/// Each line holds its logits, so only the first few mismatches are written.
const MOST_WRITTEN: usize = 10;
const SHOWN_CHARACTERS: usize = 300;

#[derive(clap::Args)]
pub struct Args {
    /// Rows to sample
    #[arg(long, default_value_t = 2000, value_parser = clap::value_parser!(u32).range(1..))]
    rows: u32,
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Use this file's rows instead of made ones
    #[arg(long, value_name = "FILE")]
    logits: Option<PathBuf>,
    /// Which tensor of a .safetensors or .npz file
    #[arg(long, value_name = "NAME", requires = "logits")]
    tensor: Option<String>,
    /// The format of raw bytes, or one to round the file's rows to
    #[arg(long, value_parser = dtype_named, requires = "logits")]
    dtype: Option<Dtype>,
    /// The length of raw rows
    #[arg(long, value_name = "N", requires = "logits")]
    vocab: Option<u32>,
    /// The sampler whose results make the digest
    #[arg(long, default_value = "gpu")]
    backend: Choice,
}

/// Returns whether nothing differed.
pub fn run(args: &Args, json: bool) -> Result<bool> {
    let hints = Hints {
        tensor: args.tensor.clone(),
        dtype: args.dtype,
        vocab: args.vocab,
        ..Hints::default()
    };
    let logits =
        args.logits.as_ref().map(|path| open_logits(path, &hints, &Rows::One(0))).transpose()?;
    let logits = logits.map(|file| Box::new(file) as _);
    let mut check = Verification::new(args.rows, args.seed, logits);
    let backend = Backend::open(args.backend)?;
    let (bar, mut written) = (output::progress(args.rows.into(), "rows"), 0);
    while !check.is_done() {
        let differences = match &backend {
            Backend::Gpu(context) => block_on(check.advance(&**context)),
            Backend::Cpu => block_on(check.advance(&CPU)),
            Backend::Reference => block_on(check.advance(&REFERENCE)),
        };
        for difference in differences?.iter().take(MOST_WRITTEN - written) {
            bar.suspend(|| report(difference, &backend))?;
            written += 1;
        }
        bar.set_position(check.rows.into());
    }
    drop(bar);
    let (rows, mismatches, digest, adapter) =
        (check.rows, check.mismatches, check.digest(), backend.name());
    if json {
        output::line(
            json!({"rows": rows, "mismatches": mismatches, "digest": digest, "adapter": adapter}),
        )?;
    } else {
        output::line(format_args!(
            "{rows} rows, {mismatches} mismatches, digest {digest}\non {adapter}"
        ))?;
    }
    Ok(mismatches == 0)
}

fn report(difference: &Difference, backend: &Backend) -> std::io::Result<()> {
    let name = if difference.on_cpu { Backend::Cpu.name() } else { backend.name() };
    let [got, expected] = [&difference.got, &difference.expected].map(|reply| reply.to_line());
    output::notice(format_args!(
        "mismatch on {name}\n  got      {got:.SHOWN_CHARACTERS$}\n  expected {expected:.SHOWN_CHARACTERS$}\n\
         `tokdraw sample --requests` replays the line on standard output"
    ));
    output::line(difference.request.to_line())
}
