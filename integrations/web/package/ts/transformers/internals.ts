// The parts of transformers.js and of ONNX Runtime Web that `attach` leans on. Most are private.

import { env, type Tensor } from "@huggingface/transformers";
import { TokdrawError } from "../error.js";

export type Fields = Record<string, unknown>;
/** The ids of each row so far. The stock loop adds to these very arrays, and returns them. */
export type Rows = bigint[][];
export type Processor = ((ids: Rows, logits: Tensor) => Tensor) & Fields;
export type Criteria = (ids: Rows) => boolean[];

export type Cache = Fields & { dispose(): Promise<void> };

export interface Streamer {
  put(ids: Rows): void;
  end(): void;
}

export interface OrtTensor {
  dims: number[];
  data: ArrayLike<number | bigint>;
  constructor: { fromGpuBuffer(buffer: GPUBuffer, options: Fields): OrtTensor };
}

export interface Session {
  config: { device: string };
  outputNames: string[];
  outputMetadata: { name: string; type: string; shape: (number | string)[] }[];
  run(feeds: Record<string, OrtTensor>): Promise<Fields>;
  handler: { run(feeds: Record<string, OrtTensor>, fetches: Fields, options: Fields): Promise<Fields> };
}

export interface Model {
  config: Fields & { text_config?: Fields; decoder?: Fields };
  sessions: Record<string, Session>;
  generate(options: Fields): Promise<unknown>;
  forward(inputs: Fields): Promise<Fields & { logits: Tensor }>;
  prepare_inputs_for_generation(ids: Rows, ...rest: unknown[]): Fields;
  _get_logits_processor(config: Fields, length: number, own: Iterable<Processor> | null): Processor;
  _get_stopping_criteria(config: Fields, own: unknown): Criteria;
}

export interface Tokenizer {
  _tokenizerJSON: { added_tokens?: { content: string }[] };
  pad_token_id?: number;
}

const METHODS: string[] = [
  "generate",
  "forward",
  "prepare_inputs_for_generation",
  "_get_logits_processor",
  "_get_stopping_criteria",
];

export function checkVersion(model: Model): void {
  const [major, minor] = env.version.split(".").map(Number);
  if (major !== 4 || minor < 3) {
    throw new TokdrawError(
      "Unsupported",
      `attach needs transformers.js from 4.3 to before 5, but this is ${env.version}`,
    );
  }
  const missing = METHODS.find((name) => typeof (model as unknown as Fields)?.[name] !== "function");
  if (missing) {
    throw new TokdrawError(
      "Unsupported",
      `attach needs a pipeline or a model of transformers.js, but this has no ${missing}`,
    );
  }
}

/** The session that makes the logits. */
export interface Decoder {
  name: string;
  session: Session;
  type: string;
  /** The positions that it gives logits for, if it fixes those. */
  positions?: number;
  vocab: number;
}

export function decoderOf({ sessions, config }: Model): Decoder {
  for (const [name, session] of Object.entries(sessions)) {
    const logits = session.outputMetadata?.find((output) => output.name === "logits");
    const [, positions, width] = logits?.shape.map((size) => (typeof size === "number" ? size : undefined)) ?? [];
    const vocab = width ?? ((config.text_config ?? config.decoder ?? config).vocab_size as number | undefined);
    if (logits?.shape.length === 3 && vocab) return { name, session, type: logits.type, positions, vocab };
  }
  throw new TokdrawError("Unsupported", "attach needs a model that makes logits of [batch, time, vocab]");
}
