//! Random requests under grammars, with tokens that cross the tokens of JSON.

use std::sync::LazyLock;

use tokdraw::{Grammar, Params, Thinking, TokenText};

use super::Random;
use crate::{Request, sizes};

/// The first two are special, and the third stops.
#[rustfmt::skip]
const PIECES: [&[u8]; 61] = [
    b"<c>", b"<|x|>", b"", b"\"", b"{", b"}", b"[", b"]", b":", b",", b"a", b"b", b"1", b" ", b"\\", b"n", b"0", b"-",
    b".", b"<", b"c", b">", b"/", b"u", b"\n", b"\xc3", b"\xa9", b"\xc3\xa9", b"{\"", b"\":", b"\":\"", b"\",\"", b"\"}",
    b"\"]", b"[[", b"]]", b"[]", b"},{", b"true", b"null", b" a", b" \"", b"    \"", b"ab", b"abab ab", b"12", b"\\u00e9",
    b"\":[", b"\": {\"", b"[[[[[[[[[", b"[[[\"a\"]],[", b"</c>", b"a<c>{", b"}</c>a", b"", b"aaaaaaaaaaaaaaaaaaaa\"",
    b"\n                   ", b"name", b"nam", b"e\"", b"e",
];
pub const STOP: u32 = 2;

/// Each has the beginning of a text.
const GRAMMARS: [(&str, &str); 9] = [
    (r#"{"regex":"(ab? ?)+\u00e9[0-9]{1,3}"}"#, "aab a"),
    (r#"{"regex":"\"[^\"]*\"n?"}"#, "\"a"),
    (r#"{"choice":["name","name a","1","true"]}"#, "nam"),
    (r#"{"json_schema":{}}"#, r#"{"a":[[1,{"b":""#),
    (
        r#"{"json_schema":{"items":{"type":"string","minLength":1,"maxLength":6},"type":"array","minItems":2,"maxItems":3}}"#,
        r#"["ab","a"#,
    ),
    (
        r##"{"json_schema":{"type":"object","properties":{"name":{"enum":["ab","abab ab",1]},"b":{"$ref":"#"},"a":{"type":"integer","maximum":12}},"required":["name"],"additionalProperties":false}}"##,
        r#"{"name":1,"b":{""#,
    ),
    (
        r#"{"json_schema":{"anyOf":[{"type":"array","items":{"type":"string","pattern":"^a"}},{"type":"array","items":{"type":"string","maxLength":2}}]}}"#,
        r#"["a"#,
    ),
    (r#"{"tags":[{"begin":"<c>","json_schema":{"type":"object"},"end":"</c>"}]}"#, "ab<c>{"),
    (
        r#"{"tags":[{"begin":"<c>","lead":"name","json_schema":{"maxLength":3},"end":"<|x|>"}],"tag_first":true}"#,
        " <c>n",
    ),
];

static COMPILED: LazyLock<Vec<Grammar>> = LazyLock::new(|| {
    GRAMMARS.iter().filter_map(|(json, _)| Grammar::from_json(json).ok()).collect()
});

impl Random {
    pub fn json_text(vocab: u32) -> Option<TokenText> {
        Some(TokenText::new(PIECES.iter().cycle().take(vocab as usize)).ok()?.special([0, 1]))
    }

    /// Adds a grammar for `json_text`. Also returns the first tokens of an answer, a byte in each.
    pub fn grammar(&mut self, mut params: Params, vocab: u32) -> (Params, Vec<u32>) {
        let which = self.below(GRAMMARS.len() as u32) as usize;
        if self.one_in(4) && vocab as usize >= PIECES.len() {
            let start = self.pick(&[&[1][..], &[1, 10], &[19, 10, 21]]);
            let thinking = Thinking::new(
                start,
                self.pick(&[&[11][..], &[11, 11]]),
                self.pick(&[1, 3, u32::MAX]),
            );
            params = params.thinking(thinking.other_ends(self.one_in(2).then_some([4, 3])));
        }
        if self.one_in(2) {
            params = params.stop_tokens([STOP % vocab]);
        }
        let text = GRAMMARS[which].1.bytes().take(self.below(20) as usize);
        let tokens =
            text.map_while(|byte| (0..vocab).zip(PIECES).find(|(_, piece)| *piece == [byte]));
        (params.grammar(COMPILED[which].clone()), tokens.map(|(token, _)| token).collect())
    }

    pub(super) fn under_a_grammar(&mut self, mut request: Request, most_rows: u32) -> Request {
        request.text = Self::json_text(request.vocab);
        request.prompt.append(&mut request.generated);
        (request.params, request.generated) = self.grammar(request.params, request.vocab);
        if request.params.get_dry().is_some_and(|dry| !dry.get_breaker_strings().is_empty()) {
            request.params = request.params.dry(tokdraw::Dry::new(0.5));
        }
        if request.draft.is_none() && request.logits.rows() == 1 {
            request.steps = (1 + self.below(8)).min(most_rows);
        }
        // A thought may have swallowed some of them.
        if sizes::validate(&request).is_err() {
            request.generated.clear();
        }
        request
    }
}
