// Wires the controls to the sampler.

import { candidateRows } from "./chart.js";
import { byId } from "./elements.js";
import init, { Check, Playground } from "./pkg/tokdraw_web.js";
import { SLIDERS } from "./stages.js";
import { addStory } from "./story.js";

const SHOWN = 20;

/** @returns {void} */
function addControls() {
  const options = Playground.prompts().map((text, row) => new Option(JSON.stringify(text), `${row}`));
  options[3].selected = true;
  byId("prompt").append(...options);
  for (const {
    name,
    label,
    range: [min, max, step],
    start,
  } of SLIDERS) {
    byId("sliders").insertAdjacentHTML(
      "beforeend",
      `<label for="${name}">${label} <output id="${name}-value"></output>
        <input id="${name}" type="range" min="${min}" max="${max}" step="${step}" value="${start}"></label>`,
    );
  }
}

/** @returns {object} The controls as fields of a request file. */
function params() {
  const chain = SLIDERS.flatMap(({ name, off, fields }) => {
    const value = byId(name).valueAsNumber;
    byId(`${name}-value`).value = value === off ? "off" : `${value}`;
    return value === off ? [] : [{ [name]: fields?.(value) ?? value }];
  });
  return { chain, seed: Number(byId("seed").value) };
}

/** @returns {string} */
function request() {
  const logits = { file: "embedded", row: Number(byId("prompt").value) };
  return JSON.stringify({ logits, ...params(), distribution: true, logprobs: SHOWN });
}

/**
 * @param {Playground} playground
 * @param {string} line
 * @returns {Promise<void>}
 */
async function draw(playground, line) {
  try {
    /** @type {import("./chart.js").Reply} */
    const reply = JSON.parse(await playground.sample(line));
    const drawn = JSON.stringify(playground.text(reply.tokens[0]));
    byId("chart").replaceChildren(...candidateRows(reply, (token) => playground.text(token)));
    byId("summary").textContent = `Drew ${drawn} from ${reply.distribution.length} kept`;
  } catch (error) {
    byId("summary").textContent = `${error}`;
  }
}

/**
 * @param {Playground} playground
 * @param {number} rows
 * @returns {Promise<void>}
 */
async function verify(playground, rows) {
  const check = new Check(rows);
  byId("verify").disabled = true;
  byId("verdict").textContent = "";
  try {
    while (check.rows() < rows) {
      Object.assign(byId("progress"), { hidden: false, max: rows, value: check.rows() });
      await new Promise((resolve) => setTimeout(resolve));
      await check.advance(playground);
    }
    const differs = rows === Check.usualRows() && check.digest() !== Check.expectedDigest();
    byId("digest").textContent = check.digest();
    byId("verdict").textContent =
      `${rows} rows, ${check.mismatches()} mismatches${differs ? ", and the digests DIFFER" : ""}`;
  } catch (error) {
    byId("verdict").textContent = `${error}`;
  }
  byId("progress").hidden = true;
  byId("verify").disabled = false;
}

/** @returns {Promise<void>} */
async function main() {
  await init();
  const playground = await Playground.open();
  const adapter = playground.adapter();
  byId("backend").textContent = adapter
    ? `Sampled on your GPU (${adapter}).`
    : "This browser has no WebGPU, so the CPU sampler is used. It gives the same tokens.";
  addControls();
  addStory(Boolean(adapter), params);

  // A dragged slider outruns the GPU, so only the latest request waits its turn.
  let latest = "";
  let queue = Promise.resolve();
  const redraw = () => {
    const line = (latest = request());
    queue = queue.then(() => (line === latest ? draw(playground, line) : undefined));
  };
  byId("controls").addEventListener("input", redraw);
  byId("controls").addEventListener("submit", (event) => event.preventDefault());
  byId("again").addEventListener("click", () => {
    byId("seed").stepUp();
    redraw();
  });
  redraw();

  const rows = Number(new URLSearchParams(location.search).get("rows")) || Check.usualRows();
  byId("expected").textContent =
    rows === Check.usualRows() ? Check.expectedDigest() : `see tokdraw verify --rows ${rows}`;
  byId("verify").addEventListener("click", () => verify(playground, rows));
  byId("verify").disabled = false;
}

main().catch((error) => (byId("backend").textContent = `The page could not start: ${error}`));
