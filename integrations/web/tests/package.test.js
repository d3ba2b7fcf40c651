// The packed npm package, installed in an empty project.

import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { visit, WEB } from "./browser.js";
import { project, reference, run, site, tarball, write } from "./project.js";
import * as scenarios from "./scenarios.js";

const { ALLOWED, CHAT, REQUESTS, ROWS, TEXT } = scenarios;
const inNode = await import(pathToFileURL(`${project}/node_modules/tokdraw/dist/index.js`));
const onCpu = await scenarios.generate(inNode, null);
const [chat] = reference({ logits: ROWS[0], request: CHAT, steps: 4 });

const page = await visit(`${site}/index.html`);
await page.evaluate(async () => {
  Object.assign(globalThis, await import("/tests/scenarios.js"), { tokdraw: await import("tokdraw") });
  globalThis.device = await globalThis.openDevice();
});
/* global tokdraw, device, generate, mistakes, logitsOn, upload, download, openDevice, VOCAB */

test("it is under 300 kB gzipped", () => {
  console.log(`${statSync(tarball).size} bytes`);
  assert.ok(statSync(tarball).size < 300_000);
});

test("the CPU sampler gives the native reference's replies", () => {
  const own = [{}, { allowed: ALLOWED }];
  const expected = reference(
    ...REQUESTS.map((request, row) => ({
      logits: ROWS[row],
      request,
      prompt: [1, -200],
      token_text: TEXT,
      steps: 8,
      ...own[row],
    })),
  );
  const [first, second] = [0, 1].map((row) => onCpu.outcomes.map((step) => step[row]));
  assert.deepEqual(
    [first, second].map((all) => all.flatMap((it) => it.tokens)),
    expected.map((it) => it.tokens),
  );
  assert.deepEqual([first[7].status, second[7].status, onCpu.left], ["length", "stop", ["n"]]);
  assert.equal(second.find((it) => it.trim).trim, expected[1].trim);
  assert.deepEqual(
    first.flatMap((it) => it.logprobs.map((it) => it.logprob)),
    expected[0].logprobs.map((it) => Math.fround(it.logprob)),
  );
  const { tokens } = expected[0];
  assert.deepEqual(
    [...onCpu.repeats, onCpu.forced].map((it) => it.tokens),
    [[tokens[2]], tokens.slice(2, 4), [9]],
  );
});

test("the GPU sampler gives the same in a page, and compiles nothing on its thread", async () => {
  const onGpu = await page.evaluate(() => {
    device.createComputePipeline = null;
    return generate(tokdraw, device).finally(() => delete device.createComputePipeline);
  });
  assert.deepEqual(onGpu, onCpu);
});

test("both run in a worker", async () => {
  write(
    "worker.js",
    `import * as tokdraw from "./node_modules/tokdraw/dist/index.js";
    import { generate, openDevice } from "/tests/scenarios.js";
    Promise.all([generate(tokdraw, await openDevice()), generate(tokdraw, null)]).then(postMessage, (error) => postMessage(error.stack));`,
  );
  const results = await page.evaluate(
    () =>
      new Promise((resolve) => {
        Object.assign(new Worker("worker.js", { type: "module" }), {
          onmessage: ({ data }) => resolve(data),
          onerror: ({ message }) => resolve(message),
        });
      }),
  );
  assert.deepEqual(results, [onCpu, onCpu]);
});

test("a mistake is an error that names its cause, and harms nothing", async () => {
  const expected = { unmet: [], after: chat.tokens.slice(0, 1) };
  assert.deepEqual(await scenarios.mistakes(inNode, null), expected);
  assert.deepEqual(await page.evaluate(() => mistakes(tokdraw, device)), expected);
});

test("steps go into the caller's encoder, and one that never ran is told and leaves no trace", async () => {
  const seen = await page.evaluate(async (settings) => {
    const own = await openDevice();
    const sampler = await tokdraw.createSampler(own, { vocab: VOCAB, maxInFlight: 3 });
    const [tokens, masks] = [upload(own, new Uint32Array(1), 128 | 8 | 4), upload(own, new Int32Array(10).fill(-1))];
    const [logits, sequence] = [{ ...logitsOn(own), tokens, masks }, sampler.add(settings)];
    const encode = (encoder) => sampler.encode(encoder, logits, [{ sequence, maskRow: 0 }]);
    const codeOf = (action) => (async () => action())().catch((error) => error.code);
    await sampler.warmUp(logits, settings);
    own.createComputePipeline = null;
    const dropped = await codeOf(() => encode(own.createCommandEncoder()).read());
    const encoder = own.createCommandEncoder();
    const steps = [encode(encoder), encode(encoder), encode(encoder)];
    const crowded = await codeOf(() => encode(encoder));
    own.queue.submit([encoder.finish()]);
    await steps[2].read();
    const last = await sampler.sample(logits, [sequence]);
    const drawn = [...(await Promise.all(steps.map((step) => step.read()))), last].flatMap(([it]) => it.tokens);
    const written = new Uint32Array(await download(own, tokens))[0];
    own.destroy();
    return { dropped, crowded, drawn, written, lost: await codeOf(() => sampler.sample(logits, [sequence])) };
  }, CHAT);
  assert.deepEqual(seen, {
    dropped: "NotSubmitted",
    crowded: "Busy",
    drawn: chat.tokens,
    written: chat.tokens[3],
    lost: "DeviceLost",
  });
});

test("the manual's examples give the reference's tokens", async () => {
  const request = { temperature: 0.8, top_k: 40, top_p: 0.9, seed: 7, max_tokens: 4 };
  const drawn = await page.evaluate(async (request) => {
    const { buffer } = logitsOn(device);
    const [readme, manual] = [await import("/README-0.js"), await import("/javascript-0.js")];
    const model = { vocab: VOCAB, logits: buffer, forward: () => {} };
    return [
      await readme.generate(device, VOCAB, [1], () => buffer),
      await Array.fromAsync(manual.generate(device, model, [1], request)),
    ];
  }, request);
  const [readme] = reference({ logits: ROWS[0], request: { ...request, max_tokens: 64 }, steps: 64 });
  assert.deepEqual(drawn, [readme.tokens, chat.tokens]);
});

test("its types check a program, and catch a mistake", () => {
  write(
    "typed.ts",
    `import { createSampler } from "tokdraw";
    declare const device: GPUDevice, buffer: GPUBuffer;
    const sampler = await createSampler(device, { vocab: 9 });
    export const step = sampler.encode(device.createCommandEncoder(), { buffer }, [sampler.add({ top_p: 0.9 }, [1])]);
    // @ts-expect-error
    sampler.sample({ buffer, dtype: "f64" }, []);`,
  );
  assert.equal(run(`${WEB}/node_modules/.bin/tsc`, "--strict", "--noEmit", "--module", "nodenext", "typed.ts"), "");
});
