import { flagOf, replaceFlags } from "../../core/flags.mjs";

/**
 * For the `preCreateToken` hook. What the original has done, and the service has yet to judge, is not its copy's doing.
 * @param {any} token
 * @param {unknown} _data
 * @param {any} options
 */
export function dropCopiedDeeds(token, _data, options) {
  if (!options.isUndo && flagOf(token, "deeds") !== undefined) token.updateSource(replaceFlags({ deeds: null }));
}
