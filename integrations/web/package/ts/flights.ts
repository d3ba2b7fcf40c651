// Learning whether recorded work ran. WebGPU does not tell, so each step carries a ticket: a word
// that is set when the step is recorded, and that its encoder clears.

import { TokdrawError } from "./error.js";
import type { Pending } from "./types.js";
import type { Work } from "./wasm/tokdraw_npm.js";
import type { Gpu, Recording } from "./webgpu.js";

// Dawn for Node has no globals for these.
const MAP_READ: number = 1;
const COPY_DST: number = 8;

export class Flights {
  #tickets: GPUBuffer[] = [];
  /** Each starts the settling of its step, once. */
  #unread: (() => Promise<Uint8Array>)[] = [];

  constructor(readonly gpu: Gpu) {}

  launch<T>(
    encoder: GPUCommandEncoder,
    recording: Recording,
    work: Work,
    decode: (bytes: Uint8Array) => T,
  ): Pending<T> {
    const ticket = this.#tickets.pop() ?? this.gpu.buffer("tokdraw ticket", 4, MAP_READ | COPY_DST);
    this.gpu.write(ticket, 0, Uint8Array.of(1, 0, 0, 0));
    recording.replay(encoder);
    encoder.clearBuffer(ticket);
    let result: Promise<Uint8Array> | undefined;
    const settle = (): Promise<Uint8Array> => (result ??= this.#settle(ticket, recording, work));
    this.#unread.push(settle);
    const read = async (): Promise<T> => {
      await Promise.allSettled(this.#unread.splice(0, this.#unread.indexOf(settle) + 1).map((start) => start()));
      return decode(await settle());
    };
    return { read };
  }

  async #settle(ticket: GPUBuffer, recording: Recording, work: Work): Promise<Uint8Array> {
    try {
      // The caller may yet submit before it yields.
      await undefined;
      const maps = [{ buffer: ticket, size: 4 }, ...recording.maps];
      await Promise.all(maps.map(({ buffer, size }) => buffer.mapAsync(MAP_READ, 0, size))).catch((cause: Error) => {
        throw new TokdrawError("DeviceLost", `the device was lost, or the sampler destroyed: ${cause.message}`);
      });
      if (new Uint32Array(ticket.getMappedRange())[0]) {
        throw new TokdrawError(
          "NotSubmitted",
          "the step did not run: its encoder was not submitted before the read, or WebGPU refused it",
        );
      }
    } catch (error) {
      // Now the encoder can never run, as the sampler assumes from here on.
      ticket.destroy();
      work.free();
      throw error;
    }
    ticket.unmap();
    this.#tickets.push(ticket);
    return work.finish();
  }
}
