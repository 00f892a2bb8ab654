// What an update sends, and how it is merged into stored data.
import { DataFieldOperator, ForcedDeletion, ForcedReplacement } from "./operators.mjs";
import { deepClone, isEmpty, isPlainObject, objectsEqual } from "./utils.mjs";

function read(key, value) {
  if (key.startsWith("-=")) {
    if (value !== null) throw new Error("Removing a key using the -= deletion syntax requires its value to be null");
    return { name: key.slice(2), deletes: true };
  }
  if (key.startsWith("==")) return { name: key.slice(2), replaces: true };
  return { name: key, deletes: value instanceof ForcedDeletion, replaces: value instanceof ForcedReplacement };
}

/** A forced replacement always counts as a difference. */
export function difference(stored, changes) {
  const result = {};
  for (const [key, value] of Object.entries(changes)) {
    const { name, deletes, replaces } = read(key, value);
    if (value === undefined || (deletes && !(name in stored))) continue;
    if (deletes || replaces) result[key] = value;
    else if (isPlainObject(value) && isPlainObject(stored[name])) {
      const inner = difference(stored[name], value);
      if (!isEmpty(inner)) result[key] = inner;
    } else if (!objectsEqual(stored[name], value)) result[key] = value;
  }
  return result;
}

export function applyChanges(stored, changes, { recursive = true } = {}) {
  for (const [key, given] of Object.entries(changes)) {
    const { name, deletes, replaces } = read(key, given);
    const value = DataFieldOperator.get(given);
    if (deletes) delete stored[name];
    else if (isPlainObject(value)) {
      const merges = recursive && !replaces && isPlainObject(stored[name]);
      stored[name] = applyChanges(merges ? stored[name] : {}, value);
    } else if (value !== undefined) stored[name] = deepClone(value);
  }
  return stored;
}

export function specialKeys(changes) {
  if (!isPlainObject(changes)) return [];
  return Object.entries(changes).flatMap(([key, value]) => /^[-=]=/.test(key) ? [key] : specialKeys(value));
}
