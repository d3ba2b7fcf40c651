import type { LeftField } from "./settings.js";

/** WebGPU's own type where the program has one, from TypeScript's library or from `@webgpu/types`. */
type WebGpu<Name extends string> = typeof globalThis extends Record<Name, { prototype: infer Type }> ? Type : object;
export type Device = WebGpu<"GPUDevice">;
export type DeviceBuffer = WebGpu<"GPUBuffer">;
export type Encoder = WebGpu<"GPUCommandEncoder">;

/** Token ids: an array, or a typed array such as a tokenizer's `BigInt64Array`. */
export type Ids = Iterable<number | bigint>;
export type Dtype = "f32" | "f16" | "bf16";

export interface Options {
  /** The number of tokens. Rows may be longer. */
  vocab: number;
  /** For stop strings, streams and grammars: a tokenizer of transformers.js, or a `tokenizer.json`, parsed or not. */
  tokenizer?: object | string;
  /** In its place, the bytes of each token. A string suits only a token that is whole characters. */
  tokenText?: readonly (string | Uint8Array)[];
  /** The tokens of `tokenText` that are special. */
  specialTokens?: Ids;
  /** The model's markers of a thought, such as `<think>` and `</think>`. */
  thinking?: { start: string; end: string };
  /** How the model writes a call, so that `tools` become a grammar. `{name}` in `lead` stands for the tool's. */
  toolFormat?: "hermes" | { begin: string; lead: string; end: string };
  /** Fields of a request that you serve yourself. Any other that tokdraw does not know is an error. */
  leave?: readonly string[];
  /** The WebAssembly or its URL, if a bundler has moved the module away from it. */
  wasm?: string | URL | BufferSource | WebAssembly.Module;
  /** A model's `generation_config.json`, parsed. It lies under each sequence's settings. */
  generationConfig?: object;
  /** Whose fields and defaults the settings have. Default: `openai`. */
  dialect?: "openai" | "llama.cpp" | "ollama" | "transformers";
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
  /** The GPU's cores, by which a small batch splits its rows. By default its maker decides. */
  multiprocessors?: number;
}

/** A handle, which only the sampler that made it knows. */
export interface Sequence {
  readonly id: number;
  readonly promptLength: number;
  /** The fields of its first settings that are the caller's to serve, such as `n`. */
  readonly left: readonly string[];
  /** The same with their values and reasons. */
  readonly leftFields: readonly LeftField[];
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
  buffer: DeviceBuffer;
  /** Bytes before the first row. */
  offset?: number;
  /** Receives the last token of each draw, as a u32. */
  tokens?: DeviceBuffer;
  masks?: DeviceBuffer;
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

/** A tensor with more said about it. */
export interface TensorRows {
  tensor: Tensor;
  /** The row that each of the step's rows reads, with all axes but the last as one. Default: each last position. */
  rows?: Ids;
  tokens?: DeviceBuffer;
  masks?: DeviceBuffer;
}

/** Token ids, or a tensor of one row of them in host memory. */
export type Prompt = Ids | { readonly dims: readonly number[]; readonly data: unknown };

/** What `warmUp` needs to know of logits that do not exist yet. */
export type LogitsType = Dtype | { dtype?: Dtype; stride?: number; offset?: number };

export interface Candidate {
  token: number;
  logprob: number;
}

export interface Outcome {
  /** The tokens that joined the sequence: one, none, or more with drafts. */
  tokens: number[];
  status: "running" | "stop" | "length" | "all_masked" | "non_finite" | "history_full" | "repetition" | "paused";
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
  /** And the index of that string. */
  matched: number | null;
  /** For each token, if thoughts have markers: whether it is part of one. */
  inThought: boolean[];
  /** For each token, if the parameters ask: the entropy in nats that it was drawn from. */
  entropies: number[];
  /** The last bytes of the text that could still begin a stop string. */
  held: number;
}

/** A log-probability as OpenAI's chat API gives it. */
export interface TokenLogprob {
  token: string;
  logprob: number;
  bytes: number[];
}

/** What a client can be sent now. */
export interface Piece {
  answer: string;
  /** Without its markers. */
  thought: string;
  /** The stop string that ended the sequence. */
  stop: string | null;
  logprobs: (TokenLogprob & { top_logprobs: TokenLogprob[] })[];
}

export interface Pending<T> {
  /** Call it once the encoder is submitted. It also settles all earlier steps. */
  read(): Promise<T>;
}
