// `tokdraw/transformers` from the packed package, in a worker.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { build } from "esbuild";
import { visit, WEB } from "./browser.js";
import { project, site, write } from "./project.js";

write("attached.js", readFileSync(`${import.meta.dirname}/attached.js`));
await build({
  ...{ absWorkingDir: project, entryPoints: ["attached.js"], outfile: "bundle.js", bundle: true, format: "esm" },
  nodePaths: [`${WEB}/node_modules`],
});

async function play(scene, device) {
  const page = await visit(`${site}/index.html`);
  const report = await page.evaluate(
    (message) => {
      const worker = new Worker("bundle.js", { type: "module" });
      worker.postMessage(message);
      return new Promise((resolve) =>
        Object.assign(worker, {
          onmessage: ({ data }) => resolve(data),
          onerror: ({ message }) => resolve({ error: `${message}` }),
        }),
      );
    },
    [scene, device],
  );
  await page.close();
  assert.equal(report.error, undefined);
  return report;
}

/** Only the calls with these indices may read the logits back. */
function assertLikeStock({ stock, ours, counts, isOnGpu }, device, readingBack = [], countsBytes = true) {
  assert.deepEqual(
    ours.map((it) => it.result),
    stock.map((it) => it.result),
  );
  assert.equal(isOnGpu, device === "webgpu");
  assert.equal(counts.readbacks > 0, isOnGpu && readingBack.length > 0);
  if (!isOnGpu || !countsBytes) return;
  ours.forEach(({ bytes }, index) =>
    assert.equal(
      bytes >= stock[index].bytes,
      readingBack.includes(index),
      `call ${index}: ${bytes} and ${stock[index].bytes} bytes`,
    ),
  );
}

for (const device of ["webgpu", "wasm"]) {
  test(`on ${device}, a text model with f16 logits keeps its options and gains ours`, async () => {
    const report = await play("halves", device);
    // This model reads a row back by itself, to make halves of it.
    assertLikeStock(report, device, [3], false);
    assert.equal(report.counts.readbacks, device === "webgpu" ? 6 : 0);
    const { overlapping, alone, stopped, continued, interrupted, errors, buffersLeft, detached } = report;
    const [greedy] = report.stock[0].result;
    assert.deepEqual(overlapping, [overlapping[2], alone, overlapping[0]]);
    assert.notDeepEqual(overlapping[0], alone);
    const before = alone[0].slice(0, 5);
    assert.deepEqual(stopped, { result: [before], streamed: [...before, "end"], cached: 0 });
    assert.deepEqual([continued, interrupted], [[greedy], [greedy.slice(0, 5)]]);
    [/^Invalid min_p/, /^Invalid .*already/, /^Unsupported .*no generate/, /^Unsupported .*5\.0\.0/].forEach(
      (expected, index) => assert.match(errors[index], expected),
    );
    assert.deepEqual([buffersLeft, detached], [0, report.stock[0]]);
  });
}

test("Whisper reads its logits back only for timestamps", async () => {
  assertLikeStock(await play("whisper", "webgpu"), "webgpu", [1]);
});

test("a vision-language model", async () => {
  assertLikeStock(await play("llava", "webgpu"), "webgpu");
});

test("SmolLM2 in a pipeline", async () => {
  const { stock, ours, stopped, streamed, json } = await play("smollm2", "webgpu");
  console.log(`${ours.bytes} bytes read back, and ${stock.bytes} by the stock loop`);
  assert.equal(ours.result, stock.result);
  assert.ok(ours.bytes < 200 && stock.bytes > 500_000);
  assert.deepEqual([stopped, streamed], ["The capital of France is Par", " Par"]);
  assert.ok([1, 2].includes(JSON.parse(json).a));
});
