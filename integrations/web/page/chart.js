// The candidates of one reply, as bars.

import { make } from "./elements.js";

/**
 * @typedef {[token: number, logprob: number]} Pair
 * @typedef {{ logprob: number, rank: number, top: Pair[] }} Logprobs
 * @typedef {{ tokens: number[], distribution: Pair[], logprobs: Logprobs[] }} Reply
 */

/** @type {(text: string) => string} */
export const quoted = (text) => (text.includes("\uFFFD") ? "part of a letter" : JSON.stringify(text));

/**
 * The tokens that the stages keep and that have no bar.
 * @param {Reply} reply
 * @returns {string}
 */
export function unshown({ tokens: [drawn], distribution, logprobs: [raw] }) {
  const shown = new Set([drawn, ...raw.top.map(([token]) => token)]);
  const rest = distribution.filter(([token]) => !shown.has(token));
  const share = 100 * rest.reduce((sum, [, logprob]) => sum + Math.exp(logprob), 0);
  return rest.length
    ? `${rest.length.toLocaleString("en")} more are kept and not shown, with ${share.toFixed(1)}% together.`
    : "";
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
      make("code", "", quoted(text(token))),
      make("div", "", bar("raw", logprob), bar("final", final ?? -Infinity)),
      make("span", "", final === undefined ? "cut" : `${(100 * Math.exp(final)).toFixed(1)}%`),
    );
  });
}
