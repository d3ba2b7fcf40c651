// Headless Chromium and a file server for it. CHROMIUM sets the browser's path.

import { createReadStream, existsSync, statSync } from "node:fs";
import { createServer } from "node:http";
import { delimiter, extname, join } from "node:path";
import { after } from "node:test";
import { chromium } from "playwright-core";

export const WEB = join(import.meta.dirname, "..");
const SCRIPT = "text/javascript";
const TYPES = { ".html": "text/html", ".js": SCRIPT, ".mjs": SCRIPT, ".css": "text/css", ".wasm": "application/wasm" };
const { CHROMIUM, PATH } = process.env;

/** Each path is served from the folder of its first prefix here. */
export async function serve(folders) {
  const server = createServer((request, response) => {
    const { pathname } = new URL(request.url, "http://localhost");
    const prefix = Object.keys(folders).find((prefix) => pathname.startsWith(prefix));
    const file = join(folders[prefix], pathname.slice(prefix.length));
    if (!existsSync(file)) return response.writeHead(404).end();
    response.writeHead(200, {
      "content-type": TYPES[extname(file)] ?? "application/octet-stream",
      "content-length": statSync(file).size,
    });
    createReadStream(file).pipe(response);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  server.unref();
  return `http://127.0.0.1:${server.address().port}`;
}

const installed = PATH.split(delimiter).flatMap((folder) =>
  ["chromium", "google-chrome"].map((name) => join(folder, name)),
);
const browser = await chromium.launch({
  executablePath: CHROMIUM ?? installed.find(existsSync),
  // A software driver compiles kernels for longer than the watchdog allows.
  args: ["--enable-unsafe-webgpu", "--disable-gpu-watchdog", "--disable-background-networking"],
});
after(() => browser.close());

export async function visit(url, prepare = () => {}) {
  const page = await browser.newPage();
  page.setDefaultTimeout(3_600_000);
  page.on("console", (message) => console.error(message.text()));
  await page.addInitScript(prepare);
  await page.goto(url);
  return page;
}
