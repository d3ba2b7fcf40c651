// Starts the page's parts. The chat needs none of the others.

import { candidateRows, quoted, unshown } from "./chart.js";
import { addChat } from "./chat.js";
import { addControls, chain, isSeed, seed } from "./controls.js";
import { addChecks } from "./device.js";
import { byId, messageOf, say } from "./elements.js";
import init, { Playground } from "./pkg/tokdraw_web.js";

const SHOWN = 20;

/**
 * @param {Playground} playground
 * @returns {Promise<void>}
 */
async function draw(playground) {
  const [adapter, isValid] = [playground.adapter(), isSeed()];
  try {
    const logits = { file: "embedded", row: Number(byId("prompt").value) };
    // A number of JavaScript's would round the seed.
    const line = JSON.stringify({ logits, chain: chain(), distribution: true, logprobs: SHOWN }).replace(
      "{",
      `{"seed":${seed()},`,
    );
    /** @type {import("./chart.js").Reply} */
    const reply = JSON.parse(await playground.sample(line));
    byId("chart").replaceChildren(...candidateRows(reply, (token) => playground.text(token)));
    say("summary", `Drew ${quoted(playground.text(reply.tokens[0]))} from ${reply.distribution.length} kept`);
    say("more", unshown(reply));
    say(
      "backend",
      adapter
        ? `Sampled on your GPU (${adapter}).`
        : "This browser has no WebGPU, so the CPU sampler is used. It gives the same tokens.",
    );
  } catch (error) {
    byId("chart").replaceChildren();
    say("more", "");
    say("summary", messageOf(error), true);
    say("backend", isValid ? "Sampling failed. Reload the page to start again." : "Nothing is sampled.", isValid);
  }
}

/** @returns {Promise<void>} */
async function main() {
  addControls();
  addChat();
  await init({ module_or_path: new URL("pkg/tokdraw_web_bg.wasm", import.meta.url) });
  const playground = await Playground.open();
  byId("prompt").append(
    ...Playground.prompts().map((text, row) => new Option(JSON.stringify(text), `${row}`, false, row === 3)),
  );
  addChecks(playground);

  // A dragged slider outruns the GPU, so only the latest change waits its turn.
  let [latest, queue] = [0, Promise.resolve()];
  const redraw = () => {
    const own = ++latest;
    queue = queue.then(() => (own === latest ? draw(playground) : undefined));
  };
  byId("controls").addEventListener("input", redraw);
  redraw();
}

main().catch((error) => say("backend", `The page could not start: ${messageOf(error)}`, true));
