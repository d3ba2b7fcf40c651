// Loading a module of WebAssembly, and making samplers on it.

import * as check from "./arguments.js";
import { TokdrawError } from "./error.js";
import { GpuSampler } from "./gpu-sampler.js";
import { CpuSampler, type Sampler } from "./sampler.js";
import type { Device, Options } from "./types.js";
import type init from "./wasm/core.js";
import type { Core } from "./wasm/core.js";
import { Gpu } from "./webgpu.js";

export interface CreateSampler {
  (device: Device, options: Options): Promise<GpuSampler>;
  (device: null | undefined, options: Options): Promise<CpuSampler>;
  (device: Device | null | undefined, options: Options): Promise<Sampler>;
}

interface Node {
  process?: { getBuiltinModule?(name: "node:fs"): { readFileSync(path: URL): Uint8Array } };
}

/** @internal */
export function creator(
  start: (...given: Parameters<typeof init>) => Promise<unknown>,
  Made: typeof Core,
  beside: () => URL,
): CreateSampler {
  let loading: Promise<unknown> | undefined;
  const load = async (given: Options["wasm"]): Promise<unknown> => {
    const source = given ?? beside();
    // Node's fetch reads no files.
    const isFile = source instanceof URL && source.protocol === "file:";
    const file = isFile ? (globalThis as Node).process?.getBuiltinModule?.("node:fs").readFileSync(source) : undefined;
    return start({ module_or_path: file ?? source });
  };
  const fail = (cause: Error): never => {
    loading = undefined;
    throw new TokdrawError(
      "Load",
      `the WebAssembly could not be loaded; give its place as the option wasm: ${cause.message}`,
    );
  };

  const create = async (device: GPUDevice | null | undefined, options: Options): Promise<Sampler> => {
    if (device && typeof device.createBuffer !== "function") {
      throw new TokdrawError("Invalid", "device: must be a GPUDevice, or null for the CPU sampler");
    }
    const fields = check.options(options);
    await (loading ??= load(options.wasm).catch(fail));
    if (!device) return new CpuSampler(new Made(undefined, fields), options);
    const gpu = new Gpu(device);
    let sampler: GpuSampler;
    let shortage: Promise<GPUError | null>;
    device.pushErrorScope("out-of-memory");
    try {
      sampler = new GpuSampler(new Made(gpu, fields), options, gpu);
    } finally {
      shortage = device.popErrorScope();
    }
    if (!(await shortage)) return sampler;
    sampler.destroy();
    throw new TokdrawError("OutOfMemory", "the device has no memory for the sampler; lower maxSequences or maxHistory");
  };
  return create as CreateSampler;
}
