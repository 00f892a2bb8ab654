import { flagOf, isRecord, sneakOf } from "./flags.mjs";

/**
 * @typedef {"unnoticed" | "undetected" | "hidden" | "observed"} State
 * @typedef {{state: State, place?: StealthPlace}} Sighting  What an observer knows, and where it puts the token.
 * @typedef {object} Verdict  The `seenBy` flag. Its entries are checked where they are read.
 * @property {string} sneak
 * @property {StealthPlace} at
 * @property {Record<string, unknown>} states
 * @property {Record<string, unknown>} [foundAt]
 * @property {Record<string, unknown>} [lastKnown]
 * @property {unknown} [rows]
 * @property {unknown} [unseenBy]
 */

const FORMAT_VERSION = 1;

/** @type {State[]} */
const WORST_TO_BEST = ["unnoticed", "undetected", "hidden", "observed"];

/**
 * The verdict on a token's present sneak. One on anything else, or one that cannot be read, counts as none.
 * @param {any} token  A token document.
 * @returns {Verdict | null}
 */
export function verdictOf(token) {
  const verdict = flagOf(token, "seenBy");
  if (verdict?.v !== FORMAT_VERSION || !isPlace(verdict.at) || !isRecord(verdict.states)) return null;
  const sneak = sneakOf(token);
  const fits = sneak && verdict.sneak === sneak.id && verdict.token === token.id && verdict.scene === token.parent?.id;
  return fits ? verdict : null;
}

/** @param {unknown} value */
export function readState(value) {
  return WORST_TO_BEST.find((state) => state === value);
}

/**
 * @param {State} state
 * @param {State} other
 */
export function isBetter(state, other) {
  return WORST_TO_BEST.indexOf(state) > WORST_TO_BEST.indexOf(other);
}

/** @param {State | null} state */
export function isFound(state) {
  return state === "hidden" || state === "observed";
}

/**
 * @param {unknown} value
 * @returns {value is StealthPlace}
 */
export function isPlace(value) {
  return isRecord(value) && Number.isFinite(value.x) && Number.isFinite(value.y);
}
