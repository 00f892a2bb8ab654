// What one token knows of another: the verdict, with sides and pins.

import { flagOf, isRecord, sneakIdOf } from "./flags.mjs";
import { isFound, readState, verdictOf } from "./seen-by.mjs";
import { isEnabled } from "./settings.mjs";
import { areAllies } from "./sides.mjs";

/** @param {TokenDoc} token */
export function isSneaking(token) {
  return sneakIdOf(token) !== null && isEnabled();
}

/**
 * What one token knows of another.
 * @param {TokenDoc} observer
 * @param {TokenDoc} target
 * @returns {Stealth.State | null}  Null when the target is not sneaking, or the module is switched off.
 */
export function stateFor(observer, target) {
  return statesOn(target)(observer);
}

/**
 * `stateFor` for many observers at one moment: the target's flags are read once.
 * @param {TokenDoc} target
 * @returns {(observer: TokenDoc) => Stealth.State | null}
 */
export function statesOn(target) {
  if (!isSneaking(target)) return () => null;
  const [pins, states] = [flagOf(target, "pins"), verdictOf(target)?.states];
  return (observer) => {
    if (isOnItsSide(observer, target)) return "observed";
    if (observer.hidden) return "unnoticed";
    return readState(pins?.[observer.id]) ?? readState(states?.[observer.id]) ?? "unnoticed";
  };
}

/**
 * The tokens of other sides that know where a sneaking token is.
 * @param {TokenDoc} target
 * @returns {TokenDoc[]}
 */
export function findersOf(target) {
  const pins = flagOf(target, "pins");
  const stateOf = statesOn(target);
  return Object.keys({ ...verdictOf(target)?.states, ...(isRecord(pins) ? pins : {}) })
    .flatMap((id) => target.parent?.tokens.get(id) ?? [])
    .filter((observer) => !isOnItsSide(observer, target) && isFound(stateOf(observer)));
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
