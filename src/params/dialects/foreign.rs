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

/// Whether a request's field is known to have no bearing on which token is picked.
#[rustfmt::skip]
pub(super) fn is_beside_sampling(name: &str) -> bool {
    [
        "tools", "parallel_tool_calls", "functions", "modalities", "audio", "reasoning_effort", "reasoning",
        "include_reasoning", "verbosity", "prediction", "echo", "skip_special_tokens", "include",
        "spaces_between_special_tokens", "include_stop_str_in_output", "add_generation_prompt",
        "add_special_tokens", "continue_final_message", "chat_template", "chat_template_kwargs",
        "previous_response_id", "truncation", "truncate_prompt_tokens", "background", "cache_salt",
    ]
    .contains(&name)
}

/// Whether a config's field is known to be about the model, its cache or its outputs.
pub(super) fn describes_the_model(name: &str) -> bool {
    #[rustfmt::skip]
    let known = [
        "transformers_version", "return_dict_in_generate", "renormalize_logits", "chat_format",
        "attn_implementation", "trust_remote_code", "alignment_heads", "is_multilingual", "model_type",
        "codebook_size", "sample_rate", "disable_compile", "low_memory", "prefill_chunk_size",
        "max_window_size", "language", "task",
    ];
    known.contains(&name)
        || ["_", "output_"].iter().any(|start| name.starts_with(start))
        || ["_id", "_config"].iter().any(|end| name.ends_with(end))
        || ["cache", "assistant"].iter().any(|part| name.contains(part))
}
