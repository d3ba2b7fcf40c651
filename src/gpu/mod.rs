//! The GPU sampler. Only `device` names wgpu's types; it is compiled once for each wgpu version.

mod chunk;
mod constants;
mod extent;
mod flight;
pub(crate) mod io;
pub(crate) mod kernels;
pub(crate) mod layout;
mod ledger;
mod log;
mod memory;
mod plan;
mod planner;
mod program;
mod readback;
mod route;
mod row;
mod shape;
mod steady;

#[cfg(test)]
mod tests;

/// Defines the module for one major version. Only reading a mapped buffer differs between them.
macro_rules! version {
    ($feature:literal, $module:ident, $krate:ident, |$view:ident| $checked_view:expr) => {
        #[doc = concat!("The sampler for the `", $feature, "` feature's version of wgpu.")]
        #[cfg(feature = $feature)]
        #[path = "device"]
        #[allow(clippy::duplicate_mod, reason = "one implementation serves every version")]
        pub mod $module {
            pub use ::$krate as wgpu;

            #[cfg(all(feature = "serde", not(target_family = "wasm")))]
            mod cross_check;
            mod frames;
            mod lifecycle;
            mod pending;
            mod pipelines;
            mod recorder;
            #[cfg(feature = "harness")]
            #[doc(hidden)]
            pub mod rig;
            mod sampler;

            pub use pending::{Pending, Step};
            pub use sampler::Sampler;

            fn mapped_view(buffer: &wgpu::Buffer, bytes: u64) -> Option<wgpu::BufferView> {
                let $view = buffer.get_mapped_range(..bytes);
                $checked_view
            }
        }
    };
}

version!("wgpu-29", v29, wgpu29, |view| Some(view));
version!("wgpu-30", v30, wgpu30, |view| view.ok());
version!("wgpu-31", v31, wgpu31, |view| view.ok());
