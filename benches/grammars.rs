//! The CPU sampler under a schema beside llguidance's masks, on the same tokens, as JSON lines.

use std::sync::Arc;
use std::time::Instant;

use anyhow::{Result, ensure};
use llguidance::api::TopLevelGrammar;
use llguidance::toktrie::{ApproximateTokEnv, TokEnv, TokRxInfo, TokTrie};
use llguidance::{Matcher, ParserFactory};
use serde_json::json;
use tokdraw::{Config, CpuSampler, Grammar, HostLogits, Params, Sequence};
use tokdraw_testkit::bench::quantile;
use tokdraw_testkit::workloads::{PEOPLE, Workload};

const NAMES: [&str; 3] =
    ["Order of the Phoenix", "Zo\u{eb}'s \\\"caf\u{e9}\\\"", "The committee for public works"];

fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = Instant::now();
    (work(), start.elapsed().as_secs_f64() * 1e6)
}

fn main() -> Result<()> {
    let workload = Workload::new("json");
    let (text, vocab) = (workload.text()?, workload.vocab);
    let person = |at: usize| {
        format!(r#"{{"name": "{}", "age": {}, "role": "guest"}}"#, NAMES[at % 3], 7 * at)
    };
    let tokens = text.spell(format!("[{}]", Vec::from_iter((0..40).map(person)).join(", ")))?;

    let mut words = Vec::from_iter((0..vocab).map(|token| text.get(token).to_vec()));
    words[0].insert(0, TokTrie::SPECIAL_TOKEN_MARKER);
    let tokenizer: TokEnv =
        Arc::new(ApproximateTokEnv::new(TokTrie::from(&TokRxInfo::new(vocab, 0), &words)));
    let factory = ParserFactory::new_simple(&tokenizer)?;
    let schema = TopLevelGrammar::from_json_schema(serde_json::from_str(PEOPLE)?);
    let (mut matcher, their_compiling) = timed(|| Matcher::new(factory.create_parser(schema)));
    let (grammar, our_compiling) = timed(|| Grammar::json_schema(PEOPLE));

    let mut sampler = CpuSampler::new(Config::new(vocab).token_text(text))?;
    let sequence: Sequence = sampler.add(Params::greedy().grammar(grammar?), &[])?;
    let (mut logits, mut ours, mut theirs) = (vec![0.0; vocab as usize], Vec::new(), Vec::new());
    for &token in &tokens {
        logits[token as usize] = 1.0;
        let (drawn, time) =
            timed(|| sampler.step(HostLogits::f32(&logits), &[sequence]).map(|all| all[0].token()));
        ensure!(drawn? == Some(token), "the grammar refused token {token}");
        logits[token as usize] = 0.0;
        ours.push(time);
        let (mask, time) = timed(|| {
            matcher.compute_mask().and_then(|mask| matcher.consume_token(token).map(|()| mask))
        });
        ensure!(mask?.is_allowed(token), "llguidance refused token {token}");
        theirs.push(time);
    }
    for (what, compile_us, times) in [
        ("tokdraw's mask, and a greedy draw under it", our_compiling, ours),
        ("llguidance's mask alone", their_compiling, theirs),
    ] {
        let mean_us = times.iter().sum::<f64>() / times.len() as f64;
        let slow_us = quantile(&times, 0.99);
        println!(
            "{}",
            json!({"measure": "masks", "workload": "json", "what": what, "compile_us": compile_us, "mean_us": mean_us, "slow_us": slow_us})
        );
    }
    Ok(())
}
