// The packed npm package, installed in an empty project.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { buildSync } from "esbuild";
import { visit, WEB } from "./browser.js";
import { project, reference, run, site, write } from "./project.js";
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
/* global tokdraw, device, generate, text, mistakes, logitsOn, upload, download, openDevice, VOCAB */

test("the core is under 300 kB gzipped, and the package has its licences", () => {
  const folder = `${project}/node_modules/tokdraw`;
  const options = { entryPoints: [`${folder}/dist/index.js`], bundle: true, minify: true, format: "esm", write: false };
  const script = buildSync({ ...options, external: ["node:*"] }).outputFiles[0].contents;
  const gzipped = (input) => execFileSync("gzip", ["-9"], { input }).length;
  const bytes = gzipped(script) + gzipped(readFileSync(`${folder}/dist/wasm/core_bg.wasm`));
  console.log(`${bytes} bytes`);
  assert.ok(bytes < 300_000);
  assert.equal(readdirSync(folder).filter((name) => name.startsWith("LICENSE")).length, 2);
});

test("a stream has whole characters and the thought apart, and only the larger entry has grammars", async () => {
  const seen = [
    ["Hm", "", null, true, 2],
    ["", "", null, true, 8],
    ["", "Yes", null, false, 3],
    ["", " ", null, false, 3],
    ["", "", null, false, 2],
    ["", "", "世界", false, 2],
  ];
  const expected = {
    seen,
    left: [["mine", [1], "asked"]],
    json: [
      [8, "running"],
      [9, "stop"],
    ],
    unserved: [],
  };
  assert.deepEqual(await page.evaluate(async () => text(await import("tokdraw/grammar"), device)), expected);
  const core = await scenarios.text(inNode, null);
  assert.deepEqual([core.seen, core.unserved], [seen, ["response_format"]]);
});

test("a model's config lies under every kind of settings, and do_sample counts", async () => {
  const [best, logits] = [ROWS[0].indexOf(Math.max(...ROWS[0])), scenarios.logitsOn(null)];
  const draw = async (generationConfig, settings) => {
    const sampler = await inNode.createSampler(null, { vocab: 300, generationConfig });
    await sampler.warmUp("f16", settings);
    const [{ tokens, status }] = sampler.sampleSync(logits, [sampler.add(settings)]);
    return tokens[0] === best ? status : "sampled";
  };
  const config = { do_sample: false, eos_token_id: best };
  assert.equal(await draw(config, { params: { seed: 1 } }), "stop");
  assert.equal(await draw(config, { seed: 1 }), "stop");
  assert.equal(await draw(undefined, { seed: 1, do_sample: false }), "running");
  assert.equal(await draw(config, { seed: 1, do_sample: true }), "sampled");
  assert.equal(await draw(config, { seed: 1, temperature: 1 }), "sampled");
});

test("a tensor's rows can be chosen, and a large Number is one seed everywhere", async () => {
  const sampler = await inNode.createSampler(null, { vocab: 300 });
  const tensor = { dims: [1, 2, 300], type: "float32", location: "cpu", ...scenarios.logitsOn(null) };
  const first = sampler.add({ ...CHAT, seed: 2 ** 63 });
  assert.deepEqual(
    [first, ...sampler.fork(first, [2 ** 63])].map((it) => sampler.seed(it)),
    [2n ** 63n, 2n ** 63n],
  );
  assert.deepEqual(sampler.sampleSync({ tensor, rows: [0] }, [sampler.add(CHAT)])[0].tokens, chat.tokens.slice(0, 1));
});

test("a type is enough to warm up, and steps under way outlive destroy", async () => {
  const seen = await page.evaluate(async (settings) => {
    const [own, errors] = [await openDevice(), []];
    own.onuncapturederror = ({ error }) => errors.push(error.message);
    const [sampler, logits] = [await tokdraw.createSampler(own, { vocab: VOCAB }), logitsOn(own)];
    await sampler.warmUp("f32", settings);
    own.createComputePipeline = null;
    const [sequence, encoder] = [sampler.add(settings), own.createCommandEncoder()];
    const step = sampler.encode(encoder, logits, [sequence]);
    sampler.destroy();
    own.queue.submit([encoder.finish()]);
    const [{ tokens }] = await step.read();
    await own.queue.onSubmittedWorkDone();
    return { tokens, errors };
  }, CHAT);
  assert.deepEqual(seen, { tokens: chat.tokens.slice(0, 1), errors: [] });
});

test("Tint takes every kernel as it is minified", async () => {
  const { count, problems } = await page.evaluate(
    async (tokenText) => {
      const [own, modules] = [await openDevice(), []];
      const compile = own.createShaderModule.bind(own);
      own.createShaderModule = (descriptor) => modules[modules.push(compile(descriptor)) - 1];
      own.createComputePipelineAsync = async () => ({});
      const sampler = await (await import("tokdraw/grammar")).createSampler(own, { vocab: 8, tokenText });
      for (const dtype of ["f32", "f16", "bf16"])
        for (const stride of [8, 9]) await sampler.warmUp({ dtype, stride }, undefined, { prove: false });
      const all = await Promise.all(modules.map((module) => module.getCompilationInfo()));
      return { count: all.length, problems: all.flatMap(({ messages }) => messages.map(({ message }) => message)) };
    },
    [..."abcdefgh"],
  );
  assert.deepEqual([count > 70, problems], [true, []]);
});

test("warming up finds a kernel that its driver got wrong", async () => {
  const seen = await page.evaluate(async () => {
    const faulty = await openDevice();
    const compile = faulty.createShaderModule.bind(faulty);
    const idle = "@compute @workgroup_size(1) fn main() {}";
    faulty.createShaderModule = ({ label, code }) => compile({ label, code: label.endsWith("greedy") ? idle : code });
    const sampler = await tokdraw.createSampler(faulty, { vocab: VOCAB });
    await sampler.warmUp("f32", { temperature: 0 }, { prove: false });
    return sampler.warmUp("f32", { temperature: 0 }).catch(({ code, message }) => `${code}: ${message}`);
  });
  assert.match(seen, /^Miscompiled: .*greedy$/);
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
  const drawn = await page.evaluate(
    async ([request, end]) => {
      const { buffer } = logitsOn(device);
      const [readme, manual] = [await import("/README-0.js"), await import("/javascript-0.js")];
      const tokenizer = {
        model: { type: "BPE", vocab: Object.fromEntries(Array.from({ length: VOCAB }, (_, id) => [`${id},`, id])) },
        decoder: { type: "Fuse" },
      };
      const model = {
        vocab: VOCAB,
        tokenizer,
        generationConfig: { eos_token_id: end },
        logits: buffer,
        forward: () => {},
      };
      return [
        await readme.generate(device, VOCAB, [1], () => buffer),
        (await Array.fromAsync((await manual.open(device, model))([1], request))).join(""),
      ];
    },
    [request, chat.tokens[2]],
  );
  const [readme] = reference({ logits: ROWS[0], request: { ...request, max_tokens: 64 }, steps: 64 });
  assert.deepEqual(drawn, [readme.tokens, `${chat.tokens.slice(0, 3)},`]);
});

test("its types check on TypeScript 5, 6 and 7, take OpenAI's request and catch a mistake", () => {
  const program = `import { createSampler } from "tokdraw";
    import type { ChatCompletionCreateParams } from "${WEB}/node_modules/openai/resources/chat/completions.js";
    declare const device: GPUDevice, buffer: GPUBuffer, body: ChatCompletionCreateParams;
    const sampler = await createSampler(device, { vocab: 9 });
    export const step = sampler.encode(device.createCommandEncoder(), { buffer }, [sampler.add(body, [1])]);
    // @ts-expect-error
    sampler.add({ temprature: 0.7 });
    // @ts-expect-error
    sampler.sample({ buffer: device }, []);`;
  for (const [name, first] of [
    ["typescript", `/// <reference path="${WEB}/node_modules/@webgpu/types/dist/index.d.ts" />\n`],
    ["typescript-6", ""],
    ["typescript-7", ""],
  ]) {
    write("typed.ts", first + program);
    assert.equal(
      run("node", `${WEB}/node_modules/${name}/bin/tsc`, "--strict", "--noEmit", "--module", "nodenext", "typed.ts"),
      "",
    );
  }
});

test("it loads under Vite's dev server and build, webpack and esbuild", async () => {
  const [vite, esbuild] = [await import("vite"), await import("esbuild")];
  const app = (name, wasm) =>
    write(
      `${name}.js`,
      `import { createSampler } from "tokdraw"; ${wasm}
      createSampler(null, { vocab: 2, wasm }).then((it) => it.sampleSync({ data: Float32Array.of(0, 99) }, [it.add()]))
        .then(([it]) => (document.title = it.tokens), (error) => (document.title = error));`,
    );
  const html = (name, script) =>
    write(`${name}.html`, `<link rel="icon" href="data:,"><script type="module" src="${script}"></script>`);
  app("for-vite", `import wasm from "tokdraw/core.wasm?url";`);
  app("for-webpack", "const wasm = undefined;");
  app("for-esbuild", `import wasm from "tokdraw/core.wasm";`);
  html("vite", "./for-vite.js");
  write("webpack.html", `<link rel="icon" href="data:,"><script src="webpack/main.js"></script>`);
  html("esbuild", "esbuild/for-esbuild.js");
  await vite.build({
    root: project,
    base: "./",
    logLevel: "error",
    build: { rollupOptions: { input: `${project}/vite.html` } },
  });
  run(
    "node",
    `${WEB}/node_modules/webpack/bin/webpack.js`,
    "--mode",
    "production",
    "./for-webpack.js",
    "-o",
    "webpack",
  );
  await esbuild.build({
    ...{ absWorkingDir: project, entryPoints: ["for-esbuild.js"], outdir: "esbuild", bundle: true, format: "esm" },
    ...{ loader: { ".wasm": "file" }, publicPath: "/esbuild" },
  });
  const server = await vite.createServer({
    root: project,
    logLevel: "error",
    server: { host: "127.0.0.1" },
    optimizeDeps: { entries: "vite.html" },
  });
  await server.listen();
  try {
    for (const url of [
      `${server.resolvedUrls.local[0]}vite.html`,
      ...["dist/vite", "webpack", "esbuild"].map((it) => `${site}/${it}.html`),
    ]) {
      const own = await visit(url);
      await own.waitForFunction(() => document.title, null, { timeout: 60_000 });
      assert.equal(await own.title(), "1", url);
      await own.close();
    }
  } finally {
    await server.close();
  }
});
