import { flagOf, replaceFlags } from "../../core/flags.mjs";

/**
 * For the `preCreateToken` hook. What the original has done, and the service has yet to judge, is not its copy's doing.
 * @param {TokenDoc} token
 * @param {unknown} _data
 * @param {object} options
 */
export function dropCopiedDeeds(token, _data, options) {
  const { isUndo } = /** @type {Stealth.Operation} */ (options);
  if (!isUndo && flagOf(token, "deeds") !== undefined) token.updateSource(replaceFlags({ deeds: null }));
}
