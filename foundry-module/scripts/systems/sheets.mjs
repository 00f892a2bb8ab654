// What a token's actor says of it, under any game system.

import { flagOf } from "../core/flags.mjs";
import { adapter } from "./index.mjs";

/**
 * The Item Piles module makes loot of ordinary actors. Its merchants are people.
 * @param {TokenDoc} token
 */
function isItemPile(token) {
  const [own, actors] = [token, token.actor].map((document) => (
    /** @type {{enabled?: boolean, type?: string} | undefined} */ (
      foundry.utils.getProperty(document ?? {}, "flags.item-piles.data"))
  ));
  const { enabled, type } = { ...actors, ...(!token.actorLink && own) };
  return enabled === true && type !== "merchant";
}

/**
 * @param {TokenDoc} token
 * @returns {Stealth.Sheet | undefined}  Nothing for a token whose numbers are all in its `stats` flag, or whose
 *   actor is gone. One that never had an actor is a thing.
 */
export function sheetOf(token) {
  if (!token.actor) return flagOf(token, "stats") || token.actorId ? undefined : { object: true };
  const sheet = adapter().sheetOf(token.actor);
  return isItemPile(token) ? { ...sheet, object: true } : sheet;
}

/**
 * @param {unknown} value  From a flag.
 * @returns {string[]}
 */
export function listIn(value) {
  return Array.isArray(value) ? value.filter((each) => typeof each === "string") : [];
}

/**
 * A list of the sheet's, unless the `stats` flag replaces it.
 * @param {TokenDoc} token
 * @param {"conditions" | "features"} key
 */
export function listed(token, key) {
  return listIn(flagOf(token, "stats")?.[key] ?? sheetOf(token)?.[key]);
}

/**
 * Its features, with those that the GM has given and without those taken away.
 * @param {TokenDoc} token
 */
export function featuresOf(token) {
  const { give, take } = flagOf(token, "features") ?? {};
  return [...listed(token, "features"), ...listIn(give)].filter((feature) => !listIn(take).includes(feature));
}
