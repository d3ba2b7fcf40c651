// The candidates of one reply, as bars.

/**
 * @typedef {[token: number, logprob: number]} Pair
 * @typedef {{ logprob: number, rank: number, top: Pair[] }} Logprobs
 * @typedef {{ tokens: number[], distribution: Pair[], logprobs: Logprobs[] }} Reply
 */

/**
 * @param {string} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 * @returns {HTMLElement}
 */
function make(tag, className, ...children) {
  const element = Object.assign(document.createElement(tag), { className });
  element.append(...children);
  return element;
}

/**
 * The model's first tokens, and the drawn one if it lies below them.
 * @param {Reply} reply
 * @param {(token: number) => string} text
 * @returns {HTMLElement[]}
 */
export function candidateRows({ tokens: [drawn], distribution, logprobs: [raw] }, text) {
  const kept = new Map(distribution);
  /** @type {Pair[]} */
  const shown = raw.rank > raw.top.length ? [...raw.top, [drawn, raw.logprob]] : raw.top;
  const highest = Math.max(raw.top[0][1], distribution[0][1]);
  /** @type {(kind: string, logprob: number) => HTMLElement} */
  const bar = (kind, logprob) => {
    const element = make("i", kind);
    element.style.width = `${100 * Math.exp(logprob - highest)}%`;
    return element;
  };
  return shown.map(([token, logprob]) => {
    const final = kept.get(token);
    return make(
      "div",
      `candidate ${final === undefined ? "cut" : token === drawn ? "drawn" : ""}`,
      make("code", "", JSON.stringify(text(token))),
      make("div", "", bar("raw", logprob), bar("final", final ?? -Infinity)),
      make("span", "", final === undefined ? "cut" : `${(100 * Math.exp(final)).toFixed(1)}%`),
    );
  });
}
