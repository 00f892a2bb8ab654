/** What the rules' catalogue says of the rule set that the sample table plays. */

import { CATALOGUE } from "./catalogue.mjs";
import { sample } from "./sample-link.mjs";

const RULE_SETS = /** @type {Stealth.Catalogue["ruleSets"]} */ (/** @type {unknown} */ (CATALOGUE.ruleSets));

export const ruleSet = () => RULE_SETS[sample.rules];

/** @param {string} action */
export const isOffered = (action) => Object.hasOwn(ruleSet().actions, action);
