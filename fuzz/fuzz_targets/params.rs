//! Parameters, from JSON or from any bits, are refused or sample alike on both CPU samplers.

#![no_main]

use libfuzzer_sys::arbitrary::{Result, Unstructured};
use libfuzzer_sys::fuzz_target;
use tokdraw::{
    Config, CpuSampler, Dialect, Draw, Dry, HostLogits, Layers, Params, ReferenceSampler, Stage,
    Thinking,
};

const VOCAB: usize = 40;

fn stage(bits: &mut Unstructured) -> Result<Stage> {
    let (kind, a, b, c): (u8, f32, f32, f32) = bits.arbitrary()?;
    Ok(match kind % 12 {
        0 => Stage::Temperature(a),
        1 => Stage::TopK(a.to_bits()),
        2 => Stage::TopP(a),
        3 => Stage::MinP(a),
        4 => Stage::TypicalP(a),
        5 => Stage::TopNSigma(a),
        6 => Stage::Epsilon(a),
        7 => Stage::Eta(a),
        8 => Stage::Xtc { probability: a, threshold: b },
        9 => Stage::DynamicTemperature { temperature: a, range: b, exponent: c },
        10 => Stage::TopH(a),
        _ => Stage::Mirostat { tau: a, eta: b, mu: (kind > 127).then_some(c) },
    })
}

fn params(bits: &mut Unstructured) -> Result<Params> {
    let chain = (0..bits.int_in_range(0..=17)?).map(|_| stage(bits)).collect::<Result<Vec<_>>>()?;
    let mut params = Params::new().chain(chain);
    for _ in 0..bits.int_in_range(0..=8)? {
        let (kind, a, b, count, token): (u8, f32, f32, u32, u8) = bits.arbitrary()?;
        params = match kind % 11 {
            0 => params.repetition_penalty(a).penalty_window(count),
            1 => params.frequency_penalty(a).presence_penalty(b),
            2 => params.logit_bias([(token.into(), a)]),
            3 => params.dry(Dry::new(a).base(b).allowed(token.into()).window(count)),
            4 => params.stop_tokens([token.into()]).min_tokens(count),
            5 => params.bad_words([vec![1; usize::from(token % 4)]]),
            6 => params.no_repeat_ngram(count),
            7 => params.penalty_decay(a).decay_presence(kind > 127),
            8 => params.thinking(Thinking::new([2], [token.into(), 1], count)),
            9 => params.forced([(count, token.into())]).suppress_first([3]),
            _ => params.max_tokens(count),
        };
    }
    Ok(params)
}

fn compare(params: Params, row: &[f32]) {
    let (config, params) = (Config::new(VOCAB as u32).max_sequences(1), params.seed(1));
    let mut cpu = CpuSampler::new(config.clone()).unwrap();
    let mut reference = ReferenceSampler::new(config).unwrap();
    let Ok(ours) = cpu.add(params.clone(), &[1, 2, 1, 2, 1]) else { return };
    let theirs = reference.add(params, &[1, 2, 1, 2, 1]).unwrap();
    for draw in [Draw::new, |sequence| Draw::new(sequence).distribution().score(3)] {
        let logits = HostLogits::f32(row);
        assert_eq!(cpu.step(logits, &[draw(ours)]), reference.step(logits, &[draw(theirs)]));
    }
}

fuzz_target!(|bytes: &[u8]| {
    let text = String::from_utf8_lossy(bytes);
    let loaded = [Params::from_openai_request(&text), Params::from_generation_config(&text, 5)];
    let config = Config::new(VOCAB as u32);
    let layered = [Dialect::OpenAi, Dialect::LlamaCpp, Dialect::Ollama].map(|dialect| {
        let layers = Layers::new(&config).dialect(dialect).generation_config(&text).request(&text);
        layers.read().map(|reading| reading.params)
    });
    let mut bits = Unstructured::new(bytes);
    let made = params(&mut bits).ok();
    let row: [f32; VOCAB] = bits.arbitrary().unwrap();
    loaded
        .into_iter()
        .chain(layered)
        .flatten()
        .chain(made)
        .for_each(|params| compare(params, &row));
});
