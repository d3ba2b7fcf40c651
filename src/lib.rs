//! Picks the next token for a batch of LLM sequences from logits that stay on the GPU. It is built
//! to give the same bits on every GPU, driver and CPU.
//!
//! - `Sampler` records steps into your wgpu encoders. Each enabled wgpu version has its own, in
//!   `v29`, `v30` or `v31`; that of wgpu 31 is also at the crate's root.
//! - [`CpuSampler`] gives the same results from host memory, with SIMD.
//! - [`ReferenceSampler`] gives them by sorting, as plainly as possible, for cross-checks.
//!
//! [`TokenSampler`] covers all three, and adds admission.
//!
//! A sequence is sampled as its [`Params`] say. A step takes a [`Sequence`] or a [`Draw`] for each
//! row, and gives an [`Outcome`] for each.
//!
//! | Feature | Adds |
//! |---|---|
//! | `wgpu-31` (default), `wgpu-30`, `wgpu-29` | The GPU sampler for that version of wgpu |
//! | `std` | Fresh seeds and run-time SIMD detection; without it the crate needs only `alloc` |
//! | `rayon` | Rows in parallel on the CPU samplers |
//! | `serde` | Settings as clients send them, serde for `Params` and `Outcome`, `Shadow` and `Sampler::cross_check` |
//! | `tokenizer` | `TokenText` from a `tokenizer.json` or from llguidance |
//! | `cli` (default) | The `tokdraw` binary |

#![cfg_attr(not(any(feature = "std", test)), no_std)]

extern crate alloc;

mod api;
#[cfg(any(
    feature = "harness",
    all(feature = "gpu", feature = "serde", not(target_family = "wasm"))
))]
mod cross_check;
#[cfg(feature = "harness")]
#[doc(hidden)]
pub mod devtools;
#[cfg(feature = "gpu")]
pub mod gpu;
mod host;
mod math;
mod params;
mod sampler;
mod snapshot;
mod stages;

pub use api::config::Config;
pub use api::draw::{Draw, Mask};
pub use api::dtype::Dtype;
pub use api::error::{Error, Mismatch, Result};
#[cfg(feature = "gpu")]
pub use api::io::{Array, Logits, StepIo};
pub use api::limits;
pub use api::ngram::NgramDrafter;
pub use api::outcome::{Candidate, Logprobs, Outcome, Score};
pub use api::slots::Sequence;
pub use api::status::Status;
pub use api::text::TokenText;
#[cfg(all(feature = "gpu", feature = "serde", not(target_family = "wasm")))]
pub use cross_check::shadow::{Checked, Shadow, Shadowable};
#[cfg(feature = "wgpu-29")]
pub use gpu::backend::v29;
#[cfg(feature = "wgpu-30")]
pub use gpu::backend::v30;
#[cfg(feature = "wgpu-31")]
pub use gpu::backend::v31::{self, Pending, Sampler, Step, Warmer, wgpu};
pub use host::explanation::{Effect, Explanation};
pub use host::{HostLogits, HostSampler};
#[cfg(feature = "serde")]
pub use params::dialects::{Dialect, Layers, Reading};
pub use params::{Dry, LogprobsMode, Params, Thinking};
pub use sampler::{Readback, Ready, Room, TokenSampler};
pub use snapshot::Snapshot;
pub use stages::{Preset, Stage};

/// The fast sampler for logits in host memory.
pub type CpuSampler = HostSampler<host::cpu::Fast>;

/// The plain sampler that the others are checked against. It sorts every row.
pub type ReferenceSampler = HostSampler<host::reference::Reference>;

#[cfg(all(doctest, feature = "wgpu-31", feature = "serde"))]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../docs/integration.md")]
#[doc = include_str!("../docs/serving.md")]
#[doc = include_str!("../docs/settings.md")]
mod examples_in_the_manual {}
