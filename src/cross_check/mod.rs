//! Self-contained requests, and finding where two samplers part ways on one.

pub(crate) mod line;
#[cfg(all(feature = "gpu", not(target_family = "wasm")))]
pub(crate) mod locate;
pub(crate) mod request;
#[cfg(all(feature = "gpu", not(target_family = "wasm")))]
pub(crate) mod shadow;

macro_rules! version {
    ($feature:literal, $module:ident) => {
        #[cfg(all(feature = $feature, not(target_family = "wasm")))]
        #[path = "."]
        #[allow(clippy::duplicate_mod, reason = "one implementation serves every version")]
        mod $module {
            use crate::gpu::$module as api;

            mod on_device;
        }
    };
}

version!("wgpu-29", v29);
version!("wgpu-30", v30);
version!("wgpu-31", v31);
