// Hiding and searching while no service answers. What is stored here is judged when one is back.

import { whisperToSelf } from "../cards/index.mjs";
import { playersOf } from "../tokens.mjs";
import { notify, say } from "../wording.mjs";
import { namesOf } from "./local.mjs";
import { makeRolls } from "./rolls.mjs";

/** @import { Order } from "./table.mjs" */

/**
 * @param {Order} order
 * @param {string | null} check
 * @param {{sneak: object} | {deed: {kind: string}}} outcome
 * @param {string} code  Of the confirmation.
 */
async function rollUnjudged({ scene, tokens, args: { result } }, check, outcome, code) {
  const isRolled = check !== null && Number.isFinite(result);
  const made = await makeRolls(scene, tokens.map((token) => ({
    token: token.id ?? "",
    ...(isRolled ? { check: null, total: result } : { check }),
    secret: !playersOf(token).length,
    ...outcome,
  })));
  if (!made.length) return false;
  const lines = made.filter(({ roll }) => roll.secret && roll.check)
    .map(({ token, total }) => say("module.offline.rolled", { name: token.name, total: total ?? "" }));
  if (lines.length) await whisperToSelf({ lines });
  notify("warn", code, { names: namesOf(made.map(({ token }) => token)) });
  return true;
}

/**
 * @param {Order} order
 * @param {"stealth" | null} check
 */
export function hideUnjudged(order, check) {
  const { cover } = order.args;
  return rollUnjudged(order, check, { sneak: cover ? { cover } : {} }, "module.offline.hidden");
}

/** @param {Order} order */
export function sneakUnjudged(order) {
  return rollUnjudged(order, "stealth", { deed: { kind: "sneak" } }, "pf2e.offline.sneaked");
}

/** @param {Order} order */
export function searchUnjudged(order) {
  return rollUnjudged(order, "perception", { deed: { kind: "search" } }, "module.offline.searched");
}
