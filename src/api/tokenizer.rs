//! The tokens' text from a `tokenizer.json`. Its decoder is applied to each token alone.

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use serde_json::Value;
use serde_json::value::RawValue;

use super::TokenText;
use crate::api::{Error, Result, check_limit, limits};

type Members<'a> = BTreeMap<String, &'a RawValue>;

/// What WordPiece's clean-up replaces, in this order.
const CLEAN_UP: [(&str, &str); 11] = [
    (" .", "."),
    (" ?", "?"),
    (" !", "!"),
    (" ,", ","),
    (" ' ", "'"),
    (" n't", "n't"),
    (" 'm", "'m"),
    (" do not", " don't"),
    (" 's", "'s"),
    (" 've", "'ve"),
    (" 're", "'re"),
];

fn invalid(problem: impl Into<String>) -> Error {
    Error::invalid("tokenizer", problem)
}

fn parse<'a, T: serde::Deserialize<'a>>(json: &'a str) -> Result<T> {
    serde_json::from_str(json).map_err(|cause| invalid(cause.to_string()))
}

/// One step of a decoder.
enum Rule {
    /// Letters stand for bytes, as in GPT-2.
    ByteLevel,
    /// `<0x41>` is the byte 0x41.
    ByteFallback,
    /// Replaces one text with another, or with a third at the opening of the text.
    Replace(String, String, String),
    /// Takes up to so many of a letter from the start of each token, or only from that of the text.
    Strip { letter: String, count: u64, only_at_opening: bool },
    /// Tokens are words, unless they have this prefix.
    Words { prefix: Option<String>, cleans_up: bool },
}

/// Adds a decoder's rules. `is_fused` tells whether an earlier one has joined the tokens.
fn add_rules(decoder: &Value, rules: &mut Vec<Rule>, is_fused: &mut bool) -> Result<()> {
    let kind = decoder["type"].as_str().unwrap_or_default();
    let unknown = || invalid(format!("its decoder {kind:.40} is not one that tokdraw can follow"));
    let text = |value: &Value| value.as_str().filter(|it| !it.is_empty()).map(String::from);
    rules.push(match kind {
        _ if decoder.is_null() => Rule::Words { prefix: None, cleans_up: false },
        "Sequence" => {
            let mut parts = decoder["decoders"].as_array().into_iter().flatten();
            return parts.try_for_each(|part| add_rules(part, rules, is_fused));
        }
        "Fuse" => {
            *is_fused = true;
            return Ok(());
        }
        "ByteLevel" => {
            *is_fused = true;
            Rule::ByteLevel
        }
        "ByteFallback" => Rule::ByteFallback,
        "Metaspace" => {
            let adds_none =
                decoder["prepend_scheme"] == "never" || decoder["add_prefix_space"] == false;
            let at_opening = if adds_none { " " } else { "" };
            Rule::Replace(
                text(&decoder["replacement"]).ok_or_else(unknown)?,
                " ".into(),
                at_opening.into(),
            )
        }
        "Replace" => {
            let content = text(&decoder["content"]).unwrap_or_default();
            Rule::Replace(
                text(&decoder["pattern"]["String"]).ok_or_else(unknown)?,
                content.clone(),
                content,
            )
        }
        "BPEDecoder" => {
            Rule::Replace(text(&decoder["suffix"]).ok_or_else(unknown)?, " ".into(), " ".into())
        }
        "Strip" if decoder["stop"] == 0 => Rule::Strip {
            letter: text(&decoder["content"]).ok_or_else(unknown)?,
            count: decoder["start"].as_u64().unwrap_or(0),
            only_at_opening: *is_fused,
        },
        "WordPiece" => {
            Rule::Words { prefix: text(&decoder["prefix"]), cleans_up: decoder["cleanup"] == true }
        }
        _ => return Err(unknown()),
    });
    Ok(())
}

/// The byte that a letter of GPT-2's alphabet stands for.
fn byte_of(letter: char) -> Option<u8> {
    match letter as u32 {
        code @ (0x21..=0x7e | 0xa1..=0xac | 0xae..=0xff) => Some(code as u8),
        code @ 0x100..=0x120 => Some((code - 0x100) as u8),
        code @ 0x121..=0x142 => Some((code - 0x121 + 0x7f) as u8),
        0x143 => Some(0xad),
        _ => None,
    }
}

fn replace(bytes: Vec<u8>, from: &str, to: &str) -> Vec<u8> {
    str::from_utf8(&bytes).map(|text| text.replace(from, to).into_bytes()).unwrap_or(bytes)
}

impl Rule {
    fn apply(&self, mut bytes: Vec<u8>, is_opening: bool) -> Vec<u8> {
        let text = str::from_utf8(&bytes).ok();
        match self {
            Self::ByteLevel => {
                text.and_then(|it| it.chars().map(byte_of).collect()).unwrap_or(bytes)
            }
            Self::ByteFallback => {
                let digits = text.and_then(|it| it.strip_prefix("<0x")?.strip_suffix('>'));
                let byte = digits
                    .filter(|it| it.len() == 2)
                    .and_then(|it| u8::from_str_radix(it, 16).ok());
                byte.map_or(bytes, |byte| [byte].into())
            }
            Self::Replace(from, to, first) => {
                replace(bytes, from, if is_opening { first } else { to })
            }
            Self::Strip { letter, count, only_at_opening } => {
                let most = if is_opening || !only_at_opening { *count as usize } else { 0 };
                let letters = bytes.chunks(letter.len()).take(most);
                bytes.split_off(
                    letters.take_while(|it| *it == letter.as_bytes()).count() * letter.len(),
                )
            }
            Self::Words { prefix, cleans_up } => {
                match prefix.as_ref().and_then(|prefix| bytes.strip_prefix(prefix.as_bytes())) {
                    _ if is_opening => {}
                    Some(rest) => bytes = rest.into(),
                    None => bytes.insert(0, b' '),
                }
                let changes = CLEAN_UP.iter().filter(|_| *cleans_up);
                changes.fold(bytes, |bytes, (from, to)| replace(bytes, from, to))
            }
        }
    }
}

/// Puts an entry at its id. Ids in a gap stay empty.
fn place<T: Default>(entries: &mut Vec<T>, id: Option<u64>, entry: T) -> Result<()> {
    let id = id.ok_or_else(|| invalid("a token has no id"))?.min(u32::MAX.into()) as usize;
    check_limit("tokenizer: ids", id.saturating_add(1), limits::VOCAB)?;
    entries.resize_with(entries.len().max(id + 1), T::default);
    entries[id] = entry;
    Ok(())
}

/// Each token's piece, and the special ones.
fn pieces(file: &Members, model: &Members) -> Result<(Vec<Option<String>>, Vec<u32>)> {
    let (mut pieces, mut special) = (Vec::new(), Vec::new());
    match parse(model.get("vocab").map_or("null", |raw| raw.get()))? {
        Value::Object(ids) => ids
            .into_iter()
            .try_for_each(|(piece, id)| place(&mut pieces, id.as_u64(), Some(piece)))?,
        // A Unigram model lists each piece with its score.
        Value::Array(pairs) => {
            pieces.extend(pairs.iter().map(|pair| pair[0].as_str().map(String::from)))
        }
        _ => return Err(invalid("its model has no vocab")),
    }
    let added: Value = parse(file.get("added_tokens").map_or("null", |raw| raw.get()))?;
    for token in added.as_array().into_iter().flatten() {
        place(&mut pieces, token["id"].as_u64(), token["content"].as_str().map(String::from))?;
        special
            .extend(token["id"].as_u64().filter(|_| token["special"] == true).map(|id| id as u32));
    }
    Ok((pieces, special))
}

/// Ai00 maps each id to a string, or to a list of bytes.
fn read_ai00(file: &Members) -> Result<TokenText> {
    let neither =
        || invalid("is neither a tokenizer.json, which has a model, nor a map from ids to text");
    let mut tokens: Vec<Vec<u8>> = Vec::new();
    for (id, raw) in file {
        let bytes = match parse(raw.get())? {
            Value::String(text) => Some(text.into()),
            Value::Array(bytes) => {
                bytes.iter().map(|byte| byte.as_u64()?.try_into().ok()).collect()
            }
            _ => None,
        };
        place(&mut tokens, Some(id.parse().map_err(|_| neither())?), bytes.ok_or_else(neither)?)?;
    }
    if tokens.is_empty() { Err(neither()) } else { TokenText::new(tokens) }
}

/// [`TokenText::from_tokenizer_json`] for text that is decoded already.
#[allow(clippy::missing_errors_doc, reason = "it is public only among the internals")]
pub fn read(json: &str) -> Result<TokenText> {
    let file: Members = parse(json)?;
    let Some(model) = file.get("model") else { return read_ai00(&file) };
    let mut rules = Vec::new();
    add_rules(
        &parse(file.get("decoder").map_or("null", |raw| raw.get()))?,
        &mut rules,
        &mut false,
    )?;
    let (pieces, mut special) = pieces(&file, &parse(model.get())?)?;
    special.sort_unstable();
    let decoded = |is_opening| {
        TokenText::new((0..).zip(&pieces).map(|(id, piece)| {
            match piece.clone().map(String::into_bytes) {
                Some(piece) if special.binary_search(&id).is_err() => {
                    rules.iter().fold(piece, |bytes, rule| rule.apply(bytes, is_opening))
                }
                name => name.unwrap_or_default(),
            }
        }))
    };
    let (mut text, openings) = (decoded(false)?, decoded(true)?);
    text.openings = (openings != text).then(|| openings.into());
    Ok(text.special(special))
}
