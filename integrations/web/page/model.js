// SmolLM2 in transformers.js, whose logits stay where ONNX Runtime Web made them.

import { AutoModelForCausalLM, AutoTokenizer, DynamicCache, env, Tensor } from "@huggingface/transformers";
import { createSampler } from "tokdraw";

env.allowLocalModels = true;
env.allowRemoteModels = false;
env.useBrowserCache = false;
env.localModelPath = "pkg/models/";
const runtime = new URL("pkg/modules/onnxruntime-web/dist/ort-wasm-simd-threaded.asyncify", location.href);
Object.assign(env.backends.onnx.wasm ?? {}, { wasmPaths: { mjs: `${runtime}.mjs`, wasm: `${runtime}.wasm` } });

/** @type {(ids: number[]) => Tensor} */
const int64 = (ids) => new Tensor("int64", BigInt64Array.from(ids, BigInt), [1, ids.length]);

/**
 * @typedef {object} Model
 * @property {(ids: number[]) => string} decode
 * @property {(prompt: string, params: object) => AsyncGenerator<import("tokdraw").Outcome>} generate
 */

/**
 * @param {boolean} hasGpu
 * @returns {Promise<Model>}
 */
export async function load(hasGpu) {
  const session_options = hasGpu
    ? { executionProviders: ["webgpu"], preferredOutputLocation: /** @type {const} */ ("gpu-buffer") }
    : {};
  const model = await AutoModelForCausalLM.from_pretrained("smollm2", {
    device: "wasm",
    dtype: "fp32",
    session_options,
  });
  const tokenizer = await AutoTokenizer.from_pretrained("smollm2");
  const { vocab_size: vocab, eos_token_id: end } = /** @type {{ vocab_size?: number, eos_token_id?: number }} */ (
    model.config
  );
  const sampler = await createSampler(hasGpu ? await env.backends.onnx.webgpu?.device : null, {
    vocab: vocab ?? 0,
    maxSequences: 1,
  });
  return {
    decode: (ids) => tokenizer.decode(ids, { clean_up_tokenization_spaces: false }),
    async *generate(prompt, params) {
      const text = tokenizer.encode(prompt);
      const sequence = sampler.add({ params: { ...params, stop_tokens: [end] } }, text);
      const cache = new DynamicCache();
      try {
        for (let ids = [...text]; ; text.push(...ids)) {
          const attention_mask = int64(text.map(() => 1));
          const { logits, ...present } = await model({ input_ids: int64(ids), attention_mask, past_key_values: cache });
          cache.update(
            Object.fromEntries(
              Object.entries(present).map(([name, it]) => [name.replace("present", "past_key_values"), it]),
            ),
          );
          const [outcome] = await sampler.sample(logits, [sequence]);
          logits.dispose();
          yield outcome;
          if (outcome.status !== "running") return;
          ids = outcome.tokens;
        }
      } finally {
        sampler.remove(sequence);
        await cache.dispose();
      }
    },
  };
}
