// How a feature is known, whatever it has been translated into.

import { ruleSet } from "../core/rule-set.mjs";

/**
 * "Devil's Sight" becomes `devils-sight`, as both game systems would have it.
 * @param {string} name
 */
function slugOf(name) {
  return name.toLowerCase().replace(/['’]/g, "").match(/[\p{L}\d]+/gu)?.join("-") ?? "";
}

/**
 * The identifiers that an item's or an effect's name gives. The Babele module keeps the name that it has translated.
 * A heading is passed over, as in "Metamagic: Subtle Spell".
 * @param {{name: string, flags?: {babele?: {originalName?: string}}}} document
 */
export function slugsOfName({ name, flags }) {
  return [flags?.babele?.originalName, name].filter((each) => typeof each === "string")
    .map((each) => slugOf(each.slice(each.lastIndexOf(":") + 1)));
}

/**
 * Those that this world's rules know, in the rules' order.
 * @param {{has(identifier: string): boolean}} identifiers
 */
export function knownAmong(identifiers) {
  return ruleSet().features.filter((feature) => identifiers.has(feature));
}
