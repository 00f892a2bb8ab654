import { flagOf, isRecord, sneakIdOf } from "./flags.mjs";

/** @typedef {{state: Stealth.State, place?: Stealth.Place}} Sighting  What an observer knows, and of where. */

const FORMAT_VERSION = 1;

/** @type {Stealth.State[]} */
const WORST_TO_BEST = ["unnoticed", "undetected", "hidden", "observed"];

/** @type {WeakMap<object, unknown>}  By token: a `seenBy` that a late patch has spoilt, until it is replaced. */
export const mixedVerdicts = new WeakMap();

/**
 * The verdict on a token's present sneak. One on anything else, or one that cannot be read, counts as none.
 * @param {TokenDoc} token
 * @returns {Stealth.Verdict | null}
 */
export function verdictOf(token) {
  const verdict = flagOf(token, "seenBy");
  if (verdict?.v !== FORMAT_VERSION || !isPlace(verdict.at) || !isRecord(verdict.states)) return null;
  const sneak = sneakIdOf(token);
  const fits = sneak !== null && verdict.sneak === sneak && verdict.token === token.id
    && verdict.scene === token.parent?.id;
  return fits && !mixedVerdicts.has(token) ? verdict : null;
}

/** @param {unknown} value */
export function readState(value) {
  const state = /** @type {Stealth.State} */ (value);
  return WORST_TO_BEST.includes(state) ? state : undefined;
}

/**
 * @param {Stealth.State} state
 * @param {Stealth.State} other
 */
export function isBetter(state, other) {
  return WORST_TO_BEST.indexOf(state) > WORST_TO_BEST.indexOf(other);
}

/** @param {Stealth.State | null} state */
export function isFound(state) {
  return state === "hidden" || state === "observed";
}

/**
 * @param {unknown} value
 * @returns {value is Stealth.Place}
 */
export function isPlace(value) {
  return isRecord(value) && Number.isFinite(value.x) && Number.isFinite(value.y);
}
