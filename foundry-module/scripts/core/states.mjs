// What one token knows of another: the verdict, with sides and pins.

import { flagOf, isRecord, sneakOf } from "./flags.mjs";
import { isFound, readState, verdictOf } from "./seen-by.mjs";
import { isEnabled } from "./settings.mjs";
import { areAllies } from "./sides.mjs";

/** @param {TokenDoc} token */
export function isSneaking(token) {
  return sneakOf(token) !== null && isEnabled();
}

/**
 * What one token knows of another.
 * @param {TokenDoc} observer
 * @param {TokenDoc} target
 * @returns {Stealth.State | null}  Null when the target is not sneaking, or the module is switched off.
 */
export function stateFor(observer, target) {
  if (!isSneaking(target)) return null;
  if (isOnItsSide(observer, target)) return "observed";
  if (observer.hidden) return "unnoticed";
  return pinOf(observer, target) ?? readState(verdictOf(target)?.states[observer.id]) ?? "unnoticed";
}

/**
 * The tokens of other sides that know where a sneaking token is.
 * @param {TokenDoc} target
 * @returns {TokenDoc[]}
 */
export function findersOf(target) {
  const pins = flagOf(target, "pins");
  return Object.keys({ ...verdictOf(target)?.states, ...(isRecord(pins) ? pins : {}) })
    .flatMap((id) => target.parent?.tokens.get(id) ?? [])
    .filter((observer) => !isOnItsSide(observer, target) && isFound(stateFor(observer, target)));
}

/**
 * @param {TokenDoc} observer
 * @param {TokenDoc} target
 */
export function pinOf(observer, target) {
  return readState(flagOf(target, "pins")?.[observer.id]);
}

/**
 * @param {TokenDoc} one
 * @param {TokenDoc} other
 */
export function isOnItsSide(one, other) {
  return one.id === other.id || areAllies(one, other);
}
