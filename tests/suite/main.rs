//! The integration tests. They share one binary, and so one device and its compiled kernels.

mod cases;
mod cpu;
mod edges;
mod explain;
mod golden;
mod gpu;
mod grammars;
mod host_masks;
mod json;
mod layout;
mod limits;
mod model;
mod settings;
mod shaders;
mod snapshots;
mod statistics;
mod stream;
mod text;
mod tokenizers;
mod verify;

fn project_file(path: &str) -> std::path::PathBuf {
    std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}
