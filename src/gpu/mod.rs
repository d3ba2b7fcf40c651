//! The GPU sampler. Only `backend` names wgpu's types. It is compiled once for each wgpu version,
//! and once over `browser`, which has those names for WebGPU's own objects.

pub(crate) mod abi;
#[cfg(all(feature = "webgpu", target_family = "wasm"))]
mod browser;
pub(crate) mod kernels;
mod plan;
pub(crate) mod sequences;

macro_rules! backend {
    () => {
        mod bind_groups;
        #[cfg(all(feature = "serde", not(target_family = "wasm")))]
        mod blocking;
        #[cfg(all(feature = "serde", not(target_family = "wasm")))]
        mod capture;
        mod fetch;
        mod frames;
        mod lifecycle;
        mod pending;
        pub(crate) mod pipelines;
        mod recorder;
        mod sampler;
        mod serials;
        mod staging;
        mod token_sampler;
        mod warmer;

        pub use pending::{Pending, Step};
        pub use sampler::Sampler;
        pub use warmer::Warmer;
    };
}

/// Defines the module for one major version. Only reading a mapped buffer differs between them.
macro_rules! version {
    ($feature:literal, $module:ident, $krate:ident, |$get:ident| $checked_view:expr) => {
        #[doc = concat!("The sampler for the `", $feature, "` feature's version of wgpu.")]
        #[cfg(feature = $feature)]
        #[path = "backend"]
        #[allow(clippy::duplicate_mod, reason = "one implementation serves every version")]
        pub mod $module {
            pub use ::$krate as wgpu;

            pub(crate) mod objects;

            backend!();

            pub(crate) fn mapped_view(
                buffer: &wgpu::Buffer,
                bytes: u64,
            ) -> Option<wgpu::BufferView> {
                let $get = || buffer.get_mapped_range(..bytes);
                $checked_view
            }
        }
    };
}

// Version 29 panics where the device was destroyed while the buffer was being mapped.
version!("wgpu-29", v29, wgpu29, |get| std::panic::catch_unwind(std::panic::AssertUnwindSafe(get))
    .ok());
version!("wgpu-30", v30, wgpu30, |get| get().ok());
version!("wgpu-31", v31, wgpu31, |get| get().ok());

/// The sampler of the npm package. Not part of the API.
#[cfg(all(feature = "webgpu", target_family = "wasm"))]
#[path = "backend"]
#[allow(clippy::duplicate_mod, reason = "one implementation serves every version")]
pub mod webgpu {
    use super::browser::objects::{self, mapped_view};
    pub use super::browser::types as wgpu;

    backend!();
}
