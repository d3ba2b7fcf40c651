//! What a request gives, over all its steps.

use std::fmt::Write;

use crate::{Candidate, Logprobs, Outcome, Score, Status};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Reply {
    pub tokens: Vec<u32>,
    pub status: Status,
    pub non_finite: bool,
    pub bad_index: Option<u32>,
    pub seed: u64,
    pub mu: Option<f32>,
    pub distribution: Option<Vec<Candidate>>,
    pub logprobs: Option<Vec<Logprobs>>,
    pub score: Option<Score>,
}

fn number(value: f32) -> String {
    if value.is_finite() { format!("{value:?}") } else { format!("\"{value}\"") }
}

fn list<T>(items: &[T], item: impl Fn(&T) -> String) -> String {
    format!("[{}]", Vec::from_iter(items.iter().map(item)).join(","))
}

fn pairs(candidates: &[Candidate]) -> String {
    list(candidates, |candidate| format!("[{},{}]", candidate.token, number(candidate.logprob)))
}

impl Reply {
    pub fn absorb(&mut self, outcome: Outcome) {
        self.tokens.extend(outcome.tokens);
        self.non_finite |= outcome.non_finite;
        (self.status, self.bad_index, self.mu) = (outcome.status, outcome.bad_index, outcome.mu);
        self.score = self.score.or(outcome.score);
        self.logprobs.iter_mut().for_each(|all| all.extend_from_slice(&outcome.logprobs));
        if let Some(first) = outcome.distributions.into_iter().next() {
            self.distribution = Some(first);
        }
    }

    pub fn finish(&self) -> Option<&'static str> {
        match self.status {
            Status::Stop => Some("stop"),
            Status::Length => Some("length"),
            Status::AllMasked => Some("all_masked"),
            Status::NonFinite => Some("non_finite"),
            Status::HistoryFull => Some("history_full"),
            Status::Running | Status::InvalidId | Status::Skipped | Status::Refused => None,
        }
    }

    /// Each number is the shortest decimal that gives back its f32, so equal lines mean equal bits.
    pub fn to_line(&self) -> String {
        let entry = |Logprobs { logprob, rank, top }: &Logprobs| {
            format!(r#"{{"logprob":{},"rank":{rank},"top":{}}}"#, number(*logprob), pairs(top))
        };
        let score = |score: Score| {
            format!(r#"{{"logprob":{},"is_argmax":{}}}"#, number(score.logprob), score.is_argmax)
        };
        let fields = [
            ("finish", Some(self.finish().map_or("null".into(), |finish| format!("\"{finish}\"")))),
            ("non_finite", Some(self.non_finite.to_string())),
            ("bad_index", self.bad_index.map(|index| index.to_string())),
            ("seed", Some(self.seed.to_string())),
            ("mu", self.mu.map(number)),
            ("distribution", self.distribution.as_deref().map(pairs)),
            ("logprobs", self.logprobs.as_deref().map(|all| list(all, entry))),
            ("score", self.score.map(score)),
        ];
        let mut line = format!(r#"{{"tokens":{}"#, list(&self.tokens, u32::to_string));
        for (name, value) in fields.into_iter().filter_map(|(name, value)| Some((name, value?))) {
            // Writing to a string cannot fail.
            let _ = write!(line, r#","{name}":{value}"#);
        }
        line + "}"
    }
}
