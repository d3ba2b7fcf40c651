//! What a request gives, over all its steps.

use std::io;

use serde::Serialize;
use serde::ser::{SerializeMap, Serializer};

use super::Request;
use tokdraw::{Candidate, Logprobs, Outcome, Score, Status};

/// What is optional is there if the request asks for it.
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
    pub score_top: Option<Vec<Candidate>>,
    pub scores: Option<Vec<Score>>,
    pub path: Option<Vec<u32>>,
    pub proposals: Option<Vec<Vec<u32>>>,
    pub trim: Option<u32>,
    pub held: Option<u32>,
    pub left: Option<Vec<String>>,
}

impl Reply {
    /// Before the first step.
    pub fn new(request: &Request, seed: u64) -> Self {
        let params = &request.params;
        Self {
            seed,
            distribution: request.distribution.then(Vec::new),
            logprobs: params.get_logprobs().map(|_| Vec::new()),
            score_top: request.score_top.map(|_| Vec::new()),
            scores: (!request.scores.is_empty()).then(Vec::new),
            path: request.parents.as_ref().map(|_| Vec::new()),
            proposals: request.propose.map(|_| Vec::new()),
            held: (!params.get_stop_strings().is_empty()).then_some(0),
            left: request.left.clone(),
            ..Self::default()
        }
    }

    pub fn absorb(&mut self, outcome: Outcome) {
        fn extend<T>(all: &mut Option<Vec<T>>, more: Vec<T>) {
            if let Some(all) = all {
                all.extend(more);
            }
        }
        self.tokens.extend(outcome.tokens);
        self.non_finite |= outcome.non_finite;
        (self.status, self.bad_index, self.mu) = (outcome.status, outcome.bad_index, outcome.mu);
        self.score = self.score.or(outcome.score);
        (self.trim, self.held) = (outcome.trim, self.held.and(Some(outcome.held)));
        extend(&mut self.logprobs, outcome.logprobs);
        extend(&mut self.score_top, outcome.top);
        extend(&mut self.scores, outcome.scores);
        extend(&mut self.path, outcome.path);
        extend(&mut self.proposals, outcome.proposals);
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
            _ => None,
        }
    }

    /// Each number is the shortest decimal that gives back its f32, so equal lines mean equal bits.
    pub fn write(&self, to: impl io::Write) -> io::Result<()> {
        Ok(self.serialize(&mut serde_json::Serializer::with_formatter(to, ReleasedFloats))?)
    }

    pub fn to_line(&self) -> String {
        let mut line = Vec::new();
        // Writing to memory cannot fail.
        let _ = self.write(&mut line);
        String::from_utf8_lossy(&line).into_owned()
    }
}

/// Replies and digests spell exponents as Rust does, which serde_json does not promise.
struct ReleasedFloats;

impl serde_json::ser::Formatter for ReleasedFloats {
    fn write_f32<W: ?Sized + io::Write>(&mut self, to: &mut W, value: f32) -> io::Result<()> {
        write!(to, "{value:?}")
    }
}

/// JSON has no infinities, so those get their names.
struct Number(f32);

impl Serialize for Number {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        if self.0.is_finite() { to.serialize_f32(self.0) } else { to.collect_str(&self.0) }
    }
}

struct Pairs<'a>(&'a [Candidate]);

impl Serialize for Pairs<'_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_seq(self.0.iter().map(|one| (one.token, Number(one.logprob))))
    }
}

#[derive(Serialize)]
struct Drawn<'a> {
    logprob: Number,
    rank: u32,
    top: Pairs<'a>,
}

#[derive(Serialize)]
struct Scored<'a> {
    logprob: Number,
    is_argmax: bool,
    #[serde(flatten)]
    ranked: Option<Ranked<'a>>,
}

#[derive(Serialize)]
struct Ranked<'a> {
    rank: Option<u32>,
    top: Pairs<'a>,
}

#[derive(Serialize)]
struct Chosen {
    logprob: Number,
    rank: Option<u32>,
}

impl Serialize for Reply {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        fn drawn(entry: &Logprobs) -> Drawn<'_> {
            Drawn { logprob: Number(entry.logprob), rank: entry.rank, top: Pairs(&entry.top) }
        }
        let scored = |Score { logprob, is_argmax, rank, .. }| Scored {
            logprob: Number(logprob),
            is_argmax,
            ranked: self.score_top.as_deref().map(|top| Ranked { rank, top: Pairs(top) }),
        };
        let chosen = |score: &Score| Chosen { logprob: Number(score.logprob), rank: score.rank };
        let mut map = to.serialize_map(None)?;
        macro_rules! entries {
            ($($name:ident: $value:expr,)*) => {
                $($value.map(|value| map.serialize_entry(stringify!($name), &value)).transpose()?;)*
            };
        }
        entries! {
            tokens: Some(&self.tokens),
            finish: Some(self.finish()),
            non_finite: Some(self.non_finite),
            bad_index: self.bad_index,
            seed: Some(self.seed),
            mu: self.mu.map(Number),
            distribution: self.distribution.as_deref().map(Pairs),
            logprobs: self.logprobs.as_ref().map(|all| Vec::from_iter(all.iter().map(drawn))),
            score: self.score.map(scored),
            scores: self.scores.as_ref().map(|all| Vec::from_iter(all.iter().map(chosen))),
            path: self.path.as_ref(),
            proposals: self.proposals.as_ref(),
            trim: self.trim,
            held: self.held,
            left: self.left.as_ref(),
        }
        map.end()
    }
}
