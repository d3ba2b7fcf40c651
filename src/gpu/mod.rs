//! The GPU sampler, written once for any [`Backend`].
//!
//! Most programs use its types by their aliases: `tokdraw::Sampler` for wgpu 31, and those in
//! `tokdraw::v30` and `tokdraw::v29`. Name them from here in code that serves several versions.

#[allow(missing_docs)]
pub(crate) mod abi;
pub mod backend;
pub(crate) mod device;
pub(crate) mod kernels;
mod pending;
pub(crate) mod plan;
pub(crate) mod promise;
mod proof;
pub(crate) mod record;
mod sampler;
pub(crate) mod sequences;
mod token_sampler;
mod warmer;

pub use backend::Backend;
pub use pending::Pending;
pub use sampler::Sampler;
pub use warmer::Warmer;
