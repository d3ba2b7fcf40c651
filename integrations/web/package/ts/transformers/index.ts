// Puts tokdraw under the `generate` of transformers.js.

import { env } from "@huggingface/transformers";
import { TokdrawError } from "../error.js";
import { createSampler } from "../grammar.js";
import type { Request } from "../settings.js";
import type { Options, Outcome, Piece } from "../types.js";
import { type Attached, Call } from "./call.js";
import { checkVersion, decoderOf, type Fields, type Model, type Tokenizer } from "./internals.js";
import type { ADDED } from "./request.js";

export { TokdrawError };

/** One token of each row of a call. */
export interface Step {
  /** With the log-probabilities, if the call asks for them. */
  outcomes: Outcome[];
  /** The text, with the thought apart from the answer. Empty without a tokenizer. */
  pieces: Piece[];
  seeds: bigint[];
  /** Whether a processor in JavaScript needed the logits read back from the GPU. */
  readBack: boolean;
}

/** The options that `generate` and the pipelines gain. */
export type SamplingOptions = Pick<Request, (typeof ADDED)[number]> & { on_step?: (step: Step) => void };

export type AttachOptions = Pick<Options, "tokenizer" | "thinking" | "wasm" | "maxSequences">;

export interface Attachment {
  /** Whether the sampler is on the model's GPU. If not, or if that gave a wrong answer, it is the CPU sampler. */
  readonly isOnGpu: boolean;
  /** The steps so far, and those of them that read the logits back. */
  readonly counts: { readonly steps: number; readonly readbacks: number };
  /** Gives the model its own `generate` back, waits for the calls under way, and frees everything. */
  detach(): Promise<void>;
}

const LONGEST_HISTORY: number = 262_144;
const attachments: WeakMap<Model, Promise<Attachment>> = new WeakMap();

function modelOf(target: object): Model {
  return ((target as Fields)?.model ?? target) as Model;
}

function usualMarkers(tokenizer: unknown): Options["thinking"] {
  const added = (tokenizer as Tokenizer | undefined)?._tokenizerJSON?.added_tokens?.map((token) => token.content);
  return added?.includes("<think>") && added.includes("</think>") ? { start: "<think>", end: "</think>" } : undefined;
}

async function install(model: Model, options: AttachOptions): Promise<Attachment> {
  const decoder = decoderOf(model);
  const onnx = env.backends.onnx as {
    webgpu?: { device?: GPUDevice | Promise<GPUDevice> };
    wasm?: { proxy?: boolean };
  };
  let device = (decoder.session.config.device === "webgpu" && !onnx.wasm?.proxy && (await onnx.webgpu?.device)) || null;
  const all: Options = {
    ...{
      vocab: decoder.vocab,
      dialect: "transformers",
      maxHistory: LONGEST_HISTORY,
      maxSequences: 256,
      maxInFlight: 1024,
    },
    ...{ thinking: usualMarkers(options.tokenizer), ...options },
  };
  let sampler = await createSampler(device, all);
  const dtype = decoder.type === "float16" ? "f16" : "f32";
  await sampler.warmUp(dtype, { do_sample: true, top_k: 50 }).catch(async (error: TokdrawError) => {
    sampler.destroy();
    if (error.code !== "Miscompiled") throw error;
    sampler = await createSampler((device = null), all);
  });
  const [own, calls] = [Object.getOwnPropertyDescriptor(model, "generate"), new Set<Promise<unknown>>()];
  const attached: Attached = {
    ...{ model, generate: model.generate, decoder, sampler, device, counts: { steps: 0, readbacks: 0 } },
    ...{ hasText: Boolean(options.tokenizer), padding: (options.tokenizer as Tokenizer | undefined)?.pad_token_id },
  };
  model.generate = (given) => {
    const call = new Call(attached, given).run();
    calls.add(call);
    return call.finally(() => calls.delete(call));
  };
  let detaching: Promise<void> | undefined;
  const detach = async (): Promise<void> => {
    attachments.delete(model);
    if (own) Object.defineProperty(model, "generate", own);
    else Reflect.deleteProperty(model, "generate");
    await Promise.allSettled(calls);
    sampler.destroy();
  };
  return { isOnGpu: Boolean(device), counts: attached.counts, detach: () => (detaching ??= detach()) };
}

/** Takes a pipeline, `{ model, tokenizer }` or a model. From then on tokdraw draws the tokens of its `generate`. */
export async function attach(target: object, options: AttachOptions = {}): Promise<Attachment> {
  const model = modelOf(target);
  checkVersion(model);
  if (attachments.has(model)) throw new TokdrawError("Invalid", "this model is attached already");
  const { tokenizer, processor } = target as { tokenizer?: object; processor?: { tokenizer?: object } };
  const attachment = install(model, { tokenizer: tokenizer ?? processor?.tokenizer, ...options });
  attachments.set(model, attachment);
  attachment.catch(() => attachments.delete(model));
  return attachment;
}

/** The `detach` of whatever is attached to this pipeline or model. */
export async function detach(target: object): Promise<void> {
  await (await attachments.get(modelOf(target)))?.detach();
}
