import { isBetter, isFound, isPlace, verdictOf } from "../core/seen-by.mjs";
import { isOnItsSide, isSneaking, pinOf, statesOn } from "../core/states.mjs";
import { holdOn } from "./journey.mjs";

/**
 * @import { Sighting } from "../core/seen-by.mjs"
 * @typedef {Sighting & {insider?: boolean}} View  An insider is one from whom the token does not hide at all.
 */

/** @type {View} */
const INSIDER = { state: "observed", insider: true };
/** @type {View} */
export const UNNOTICED = { state: "unnoticed" };

/**
 * The player's observers. It lives for one task, so it serves a whole frame and cannot go stale.
 * @type {Map<SceneDoc, TokenDoc[]>}
 */
const observable = new Map();

/**
 * The best sighting among this user's observers.
 * @param {TokenDoc} target
 * @returns {View | null}
 */
export function viewOf(target) {
  if (!isSneaking(target)) return null;
  const { isGM } = game.user;
  if (!isGM && target.isOwner) return INSIDER;
  const observers = observersOn(target.parent);
  if (!observers.length) {
    const ofTheParty = target.disposition === CONST.TOKEN_DISPOSITIONS.FRIENDLY;
    return isGM || ofTheParty ? INSIDER : UNNOTICED;
  }
  if (observers.some((observer) => isOnItsSide(observer, target))) return INSIDER;
  const stateOf = statesOn(target);
  let best = UNNOTICED;
  for (const observer of observers) {
    const sighting = sightingBy(observer, target, stateOf(observer) ?? "unnoticed");
    if (isBetter(sighting.state, best.state) || (sighting.state === best.state && !best.place)) best = sighting;
  }
  return best;
}

/**
 * Whether this user may read the name of a token that is out of sight: one of their observers must have seen it.
 * @param {TokenDoc} target
 */
export function mayKnowName(target) {
  const { rows, states = {}, unseenBy = [] } = verdictOf(target) ?? {};
  return rows === "named" && Array.isArray(unseenBy)
    && observersOn(target.parent).some(({ id }) => id in states && !unseenBy.includes(id));
}

/**
 * @param {TokenDoc} observer
 * @param {TokenDoc} target
 * @param {Stealth.State} state  By the flags, which may be ahead of the animation.
 * @returns {Sighting}
 */
function sightingBy(observer, target, state) {
  if (observer.hidden) return UNNOTICED;
  const hold = pinOf(observer, target) ? undefined : holdOn(observer.id, target);
  if (hold && !isBetter(hold.state, state)) return hold;
  const verdict = verdictOf(target);
  // Only a pin can find a token that has no verdict.
  if (isFound(state)) return { state, place: verdict?.at ?? target._source };
  const lastKnown = verdict?.lastKnown?.[observer.id];
  return state === "undetected" && isPlace(lastKnown) ? { state, place: lastKnown } : { state };
}

/**
 * Foundry shows a player nothing through a token whose vision is off, such as a floating blade.
 * @param {TokenDoc} token
 */
function showsPlayer({ hidden, sight, parent }) {
  return !hidden && (sight.enabled || !parent?.tokenVision);
}

/**
 * The token documents through whose senses this user looks at a scene.
 * @param {SceneDoc | null} scene
 * @returns {TokenDoc[]}
 */
export function observersOn(scene) {
  if (!scene) return [];
  const onScreen = canvas.scene?.id === scene.id;
  const selected = onScreen ? canvas.tokens?.controlled.map((token) => token.document) ?? [] : [];
  if (game.user.isGM) return selected;
  const onStage = selected.filter(showsPlayer);
  if (onStage.length) return onStage;
  if (!observable.has(scene)) {
    queueMicrotask(() => observable.delete(scene));
    observable.set(scene, scene.tokens.filter(
      (token) => !!token.actor?.testUserPermission(game.user, "OBSERVER") && showsPlayer(token),
    ));
  }
  return observable.get(scene) ?? [];
}
