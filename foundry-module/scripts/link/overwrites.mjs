// A write that ends or alters one sneak can land just after the next Hide or a reveal, since Foundry cannot make it
// conditional. It names the sneak that it was meant for, so every page notices, keeps the token hidden, and puts the
// flag back if it may. So this does not rest on the tab that wrote, which may have closed.

import { reportError } from "../core/errors.mjs";
import {
  flagOf, isRecord, isSame, marksOn, MODULE_ID, overwrittenSneaks, replaceFlags, sneakOf,
} from "../core/flags.mjs";
import { updateTokens } from "../core/tokens.mjs";

/** @type {WeakMap<object, {stored: unknown, sneak: ReturnType<typeof sneakOf>}>}  Each token after its last update. */
const earlier = new WeakMap();

/** @param {{id: string} | null} sneak */
function idOf(sneak) {
  return sneak?.id ?? null;
}

/**
 * For the `updateToken` hook.
 * @param {TokenDoc} token
 * @param {unknown} _changed
 * @param {object} options
 */
export function restoreOverwrittenSneak(token, _changed, options) {
  const before = earlier.get(token);
  const stored = foundry.utils.deepClone(flagOf(token, "sneak"));
  if (before && isSame(before.stored, stored)) return;
  overwrittenSneaks.delete(token);
  const meantFor = marksOn(options).sneaks;
  const isEdited = before && isRecord(meantFor) && token.id in meantFor;
  if (isEdited && ![meantFor[token.id], idOf(sneakOf(token))].includes(idOf(before.sneak))) {
    overwrittenSneaks.set(token, before.sneak);
    const marks = { [MODULE_ID]: { sneaks: { [token.id]: idOf(sneakOf(token)) } } };
    const restore = replaceFlags({ sneak: before.sneak });
    if (token.isOwner && token.parent) updateTokens(token.parent, [[token, restore]], marks).catch(reportError);
  }
  earlier.set(token, { stored, sneak: sneakOf(token) });
}
