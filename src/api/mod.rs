//! What every sampler takes and gives: sizes, draws, outcomes and errors.

pub(crate) mod config;
pub(crate) mod draw;
pub(crate) mod dtype;
pub(crate) mod error;
#[cfg(feature = "gpu")]
pub(crate) mod io;
pub mod limits;
pub(crate) mod outcome;
pub(crate) mod slots;
