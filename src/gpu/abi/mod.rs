//! The records and constants that the host and the shaders share, each defined once.
//!
//! `cargo xtask` gives them to the shaders as `package::abi`.
//!
//! A sampler has four kinds of buffer, all of 32-bit words:
//!
//! - `state` lasts: a record and a page table for each sequence, and the lists of its parameters.
//! - `pages` lasts too, and holds the histories.
//! - `counts` holds each sequence's running counts, which can be rebuilt from its history.
//! - `scratch` serves one step: ids from the caller, outcomes, reports, and what kernels pass on.

#![allow(dead_code, reason = "some of it is read only by shaders")]

mod constants;
mod flags;
mod record;
mod scratch;
mod state;
mod tasks;

pub use constants::*;
pub use flags::*;
pub use record::*;
pub use scratch::*;
pub use state::*;
pub use tasks::*;
