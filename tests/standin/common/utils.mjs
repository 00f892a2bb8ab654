// foundry.utils, as far as it needs no browser.
const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";
const ENTITIES = { "&": "&amp;", "<": "&lt;", ">": "&gt;", "\"": "&quot;", "'": "&#x27;" };

export const isPlainObject = (value) => value?.constructor === Object;
export const escapeHTML = (value) => String(value).replace(/[&<>"']/g, (character) => ENTITIES[character]);
export const duplicate = (value) => JSON.parse(JSON.stringify(value));
export const getProperty = (object, key) => object?.[key] ?? key.split(".").reduce((at, part) => at?.[part], object);
export const hasProperty = (object, key) => getProperty(object, key) !== undefined;

export function randomID(length = 16) {
  return Array.from({ length }, () => LETTERS[Math.floor(Math.random() * LETTERS.length)]).join("");
}

/** Class instances, Sets and Maps are passed by reference. */
export function deepClone(value) {
  if (Array.isArray(value)) return value.map(deepClone);
  if (!isPlainObject(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, deepClone(inner)]));
}

export function setProperty(object, key, value) {
  const parts = key.split(".");
  const last = parts.pop();
  const target = parts.reduce((at, part) => (at[part] ??= {}), object);
  const changed = target[last] !== value;
  target[last] = value;
  return changed;
}

export function expandObject(value) {
  if (Array.isArray(value)) return value.map(expandObject);
  if (!isPlainObject(value)) return value;
  const expanded = {};
  for (const [key, inner] of Object.entries(value)) setProperty(expanded, key, expandObject(inner));
  return expanded;
}

export function flattenObject(object) {
  const flat = {};
  for (const [key, value] of Object.entries(object)) {
    if (!isPlainObject(value) || isEmpty(value)) flat[key] = value;
    else for (const [inner, leaf] of Object.entries(flattenObject(value))) flat[`${key}.${inner}`] = leaf;
  }
  return flat;
}

export function isEmpty(value) {
  if (value === undefined || value === null) return true;
  if (Array.isArray(value) || isPlainObject(value)) return Object.keys(value).length === 0;
  return value.size === 0;
}

export function objectsEqual(a, b) {
  const comparable = (Array.isArray(a) && Array.isArray(b)) || (isPlainObject(a) && isPlainObject(b));
  if (!comparable) return a === b;
  const keys = Object.keys(a);
  return keys.length === Object.keys(b).length && keys.every((key) => key in b && objectsEqual(a[key], b[key]));
}

export function mergeObject(original, other = {}, options = {}) {
  const { insertKeys = true, insertValues = true, overwrite = true, recursive = true, inplace = true } = options;
  const target = inplace ? original : deepClone(original);
  for (const [key, value] of Object.entries(expandObject(other))) {
    if (recursive && isPlainObject(value) && isPlainObject(target[key])) {
      mergeObject(target[key], value, { ...options, insertKeys: insertValues, inplace: true });
    } else if (key in target ? overwrite : insertKeys) target[key] = value;
  }
  return target;
}

export function isNewerVersion(version, than) {
  return String(version).localeCompare(String(than), "en", { numeric: true }) > 0;
}

export function debounce(callback, delay) {
  let timer;
  return function (...args) {
    clearTimeout(timer);
    timer = setTimeout(() => callback.apply(this, args), delay);
  };
}
