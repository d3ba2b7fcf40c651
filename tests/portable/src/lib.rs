//! Uses tokdraw with only `core` and `alloc`.

#![cfg_attr(not(test), no_std)]

extern crate alloc;

use alloc::vec::Vec;

use tokdraw::{Config, CpuSampler, HostLogits, Params, Result};

/// Draws from the same row at each step.
pub fn draw(row: &[f32], params: Params, steps: usize) -> Result<Vec<u32>> {
    let mut sampler = CpuSampler::new(Config::new(row.len() as u32))?;
    let (sequence, mut tokens) = (sampler.add(params, &[])?, Vec::new());
    for _ in 0..steps {
        tokens.extend(&sampler.step(HostLogits::f32(row), &[sequence])?[0].tokens);
    }
    Ok(tokens)
}

#[cfg(test)]
mod tests {
    use tokdraw::Stage::*;

    use super::*;

    /// The first requests of `tests/golden/requests.jsonl`.
    #[test]
    fn the_golden_tokens_come_without_std() {
        let file = include_bytes!("../../../data/smollm2.npy");
        let bytes = file[file.len() - 2 * 4 * 49_152..].as_chunks().0;
        let row = Vec::from_iter(bytes[..49_152].iter().map(|&bytes| f32::from_le_bytes(bytes)));
        let stages = [
            TopK(0),
            Temperature(0.8),
            TopK(40),
            TopP(0.9),
            MinP(0.05),
            TypicalP(0.8),
            TopNSigma(2.5),
            Epsilon(0.001),
            Eta(0.002),
            Xtc { probability: 0.5, threshold: 0.03 },
            DynamicTemperature { temperature: 1.0, range: 0.5, exponent: 1.5 },
            Mirostat { tau: 5.0, eta: 0.2, mu: None },
        ];
        let penalized = Params::new()
            .top_k(5)
            .repetition_penalty(1.2)
            .frequency_penalty(0.3)
            .presence_penalty(0.1);
        let requests =
            stages.into_iter().map(|stage| Params::new().stage(stage)).chain([penalized]);
        let replies = include_str!("../../golden/replies.jsonl").lines();
        for ((index, params), reply) in (0..).zip(requests).zip(replies) {
            let tokens = draw(&row, params.seed(2026 + (index << 33)), 24).unwrap();
            let start = format!(r#"{{"tokens":{tokens:?}"#).replace(' ', "");
            assert!(reply.starts_with(&start), "request {index}: {start}");
        }
    }

    #[test]
    fn a_seed_must_be_given() {
        assert!(draw(&[0.0], Params::new(), 1).unwrap_err().to_string().starts_with("seed"));
    }
}
