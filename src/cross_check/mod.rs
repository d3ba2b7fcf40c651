//! Self-contained requests, and finding where two samplers part ways on one.

pub(crate) mod line;
#[cfg(all(feature = "gpu", not(target_family = "wasm")))]
pub(crate) mod locate;
#[cfg(all(feature = "gpu", not(target_family = "wasm")))]
mod on_device;
pub(crate) mod request;
#[cfg(all(feature = "gpu", not(target_family = "wasm")))]
pub(crate) mod shadow;
