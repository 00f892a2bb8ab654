// For game systems that have no adapter: a d20 and the numbers in the token's `stats` flag.

import { flagOf } from "../core/flags.mjs";
import { modifierOf } from "../core/modifiers.mjs";
import { escapeText, text } from "../core/wording.mjs";
import { statisticOf, watchInitiative } from "./initiative.mjs";

/** @import { Adapter } from "./index.mjs" */

/**
 * A game system may give its own ids to the statuses that Foundry acts on.
 * @param {Actor} actor
 */
function conditionsOf({ statuses }) {
  const { DEFEATED, BLIND, INVISIBLE } = CONFIG.specialStatusEffects;
  const names = new Map([[DEFEATED, "dead"], [BLIND, "blinded"], [INVISIBLE, "invisible"]]);
  return [...statuses].map((status) => names.get(status) ?? status).sort();
}

/** @type {Adapter} */
export const generic = {
  sheetOf: (actor) => ({ conditions: conditionsOf(actor) }),

  sleepStatus: "sleep",

  initiativeStatistic: statisticOf,

  listen: () => watchInitiative(statisticOf),

  async roll(token, { check, modes, bonus = 0, minimumDie, secret }) {
    const stats = flagOf(token, "stats");
    const all = check === "perception" ? [...modes, stats?.perceptionMode] : modes;
    const net = Number(all.includes("advantage")) - Number(all.includes("disadvantage"));
    const dice = ["2d20kl", "1d20", "2d20kh"][net + 1] + (minimumDie ? `min${minimumDie}` : "");
    const modifier = modifierOf(stats, check) + bonus;
    const roll = await new Roll(`${dice} ${modifier < 0 ? "-" : "+"} ${Math.abs(modifier)}`).evaluate();
    if (!secret) {
      const flavor = escapeText(text(`module.check.${check}`));
      await roll.toMessage({ speaker: ChatMessage.getSpeaker({ token }), flavor });
    }
    return { total: roll.total, die: roll.total - modifier };
  },
};
