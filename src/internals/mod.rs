//! What this repository's other crates need of the library's insides. None of it is part of the API,
//! and any release may change it.

#![allow(clippy::missing_errors_doc)]

#[cfg(feature = "gpu")]
pub mod gpu;
#[cfg(all(feature = "serde", feature = "std"))]
pub mod requests;

pub use crate::api::draw::set_bits;
pub use crate::api::error::{check_limit, check_tokens};
#[cfg(feature = "serde")]
pub use crate::api::tokenizer::read as read_tokenizer;
pub use crate::host::cpu::Fast;
pub use crate::host::engine::Engine;
pub use crate::host::reference::Reference;
pub use crate::math::{distance, fixed, key, noise, penalty, raw_mass, real, sums};

pub fn invalid(name: &str, problem: impl Into<alloc::string::String>) -> crate::Error {
    crate::Error::invalid(name, problem)
}
