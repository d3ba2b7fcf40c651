// An empty project with the packed tarball installed, and the manual's examples as its modules.

import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { serve, WEB } from "./browser.js";

const { TOKDRAW, TOKDRAW_TARBALLS } = process.env;

export const tarball = join(TOKDRAW_TARBALLS, readdirSync(TOKDRAW_TARBALLS)[0]);
export const project = mkdtempSync(join(tmpdir(), "tokdraw-"));
process.on("exit", () => rmSync(project, { recursive: true }));

export const write = (name, content) => writeFileSync(join(project, name), content);
export const run = (program, ...flags) => execFileSync(program, flags, { cwd: project, encoding: "utf8" });

/** The native reference's replies. */
export function reference(...requests) {
  write("requests.jsonl", requests.map((request) => JSON.stringify(request)).join("\n"));
  const lines = run(TOKDRAW, "sample", "--requests", "requests.jsonl", "--backend", "reference", "--json");
  return lines
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}

write("package.json", '{"type": "module"}');
run("npm", "install", "--silent", "--omit=peer", tarball);

const imports = {
  tokdraw: "/node_modules/tokdraw/dist/index.js",
  "tokdraw/grammar": "/node_modules/tokdraw/dist/grammar.js",
  "onnxruntime-web/webgpu": "/modules/onnxruntime-web-release/dist/ort.webgpu.bundle.min.mjs",
};
write("index.html", `<link rel="icon" href="data:,"><script type="importmap">${JSON.stringify({ imports })}</script>`);
for (const page of ["README", "docs/javascript", "docs/browser-models"]) {
  const examples = readFileSync(`${WEB}/../../${page}.md`, "utf8").matchAll(/^```js\n(.*?)^```/gms);
  [...examples].forEach(([, code], index) => write(`${page.split("/").pop()}-${index}.js`, code));
}

export const site = await serve({
  "/modules/": `${WEB}/node_modules`,
  "/models/": `${WEB}/page/pkg/models`,
  "/tests/": import.meta.dirname,
  "/": project,
});
