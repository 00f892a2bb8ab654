import { notify } from "./wording.mjs";

/** @type {Set<string>} */
const told = new Set();
const MOST_REMEMBERED = 200;

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}

/**
 * Reports a fault that reached a boundary. Each is shown once, since most recur on every move.
 * @param {unknown} error
 */
export function reportError(error) {
  const message = messageOf(error);
  if (told.has(message)) return;
  told.add(message);
  if (told.size > MOST_REMEMBERED) told.delete([...told][0]);
  console.error("stealth-bridge |", error);
  notify("error", "module.error", { message });
}
