//! Self-contained requests, and finding where a sampler and the reference part ways.

pub(crate) mod line;
pub(crate) mod request;
#[cfg(all(feature = "gpu", not(target_family = "wasm")))]
pub(crate) mod shadow;
