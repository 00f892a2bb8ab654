// Patrol walks the guards, and spots whoever is in their field of view.

import { isUnfoundNpc } from "../core/secrecy.mjs";
import { isFound } from "../core/seen-by.mjs";
import { stateFor } from "../core/states.mjs";

/**
 * An alarm is heard by every player and pans their screens to the guard, so a guard who is hiding raises none.
 * @param {TokenObject} spotter
 * @param {TokenObject} spotted
 */
function allowsSpotting(spotter, spotted) {
  const state = stateFor(spotter.document, spotted.document);
  if ((state === null || isFound(state)) && !isUnfoundNpc(spotter.document)) return true;
  // With no alert delay, Patrol marks the guard as alerted before it asks, and would then chase nobody and throw.
  const guard = /** @type {Modules.PatrolGame} */ (game).patrol?._patrol?.tokens
    .find(({ tokenDocument }) => tokenDocument === spotter);
  if (guard) guard.alerted = false;
  return false;
}

/** @type {import("./index.mjs").OtherModule} */
export const patrol = {
  id: "patrol",

  listen() {
    Hooks.on("prePatrolAlerted", allowsSpotting);
    Hooks.on("prePatrolSpotted", allowsSpotting);
  },
};
