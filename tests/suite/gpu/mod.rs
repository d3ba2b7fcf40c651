//! The tests of the GPU sampler. All but `versions` run on wgpu 31.

mod buffers;
mod counts;
mod flight;
mod independence;
mod kernels;
mod loss;
mod ngrams;
mod pages;
mod programs;
mod random_calls;
mod receipts;
mod refusals;
mod serving;
mod shadow;
mod shortcuts;
mod speculation;
pub mod support;
mod trees;
mod versions;
mod warming;
