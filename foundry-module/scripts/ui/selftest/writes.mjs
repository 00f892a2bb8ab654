// Checks that need a real write. Each sets a flag that nothing reads on one token, and deletes it again.

import { flagsOf, isSame, marksOn, MODULE_ID, replaceFlags } from "../../core/flags.mjs";
import { updateTokens } from "../../core/tokens.mjs";
import { patchData } from "../../link/patches.mjs";

const KEY = "selftest";

/**
 * @param {TokenDoc} token
 * @returns {import("./apis.mjs").Checks}
 */
export function writeChecks(token) {
  /** @type {(value: unknown, options?: Stealth.Operation) => Promise<unknown>} */
  const write = (value, options) => (
    updateTokens(/** @type {SceneDoc} */ (token.parent), [[token, replaceFlags({ [KEY]: value })]], options)
  );

  /** @param {() => Promise<unknown>} check */
  const undone = (check) => async () => {
    try {
      return await check();
    } finally {
      await write(null);
      if (flagsOf(token)?.[KEY] !== undefined) await token.unsetFlag(MODULE_ID, KEY);
    }
  };

  return {
    "update: replace a flag whole": undone(async () => {
      await write({ first: 1 });
      await write({ second: 2 });
      return JSON.stringify(flagsOf(token._source)?.[KEY]) === JSON.stringify({ second: 2 });
    }),
    "update: change part of a flag": undone(async () => {
      await write({ inner: { kept: 1, gone: 1, list: [1, 2], place: { x: 1 } } });
      const changed = { list: [2], place: { y: 2 }, none: null };
      const set = Object.fromEntries(Object.entries(changed).map(([key, value]) => [`inner.${key}`, value]));
      const data = patchData(token, [{ key: KEY, set, unset: ["inner.gone"] }]);
      await updateTokens(/** @type {SceneDoc} */ (token.parent), [[token, data]]);
      return isSame(flagsOf(token._source)?.[KEY], { inner: { kept: 1, ...changed } });
    }),
    "update: delete a flag": undone(async () => {
      await write(1);
      const wasWritten = flagsOf(token)?.[KEY] === 1;
      await write(null);
      return wasWritten && flagsOf(token)?.[KEY] === undefined;
    }),
    "update: options reach updateToken": undone(async () => {
      let isHeard = false;
      const hook = Hooks.on("updateToken", (_token, changed, options) => {
        isHeard ||= marksOn(options).probe === true && "flags" in changed;
      });
      await write(1, { [MODULE_ID]: { probe: true } }).finally(() => Hooks.off("updateToken", hook));
      return isHeard;
    }),
    "update: isUndo stays out of the history": undone(async () => {
      const latest = canvas.tokens?.history.at(-1);
      await write(1);
      return canvas.tokens?.history.at(-1) === latest;
    }),
  };
}
