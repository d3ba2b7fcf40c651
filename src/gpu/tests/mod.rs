#[cfg(all(feature = "harness", feature = "wgpu-31"))]
mod arithmetic;
mod shaders;
