// Checks what JavaScript would otherwise coerce in silence on its way into WebAssembly.

import { TokdrawError } from "./error.js";
import type { DeviceLogits, Draw, HostLogits, Ids, Options, Outcome, Sequence, Settings, Tensor } from "./types.js";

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
    if (typeof item === "bigint") return `${mark}${item}`;
    if (typeof item === "number" && !Number.isFinite(item)) return `${item}`;
    if (item instanceof Map) return Object.fromEntries(item);
    return ArrayBuffer.isView(item) || item instanceof Set ? Array.from(item as Iterable<unknown>) : item;
  };
  return JSON.stringify(object(name, value), replace).replace(new RegExp(`"${mark}(-?\\d+)"`, "g"), "$1");
}

export function settings(given: Settings): Fields {
  return "params" in object("settings", given)
    ? checked("settings", given, { params: json })
    : { request: json("settings", given) };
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
  ];
  return checked("options", given, {
    ...Object.fromEntries(sizes.map((name) => [name, whole])),
    tokenText: (name, tokens: unknown[]) => list(name, tokens).map(bytes),
    generationConfig: json,
    dialect: (_, name) => `${name}`,
  });
}

export function draws(given: Iterable<Sequence | Draw>): Fields[] {
  const mask = (name: string, words: Ids): Uint32Array => (words instanceof Uint32Array ? words : ids(name, words));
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

function unwrapped(logits: DeviceLogits | HostLogits | Tensor): Fields {
  const given = object("logits", logits);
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

export function deviceLogits(logits: DeviceLogits | Tensor): Fields {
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

export function hostLogits(logits: HostLogits | Tensor): Fields {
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
  const all: (Outcome & { non_finite: boolean })[] = JSON.parse(new TextDecoder().decode(bytes), revive);
  return all.map(({ tokens, status, position, non_finite: nonFinite, logprobs, scores, path, trim, held }) => ({
    tokens,
    status,
    position,
    nonFinite,
    logprobs,
    scores,
    path,
    trim,
    held,
  }));
}
