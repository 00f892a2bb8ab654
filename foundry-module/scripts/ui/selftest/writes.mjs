// How Foundry stores our flags. Each check writes a flag that nothing reads, on a token of the scratch scene.

import { flagsOf, marksOn, MODULE_ID, replaceFlags } from "../../core/flags.mjs";
import { updateTokens } from "../../core/tokens.mjs";

/**
 * Writes as the module always does.
 * @param {TokenDoc} token
 * @param {unknown} value
 * @param {Stealth.Operation} [options]
 */
export function writeProbe(token, value, options) {
  return updateTokens(/** @type {SceneDoc} */ (token.parent), [[token, replaceFlags({ selftest: value })]], options);
}

/** @param {TokenDoc} token */
export function probeOn(token) {
  return flagsOf(token._source)?.selftest;
}

/**
 * @param {TokenDoc} token  One with none of our flags.
 * @returns {import("./checks.mjs").Checks}
 */
export function writeChecks(token) {
  return {
    "update: an operator in a new flag scope": async () => {
      await writeProbe(token, { first: 1 });
      return JSON.stringify(flagsOf(token._source)) === JSON.stringify({ selftest: { first: 1 } });
    },
    "update: replace a flag whole": async () => {
      await writeProbe(token, { second: 2 });
      await writeProbe(token, { third: 3 });
      return JSON.stringify(probeOn(token)) === JSON.stringify({ third: 3 });
    },
    "update: delete a flag": async () => {
      await writeProbe(token, 1);
      const wasWritten = probeOn(token) === 1;
      await writeProbe(token, null);
      return wasWritten && probeOn(token) === undefined;
    },
    "update: answers with the changed tokens": async () => (await writeProbe(token, 2))[0] === token,
    "update: options reach updateToken": async () => {
      let isHeard = false;
      const hook = Hooks.on("updateToken", (_token, changed, options) => {
        isHeard ||= marksOn(options).probe === true && "flags" in changed;
      });
      await writeProbe(token, 3, { [MODULE_ID]: { probe: true } }).finally(() => Hooks.off("updateToken", hook));
      return isHeard;
    },
    "update: isUndo stays out of the history": async () => {
      const latest = canvas.tokens?.history.at(-1);
      await writeProbe(token, 4);
      return canvas.tokens?.history.at(-1) === latest;
    },
  };
}
