// The built page in headless Chromium. TOKDRAW_ROWS sets the size of the verify run.

import assert from "node:assert/strict";
import { test } from "node:test";
import { serve, visit, WEB } from "./browser.js";

const { TOKDRAW_ROWS } = process.env;
const site = await serve({ "/": `${WEB}/page/` });

async function open(query, prepare) {
  const page = await visit(`${site}/index.html${query}`, prepare);
  await page.locator("#backend", { hasNotText: "Loading" }).waitFor();
  return page;
}

async function moveTopK(page) {
  await page.locator("#summary", { hasNotText: "Compiling" }).waitFor();
  const before = await page.textContent("#summary");
  await page.fill("#top_k", "3");
  await page.locator("#summary", { hasNotText: before }).waitFor();
  assert.match(await page.textContent("#summary"), /^Drew ".+" from [23] kept$/);
  assert.equal(await page.locator(".candidate.drawn").count(), 1);
  assert.ok((await page.locator(".candidate.cut").count()) >= 17);
  return page.textContent("#chart");
}

async function verify(page) {
  await page.click("#verify");
  await page.locator("#verdict:not(:empty)").waitFor();
  assert.match(await page.textContent("#verdict"), /^\d+ rows, 0 mismatches$/);
  return page.textContent("#digest");
}

const page = await open(TOKDRAW_ROWS ? `?rows=${TOKDRAW_ROWS}` : "");

test("Tint compiles every kernel", async () => {
  const { count, problems } = await page.evaluate(async () => {
    const kernels = JSON.parse((await import("./pkg/tokdraw_web.js")).kernels());
    const device = await (await navigator.gpu.requestAdapter()).requestDevice();
    const problems = [];
    for (const [name, code] of kernels) {
      const { messages } = await device.createShaderModule({ code }).getCompilationInfo();
      problems.push(...messages.map(({ message, lineNum }) => `${name}: ${message}: ${code.split("\n")[lineNum - 1]}`));
    }
    return { count: kernels.length, problems };
  });
  assert.deepEqual(problems, []);
  assert.ok(count > 50);
});

test("verify on WebGPU gives the native digest", async () => {
  const adapter = /your GPU \((.*)\)/.exec(await page.textContent("#backend"))[1];
  const digest = await verify(page);
  // For another number of rows, whoever asked for it compares this line.
  console.log(JSON.stringify({ digest, adapter }));
  if (!TOKDRAW_ROWS) assert.equal(digest, await page.textContent("#expected"));
});

test("a slider moves the cut, and without WebGPU the page says so and agrees", async () => {
  const fallback = await open("", () => delete Navigator.prototype.gpu);
  assert.match(await fallback.textContent("#backend"), /no WebGPU/);
  assert.equal(await moveTopK(fallback), await moveTopK(page));
  assert.equal(await verify(fallback), await fallback.textContent("#expected"));
});

test("the prompt box streams text, and a click shows a token's alternatives", async () => {
  await page.fill("#opening", "<b>The capital of France is");
  await page.fill("#length", "2");
  await page.fill("#top_k", "1");
  await page.click("#write");
  await page.locator("#write:enabled").waitFor();
  assert.match(await page.textContent("#writing"), /^Click a token/);
  assert.match(await page.textContent("#text"), /^<b>The capital of France is Paris/);
  await page.locator("#text span").first().click();
  assert.equal(await page.locator("#alternatives li").count(), 8);
  assert.match(await page.textContent("#alternatives .drawn"), /^" Paris" \d/);
});
