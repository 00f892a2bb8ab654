// What one token knows of another: the verdict, with sides and pins.

import { flagOf, isRecord, sneakOf } from "./flags.mjs";
import { isFound, readState, verdictOf } from "./seen-by.mjs";
import { isEnabled } from "./settings.mjs";
import { areAllies } from "./sides.mjs";

/** @import { State } from "./seen-by.mjs" */

/** @param {any} token  A token document. */
export function isSneaking(token) {
  return sneakOf(token) !== null && isEnabled();
}

/**
 * What one token knows of another.
 * @param {any} observer  A token document.
 * @param {any} target  A token document.
 * @returns {State | null}  Null when the target is not sneaking, or the module is switched off.
 */
export function stateFor(observer, target) {
  if (!isSneaking(target)) return null;
  if (isOnItsSide(observer, target)) return "observed";
  if (observer.hidden) return "unnoticed";
  return pinOf(observer, target) ?? readState(verdictOf(target)?.states[observer.id]) ?? "unnoticed";
}

/**
 * The tokens of other sides that know where a sneaking token is.
 * @param {any} target  A token document.
 * @returns {any[]}
 */
export function findersOf(target) {
  const pins = flagOf(target, "pins");
  return Object.keys({ ...verdictOf(target)?.states, ...(isRecord(pins) ? pins : {}) })
    .map((id) => target.parent.tokens.get(id))
    .filter((observer) => observer && !isOnItsSide(observer, target) && isFound(stateFor(observer, target)));
}

/**
 * @param {any} observer
 * @param {any} target
 */
export function pinOf(observer, target) {
  return readState(flagOf(target, "pins")?.[observer.id]);
}

/**
 * @param {any} one
 * @param {any} other
 */
export function isOnItsSide(one, other) {
  return one.id === other.id || areAllies(one, other);
}
