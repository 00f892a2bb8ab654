export const MODULE_ID = "stealth-bridge";

/**
 * One of our flags. Anyone can edit flags by hand, so the value may be anything.
 * @param {any} document
 * @param {string} key
 * @returns {any}
 */
export function flagOf(document, key) {
  return document?.flags?.[MODULE_ID]?.[key];
}

/**
 * @param {unknown} value
 * @returns {value is Record<string, any>}
 */
export function isRecord(value) {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/**
 * Whether two JSON values are equal, in whatever order their keys come.
 * @param {any} a
 * @param {any} b
 * @returns {boolean}
 */
export function isSame(a, b) {
  if (!a || !b || typeof a !== "object" || typeof b !== "object") return a === b;
  const keys = Object.keys(a);
  return Array.isArray(a) === Array.isArray(b) && keys.length === Object.keys(b).length
    && keys.every((key) => isSame(a[key], b[key]));
}

/** @type {WeakMap<object, object | null>}  By token: the `sneak` that a late write has wiped, until it is back. */
export const overwrittenSneaks = new WeakMap();

/**
 * A token's sneak. Nonsense in the flag counts as one, so that a slip reveals nobody.
 * @param {any} token  A token document.
 * @returns {{id: string} & Record<string, any> | null}
 */
export function sneakOf(token) {
  const sneak = overwrittenSneaks.get(token) ?? flagOf(token, "sneak");
  if (sneak === undefined || sneak === null || sneak === false) return null;
  if (!isRecord(sneak)) return { id: "" };
  // The service reads a whole number as its digits, and a verdict must name the same id.
  return { ...sneak, id: typeof sneak.id === "string" || Number.isSafeInteger(sneak.id) ? String(sneak.id) : "" };
}

/**
 * Update data that replaces each flag whole, where Foundry would merge. Null deletes the flag.
 * @param {Record<string, unknown>} values  A key may be a path into a flag, such as `deeds.<id>`.
 * @returns {Record<string, any>}
 */
export function replaceFlags(values) {
  return Object.fromEntries(Object.entries(values).map(([key, value]) => {
    const path = `flags.${MODULE_ID}.${key}`;
    if (game.release.generation >= 14) return [path, value === null ? _del : _replace(value)];
    return [path.replace(/[^.]*$/, value === null ? "-=$&" : "==$&"), value];
  }));
}
