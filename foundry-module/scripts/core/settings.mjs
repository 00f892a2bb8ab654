// The world settings that are read at every frame or change. Foundry searches all of a world's settings at each `get`.

import { MODULE_ID } from "./flags.mjs";

/** @typedef {{enabled: boolean, rules: string, lease: {tab?: string, user?: string}}} Cached */

/** @type {Partial<Cached>} */
let cache = {};

/**
 * @template {keyof Cached} Key
 * @param {Key} key  Its `onChange` must call `forgetSettings`.
 * @returns {Cached[Key]}
 */
export function setting(key) {
  if (!(key in cache)) cache[key] = /** @type {Cached[Key]} */ (game.settings.get(MODULE_ID, key));
  return /** @type {Cached[Key]} */ (cache[key]);
}

export function forgetSettings() {
  cache = {};
}

/** False while the GM has switched the module off with `/stealth off`. */
export function isEnabled() {
  return setting("enabled") !== false;
}

/** False while the GM has switched players' maps off. */
export function playersHaveMaps() {
  return game.settings.get(MODULE_ID, "playerMaps") !== false;
}
