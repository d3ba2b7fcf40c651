//! A schema's `pattern`, whose syntax is JavaScript's.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::dfa::{Dfa, Join};
use super::regex;
use crate::compile::{Result, Work, refusal};

const SPACES: &str = r"\t-\r \xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000\ufeff";

pub fn compile(source: &str, work: &Work) -> Result<Dfa> {
    work.spend(4 * source.len())?;
    let pieces = translate(source)?;
    // Lookaheads right after `^` only add conditions on the whole string, as zod's and pydantic's do.
    let is_anchored =
        pieces.first().is_some_and(|it| it == "^") && find_outside(&pieces, "|").is_none();
    let (mut rest, mut conditions) = (&pieces[usize::from(is_anchored)..], Vec::new());
    while let ([open, mark, sign, inner @ ..], true) = (rest, is_anchored) {
        let (Some(end), "(", "?", "=" | "!") =
            (find_outside(inner, ")"), &**open, &**mark, &**sign)
        else {
            break;
        };
        conditions
            .push((if sign == "=" { Join::And } else { Join::Without }, inner[..end].concat()));
        rest = &inner[end + 1..];
    }
    let main =
        regex::search(&format!("{}{}", if is_anchored { "^" } else { "" }, rest.concat()), work)?;
    conditions.iter().try_fold(main, |dfa, (join, condition)| {
        dfa.join(*join, &regex::search(&format!("^(?:{condition})"), work)?, work)?.minimized(work)
    })
}

/// The first such piece outside all groups.
fn find_outside(pieces: &[String], wanted: &str) -> Option<usize> {
    let mut depth = 0;
    pieces.iter().position(|piece| {
        let is_found = depth == 0 && piece == wanted;
        depth += i32::from(piece == "(") - i32::from(piece == ")");
        is_found
    })
}

/// Rust's syntax for each character, escape or class.
fn translate(mut rest: &str) -> Result<Vec<String>> {
    let mut pieces = Vec::new();
    while let Some(letter) = take(&mut rest) {
        let is_count = || {
            let end = rest.trim_start_matches(|it: char| it.is_ascii_digit() || it == ',');
            rest.starts_with(|it: char| it.is_ascii_digit()) && end.starts_with('}')
        };
        pieces.push(match letter {
            '.' => r"[^\n\r\u2028\u2029]".into(),
            '{' if !is_count() => r"\{".into(),
            '[' => class(&mut rest)?,
            '\\' => escape(&mut rest, false)?.0,
            _ => letter.into(),
        });
    }
    Ok(pieces)
}

fn take(rest: &mut &str) -> Option<char> {
    let letter = rest.chars().next()?;
    *rest = &rest[letter.len_utf8()..];
    Some(letter)
}

fn literal(code: u32) -> String {
    match char::from_u32(code) {
        Some(letter) if letter.is_alphanumeric() => letter.into(),
        _ => format!(r"\x{{{code:x}}}"),
    }
}

/// What follows a backslash, and whether it is one character.
fn escape(rest: &mut &str, is_in_class: bool) -> Result<(String, bool)> {
    let letter = take(rest).ok_or_else(|| refusal("", "ends in a backslash"))?;
    let set = |members: &str| {
        (format!("[{}{members}]", if letter.is_uppercase() { "^" } else { "" }), false)
    };
    let braced = |rest: &mut &str| {
        let (inner, after) = rest.split_at(rest.find('}').map_or(0, |end| end + 1));
        *rest = after;
        format!(r"\{letter}{inner}")
    };
    Ok(match letter {
        'd' | 'D' => set("0-9"),
        'w' | 'W' => set("0-9A-Za-z_"),
        's' | 'S' => set(SPACES),
        'p' | 'P' => (braced(rest), false),
        'b' | 'B' if !is_in_class => (format!(r"(?-u:\{letter})"), false),
        'b' => (literal(8), true),
        '0' => (literal(0), true),
        'c' => (literal(take(rest).map_or(0, |it| u32::from(it) % 32)), true),
        'u' if rest.starts_with('{') => (braced(rest), true),
        'u' | 'x' => {
            let (digits, after) =
                rest.split_at_checked(if letter == 'u' { 4 } else { 2 }).unwrap_or(("", rest));
            *rest = after;
            (format!(r"\x{{{digits}}}"), true)
        }
        // The parser knows these, or says why not.
        _ if letter.is_ascii_alphanumeric() => (format!(r"\{letter}"), true),
        _ => (literal(letter.into()), true),
    })
}

/// What follows a `[`. No character of it is an operator, as some are in Rust's syntax.
fn class(rest: &mut &str) -> Result<String> {
    let is_negated = rest.strip_prefix('^').map(|after| *rest = after).is_some();
    let member = |rest: &mut &str| match take(rest) {
        Some('\\') => escape(rest, true),
        Some(letter) => Ok((literal(letter.into()), true)),
        None => Err(refusal("", "unclosed character class")),
    };
    let mut members = String::new();
    while !rest.starts_with(']') {
        let (first, is_one) = member(rest)?;
        members += &first;
        if let Some(after) =
            rest.strip_prefix('-').filter(|after| is_one && !after.starts_with(']'))
        {
            *rest = after;
            let (last, is_one) = member(rest)?;
            members = members + if is_one { "-" } else { r"\-" } + &last;
        }
    }
    take(rest);
    let members = if members.is_empty() { "a&&b" } else { &members };
    Ok(format!("[{}{members}]", if is_negated { "^" } else { "" }))
}
