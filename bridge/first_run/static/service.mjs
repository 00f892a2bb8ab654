/** Asks the service, and keeps what it last said. */

import { line } from "../../dashboard/static/words.mjs";

const LOOK_AGAIN_MS = 700;

/** @type {{state: FirstRun | null, isLost: boolean}} */
export const known = { state: null, isLost: false };

/** @type {(() => void)[]} */
const listeners = [];
let asked = 0;

/** @param {(state: FirstRun) => void} show  Called whenever what it shows may have changed. */
export function onState(show) {
  listeners.push(() => known.state && show(known.state));
}

export function showAgain() {
  for (const listener of listeners) listener();
}

/**
 * @param {string} path
 * @param {object} [wish]
 * @returns {Promise<Line | null>}  What went wrong, if anything.
 */
export async function ask(path, wish) {
  const number = ++asked;
  const response = await fetch(`first-run/${path}`, wish && { method: "POST", body: JSON.stringify(wish) })
    .catch(() => null);
  const answer = await response?.json().catch(() => null);
  if (!answer) return line("first-run.lost");
  if (!response?.ok) return answer.line;
  // An answer that a later one may have overtaken could take a tick back.
  if (number === asked) known.state = answer;
  return null;
}

export async function keepLooking() {
  for (let path = "state?thorough"; ; path = "state") {
    known.isLost = await ask(path) !== null;
    showAgain();
    await new Promise((resolve) => setTimeout(resolve, LOOK_AGAIN_MS));
  }
}
