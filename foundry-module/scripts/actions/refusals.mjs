// Who may give which order.

import { entryOf, inAnyRuleSet, isOffered, notOffered, RULE_SETS } from "../core/rule-set.mjs";
import { playersHaveMaps } from "../core/settings.mjs";
import { say } from "../core/wording.mjs";
import { LOCAL_ACTIONS } from "./local.mjs";

/** @import { Order } from "./order.mjs" */

/**
 * An action that the catalogue lacks goes to the service, which may be newer, with no GM's argument of any other.
 * @param {string} name
 * @returns {Stealth.Action}
 */
export function actionNamed(name) {
  const everyAction = () => Object.values(RULE_SETS).flatMap(({ actions }) => Object.values(actions));
  return inAnyRuleSet(({ actions }) => entryOf(actions, name))
    ?? { gm: false, needsTokens: false, hides: false, gmArgs: everyAction().flatMap(({ gmArgs }) => gmArgs) };
}

/**
 * Why a user may not give an order. Asked on their own client, and again on the leading tab.
 * @param {User} user
 * @param {string} name
 * @param {Order} order
 * @returns {Stealth.Line | null}
 */
export function refusalOf(user, name, { tokens, args }) {
  const action = actionNamed(name);
  // The service refuses the rest, when it is there to ask.
  if (Object.hasOwn(LOCAL_ACTIONS, name) && !isOffered(name)) return notOffered(name);
  if (!user.isGM) {
    if (action.gm) return say("module.refused.gmOnly");
    if (["heat", "gauge"].includes(name) && !playersHaveMaps()) return say("map.barred");
    const barred = action.gmArgs.find((arg) => (args[arg] ?? null) !== null);
    if (barred) return barred === "cover" ? say("module.refused.cover") : say("module.refused.gmOnly");
    if (!tokens.every((token) => token.testUserPermission(user, "OWNER"))) return say("module.refused.notYours");
  }
  return action.needsTokens && !tokens.length ? say("module.refused.noToken") : null;
}
