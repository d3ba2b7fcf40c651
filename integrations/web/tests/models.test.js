// The manual's examples on SmolLM2, with the packed package. The tokens must be the native
// reference's on the same logits.

import assert from "node:assert/strict";
import { test } from "node:test";
import { visit } from "./browser.js";
import { reference, site } from "./project.js";

// "The capital of France is", and " Paris".
const [PROMPT, PARIS] = [[504, 3575, 282, 4649, 314], 7042];
const request = { temperature: 1.2, top_k: 40, frequency_penalty: 0.3, seed: 1, max_tokens: 3 };

/** Runs in the page. Once a step is sampled, its last row is read back for the check. */
async function generate([example, model, prompt, request]) {
  const { GpuSampler } = await import("tokdraw");
  const { download } = await import("/tests/scenarios.js");
  const [{ sample }, rows, { requestDevice }] = [GpuSampler.prototype, [], GPUAdapter.prototype];
  let device;
  GPUAdapter.prototype.requestDevice = async function (descriptor) {
    return (device = await requestDevice.call(this, descriptor));
  };
  GpuSampler.prototype.sample = async function (logits, draws) {
    const outcomes = await sample.call(this, logits, draws);
    const [, time, vocab] = logits.dims;
    const all = new Float32Array(await download(device, (logits.ort_tensor ?? logits).gpuBuffer));
    rows.push([...all.subarray((time - 1) * vocab, time * vocab)]);
    return outcomes;
  };
  if (model === "smollm2") {
    const { env } = await import("@huggingface/transformers");
    Object.assign(env, { allowLocalModels: true, allowRemoteModels: false, useBrowserCache: false });
    const runtime = `${location.origin}/modules/onnxruntime-web/dist/ort-wasm-simd-threaded.asyncify`;
    env.backends.onnx.wasm.wasmPaths = { mjs: `${runtime}.mjs`, wasm: `${runtime}.wasm` };
  }
  const tokens = await Array.fromAsync((await import(example)).generate(model, prompt, request));
  return JSON.stringify({ tokens, rows });
}

for (const [index, runtime, model] of [
  [0, "ONNX Runtime Web", "/models/smollm2/onnx/model.onnx"],
  [1, "transformers.js", "smollm2"],
]) {
  test(runtime, async () => {
    const page = await visit(`${site}/index.html`);
    const { tokens, rows } = JSON.parse(
      await page.evaluate(generate, [`/browser-models-${index}.js`, model, PROMPT, request]),
    );
    await page.close();
    assert.equal(tokens.length, request.max_tokens);
    assert.deepEqual(tokens, reference({ logits: rows, prompt: PROMPT, request })[0].tokens);
    assert.equal(rows[0].indexOf(rows[0].reduce((a, b) => Math.max(a, b))), PARIS);
  });
}
