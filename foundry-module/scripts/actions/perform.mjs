import { whisperToSelf } from "../core/cards.mjs";
import { messageOf } from "../core/errors.mjs";
import { sneakOf } from "../core/flags.mjs";
import { browserRules, entryOf, isOffered, notOffered } from "../core/rule-set.mjs";
import { isEnabled } from "../core/settings.mjs";
import { currentScene } from "../core/tokens.mjs";
import { notify, say } from "../core/wording.mjs";
import { makeRolls } from "../systems/rolls.mjs";
import { LOCAL_ACTIONS } from "./local.mjs";
import { isNoise, withPlace } from "./places.mjs";
import { rollUnjudged } from "./offline.mjs";
import { namesOf } from "./order.mjs";
import { actionNamed, refusalOf } from "./refusals.mjs";
import { askService } from "./relay.mjs";
import { pickWatchers } from "./watchers.mjs";

/** @import { Order } from "./order.mjs" */

/** @param {Stealth.Line} line */
function refuse({ code, args }) {
  notify("warn", code, args);
  return false;
}

/** @param {TokenDoc[]} tokens */
function warnOfLights(tokens) {
  const lit = tokens.filter((token) => {
    const { dim, bright, negative } = token.light;
    return sneakOf(token) && !negative && (dim > 0 || bright > 0);
  });
  if (lit.length) notify("warn", "module.carriesLight", { names: namesOf(lit) });
}

/**
 * @param {string} name
 * @param {Order} order
 * @returns {Promise<boolean> | boolean | undefined}  Undefined for an action that needs the service.
 */
function withoutService(name, order) {
  if (!isOffered(name)) return refuse(notOffered(name));
  const rule = entryOf(browserRules().offline, name);
  return rule && rollUnjudged(order, rule);
}

/**
 * @param {string} name
 * @param {Order} order
 */
async function throughService(name, order) {
  const { blind, ...args } = order.args;
  const answer = await askService(name, { ...order, args });
  const { unreached, ok, lines = [], buttons = [], table, rolls = [], data } = answer;
  if (unreached) return withoutService(name, order) ?? refuse(lines[0]);
  if (isNoise(data)) Hooks.callAll("stealth-bridge.noiseMade", order.scene, data);
  if (lines.length || buttons.length || table?.length) {
    await whisperToSelf({ scene: order.scene.id, lines, buttons, table });
  }
  const made = await makeRolls(order.scene, rolls.map((roll) => ({ ...roll, blind: blind === true })));
  return ok && (!rolls.length || made.length > 0);
}

/**
 * @param {string} name
 * @param {Order} order
 */
async function run(name, order) {
  const refusal = refusalOf(game.user, name, order);
  if (refusal) return refuse(refusal);
  const local = entryOf(LOCAL_ACTIONS, name);
  if (local) return local(order);
  const { hides } = actionNamed(name);
  if (hides && order.args.from === "ask") {
    const from = await pickWatchers(order);
    if (from === null) return false;
    order.args = { ...order.args, from };
  }
  if (browserRules().placeActions.includes(name)) {
    const args = await withPlace(name, order);
    if (!args) return false;
    order.args = args;
  }
  const isDone = await throughService(name, order);
  if (isDone && hides) warnOfLights(order.tokens);
  return isDone;
}

/**
 * Does an action for this user. Chat, the HUD, cards, sheet rolls and macros all come through here, so all meet the
 * same conditions. It tells the user of any failure itself, and never rejects.
 * @param {string} action
 * @param {Partial<Order>} [order]  `scene` is needed only where there are no tokens, and it is not the one on screen.
 * @returns {Promise<boolean>}  Whether it was done.
 */
export async function perform(action, { tokens = [], targets = [], args, scene: named } = {}) {
  try {
    if (!isEnabled()) return refuse(say("module.refused.off"));
    const scene = named ?? tokens[0]?.parent ?? currentScene();
    if (!scene) return refuse(say("module.refused.noScene"));
    if (!tokens.every((token) => token?.parent === scene)) return refuse(say("module.refused.notTokens"));
    const inScene = targets.filter((token) => token?.parent === scene);
    return await run(action, { scene, tokens: [...new Set(tokens)], targets: inScene, args: args ?? {} });
  } catch (error) {
    console.error("stealth-bridge |", error);
    return refuse(say("module.failed", { message: messageOf(error) }));
  }
}
