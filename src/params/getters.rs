//! Reading parameters back. The builders have the plain names.

use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;

use super::{Dry, LogprobsMode, Params, Thinking};
use crate::stages::Stage;

macro_rules! getters {
    ($owner:ty, $it:ident: $($name:ident: $type:ty = $value:expr;)*) => {
        impl $owner {
            $(
                /// The setting of this name.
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
    get_temperature: Option<f32> = first!(it, Temperature);
    get_top_k: Option<u32> = first!(it, TopK);
    get_top_p: Option<f32> = first!(it, TopP);
    get_min_p: Option<f32> = first!(it, MinP);
    get_seed: Option<u64> = it.seed;
    get_repetition_penalty: f32 = it.settings.penalties().repetition;
    get_frequency_penalty: f32 = it.settings.penalties().frequency;
    get_presence_penalty: f32 = it.settings.penalties().presence;
    get_penalty_window: Option<u32> = it.settings.penalty_window;
    get_penalize_prompt: bool = it.settings.penalize_prompt;
    get_penalty_decay: Option<f32> = it.settings.penalty_decay;
    get_decay_presence: bool = it.settings.decay_presence;
    get_strict: bool = it.settings.strict;
    get_logit_bias: &BTreeMap<u32, f32> = &it.settings.bias;
    get_dry: Option<&Dry> = it.settings.dry.as_ref();
    get_allowed: Option<&[u32]> = it.settings.allowed.as_deref();
    get_stop_tokens: &[u32] = &it.settings.stop_tokens;
    get_stop_sequences: &[Vec<u32>] = &it.settings.stop_sequences;
    get_stop_strings: &[String] = &it.settings.stop_strings;
    get_thinking: Option<&Thinking> = it.settings.thinking.as_ref();
    get_forced: &BTreeMap<u32, u32> = &it.settings.forced;
    get_suppress_first: &[u32] = &it.settings.suppress_first;
    get_bad_words: &[Vec<u32>] = &it.settings.bad_words;
    get_no_repeat_ngram: u32 = it.settings.no_repeat_ngram;
    get_min_tokens: u32 = it.settings.min_tokens;
    get_max_tokens: Option<u32> = it.settings.max_tokens;
    get_logprobs: Option<(u32, LogprobsMode)> = it.settings.logprobs;
}

getters! { Dry, it:
    get_multiplier: f32 = it.multiplier;
    get_base: f32 = it.base;
    get_allowed: u32 = it.allowed;
    get_window: Option<u32> = it.window;
    get_breakers: &[u32] = &it.breakers;
    get_breaker_strings: &[String] = &it.breaker_strings;
}

getters! { Thinking, it:
    get_start: &[u32] = &it.start;
    get_end: &[u32] = &it.end;
    get_budget: u32 = it.budget;
}
