//! What this repository's own programs share: the command line, the tests, the benchmarks and the
//! browser page. Any release may change it.

#[cfg(feature = "gpu")]
pub mod bench;
#[cfg(feature = "gpu")]
pub mod context;
#[cfg(feature = "flags")]
pub mod flags;
pub mod json;
mod matrix;
pub mod parse;
pub mod random;
pub mod real_rows;
pub mod reply;
#[cfg(feature = "gpu")]
pub mod report;
pub mod run;
pub mod sizes;
pub mod verify;
pub mod workloads;

pub use matrix::{dtype_named, rounded, row_as};
pub use pollster::block_on;
pub use tokdraw::internals::requests::{Matrix, Request, dtype_name};

/// The name and the WGSL of every variant of every kernel.
#[cfg(feature = "gpu")]
pub fn shaders() -> Vec<(String, String)> {
    use tokdraw::internals::gpu::{kernel_names, source_of};
    kernel_names().iter().map(|name| (name.clone(), source_of(name))).collect()
}
