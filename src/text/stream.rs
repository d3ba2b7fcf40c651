//! From a sequence's outcomes to what its client is sent.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use super::tail::Tail;
use super::thought::{Marker, Thought};
use super::{Visible, unfinished_bytes};
use crate::api::{Outcome, Status, TokenText};
use crate::params::{Params, Settings};

/// OpenAI's stand-in for a log-probability of −inf, which JSON lacks.
const LEAST_LOGPROB: f32 = -9999.0;

/// Turns one sequence's outcomes into text: whole UTF-8 characters, without special tokens or a stop
/// string, and with the thought apart from the answer.
///
/// Give it each outcome in order, but none that is [stale](crate::TokenSampler::is_stale).
///
/// ```
/// # use tokdraw::*;
/// let text = TokenText::new(["<think>", "</think>", "Hm.", "Yes.\nQ", ":"])?;
/// let params = Params::greedy().stop_strings(["\nQ:"]).thinking(Thinking::markers([0], [1]));
/// let mut stream = TextStream::new(&text, &params, &[0]);
/// let mut sampler = CpuSampler::new(Config::new(5).token_text(text))?;
/// let sequence = sampler.add(params.forced([(0, 2), (1, 1), (2, 3), (3, 4)]), &[0])?;
/// let mut next = || stream.push(&sampler.step(HostLogits::f32(&[0.0; 5]), &[sequence]).unwrap()[0]);
/// assert_eq!(next().thought, "Hm.");
/// assert_eq!((next().answer, next().answer), ("".into(), "Yes.".into()));
/// assert_eq!(next().stop, Some(StopReason::String("\nQ:".into())));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone)]
pub struct TextStream {
    text: TokenText,
    settings: Settings,
    history: Vec<u32>,
    prompt: usize,
    thought: Thought,
    /// The tokens from this index on may yet turn out to be part of a marker.
    undecided: usize,
    /// Whether no token so far has had text, in the prompt either.
    is_at_opening: bool,
    /// The bytes that are not yet sent.
    answer_bytes: Vec<u8>,
    thought_bytes: Vec<u8>,
}

/// What a client can be sent now.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Piece {
    /// More of the answer: OpenAI's `content`.
    pub answer: String,
    /// More of a thought, without its markers: `reasoning_content`.
    pub thought: String,
    /// An entry for each of the outcome's tokens, if it has log-probabilities: `logprobs.content`.
    pub logprobs: Vec<TokenLogprob>,
    /// What ended the sequence, if a stop string or a stop token did.
    pub stop: Option<StopReason>,
}

/// The stop that matched. Through serde it is a string or a number, as vLLM's `stop_reason` is.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(untagged))]
#[non_exhaustive]
pub enum StopReason {
    /// One of the stop strings.
    String(String),
    /// One of the stop tokens.
    Token(u32),
}

/// A token's log-probability in the shape that OpenAI's chat API gives it.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct TokenLogprob {
    /// Its text or its name, with U+FFFD for a part of a character.
    pub token: String,
    /// Never below −9999.
    pub logprob: f32,
    /// Its bytes.
    pub bytes: Vec<u8>,
    /// The first tokens of its row. Those have no list of their own.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub top_logprobs: Option<Vec<TokenLogprob>>,
}

impl TextStream {
    /// A stream for a sequence with these parameters. The prompt tells whether a thought is open.
    pub fn new(text: &TokenText, params: &Params, prompt: &[u32]) -> Self {
        let (mut settings, mut thought) = (params.settings.clone(), Thought::default());
        settings.stop_at_named_specials(text, u32::MAX);
        thought.update(&settings, prompt, prompt.len());
        let visible = Visible::new(text, u32::MAX, &settings);
        Self {
            is_at_opening: visible.backwards(prompt).next().is_none(),
            text: text.clone(),
            settings,
            history: prompt.to_vec(),
            prompt: prompt.len(),
            thought,
            undecided: prompt.len(),
            answer_bytes: Vec::new(),
            thought_bytes: Vec::new(),
        }
    }

    /// What this outcome adds. If it ends the sequence, that is all that was held back too.
    pub fn push(&mut self, outcome: &Outcome) -> Piece {
        outcome.tokens.iter().for_each(|&token| self.take(token));
        let entries = outcome.tokens.iter().zip(&outcome.logprobs).map(|(&token, row)| {
            let top = row.top.iter().map(|it| self.entry(it.token, it.logprob)).collect();
            TokenLogprob { top_logprobs: Some(top), ..self.entry(token, row.logprob) }
        });
        let logprobs = entries.collect();
        if !outcome.status.has_ended() {
            return Piece { logprobs, ..self.send() };
        }
        let Settings { stop_strings, stop_tokens, includes_stop_string, .. } = &self.settings;
        let string = outcome.matched.and_then(|index| stop_strings.get(index as usize)).cloned();
        let kept = string.as_ref().filter(|_| *includes_stop_string).map_or(0, String::len);
        let token = outcome.token().filter(|token| stop_tokens.contains(token));
        let token = token.filter(|_| outcome.status == Status::Stop).map(StopReason::Token);
        self.decide(self.history.len(), self.thought.open_from().is_some());
        let cut = (outcome.trim.unwrap_or(0) as usize).saturating_sub(kept);
        self.answer_bytes.truncate(self.answer_bytes.len().saturating_sub(cut));
        Piece { logprobs, stop: string.map(StopReason::String).or(token), ..self.finish() }
    }

    /// What tokens add that were [appended](crate::TokenSampler::append) to the sequence.
    pub fn append(&mut self, tokens: &[u32]) -> Piece {
        tokens.iter().for_each(|&token| self.take(token));
        self.send()
    }

    /// All that is held back, for a sequence that is given up before it ends.
    pub fn finish(&mut self) -> Piece {
        self.decide(self.history.len(), self.thought.open_from().is_some());
        let [answer, thought] = [&mut self.answer_bytes, &mut self.thought_bytes]
            .map(|bytes| String::from_utf8_lossy(&core::mem::take(bytes)).into());
        Piece { answer, thought, ..Piece::default() }
    }

    fn visible(&self) -> Visible<'_> {
        Visible::new(&self.text, u32::MAX, &self.settings)
    }

    fn take(&mut self, token: u32) {
        let was_open = self.thought.open_from().is_some();
        self.history.push(token);
        let end = self.history.len();
        let Some(thinking) = &self.settings.thinking else { return self.decide(end, false) };
        let marker = self.thought.update(&self.settings, &self.history, self.prompt);
        let own_tokens = match marker {
            Some(Marker::Start) => thinking.start.len(),
            Some(Marker::End) => thinking.end.len(),
            Some(Marker::OtherEnd(tokens)) => tokens,
            None => {
                let awaited = thinking.all_markers().take(if was_open { usize::MAX } else { 1 });
                let begun = |marker: &Vec<u32>| {
                    (0..marker.len()).rfind(|&length| self.history.ends_with(&marker[..length]))
                };
                awaited.filter_map(begun).max().unwrap_or(0)
            }
        };
        self.decide(end - own_tokens, was_open);
        match marker {
            Some(Marker::OtherEnd(_)) => self.decide(end, false),
            Some(_) => self.undecided = end,
            None => {}
        }
    }

    /// Gives the undecided tokens before `end` to the thought or to the answer.
    fn decide(&mut self, end: usize, is_thought: bool) {
        for &token in self.history.get(self.undecided..end).unwrap_or_default() {
            let mut bytes = Visible::new(&self.text, u32::MAX, &self.settings).get(token);
            if !bytes.is_empty() && core::mem::take(&mut self.is_at_opening) {
                bytes = self.text.openings.as_ref().map_or(bytes, |openings| openings.get(token));
            }
            if is_thought { &mut self.thought_bytes } else { &mut self.answer_bytes }.extend(bytes);
        }
        self.undecided = self.undecided.max(end);
    }

    /// Sends all but what could begin a stop string, and the start of a character.
    fn send(&mut self) -> Piece {
        let answer = self.thought.answer(&self.history, self.prompt);
        let begun = Tail::new(self.visible(), answer, &self.settings.stop_strings).held() as usize;
        let undecided = self.visible().backwards(&self.history[self.undecided..]).count();
        let held =
            if self.settings.includes_stop_string { 0 } else { begun.saturating_sub(undecided) };
        let drain = |bytes: &mut Vec<u8>, held: usize| {
            let free = bytes.len().saturating_sub(held);
            let whole = free - unfinished_bytes(bytes[..free].iter().rev().copied());
            String::from_utf8_lossy(bytes.drain(..whole).as_slice()).into()
        };
        let (answer, thought) =
            (drain(&mut self.answer_bytes, held), drain(&mut self.thought_bytes, 0));
        Piece { answer, thought, ..Piece::default() }
    }

    fn entry(&self, token: u32, logprob: f32) -> TokenLogprob {
        let (bytes, logprob) = (self.text.get(token).to_vec(), logprob.max(LEAST_LOGPROB));
        let token = String::from_utf8_lossy(&bytes).into();
        TokenLogprob { token, logprob, bytes, top_logprobs: None }
    }
}

/// A log must not show what users wrote.
impl fmt::Debug for TextStream {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("TextStream").finish_non_exhaustive()
    }
}
