//! Picks the next token for a batch of LLM sequences from logits that stay on the GPU. It is built
//! to give the same bits on every GPU, driver and CPU.
//!
//! - `Sampler` records steps into your wgpu encoders. Each enabled wgpu version has its own, in
//!   `v29`, `v30` or `v31`; that of wgpu 31 is also at the crate's root.
//! - [`CpuSampler`] gives the same results from host memory, with SIMD.
//! - [`ReferenceSampler`] gives them by sorting, as plainly as possible, for cross-checks.
//!
//! [`TokenSampler`] documents the calls that all three have.
//!
//! A sequence is sampled as its [`Params`] say. A step takes a [`Sequence`] or a [`Draw`] for each
//! row, and gives an [`Outcome`] for each.
//!
//! ```no_run
//! # #[cfg(feature = "wgpu-31")]
//! # fn example(device: &tokdraw::wgpu::Device, queue: &tokdraw::wgpu::Queue, logits: &tokdraw::wgpu::Buffer)
//! #     -> tokdraw::Result<()> {
//! use tokdraw::{Config, Logits, Params, Sampler};
//!
//! let mut sampler = Sampler::new(device, queue, Config::new(128_256))?;
//! let sequence = sampler.add(Params::new().temperature(0.7).top_p(0.9).seed(42), &[791, 4062])?;
//!
//! let mut encoder = device.create_command_encoder(&Default::default());
//! // Record the model's forward pass here. It leaves a row of logits in `logits`.
//! let step = sampler.encode(&mut encoder, Logits::f16(logits), &[sequence])?;
//! queue.submit([encoder.finish()]);
//! println!("{:?}", step.read_blocking()?[0].token());
//! # Ok(()) }
//! ```
//!
//! | Feature | Adds |
//! |---|---|
//! | `wgpu-31` (default), `wgpu-30`, `wgpu-29` | The GPU sampler for that version of wgpu |
//! | `backends` (default) | That wgpu's own default features: Vulkan, Metal, Direct3D 12, OpenGL and WebGPU |
//! | `serde` (default) | Settings as clients send them, serde for `Params` and `Outcome`, `Shadow` and `Sampler::cross_check` |
//! | `grammar` (default) | Compiling a [`Grammar`] from a JSON schema or a regex |
//! | `std` | Fresh seeds and run-time SIMD detection; without it the crate needs only `alloc` |
//! | `gpu` | The GPU sampler with no version of wgpu, as the npm package uses it |
//! | `rayon` | Rows in parallel on the CPU samplers |
//! | `tokenizer` | `TokenText` from a `tokenizer.json` or from llguidance |

#![cfg_attr(not(any(feature = "std", test)), no_std)]

extern crate alloc;

mod api;
mod budget;
#[cfg(all(feature = "serde", feature = "std"))]
mod cross_check;
#[cfg(feature = "gpu")]
pub mod gpu;
mod host;
#[doc(hidden)]
pub mod internals;
#[allow(missing_docs)]
mod math;
mod params;
mod sampler;
mod snapshot;
mod stages;
mod text;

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
pub use params::dialects::{Dialect, Layers, Left, LeftField, Reading};
pub use params::{Dry, Grammar, LogprobsMode, Params, Repetition, Thinking};
#[cfg(feature = "grammar")]
pub use params::{Tag, dialects::ToolFormat};
pub use sampler::{Readback, Ready, Room, TokenSampler};
pub use snapshot::Snapshot;
pub use stages::{Preset, Stage};
pub use text::stream::{Piece, StopReason, TextStream, TokenLogprob};

/// The fast sampler for logits in host memory.
pub type CpuSampler = HostSampler<host::cpu::Fast>;

/// The plain sampler that the others are checked against. It sorts every row.
pub type ReferenceSampler = HostSampler<host::reference::Reference>;

#[cfg(all(doctest, feature = "wgpu-31", feature = "grammar"))]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../docs/integration.md")]
#[doc = include_str!("../docs/serving.md")]
#[doc = include_str!("../docs/settings.md")]
#[doc = include_str!("../docs/text.md")]
#[doc = include_str!("../docs/grammars.md")]
mod examples_in_the_manual {}
