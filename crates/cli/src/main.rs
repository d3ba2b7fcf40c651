//! The `tokdraw` command line. `docs/command-line.md` describes it.

mod backend;
mod bench;
mod demo;
mod explain;
mod info;
mod input;
mod output;
mod report;
mod requests;
mod sample;
mod verify;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// Exact, fast LLM token sampling on the GPU.
///
/// WGPU_BACKEND and WGPU_ADAPTER_NAME choose the adapter. The exit status is 0 when done, 1 when a
/// request was refused or a check failed, and 2 when the command could not run.
#[derive(Parser)]
#[command(version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// Write JSON Lines to standard output, and all else to standard error
    #[arg(long, global = true)]
    json: bool,
}

#[derive(Subcommand)]
enum Command {
    /// Sample embedded real logits, and check the tokens against the reference
    Demo(demo::Args),
    /// Sample the rows of a logits file, or run a request file
    Sample(Box<sample::Args>),
    /// Show what each penalty, mask and stage did to a row
    Explain(Box<explain::Args>),
    /// Compare the GPU and the fast CPU sampler with the reference on random requests
    Verify(verify::Args),
    /// Time steps against one read of the logits
    Bench(bench::Args),
    /// Check and time this GPU, and write a report to share
    Report(report::Args),
    /// List the adapters and the limits
    Info,
}

fn main() -> ExitCode {
    let Cli { command, json } = Cli::parse();
    let passed = match command {
        Command::Demo(args) => demo::run(&args, json),
        Command::Sample(args) => sample::run(&args, json),
        Command::Explain(args) => explain::run(&args, json),
        Command::Verify(args) => verify::run(&args, json),
        Command::Bench(args) => bench::run(&args, json),
        Command::Report(args) => report::run(&args, json),
        Command::Info => info::run(json),
    };
    match passed {
        Ok(passed) => ExitCode::from(u8::from(!passed)),
        Err(error) => {
            output::notice(format_args!("error: {error:#}"));
            ExitCode::from(2)
        }
    }
}
