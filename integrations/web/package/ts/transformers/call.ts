// One call of `generate`. The stock loop runs it, on a stand-in for the model that draws the tokens itself.

import { Tensor } from "@huggingface/transformers";
import { TokdrawError } from "../error.js";
import type { Sampler } from "../sampler.js";
import type { Request } from "../settings.js";
import type { TextStream } from "../stream.js";
import type { Outcome, Sequence } from "../types.js";
import type { Step } from "./index.js";
import type {
  Cache,
  Criteria,
  Decoder,
  Fields,
  Model,
  OrtTensor,
  Processor,
  Rows,
  Session,
  Streamer,
} from "./internals.js";
import { Output } from "./output.js";
import { requestOf } from "./request.js";

const [STORAGE, COPY_DST, COPY_SRC] = [0x80, 0x8, 0x4];

/** What all the calls on one model share. */
export interface Attached {
  model: Model;
  generate: Model["generate"];
  decoder: Decoder;
  sampler: Sampler;
  device: GPUDevice | null;
  hasText: boolean;
  padding?: number;
  counts: { steps: number; readbacks: number };
}

export class Call {
  #sequences: Sequence[] = [];
  #streams: TextStream[] = [];
  #outcomes: Outcome[] = [];
  #ids: Rows = [];
  #request: Request = {};
  #promptLength: number = 0;
  /** All the stock processors, if the app has one of its own. They need the logits in JavaScript. */
  #processors?: Processor;
  #output!: Output;
  #buffer?: GPUBuffer;

  constructor(
    private readonly attached: Attached,
    private readonly options: Fields,
  ) {}

  async run(): Promise<unknown> {
    const { model, generate, decoder } = this.attached;
    const session: Session = Object.create(decoder.session);
    session.run = (feeds) => this.#decode(feeds);
    const standIn: Model = Object.assign(Object.create(model), {
      sessions: { ...model.sessions, [decoder.name]: session },
      _get_logits_processor: (config: Fields, length: number, own: Iterable<Processor> | null) =>
        this.#begin(config, length, own),
      _get_stopping_criteria: (config: Fields, own: unknown) =>
        this.#criteria(model._get_stopping_criteria({ ...config, eos_token_id: null }, own)),
      prepare_inputs_for_generation: (ids: Rows, ...rest: unknown[]) =>
        model.prepare_inputs_for_generation((this.#ids = ids), ...rest),
      forward: (inputs: Fields) => this.#step(() => model.forward.call(standIn, inputs)),
    });
    const streamer: Streamer = { put: (ids) => this.#output.put(ids), end: () => this.#output.end() };
    try {
      const result = await generate.call(standIn, { ...this.options, streamer });
      const cache = ((result as Fields).past_key_values ?? this.options.past_key_values) as Cache | undefined;
      // With an empty cache, the next call reads its whole prompt again.
      if (cache && this.#output?.hasOutdatedCache) {
        await cache.dispose();
        Object.keys(cache).forEach((name) => delete cache[name]);
      }
      return result;
    } finally {
      this.#release();
    }
  }

  /** Whisper starts again for each part of its audio. */
  #begin(config: Fields, length: number, own: Iterable<Processor> | null): (ids: Rows, logits: Tensor) => Tensor {
    const { model, sampler, padding } = this.attached;
    this.#release();
    // Whisper passes its config's tokens as a processor too.
    const isOurs = (it: Processor): boolean =>
      Boolean(it.begin_suppress_tokens) && it.begin_suppress_tokens === config.begin_suppress_tokens;
    const isProcessed = ![...(own ?? [])].every(isOurs) || (config.guidance_scale as number) > 1;
    this.#processors = isProcessed
      ? model._get_logits_processor({ ...config, do_sample: false }, length, own)
      : undefined;
    [this.#request, this.#promptLength] = [requestOf(config, this.options, length, isProcessed), length];
    const pad = config.pad_token_id ?? padding ?? [config.eos_token_id ?? 0].flat()[0];
    this.#output = new Output(
      sampler,
      this.options.streamer as Streamer | undefined,
      Number(pad),
      !this.#request.include_stop_str_in_output,
    );
    // The stock sampler is left only to find the one token that `#step` lights.
    Object.assign(config, { do_sample: false, num_beams: 1 });
    return (_, logits) => logits;
  }

  #criteria(stock: Criteria): Criteria {
    return (ids) => {
      const areDone = stock(ids).map((isDone, row) => isDone || this.#outcomes[row].status !== "running");
      if (areDone.every(Boolean)) this.#output.rewrite(ids, this.#promptLength);
      return areDone;
    };
  }

  /** An output that is allocated ahead stays on the device, whatever the session's options. */
  #decode(feeds: Record<string, OrtTensor>): Promise<Fields> {
    const { decoder, device } = this.attached;
    if (!device || this.#processors) return decoder.session.run(feeds);
    const input = feeds.inputs_embeds ?? feeds.input_ids;
    const kept = Number((feeds.num_logits_to_keep ?? feeds.logits_to_keep)?.data[0] ?? 0) || Infinity;
    const dims = [input.dims[0], decoder.positions ?? Math.min(kept, input.dims[1]), decoder.vocab];
    const buffer = this.#allocate(dims[0] * dims[1] * dims[2] * (decoder.type === "float16" ? 2 : 4));
    const logits = input.constructor.fromGpuBuffer(buffer, { dataType: decoder.type, dims });
    const others = Object.fromEntries(decoder.session.outputNames.map((name) => [name, null]));
    // The session's own `run` passes over a tensor from another copy of its library, as the app's are.
    return decoder.session.handler.run(feeds, { ...others, logits }, {});
  }

  /** A step keeps the buffer of the one before, if that has the right size. */
  #allocate(bytes: number): GPUBuffer {
    const size = Math.ceil(bytes / 16) * 16;
    if (this.#buffer?.size === size) return this.#buffer;
    this.#buffer?.destroy();
    return (this.#buffer = this.attached.device!.createBuffer({
      label: "logits",
      size,
      usage: STORAGE | COPY_DST | COPY_SRC,
    }));
  }

  #start(): void {
    const { sampler, hasText } = this.attached;
    const { seed } = this.#request;
    const seedOf = (row: number): bigint | null =>
      seed == null || seed == -1 ? null : BigInt.asUintN(64, BigInt(seed) + BigInt(row));
    if (typeof seed === "number" && !Number.isInteger(seed)) throw new TokdrawError("Invalid", "seed: must be whole");
    this.#ids.forEach((prompt, row) =>
      this.#sequences.push(sampler.add({ ...this.#request, seed: seedOf(row) }, prompt)),
    );
    const [left] = this.#sequences[0].leftFields;
    if (left) throw new TokdrawError("Unsupported", `${left.name}: ${left.message}`);
    this.#streams = hasText && this.options.on_step ? this.#sequences.map((it) => sampler.stream(it)) : [];
  }

  async #step(forward: () => ReturnType<Model["forward"]>): ReturnType<Model["forward"]> {
    const { sampler, device, counts } = this.attached;
    if (!this.#sequences.length) this.#start();
    const outputs = await forward();
    let logits: Parameters<Sampler["sample"]>[0] = outputs.logits;
    if (this.#processors) {
      const processed = this.#processors(this.#ids, outputs.logits.slice(null, -1, null).to("float32"));
      const data = processed.data as Float32Array<ArrayBuffer>;
      logits = device ? { buffer: this.#allocate(data.byteLength) } : { data };
      device?.queue.writeBuffer(this.#buffer!, 0, data);
    }
    const outcomes = (this.#outcomes = await sampler.sample(logits, this.#sequences));
    const readBack = Boolean(device && this.#processors);
    counts.steps++;
    counts.readbacks += Number(readBack);
    this.#output.take(outcomes);
    const pieces = this.#streams.map((stream, row) => stream.push(outcomes[row]));
    const seeds = this.#sequences.map((it) => sampler.seed(it));
    (this.options.on_step as ((step: Step) => void) | undefined)?.({ outcomes, pieces, seeds, readBack });

    const tokens = outcomes.map((it) => it.tokens[0] ?? this.#output.padding);
    const width = Math.max(...tokens) + 1;
    const lit = new Float32Array(tokens.length * width);
    tokens.forEach((token, row) => (lit[row * width + token] = 1));
    return { ...outputs, logits: new Tensor("float32", lit, [tokens.length, 1, width]) };
  }

  #release(): void {
    this.#sequences.splice(0).forEach((it) => this.attached.sampler.remove(it));
    this.#buffer = void this.#buffer?.destroy();
  }
}
