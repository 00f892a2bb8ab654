// Rolls that are made while no service answers. What is stored here is judged when one is back.

import { whisperToSelf } from "../core/cards.mjs";
import { playersOf } from "../core/tokens.mjs";
import { notify, say } from "../core/wording.mjs";
import { makeRolls } from "../systems/rolls.mjs";
import { namesOf } from "./order.mjs";

/** @import { Order } from "./order.mjs" */

/**
 * @param {Order} order
 * @param {Stealth.BrowserRules["offline"][string]} rule
 */
export async function rollUnjudged({ scene, tokens, args }, { check, deed, told }) {
  const { result, cover, variant, blind } = args;
  const outcome = deed
    ? { deed: { kind: deed, ...(typeof variant === "string" && { variant }) } }
    : { sneak: cover ? { cover } : {} };
  const isRolled = check !== null && Number.isFinite(result);
  const made = await makeRolls(scene, tokens.map((token) => ({
    token: token.id,
    ...(isRolled ? { check: null, total: Number(result), blind: blind === true } : { check }),
    secret: !playersOf(token).length,
    ...outcome,
  })));
  if (!made.length) return false;
  const lines = made.filter(({ roll }) => roll.secret && roll.check)
    .map(({ token, total }) => say("module.offline.rolled", { name: token.name, total: total ?? "" }));
  if (lines.length) await whisperToSelf({ lines });
  notify("warn", told, { names: namesOf(made.map(({ token }) => token)) });
  return true;
}
