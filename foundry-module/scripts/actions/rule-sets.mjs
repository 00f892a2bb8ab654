// What each rule set offers at the table. The rules themselves are the service's.

import { adapter } from "../adapters/index.mjs";
import { MODULE_ID } from "../flags.mjs";
import { say } from "../wording.mjs";

/**
 * @typedef {object} Offer
 * @property {string[]} commands  Those that some other rule set lacks.
 * @property {Record<string, {usage?: string, gmUsage?: string, help?: string}>} [reworded]  Help of its own.
 * @property {boolean} [readsInitiative]  It needs the `initiative` flag.
 */

/** @type {Offer} */
const BY_THE_BOOK = {
  commands: ["search"],
  reworded: { hide: { usage: "[from]", gmUsage: "[8|12|16] [from]", help: "module.help.plainHide" } },
};

/** @type {Record<string, Offer>} */
export const RULE_SETS = {
  homebrew: {
    commands: "search blend breath dash object reroll vigilant alert busy alarm standdown check restore".split(" "),
  },
  "dnd5e-2014": BY_THE_BOOK,
  "dnd5e-2024": BY_THE_BOOK,
  pf2e: {
    commands: "sneak seek cover speak perception".split(" "),
    reworded: {
      hide: { usage: "", gmUsage: "[8|12|16] [party]", help: "pf2e.help.hide" }, point: { help: "pf2e.help.point" },
    },
    readsInitiative: true,
  },
};

/** @returns {Offer & {name: string}} */
export function offer() {
  const chosen = game.settings.get(MODULE_ID, "rules");
  const name = Object.hasOwn(RULE_SETS, chosen) ? chosen : adapter().rules;
  return { name, ...RULE_SETS[name] };
}

/** @param {string} command */
export function isOffered(command) {
  /** @param {Offer} rules */
  const has = ({ commands }) => commands.includes(command);
  return has(offer()) || !Object.values(RULE_SETS).some(has);
}

/** @param {string} action */
export function notOffered(action) {
  return say("refusal.not-in-rules", { action, rules: say(`module.ruleSet.${offer().name}`) });
}
