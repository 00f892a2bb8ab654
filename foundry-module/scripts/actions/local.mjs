// Actions that only set flags.

import { flagOf, isRecord, replaceFlags, sneakOf } from "../core/flags.mjs";
import { areAllies } from "../core/sides.mjs";
import { updateTokens } from "../core/tokens.mjs";
import { notify, say } from "../core/wording.mjs";
import { namesOf } from "./order.mjs";

/** @import { Order } from "./order.mjs" */

export const ALERTNESS = ["high", "low", "careless"];
const STATES = ["observed", "hidden", "undetected", "unnoticed"];

/**
 * @param {Pick<Order, "scene" | "tokens">} order
 * @param {(token: TokenDoc) => Record<string, unknown>} flagsFor
 * @param {string} code  Of the confirmation.
 * @param {Record<string, Stealth.Wordable>} [args]
 */
async function setFlags({ scene, tokens }, flagsFor, code, args) {
  await updateTokens(scene, tokens.map((token) => [token, replaceFlags(flagsFor(token))]));
  notify("info", code, { names: namesOf(tokens), ...args });
  return true;
}

/** @param {string[]} choices */
function refuseValue(choices) {
  notify("warn", "module.refused.value", { choices });
  return false;
}

/** @param {TokenDoc[]} tokens */
function refuseNotSneaking(tokens) {
  notify("info", "module.refused.notSneaking", { names: namesOf(tokens) });
  return false;
}

/**
 * @param {"busy" | "dashing"} key
 * @param {Order} order  Without `args.on`, it switches all on, unless all are on already.
 */
function toggle(key, order) {
  const on = order.args.on ?? !order.tokens.every((token) => flagOf(token, key) === true);
  return setFlags(order, () => ({ [key]: on ? true : null }), `module.done.${key}.${on ? "on" : "off"}`);
}

/** @param {Order} order */
function busy(order) {
  return toggle("busy", order);
}

/** @param {Order} order */
function dash(order) {
  return toggle("dashing", order);
}

/** @param {Order} order */
async function reveal({ scene, tokens: all }) {
  const tokens = all.filter(sneakOf);
  if (!tokens.length) return refuseNotSneaking(all);
  return setFlags({ scene, tokens }, () => ({ sneak: null }), "module.done.reveal");
}

/**
 * Chooses between Perception and Stealth for a sneak's initiative.
 * @param {Order} order
 */
async function perception({ scene, tokens: all, args }) {
  const tokens = all.filter(sneakOf);
  if (!tokens.length) return refuseNotSneaking(all);
  const on = args.on ?? !tokens.every((token) => sneakOf(token)?.perception === true);
  /** @param {TokenDoc} token */
  const flagsFor = (token) => ({ sneak: { ...sneakOf(token), perception: on } });
  return setFlags({ scene, tokens }, flagsFor, `pf2e.done.${on ? "perception" : "stealth"}`);
}

/** @param {Order} order */
async function alert(order) {
  const level = ALERTNESS.find((each) => each === order.args.level);
  if (!level) return refuseValue(ALERTNESS);
  return setFlags(order, () => ({ alertness: level }), "module.done.alert", { level: say(`module.level.${level}`) });
}

/** @param {Order} order */
async function pin(order) {
  const { scene, targets, args } = order;
  const state = [...STATES, "off"].find((each) => each === args.state);
  if (!state) return refuseValue([...STATES, "off"]);
  /** @param {TokenDoc} token */
  const pinsFor = (token) => {
    if (state === "off" && !targets.length) return { pins: null };
    const stored = flagOf(token, "pins");
    const pins = isRecord(stored) ? { ...stored } : {};
    const observers = targets.length ? targets : scene.tokens.filter((other) => !areAllies(other, token));
    for (const { id } of observers.filter((other) => other !== token)) {
      if (state === "off") delete pins[id];
      else pins[id] = state;
    }
    return { pins: Object.keys(pins).length ? pins : null };
  };
  const observers = targets.length ? namesOf(targets) : say("module.everyone");
  if (state === "off") return setFlags(order, pinsFor, "module.done.unpin", { observers });
  await setFlags(order, pinsFor, "module.done.pin", { observers, state: say(`module.pinned.${state}`) });
  const inTheOpen = order.tokens.filter((token) => !sneakOf(token));
  if (inTheOpen.length) notify("warn", "module.pinWaits", { names: namesOf(inTheOpen) });
  return true;
}

/** @type {Record<string, (order: Order) => Promise<boolean>>}  These work with no service. */
export const LOCAL_ACTIONS = { reveal, dash, busy, perception, alert, pin };
