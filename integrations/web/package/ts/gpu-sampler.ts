import * as check from "./arguments.js";
import { TokdrawError } from "./error.js";
import { Sampler } from "./sampler.js";
import type { Settings } from "./settings.js";
import type {
  DeviceLogits,
  Draw,
  Encoder,
  HostLogits,
  LogitsType,
  Options,
  Outcome,
  Pending,
  Sequence,
  Tensor,
  TensorRows,
} from "./types.js";
import type { Core, Work } from "./wasm/core.js";
import { type Gpu, type Kernel, Recording } from "./webgpu.js";

async function compile(kernels: Kernel[]): Promise<void> {
  await Promise.all(kernels.filter((kernel) => kernel.isCold).map((kernel) => kernel.compile())).catch(
    (cause: Error) => {
      throw new TokdrawError("Compile", `a kernel did not compile: ${cause.message}`);
    },
  );
}

/** Maps what the recording copied out. The receipt in that tells whether it ran. */
async function finish(recording: Recording, work: Work): Promise<Uint8Array> {
  // Dawn for Node has no global for this.
  const MAP_READ = 1;
  try {
    // The caller may yet submit before it yields.
    await undefined;
    await Promise.all(recording.maps.map(({ buffer, size }) => buffer.mapAsync(MAP_READ, 0, size))).catch(
      (cause: Error) => {
        work.free();
        throw new TokdrawError("DeviceLost", `the device was lost: ${cause.message}`);
      },
    );
    return work.finish();
  } catch (error) {
    // Now the encoder can never run, as the sampler assumes from here on.
    recording.maps.forEach(({ buffer }) => buffer.destroy());
    throw error;
  }
}

/** Samples from buffers on the caller's device. */
export class GpuSampler extends Sampler {
  #gpu: Gpu;
  /** Each starts the reading of its step, once. */
  #unread: (() => Promise<Uint8Array>)[] = [];
  /** The submission of the latest `sample` or `snapshot`, while it waits for kernels. */
  #waiting?: Promise<unknown>;
  /** The steps that have not settled. A destroyed sampler keeps its buffers for those. */
  #unsettled: number = 0;
  #isDestroyed: boolean = false;

  /** @internal */
  constructor(core: Core, options: Options, gpu: Gpu) {
    super(core, options);
    this.#gpu = gpu;
  }

  /**
   * Records a step into the caller's encoder. Submit encoders in the order of the calls, and read at
   * least one step in every `maxInFlight`. A kernel that is not warm is compiled here and now.
   */
  encode(
    encoder: Encoder,
    logits: DeviceLogits | Tensor | TensorRows,
    draws: Iterable<Sequence | Draw>,
  ): Pending<Outcome[]> {
    if (typeof encoder?.beginComputePass !== "function")
      throw new TokdrawError("Invalid", "encoder: must be a GPUCommandEncoder");
    if (this.#waiting)
      throw new TokdrawError("Busy", "an earlier sample or snapshot is not submitted yet; await it first");
    const recording = new Recording();
    const work = this.core.encode(recording, check.deviceLogits(logits), check.draws(draws, this.options.vocab));
    this.#unsettled++;
    return this.#launch(encoder, recording, work, check.outcomes);
  }

  /** Submits a step of its own, once its kernels are compiled. The logits must stay until it resolves. */
  async sample(logits: DeviceLogits | Tensor | TensorRows, draws: Iterable<Sequence | Draw>): Promise<Outcome[]> {
    const recording = new Recording();
    return this.#run(
      recording,
      this.core.encode(recording, check.deviceLogits(logits), check.draws(draws, this.options.vocab)),
      check.outcomes,
    );
  }

  async snapshot(sequence: Sequence): Promise<Uint8Array> {
    const recording = new Recording();
    return this.#run(recording, this.core.encodeSnapshot(recording, check.idOf(sequence)), (bytes) => bytes);
  }

  /** Unless `prove` is false, it then runs the kernels on known answers, and fails as `Miscompiled` on a wrong one. */
  override async warmUp(
    logits?: DeviceLogits | HostLogits | Tensor | TensorRows | LogitsType,
    settings?: Settings,
    { prove = true }: { prove?: boolean } = {},
  ): Promise<void> {
    await super.warmUp(logits, settings);
    await compile(this.#gpu.kernels);
    if (!prove) return;
    const recording = new Recording();
    await this.#run(recording, this.core.prove(recording, check.logitsToWarm(logits ?? "f32")), Boolean).catch(
      (error) => {
        throw error.code === "NotSubmitted"
          ? new TokdrawError("Miscompiled", "this GPU skips work, so use the CPU sampler")
          : error;
      },
    );
  }

  /** Steps that are under way still finish, and its memory is freed after the last. */
  override destroy(): void {
    super.destroy();
    this.#isDestroyed = true;
    if (!this.#unsettled) this.#gpu.destroy();
  }

  #settle(): void {
    if (!--this.#unsettled && this.#isDestroyed) this.#gpu.destroy();
  }

  #launch<T>(
    encoder: GPUCommandEncoder,
    recording: Recording,
    work: Work,
    decode: (bytes: Uint8Array) => T,
  ): Pending<T> {
    recording.replay(encoder);
    let result: Promise<Uint8Array> | undefined;
    const start = (): Promise<Uint8Array> => (result ??= finish(recording, work).finally(() => this.#settle()));
    this.#unread.push(start);
    const read = async (): Promise<T> => {
      await Promise.allSettled(this.#unread.splice(0, this.#unread.indexOf(start) + 1).map((earlier) => earlier()));
      return decode(await start());
    };
    return { read };
  }

  async #run<T>(recording: Recording, work: Work, decode: (bytes: Uint8Array) => T): Promise<T> {
    const { device } = this.#gpu;
    this.#unsettled++;
    const submit = (): Pending<T> => {
      const encoder = device.createCommandEncoder({ label: "tokdraw" });
      const pending = this.#launch(encoder, recording, work, decode);
      device.queue.submit([encoder.finish()]);
      return pending;
    };
    if (!this.#waiting && !recording.kernels.some((kernel) => kernel.isCold)) return submit().read();
    const drop = (error: unknown): never => {
      work.free();
      this.#settle();
      throw error;
    };
    const submitted = Promise.allSettled([this.#waiting])
      .then(() => compile(recording.kernels))
      .then(submit, drop);
    this.#waiting = submitted;
    const pending = await submitted.finally(() => {
      if (this.#waiting === submitted) this.#waiting = undefined;
    });
    return pending.read();
  }
}
