// SmolLM2 in transformers.js with tokdraw attached, off the page's thread.

import { env, InterruptableStoppingCriteria, pipeline } from "@huggingface/transformers";
import { attach } from "tokdraw/transformers";

/**
 * @typedef {{ role: string, content: string }} Turn
 * @typedef {{ turns: Turn[], chain: object[], seed: bigint, length: number, schema?: object }} Question
 * @typedef {{ loaded: number, total: number } | { isReady: true } | { piece: import("tokdraw").Piece }
 *   | { ending: string, isOnGpu: boolean } | { problem: string, isBroken: boolean }} News
 */

const ALTERNATIVES = 8;

/** @type {(path: string) => URL} */
const beside = (path) => new URL(path, location.href);
/** @type {(news: News) => void} */
const tell = (news) => postMessage(news);

Object.assign(env, {
  allowLocalModels: true,
  allowRemoteModels: false,
  useBrowserCache: false,
  localModelPath: "models/",
});
const runtime = beside("ort-wasm-simd-threaded.asyncify");
Object.assign(env.backends.onnx.wasm ?? {}, { wasmPaths: { mjs: `${runtime}.mjs`, wasm: `${runtime}.wasm` } });

/** A fault of the question, which leaves the model as it was. */
class Refusal extends Error {}

const stopping = new InterruptableStoppingCriteria();
/** @type {ReturnType<typeof load> | undefined} */
let loading;

async function load() {
  const hasGpu = !location.search.includes("cpu") && Boolean(await navigator.gpu?.requestAdapter());
  const pipe = await pipeline("text-generation", "smollm2", {
    device: hasGpu ? "webgpu" : "wasm",
    dtype: "fp32",
    progress_callback: (it) =>
      it.status === "progress" && it.file.endsWith(".onnx") && tell({ loaded: it.loaded, total: it.total }),
  }).catch((cause) => {
    throw new Error(`The model could not be downloaded or started (${cause.message}). Send again to retry.`);
  });
  // On the CPU no step waits for anything, so Stop would not be heard before the end.
  const { forward } = pipe.model;
  pipe.model.forward = async function (inputs) {
    await new Promise((resolve) => setTimeout(resolve));
    return forward.call(this, inputs);
  };
  return { pipe, attachment: await attach(pipe, { wasm: beside("grammar_bg.wasm") }) };
}

/** @type {(question: Question) => Promise<void>} */
async function answer({ turns, chain, seed, length, schema }) {
  stopping.reset();
  const { pipe, attachment } = await (loading ??= load());
  tell({ isReady: true });
  const prompt = pipe.tokenizer.encode(
    `${pipe.tokenizer.apply_chat_template(turns, { tokenize: false, add_generation_prompt: true })}`,
  );
  const most = pipe.model.config.max_position_embeddings;
  if (prompt.length + length > most) {
    throw new Refusal(
      `The chat has ${prompt.length} tokens and the answer up to ${length}, but the model takes ${most}. Shorten it, or start a new chat.`,
    );
  }
  let ending = "running";
  /** @type {import("tokdraw/transformers").SamplingOptions} */
  const sampling = {
    ...{ seed, params: { chain }, logprobs: true, top_logprobs: ALTERNATIVES },
    response_format: schema && { type: "json_schema", json_schema: { schema } },
    on_step: ({ pieces: [piece], outcomes: [outcome] }) => {
      ending = outcome.status;
      tell({ piece });
    },
  };
  await pipe(turns, { max_new_tokens: length, stopping_criteria: stopping, ...sampling });
  tell({ ending, isOnGpu: attachment.isOnGpu });
}

addEventListener("message", ({ data }) => {
  if (data === "stop") return stopping.interrupt();
  answer(data).catch((error) => {
    const isBroken = !(error instanceof Refusal || ["Invalid", "Limit"].includes(error.code));
    tell({ problem: `${error.message ?? error}`.replace(/\. To serve it.*/, ""), isBroken });
  });
});
