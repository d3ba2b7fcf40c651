//! The tests of the GPU sampler. All but `versions` run on wgpu 31.

mod buffers;
mod capped_pool;
mod counts;
mod flight;
mod grammars;
mod independence;
mod kernels;
mod life;
mod long_matches;
mod loss;
mod ngrams;
mod programs;
mod proof;
mod random_calls;
mod receipts;
mod refusals;
mod room;
mod serving;
mod shadow;
mod shortcuts;
mod speculation;
pub mod support;
mod thoughts;
mod trees;
mod versions;
mod warming;
