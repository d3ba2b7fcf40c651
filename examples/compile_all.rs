//! Compiles every variant of every kernel, so that the meter can hand each to other compilers.
//! Variants whose names have one of the arguments as a word are left out.

use anyhow::{Error, Result};
use tokdraw::devtools::v31::context::Context;
use tokdraw::devtools::{block_on, shaders};

fn main() -> Result<()> {
    let context = block_on(Context::open()).map_err(Error::msg)?;
    let left_out = Vec::from_iter(std::env::args().skip(1));
    let is_wanted = |name: &str| {
        !name.ends_with("_test") && name.split(' ').all(|word| left_out.iter().all(|it| it != word))
    };
    for (name, source) in shaders().iter().filter(|(name, _)| is_wanted(name)) {
        context.compile(name, source);
    }
    Ok(())
}
