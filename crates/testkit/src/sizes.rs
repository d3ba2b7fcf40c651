//! How much a request takes, and whether a sampler can take it.

use tokdraw::internals::noise::BLOCK;
use tokdraw::internals::requests::check_as_a_sampler;
use tokdraw::internals::{check_limit, check_tokens, invalid};
use tokdraw::{Result, limits};

use crate::Request;

/// The most tokens that a step may report, which keeps its results within one binding.
const MOST_REPORTED: u32 = 4 << 20;

/// What requests take of a sampler's budget.
#[derive(Clone, Copy, Default)]
pub(crate) struct Needs {
    logits: usize,
    pub rows: usize,
    pub history: usize,
    pub lists: usize,
    pub reported: usize,
}

impl Needs {
    pub fn with(self, request: &Request) -> Self {
        let params = &request.params;
        let words = params.get_stop_sequences().iter().chain(params.get_bad_words());
        let breakers = params.get_dry().map_or(0, |dry| match dry.get_breaker_strings() {
            [] => dry.get_breakers().len(),
            _ => request.vocab.min(limits::BREAKERS) as usize,
        });
        let lists = 2 * (params.get_logit_bias().len() + params.get_forced().len())
            + params.get_suppress_first().len()
            + params.get_stop_strings().iter().map(|string| string.len() + 2).sum::<usize>()
            + (params.get_stop_tokens().len() + params.get_pause_after().len())
            + words.map(|word| word.len() + 1).sum::<usize>()
            + breakers
            // Requests seldom have many different ones, and those that are equal share their words.
            + params.get_grammar().map_or(0, |grammar| grammar.words() as usize / 4)
            + (request.vocab / BLOCK) as usize;
        Self {
            logits: self.logits + request.logits.rows() as usize * request.logits.width as usize,
            rows: self.rows + rows_in_a_step(request) as usize,
            history: self.history + (final_length(request) + 1).next_multiple_of(256),
            lists: self.lists + lists + 512,
            reported: self.reported + reported_in_a_step(request),
        }
    }

    pub fn fit(&self) -> bool {
        self.rows <= 1024
            && self.logits <= 1 << 25
            && self.history <= 1 << 23
            && self.lists.max(self.reported) <= 1 << 21
    }
}

pub(crate) fn rows_in_a_step(request: &Request) -> u32 {
    request.draft.as_ref().map_or(1, |draft| draft.len() as u32 + 1)
}

pub(crate) fn final_length(request: &Request) -> usize {
    request.prompt.len() + request.generated.len() + request.steps as usize
}

fn top_logprobs(request: &Request) -> usize {
    request.params.get_logprobs().map_or(0, |(top, _)| top.min(request.vocab) as usize)
}

fn reported_in_a_step(request: &Request) -> usize {
    let listed = request.propose.unwrap_or(0) + u32::from(request.distribution) * request.vocab;
    let scored = request.score_top.unwrap_or(0) as usize + 2 * request.scores.len();
    rows_in_a_step(request) as usize * (top_logprobs(request) + listed as usize) + scored
}

/// The bytes of its logits, and about those that the rest of it and its reply take while they run.
pub fn memory(request: &Request) -> [usize; 2] {
    let (steps, needs) = (request.steps as usize, Needs::default().with(request));
    let reports = request.params.get_logprobs().map_or(0, |_| 64 + 8 * top_logprobs(request));
    let allowed = request.params.get_allowed().map_or(0, <[u32]>::len);
    let words = needs.history + needs.lists + needs.reported;
    [request.logits.bytes().len(), 12 * words + 6 * allowed + reports * steps]
}

pub fn check_a_row_a_step(request: &Request) -> Result<()> {
    let (steps, rows) = (request.steps, request.logits.rows());
    if steps > rows {
        let problem = format!("{steps} steps need as many rows of logits, but there are {rows}");
        return Err(invalid(if request.draft.is_some() { "draft" } else { "steps" }, problem));
    }
    Ok(())
}

/// Refuses whatever a sampler would, so that one request cannot fail its batch.
pub fn validate(request: &Request) -> Result<()> {
    let (vocab, width, steps) = (request.vocab, request.logits.width, request.steps);
    if !(1..=width).contains(&vocab) {
        let problem = format!("must be from 1 to the row's length, {width}, but is {vocab}");
        return Err(invalid("vocab", problem));
    }
    check_limit("vocab", vocab as usize, limits::VOCAB)?;
    check_limit("draft", request.draft.as_ref().map_or(0, Vec::len), limits::DRAFTS)?;
    check_tokens("generated", &request.generated, vocab)?;
    check_as_a_sampler(request)?;
    if request.wants_text && request.text.is_none() {
        return Err(invalid("text", "needs token_text or a tokenizer"));
    }
    let rows = rows_in_a_step(request);
    if (request.draft.is_some() || request.propose.is_some()) && steps != rows {
        return Err(invalid("steps", format!("must be {rows}, one more than the draft")));
    }
    check_limit("steps", steps as usize, limits::HISTORY)?;
    check_limit("prompt, generated and steps together", final_length(request), limits::HISTORY)?;
    let listed = top_logprobs(request).saturating_mul(steps as usize);
    check_limit("logprobs times steps", listed, 4 * MOST_REPORTED)?;
    check_limit("logprobs and distribution of a draft", reported_in_a_step(request), MOST_REPORTED)
}
