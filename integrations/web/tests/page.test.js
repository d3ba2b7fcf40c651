// The built page in headless Chromium. TOKDRAW_ROWS sets the size of the verify run.

import assert from "node:assert/strict";
import { test } from "node:test";
import { serve, visit, WEB } from "./browser.js";

const { TOKDRAW_ROWS } = process.env;
const site = await serve({ "/": `${WEB}/page/` });

async function open(query, prepare) {
  const page = await visit(`${site}/index.html${query}`, prepare);
  await page.locator("#backend", { hasNotText: "Starting" }).waitFor();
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

test("the page makes a report to save, and cuts it short in time", async () => {
  const own = await open("?seconds=1");
  await own.click("#report");
  await own.locator("#saved").waitFor();
  const report = await own.evaluate(async () => (await fetch(document.querySelector("#saved").href)).json());
  assert.deepEqual([report.format, report.verify.passed, report.steps], [1, true, []]);
  assert.ok(report.left_out > 60 && report.compiling.first_token_us > 0);
  await own.close();
});

test("a slider moves the cut, and without WebGPU the page says so and agrees", async () => {
  const fallback = await open("", () => delete Navigator.prototype.gpu);
  assert.match(await fallback.textContent("#backend"), /no WebGPU/);
  assert.equal(await moveTopK(fallback), await moveTopK(page));
  assert.equal(await verify(fallback), await fallback.textContent("#expected"));
});

async function send(page, message, length) {
  await page.evaluate(() => (document.querySelector("details").open = true));
  await page.fill("#message", message);
  await page.fill("#length", `${length}`);
  await page.click("#write");
}

async function answer(page) {
  await page.locator("#write:enabled").waitFor();
  return page.textContent("#writing");
}

const withoutGpu = () => delete Navigator.prototype.gpu;

test("a large seed is exact, a bad one clears the chart, and tokens without a bar are counted", async () => {
  const own = await open("?rows=0.5", withoutGpu);
  await own.fill("#seed", "18446744073709551614");
  await own.click("#again");
  assert.equal(await own.inputValue("#seed"), "18446744073709551615");
  await own.fill("#top_p", "1");
  await own.locator("#more", { hasText: /^(29|30) more are kept/ }).waitFor();
  await own.fill("#seed", "1.5");
  await own.locator("#summary.failed").waitFor();
  assert.deepEqual([await own.textContent("#chart"), await own.textContent("#backend")], ["", "Nothing is sampled."]);
  assert.match(await own.textContent("#expected"), /^[0-9a-f]{16}$/);
});

test("after a lost device the page no longer claims the GPU", async () => {
  const own = await open("", () => {
    const { requestDevice } = GPUAdapter.prototype;
    GPUAdapter.prototype.requestDevice = async function (descriptor) {
      return (globalThis.device = await requestDevice.call(this, descriptor));
    };
  });
  await own.evaluate(() => globalThis.device.destroy());
  await own.click("#again");
  await own.locator("#backend.failed").waitFor();
  assert.equal(await own.textContent("#chart"), "");
});

test("on a phone the chart stays in view, nothing widens the page and buttons are large", async () => {
  const own = await open("", withoutGpu);
  await own.setViewportSize({ width: 390, height: 800 });
  await own.locator("#mirostat").scrollIntoViewIfNeeded();
  const { top, width, heights } = await own.evaluate(() => {
    document.getElementById("turns").innerHTML = `<p>https://${"a".repeat(300)}</p>`;
    const buttons = [...document.querySelectorAll("button")].filter((it) => it.checkVisibility());
    return {
      top: document.getElementById("chart").getBoundingClientRect().top,
      width: document.documentElement.scrollWidth,
      heights: buttons.map((it) => it.offsetHeight),
    };
  });
  assert.ok(top >= 0 && top < 600 && width <= 390 && Math.min(...heights) >= 44, `${top} ${width} ${heights}`);
});

test("without WebGPU, a download can fail or be cancelled, and then the chat streams, stops and keeps to a schema", async () => {
  const own = await open("", withoutGpu);
  await own.locator("#writing", { hasText: /downloads the model: 1\d\d MB/ }).waitFor();
  await own.fill("#top_k", "1");
  await own.context().route("**/model.onnx", (route) => route.abort());
  await send(own, "What is the capital of France?", 30);
  assert.match(await answer(own), /could not be downloaded.*retry/);
  await own.context().unrouteAll();
  await own.click("#write");
  await own.click("#stop");
  assert.deepEqual([await answer(own), await own.textContent("#turns")], ["Cancelled.", ""]);
  await own.click("#write");
  assert.match(await answer(own), /Written on your CPU/);
  assert.match(await own.textContent(".assistant"), /Paris/);

  await send(own, "word ".repeat(9000), 30);
  assert.match(await answer(own), /the model takes 8192/);
  await send(own, "Write a long story.", 1000);
  await own.locator(".assistant").nth(1).locator("span").nth(2).waitFor();
  await own.click("#stop");
  assert.match(await answer(own), /^Stopped/);

  await own.click("#clear");
  await own.fill("#schema", '{"uniqueItems": true}');
  await send(own, "Hi", 9);
  assert.match(await answer(own), /uniqueItems: is not enforced$/);
  await own.fill("#schema", '{"const": ["🦩"]}');
  await send(own, "Hi", 80);
  await answer(own);
  assert.deepEqual(JSON.parse(await own.textContent(".assistant")), ["🦩"]);
  await own.locator('[data-mark="·"]').first().click();
  assert.match(await own.textContent("#alternatives .drawn"), /bytes f0/);
  await own.close();
});

test("on WebGPU the chat answers, and a click shows a token's alternatives", async () => {
  await page.fill("#top_k", "1");
  await send(page, "<b>Hi", 2);
  assert.match(await answer(page), /Written on your GPU/);
  assert.equal(await page.textContent(".user"), "<b>Hi");
  await page.locator(".assistant span").first().click();
  assert.deepEqual(
    [await page.locator("#alternatives li").count(), await page.locator("#alternatives .drawn").count()],
    [8, 1],
  );
});
