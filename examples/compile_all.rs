//! Compiles every variant of every kernel, so that the meter can hand each to other compilers.

use anyhow::{Error, Result};
use tokdraw::Config;
use tokdraw::internals::gpu::replace_kernel;
use tokdraw_testkit::context::Context;
use tokdraw_testkit::{block_on, shaders};

fn main() -> Result<()> {
    let context = block_on(Context::open()).map_err(Error::msg)?;
    let sampler = context.sampler(Config::new(1))?;
    for (name, source) in shaders() {
        replace_kernel(&sampler, &name, &source);
    }
    Ok(())
}
