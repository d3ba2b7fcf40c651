//! What every sampler takes and gives: sizes, draws, outcomes and errors.

pub(crate) mod config;
pub(crate) mod draw;
pub(crate) mod dtype;
pub(crate) mod error;
#[cfg(feature = "gpu")]
pub(crate) mod io;
pub mod limits;
pub(crate) mod ngram;
pub(crate) mod outcome;
#[cfg(feature = "serde")]
pub(crate) mod real_number;
pub(crate) mod screening;
pub(crate) mod slots;
pub(crate) mod status;
pub(crate) mod text;
mod timeline;
#[cfg(feature = "serde")]
pub(crate) mod tokenizer;
pub(crate) mod tree;

pub(crate) use config::*;
pub(crate) use draw::*;
pub(crate) use dtype::*;
pub(crate) use error::*;
#[cfg(feature = "gpu")]
pub(crate) use io::*;
pub(crate) use ngram::*;
pub(crate) use outcome::*;
pub(crate) use slots::*;
pub(crate) use status::*;
pub(crate) use text::*;
