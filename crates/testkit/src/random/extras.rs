//! The parts of a random request beyond its chain and masks: forced tokens, text, scores and trees.

use super::Random;
use crate::Request;
use tokdraw::{Draw, Params, Repetition, Stage, Thinking, TokenText, limits};

/// Few letters, so that strings often match across tokens.
const PIECES: [&[u8]; 8] = [b"a", b"b", b"ab", b"", b"ba\xc3", b"\xa9aab", b"\xc3\xa9", b"bbbab"];

impl Random {
    /// The same for one vocabulary, so that its requests share a sampler.
    pub fn token_text(vocab: u32) -> Option<TokenText> {
        let piece = |id: u32| PIECES[(id.wrapping_mul(0x9e37_79b9) >> 29) as usize];
        // Few tokens hold a `c`, which makes it a breaker within the limit.
        let text =
            TokenText::new((0..vocab).map(|id| if id % 29 == 3 { b"ac" } else { piece(id) }));
        Some(text.ok()?.special((0..vocab.min(4000)).filter(|id| id % 7 == 5)))
    }

    pub fn stop_strings(&mut self) -> Vec<String> {
        let count = 1 + self.below(4);
        let mut string = || {
            String::from_iter(
                (0..=self.below(6)).map(|_| self.pick(&['a', 'a', 'b', 'b', '\u{e9}'])),
            )
        };
        (0..count).map(|_| string()).collect()
    }

    pub(super) fn steer(
        &mut self,
        mut params: Params,
        is_penalized: bool,
        likely: &[u32],
    ) -> Params {
        let mut chain = params.stages();
        if chain.len() < limits::STAGES as usize && self.one_in(10) {
            let place = self.below(chain.len().max(1) as u32) as usize;
            chain.insert(place, Stage::TopH(self.value(0.1, 1.0, &[0.0, 1.0, 1e-30])));
            params = params.chain(chain);
        }
        if is_penalized && self.one_in(3) {
            let factor = self.value(0.5, 1.0, &[1.0, 1e-42, 0.996_540_26, 0.999_999_9]);
            params = params.penalty_decay(factor).decay_presence(self.one_in(2));
        }
        if self.one_in(6) {
            let (start, end) = (self.tokens(2, likely), self.tokens(4, likely));
            let others =
                Vec::from_iter((0..self.pick(&[0, 0, 1, 4])).map(|_| self.tokens(2, likely)));
            let closing = self.tokens(4, likely).split_off(1);
            let thinking = Thinking::new(start, end, self.pick(&[0, 1, 2, 5, 40, u32::MAX]));
            params = params.thinking(thinking.other_ends(others).closing(closing));
        }
        if self.one_in(8) {
            let shortest = self.below(3);
            let sizes = shortest..=shortest + self.pick(&[0, 2, 300]);
            params = params.repetition_detection(Repetition::new(sizes, 2 + self.below(3)));
        }
        if self.one_in(12) {
            params = params.pause_after(self.tokens(2, likely));
        }
        params = params.entropy(self.one_in(8)).suppress_first_at(self.pick(&[0, 0, 2]));
        if self.one_in(8) {
            params = params
                .forced(self.tokens(4, likely).into_iter().map(|token| (self.below(8), token)));
        }
        if self.one_in(8) { params.suppress_first(self.tokens(5, likely)) } else { params }
    }

    /// A tree's parents, with some wide levels and some long branches.
    pub fn parents(&mut self, nodes: u32) -> Vec<u32> {
        let reach = self.pick(&[1, 3, limits::DRAFTS]);
        (0..nodes).map(|node| (node - self.below(reach.min(node) + 1)).wrapping_sub(1)).collect()
    }

    pub(super) fn extend(
        &mut self,
        mut request: Request,
        likely: &[u32],
        most_rows: u32,
    ) -> Request {
        let vocab = request.vocab;
        if self.one_in(4) {
            request.text = Self::token_text(vocab);
            request.params = request
                .params
                .stop_strings(self.stop_strings())
                .skip_special_tokens(!self.one_in(4));
            if let Some(dry) = request.params.get_dry().cloned() {
                request.params = request
                    .params
                    .dry(dry.breaker_strings(["c", self.pick(&["cb", "baba", "abbb", "\u{e9}b"])]));
            }
        }
        if self.one_in(6) {
            let (replaced, placeholder) =
                (self.pick(likely), self.pick(&[vocab, 1 << 20, -200i32 as u32, u32::MAX]));
            request
                .prompt
                .iter_mut()
                .filter(|token| **token == replaced)
                .for_each(|token| *token = placeholder);
        }
        request.score_top =
            request.score.filter(|_| self.one_in(2)).map(|_| self.pick(&[0, 1, 5, 300]));
        if self.one_in(8) {
            request.scores = self.tokens(5, likely);
        }
        if self.one_in(6) {
            let most = if vocab < 5000 && self.one_in(12) { limits::DRAFTS } else { 8 };
            request.steps = (1 + self.below(most + 1)).min(most_rows);
            let nodes = request.steps - 1;
            let token = |_| if self.one_in(12) { Draw::PADDING } else { self.pick(likely) };
            request.draft = Some((0..nodes).map(token).collect());
            request.parents = (!self.one_in(4)).then(|| self.parents(nodes));
            if self.one_in(5) {
                let propose = Some(self.pick(&[1, 2, 5, limits::PROPOSALS]));
                let (score, score_top, scores, distribution) = Default::default();
                request = Request { propose, score, score_top, scores, distribution, ..request };
            }
        }
        request
    }
}
