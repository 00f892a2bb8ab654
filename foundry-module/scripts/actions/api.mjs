// What macros and other modules may use: `game.modules.get("stealth-bridge").api`, and one hook.

import { MODULE_ID, sneakOf } from "../core/flags.mjs";
import { isEnabled } from "../core/settings.mjs";
import { stateFor, statesOn } from "../core/states.mjs";
import { chosenTokens, targetedTokens } from "../core/tokens.mjs";
import { perform } from "./perform.mjs";

/** @typedef {Iterable<TokenObject | TokenDoc>} Tokens */

/** @type {WeakMap<TokenDoc, WeakMap<TokenDoc, string | null>>}  By sneaking target, then by observer. */
const announced = new WeakMap();

/**
 * Macros have tokens on the canvas to hand more often than their documents.
 * @param {TokenObject | TokenDoc} token
 * @returns {TokenDoc}
 */
function documentOf(token) {
  return /** @type {TokenObject} */ (token)?.document ?? token;
}

/**
 * @param {TokenObject | TokenDoc} observer
 * @param {TokenObject | TokenDoc} target
 * @returns {string | null | undefined}  Null if the target is not sneaking; undefined for another user's observer.
 */
function stateOf(observer, target) {
  if (!documentOf(observer).isOwner) return undefined;
  return isEnabled() ? stateFor(documentOf(observer), documentOf(target)) : null;
}

/**
 * @param {TokenDoc} target
 * @param {boolean} [isSilent]
 */
function announce(target, isSilent = false) {
  const before = announced.get(target);
  if (!before && !sneakOf(target)) return;
  const [states, stateOn, { isGM }] = [before ?? new WeakMap(), statesOn(target), game.user];
  /** @type {[TokenDoc, string | null, string | null][]} */
  const news = [];
  for (const observer of target.parent?.tokens ?? []) {
    if (observer === target || !(isGM || observer.isOwner)) continue;
    const state = stateOn(observer);
    const previous = states.get(observer) ?? null;
    if (state === previous) continue;
    states.set(observer, state);
    news.push([observer, state, previous]);
  }
  if (sneakOf(target)) announced.set(target, states);
  else announced.delete(target);
  for (const [observer, state, previous] of isSilent ? [] : news) {
    Hooks.callAll("stealth-bridge.verdictChanged", observer, target, state, previous);
  }
}

/** @param {SceneDoc} [scene] */
function chosenOn(scene) {
  return chosenTokens().filter((token) => !scene || token.parent === scene);
}

export function startApi() {
  /** @type {{api?: object}} */ (game.modules.get(MODULE_ID)).api = Object.freeze({
    /**
     * @param {string} action
     * @param {{tokens?: Tokens, targets?: Tokens, args?: Record<string, unknown>, scene?: SceneDoc}} [order]
     */
    perform: (action, { scene, tokens = chosenOn(scene), targets = targetedTokens(), args } = {}) =>
      perform(action, { scene, tokens: [...tokens].map(documentOf), targets: [...targets].map(documentOf), args }),
    stateOf,
  });
  /** @type {(scene: SceneDoc | null, isSilent?: boolean) => void} */
  const announceAll = (scene, isSilent) => scene?.tokens.forEach((token) => announce(token, isSilent));
  game.scenes.forEach((scene) => announceAll(scene, true));
  Hooks.on("stealth-bridge.switched", () => game.scenes.forEach((scene) => announceAll(scene)));
  Hooks.on("createToken", (token) => announceAll(token.parent));
  Hooks.on("updateToken", (token, changed) => {
    if ("disposition" in changed) announceAll(token.parent);
    else if ("flags" in changed) announce(token);
  });
}
