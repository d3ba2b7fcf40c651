// A slider for each stage, in the order that the stages run.

/**
 * @typedef {object} Slider
 * @property {string} name The stage's name in a request.
 * @property {string} label
 * @property {[min: number, max: number, step: number]} range
 * @property {number} start
 * @property {number} [off] The value at which the stage is left out.
 * @property {(value: number) => object} [fields] The stage's value, if that is not the number itself.
 */

/** @type {Slider[]} */
export const SLIDERS = [
  { name: "temperature", label: "Temperature", range: [0, 2, 0.05], start: 0.8 },
  { name: "top_n_sigma", label: "Top-n-sigma", range: [0, 5, 0.1], start: 0, off: 0 },
  { name: "top_k", label: "Top-k", range: [0, 100, 1], start: 50, off: 0 },
  { name: "top_p", label: "Top-p", range: [0, 1, 0.01], start: 0.9, off: 1 },
  { name: "min_p", label: "Min-p", range: [0, 0.5, 0.005], start: 0, off: 0 },
  { name: "typical_p", label: "Typical-p", range: [0, 1, 0.01], start: 1, off: 1 },
  { name: "epsilon", label: "Epsilon", range: [0, 0.1, 0.001], start: 0, off: 0 },
  { name: "eta", label: "Eta", range: [0, 0.1, 0.001], start: 0, off: 0 },
  {
    name: "xtc",
    label: "XTC threshold",
    range: [0, 0.5, 0.01],
    start: 0,
    off: 0,
    fields: (threshold) => ({ probability: 1, threshold }),
  },
  {
    name: "dynamic_temperature",
    label: "Dynamic temperature range",
    range: [0, 1, 0.05],
    start: 0,
    off: 0,
    fields: (range) => ({ temperature: 1, range, exponent: 1 }),
  },
  {
    name: "mirostat",
    label: "Mirostat tau",
    range: [0, 8, 0.1],
    start: 0,
    off: 0,
    fields: (tau) => ({ tau, eta: 0.1 }),
  },
];
