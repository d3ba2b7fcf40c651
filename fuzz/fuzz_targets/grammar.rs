//! A schema or a regex is refused within a second, or has no dead end. A schema's texts are JSON.

#![no_main]

use std::time::{Duration, Instant};

use libfuzzer_sys::fuzz_target;
use tokdraw::{Config, CpuSampler, Grammar, HostLogits, Params, Status, TokenText};

const STOP: u32 = 256;
/// The fuzzer's counters make the compiler several times slower.
const LONGEST: Duration = Duration::from_secs(8);

fuzz_target!(|source: &str| {
    let (start, is_schema) = (Instant::now(), source.starts_with('{'));
    let grammar = if is_schema { Grammar::json_schema(source) } else { Grammar::regex(source) };
    assert!(start.elapsed() < LONGEST);
    let Ok(grammar) = grammar else { return };
    let text = TokenText::new((0..=255).map(|byte| [byte])).unwrap();
    let mut sampler =
        CpuSampler::new(Config::new(STOP + 1).max_sequences(1).token_text(text)).unwrap();
    let params = Params::new()
        .grammar(grammar)
        .stop_tokens([STOP])
        .max_tokens(200)
        .seed(source.len() as u64);
    let closing = b"\"]},".map(|byte| (byte.into(), 3.0));
    let (sequence, mut bytes) = (sampler.add(params.logit_bias(closing), &[]).unwrap(), Vec::new());
    loop {
        let outcome = &sampler.step(HostLogits::f32(&[0.0; 257]), &[sequence]).unwrap()[0];
        bytes.extend(u8::try_from(outcome.token().expect("a dead end")));
        match outcome.status {
            Status::Running => {}
            Status::Stop if is_schema => {
                return drop(
                    serde_json::from_slice::<Box<serde_json::value::RawValue>>(&bytes).unwrap(),
                );
            }
            _ => return,
        }
    }
});
