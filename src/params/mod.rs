//! What a sequence asks for, and its validation.

#[cfg(feature = "serde")]
pub(crate) mod dialects;
mod dry;
#[cfg(feature = "serde")]
#[allow(missing_docs, clippy::missing_errors_doc)]
pub(crate) mod field;
mod getters;
mod grammar;
#[cfg(feature = "serde")]
pub(crate) mod json;
mod repetition;
mod settings;
mod thinking;

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

pub use dry::Dry;
pub use grammar::Grammar;
#[cfg(feature = "grammar")]
pub use grammar::Tag;
pub use repetition::Repetition;
#[cfg(feature = "gpu")]
pub(crate) use settings::GRAMMAR_STATE_WORDS;
pub(crate) use settings::Settings;
pub use thinking::Thinking;

use crate::api::{Config, Error, Result};
use crate::math::penalty::Penalties;
use crate::stages::{Preset, Stage};

/// Which distribution log-probabilities describe.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum LogprobsMode {
    /// The row as read, before any adjustment, mask or stage.
    #[default]
    Raw,
    /// The final distribution, the one drawn from.
    Processed,
}

/// How one sequence is sampled. Values are checked when a sampler receives them.
///
/// Two are equal if they run the same stages with the same settings. With the `serde` feature they
/// are stored as the fields of a request file.
///
/// ```
/// use tokdraw::{Params, Preset, Stage};
///
/// let chat = Params::new().temperature(0.7).top_p(0.9).seed(42);
/// let like_llama_cpp = chat.clone().stage(Stage::TypicalP(0.95)).preset(Preset::LlamaCpp);
/// assert_eq!(like_llama_cpp.stages()[2], Stage::Temperature(0.7));
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Params {
    pub(crate) settings: Settings,
    pub(crate) seed: Option<u64>,
    named: Vec<Stage>,
    preset: Preset,
    /// A client's own order of stages, by name. The preset orders those that it leaves out.
    order: Vec<&'static str>,
}

impl PartialEq for Params {
    fn eq(&self, other: &Self) -> bool {
        self.seed == other.seed && self.effective() == other.effective()
    }
}

impl Params {
    /// Plain sampling: temperature 1 and no cut.
    pub fn new() -> Self {
        Self::default()
    }

    /// Always the first token in rank order.
    pub fn greedy() -> Self {
        Self::new().temperature(0.0)
    }

    /// Fixes the noise. Without a seed the sequence gets a fresh one, which needs `std`.
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = Some(seed);
        self
    }

    /// Sets [`Stage::Temperature`].
    pub fn temperature(self, temperature: f32) -> Self {
        self.stage(Stage::Temperature(temperature))
    }

    /// Sets [`Stage::TopK`].
    pub fn top_k(self, k: u32) -> Self {
        self.stage(Stage::TopK(k))
    }

    /// Sets [`Stage::TopP`].
    pub fn top_p(self, p: f32) -> Self {
        self.stage(Stage::TopP(p))
    }

    /// Sets [`Stage::MinP`].
    pub fn min_p(self, p: f32) -> Self {
        self.stage(Stage::MinP(p))
    }

    /// Sets a stage by name, replacing one of its kind. The preset orders such stages.
    pub fn stage(mut self, stage: Stage) -> Self {
        self.named.retain(|other| other.name() != stage.name());
        self.named.push(stage);
        self
    }

    /// The order of the stages set by name. Default: [`Preset::Transformers`].
    pub fn preset(mut self, preset: Preset) -> Self {
        (self.preset, self.order) = (preset, Vec::new());
        self
    }

    /// Runs exactly these stages, in this order. Cannot be combined with stages set by name.
    pub fn chain(mut self, stages: impl IntoIterator<Item = Stage>) -> Self {
        self.settings.chain = stages.into_iter().collect();
        self
    }

    /// Divides positive logits of tokens in the history, and multiplies the others. 1 is off.
    pub fn repetition_penalty(mut self, penalty: f32) -> Self {
        self.penalties().repetition = penalty;
        self
    }

    /// Subtracted for each time a token was generated. Negative values reward.
    pub fn frequency_penalty(mut self, penalty: f32) -> Self {
        self.penalties().frequency = penalty;
        self
    }

    /// Subtracted once from a token that was generated. Negative values reward.
    pub fn presence_penalty(mut self, penalty: f32) -> Self {
        self.penalties().presence = penalty;
        self
    }

    /// Limits the three penalties to the last `tokens` of the history.
    pub fn penalty_window(mut self, tokens: u32) -> Self {
        self.settings.penalty_window = Some(tokens);
        self
    }

    /// Whether the frequency and presence penalties count the prompt too.
    pub fn penalize_prompt(mut self, penalize: bool) -> Self {
        self.settings.penalize_prompt = penalize;
        self
    }

    /// An occurrence adds `factor^age` to a token's frequency, where the last token has age 0.
    pub fn penalty_decay(mut self, factor: f32) -> Self {
        self.settings.penalty_decay = Some(factor);
        self
    }

    /// With decay: a token's first occurrence scales its presence penalty, and only later ones add
    /// to its frequency, as in Ai00.
    pub fn decay_presence(mut self, decays: bool) -> Self {
        self.settings.decay_presence = decays;
        self
    }

    /// Whether a NaN or +inf logit ends the sequence, instead of only setting a flag.
    pub fn strict(mut self, strict: bool) -> Self {
        self.settings.strict = strict;
        self
    }

    /// Adds to tokens' logits; −inf masks. A token's last entry counts.
    pub fn logit_bias(mut self, biases: impl IntoIterator<Item = (u32, f32)>) -> Self {
        self.settings.bias = by_id(biases);
        self
    }

    /// Penalises tokens that would extend a repeat.
    pub fn dry(mut self, dry: Dry) -> Self {
        self.settings.dry = Some(dry);
        self
    }

    /// Masks every other token at every step. [`Draw::mask`](crate::Draw::mask) does so for one.
    pub fn allowed(mut self, tokens: impl IntoIterator<Item = u32>) -> Self {
        self.settings.allowed = Some(sorted_set(tokens));
        self
    }

    /// Masks the tokens with which the answer would leave this language.
    pub fn grammar(mut self, grammar: Grammar) -> Self {
        self.settings.grammar = Some(grammar);
        self
    }

    /// Tokens that end the sequence.
    pub fn stop_tokens(mut self, tokens: impl IntoIterator<Item = u32>) -> Self {
        self.settings.stop_tokens = sorted_set(tokens);
        self
    }

    /// Runs of generated tokens that end the sequence.
    pub fn stop_sequences(mut self, runs: impl IntoIterator<Item: Into<Vec<u32>>>) -> Self {
        self.settings.stop_sequences = runs.into_iter().map(Into::into).collect();
        self
    }

    /// Strings that end the sequence, however its generated tokens split them. One that is the name
    /// of a special token makes that a stop token. The sampler needs [`Config::token_text`].
    pub fn stop_strings(mut self, strings: impl IntoIterator<Item: Into<String>>) -> Self {
        self.settings.stop_strings = strings.into_iter().map(Into::into).collect();
        self
    }

    /// Whether special tokens have no text, for stop strings and a [`TextStream`](crate::TextStream).
    /// Default: true.
    pub fn skip_special_tokens(mut self, skips: bool) -> Self {
        self.settings.shows_special_tokens = !skips;
        self
    }

    /// Whether a [`TextStream`](crate::TextStream) ends after the stop string, and not before it.
    pub fn include_stop_str_in_output(mut self, includes: bool) -> Self {
        self.settings.includes_stop_string = includes;
        self
    }

    /// Ends the sequence as [`Status::Repetition`](crate::Status::Repetition) when it loops.
    pub fn repetition_detection(mut self, repetition: Repetition) -> Self {
        self.settings.repetition = repetition;
        self
    }

    /// Having drawn one of these, the sequence is [`Status::Paused`](crate::Status::Paused).
    pub fn pause_after(mut self, tokens: impl IntoIterator<Item = u32>) -> Self {
        self.settings.pause_tokens = sorted_set(tokens);
        self
    }

    /// Tells where thoughts lie, and may end one by force.
    pub fn thinking(mut self, thinking: Thinking) -> Self {
        self.settings.thinking = Some(thinking);
        self
    }

    /// Positions and the tokens to force there, whatever the masks and the chain say. A position's
    /// last entry counts.
    pub fn forced(mut self, tokens: impl IntoIterator<Item = (u32, u32)>) -> Self {
        self.settings.forced = by_id(tokens);
        self
    }

    /// Masks these tokens at position 0.
    pub fn suppress_first(mut self, tokens: impl IntoIterator<Item = u32>) -> Self {
        self.settings.suppress_first = sorted_set(tokens);
        self
    }

    /// Moves [`suppress_first`](Self::suppress_first) to this position, as after forced tokens.
    pub fn suppress_first_at(mut self, position: u32) -> Self {
        self.settings.suppress_first_at = position;
        self
    }

    /// Runs of tokens that are never completed.
    pub fn bad_words(mut self, words: impl IntoIterator<Item: Into<Vec<u32>>>) -> Self {
        self.settings.bad_words = words.into_iter().map(Into::into).collect();
        self
    }

    /// Masks tokens that would repeat an n-gram of the history. 0 is off.
    pub fn no_repeat_ngram(mut self, n: u32) -> Self {
        self.settings.no_repeat_ngram = n;
        self
    }

    /// Until this many tokens are generated, masks the stop tokens unless nothing else is allowed,
    /// and ignores stop sequences, stop strings and repetition.
    pub fn min_tokens(mut self, tokens: u32) -> Self {
        self.settings.min_tokens = tokens;
        self
    }

    /// Ends the sequence once this many tokens are generated.
    pub fn max_tokens(mut self, tokens: u32) -> Self {
        self.settings.max_tokens = Some(tokens);
        self
    }

    /// Reports each drawn token's log-probability and rank, and the first `top` tokens.
    pub fn logprobs(mut self, top: u32, mode: LogprobsMode) -> Self {
        self.settings.logprobs = Some((top, mode));
        self
    }

    /// Reports the entropy of the distribution that each token is drawn from.
    pub fn entropy(mut self, reports: bool) -> Self {
        self.settings.reports_entropy = reports;
        self
    }

    /// The stages in the order they run.
    pub fn stages(&self) -> Vec<Stage> {
        let rest = self.preset.order().into_iter().filter(|name| !self.order.contains(name));
        let named = self.order.iter().copied().chain(rest).filter_map(|name| self.named(name));
        self.settings.chain.iter().chain(named).copied().collect()
    }

    /// Checks the values as a sampler for this vocabulary would, if it has the tokens' text.
    ///
    /// # Errors
    ///
    /// [`Error::Invalid`], [`Error::TokenOutOfRange`] or [`Error::Limit`] names the parameter.
    pub fn validate(&self, vocab: u32) -> Result<()> {
        self.checked(vocab).map(drop)
    }

    pub(crate) fn resolve(&self, config: &Config) -> Result<Settings> {
        let mut settings = self.checked(config.vocab)?;
        settings.meet(config).map(|()| settings)
    }

    fn checked(&self, vocab: u32) -> Result<Settings> {
        if let (Some(stage), false) = (self.named.first(), self.settings.chain.is_empty()) {
            return Err(chain_with(*stage));
        }
        let settings = self.effective();
        settings.validate(vocab).map(|()| settings)
    }

    fn effective(&self) -> Settings {
        Settings { chain: self.stages(), ..self.settings.clone() }
    }

    fn named(&self, name: &str) -> Option<&Stage> {
        self.named.iter().find(|stage| stage.name() == name)
    }

    pub(crate) fn seed_or_fresh(&self) -> Result<u64> {
        self.seed.map_or_else(fresh_seed, Ok)
    }

    pub(crate) fn from_settings(settings: Settings, seed: u64) -> Self {
        Self { settings, seed: Some(seed), ..Self::default() }
    }

    /// A dynamic temperature takes it as its middle, since the two would multiply.
    #[cfg(feature = "serde")]
    fn set_temperature(&mut self, value: f32) {
        for stage in &mut self.named {
            if let Stage::Temperature(temperature) | Stage::DynamicTemperature { temperature, .. } =
                stage
            {
                *temperature = value;
                return;
            }
        }
        self.named.push(Stage::Temperature(value));
    }

    fn penalties(&mut self) -> &mut Penalties {
        self.settings.penalties.get_or_insert(Penalties::NONE)
    }
}

fn chain_with(named: Stage) -> Error {
    Error::invalid("chain", format!("cannot be combined with {}", named.name()))
}

#[cfg(feature = "std")]
fn fresh_seed() -> Result<u64> {
    getrandom::u64().map_err(|cause| Error::invalid("seed", format!("none could be made: {cause}")))
}

#[cfg(not(feature = "std"))]
fn fresh_seed() -> Result<u64> {
    Err(Error::invalid("seed", "must be given when tokdraw is built without std"))
}

/// An id's last entry counts. `collect` would add a copy of the stable sort to the npm package.
pub(crate) fn by_id<T>(entries: impl IntoIterator<Item = (u32, T)>) -> BTreeMap<u32, T> {
    let mut map = BTreeMap::new();
    map.extend(entries);
    map
}

pub(crate) fn sorted_set(tokens: impl IntoIterator<Item = u32>) -> Vec<u32> {
    let mut tokens: Vec<u32> = tokens.into_iter().collect();
    tokens.sort_unstable();
    tokens.dedup();
    tokens
}

fn merge(set: &mut Vec<u32>, tokens: impl IntoIterator<Item = u32>) {
    *set = sorted_set(set.drain(..).chain(tokens));
}
