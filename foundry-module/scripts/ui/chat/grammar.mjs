// Reads what follows a command's name.

import { entryOf } from "../../core/rule-set.mjs";

/** @typedef {{args: Record<string, unknown>, rest: string}} Reading  What is understood so far, and what is left. */

/**
 * @param {string} typed
 * @returns {[string, string]}  The first word in lower case, and the rest as typed.
 */
function firstWord(typed) {
  const [word] = typed.split(/\s/, 1);
  return [word.toLowerCase(), typed.slice(word.length).trimStart()];
}

/**
 * @param {Stealth.Slot} slot
 * @param {Reading} reading
 * @returns {Reading | null}
 */
function readSlot(slot, reading) {
  const { args, rest: typed } = reading;
  const [word, rest] = firstWord(typed);
  if (slot.kind === "text") {
    const value = typed.toLowerCase() === slot.off ? "" : typed;
    return typed ? { args: { ...args, [slot.arg]: value }, rest: "" } : null;
  }
  if (slot.kind === "number") {
    if (slot.after && word !== slot.after) return reading;
    const [digits, more] = slot.after ? firstWord(rest) : [word, rest];
    const fits = /^\d+$/.test(digits) && Number(digits) >= slot.min && Number(digits) <= slot.max;
    return fits ? { args: { ...args, [slot.arg]: Number(digits) }, rest: more } : reading;
  }
  const meaning = entryOf(slot.meanings, word);
  if (!meaning) return slot.kind === "words" ? reading : null;
  const next = { args: { ...args, ...meaning }, rest };
  return slot.kind === "words" ? readSlot(slot, next) : next;
}

/**
 * @param {Stealth.Slot[]} grammar
 * @param {string} typed
 * @returns {Record<string, unknown> | null}  An action's arguments. Null if it makes no sense.
 */
export function readArguments(grammar, typed) {
  /** @type {Reading | null} */
  let reading = { args: {}, rest: typed.trim() };
  for (const slot of grammar) reading &&= readSlot(slot, reading);
  return reading && !reading.rest ? reading.args : null;
}
