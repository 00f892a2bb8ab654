export const MODULE_ID = "stealth-bridge";

/**
 * All our flags on a document, for code that treats them alike.
 * @param {{flags?: object} | null | undefined} document
 * @returns {Record<string, unknown> | undefined}
 */
export function flagsOf(document) {
  return /** @type {Record<string, Record<string, unknown>> | undefined} */ (document?.flags)?.[MODULE_ID];
}

/**
 * One of our flags, as it should be. Anyone can edit flags by hand, so check a value before relying on it.
 * @template {keyof Stealth.Flags} Key
 * @param {{flags?: object} | null | undefined} document
 * @param {Key} key
 */
export function flagOf(document, key) {
  return /** @type {Stealth.Flags[Key] | undefined} */ (flagsOf(document)?.[key]);
}

/**
 * Whether the self-test made a scene. The flag names the scene, so that a GM's copy of one is not taken for it.
 * @param {SceneDoc | null} scene
 */
export function isScratch(scene) {
  return scene !== null && flagOf(scene, "scratch")?.scene === scene.id;
}

/**
 * Our marks on the options that Foundry hands to a document hook.
 * @param {object | undefined} options
 */
export function marksOn(options) {
  return /** @type {Stealth.Operation | undefined} */ (options)?.[MODULE_ID] ?? {};
}

/**
 * @param {unknown} value
 * @returns {value is Record<string, unknown>}
 */
export function isRecord(value) {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/**
 * Whether two JSON values are equal, in whatever order their keys come.
 * @param {unknown} a
 * @param {unknown} b
 * @returns {boolean}
 */
export function isSame(a, b) {
  if (!a || !b || typeof a !== "object" || typeof b !== "object") return a === b;
  const keys = /** @type {(keyof object)[]} */ (Object.keys(a));
  return Array.isArray(a) === Array.isArray(b) && keys.length === Object.keys(b).length
    && keys.every((key) => isSame(a[key], b[key]));
}

/**
 * By token: the `sneak` that a late write has wiped, until it is back.
 * @type {WeakMap<TokenDoc, Stealth.Sneak | null>}
 */
export const overwrittenSneaks = new WeakMap();

/** @param {TokenDoc} token */
function storedSneak(token) {
  return overwrittenSneaks.get(token) ?? flagOf(token, "sneak");
}

/**
 * The id of a token's sneak, or null if it has none. Nonsense in the flag counts as one, so that a slip reveals nobody.
 * @param {TokenDoc} token
 */
export function sneakIdOf(token) {
  const sneak = storedSneak(token);
  if (sneak === undefined || sneak === null || sneak === false) return null;
  const id = isRecord(sneak) ? sneak.id : "";
  // The service reads a whole number as its digits, and a verdict must name the same id.
  return typeof id === "string" || Number.isSafeInteger(id) ? String(id) : "";
}

/**
 * @param {TokenDoc} token
 * @returns {Stealth.Sneak | null}
 */
export function sneakOf(token) {
  const [sneak, id] = [storedSneak(token), sneakIdOf(token)];
  return id === null ? null : { ...(isRecord(sneak) && sneak), id };
}

/**
 * Update data that replaces each flag whole, where Foundry would merge. Null deletes the flag.
 * @param {Record<string, unknown>} values  A key may be a path into a flag, such as `deeds.<id>`.
 * @returns {Record<string, unknown>}
 */
export function replaceFlags(values) {
  return Object.fromEntries(Object.entries(values).map(([key, value]) => {
    const path = `flags.${MODULE_ID}.${key}`;
    if (game.release.generation >= 14) return [path, value === null ? _del : _replace(value)];
    return [path.replace(/[^.]*$/, value === null ? "-=$&" : "==$&"), value];
  }));
}
