// The sliders and the seed, which the chat and the chart share.

import { byId, make } from "./elements.js";
import { SLIDERS } from "./stages.js";

/** @returns {void} */
export function addControls() {
  for (const {
    name,
    label,
    range: [min, max, step],
    start,
  } of SLIDERS) {
    const value = Object.assign(make("output", ""), { id: `${name}-value` });
    const slider = Object.assign(make("input", ""), { id: name, type: "range", min, max, step, value: start });
    byId("sliders").append(Object.assign(make("label", "", label, value, slider), { htmlFor: name }));
  }
  byId("controls").addEventListener("input", chain);
  byId("again").addEventListener("click", () => {
    byId("seed").value = `${isSeed() ? BigInt.asUintN(64, seed() + 1n) : 0}`;
    byId("controls").dispatchEvent(new Event("input"));
  });
  chain();
}

/** @returns {object[]} The stages that are on, as a request file has them. It also shows each one's value. */
export function chain() {
  return SLIDERS.flatMap(({ name, off, fields }) => {
    const value = byId(name).valueAsNumber;
    byId(`${name}-value`).value = value === off ? "off" : `${value}`;
    return value === off ? [] : [{ [name]: fields?.(value) ?? value }];
  });
}

/** @type {() => boolean} */
export const isSeed = () => /^\s*\d+\s*$/.test(byId("seed").value) && BigInt(byId("seed").value) < 2n ** 64n;

/** @returns {bigint} */
export function seed() {
  if (!isSeed()) throw new RangeError("The seed must be a whole number from 0 to 2^64 − 1.");
  return BigInt(byId("seed").value);
}
