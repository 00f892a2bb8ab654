// A write that ends or alters one sneak can land just after the next Hide, since Foundry cannot make it conditional.
// It names the sneak that it was meant for, so every page notices, goes on hiding the token, and puts the Hide back if
// it may. So this does not rest on the tab that wrote, which may have closed.

import { reportError } from "../errors.mjs";
import { flagOf, isRecord, isSame, MODULE_ID, overwrittenSneaks, replaceFlags, sneakOf } from "../flags.mjs";
import { updateTokens } from "../tokens.mjs";

/** @type {WeakMap<object, {stored: unknown, sneak: ReturnType<typeof sneakOf>}>}  Each token after its last update. */
const earlier = new WeakMap();

/**
 * For the `updateToken` hook.
 * @param {any} token
 * @param {unknown} _changed
 * @param {any} options
 */
export function undoOverwrittenHide(token, _changed, options) {
  const before = earlier.get(token);
  const stored = foundry.utils.deepClone(flagOf(token, "sneak"));
  if (before && isSame(before.stored, stored)) return;
  overwrittenSneaks.delete(token);
  const meantFor = options[MODULE_ID]?.sneaks;
  const hide = before?.sneak;
  const isEdited = isRecord(meantFor) && token.id in meantFor;
  if (hide && isEdited && hide.id !== meantFor[token.id] && hide.id !== sneakOf(token)?.id) {
    overwrittenSneaks.set(token, hide);
    if (token.isOwner) updateTokens(token.parent, [[token, replaceFlags({ sneak: hide })]]).catch(reportError);
  }
  earlier.set(token, { stored, sneak: sneakOf(token) });
}
