// The built page in headless Chromium. TOKDRAW_ROWS sets the size of the verify run, and CHROMIUM
// the browser's path.

import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { delimiter, extname, join } from "node:path";
import { after, test } from "node:test";
import { chromium } from "playwright-core";

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".wasm": "application/wasm" };
const { CHROMIUM, PATH, TOKDRAW_ROWS } = process.env;

const server = createServer((request, response) => {
  const { pathname } = new URL(request.url, "http://localhost");
  const file = join(import.meta.dirname, "../page", pathname === "/" ? "index.html" : pathname);
  if (!existsSync(file)) return response.writeHead(404).end();
  response.writeHead(200, { "content-type": TYPES[extname(file)] }).end(readFileSync(file));
});
await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));

const installed = PATH.split(delimiter).flatMap((folder) =>
  ["chromium", "google-chrome"].map((name) => join(folder, name)),
);
const browser = await chromium.launch({
  executablePath: CHROMIUM ?? installed.find(existsSync),
  // A software driver compiles kernels for longer than the watchdog allows.
  args: ["--enable-unsafe-webgpu", "--disable-gpu-watchdog", "--disable-background-networking"],
});
after(() => browser.close().then(() => server.close()));

async function open(query, prepare = () => {}) {
  const page = await browser.newPage();
  page.setDefaultTimeout(3_600_000);
  page.on("console", (message) => console.error(message.text()));
  await page.addInitScript(prepare);
  await page.goto(`http://127.0.0.1:${server.address().port}/${query}`);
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
