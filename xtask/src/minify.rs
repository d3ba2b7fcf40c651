//! Makes the linked declarations small, for browsers to download. Their number and order stay.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use regex::{Captures, Regex};

/// The second group of each match, with the number of its matches.
fn counted<'a>(pattern: &str, text: &'a str) -> Result<BTreeMap<&'a str, usize>, regex::Error> {
    let mut counts = BTreeMap::new();
    for (_, [_, name]) in Regex::new(pattern)?.captures_iter(text).map(|it| it.extract()) {
        *counts.entry(name).or_default() += 1;
    }
    Ok(counts)
}

/// Names the locals of every function alike, so that they compress well.
fn with_like_locals(text: &str) -> Result<String, regex::Error> {
    let globals = counted(r"(?m)^(const |override |fn |struct |alias |var<[^>]*> )(\w+)", text)?;
    let (local, word) =
        (Regex::new(r"\b(?:let|var|const) (\w+)|(\w+):\w")?, Regex::new(r"\.?\w+")?);
    let renamed = text.split("\n\n").map(|declaration| {
        let is_function = declaration.lines().any(|line| line.starts_with("fn "));
        let mut names = BTreeMap::new();
        for (_, [name]) in local.captures_iter(declaration).map(|it| it.extract()) {
            if is_function
                && !globals.contains_key(name)
                && !declaration.contains(&format!("{name}("))
            {
                let next = format!("local_{}", names.len());
                names.entry(name).or_insert(next);
            }
        }
        word.replace_all(declaration, |found: &Captures| {
            names.get(&found[0]).map_or(&found[0], String::as_str).to_owned()
        })
    });
    Ok(Vec::from_iter(renamed).join("\n\n"))
}

pub fn minified(text: &str) -> Result<String, regex::Error> {
    let text = &with_like_locals(text)?;
    let declared = counted(r"\b(const |let |var |var<[^>]*> )(\w+)", text)?;
    let callable = counted(r"\b(fn |struct |alias )(\w+)", text)?;
    let typed = counted(r"(\b)(\w+):", text)?;
    let called = counted(r"(\b)(\w+)\(", text)?;
    // A name of ours may also be a built-in function, a swizzle or the entry point.
    let is_ours = |name: &str| match callable.contains_key(name) {
        true => name != "main",
        false => {
            name.len() > 2
                && !called.contains_key(name)
                && (declared.contains_key(name) || typed.contains_key(name))
        }
    };

    let literal = Regex::new(r"(?m)^const (\w+) = (\d+u);$")?;
    let mut replacements = BTreeMap::new();
    let text = literal.replace_all(text, |found: &Captures| match declared[&found[1]] {
        1 => replacements.insert(found[1].to_owned(), found[2].to_owned()).unwrap_or_default(),
        _ => found[0].to_owned(),
    });
    let uses = counted(r"(\b)(\w+)", &text)?;
    let mut names = Vec::from_iter(
        uses.keys().filter(|&&name| is_ours(name) && !replacements.contains_key(name)),
    );
    names.sort_by_key(|&name| Reverse(uses[name]));
    let seconds = [String::new()]
        .into_iter()
        .chain(('a'..='z').chain('A'..='Z').chain('0'..='9').map(String::from));
    let taken = BTreeSet::from_iter(uses.keys().copied());
    let short = seconds.flat_map(|second| ('A'..='Z').map(move |first| format!("{first}{second}")));
    replacements.extend(
        names
            .into_iter()
            .map(|&name| name.into())
            .zip(short.filter(|name| !taken.contains(&**name))),
    );

    let word = Regex::new(r"\w+")?;
    let text = word.replace_all(&text, |found: &Captures| {
        replacements.get(&found[0]).map_or(&found[0], String::as_str).to_owned()
    });
    let text = Regex::new(r"\b(vec\d)<([uif])32>")?.replace_all(&text, "$1$2");
    // Spaces stay between words, and around the signs that could join into others or enclose a type.
    let blank = Regex::new(r"\s*([{}();,:\[\]])\s*|\s+([=!+*/%&|^]+|-=|->)\s+")?;
    let squeezed = text
        .split("\n\n")
        .map(|declaration| blank.replace_all(declaration, "$1$2").replace('\n', " "));
    Ok(Vec::from_iter(squeezed).join("\n\n"))
}
