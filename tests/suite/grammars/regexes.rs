//! Regexes, against the `regex` crate.

use tokdraw::*;
use tokdraw_testkit::random::Random;

use super::Checker;

fn any_regex(random: &mut Random, depth: u32) -> String {
    const LEAVES: [&str; 16] = [
        "a",
        "b",
        "é",
        ".",
        "[^a]",
        r"\w",
        r"\s",
        "(?i:A)",
        "",
        "^",
        "$",
        r"\b",
        r"(?-u:\B)",
        "(?m:^)",
        "(?Rm:$)",
        "[😀-🙏]",
    ];
    let kind = if depth == 0 { 0 } else { random.below(5) };
    let mut part = || any_regex(random, depth - 1);
    match kind {
        0 => random.pick(&LEAVES).into(),
        1 => format!("({}|{})", part(), part()),
        2 => format!("({}){}", part(), random.pick(&["*", "+", "?", "{2}", "{1,3}?"])),
        _ => part() + &part(),
    }
}

#[test]
fn random_regexes_have_the_language_that_the_regex_crate_gives_them() {
    let (mut matched, mut drawn) = (0, 0);
    for seed in 0..150 {
        let mut random = Random::new(seed, 0);
        let source = any_regex(&mut random, 3);
        let theirs = regex::Regex::new(&format!("^(?:{source})$")).unwrap();
        let mut ours = match Grammar::regex(&source) {
            Err(error) if error.to_string().ends_with("allows no text") => None,
            grammar => Some(Checker::new(grammar.unwrap())),
        };
        for _ in 0..60 {
            let letters = ['a', 'a', 'b', 'A', 'é', ' ', '\n', '\r', '😀'];
            let text = String::from_iter((0..random.below(5)).map(|_| random.pick(&letters)));
            let is_match = ours.as_mut().is_some_and(|ours| ours.accepts(&text));
            assert_eq!(is_match, theirs.is_match(&text), "{source} on {text:?}");
            matched += u32::from(is_match);
        }
        if let Some(text) = ours.and_then(|mut ours| ours.draw(&mut random, b"")) {
            assert!(theirs.is_match(&text), "{source} drew {text:?}");
            drawn += 1;
        }
    }
    assert!(matched > 500 && drawn > 50, "{matched} {drawn}");
}

#[test]
fn a_regex_that_would_blow_up_is_refused_by_a_limit() {
    let wide = r"(?i)[\x00-\x{10ffff}]".repeat(500);
    for source in ["[ab]*a[ab]{30}", "(a{1000}){1000}{1000}", r"\w{5000}", &wide, &"(".repeat(9999)]
    {
        let error = Grammar::regex(source).unwrap_err().to_string();
        assert!(
            error.starts_with("grammar.regex: ")
                && (error.contains("limit") || error.contains("unclosed")),
            "{error}"
        );
    }
}
