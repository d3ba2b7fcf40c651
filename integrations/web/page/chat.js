// The chat: streams the worker's answers, and shows a token's alternatives when it is clicked.

import { chain, seed } from "./controls.js";
import { byId, make, messageOf, say } from "./elements.js";

const MODEL = "pkg/models/smollm2/onnx/model.onnx";
const EXAMPLE = {
  type: "object",
  properties: { country: { type: "string", maxLength: 30 }, capital: { type: "string", maxLength: 30 } },
  required: ["country", "capital"],
  additionalProperties: false,
};
/** @type {Record<string, string>} */
const ENDINGS = { running: "Stopped. ", length: "It reached the most tokens. " };

/** @type {import("./worker.js").Turn[]} */
const turns = [];
/** @type {Worker | undefined} */
let worker;
/** What Stop does now. */
let stop = () => {};

/** @type {(bytes: number) => string} */
const megabytes = (bytes) => `${Math.round(bytes / 1e6)} MB`;

/** @type {(entry: import("tokdraw").TokenLogprob) => string} */
function label({ token, bytes, logprob }) {
  const name = token.includes("\uFFFD")
    ? `bytes ${bytes.map((byte) => byte.toString(16)).join(" ")}`
    : JSON.stringify(token);
  return `${name} ${(100 * Math.exp(logprob)).toFixed(1)}%`;
}

/**
 * A token that shows nothing, such as a part of a character, gets a mark to click on.
 * @param {import("tokdraw").Piece} piece
 * @returns {HTMLElement}
 */
function tokenOf({ answer, logprobs: [drawn] }) {
  const span = Object.assign(make("span", "", answer), { tabIndex: 0 });
  if (!answer || answer.startsWith("\n")) span.dataset.mark = answer ? "↵" : "·";
  span.addEventListener("focus", () => {
    const items = drawn.top_logprobs.map((it) =>
      make("li", `${it.bytes}` === `${drawn.bytes}` ? "drawn" : "", label(it)),
    );
    const isListed = items.some((item) => item.className);
    byId("alternatives").replaceChildren(...items, ...(isListed ? [] : [make("div", "drawn", `… ${label(drawn)}`)]));
    byId("token").hidden = false;
  });
  return span;
}

/**
 * Resolves to what the status line says at the end.
 * @param {import("./worker.js").Question} question
 * @param {HTMLElement} reply
 * @returns {Promise<string>}
 */
function ask(question, reply) {
  const own = (worker ??= new Worker(`pkg/worker.js${navigator.gpu ? "" : "?cpu"}`, { type: "module" }));
  return new Promise((resolve, reject) => {
    // Only ending the worker cancels a download, or frees a model that has failed.
    const dismiss = () => (worker = void own.terminate());
    stop = () => resolve(dismiss() ?? "Cancelled.");
    own.onerror = () => reject(dismiss() ?? new Error("The worker could not be loaded. Send again to retry."));
    /** @type {(event: MessageEvent<import("./worker.js").News>) => void} */
    own.onmessage = ({ data }) => {
      byId("download").hidden = !("loaded" in data);
      if ("loaded" in data) {
        Object.assign(byId("download"), { max: data.total, value: data.loaded });
        say(
          "writing",
          data.loaded < data.total
            ? `Downloading the model: ${megabytes(data.loaded)} of ${megabytes(data.total)}`
            : "Starting the model…",
        );
      } else if ("isReady" in data) {
        stop = () => own.postMessage("stop");
        say("writing", "Writing…");
      } else if ("piece" in data) {
        if (data.piece.logprobs.length) reply.append(tokenOf(data.piece));
      } else if ("ending" in data) {
        resolve(
          `${ENDINGS[data.ending] ?? ""}Written on your ${data.isOnGpu ? "GPU" : "CPU"}. Click a token to see its alternatives.`,
        );
      } else {
        if (data.isBroken) dismiss();
        reject(new Error(data.problem));
      }
    };
    own.postMessage(question);
  });
}

/** @returns {object | undefined} */
function schema() {
  try {
    return byId("schema").value.trim() ? JSON.parse(byId("schema").value) : undefined;
  } catch (error) {
    throw new Error(`The schema is not JSON: ${messageOf(error)}`, { cause: error });
  }
}

/** @type {(isBusy: boolean) => void} */
function setBusy(isBusy) {
  [byId("write").disabled, byId("clear").disabled, byId("stop").disabled] = [isBusy, isBusy, !isBusy];
  byId("download").hidden = true;
}

/** A message that gets no answer stays in the box, and out of the chat. */
async function send() {
  const turn = { role: "user", content: byId("message").value };
  const [asked, reply] = [make("p", "user", turn.content), make("p", "assistant")];
  setBusy(true);
  say("writing", worker ? "Writing…" : "Loading the model…");
  byId("turns").append(asked, reply);
  try {
    const question = {
      turns: [...turns, turn],
      chain: chain(),
      seed: seed(),
      length: byId("length").valueAsNumber,
      schema: schema(),
    };
    say("writing", await ask(question, reply));
  } catch (error) {
    reply.replaceChildren();
    say("writing", messageOf(error), true);
  }
  if (reply.hasChildNodes()) {
    turns.push(turn, { role: "assistant", content: reply.textContent ?? "" });
    if (byId("message").value === turn.content) byId("message").value = "";
  } else {
    [asked, reply].forEach((element) => element.remove());
  }
  setBusy(false);
}

/** @returns {void} */
export function addChat() {
  byId("ask").addEventListener("submit", send);
  byId("stop").addEventListener("click", () => stop());
  byId("example").addEventListener("click", () => (byId("schema").value = JSON.stringify(EXAMPLE)));
  byId("clear").addEventListener("click", () => {
    turns.length = 0;
    byId("turns").replaceChildren();
    byId("token").hidden = true;
  });
  setBusy(false);
  fetch(MODEL, { method: "HEAD" }).then(
    ({ ok, headers }) =>
      ok &&
      !byId("writing").textContent &&
      say("writing", `The first message downloads the model: ${megabytes(Number(headers.get("content-length")))}.`),
    () => {},
  );
}
