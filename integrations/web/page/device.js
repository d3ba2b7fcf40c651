// Verifying and timing the visitor's device.

import { byId, messageOf, say } from "./elements.js";
import { Check } from "./pkg/tokdraw_web.js";

/** @typedef {import("./pkg/tokdraw_web.js").Playground} Playground */

const MOST_ROWS = 1_000_000;
const REPORT_SECONDS = 300;

/**
 * @param {Playground} playground
 * @param {number} rows
 * @returns {Promise<void>}
 */
async function verify(playground, rows) {
  const check = new Check(rows);
  while (check.rows() < rows) {
    Object.assign(byId("progress"), { max: rows, value: check.rows() });
    await new Promise((resolve) => setTimeout(resolve));
    await check.advance(playground);
  }
  const differs = rows === Check.usualRows() && check.digest() !== Check.expectedDigest();
  say("digest", check.digest());
  say(
    "verdict",
    `${rows} rows, ${check.mismatches()} mismatches${differs ? ", and the digests DIFFER" : ""}`,
    differs || check.mismatches() > 0,
  );
}

/**
 * @param {Playground} playground
 * @returns {Promise<void>}
 */
async function report(playground) {
  const seconds = Number(new URLSearchParams(location.search).get("seconds")) || REPORT_SECONDS;
  const [progress, start] = [byId("progress"), performance.now()];
  const tick = () => Object.assign(progress, { max: seconds, value: (performance.now() - start) / 1000 });
  const timer = setInterval(tick, 500);
  byId("saved").hidden = true;
  const json = await playground.report(seconds).finally(() => clearInterval(timer));
  const href = URL.createObjectURL(new Blob([json], { type: "application/json" }));
  Object.assign(byId("saved"), { href, hidden: false });
  const { verify, steps } = JSON.parse(json);
  const hasFailed = !verify.passed || steps.some((/** @type {object} */ step) => "error" in step);
  say("digest", verify.digest);
  say("verdict", `${verify.rows} rows, ${verify.mismatches} mismatches, and ${steps.length} timings`, hasFailed);
}

/**
 * @param {Playground} playground
 * @returns {void}
 */
export function addChecks(playground) {
  const asked = Number(new URLSearchParams(location.search).get("rows"));
  const rows = Number.isInteger(asked) && asked >= 1 && asked <= MOST_ROWS ? asked : Check.usualRows();
  say("expected", rows === Check.usualRows() ? Check.expectedDigest() : `see tokdraw verify --rows ${rows}`);
  /** @type {(isBusy: boolean) => void} */
  const setBusy = (isBusy) => {
    [byId("verify").disabled, byId("report").disabled] = [isBusy, isBusy || !playground.adapter()];
    byId("progress").hidden = !isBusy;
  };
  for (const [id, work] of Object.entries({
    verify: () => verify(playground, rows),
    report: () => report(playground),
  })) {
    byId(id).addEventListener("click", async () => {
      setBusy(true);
      say("verdict", "");
      await work().catch((error) => say("verdict", messageOf(error), true));
      setBusy(false);
    });
  }
  setBusy(false);
}
