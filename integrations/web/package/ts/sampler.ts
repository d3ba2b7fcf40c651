import * as check from "./arguments.js";
import { TokdrawError } from "./error.js";
import type { Settings } from "./settings.js";
import { TextStream } from "./stream.js";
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
import type { Core } from "./wasm/core.js";

/** What both samplers do. Changes take effect in the order of the calls, and none waits for the device. */
export abstract class Sampler {
  #core?: Core;
  /** @internal */
  protected readonly options: Options;

  /** @internal */
  constructor(core: Core, { vocab, generationConfig, dialect }: Options) {
    this.#core = core;
    this.options = { vocab: Number(vocab), generationConfig: structuredClone(generationConfig), dialect };
  }

  /** @internal */
  protected get core(): Core {
    if (!this.#core) throw new TokdrawError("Destroyed", "the sampler was destroyed");
    return this.#core;
  }

  /** Draws for each sequence, from the rows of the logits in order. */
  abstract sample(
    logits: DeviceLogits | HostLogits | Tensor | TensorRows,
    draws: Iterable<Sequence | Draw>,
  ): Promise<Outcome[]>;

  /** Compiles, off this thread, what such settings need for such logits. Without settings, everything. */
  async warmUp(
    logits: DeviceLogits | HostLogits | Tensor | TensorRows | LogitsType = "f32",
    settings?: Settings,
  ): Promise<void> {
    this.core.warm(check.logitsToWarm(logits), settings && check.settings(settings, this.options));
  }

  /** A sequence's whole state, which any sampler restores, in JavaScript or Rust. */
  abstract snapshot(sequence: Sequence): Promise<Uint8Array>;

  /** Starts a sequence. Without a seed in its settings, it gets a fresh one. */
  add(settings: Settings = {}, prompt: Prompt = []): Sequence {
    const tokens = check.prompt(prompt);
    const id = this.core.add(check.settings(settings, this.options), tokens);
    const leftFields = check.leftFields(this.core.left());
    return { id, promptLength: tokens.length, left: leftFields.map((it) => it.name), leftFields };
  }

  remove(sequence: Sequence): void {
    this.core.remove(check.idOf(sequence));
  }

  /** Replaces its settings, and returns the fields left to the caller. Its seed stays unless they have one. */
  update(sequence: Sequence, settings: Settings): string[] {
    this.core.update(check.idOf(sequence), check.settings(settings, this.options), sequence.promptLength);
    return check.leftFields(this.core.left()).map((it) => it.name);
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

  /** Lets a paused sequence go on. */
  resume(sequence: Sequence): void {
    this.core.resume(check.idOf(sequence));
  }

  /** A stream of the sequence's text from its prompt on. It needs the option `tokenizer`. */
  stream(sequence: Sequence): TextStream {
    return new TextStream(this.core.stream(check.idOf(sequence)), (token) => this.bytesOf(token));
  }

  /** A token's bytes. A special token has its name, unless those are skipped. */
  bytesOf(token: number | bigint, skipsSpecial: boolean = false): Uint8Array {
    return this.core.bytes(check.whole("token", token), skipsSpecial);
  }

  /** The longest tokens that spell a text. For prose, the model's own tokenizer may choose others. */
  spell(text: string | Uint8Array): number[] {
    return [...this.core.spell(text instanceof Uint8Array ? text : new TextEncoder().encode(text))];
  }

  restore(snapshot: Uint8Array): Sequence {
    if (!(snapshot instanceof Uint8Array)) throw new TokdrawError("Invalid", "snapshot: must be a Uint8Array");
    const [id, promptLength] = this.core.restore(snapshot);
    return { id, promptLength, left: [], leftFields: [] };
  }

  /** Frees its memory. */
  destroy(): void {
    this.#core = void this.#core?.free();
  }
}

/** Gives the GPU sampler's results, bit for bit, from host memory. */
export class CpuSampler extends Sampler {
  async sample(logits: HostLogits | Tensor | TensorRows, draws: Iterable<Sequence | Draw>): Promise<Outcome[]> {
    return this.sampleSync(logits, draws);
  }

  sampleSync(logits: HostLogits | Tensor | TensorRows, draws: Iterable<Sequence | Draw>): Outcome[] {
    return check.outcomes(this.core.step(check.hostLogits(logits), check.draws(draws, this.options.vocab)));
  }

  async snapshot(sequence: Sequence): Promise<Uint8Array> {
    return this.core.snapshot(check.idOf(sequence));
  }
}
