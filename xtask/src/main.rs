//! `cargo xtask` links `shaders/` into plain WGSL. Run it after a change there or in `src/gpu/abi`.

mod abi_module;
mod link;
mod minify;

use std::fs;
use std::path::{Path, PathBuf};

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..")
}

fn main() -> anyhow::Result<()> {
    for (path, text) in link::linked_files(&root())? {
        // An untouched file spares a rebuild.
        if fs::read_to_string(root().join(path))? != text {
            fs::write(root().join(path), text)?;
            println!("Wrote {path}");
        }
    }
    Ok(())
}

#[test]
fn the_linked_shaders_are_fresh() {
    for (path, text) in link::linked_files(&root()).unwrap() {
        let stored = fs::read_to_string(root().join(path)).unwrap();
        assert!(stored == text, "{path} is stale: run `cargo xtask`");
    }
}
