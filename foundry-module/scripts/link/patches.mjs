// Partial writes: changes inside one of the service's flags, so that Foundry need not send every player all of it.

import { reportError } from "../core/errors.mjs";
import { flagOf, flagsOf, isRecord, isSame, marksOn, MODULE_ID, replaceFlags } from "../core/flags.mjs";
import { mixedVerdicts } from "../core/seen-by.mjs";
import { updateTokens } from "../core/tokens.mjs";

/**
 * @typedef {object} Patch
 * @property {string} key  The flag. Paths lead into it, and are keys joined by dots.
 * @property {Record<string, unknown>} [expect]  The fields of the value that the patch was made for.
 * @property {Record<string, unknown>} [set]
 * @property {string[]} [unset]
 */

/**
 * @param {unknown} flag
 * @param {string} path
 */
function valueAt(flag, path) {
  return path.split(".").reduce((value, key) => (isRecord(value) ? value[key] : undefined), flag);
}

/**
 * @param {unknown} flag
 * @param {Patch["expect"]} expect
 */
function isAsExpected(flag, expect) {
  return isRecord(flag) && Object.entries(expect ?? {}).every(([field, value]) => isSame(flag[field], value));
}

/**
 * Whether a patch may be made on a token as it is now.
 * @param {TokenDoc} token
 * @param {Patch} patch
 */
export function fits(token, { key, expect }) {
  return isAsExpected(flagsOf(token)?.[key], expect);
}

/**
 * Update data for what a document lacks of the patches.
 * @param {SceneDoc | TokenDoc} document
 * @param {Patch[]} patches
 */
export function patchData(document, patches) {
  /** @type {Record<string, unknown>} */
  const data = {};
  for (const { key, set = {}, unset = [] } of patches) {
    const flag = flagsOf(document)?.[key];
    for (const [path, value] of Object.entries(set)) {
      if (isSame(valueAt(flag, path), value)) continue;
      // Foundry merges only objects. It stores anything else as it comes, null too.
      if (isRecord(value)) Object.assign(data, replaceFlags({ [`${key}.${path}`]: value }));
      else data[`flags.${MODULE_ID}.${key}.${path}`] = value;
    }
    for (const path of unset) {
      if (valueAt(flag, path) !== undefined) Object.assign(data, replaceFlags({ [`${key}.${path}`]: null }));
    }
  }
  return data;
}

/**
 * For the `updateToken` hook. A patch can land late, on the verdict on a later sneak or place, and would then show the
 * token to somebody who has not found it there. The update names the verdict that it was meant for, so every page
 * notices, counts the mixture as no verdict, and deletes it if it may. The service then writes a whole one.
 * @param {TokenDoc} token
 * @param {unknown} _changed
 * @param {object} options
 */
export function dropMixedVerdict(token, _changed, options) {
  const verdict = flagOf(token, "seenBy");
  if (mixedVerdicts.has(token) && !isSame(mixedVerdicts.get(token), verdict)) mixedVerdicts.delete(token);
  const meantFor = marksOn(options).verdicts?.[token.id];
  if (!meantFor || !verdict || isAsExpected(verdict, meantFor)) return;
  mixedVerdicts.set(token, foundry.utils.deepClone(verdict));
  const deletion = replaceFlags({ seenBy: null });
  if (token.isOwner && token.parent) updateTokens(token.parent, [[token, deletion]]).catch(reportError);
}
