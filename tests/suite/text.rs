//! The tokens' text, and stop strings against a plain search of the whole text.

use tokdraw::*;
use tokdraw_testkit::random::Random;

use crate::gpu::support::{CONTEXT, VOCAB, config, sampler, step};

/// Byte-level BPE, where `Ġ` stands for a space and `ě` for the escape character.
const TOKENIZER: &str = include_str!("../tokenizer.json");

#[test]
fn the_table_comes_from_a_tokenizer_or_from_llguidance() {
    let expected = TokenText::new(["a", "b", " a", "\u{1b}", "<|end|>"]).unwrap().special([4]);
    for json in [TOKENIZER.into(), format!("\u{feff}{TOKENIZER}")] {
        assert_eq!(TokenText::from_tokenizer_json(json.as_bytes()).unwrap(), expected);
    }
    let words = [&b"a"[..], b"b", b" a", b"\x1b", b"\xff<|end|>"].map(Vec::from);
    let trie = toktrie::TokTrie::from(&toktrie::TokRxInfo::new(5, 4), &words);
    assert_eq!(TokenText::from_toktrie(&trie).unwrap(), expected);
    assert!(
        TokenText::from_tokenizer_json(b"{}").unwrap_err().to_string().starts_with("tokenizer")
    );
}

#[test]
fn stop_strings_end_trim_and_hold_back_as_a_search_of_the_text_does() {
    let (table, mut stopped) = (Random::token_text(VOCAB).unwrap(), 0);
    let (flat, mut gpu) = (vec![0f32; VOCAB as usize], sampler());
    let (buffer, mut cpu) = (CONTEXT.upload(&flat), CpuSampler::new(config()).unwrap());
    for seed in 0..40 {
        let strings = Random::new(seed, 0).stop_strings();
        let params = Params::new().seed(seed).stop_strings(&strings).skip_special_tokens(false);
        let (on_gpu, on_cpu) =
            (gpu.add(params.clone(), &[1]).unwrap(), cpu.add(params, &[1]).unwrap());
        let mut text = Vec::new();
        for _ in 0..20 {
            let outcome = step(&mut gpu, Logits::f32(&buffer), &[on_gpu]).remove(0);
            assert_eq!(outcome, cpu.step(HostLogits::f32(&flat), &[on_cpu]).unwrap()[0]);
            text.extend(table.get(outcome.tokens[0]));
            let all = || strings.iter().map(String::as_bytes);
            let start_before =
                |end| all().filter(|it| text[..end].ends_with(it)).map(|it| end - it.len()).min();
            let trim =
                (0..=text.len()).find_map(start_before).map(|start| (text.len() - start) as u32);
            assert_eq!((outcome.trim, outcome.status == Status::Stop), (trim, trim.is_some()));
            if trim.is_some() {
                stopped += 1;
                break;
            }
            let begun =
                (0..=text.len()).find(|&start| all().any(|it| it.starts_with(&text[start..])));
            assert_eq!(outcome.held as usize, text.len() - begun.unwrap());
        }
        gpu.remove(on_gpu).unwrap();
        cpu.remove(on_cpu).unwrap();
    }
    assert!((15..40).contains(&stopped), "{stopped}");
}

#[test]
fn text_is_spelt_with_the_longest_tokens_that_can_finish_it() {
    let text = TokenText::new(["a", "ab", "bc", "abcd", "a"]).unwrap();
    assert_eq!(text.spell("abcabcd").unwrap(), [4, 2, 3]);
    assert!(text.spell("abb").unwrap_err().to_string().contains("no tokens spell it"));
}

#[test]
fn strings_need_the_table() {
    let mut cpu = CpuSampler::new(Config::new(9)).unwrap();
    for params in
        [Params::new().stop_strings(["a"]), Params::new().dry(Dry::new(1.0).breaker_strings(["a"]))]
    {
        assert!(cpu.add(params, &[]).unwrap_err().to_string().contains("token_text"));
    }
}
