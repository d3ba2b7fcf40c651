// Times the sampler of transformers.js beside our WebAssembly, in one page and on the same rows. Writes JSON lines.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { build } from "esbuild";
import { visit, WEB } from "./browser.js";
import { project, site, write } from "./project.js";

write("logits.npy", readFileSync(`${WEB}/../../data/smollm2.npy`));
write(
  "samplers.js",
  `export { createSampler } from "tokdraw";
  export { env, Tensor } from "${WEB}/node_modules/@huggingface/transformers/src/transformers.js";
  export { LogitsSampler } from "${WEB}/node_modules/@huggingface/transformers/src/generation/logits_sampler.js";`,
);
// What its sources import for Node alone.
const withoutNode = {
  name: "without Node",
  setup(bundler) {
    bundler.onResolve({ filter: /^node:|^sharp$|onnx-node/ }, () => ({ path: `${project}/nothing.cjs` }));
  },
};
write("nothing.cjs", "module.exports = {};");
await build({
  ...{ absWorkingDir: project, entryPoints: ["samplers.js"], outfile: "bundle.js", bundle: true, format: "esm" },
  plugins: [withoutNode],
});

test("both samplers", async () => {
  const lines = await (
    await visit(`${site}/index.html`)
  ).evaluate(async () => {
    const { createSampler, env, LogitsSampler, Tensor } = await import("/bundle.js");
    const runtime = `${location.origin}/modules/onnxruntime-web/dist/ort-wasm-simd-threaded.asyncify`;
    env.backends.onnx.wasm.wasmPaths = { mjs: `${runtime}.mjs`, wasm: `${runtime}.wasm` };
    const [vocab, rows, rounds] = [49_152, 8, 25];
    const all = new Float32Array(await (await fetch("logits.npy")).arrayBuffer(), 128);
    const sampler = await createSampler(null, { vocab, wasm: "/node_modules/tokdraw/dist/wasm/core_bg.wasm" });
    const lines = [];
    for (const [workload, top_k] of Object.entries({ greedy: 1, "top-k 50": 50, plain: 0 })) {
      const [sequence, stock] = [
        sampler.add({ params: { top_k } }),
        LogitsSampler.getSampler({ do_sample: top_k !== 1, top_k, num_beams: 1 }),
      ];
      const ways = {
        ours_us: (data) => sampler.sampleSync({ data }, [sequence])[0].tokens[0],
        theirs_us: async (data) => Number((await stock(new Tensor("float32", data, [vocab])))[0][0]),
      };
      const line = { measure: "wasm", workload };
      for (const [name, draw] of Object.entries(ways)) {
        let start;
        // The first half warms up.
        for (let step = -rows * rounds; step < rows * rounds; step++) {
          if (step === 0) start = performance.now();
          const token = await draw(all.subarray((step & (rows - 1)) * vocab).subarray(0, vocab));
          if (!(token < vocab)) throw new Error(`${name} drew ${token}`);
        }
        line[name] = ((performance.now() - start) * 1000) / (rows * rounds);
      }
      lines.push(line);
    }
    return lines;
  });
  assert.equal(lines.length, 3);
  lines.forEach((line) => console.log(JSON.stringify(line)));
});
