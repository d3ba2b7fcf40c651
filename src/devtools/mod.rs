//! What this repository's own programs share: the command line, the tests, the benchmarks and the
//! browser page. None of it is part of the API, and any release may change it.

#![allow(missing_docs)]

#[cfg(all(feature = "wgpu-31", not(target_family = "wasm")))]
pub mod bench;
#[cfg(feature = "files")]
pub mod files;
#[cfg(feature = "flags")]
pub mod flags;
pub mod json;
#[cfg(all(test, feature = "wgpu-31"))]
mod kernel_tests;
mod matrix;
pub mod parse;
pub mod random;
pub mod real_rows;
pub mod reply;
pub mod run;
pub mod verify;
pub mod workloads;

pub use pollster::block_on;

pub use crate::cross_check::request::{Matrix, Request};

pub fn dtype_name(dtype: crate::Dtype) -> &'static str {
    crate::cross_check::line::dtype_name(dtype)
}

pub fn dtype_named(name: &str) -> Result<crate::Dtype, String> {
    use crate::Dtype::{Bf16, F16, F32};
    [F32, F16, Bf16]
        .into_iter()
        .find(|&dtype| dtype_name(dtype) == name)
        .ok_or_else(|| "f32, f16 or bf16".into())
}

/// The name and the WGSL of every variant of every kernel.
#[cfg(feature = "gpu")]
pub fn shaders() -> Vec<(String, String)> {
    crate::gpu::kernels::every_source()
}

#[cfg(feature = "wgpu-31")]
pub mod context;
