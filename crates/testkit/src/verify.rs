//! Comparing a sampler with the reference on seeded random requests.

use super::random::Random;
use super::reply::Reply;
use super::run::{CPU, REFERENCE, Runner, run};
use super::{Matrix, Request};
use tokdraw::Result;

/// The rows and the digest of the short run, with seed 0, that every sampler must reproduce.
pub const SHORT_ROWS: u32 = 1000;
pub const SHORT_DIGEST: &str = "fc850c0d1ebb005e";
/// The digests of other numbers of rows, with seed 0.
pub const DIGESTS: [(u32, &str); 3] =
    [(200, "479c2bfb020114f6"), (SHORT_ROWS, SHORT_DIGEST), (2000, "775ec1f9376582e3")];

pub struct Difference {
    /// Whether it is the fast CPU sampler that differs, and not the backend under test.
    pub on_cpu: bool,
    pub request: Request,
    pub got: Reply,
    pub expected: Reply,
}

/// Rows that requests use instead of made ones.
pub trait RowSource {
    fn rows(&self) -> u32;
    fn row(&mut self, index: u32) -> Result<Matrix>;
}

/// A run in progress. The digest covers the backend's own replies.
pub struct Verification {
    seed: u64,
    logits: Option<Box<dyn RowSource>>,
    goal: u32,
    batches: u32,
    pub rows: u32,
    pub mismatches: u32,
    digest: u64,
}

impl Verification {
    pub fn new(rows: u32, seed: u64, logits: Option<Box<dyn RowSource>>) -> Self {
        const FNV_OFFSET: u64 = 0xcbf2_9ce4_8422_2325;
        Self { seed, logits, goal: rows, batches: 0, rows: 0, mismatches: 0, digest: FNV_OFFSET }
    }

    pub fn is_done(&self) -> bool {
        self.rows >= self.goal
    }

    /// 64-bit FNV-1a of the replies' bits.
    pub fn digest(&self) -> String {
        format!("{:016x}", self.digest)
    }

    /// Runs one more batch on the backend, the fast CPU sampler and the reference.
    pub async fn advance(&mut self, backend: &impl Runner) -> Result<Vec<Difference>> {
        const FNV_PRIME: u64 = 0x100_0000_01b3;
        let (requests, offset) = self.next_batch()?;
        let tested = run(backend, &requests, offset, &drop).await?;
        let fast = run(&CPU, &requests, offset, &drop).await?;
        let expected = run(&REFERENCE, &requests, offset, &drop).await?;
        for byte in tested.iter().flat_map(Reply::words).flat_map(u32::to_le_bytes) {
            self.digest = (self.digest ^ u64::from(byte)).wrapping_mul(FNV_PRIME);
        }
        let mut differences = Vec::new();
        for (on_cpu, replies) in [(false, tested), (true, fast)] {
            for (index, got) in
                replies.into_iter().enumerate().filter(|(index, got)| *got != expected[*index])
            {
                differences.push(Difference {
                    on_cpu,
                    request: requests[index].clone(),
                    got,
                    expected: expected[index].clone(),
                });
            }
        }
        self.mismatches += differences.len() as u32;
        Ok(differences)
    }

    /// The requests of one batch, and the byte at which their logits start.
    pub fn next_batch(&mut self) -> Result<(Vec<Request>, u32)> {
        let mut random = Random::new(self.seed, self.batches);
        let vocab = match &mut self.logits {
            Some(logits) => logits.row(0)?.width,
            None => random.vocab(self.batches),
        };
        let dtype = random.dtype();
        let (width, offset) = match random.below(3) {
            0 => (vocab + random.below(3), random.below(80) * dtype.size()),
            _ => (vocab.next_multiple_of(8), random.below(20) * 16),
        };
        let mut requests = Vec::new();
        for _ in 0..=random.below(if vocab > 5000 { 8 } else { 32 }) {
            let left = self.goal - self.rows;
            let request = match &mut self.logits {
                _ if left == 0 => break,
                Some(logits) => {
                    let row = logits.row(random.below(logits.rows()))?;
                    random.request_on(row, vocab, left)
                }
                None => random.request(vocab, width, dtype, left),
            };
            self.rows += request.steps;
            requests.push(request);
        }
        self.batches += 1;
        Ok((requests, if self.logits.is_some() { 0 } else { offset }))
    }
}
