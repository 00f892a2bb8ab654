// The rule set that this world plays, as the catalogue describes it. The rules themselves are the service's.

import { CATALOGUE } from "./catalogue.mjs";
import { setting } from "./settings.mjs";
import { say } from "./wording.mjs";

export const RULE_SETS = /** @type {Stealth.Catalogue["ruleSets"]} */ (CATALOGUE.ruleSets);

export function ruleSetName() {
  const chosen = setting("rules");
  if (Object.hasOwn(RULE_SETS, chosen)) return chosen;
  const names = Object.keys(RULE_SETS);
  return names.find((name) => RULE_SETS[name].browser.defaultFor.includes(game.system.id)) ?? names[0];
}

export function ruleSet() {
  return RULE_SETS[ruleSetName()];
}

export function browserRules() {
  return ruleSet().browser;
}

/**
 * An entry of one of the catalogue's maps, by a name that may come from a user.
 * @template T
 * @param {Record<string, T>} entries
 * @param {string} name
 */
export function entryOf(entries, name) {
  return Object.hasOwn(entries, name) ? entries[name] : undefined;
}

/**
 * What this world's rule set says of something; failing that, what another says.
 * @template T
 * @param {(rules: Stealth.RuleSet) => T | undefined} read
 */
export function inAnyRuleSet(read) {
  return read(ruleSet()) ?? Object.values(RULE_SETS).map(read).find((found) => found !== undefined);
}

/** @param {string} action */
export function isOffered(action) {
  return Object.hasOwn(ruleSet().actions, action);
}

/** @param {string} action */
export function notOffered(action) {
  return say("refusal.not-in-rules", { action, rules: say(`module.ruleSet.${ruleSetName()}`) });
}
