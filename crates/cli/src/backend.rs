//! Choosing the sampler that a command runs on.

use anyhow::{Error, Result};
use clap::ValueEnum;
use tokdraw_testkit::context::Context;
use tokdraw_testkit::reply::Reply;
use tokdraw_testkit::run::{CPU, REFERENCE, run};
use tokdraw_testkit::{Request, block_on};

use crate::output;

#[derive(Clone, Copy, ValueEnum)]
pub enum Choice {
    /// The GPU if there is one, else the CPU
    Auto,
    Gpu,
    /// The fast CPU sampler
    Cpu,
    /// The plain CPU sampler
    Reference,
}

pub fn open_gpu() -> Result<Context> {
    block_on(Context::open()).map_err(Error::msg)
}

pub enum Backend {
    Gpu(Box<Context>),
    Cpu,
    Reference,
}

impl Backend {
    pub fn open(choice: Choice) -> Result<Self> {
        Ok(match choice {
            Choice::Gpu => Self::Gpu(open_gpu()?.into()),
            Choice::Cpu => Self::Cpu,
            Choice::Reference => Self::Reference,
            Choice::Auto => Self::open(Choice::Gpu).unwrap_or_else(|error| {
                output::notice(format_args!("Using the CPU sampler, since {error}"));
                Self::Cpu
            }),
        })
    }

    pub fn name(&self) -> String {
        match self {
            Self::Gpu(context) => context.name(),
            Self::Cpu => "the fast CPU sampler".into(),
            Self::Reference => "the CPU reference".into(),
        }
    }

    pub fn run(&self, requests: &[Request]) -> Result<Vec<Reply>> {
        let bar =
            output::progress(requests.iter().map(|request| u64::from(request.steps)).sum(), "rows");
        let progress = &|rows| bar.inc(rows as u64);
        Ok(match self {
            Self::Gpu(context) => block_on(run(&**context, requests, 0, progress)),
            Self::Cpu => block_on(run(&CPU, requests, 0, progress)),
            Self::Reference => block_on(run(&REFERENCE, requests, 0, progress)),
        }?)
    }
}
