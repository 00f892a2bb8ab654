// What the module must know of each action. One that is not listed goes to the service as it is.

import { playersHaveMaps } from "../map/setting.mjs";
import { say } from "../wording.mjs";
import { alert, busy, dash, perception, pin, reveal } from "./local.mjs";
import { hideUnjudged, searchUnjudged, sneakUnjudged } from "./offline.mjs";
import { isOffered, notOffered } from "./rule-sets.mjs";

/** @import { Line } from "../wording.mjs" */

/**
 * @typedef {{scene: Scene, tokens: TokenDocument[], targets: TokenDocument[], args: Record<string, any>}} Order
 *
 * @typedef {object} Action
 * @property {boolean} [gm]  Players are refused.
 * @property {boolean} [needsTokens]
 * @property {boolean} [hides]  It starts a sneak.
 * @property {(order: Order) => Promise<boolean>} [local]  Does it here, with no service.
 * @property {(order: Order) => Promise<boolean>} [offline]  Stands in for the service when that cannot be reached.
 */

/** @type {Record<string, Action>} */
const ACTIONS = {
  hide: { needsTokens: true, hides: true, offline: (order) => hideUnjudged(order, "stealth") },
  blend: { needsTokens: true, hides: true, offline: (order) => hideUnjudged(order, null) },
  search: { needsTokens: true, offline: searchUnjudged },
  sneak: { needsTokens: true, offline: sneakUnjudged },
  perception: { needsTokens: true, local: perception },
  cover: { needsTokens: true },
  speak: { needsTokens: true },
  reveal: { needsTokens: true, local: reveal },
  dash: { needsTokens: true, local: dash },
  alert: { needsTokens: true, gm: true, local: alert },
  busy: { needsTokens: true, gm: true, local: busy },
  pin: { needsTokens: true, gm: true, local: pin },
  watchers: { needsTokens: true },
  breath: { needsTokens: true },
  reroll: { needsTokens: true },
  object: { needsTokens: true },
  point: { needsTokens: true },
  vigilant: { needsTokens: true },
  check: { needsTokens: true, gm: true },
  alarm: { gm: true },
  standdown: { gm: true },
  restore: { gm: true },
  undo: { gm: true },
};

/**
 * @param {string} name
 * @returns {Action}
 */
export function actionNamed(name) {
  return Object.hasOwn(ACTIONS, name) ? ACTIONS[name] : {};
}

/**
 * Why a user may not give an order. Asked on their own client, and again on the leading tab.
 * @param {User} user
 * @param {string} name
 * @param {Order} order
 * @returns {Line | null}
 */
export function refusalOf(user, name, { tokens, args }) {
  const action = actionNamed(name);
  // The service refuses the rest, when it is there to ask.
  if (action.local && !isOffered(name)) return notOffered(name);
  if (!user.isGM) {
    if (action.gm) return say("module.refused.gmOnly");
    if (name === "heat" && !playersHaveMaps()) return say("map.barred");
    if ((args.cover ?? null) !== null) return say("module.refused.cover");
    if (!tokens.every((token) => token.testUserPermission(user, "OWNER"))) return say("module.refused.notYours");
  }
  return action.needsTokens && !tokens.length ? say("module.refused.noToken") : null;
}
