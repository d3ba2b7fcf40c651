// The manual's loop for ONNX Runtime Web on SmolLM2, with the packed package.

import assert from "node:assert/strict";
import { test } from "node:test";
import { visit } from "./browser.js";
import { reference, site } from "./project.js";

// "The capital of France is", " Paris" and ".".
const [PROMPT, PARIS, STOP] = [[504, 3575, 282, 4649, 314], 7042, 30];
const request = { temperature: 1.2, top_k: 40, frequency_penalty: 0.3, seed: 1, max_tokens: 3 };

/** Runs in the page. Each step's last row is copied for the check. */
async function generate([prompt, requests]) {
  const { GpuSampler } = await import("tokdraw");
  const { download } = await import("/tests/scenarios.js");
  const ort = await import("onnxruntime-web/webgpu");
  const [{ encode }, rows] = [GpuSampler.prototype, []];
  const model = await (await import("/browser-models-1.js")).load("/models/smollm2/onnx/model.onnx");
  const device = await ort.env.webgpu.device;
  GpuSampler.prototype.encode = function (encoder, logits, draws) {
    const [, time, vocab] = logits.tensor.dims;
    rows.push(
      download(device, logits.tensor.gpuBuffer).then((all) => [
        ...new Float32Array(all).subarray((time - 1) * vocab, time * vocab),
      ]),
    );
    return encode.call(this, encoder, logits, draws);
  };
  const answers = [];
  for (const request of requests) answers.push(await Array.fromAsync(model.generate(prompt, request)));
  return JSON.stringify({ answers, rows: await Promise.all(rows.slice(0, 3)) });
}

test("with a step in flight, it gives the native reference's tokens and stops", async () => {
  const page = await visit(`${site}/index.html`);
  const requests = [request, { temperature: 0, stop_token_ids: [STOP] }];
  const { answers, rows } = JSON.parse(await page.evaluate(generate, [PROMPT, requests]));
  assert.deepEqual(answers, [reference({ logits: rows, prompt: PROMPT, request })[0].tokens, [PARIS, STOP]]);
});
