import { type CreateSampler, creator } from "./create.js";
import init, { Core } from "./wasm/core.js";

export { TokdrawError } from "./error.js";
export { GpuSampler } from "./gpu-sampler.js";
export { CpuSampler, Sampler } from "./sampler.js";
export { TextStream } from "./stream.js";
export type * from "./settings.js";
export type * from "./types.js";

/** A sampler on this device or, where there is none, the CPU sampler. They give the same tokens. */
export const createSampler: CreateSampler = creator(init, Core, () => new URL("./wasm/core_bg.wasm", import.meta.url));
