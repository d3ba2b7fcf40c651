// What the tests of `attach` run in a worker. Each scene compares with the stock loop, and counts the bytes read back.

import * as transformers from "@huggingface/transformers";
import { attach, detach } from "tokdraw/transformers";

const { env, pipeline, DynamicCache, InterruptableStoppingCriteria, LogitsProcessorList, Tensor, TextStreamer } =
  transformers;
Object.assign(env, { allowLocalModels: true, allowRemoteModels: false, useBrowserCache: false });
const runtime = `${location.origin}/modules/onnxruntime-web/dist/ort-wasm-simd-threaded.asyncify`;
env.backends.onnx.wasm.wasmPaths = { mjs: `${runtime}.mjs`, wasm: `${runtime}.wasm` };
const wasm = "/node_modules/tokdraw/dist/wasm/grammar_bg.wasm";

let bytesRead = 0;
const buffers = new Set();
const [{ mapAsync, destroy }, { createBuffer }] = [GPUBuffer.prototype, GPUDevice.prototype];
GPUBuffer.prototype.mapAsync = function (mode, offset = 0, size = this.size - offset) {
  bytesRead += mode === GPUMapMode.READ ? size : 0;
  return mapAsync.call(this, mode, offset, size);
};
GPUBuffer.prototype.destroy = function () {
  buffers.delete(this);
  destroy.call(this);
};
GPUDevice.prototype.createBuffer = function (descriptor) {
  const buffer = createBuffer.call(this, descriptor);
  if (/^(tokdraw|logits)/.test(descriptor.label)) buffers.add(buffer);
  return buffer;
};

async function counted(work) {
  const before = bytesRead;
  return { result: await work(), bytes: bytesRead - before };
}

const int64 = (rows) => new Tensor("int64", BigInt64Array.from(rows.flat(), BigInt), [rows.length, rows[0].length]);
const floats = (dims) =>
  new Tensor(
    "float32",
    Float32Array.from({ length: dims.reduce((a, b) => a * b) }, (_, at) => Math.sin(at)),
    dims,
  );
const prompt = (rows) => ({ input_ids: int64(rows), attention_mask: int64(rows.map((row) => row.map(() => 1))) });
const listed = (output) => (output.sequences ?? output).tolist().map((row) => row.map(Number));
const failure = (promise) =>
  promise.then(
    () => "no error",
    (error) => `${error.code} ${error.message}`,
  );

/** Each call, stock and then attached. */
async function compare(Model, name, device, calls, options) {
  // A software adapter computes no f16, so the one node that makes them runs on the CPU.
  const session_options = { executionProviders: [{ name: device, forceCpuNodeNames: ["halve"] }] };
  const model = await Model.from_pretrained(name, { device, dtype: "fp32", session_options });
  const all = async () => {
    const results = [];
    for (const call of calls)
      results.push(await counted(async () => listed(await model.generate({ max_new_tokens: 6, ...call() }))));
    return results;
  };
  const stock = await all();
  const attachment = await attach(model, { wasm, ...options });
  const [ours, counts] = [await all(), { ...attachment.counts }];
  return { model, report: { stock, ours, counts, isOnGpu: attachment.isOnGpu } };
}

const scenes = {
  async halves(device) {
    const banning = new LogitsProcessorList();
    banning.push((_, logits) => (logits.data.fill(-Infinity, 0, 150), logits));
    const vocab = Object.fromEntries(Array.from({ length: 200 }, (_, id) => [`<${id}>`, id]));
    const tokenizer = { model: { type: "BPE", vocab: vocab }, decoder: { type: "Fuse" } };
    const { model, report } = await compare(
      transformers.AutoModelForCausalLM,
      "halves",
      device,
      [
        () => prompt([[5, 6, 7]]),
        () => ({
          ...prompt([
            [5, 6],
            [9, 8],
          ]),
          repetition_penalty: 3,
          no_repeat_ngram_size: 2,
          min_new_tokens: 6,
        }),
        () => ({
          ...prompt([[5]]),
          forced_bos_token_id: 3,
          forced_eos_token_id: 0,
          suppress_tokens: [4],
          bad_words_ids: [[3, 7]],
        }),
        () => ({ ...prompt([[5, 6, 7]]), logits_processor: banning, repetition_penalty: 3 }),
      ],
      { tokenizer },
    );
    const generate = async (options) =>
      listed(await model.generate({ ...prompt([[5, 6, 7]]), max_new_tokens: 6, ...options }));
    const sampled = [1, 2, 1].map((seed) => ({ do_sample: true, temperature: 3, top_p: 0.9, seed }));
    report.overlapping = await Promise.all(sampled.map(generate));
    report.alone = await generate(sampled[1]);

    const [plain] = report.alone;
    const [streamed, cache] = [[], new DynamicCache()];
    const streamer = { put: ([row]) => streamed.push(...row.map(Number)), end: () => streamed.push("end") };
    const stop = `<${plain[5]}><${plain[6]}`;
    report.stopped = {
      result: await generate({ ...sampled[1], stop, streamer, past_key_values: cache }),
      streamed,
      cached: cache.get_seq_length(),
    };

    const first = await model.generate({ ...prompt([[5, 6, 7]]), max_new_tokens: 3, return_dict_in_generate: true });
    report.continued = await generate({
      ...prompt(listed(first)),
      max_new_tokens: 3,
      past_key_values: first.past_key_values,
    });
    const stopping = new InterruptableStoppingCriteria();
    report.interrupted = await generate({
      stopping_criteria: stopping,
      on_step: ({ outcomes }) => outcomes[0].position === 2 && stopping.interrupt(),
    });
    report.errors = [
      await failure(generate({ min_p: 2, do_sample: true })),
      await failure(attach(model)),
      await failure(attach({})),
    ];
    await detach(model);
    const { version } = env;
    env.version = "5.0.0";
    report.errors.push(await failure(attach(model)));
    env.version = version;
    return { ...report, buffersLeft: buffers.size, detached: await counted(generate) };
  },

  async whisper(device) {
    const inputs = () => ({ inputs: floats([1, 8, 4]) });
    const calls = [inputs, () => ({ ...inputs(), return_timestamps: true })];
    return (await compare(transformers.WhisperForConditionalGeneration, "whisper", device, calls)).report;
  },

  async llava(device) {
    const call = () => ({ ...prompt([[5, 199, 199, 6]]), pixel_values: floats([1, 1, 2, 8]) });
    return (await compare(transformers.LlavaForConditionalGeneration, "llava", device, [call])).report;
  },

  async smollm2(device) {
    const pipe = await pipeline("text-generation", "smollm2", { device, dtype: "fp32" });
    const complete = async (options) =>
      (await pipe("The capital of France is", { max_new_tokens: 3, ...options }))[0].generated_text;
    const stock = await counted(complete);
    await attach(pipe, { wasm });
    const ours = await counted(complete);
    let streamed = "";
    const streamer = new TextStreamer(pipe.tokenizer, {
      skip_prompt: true,
      callback_function: (text) => (streamed += text),
    });
    const stopped = await complete({ stop: "is.", streamer });
    const schema = {
      type: "object",
      properties: { a: { enum: [1, 2] } },
      required: ["a"],
      additionalProperties: false,
    };
    const response_format = { type: "json_schema", json_schema: { schema } };
    return {
      stock,
      ours,
      stopped,
      streamed,
      json: await complete({ response_format, max_new_tokens: 12, return_full_text: false }),
    };
  },
};

onmessage = ({ data: [scene, device] }) =>
  scenes[scene](device).then(postMessage, (error) => postMessage({ error: `${error.stack ?? error}` }));
