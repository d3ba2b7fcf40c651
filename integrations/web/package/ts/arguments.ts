// Checks what JavaScript would otherwise coerce in silence on its way into WebAssembly.

import { TokdrawError, translated } from "./error.js";
import type { LeftField, Request, Settings } from "./settings.js";
import type {
  DeviceLogits,
  Draw,
  HostLogits,
  Ids,
  LogitsType,
  Options,
  Outcome,
  Prompt,
  Sequence,
  Tensor,
  TensorRows,
} from "./types.js";

type Check = (name: string, value: never) => unknown;
export type Fields = Record<string, unknown>;

const LARGEST_WORD: number = 2 ** 32 - 1;

function refuse(name: string, expected: string): never {
  throw new TokdrawError("Invalid", `${name}: must be ${expected}`);
}

export function whole(name: string, value: number | bigint, least: number = 0, most: number = LARGEST_WORD): number {
  const isWhole = typeof value === "bigint" || Number.isInteger(value);
  return isWhole && value >= least && value <= most ? Number(value) : refuse(name, `whole, from ${least} to ${most}`);
}

function list<T>(name: string, values: Iterable<T>): T[] {
  return typeof values === "object" && values?.[Symbol.iterator] ? [...values] : refuse(name, "a list");
}

/** A negative id is the word that its 32 bits spell, as placeholders and padding are. */
export function ids(name: string, values: Ids): Uint32Array {
  return Uint32Array.from(list(name, values), (value) => whole(name, value, -(2 ** 31)));
}

export function prompt(given: Prompt): Uint32Array {
  if (typeof given !== "object" || !given || !("dims" in given)) return ids("prompt", given);
  const isOneRow = given.dims.slice(0, -1).every((size) => size === 1);
  return isOneRow ? ids("prompt", given.data as Ids) : refuse("prompt", "one row of a tensor, and not a batch");
}

export function seeds(values: Ids): BigUint64Array {
  const checked = (seed: number | bigint): bigint => {
    whole("seeds", seed, 0, 2 ** 64);
    return seed < 2n ** 64n ? BigInt(seed) : refuse("seeds", "below 2^64");
  };
  return BigUint64Array.from(list("seeds", values), checked);
}

export function idOf(sequence: Sequence): number {
  return Number.isInteger(sequence?.id) ? sequence.id : refuse("sequence", "one that add, fork or restore gave");
}

function object(name: string, value: unknown): Fields {
  return typeof value === "object" && value && !Array.isArray(value) ? (value as Fields) : refuse(name, "an object");
}

function checked(name: string, given: unknown, checks: Record<string, Check>): Fields {
  const fields = Object.entries(object(name, given)).filter(([, value]) => value !== undefined && value !== null);
  const check = (field: string): Check =>
    Object.hasOwn(checks, field) ? checks[field] : refuse(field, `one of ${Object.keys(checks).join(", ")}`);
  return Object.fromEntries(fields.map(([field, value]) => [field, check(field)(field, value as never)]));
}

/** `JSON.stringify` would drop what is not finite, empty a typed array and refuse a bigint. */
function json(name: string, value: unknown): string {
  const mark = `bigint${Math.random()}`;
  const replace = (_: string, item: unknown): unknown => {
    // A large seed is the number that it is, and not the shortest digits that round to it.
    const isLarge = typeof item === "number" && item > Number.MAX_SAFE_INTEGER && item < 2 ** 64;
    if (typeof item === "bigint" || isLarge) return `${mark}${BigInt(item)}`;
    if (typeof item === "number" && !Number.isFinite(item)) return `${item}`;
    if (item instanceof Map) return Object.fromEntries(item);
    return ArrayBuffer.isView(item) || item instanceof Set ? Array.from(item as Iterable<unknown>) : item;
  };
  return JSON.stringify(object(name, value), replace).replace(new RegExp(`"${mark}(-?\\d+)"`, "g"), "$1");
}

export function settings(given: Settings, { generationConfig: config, dialect }: Options): Fields {
  const generationConfig = config ? json("generationConfig", config) : undefined;
  const { params: own, ...request } = object("settings", given) as Request;
  const params = own == null ? undefined : json("params", own);
  if (params && !Object.keys(request).length) return { generationConfig, params };
  return {
    generationConfig,
    params,
    request: json("settings", dialect === "transformers" ? request : withoutDoSample(request, config, dialect)),
  };
}

/** Servers have no `do_sample`, but in JavaScript most models and habits come from transformers.js. */
function withoutDoSample(
  { do_sample: own, ...request }: Request,
  config: Request | undefined,
  dialect?: string,
): Request {
  if (typeof (own ?? true) !== "boolean") refuse("do_sample", "true or false");
  const inherited = dialect || request.temperature != null ? null : config?.do_sample;
  if ((own ?? inherited) !== false) return request;
  return {
    ...request,
    ...(dialect === "ollama" ? { options: { ...(request.options as object), temperature: 0 } } : { temperature: 0 }),
  };
}

/** From five texts for each. */
export function leftFields(texts: string[]): LeftField[] {
  return Array.from({ length: texts.length / 5 }, (_, index) => {
    const [name, path, value, why, message] = texts.slice(5 * index);
    return { name, path, value: JSON.parse(value), why: why as LeftField["why"], message: translated(message) };
  });
}

function texts(name: string, values: Iterable<unknown>): string[] {
  return list(name, values).map((value) => (typeof value === "string" ? value : refuse(name, "made of strings")));
}

export function options(given: Options): Fields {
  const encoder = new TextEncoder();
  const bytes = (token: unknown): Uint8Array =>
    token instanceof Uint8Array
      ? token
      : typeof token === "string"
        ? encoder.encode(token)
        : refuse("tokenText", "strings or bytes");
  const sizes = [
    "vocab",
    "maxSequences",
    "maxRows",
    "maxHistory",
    "historyPool",
    "listPool",
    "maxReported",
    "maxStages",
    "maxLogprobs",
    "maxInFlight",
    "multiprocessors",
  ];
  const tokenizer = (name: string, value: string | Fields): string =>
    typeof value === "string"
      ? value
      : JSON.stringify(
          value._tokenizerJSON ??
            (value.model ? value : refuse(name, "a tokenizer of transformers.js, or a tokenizer.json")),
        );
  const fields = checked("options", given, {
    tokenizer,
    specialTokens: ids,
    thinking: (name, { start, end }: Fields) => texts(name, [start, end]),
    toolFormat: (name, format: Fields | "hermes") =>
      format === "hermes" ? [] : texts(name, [format.begin, format.lead, format.end]),
    leave: texts,
    wasm: () => undefined,
    ...Object.fromEntries(sizes.map((name) => [name, whole])),
    tokenText: (name, tokens: unknown[]) => list(name, tokens).map(bytes),
    generationConfig: json,
    dialect: (_, name) => `${name}`,
  });
  if (fields.tokenizer && (fields.tokenText || fields.specialTokens))
    refuse("tokenizer", "given without tokenText and specialTokens");
  const [thinkingStart, thinkingEnd] = (fields.thinking ?? []) as string[];
  return { ...fields, thinkingStart, thinkingEnd };
}

export function draws(given: Iterable<Sequence | Draw>, vocab: number): Fields[] {
  const mask = (name: string, words: unknown): Uint32Array =>
    (words instanceof Uint32Array || words instanceof Int32Array) && words.length < Math.max(vocab, 2)
      ? new Uint32Array(words.buffer, words.byteOffset, words.length)
      : refuse(name, "a Uint32Array or Int32Array with a bit for each token. List tokens under `allowed`");
  const lists = { allowed: ids, drafts: ids, parents: ids, scores: ids };
  return list("draws", given).map((one) => {
    const draw = "sequence" in object("draws", one) ? one : { sequence: one };
    const fields = checked("draws", draw, {
      sequence: (_, sequence) => idOf(sequence),
      mask,
      maskRow: whole,
      ...lists,
    });
    const masks = ["allowed", "mask", "maskRow"].filter((name) => name in fields);
    return masks.length > 1 ? refuse(masks.join(" and "), "given alone") : fields;
  });
}

const LAYOUT: Record<string, Check> = {
  dtype: (name, dtype: string) => (["f32", "f16", "bf16"].includes(dtype) ? dtype : refuse(name, "f32, f16 or bf16")),
  stride: whole,
  rows: ids,
};

function unwrapped(logits: DeviceLogits | HostLogits | Tensor | TensorRows): Fields {
  const given = object("logits", logits);
  if ("tensor" in given) {
    const { tensor, ...rest } = given;
    return { ...unwrapped(tensor as Tensor), ...rest };
  }
  if (!("dims" in given)) return given;
  const tensor = (given.ort_tensor ?? given) as Tensor & Fields;
  const dtype = { float32: "f32", float16: "f16" }[tensor.type] ?? refuse("logits", "a float32 or float16 tensor");
  const [batch, time, stride] =
    tensor.dims.length === 3 ? tensor.dims : [tensor.dims.at(-2) ?? 1, 1, tensor.dims.at(-1)];
  const rows =
    tensor.dims.length > 3
      ? refuse("logits", "of three axes at most")
      : Array.from({ length: batch }, (_, row) => (row + 1) * time - 1);
  return {
    dtype,
    stride,
    rows,
    ...(tensor.location === "gpu-buffer" ? { buffer: tensor.gpuBuffer } : { data: tensor.data }),
  };
}

export function deviceLogits(logits: DeviceLogits | Tensor | TensorRows): Fields {
  const buffer = (name: string, value: GPUBuffer): GPUBuffer =>
    typeof value.mapAsync === "function" ? value : refuse(name, "a GPUBuffer");
  const offset = (name: string, bytes: number): number => whole(name, bytes, 0, Number.MAX_SAFE_INTEGER);
  const given = unwrapped(logits);
  if ("data" in given)
    refuse(
      "logits",
      'on the device. Set preferredOutputLocation to "gpu-buffer", or create the sampler with no device',
    );
  return checked("logits", given, { ...LAYOUT, buffer, offset, tokens: buffer, masks: buffer });
}

/** Logits without a buffer get one that only has a size and a usage, which is all that warming reads. */
export function logitsToWarm(logits: DeviceLogits | HostLogits | Tensor | TensorRows | LogitsType): Fields {
  const STORAGE = 0x80;
  const given = { ...(typeof logits === "string" ? { dtype: logits } : unwrapped(logits as Tensor)) } as Fields;
  delete given.data;
  return deviceLogits({
    buffer: { size: 2 ** 24, usage: STORAGE, mapAsync: Object },
    ...given,
  } as unknown as DeviceLogits);
}

export function hostLogits(logits: HostLogits | Tensor | TensorRows): Fields {
  const given = unwrapped(logits);
  if (!ArrayBuffer.isView(given.data)) refuse("logits", "in host memory, as `data`, since this sampler has no device");
  const { data, ...layout } = checked("logits", given, { ...LAYOUT, data: (_, data) => data }) as Fields & {
    data: Uint16Array;
  };
  if ((layout.dtype ?? "f32") === "f32") {
    return {
      ...layout,
      floats: data instanceof Float32Array ? data : refuse("data", "a Float32Array, unless dtype is given"),
    };
  }
  if (data.BYTES_PER_ELEMENT !== 2) refuse("data", `an array of 16-bit elements for ${layout.dtype}`);
  return { ...layout, halves: new Uint16Array(data.buffer, data.byteOffset, data.length) };
}

export function outcomes(bytes: Uint8Array): Outcome[] {
  const revive = (name: string, value: unknown): unknown =>
    name !== "logprob" ? value : value === "-inf" ? -Infinity : Math.fround(value as number);
  const all: (Outcome & { non_finite: boolean; in_thought: boolean[] })[] = JSON.parse(
    new TextDecoder().decode(bytes),
    revive,
  );
  return all.map(({ tokens, status, position, logprobs, scores, path, trim, matched, held, ...rest }) => ({
    ...{ tokens, status, position, logprobs, scores, path, trim, matched, held },
    ...{ nonFinite: rest.non_finite, inThought: rest.in_thought, entropies: rest.entropies.map(Math.fround) },
  }));
}
