// The options on which groups differ. The service gives them their meaning.

import { CATALOGUE } from "./catalogue.mjs";
import { MODULE_ID } from "./flags.mjs";

/** @type {Stealth.Catalogue["rulings"]} */
export const RULINGS = CATALOGUE.rulings;

/**
 * Every ruling, with the default in place of a value that is missing or makes no sense.
 * @param {Record<string, unknown>} [values]
 * @returns {Record<string, string | number | boolean>}
 */
export function rulings(values = game.settings.get(MODULE_ID, "rulings")) {
  return Object.fromEntries(Object.entries(RULINGS).map(([key, { initial, choices, max }]) => {
    const value = values?.[key];
    const fits = typeof value === typeof initial && (choices?.includes(String(value)) ?? true)
      && (max === undefined || (Number(value) >= 0 && Number(value) <= max));
    return [key, fits ? /** @type {typeof initial} */ (value) : initial];
  }));
}
