//! Compiles every variant of every kernel, so that the meter can hand each to other compilers.
//! Arguments leave out the variants that have those words in their names.

use anyhow::{Error, Result};
use tokdraw::Config;
use tokdraw::internals::gpu::replace_kernel;
use tokdraw_testkit::context::Context;
use tokdraw_testkit::{block_on, shaders};

fn main() -> Result<()> {
    let context = block_on(Context::open()).map_err(Error::msg)?;
    let sampler = context.sampler(Config::new(1))?;
    let is_wanted =
        |name: &str| std::env::args().all(|word| name.split(' ').all(|own| own != word));
    for (name, source) in shaders().into_iter().filter(|(name, _)| is_wanted(name)) {
        replace_kernel(&sampler, &name, &source);
    }
    Ok(())
}
