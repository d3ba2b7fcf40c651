//! The sampling flags of `tokdraw sample`, which the Burn program takes too.

use clap::{Args, ValueEnum};

use tokdraw::internals::requests::read_overlaid;
use tokdraw::{
    Dry, Grammar, Layers, LogprobsMode, Params, Preset, Reading, Repetition, Stage, Thinking,
};

#[derive(Clone, Copy, Debug, ValueEnum)]
enum PresetName {
    Transformers,
    Vllm,
    #[value(alias = "llama.cpp")]
    LlamaCpp,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum ModeName {
    Raw,
    Processed,
}

/// Token ids with commas between them. A negative one is the id that its 32 bits spell.
#[derive(Clone, Debug, Default)]
pub struct Ids(pub Vec<u32>);

impl std::str::FromStr for Ids {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let ids = text.split([',', ' ', '[', ']']).filter(|id| !id.is_empty());
        let parse = |id: &str| id.parse().or_else(|_| id.parse().map(i32::cast_unsigned));
        ids.map(|id| parse(id).map_err(|_| format!("{id} is not a token id")))
            .collect::<Result<_, _>>()
            .map(Self)
    }
}

#[derive(Clone, Debug)]
struct Chain(Vec<Stage>);

fn chain(text: &str) -> Result<Chain, String> {
    let read =
        |chain: serde_json::Value| serde_json::from_value(serde_json::json!({"chain": chain}));
    let params: Params =
        serde_json::from_str(text).and_then(read).map_err(|cause| cause.to_string())?;
    Ok(Chain(params.stages()))
}

fn json_schema(path: &str) -> Result<Grammar, String> {
    let bytes = std::fs::read(path).map_err(|cause| cause.to_string())?;
    Grammar::json_schema(&encoding_rs::UTF_8.decode(&bytes).0).map_err(|cause| cause.to_string())
}

fn bias(text: &str) -> Result<(u32, f32), String> {
    let parsed =
        text.split_once('=').and_then(|(id, bias)| Some((id.parse().ok()?, bias.parse().ok()?)));
    parsed.ok_or_else(|| "expected ID=BIAS, such as 15=-2.5 or 7=-inf".into())
}

fn forced(text: &str) -> Result<(u32, u32), String> {
    let parsed =
        text.split_once('=').and_then(|(at, id)| Some((at.parse().ok()?, id.parse().ok()?)));
    parsed.ok_or_else(|| "expected POSITION=ID, such as 0=15".into())
}

#[derive(Clone, Debug, Default, Args)]
#[command(next_help_heading = "Sampling", allow_negative_numbers = true)]
pub struct SamplingFlags {
    /// Row i uses this seed plus i [default: a fresh one]
    #[arg(long)]
    pub seed: Option<u64>,
    /// 0 is greedy
    #[arg(long)]
    temperature: Option<f32>,
    /// Keep the first K tokens; 0 or -1 is off
    #[arg(long, value_name = "K", value_parser = clap::value_parser!(i64).range(-1..))]
    top_k: Option<i64>,
    /// Keep the shortest prefix with this mass
    #[arg(long, value_name = "P")]
    top_p: Option<f32>,
    /// Keep tokens with this share of the first one's probability
    #[arg(long, value_name = "P")]
    min_p: Option<f32>,
    /// Keep this mass among the most typical tokens
    #[arg(long, value_name = "P")]
    typical_p: Option<f32>,
    /// Keep logits within N deviations of the first
    #[arg(long, value_name = "N")]
    top_n_sigma: Option<f32>,
    /// Keep the first tokens with this share of the entropy
    #[arg(long, value_name = "H")]
    top_h: Option<f32>,
    /// Keep tokens with this probability
    #[arg(long, value_name = "E")]
    epsilon: Option<f32>,
    /// Like --epsilon, lowered as the entropy rises
    #[arg(long, value_name = "E")]
    eta: Option<f32>,
    /// The chance of dropping the top choices
    #[arg(long, value_name = "P")]
    xtc_probability: Option<f32>,
    /// The probability that makes a top choice [default: 0.1]
    #[arg(long, value_name = "P", requires = "xtc_probability")]
    xtc_threshold: Option<f32>,
    /// Let the temperature move this far with the entropy
    #[arg(long, value_name = "RANGE")]
    dynamic_temperature_range: Option<f32>,
    /// [default: 1]
    #[arg(long, value_name = "E", requires = "dynamic_temperature_range")]
    dynamic_temperature_exponent: Option<f32>,
    /// Mirostat 2's target surprise, in bits
    #[arg(long, value_name = "TAU")]
    mirostat_tau: Option<f32>,
    /// [default: 0.1]
    #[arg(long, value_name = "ETA", requires = "mirostat_tau")]
    mirostat_eta: Option<f32>,
    /// [default: twice tau]
    #[arg(long, value_name = "MU", requires = "mirostat_tau")]
    mirostat_mu: Option<f32>,
    /// Whose order the stages above run in [default: transformers]
    #[arg(long)]
    preset: Option<PresetName>,
    /// The stages in order, instead of those above: '[{"top_k": 40}, {"temperature": 0.8}]'
    #[arg(long, value_name = "JSON", value_parser = chain, conflicts_with = "preset")]
    chain: Option<Chain>,
    /// Divides the logits of tokens in the history
    #[arg(long, value_name = "R")]
    repetition_penalty: Option<f32>,
    /// Subtracted for each time a token was generated
    #[arg(long, value_name = "F")]
    frequency_penalty: Option<f32>,
    /// Subtracted once from a token that was generated
    #[arg(long, value_name = "P")]
    presence_penalty: Option<f32>,
    /// Penalise only the last N tokens
    #[arg(long, value_name = "N")]
    penalty_window: Option<u32>,
    /// Count the prompt for frequency and presence too
    #[arg(long)]
    penalize_prompt: bool,
    /// An occurrence weighs D to the power of its age
    #[arg(long, value_name = "D")]
    penalty_decay: Option<f32>,
    /// Let the presence penalty decay too, as Ai00 does
    #[arg(long, requires = "penalty_decay")]
    decay_presence: bool,
    /// End a sequence at a NaN or +inf logit
    #[arg(long)]
    strict: bool,
    /// May be repeated
    #[arg(long, value_name = "ID=BIAS", value_parser = bias, value_delimiter = ',')]
    logit_bias: Vec<(u32, f32)>,
    /// Turns DRY on
    #[arg(long, value_name = "M")]
    dry_multiplier: Option<f32>,
    /// [default: 1.75]
    #[arg(long, value_name = "B", requires = "dry_multiplier")]
    dry_base: Option<f32>,
    /// [default: 2]
    #[arg(long, value_name = "N", requires = "dry_multiplier")]
    dry_allowed: Option<u32>,
    /// [default: the whole history]
    #[arg(long, value_name = "N", requires = "dry_multiplier")]
    dry_window: Option<u32>,
    /// Tokens that no repeat crosses
    #[arg(long, value_name = "IDS", requires = "dry_multiplier")]
    dry_breakers: Option<Ids>,
    /// Tokens that contain this are breakers; may be repeated
    #[arg(long, value_name = "TEXT", requires = "dry_multiplier", alias = "dry-breaker-strings")]
    dry_breaker_string: Vec<String>,
    /// Mask every other token
    #[arg(long, value_name = "IDS")]
    allowed: Option<Ids>,
    /// Write only JSON that the schema in this file allows
    #[arg(long, value_name = "FILE", value_parser = json_schema, conflicts_with = "regex")]
    json_schema: Option<Grammar>,
    /// Write only text that matches this whole
    #[arg(long, value_parser = Grammar::regex, allow_hyphen_values = true)]
    regex: Option<Grammar>,
    /// Tokens that end a sequence
    #[arg(long, value_name = "IDS")]
    pub stop_tokens: Option<Ids>,
    /// A run that ends a sequence; may be repeated
    #[arg(long, value_name = "IDS", alias = "stop-sequences")]
    stop_sequence: Vec<Ids>,
    /// Text that ends a sequence; may be repeated
    #[arg(long, value_name = "TEXT", alias = "stop-strings")]
    stop_string: Vec<String>,
    /// End a thought by force once it has N tokens
    #[arg(long, value_name = "N", requires = "thinking_start")]
    thinking_budget: Option<u32>,
    /// The tokens that open a thought
    #[arg(long, value_name = "IDS", requires = "thinking_end")]
    thinking_start: Option<Ids>,
    /// The tokens that close it
    #[arg(long, value_name = "IDS", requires = "thinking_start")]
    thinking_end: Option<Ids>,
    /// Tokens that close it too, and are part of the answer; may be repeated
    #[arg(long, value_name = "IDS", requires = "thinking_start")]
    thinking_other_end: Vec<Ids>,
    /// Tokens to force before the end, when the budget is spent
    #[arg(long, value_name = "IDS", requires = "thinking_start")]
    thinking_closing: Option<Ids>,
    /// End a sequence once it has N copies of a pattern
    #[arg(long, value_name = "N", requires = "repetition_max_pattern_size")]
    repetition_min_count: Option<u32>,
    /// The most tokens in such a pattern
    #[arg(long, value_name = "N", requires = "repetition_min_count")]
    repetition_max_pattern_size: Option<u32>,
    /// [default: 1]
    #[arg(long, value_name = "N", requires = "repetition_min_count")]
    repetition_min_pattern_size: Option<u32>,
    /// Tokens that pause a sequence
    #[arg(long, value_name = "IDS")]
    pause_after: Option<Ids>,
    /// Let special tokens have their names as text
    #[arg(long)]
    show_special_tokens: bool,
    /// End the text after a stop string, and not before it
    #[arg(long)]
    include_stop_str_in_output: bool,
    /// May be repeated
    #[arg(long, value_name = "POSITION=ID", value_parser = forced, value_delimiter = ',')]
    forced: Vec<(u32, u32)>,
    /// Mask these at position 0
    #[arg(long, value_name = "IDS")]
    suppress_first: Option<Ids>,
    /// A run that is never completed; may be repeated
    #[arg(long, value_name = "IDS", alias = "bad-words")]
    bad_word: Vec<Ids>,
    /// Never repeat an n-gram
    #[arg(long, value_name = "N")]
    no_repeat_ngram: Option<u32>,
    /// Mask the stop tokens until N are generated
    #[arg(long, value_name = "N")]
    min_tokens: Option<u32>,
    /// End a sequence once N are generated
    #[arg(long, value_name = "N")]
    pub max_tokens: Option<u32>,
    /// Report each token's log-probability, and the first N
    #[arg(long, value_name = "N")]
    logprobs: Option<u32>,
    /// [default: raw]
    #[arg(long, value_name = "MODE", requires = "logprobs")]
    logprobs_mode: Option<ModeName>,
    /// Report the entropy that each token is drawn from
    #[arg(long)]
    entropy: bool,
}

fn set<T, V>(target: T, value: Option<V>, setter: impl FnOnce(T, V) -> T) -> T {
    match value {
        Some(value) => setter(target, value),
        None => target,
    }
}

impl SamplingFlags {
    /// The parameters of the `index`-th row.
    pub fn params(&self, index: u64) -> Params {
        let ids = |ids: &Option<Ids>| ids.clone().map(|ids| ids.0);
        let runs = |runs: &[Ids]| Vec::from_iter(runs.iter().map(|run| run.0.clone()));
        let mut params = self.stages().fold(Params::new(), Params::stage);
        params = set(params, self.chain.clone(), |params, chain| params.chain(chain.0));
        params = params.preset(match self.preset {
            None | Some(PresetName::Transformers) => Preset::Transformers,
            Some(PresetName::Vllm) => Preset::Vllm,
            Some(PresetName::LlamaCpp) => Preset::LlamaCpp,
        });
        params = set(params, self.seed.map(|seed| seed.wrapping_add(index)), Params::seed);
        params = self.penalized(params);
        params = set(params, self.penalty_window, Params::penalty_window);
        params = set(params, self.penalty_decay, Params::penalty_decay);
        params = set(params, self.dry(), Params::dry);
        params = set(params, ids(&self.suppress_first), Params::suppress_first);
        params = set(params, self.thinking(), Params::thinking);
        params = set(params, self.repetition(), Params::repetition_detection);
        params = set(params, ids(&self.pause_after), Params::pause_after);
        params = set(params, self.json_schema.clone().or(self.regex.clone()), Params::grammar);
        params = set(params, ids(&self.allowed), Params::allowed);
        params = set(params, ids(&self.stop_tokens), Params::stop_tokens);
        params = set(params, self.no_repeat_ngram, Params::no_repeat_ngram);
        params = set(params, self.min_tokens, Params::min_tokens);
        params = set(params, self.max_tokens, Params::max_tokens);
        let mode = match self.logprobs_mode {
            Some(ModeName::Processed) => LogprobsMode::Processed,
            None | Some(ModeName::Raw) => LogprobsMode::Raw,
        };
        set(params, self.logprobs, |params, top| params.logprobs(top, mode))
            .penalize_prompt(self.penalize_prompt)
            .decay_presence(self.decay_presence)
            .stop_strings(&self.stop_string)
            .forced(self.forced.iter().copied())
            .strict(self.strict)
            .entropy(self.entropy)
            .skip_special_tokens(!self.show_special_tokens)
            .include_stop_str_in_output(self.include_stop_str_in_output)
            .logit_bias(self.logit_bias.iter().copied())
            .stop_sequences(runs(&self.stop_sequence))
            .bad_words(runs(&self.bad_word))
    }

    /// Lays the flags over a dialect's defaults, a model's config and a client's request.
    pub fn read_over(&self, layers: Layers, index: u64) -> tokdraw::Result<Reading> {
        let penalize = |params| self.penalized(params);
        read_overlaid(layers, &self.params(index), self.preset.is_some(), penalize)
    }

    fn penalized(&self, mut params: Params) -> Params {
        params = set(params, self.repetition_penalty, Params::repetition_penalty);
        params = set(params, self.frequency_penalty, Params::frequency_penalty);
        set(params, self.presence_penalty, Params::presence_penalty)
    }

    fn stages(&self) -> impl Iterator<Item = Stage> {
        let dynamic = self.dynamic_temperature_range.map(|range| Stage::DynamicTemperature {
            temperature: self.temperature.unwrap_or(1.0),
            range,
            exponent: self.dynamic_temperature_exponent.unwrap_or(1.0),
        });
        let stages = [
            dynamic.or(self.temperature.map(Stage::Temperature)),
            self.top_k.map(|k| Stage::TopK(k.clamp(0, u32::MAX.into()) as u32)),
            self.top_p.map(Stage::TopP),
            self.min_p.map(Stage::MinP),
            self.typical_p.map(Stage::TypicalP),
            self.top_n_sigma.map(Stage::TopNSigma),
            self.top_h.map(Stage::TopH),
            self.epsilon.map(Stage::Epsilon),
            self.eta.map(Stage::Eta),
            self.xtc_probability.map(|probability| Stage::Xtc {
                probability,
                threshold: self.xtc_threshold.unwrap_or(0.1),
            }),
            self.mirostat_tau.map(|tau| Stage::Mirostat {
                tau,
                eta: self.mirostat_eta.unwrap_or(0.1),
                mu: self.mirostat_mu,
            }),
        ];
        stages.into_iter().flatten()
    }

    fn thinking(&self) -> Option<Thinking> {
        let markers =
            Thinking::markers(self.thinking_start.clone()?.0, self.thinking_end.clone()?.0);
        let thinking = markers.other_ends(self.thinking_other_end.iter().map(|end| end.0.clone()));
        let thinking = thinking.closing(self.thinking_closing.clone().unwrap_or_default().0);
        Some(set(thinking, self.thinking_budget, Thinking::budget))
    }

    fn repetition(&self) -> Option<Repetition> {
        let sizes =
            self.repetition_min_pattern_size.unwrap_or(0)..=self.repetition_max_pattern_size?;
        Some(Repetition::new(sizes, self.repetition_min_count?))
    }

    fn dry(&self) -> Option<Dry> {
        let dry = set(Dry::new(self.dry_multiplier?), self.dry_base, Dry::base);
        let dry = set(set(dry, self.dry_allowed, Dry::allowed), self.dry_window, Dry::window);
        Some(
            dry.breaker_strings(&self.dry_breaker_string)
                .breakers(self.dry_breakers.clone().unwrap_or_default().0),
        )
    }
}
