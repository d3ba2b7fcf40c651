// The prompt box: streams the model's text, and shows a token's alternatives when it is clicked.

import { byId } from "./elements.js";

const ALTERNATIVES = 8;

/** @type {Promise<import("./model.js").Model> | undefined} */
let loading;

/**
 * @param {import("./model.js").Model} model
 * @param {number} drawn
 * @param {import("tokdraw").Outcome["logprobs"][0]} report
 * @returns {void}
 */
function showAlternatives(model, drawn, { top, logprob, rank }) {
  const ranked = top.map((candidate, index) => ({ ...candidate, rank: index + 1 }));
  const items = [...ranked, ...(rank > top.length ? [{ token: drawn, logprob, rank }] : [])].map((one) =>
    Object.assign(document.createElement("li"), {
      value: one.rank,
      className: one.token === drawn ? "drawn" : "",
      textContent: `${JSON.stringify(model.decode([one.token]))} ${(100 * Math.exp(one.logprob)).toFixed(1)}%`,
    }),
  );
  byId("alternatives").replaceChildren(...items);
}

/**
 * @param {boolean} hasGpu
 * @param {object} params
 * @returns {Promise<void>}
 */
async function stream(hasGpu, params) {
  byId("writing").textContent = "Loading the model…";
  const model = await (loading ??= import("./model.js").then(({ load }) => load(hasGpu)));
  const prompt = byId("opening").value;
  byId("writing").textContent = "Writing…";
  byId("text").replaceChildren(prompt);
  byId("alternatives").replaceChildren();
  /** @type {number[]} */
  const unshown = [];
  const limits = { max_tokens: byId("length").valueAsNumber, logprobs: ALTERNATIVES };
  for await (const { tokens, logprobs } of model.generate(prompt, { ...params, ...limits })) {
    if (!tokens.length) continue;
    // A character can span tokens, and shows with its last.
    const text = model.decode([...unshown, ...tokens]);
    const isWhole = !text.endsWith("\uFFFD") || unshown.length > 2;
    unshown.splice(0, unshown.length, ...(isWhole ? [] : [...unshown, ...tokens]));
    const span = Object.assign(document.createElement("span"), { textContent: isWhole ? text : "", tabIndex: 0 });
    span.addEventListener("focus", () => showAlternatives(model, tokens[0], logprobs[0]));
    byId("text").append(span);
  }
  byId("writing").textContent = "Click a token to see its alternatives.";
}

/**
 * @param {boolean} hasGpu
 * @param {() => object} params The stages and the seed, as they are set now.
 * @returns {void}
 */
export function addStory(hasGpu, params) {
  byId("story").addEventListener("submit", async (event) => {
    event.preventDefault();
    byId("write").disabled = true;
    await stream(hasGpu, params()).catch((error) => (byId("writing").textContent = `${error}`));
    byId("write").disabled = false;
  });
}
