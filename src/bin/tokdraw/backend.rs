//! Choosing the sampler that a command runs on.

use anyhow::{Error, Result};
use clap::ValueEnum;
use tokdraw::Tiling;
use tokdraw::harness::reply::Reply;
use tokdraw::harness::run::{CPU, REFERENCE, run};
use tokdraw::harness::{Request, block_on};
use tokdraw::v31::rig::Rig;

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

#[derive(Clone, Copy, ValueEnum)]
pub enum TilingName {
    Hardware,
    Software,
}

pub fn open_gpu(tiling: Option<TilingName>) -> Result<Rig> {
    let mut rig = block_on(Rig::open()).map_err(Error::msg)?;
    rig.tiling = tiling.map(|name| match name {
        TilingName::Hardware => Tiling::Hardware,
        TilingName::Software => Tiling::Software,
    });
    Ok(rig)
}

pub enum Backend {
    Gpu(Box<Rig>),
    Cpu,
    Reference,
}

impl Backend {
    pub fn open(choice: Choice, tiling: Option<TilingName>) -> Result<Self> {
        Ok(match choice {
            Choice::Gpu => Self::Gpu(open_gpu(tiling)?.into()),
            Choice::Cpu => Self::Cpu,
            Choice::Reference => Self::Reference,
            Choice::Auto => Self::open(Choice::Gpu, tiling).unwrap_or_else(|error| {
                output::notice(format_args!("Using the CPU sampler, since {error}"));
                Self::Cpu
            }),
        })
    }

    pub fn name(&self) -> String {
        match self {
            Self::Gpu(rig) => rig.name(),
            Self::Cpu => "the fast CPU sampler".into(),
            Self::Reference => "the CPU reference".into(),
        }
    }

    pub fn run(&self, requests: &[Request]) -> Result<Vec<Reply>> {
        let bar =
            output::progress(requests.iter().map(|request| u64::from(request.steps)).sum(), "rows");
        let progress = &|rows| bar.inc(rows as u64);
        Ok(match self {
            Self::Gpu(rig) => block_on(run(&**rig, requests, 0, progress)),
            Self::Cpu => block_on(run(&CPU, requests, 0, progress)),
            Self::Reference => block_on(run(&REFERENCE, requests, 0, progress)),
        }?)
    }
}
