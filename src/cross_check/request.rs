//! One sequence with its logits: what a line of a request file holds.

use std::sync::Arc;

use crate::api::{Config, Draw, Dtype, Sequence, TokenText};
use crate::host::HostLogits;
use crate::host::logits::Bits;
use crate::params::Params;

/// Rows of logits in one format.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Matrix {
    /// The format of every logit.
    pub dtype: Dtype,
    /// Logits in a row.
    pub width: u32,
    rows: u32,
    /// Whole words, so that the bytes are aligned for either size and fit a binding.
    words: Arc<Vec<u32>>,
}

impl Matrix {
    /// Rows of zero bits, which `fill` then writes as bytes in the machine's order.
    pub fn filled(dtype: Dtype, width: u32, rows: u32, fill: impl FnOnce(&mut [u8])) -> Self {
        let size = width as usize * rows as usize * dtype.size() as usize;
        let mut words = vec![0; size.div_ceil(4)];
        fill(&mut bytemuck::cast_slice_mut(&mut words)[..size]);
        Self { dtype, width, rows, words: words.into() }
    }

    /// The number of rows.
    pub fn rows(&self) -> u32 {
        self.rows
    }

    /// All rows, padded to whole words.
    pub fn bytes(&self) -> &[u8] {
        bytemuck::cast_slice(&self.words)
    }

    /// The logits of one row, widened.
    pub fn values(&self, row: u32) -> impl Iterator<Item = f32> {
        let row = self.bits().slice(row as usize * self.width as usize, self.width as usize);
        (0..row.len()).map(move |index| f32::from_bits(row.get(index)))
    }

    /// The bytes of one row.
    pub fn row_bytes(&self, row: u32) -> &[u8] {
        let size = self.width as usize * self.dtype.size() as usize;
        &self.bytes()[row as usize * size..][..size]
    }

    /// Other logits in this one's layout. The bytes are aligned for words.
    pub fn lay_over<'a>(&self, bytes: &'a [u8]) -> HostLogits<'a> {
        HostLogits::new(Bits::of_words(self.dtype, bytemuck::cast_slice(bytes))).stride(self.width)
    }

    /// The rows as a CPU sampler takes them.
    pub fn host_logits(&self) -> HostLogits<'_> {
        HostLogits::new(self.bits()).stride(self.width)
    }

    fn bits(&self) -> Bits<'_> {
        Bits::of_words(self.dtype, &self.words)
    }
}

/// The fields are those of `docs/command-line.md`.
#[derive(Clone, Debug, Default)]
#[allow(missing_docs)]
pub struct Request {
    /// One row for every step, or a row a step.
    pub logits: Matrix,
    pub vocab: u32,
    pub params: Params,
    pub prompt: Vec<u32>,
    pub generated: Vec<u32>,
    pub steps: u32,
    pub exclude: Option<u32>,
    pub distribution: bool,
    pub score: Option<u32>,
    pub score_top: Option<u32>,
    pub scores: Vec<u32>,
    pub draft: Option<Vec<u32>>,
    pub parents: Option<Vec<u32>>,
    pub propose: Option<u32>,
    pub text: Option<TokenText>,
    pub wants_text: bool,
    /// The fields of a client's request that tokdraw does not handle.
    pub left: Option<Vec<String>>,
}

impl Request {
    /// One step on each row.
    pub fn new(logits: Matrix, params: Params) -> Self {
        Self { vocab: logits.width, steps: logits.rows, logits, params, ..Self::default() }
    }

    /// What the request asks of its sequence at a step.
    pub fn draw(&self, sequence: Sequence, step: u32) -> Draw<'_> {
        let mut draw = Draw::new(sequence).drafts(self.draft.as_deref().unwrap_or_default());
        draw = self.parents.as_ref().map_or(draw, |parents| draw.parents(parents));
        (draw.exclude, draw.proposals) = (self.exclude, self.propose);
        if step > 0 {
            return draw;
        }
        (draw.distribution, draw.ranked_top) = (self.distribution, self.score_top);
        self.score.map_or(draw, |token| draw.score(token)).scores(&self.scores)
    }

    /// The configuration of a sampler that can serve it.
    pub fn config(&self) -> Config {
        Config { text: self.text.clone(), ..Config::new(self.vocab) }
    }
}
