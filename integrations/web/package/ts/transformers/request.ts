// From the options of `generate` to a request in the `transformers` dialect.

import type { Request } from "../settings.js";
import type { Fields } from "./internals.js";

/** What transformers.js reads in processors that run before the app's own. */
const PROCESSED: string[] = [
  ...["repetition_penalty", "no_repeat_ngram_size", "bad_words_ids", "forced_bos_token_id", "forced_eos_token_id"],
  ...["suppress_tokens", "begin_suppress_tokens"],
];
const DRAWN: string[] = [
  "do_sample",
  "temperature",
  "top_k",
  "top_p",
  "typical_p",
  "epsilon_cutoff",
  "eta_cutoff",
  "eos_token_id",
];

export const ADDED = [
  ...[
    "seed",
    "min_p",
    "top_h",
    "frequency_penalty",
    "presence_penalty",
    "penalty_decay",
    "logit_bias",
    "sequence_bias",
  ],
  ...[
    "stop",
    "stop_strings",
    "stop_token_ids",
    "include_stop_str_in_output",
    "allowed_token_ids",
    "repetition_detection",
  ],
  ...["dry_multiplier", "dry_base", "dry_allowed_length", "dry_penalty_last_n", "dry_sequence_breakers"],
  ...["xtc_probability", "xtc_threshold", "mirostat", "mirostat_tau", "mirostat_eta", "logprobs", "top_logprobs"],
  ...["thinking_token_budget", "reasoning_budget_tokens", "reasoning_budget_message"],
  ...["response_format", "structured_outputs", "guided_json", "guided_regex", "guided_choice", "params"],
] as const;

function pick(from: Fields, names: readonly string[]): Fields {
  return Object.fromEntries(names.filter((name) => from[name] != null).map((name) => [name, from[name]]));
}

/** If the stock processors have run already, it leaves out what they do. */
export function requestOf(config: Fields, options: Fields, promptLength: number, isProcessed: boolean): Request {
  const { max_length: longest, min_length: shortest, min_new_tokens: fewest } = config as Record<string, number | null>;
  return {
    ...pick(config, [...DRAWN, ...(isProcessed ? [] : PROCESSED), ...ADDED]),
    ...pick(options, ADDED),
    // The stock loop always makes one token.
    max_new_tokens: longest === null ? 2 ** 31 : Math.max(longest - promptLength, 1),
    min_new_tokens: Math.max(fewest ?? 0, (shortest ?? 0) - promptLength),
  };
}
