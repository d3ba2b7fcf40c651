//! Fields that no reader takes: when they do nothing, and which of them are sampling features.

use super::Left;
use super::extras::is_extra;
use crate::params::field::{Field, is_empty};

pub(super) enum Verdict {
    /// It does nothing, or carries the prompt.
    Idle,
    /// A sampling feature that is on, and that we lack.
    Lacking,
    Left(Left),
}

#[rustfmt::skip]
const TRANSPORT: &[&str] = &[
    "model", "messages", "prompt", "input", "instructions", "system", "suffix", "images", "image_data",
    "input_ids", "stream", "stream_options", "user", "metadata", "store", "service_tier", "priority",
    "request_id", "rid", "prompt_cache_key", "safety_identifier", "keep_alive", "cache_prompt",
    "prompt_cache_retention", "conversation",
];

/// These describe a model, or how transformers runs it, and steer no draw.
#[rustfmt::skip]
const DESCRIPTIVE: &[&str] = &[
    "transformers_version", "_from_model_config", "_commit_hash", "_name_or_path", "model_type", "chat_format",
    "use_cache", "cache_implementation", "cache_config", "max_cache_len", "compile_config", "disable_compile",
    "prefill_chunk_size", "low_memory", "attn_implementation", "trust_remote_code", "renormalize_logits",
    "alignment_heads", "is_multilingual", "lang_to_id", "task_to_id", "codebook_size", "sample_rate",
    "coarse_acoustics_config", "fine_acoustics_config", "semantic_config", "max_window_size",
];

/// Known fields that no sampler serves, or that only another dialect reads.
#[rustfmt::skip]
const NOT_SERVED: &[&str] = &[
    "max_time", "parallel_tool_calls", "reasoning_effort", "reasoning", "reasoning_format", "think", "raw",
    "modalities", "audio", "prediction", "verbosity", "web_search_options", "functions", "function_call",
    "chat_template_kwargs", "prompt_logprobs", "truncate_prompt_tokens", "spaces_between_special_tokens",
    "num_ctx", "num_keep", "num_batch", "num_gpu", "num_thread", "template", "language", "task",
    "structured_outputs", "structural_tag", "guided_json", "guided_regex", "guided_choice", "guided_grammar",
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
    "custom_logit_processor", "sequence_bias", "watermark", "watermarking",
    // Those of diffusion models.
    "max_denoising_steps", "denoising_steps", "diffusion_steps", "t_min", "t_max", "canvas_length", "remasking",
];

/// Other fields that do nothing at zero or when empty.
#[rustfmt::skip]
const IDLE_WHEN_EMPTY: &[&str] = &[
    "grammar", "format", "regex", "ebnf", "bad_words", "banned_strings", "tools", "echo",
    "custom_token_bans", "ban_eos_token", "stopping_strings", "logprob_token_ids", "remove_invalid_values",
    "dry_multiplier", "xtc_probability", "dynatemp_range", "nsigma", "top_n_sigma", "n_probs",
    "mirostat", "mirostat_mode", "epsilon_cutoff", "eta_cutoff", "no_repeat_ngram_size", "output_attentions",
    "output_hidden_states", "output_scores", "output_logits", "return_dict_in_generate", "is_assistant",
];

pub(super) fn judge(field: Field) -> Verdict {
    let Field { name, value } = field;
    let number = value.as_f64().unwrap_or(f64::NAN);
    let lacking_unless = |is_off: bool| if is_off { Verdict::Idle } else { Verdict::Lacking };
    let other_unless =
        |is_idle: bool| if is_idle { Verdict::Idle } else { Verdict::Left(Left::NotServed) };
    match name {
        "num_beams" | "beam_width" | "num_beam_groups" | "min_keep" => {
            lacking_unless(number <= 1.0)
        }
        "guidance_scale" | "encoder_repetition_penalty" => lacking_unless(number == 1.0),
        "tfs" | "tfs_z" => lacking_unless(number >= 1.0),
        "adaptive_target" => lacking_unless(number < 0.0),
        "n" | "n_cmpl" | "best_of" | "num_return_sequences" | "typical" => {
            other_unless(number == 1.0)
        }
        "rep_pen" | "repeat_penalty" | "repetition_penalty" => other_unless(number == 1.0),
        "response_format" => other_unless(value["type"] == "text"),
        "text" => other_unless(value.is_string() || value["format"]["type"] == "text"),
        "tool_choice" => other_unless(value == "auto"),
        // An empty schema allows any JSON, and nothing else.
        "json_schema" => other_unless(value == ""),
        _ if LACKING_UNLESS_EMPTY.contains(&name) => lacking_unless(is_empty(value)),
        _ if IDLE_WHEN_EMPTY.contains(&name) => other_unless(is_empty(value)),
        _ if [TRANSPORT, TUNING, DESCRIPTIVE].iter().any(|names| names.contains(&name)) => {
            Verdict::Idle
        }
        _ if name.ends_with("_token_id") && !name.contains("eos") && !name.contains("stop") => {
            Verdict::Idle
        }
        _ if NOT_SERVED.contains(&name) || is_extra(name) => other_unless(false),
        _ => Verdict::Left(Left::Unknown),
    }
}
