import * as check from "./arguments.js";
import { TokdrawError } from "./error.js";
import { GpuSampler } from "./gpu-sampler.js";
import { CpuSampler, Sampler } from "./sampler.js";
import type { Options } from "./types.js";
import init, { Core } from "./wasm/tokdraw_npm.js";
import { Gpu } from "./webgpu.js";

export type * from "./types.js";
export { CpuSampler, GpuSampler, Sampler, TokdrawError };

interface Node {
  process?: { getBuiltinModule?(name: "node:fs"): { readFileSync(path: URL): Uint8Array } };
}

let loading: Promise<unknown> | undefined;

function load(): Promise<unknown> {
  const url = new URL("./wasm/tokdraw_npm_bg.wasm", import.meta.url);
  // Node's fetch reads no files.
  const files = url.protocol === "file:" ? (globalThis as Node).process?.getBuiltinModule?.("node:fs") : undefined;
  return init({ module_or_path: files?.readFileSync(url) ?? url }).catch((cause: Error) => {
    loading = undefined;
    throw new TokdrawError("Load", `${url} could not be loaded: ${cause.message}`);
  });
}

/** A sampler on this device or, where there is none, the CPU sampler. They give the same tokens. */
export async function createSampler(device: GPUDevice, options: Options): Promise<GpuSampler>;
export async function createSampler(device: null | undefined, options: Options): Promise<CpuSampler>;
export async function createSampler(device: GPUDevice | null | undefined, options: Options): Promise<Sampler>;
export async function createSampler(device: GPUDevice | null | undefined, options: Options): Promise<Sampler> {
  if (device && typeof device.createBuffer !== "function") {
    throw new TokdrawError("Invalid", "device: must be a GPUDevice, or null for the CPU sampler");
  }
  const fields = check.options(options);
  await (loading ??= load());
  if (!device) return new CpuSampler(new Core(undefined, fields));
  const gpu = new Gpu(device);
  let sampler: GpuSampler;
  let shortage: Promise<GPUError | null>;
  device.pushErrorScope("out-of-memory");
  try {
    sampler = new GpuSampler(new Core(gpu, fields), gpu);
  } finally {
    shortage = device.popErrorScope();
  }
  if (!(await shortage)) return sampler;
  sampler.destroy();
  throw new TokdrawError("OutOfMemory", "the device has no memory for the sampler; lower maxSequences or maxHistory");
}
