// Asks the user for what an order leaves open: the place that it is about, and how loud a noise is.

import { isRecord } from "../core/flags.mjs";
import { element } from "../core/html.mjs";
import { ruleSet } from "../core/rule-set.mjs";
import { notify, text } from "../core/wording.mjs";
import { pickPlace } from "./picking.mjs";

/** @import { Order } from "./order.mjs" */

/**
 * @param {string} action
 * @param {Order} order  With `args.here`, or on a scene that is not on screen, the service makes do with its tokens.
 * @returns {Promise<Order["args"] | null>}  Null if the user calls it off.
 */
export async function withPlace(action, { scene, args: { here, ...args } }) {
  if (!here && !(args.to ?? args.at) && canvas.ready && canvas.scene === scene) {
    notify("info", `noise.pick.${action}`);
    const point = await pickPlace();
    if (!point) return null;
    args.to = [point.x, point.y];
    args.level = /** @type {Stealth.Level | undefined} */ (Reflect.get(canvas, "level"))?.id ?? null;
  }
  if (action !== "noise" || (args.feet ?? null) !== null) return args;
  const loudness = await pickLoudness();
  return loudness && { ...args, ...loudness };
}

/** The same choices as the chat command has. */
async function pickLoudness() {
  const [slot] = ruleSet().commands.noise.grammar;
  const choices = "meanings" in slot ? slot.meanings : {};
  const picked = await foundry.applications.api.DialogV2.wait({
    window: { title: "STEALTH.controls.tool.noise" },
    content: element("p", {}, [text("noise.pick.loudness")]).outerHTML,
    buttons: Object.entries(choices).map(([action, { feet }]) => (
      { action, label: text(`noise.loudness.${action}`, { feet: Number(feet) }) }
    )),
    rejectClose: false,
  });
  return choices[String(picked)] ?? null;
}

/**
 * @param {unknown} data  Of an answer.
 * @returns {data is Stealth.Noise}
 */
export function isNoise(data) {
  return isRecord(data) && "at" in data && "spaces" in data;
}
