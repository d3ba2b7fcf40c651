//! Fields that no reader takes: when they do nothing, and which of them are sampling features.

use crate::params::field::{Field, is_empty};

pub(super) enum Verdict {
    /// It does nothing, or carries the prompt.
    Idle,
    /// A sampling feature that is on, and that we lack.
    Lacking,
    Other,
}

#[rustfmt::skip]
const TRANSPORT: &[&str] = &[
    "model", "messages", "prompt", "input", "instructions", "system", "suffix", "images", "image_data",
    "input_ids", "stream", "stream_options", "user", "metadata", "store", "service_tier", "priority",
    "request_id", "rid", "prompt_cache_key", "safety_identifier", "keep_alive", "cache_prompt",
];

/// These only tune a feature that another field turns on.
#[rustfmt::skip]
const TUNING: &[&str] = &[
    "length_penalty", "early_stopping", "diversity_penalty", "smoothing_curve", "adaptive_decay",
    "negative_prompt", "max_initial_timestamp_index",
];

/// Features that we lack, which are off at zero or when empty.
#[rustfmt::skip]
const LACKING_UNLESS_EMPTY: &[&str] = &[
    "use_beam_search", "penalty_alpha", "top_a", "skew", "smoothing_factor", "dola_layers", "constraints",
    "force_words_ids", "encoder_no_repeat_ngram_size", "exponential_decay_length_penalty",
    "watermarking_config", "token_healing", "return_timestamps", "logits_processors",
    "custom_logit_processor",
];

/// Other fields that do nothing at zero or when empty.
#[rustfmt::skip]
const IDLE_WHEN_EMPTY: &[&str] = &[
    "grammar", "format", "json_schema", "regex", "ebnf", "bad_words", "banned_strings", "tools", "echo",
    "custom_token_bans", "ban_eos_token", "stopping_strings", "logprob_token_ids", "remove_invalid_values",
    "dry_multiplier", "xtc_probability", "dynatemp_range", "nsigma", "top_n_sigma", "n_probs",
    "mirostat", "mirostat_mode", "epsilon_cutoff", "eta_cutoff", "no_repeat_ngram_size",
];

pub(super) fn judge(field: Field) -> Verdict {
    let Field { name, value } = field;
    let number = value.as_f64().unwrap_or(f64::NAN);
    let lacking_unless = |is_off: bool| if is_off { Verdict::Idle } else { Verdict::Lacking };
    let other_unless = |is_idle: bool| if is_idle { Verdict::Idle } else { Verdict::Other };
    match name {
        "num_beams" | "num_beam_groups" | "min_keep" => lacking_unless(number <= 1.0),
        "guidance_scale" | "encoder_repetition_penalty" => lacking_unless(number == 1.0),
        "tfs" | "tfs_z" => lacking_unless(number >= 1.0),
        "adaptive_target" => lacking_unless(number < 0.0),
        "n" | "n_cmpl" | "best_of" | "num_return_sequences" | "typical" => {
            other_unless(number == 1.0)
        }
        "rep_pen" | "repeat_penalty" | "repetition_penalty" => other_unless(number == 1.0),
        "response_format" => other_unless(value["type"] == "text"),
        "text" => other_unless(value.is_string() || value["format"]["type"] == "text"),
        "tool_choice" => other_unless(value == "auto" || value == "none"),
        _ if LACKING_UNLESS_EMPTY.contains(&name) => lacking_unless(is_empty(value)),
        _ if IDLE_WHEN_EMPTY.contains(&name) => other_unless(is_empty(value)),
        _ => other_unless(TRANSPORT.contains(&name) || TUNING.contains(&name)),
    }
}
