/// <reference types="@webgpu/types" preserve="true" />

/** Token ids: an array, or a typed array such as a tokenizer's `BigInt64Array`. */
export type Ids = Iterable<number | bigint>;
export type Dtype = "f32" | "f16" | "bf16";

export interface Options {
  /** The number of tokens. Rows may be longer. */
  vocab: number;
  /** The text of each token, for `stop` strings. */
  tokenText?: readonly (string | Uint8Array)[];
  /** A model's `generation_config.json`, parsed. It lies under each sequence's settings. */
  generationConfig?: object;
  /** Whose fields and defaults the settings have. Default: `openai`. */
  dialect?: "openai" | "llama.cpp" | "ollama";
  maxSequences?: number;
  /** The most rows in a step, drafts included. */
  maxRows?: number;
  /** The most tokens in one sequence, its prompt included. */
  maxHistory?: number;
  /** The most tokens in all sequences together. */
  historyPool?: number;
  /** Words for the sequences' biases, stops and other lists. */
  listPool?: number;
  /** The most tokens that a step's log-probabilities list. */
  maxReported?: number;
  /** The most stages in one request's chain. */
  maxStages?: number;
  /** The most tokens that one request's log-probabilities list. */
  maxLogprobs?: number;
  /** The most steps that may be unread. */
  maxInFlight?: number;
}

/** The body of a request, as a client sends it. What is not about sampling ends up in `Sequence.left`. */
export interface Request {
  temperature?: number | null;
  top_p?: number | null;
  top_k?: number | null;
  min_p?: number | null;
  frequency_penalty?: number | null;
  presence_penalty?: number | null;
  repetition_penalty?: number | null;
  logit_bias?: Record<number, number> | null;
  seed?: number | bigint | null;
  stop?: string | readonly string[] | null;
  stop_token_ids?: readonly number[] | null;
  min_tokens?: number | null;
  max_tokens?: number | null;
  logprobs?: boolean | number | null;
  top_logprobs?: number | null;
  [field: string]: unknown;
}

/** A request, or under `params` alone the sampling fields of a tokdraw request file. */
export type Settings = Request | { params: Record<string, unknown> };

/** A handle, which only the sampler that made it knows. */
export interface Sequence {
  readonly id: number;
  readonly promptLength: number;
  /** The fields of its first settings that are the caller's to serve, such as `n`. */
  readonly left: readonly string[];
}

/** What a step asks of one sequence. It takes a row, and one more for each draft. */
export interface Draw {
  sequence: Sequence;
  /** Only these tokens may be drawn. */
  allowed?: Ids;
  /** Bit `t % 32` of word `t / 32` is set when token `t` may be drawn. */
  mask?: Uint32Array | Int32Array;
  /** The same, from this row of the step's `masks` buffer. */
  maskRow?: number;
  /** Tokens to verify. -1 is padding. */
  drafts?: Ids;
  /** Makes the drafts a tree: each one's parent, or -1. */
  parents?: Ids;
  /** Reports these tokens' raw log-probabilities. */
  scores?: Ids;
}

interface Layout {
  /** Default: `f32`. */
  dtype?: Dtype;
  /** Logits from the start of one row to the next. Default: the vocabulary. */
  stride?: number;
  /** The row that each of the step's rows reads. Default: 0, 1, 2 and so on. */
  rows?: Ids;
}

/** Every buffer needs the `STORAGE` usage. */
export interface DeviceLogits extends Layout {
  buffer: GPUBuffer;
  /** Bytes before the first row. */
  offset?: number;
  /** Receives the last token of each draw, as a u32. */
  tokens?: GPUBuffer;
  masks?: GPUBuffer;
}

export interface HostLogits extends Layout {
  /** A `Float32Array`, or the bits of halves in any array of 16-bit elements. */
  data: ArrayBufferView;
}

/** A tensor of ONNX Runtime Web or transformers.js. Of `[batch, time, vocab]`, the last position is read. */
export interface Tensor {
  readonly dims: readonly number[];
  readonly type: string;
  readonly location: string;
}

export interface Candidate {
  token: number;
  logprob: number;
}

export interface Outcome {
  /** The tokens that joined the sequence: one, none, or more with drafts. */
  tokens: number[];
  status: "running" | "stop" | "length" | "all_masked" | "non_finite" | "history_full";
  /** The number of tokens generated so far. */
  position: number;
  /** Whether the step read NaN or +Infinity. */
  nonFinite: boolean;
  /** One for each token, if the settings ask. Ranks count from 1. */
  logprobs: { logprob: number; rank: number; top: Candidate[] }[];
  scores: { logprob: number; rank: number | null }[];
  /** The drafts that were accepted, by their index. */
  path: number[];
  /** When a stop string ends the sequence: the UTF-8 bytes to cut from the end of its text. */
  trim: number | null;
  /** The last bytes of the text that could still begin a stop string. */
  held: number;
}

export interface Pending<T> {
  /** Call it once the encoder is submitted. It also settles all earlier steps. */
  read(): Promise<T>;
}
