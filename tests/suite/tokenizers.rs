//! Each kind of tokenizer, against the `tokenizers` crate's own decoding.

use serde_json::{Value, json};
use tokdraw::*;
use tokdraw_testkit::random::Random;

const WORDS: [&str; 9] =
    ["\u{2581}go", "on", "\u{2581}", "\u{2581}\u{2581}x", "##ing", ".", "n't", "<0x", "<0x41>"];
/// With byte fallback and as GPT-2's letters: the three bytes of one character.
const BYTES: [&str; 6] =
    ["<0xE6>", "<0x97>", "<0xA5>", "\u{120}\u{e6}", "\u{139}", "\u{a5}\u{10a}"];

fn file(decoder: Value, is_unigram: bool) -> String {
    let pieces = || WORDS.iter().chain(&BYTES);
    // The last id lies after a gap.
    let ids =
        Value::from_iter(pieces().zip(0..).chain([(&"far", 18)]).map(|(piece, id)| (*piece, id)));
    let model = match is_unigram {
        true => {
            json!({"type": "Unigram", "unk_id": 0, "vocab": Vec::from_iter(pieces().map(|it| (it, -1.0)))})
        }
        false => json!({"type": "WordLevel", "vocab": ids, "unk_token": "on"}),
    };
    let flags =
        json!({"single_word": false, "lstrip": false, "rstrip": false, "normalized": false});
    let mut special = json!({"id": 5, "content": ".", "special": is_unigram});
    special.as_object_mut().unwrap().extend(flags.as_object().unwrap().clone());
    json!({"version": "1.0", "added_tokens": [special], "decoder": decoder, "model": model})
        .to_string()
}

fn decoders() -> Vec<Value> {
    let metaspace = |scheme| json!({"type": "Metaspace", "replacement": "\u{2581}", "prepend_scheme": scheme, "split": true});
    let (fallback, fuse) = (json!({"type": "ByteFallback"}), json!({"type": "Fuse"}));
    let replace = json!({"type": "Replace", "pattern": {"String": "\u{2581}"}, "content": " "});
    let strip = json!({"type": "Strip", "content": " ", "start": 1, "stop": 0});
    vec![
        json!({"type": "ByteLevel", "add_prefix_space": true, "trim_offsets": true, "use_regex": true}),
        metaspace("always"),
        metaspace("never"),
        json!({"type": "Sequence", "decoders": [replace, fallback, fuse, strip]}),
        json!({"type": "Sequence", "decoders": [replace, fallback, fuse]}),
        json!({"type": "Sequence", "decoders": [fallback, metaspace("always")]}),
        json!({"type": "WordPiece", "prefix": "##", "cleanup": true}),
        Value::Null,
    ]
}

#[test]
fn a_stream_adds_up_to_the_tokenizer_s_decoding_for_any_split() {
    for (decoder, is_unigram) in
        decoders().into_iter().flat_map(|it| [(it.clone(), false), (it, true)])
    {
        let json = file(decoder.clone(), is_unigram);
        let theirs = ::tokenizers::Tokenizer::from_bytes(&json).unwrap();
        let text = TokenText::from_tokenizer_json(json.as_bytes()).unwrap();
        for seed in 0..300 {
            let random = &mut Random::new(seed, 0);
            // Only a byte-level decoder says how to show a broken character as we do.
            let runs = (0..random.below(9)).map(|_| match random.below(19) {
                9..12 => vec![9, 10, 11],
                token => vec![token],
            });
            let tokens = Vec::from_iter(runs.flatten());
            let (mut stream, mut sent) =
                (TextStream::new(&text, &Params::new(), &[]), String::new());
            for part in tokens.chunk_by(|_, _| random.one_in(2)) {
                sent += &stream.append(part).answer;
            }
            let expected = theirs.decode(&tokens, true).unwrap();
            assert_eq!(sent + &stream.finish().answer, expected, "{decoder} {tokens:?}");
        }
    }
}

#[test]
fn a_text_that_goes_on_from_a_prompt_keeps_its_first_space() {
    let text = TokenText::from_tokenizer_json(file(decoders().remove(1), true).as_bytes()).unwrap();
    let first = |prompt: &[u32]| TextStream::new(&text, &Params::new(), prompt).append(&[0]).answer;
    assert_eq!([first(&[]), first(&[5]), first(&[1])], ["go", "go", " go"]);
}

#[test]
fn ai00_s_vocabulary_is_read() {
    let text =
        TokenText::from_tokenizer_json(br#"{"1": "a", "3": [230, 151], "2": "\n"}"#).unwrap();
    assert_eq!(text, TokenText::new([&b""[..], b"a", b"\n", b"\xe6\x97"]).unwrap());
}

#[test]
fn a_file_that_cannot_be_followed_is_refused_in_words() {
    let ctc = file(json!({"type": "CTC"}), false);
    for (json, cause) in [
        (&*ctc, "its decoder CTC"),
        (r#"{"model": {}}"#, "no vocab"),
        (r#"{"model": {"vocab": {"a": 4000000000}}}"#, "ids"),
        (r#"{"chat_template": "x"}"#, "neither"),
    ] {
        let error = TokenText::from_tokenizer_json(json.as_bytes()).unwrap_err().to_string();
        assert!(error.starts_with("tokenizer") && error.contains(cause), "{error}");
    }
}
