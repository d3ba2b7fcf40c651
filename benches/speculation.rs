//! What speculation gains, as JSON lines.

use std::collections::BTreeMap;

use anyhow::Result;
use serde_json::json;
use tokdraw::{Config, CpuSampler, Draw, HostLogits, Params};
use tokdraw_testkit::random::Random;
use tokdraw_testkit::real_rows;
use tokdraw_testkit::workloads::Workload;

const POSITIONS: usize = 2000;

/// The tokens at each position, and the distribution that they come from.
fn draws(row: &[f32], params: &Params) -> Result<(Vec<u32>, BTreeMap<u32, f64>)> {
    let mut sampler = CpuSampler::new(Config::new(row.len() as u32))?;
    let draw = Draw::new(sampler.add(params.clone(), &[])?);
    let kept =
        sampler.step(HostLogits::f32(row), &[draw.distribution()])?[0].distributions[0].iter();
    let distribution = kept.map(|kept| (kept.token, f64::from(kept.logprob).exp())).collect();
    let token = |_| Ok(sampler.step(HostLogits::f32(row), &[draw])?[0].tokens[0]);
    Ok(((0..POSITIONS).map(token).collect::<Result<_>>()?, distribution))
}

/// The drafter sees each real row with noise of this deviation, and shares the target's seed.
fn acceptance(name: &'static str, deviation: f32) -> Result<()> {
    let (mut random, count) = (Random::new(0, 0), real_rows::PROMPTS.len());
    let (mut accepted, mut best) = (0, 0.0);
    for index in 0..count {
        let (row, params) = (real_rows::row(index), Workload::new(name).params(index as u32));
        // Twelve uniforms sum to nearly a standard normal.
        let mut normal = || (0..12).map(|_| random.between(-0.5, 0.5)).sum::<f32>();
        let noisy = Vec::from_iter(row.iter().map(|logit| logit + deviation * normal()));
        let ((tokens, exact), (drafts, rough)) = (draws(row, &params)?, draws(&noisy, &params)?);
        accepted += tokens.iter().zip(drafts).filter(|&(&token, draft)| token == draft).count();
        best +=
            exact.iter().map(|(token, p)| p.min(*rough.get(token).unwrap_or(&0.0))).sum::<f64>();
    }
    let line = json!({
        "measure": "acceptance", "workload": name, "deviation": f64::from(deviation),
        "accepted": accepted as f64 / (count * POSITIONS) as f64, "best": best / count as f64,
    });
    println!("{line}");
    Ok(())
}

fn main() -> Result<()> {
    for name in ["plain", "chat"] {
        [0.25, 0.5, 1.0].into_iter().try_for_each(|deviation| acceptance(name, deviation))?;
    }
    Ok(())
}
