//! Compiles every variant of every kernel, so that the meter can hand each to other compilers.

use anyhow::{Error, Result};
use tokdraw::devtools::context::Context;
use tokdraw::devtools::{block_on, shaders};

fn main() -> Result<()> {
    let context = block_on(Context::open()).map_err(Error::msg)?;
    for (name, source) in shaders().iter().filter(|(name, _)| !name.ends_with("_test")) {
        context.compile(name, source);
    }
    Ok(())
}
