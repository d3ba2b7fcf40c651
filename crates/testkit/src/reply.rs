//! What a request gives, over all its steps.

use std::io;

use serde::Serialize;
use serde::ser::{SerializeMap, Serializer};

use super::Request;
use tokdraw::internals::requests::serialize_real;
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
    pub matched: Option<u32>,
    pub held: Option<u32>,
    pub in_thought: Option<Vec<bool>>,
    pub entropies: Option<Vec<f32>>,
    pub text: Option<String>,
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
            in_thought: params.get_thinking().map(|_| Vec::new()),
            entropies: params.get_entropy().then(Vec::new),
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
        // A reply's `held` is about the tokens that it drew.
        let held = if self.tokens.is_empty() { 0 } else { outcome.held };
        (self.trim, self.held) = (outcome.trim, self.held.and(Some(held)));
        self.matched = outcome.matched;
        extend(&mut self.in_thought, outcome.in_thought);
        extend(&mut self.entropies, outcome.entropies);
        extend(&mut self.logprobs, outcome.logprobs);
        extend(&mut self.score_top, outcome.top);
        extend(&mut self.scores, outcome.scores);
        extend(&mut self.path, outcome.path);
        extend(&mut self.proposals, outcome.proposals);
        if let Some(first) = outcome.distributions.into_iter().next() {
            self.distribution = Some(first);
        }
    }

    /// After the last step: the visible text of its tokens, less a stop string.
    pub fn add_text(&mut self, request: &Request) {
        let Some(text) = request.text.as_ref().filter(|_| request.wants_text) else { return };
        let params = &request.params;
        let is_visible =
            |&&token: &&u32| !(params.get_skip_special_tokens() && text.is_special(token));
        let bytes = Vec::from_iter(
            self.tokens.iter().filter(is_visible).flat_map(|&it| text.get(it)).copied(),
        );
        let included = self.matched.filter(|_| params.get_include_stop_str_in_output());
        let included = included.map_or(0, |index| params.get_stop_strings()[index as usize].len());
        let length = (bytes.len() + included).saturating_sub(self.trim.unwrap_or(0) as usize);
        self.text = Some(String::from_utf8_lossy(&bytes[..length]).into());
    }

    pub fn finish(&self) -> Option<&'static str> {
        match self.status {
            Status::Stop => Some("stop"),
            Status::Length => Some("length"),
            Status::AllMasked => Some("all_masked"),
            Status::NonFinite => Some("non_finite"),
            Status::HistoryFull => Some("history_full"),
            Status::Repetition => Some("repetition"),
            Status::Paused => Some("paused"),
            _ => None,
        }
    }

    /// Each number is the shortest decimal that gives back its f32, so equal lines mean equal bits.
    pub fn write(&self, to: impl io::Write) -> io::Result<()> {
        Ok(serde_json::to_writer(to, self)?)
    }

    pub fn to_line(&self) -> String {
        // Nothing in a reply can fail to be written.
        serde_json::to_string(self).unwrap_or_default()
    }

    /// Every bit that a sampler decides, for a digest that no spelling of numbers can change.
    pub fn words(&self) -> Vec<u32> {
        let listed = |all: &[Candidate]| {
            Vec::from_iter(all.iter().flat_map(|one| [one.token, one.logprob.to_bits()]))
        };
        let mut words = vec![self.status as u32, self.non_finite.into(), self.tokens.len() as u32];
        words.extend(self.tokens.iter().chain(self.path.iter().flatten()));
        words.extend(self.proposals.iter().flatten().flatten());
        words.extend(
            [self.bad_index, self.mu.map(f32::to_bits), self.trim, self.matched, self.held]
                .iter()
                .flatten(),
        );
        words.extend(self.in_thought.iter().flatten().map(|&is_so| u32::from(is_so)));
        words.extend(self.entropies.iter().flatten().map(|entropy| entropy.to_bits()));
        words.extend(self.distribution.iter().chain(&self.score_top).flat_map(|all| listed(all)));
        for drawn in self.logprobs.iter().flatten() {
            words.extend(
                [drawn.logprob.to_bits(), drawn.rank].into_iter().chain(listed(&drawn.top)),
            );
        }
        for score in self.score.iter().chain(self.scores.iter().flatten()) {
            words.extend([
                score.logprob.to_bits(),
                score.is_argmax.into(),
                score.rank.unwrap_or(0),
            ]);
        }
        words
    }
}

#[derive(Serialize)]
struct Number(#[serde(serialize_with = "serialize_real")] f32);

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
            matched: self.matched,
            held: self.held,
            in_thought: self.in_thought.as_ref().filter(|_| self.text.is_some()),
            entropies: self.entropies.as_ref().map(|all| Vec::from_iter(all.iter().copied().map(Number))),
            text: self.text.as_ref(),
            left: self.left.as_ref(),
        }
        map.end()
    }
}
