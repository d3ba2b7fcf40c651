//! Reading parameters back. The builders have the plain names.

use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;

use super::{Dry, LogprobsMode, Params, Repetition, Thinking};
use crate::stages::Stage;

macro_rules! getters {
    ($owner:ty, $it:ident: $($(#[$doc:meta])* $name:ident: $type:ty = $value:expr;)*) => {
        impl $owner {
            $(
                $(#[$doc])*
                pub fn $name(&self) -> $type {
                    let $it = self;
                    $value
                }
            )*
        }
    };
}

/// The value of the first stage of a kind.
macro_rules! first {
    ($params:ident, $kind:ident) => {
        $params.stages().into_iter().find_map(|stage| match stage {
            Stage::$kind(value) => Some(value),
            _ => None,
        })
    };
}

getters! { Params, it:
    /// The value of the first temperature stage, if there is one.
    get_temperature: Option<f32> = first!(it, Temperature);
    /// The k of the first top-k stage, if there is one.
    get_top_k: Option<u32> = first!(it, TopK);
    /// The share of the first top-p stage, if there is one.
    get_top_p: Option<f32> = first!(it, TopP);
    /// The share of the first min-p stage, if there is one.
    get_min_p: Option<f32> = first!(it, MinP);
    /// The seed, or `None` if a sampler is to make a fresh one.
    get_seed: Option<u64> = it.seed;
    /// The repetition penalty, which is 1 when off.
    get_repetition_penalty: f32 = it.settings.penalties().repetition;
    /// The frequency penalty, which is 0 when off.
    get_frequency_penalty: f32 = it.settings.penalties().frequency;
    /// The presence penalty, which is 0 when off.
    get_presence_penalty: f32 = it.settings.penalties().presence;
    /// How many of the last tokens the penalties see, or `None` for all.
    get_penalty_window: Option<u32> = it.settings.penalty_window;
    /// Whether the frequency and presence penalties count the prompt.
    get_penalize_prompt: bool = it.settings.penalize_prompt;
    /// The factor by which an occurrence fades with each token, if it does.
    get_penalty_decay: Option<f32> = it.settings.penalty_decay;
    /// Whether the presence penalty fades too.
    get_decay_presence: bool = it.settings.decay_presence;
    /// Whether a NaN or +inf logit ends the sequence.
    get_strict: bool = it.settings.strict;
    /// The biases, by token.
    get_logit_bias: &BTreeMap<u32, f32> = &it.settings.bias;
    /// DRY's parameters, if it is on.
    get_dry: Option<&Dry> = it.settings.dry.as_ref();
    /// The only tokens that may be drawn, sorted, or `None` for all.
    get_allowed: Option<&[u32]> = it.settings.allowed.as_deref();
    /// The tokens that end the sequence, sorted.
    get_stop_tokens: &[u32] = &it.settings.stop_tokens;
    /// The runs of tokens that end the sequence.
    get_stop_sequences: &[Vec<u32>] = &it.settings.stop_sequences;
    /// The strings that end the sequence.
    get_stop_strings: &[String] = &it.settings.stop_strings;
    /// Whether special tokens have no text.
    get_skip_special_tokens: bool = !it.settings.shows_special_tokens;
    /// Whether a stream of text ends after the stop string.
    get_include_stop_str_in_output: bool = it.settings.includes_stop_string;
    /// The loops that end the sequence, if any do.
    get_repetition_detection: Option<Repetition> = Some(it.settings.repetition).filter(|it| it.max_pattern_size > 0);
    /// The tokens that pause the sequence, sorted.
    get_pause_after: &[u32] = &it.settings.pause_tokens;
    /// Whether entropies are reported.
    get_entropy: bool = it.settings.reports_entropy;
    /// The markers of thoughts and their budget, if it has them.
    get_thinking: Option<&Thinking> = it.settings.thinking.as_ref();
    /// The forced tokens, by position.
    get_forced: &BTreeMap<u32, u32> = &it.settings.forced;
    /// The tokens that are masked at the first position, sorted.
    get_suppress_first: &[u32] = &it.settings.suppress_first;
    /// That position.
    get_suppress_first_at: u32 = it.settings.suppress_first_at;
    /// The runs of tokens that are never completed.
    get_bad_words: &[Vec<u32>] = &it.settings.bad_words;
    /// The length of the n-grams that may not repeat, which is 0 when off.
    get_no_repeat_ngram: u32 = it.settings.no_repeat_ngram;
    /// The tokens to generate before a stop counts.
    get_min_tokens: u32 = it.settings.min_tokens;
    /// The tokens after which the sequence ends, or `None` for no limit.
    get_max_tokens: Option<u32> = it.settings.max_tokens;
    /// How many top tokens are reported, and of which distribution, if any is.
    get_logprobs: Option<(u32, LogprobsMode)> = it.settings.logprobs;
    /// The language of the answer.
    get_grammar: Option<&super::Grammar> = it.settings.grammar.as_ref();
}

getters! { Dry, it:
    /// The penalty for extending a repeat of the allowed length.
    get_multiplier: f32 = it.multiplier;
    /// The growth of the penalty with each further token.
    get_base: f32 = it.base;
    /// The shortest repeat whose extension is penalised.
    get_allowed: u32 = it.allowed;
    /// How many of the last tokens it sees, or `None` for all.
    get_window: Option<u32> = it.window;
    /// The tokens that no repeat crosses, sorted.
    get_breakers: &[u32] = &it.breakers;
    /// The strings whose tokens are breakers too.
    get_breaker_strings: &[String] = &it.breaker_strings;
}

getters! { Thinking, it:
    /// The tokens that open a thought.
    get_start: &[u32] = &it.start;
    /// The tokens that close a thought.
    get_end: &[u32] = &it.end;
    /// The tokens that a thought may have before its end is forced: `u32::MAX` without a budget.
    get_budget: u32 = it.budget.unwrap_or(u32::MAX);
    /// The runs of tokens that also close a thought.
    get_other_ends: &[Vec<u32>] = &it.other_ends;
    /// The tokens that are forced before the end.
    get_closing: &[u32] = &it.closing;
}
