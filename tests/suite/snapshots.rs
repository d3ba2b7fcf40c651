//! The snapshot format.

use tokdraw::*;

use crate::gpu::support::{self, VOCAB, config, real_logits};
use crate::project_file;

/// Sets every field of the format.
fn saved() -> Snapshot {
    let chain = [
        Stage::Temperature(1.3),
        Stage::TopK(900),
        Stage::TopP(0.999),
        Stage::MinP(1e-5),
        Stage::TypicalP(0.99),
        Stage::TopNSigma(9.0),
        Stage::Epsilon(1e-6),
        Stage::Eta(1e-5),
        Stage::Xtc { probability: 0.5, threshold: 0.1 },
        Stage::DynamicTemperature { temperature: 1.0, range: 0.2, exponent: 1.5 },
        Stage::Mirostat { tau: 5.0, eta: 0.1, mu: Some(9.0) },
    ];
    let params = Params::new()
        .chain(chain)
        .seed(u64::MAX - 5)
        .strict(true)
        .logprobs(2, LogprobsMode::Processed);
    let params = params
        .repetition_penalty(1.1)
        .frequency_penalty(0.2)
        .presence_penalty(0.3)
        .penalty_window(64)
        .penalize_prompt(true);
    let params = params
        .logit_bias([(1, 2.0), (2, f32::NEG_INFINITY)])
        .dry(Dry::new(0.8).window(99).breakers([7]))
        .allowed(200..300);
    let params = params
        .stop_tokens([4])
        .stop_sequences([[5, 6]])
        .bad_words([[8, 9]])
        .no_repeat_ngram(3)
        .min_tokens(2)
        .max_tokens(99);
    let mut sampler = ReferenceSampler::new(config()).unwrap();
    let sequence = sampler.add(params, &[10, 11, 12]).unwrap();
    sampler.append(sequence, &[13]).unwrap();
    for _ in 0..5 {
        sampler.step(HostLogits::f32(&real_logits(1)), &[sequence]).unwrap();
    }
    sampler.snapshot(sequence).unwrap()
}

/// Sets every field that version 2 adds.
fn saved_with_steering() -> Snapshot {
    let params =
        Params::new().seed(8).stage(Stage::TopH(0.9)).stop_strings(["abbbbb", "\u{e9}\u{e9}"]);
    let params = params.presence_penalty(0.3).penalty_decay(0.9).decay_presence(true);
    let params =
        params.thinking(Thinking::new([11], [20, 21], 5)).forced([(6, 30)]).suppress_first([27]);
    let mut sampler = ReferenceSampler::new(config()).unwrap();
    let params = params.dry(Dry::new(0.8).breaker_strings(["c"]));
    let sequence = sampler.add(params, &[10, -200i32 as u32, 11]).unwrap();
    for _ in 0..3 {
        sampler.step(HostLogits::f32(&real_logits(1)), &[sequence]).unwrap();
    }
    sampler.snapshot(sequence).unwrap()
}

/// Sets every field that version 3 adds.
fn saved_with_thoughts() -> Snapshot {
    let thinking = Thinking::markers([11], [20]).other_ends([[21, 22]]).closing([23]);
    let params = Params::new().seed(8).thinking(thinking).pause_after([30]).entropy(true);
    let params = params.dry(Dry::new(0.8).allowed(0).breaker_strings(["cb"]));
    let params = params.repetition_detection(Repetition::new(2..=9, 3)).suppress_first_at(2);
    let params = params.skip_special_tokens(false).include_stop_str_in_output(true);
    let params = params.grammar(tokdraw::Grammar::regex("(?s).*").unwrap());
    let mut sampler = ReferenceSampler::new(config()).unwrap();
    let sequence = sampler.add(params.forced([(0, 30)]), &[10, 11]).unwrap();
    sampler.step(HostLogits::f32(&real_logits(1)), &[sequence]).unwrap();
    sampler.snapshot(sequence).unwrap()
}

#[test]
fn the_version_3_fixture_opens_whole_and_is_what_is_written() {
    let (opened, mut gpu) = (Snapshot::from_bytes(&fixture_of(3)).unwrap(), support::sampler());
    assert_eq!((&opened, opened.status()), (&saved_with_thoughts(), Status::Paused));
    let sequence = gpu.restore(&opened).unwrap();
    assert_eq!(support::snapshot(&mut gpu, sequence).to_bytes(), fixture_of(3));
}

fn fixture_of(version: u32) -> Vec<u8> {
    std::fs::read(project_file(&format!("tests/golden/snapshot-v{version}.bin"))).unwrap()
}

fn fixture() -> Vec<u8> {
    fixture_of(1)
}

fn sealed(mut bytes: Vec<u8>) -> Vec<u8> {
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}

#[test]
fn the_version_2_fixture_opens_whole_and_resumes_alike_everywhere() {
    let opened = Snapshot::from_bytes(&fixture_of(2)).unwrap();
    assert_eq!((&opened, fixture_of(2)[8]), (&saved_with_steering(), 2));
    let (logits, mut gpu, mut cpu) =
        (real_logits(1), support::sampler(), CpuSampler::new(config()).unwrap());
    let (on_gpu, on_cpu) = (gpu.restore(&opened).unwrap(), cpu.restore(&opened).unwrap());
    assert_eq!(support::snapshot(&mut gpu, on_gpu), opened);
    let (buffer, mut tokens) = (support::CONTEXT.upload(&logits), Vec::new());
    for _ in 0..4 {
        let outcomes = support::step(&mut gpu, Logits::f32(&buffer), &[on_gpu]);
        assert_eq!(outcomes, cpu.step(HostLogits::f32(&logits), &[on_cpu]).unwrap());
        tokens.extend(outcomes[0].token());
    }
    assert_eq!(tokens[2..], [20, 21]);
    let refusal = CpuSampler::new(Config::new(VOCAB)).unwrap().restore(&opened).unwrap_err();
    assert!(refusal.to_string().contains("token_text"), "{refusal}");
}

#[test]
fn the_version_1_fixture_opens_whole_and_resumes_alike_everywhere() {
    let opened = Snapshot::from_bytes(&fixture()).unwrap();
    assert_eq!(opened, saved());
    assert_eq!(
        (opened.vocab(), opened.prompt(), opened.generated().len()),
        (VOCAB, &[10, 11, 12][..], 6)
    );
    let (logits, mut gpu, mut cpu) =
        (real_logits(1), support::sampler(), CpuSampler::new(config()).unwrap());
    let (buffer, on_gpu, on_cpu) = (
        support::CONTEXT.upload(&logits),
        gpu.restore(&opened).unwrap(),
        cpu.restore(&opened).unwrap(),
    );
    gpu.rewind(on_gpu, 3).unwrap();
    cpu.rewind(on_cpu, 3).unwrap();
    for _ in 0..3 {
        assert_eq!(
            support::step(&mut gpu, Logits::f32(&buffer), &[on_gpu]),
            cpu.step(HostLogits::f32(&logits), &[on_cpu]).unwrap()
        );
    }
    let rewritten = support::snapshot(&mut gpu, on_gpu).to_bytes();
    assert_eq!((Snapshot::from_bytes(&rewritten).unwrap(), rewritten[8]), (opened, 3));
}

#[test]
fn truncated_corrupt_and_newer_bytes_say_so() {
    let (bytes, problem) =
        (fixture(), |bytes: &[u8]| Snapshot::from_bytes(bytes).unwrap_err().to_string());
    for length in 0..bytes.len() {
        assert!(problem(&bytes[..length]).contains("truncated"));
    }
    for index in (8..12).chain(16..bytes.len()) {
        let mut damaged = bytes.clone();
        damaged[index] ^= 4;
        assert!(problem(&damaged).contains("corrupt"));
    }
    let newer = [&bytes[..8], &[4], &bytes[9..bytes.len() - 4]].concat();
    assert!(problem(&sealed(newer)).contains("version 4"));
    assert!(problem(b"{\"not\": \"a snapshot at all\"}").contains("magic"));
    assert!(
        CpuSampler::new(Config::new(9))
            .unwrap()
            .restore(&saved())
            .unwrap_err()
            .to_string()
            .starts_with("vocab")
    );
}

#[test]
fn damage_under_a_valid_checksum_is_refused_or_harmless() {
    let (all, mut refused) = ([1, 2].map(fixture_of), 0);
    let places = all
        .iter()
        .flat_map(|bytes| (16..bytes.len() - 4).step_by(4).map(move |index| (bytes, index)));
    for ((bytes, index), word) in
        places.flat_map(|place| [u32::MAX, 0, 7].map(|word| (place, word)))
    {
        let mut damaged = bytes[..bytes.len() - 4].to_vec();
        damaged[index..index + 4].copy_from_slice(&word.to_le_bytes());
        let damaged = sealed(damaged);
        let mut sampler = CpuSampler::new(config()).unwrap();
        match Snapshot::from_bytes(&damaged).and_then(|snapshot| sampler.restore(&snapshot)) {
            Ok(sequence) => {
                sampler.step(HostLogits::f32(&real_logits(1)), &[sequence]).unwrap();
            }
            Err(_) => refused += 1,
        }
    }
    assert!(refused > 300);
}
