import * as check from "./arguments.js";
import { TokdrawError } from "./error.js";
import type { DeviceLogits, Draw, HostLogits, Ids, Outcome, Sequence, Settings, Tensor } from "./types.js";
import type { Core } from "./wasm/tokdraw_npm.js";

/** What both samplers do. Changes take effect in the order of the calls, and none waits for the device. */
export abstract class Sampler {
  #core?: Core;

  /** @internal */
  constructor(core: Core) {
    this.#core = core;
  }

  /** @internal */
  protected get core(): Core {
    if (!this.#core) throw new TokdrawError("Destroyed", "the sampler was destroyed");
    return this.#core;
  }

  /** Draws for each sequence, from the rows of the logits in order. */
  abstract sample(logits: DeviceLogits | HostLogits | Tensor, draws: Iterable<Sequence | Draw>): Promise<Outcome[]>;

  /** A sequence's whole state, which any sampler restores, in JavaScript or Rust. */
  abstract snapshot(sequence: Sequence): Promise<Uint8Array>;

  /** Starts a sequence. Without a seed in its settings, it gets a fresh one. */
  add(settings: Settings = {}, prompt: Ids = []): Sequence {
    const tokens = check.ids("prompt", prompt);
    return { id: this.core.add(check.settings(settings), tokens), promptLength: tokens.length, left: this.core.left() };
  }

  remove(sequence: Sequence): void {
    this.core.remove(check.idOf(sequence));
  }

  /** Replaces its settings, and returns the fields left to the caller. Its seed stays unless they have one. */
  update(sequence: Sequence, settings: Settings): string[] {
    this.core.update(check.idOf(sequence), check.settings(settings), sequence.promptLength);
    return this.core.left();
  }

  seed(sequence: Sequence): bigint {
    return this.core.seed(check.idOf(sequence));
  }

  /** Adds tokens as if generated, without checking for stops. */
  append(sequence: Sequence, tokens: Ids): void {
    this.core.append(check.idOf(sequence), check.ids("tokens", tokens));
  }

  /** A copy for each seed. */
  fork(sequence: Sequence, seeds: Ids): Sequence[] {
    return Array.from(this.core.fork(check.idOf(sequence), check.seeds(seeds)), (id) => ({ ...sequence, id }));
  }

  /** Returns to the state in which `position` tokens had been generated. */
  rewind(sequence: Sequence, position: number): void {
    this.core.rewind(check.idOf(sequence), check.whole("position", position));
  }

  restore(snapshot: Uint8Array): Sequence {
    if (!(snapshot instanceof Uint8Array)) throw new TokdrawError("Invalid", "snapshot: must be a Uint8Array");
    const [id, promptLength] = this.core.restore(snapshot);
    return { id, promptLength, left: [] };
  }

  /** Frees its memory. */
  destroy(): void {
    this.#core = void this.#core?.free();
  }
}

/** Gives the GPU sampler's results, bit for bit, from host memory. */
export class CpuSampler extends Sampler {
  async sample(logits: HostLogits | Tensor, draws: Iterable<Sequence | Draw>): Promise<Outcome[]> {
    return check.outcomes(this.core.step(check.hostLogits(logits), check.draws(draws)));
  }

  async snapshot(sequence: Sequence): Promise<Uint8Array> {
    return this.core.snapshot(check.idOf(sequence));
  }
}
