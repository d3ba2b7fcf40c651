// What the package's tests run in a page, in a worker and in Node. Each takes the package and a device or none.

export const VOCAB = 300;
export const ROWS = [1, 2].map((row) => Array.from({ length: VOCAB }, (_, id) => ((id * 37 * row) % 101) / 16));
export const TEXT = Array.from({ length: VOCAB }, (_, id) => ["a", "b", "ab"][id % 3]);
export const CHAT = { temperature: 0.8, top_k: 40, top_p: 0.9, seed: 7 };
export const REQUESTS = [
  { ...CHAT, frequency_penalty: 0.5, logprobs: true, top_logprobs: 2, max_tokens: 6, n: 2 },
  { ...CHAT, stop: ["bab"], logit_bias: { 5: 3 } },
];
export const ALLOWED = Array.from({ length: 100 }, (_, id) => 2 * id);

const [STORAGE, COPY_DST, MAP_READ] = [128, 8, 1];

export async function openDevice() {
  return (await navigator.gpu.requestAdapter()).requestDevice();
}

export function upload(device, data, usage = STORAGE | COPY_DST) {
  const buffer = device.createBuffer({ size: data.byteLength, usage });
  device.queue.writeBuffer(buffer, 0, data);
  return buffer;
}

export async function download(device, buffer) {
  const [staging, encoder] = [
    device.createBuffer({ size: buffer.size, usage: MAP_READ | COPY_DST }),
    device.createCommandEncoder(),
  ];
  encoder.copyBufferToBuffer(buffer, 0, staging, 0, buffer.size);
  device.queue.submit([encoder.finish()]);
  await staging.mapAsync(MAP_READ);
  return staging.getMappedRange();
}

export function logitsOn(device) {
  const data = Float32Array.from(ROWS.flat());
  return device ? { buffer: upload(device, data) } : { data };
}

/** Both requests for eight steps, the second under a mask, and then the lifecycle's ways to repeat the first. */
export async function generate({ createSampler }, device) {
  const [sampler, logits] = [await createSampler(device, { vocab: VOCAB, tokenText: TEXT }), logitsOn(device)];
  const [first, second] = REQUESTS.map((request) => sampler.add(request, BigInt64Array.of(1n, -200n)));
  const [fork] = sampler.fork(first, [sampler.seed(first)]);
  const steps = [];
  for (let step = 0; step < 8; step++) {
    steps.push(sampler.sample(logits, [first, { sequence: second, allowed: ALLOWED }]));
  }
  const outcomes = await Promise.all(steps);
  const tokens = outcomes.flatMap(([outcome]) => outcome.tokens);
  const snapshot = await sampler.snapshot(first);
  const restored = sampler.restore(snapshot);
  sampler.rewind(restored, 2);
  sampler.append(fork, tokens.slice(0, 2));
  sampler.remove(first);
  const tree = { sequence: fork, drafts: [-1, tokens[2]], parents: [-1, -1] };
  const repeats = await sampler.sample({ ...logits, rows: [0, 0, 1, 0] }, [restored, tree]);
  sampler.update(restored, { params: { forced: [[3, 9]] } });
  const [forced] = await sampler.sample(logits, [restored]);
  sampler.destroy();
  return { outcomes, repeats, forced, left: first.left, snapshot: [...snapshot] };
}

/** The code and message of each mistake, after which the sampler must still work. */
export async function mistakes({ createSampler, TokdrawError }, device) {
  const [sampler, logits] = [await createSampler(device, { vocab: VOCAB, maxSequences: 2 }), logitsOn(device)];
  const [sequence, gone] = [sampler.add(CHAT), sampler.add()];
  sampler.remove(gone);
  const all = {
    "Invalid top_p": () => sampler.add({ top_p: 2 }),
    "Invalid temperature": () => sampler.add({ temperature: NaN }),
    "Unsupported use_beam_search": () => sampler.add({ use_beam_search: true }),
    "Invalid prompt": () => sampler.add({}, [1.5]),
    "Invalid temprature": () => sampler.add({ temprature: 0.7 }),
    "Invalid topk": () => sampler.add({ params: { topk: 3 } }),
    "Invalid batch": () => sampler.add({}, { dims: [2, 1], data: [1, 2] }),
    "Invalid tokenizer": () => sampler.stream(sequence),
    "Invalid tokdraw/grammar": () => sampler.add({ params: { grammar: { regex: "a" } } }),
    "Invalid bit": () => sampler.sample(logits, [{ sequence, mask: new Uint8Array(VOCAB).fill(1) }]),
    "Invalid allowed": () => sampler.sample(logits, [{ sequence, mask: new Uint32Array(VOCAB).fill(1) }]),
    "Invalid list": () => sampler.add({}, "Hello"),
    "Invalid seeds": () => sampler.fork(sequence, [-1]),
    "Limit maxSequences": () => sampler.fork(sequence, [1, 2n]),
    "StaleSequence sequence": () => sampler.sample(logits, [gone]),
    "Invalid alowed": () => sampler.sample(logits, [{ sequence, alowed: [1] }]),
    "Invalid dtype": () => sampler.sample({ ...logits, dtype: "f64" }, [sequence]),
    "TooShort logits": () => sampler.sample({ ...logits, rows: [2] }, [sequence]),
    "Invalid device": () => sampler.sample(device ? logitsOn(null) : { buffer: {} }, [sequence]),
    "BadSnapshot magic": () => sampler.restore(new Uint8Array(3)),
    "Invalid vocab": () => createSampler(device, { vocab: "300" }),
    "Full maxSequences": () => [sampler.add(), sampler.add()],
  };
  const unmet = [];
  for (const [expected, mistake] of Object.entries(all)) {
    const [code, cause] = expected.split(" ");
    const error = await (async () => mistake())().catch((error) => error);
    if (!(error instanceof TokdrawError && error.code === code && error.message.includes(cause)))
      unmet.push(`${expected}: ${error.code} ${error}`);
  }
  return { unmet, after: (await sampler.sample(logits, [sequence]))[0].tokens };
}

/** Bytes as GPT-2's tokenizers write them: `世界` is split inside both of its characters. */
export const TOKENIZER = {
  model: {
    type: "BPE",
    vocab: { "<end>": 0, "<think>": 1, "</think>": 2, Hm: 3, "Ġä¸": 4, ĸç: 5, ķĮ: 6, Yes: 7, "{": 8, "}": 9 },
  },
  added_tokens: [{ id: 0, content: "<end>", special: true }],
  decoder: { type: "ByteLevel" },
};

/** A thought, an answer and a stop string as a stream, and then a schema. */
export async function text({ createSampler }, device) {
  const thinking = { start: "<think>", end: "</think>" };
  const sampler = await createSampler(device, { vocab: VOCAB, tokenizer: TOKENIZER, thinking, leave: ["mine"] });
  const [logits, forced] = [logitsOn(device), [3, 2, 7, 4, 5, 6].map((token, position) => [position, token])];
  const sequence = sampler.add(
    { stop: "世界", logprobs: 1, mine: [1], params: { forced } },
    { dims: [1, 1], data: [1n] },
  );
  const [stream, seen] = [sampler.stream(sequence), []];
  for (let step = 0; step < forced.length; step++) {
    const [outcome] = await sampler.sample(logits, [sequence]);
    const { thought, answer, stop, logprobs } = stream.push(outcome);
    seen.push([thought, answer, stop, ...outcome.inThought, logprobs[0].bytes.length]);
  }
  const json = sampler.add({
    response_format: { type: "json_object" },
    temperature: 0,
    logit_bias: { 1: -100, 8: 9, 9: 9 },
  });
  const steps = [await sampler.sample(logits, [json]), await sampler.sample(logits, [json])];
  sampler.destroy();
  const left = sequence.leftFields.map(({ name, value, why }) => [name, value, why]);
  return { seen, left, json: steps.map(([it]) => [...it.tokens, it.status]), unserved: json.left };
}
