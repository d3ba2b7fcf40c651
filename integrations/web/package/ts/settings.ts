// What a sequence asks for. No type here has an index signature, so an `interface` fits and a misspelt name does not.

type Maybe<Fields> = { [Name in keyof Fields]?: Fields[Name] | null };

/** These have a shape of their own in each dialect, or carry what is not about sampling. */
type OtherName =
  | ("model" | "messages" | "prompt" | "input" | "instructions" | "system" | "stream" | "stream_options" | "user")
  | ("metadata" | "store" | "service_tier" | "n" | "echo" | "suffix" | "reasoning" | "reasoning_effort" | "keep_alive")
  | ("tools" | "tool_choice" | "parallel_tool_calls" | "response_format" | "text" | "format" | "json_schema" | "regex")
  | ("structured_outputs" | "guided_json" | "guided_regex" | "guided_choice" | "grammar" | "options" | "samplers")
  | ("sampling_params" | "repetition_detection" | "eos_token_id" | "bad_words_ids" | "sequence_bias" | "cache_prompt")
  | ("suppress_tokens" | "begin_suppress_tokens" | "forced_decoder_ids" | "forced_eos_token_id" | "stop_strings")
  | ("dry_sequence_breakers" | `reasoning_budget_${"start_tag" | "end_tag" | "end_tags" | "message"}`);

type NumberName =
  | (
      | "temperature"
      | "top_p"
      | "top_k"
      | "min_p"
      | "typical_p"
      | "top_h"
      | "top_n_sigma"
      | "epsilon_cutoff"
      | "eta_cutoff"
    )
  | (
      | "frequency_penalty"
      | "presence_penalty"
      | "repetition_penalty"
      | "repeat_penalty"
      | "repeat_last_n"
      | "penalty_decay"
    )
  | ("min_tokens" | "max_tokens" | "max_completion_tokens" | "max_output_tokens" | "min_new_tokens" | "max_new_tokens")
  | (
      | "min_length"
      | "max_length"
      | "n_predict"
      | "n_probs"
      | "top_logprobs"
      | "no_repeat_ngram_size"
      | "forced_bos_token_id"
    )
  | `dry_${"multiplier" | "base" | "allowed_length" | "penalty_last_n"}`
  | (`xtc_${"probability" | "threshold"}` | `dynatemp_${"range" | "exponent"}` | `mirostat${"" | "_tau" | "_eta"}`)
  | ("thinking_token_budget" | "reasoning_budget_tokens");

type FlagName =
  "do_sample" | "ignore_eos" | "skip_special_tokens" | "include_stop_str_in_output" | "post_sampling_probs";

/** The body of a request, as a client sends it. What is known but is not about sampling ends up in `Sequence.left`. */
export type Request = Maybe<
  Record<NumberName, number> &
    Record<FlagName, boolean> &
    Record<OtherName, unknown> & {
      logit_bias: object;
      seed: number | bigint;
      stop: string | readonly string[];
      stop_token_ids: readonly number[];
      allowed_token_ids: readonly number[];
      logprobs: boolean | number;
      /** The sampling fields of a tokdraw request file, over all others. */
      params: object;
    }
>;

export type Settings = Request;

/** A field that is the caller's to serve. */
export interface LeftField {
  name: string;
  /** Such as `request.options.num_ctx`. */
  path: string;
  value: unknown;
  why: "unknown" | "not_served" | "needs_tokenizer" | "needs_config" | "needs_markers" | "asked";
  /** The same as a sentence. */
  message: string;
}
