// Writes the service's verdicts into the world.

import { messageOf } from "../errors.mjs";
import { flagOf, isRecord, MODULE_ID, replaceFlags } from "../flags.mjs";
import { updateTokens } from "../tokens.mjs";
import { holdsLease } from "./lease.mjs";
import { carryOut } from "./requests.mjs";

/** @import { Feed } from "../report/feed.mjs" */

/**
 * @typedef {object} Write
 * @property {string | null} token  Null for the scene itself.
 * @property {Record<string, unknown>} [flags]
 * @property {{key: string, was: unknown, value: unknown}[]} [edits]
 * @property {string[]} [done]
 */

/**
 * Whether two JSON values are equal, in whatever order their keys come.
 * @param {any} a
 * @param {any} b
 * @returns {boolean}
 */
function isSame(a, b) {
  if (!a || !b || typeof a !== "object" || typeof b !== "object") return a === b;
  const keys = Object.keys(a);
  return Array.isArray(a) === Array.isArray(b) && keys.length === Object.keys(b).length
    && keys.every((key) => isSame(a[key], b[key]));
}

/**
 * The flags that a write would change in a document as it is now.
 * @param {Scene | TokenDocument} document
 * @param {Write} write
 */
function differences(document, { flags, edits, done }) {
  /** @type {(key: string, value: unknown) => boolean} */
  const has = (key, value) => isSame(flagOf(document, key) ?? null, value ?? null);
  const deeds = flagOf(document, "deeds");
  return Object.fromEntries([
    ...Object.entries(flags ?? {}).filter(([key, value]) => !has(key, value)),
    ...(edits ?? []).filter(({ key, was, value }) => has(key, was) && !has(key, value))
      .map(({ key, value }) => [key, value ?? null]),
    ...(done ?? []).filter((id) => isRecord(deeds) && id in deeds).map((id) => [`deeds.${id}`, null]),
  ]);
}

function requireLease() {
  if (!holdsLease()) throw new Error("another tab has taken the lead");
}

/**
 * @param {Feed} feed
 * @param {Write[]} writes
 */
async function write({ scene, mark }, writes) {
  for (const sceneWrite of writes.filter(({ token }) => !token)) {
    const data = replaceFlags(differences(scene, sceneWrite));
    requireLease();
    if (Object.keys(data).length) await scene.update(data, /** @type {any} */ ({ [MODULE_ID]: { mark } }));
  }
  const present = () => writes.flatMap((entry) => {
    const token = scene.tokens.get(entry.token ?? "");
    return token ? [{ token, entry }] : [];
  });
  requireLease();
  await updateTokens(
    scene, present().map(({ token, entry }) => [token, replaceFlags(differences(token, entry))]),
    { [MODULE_ID]: { mark } },
  );
  // Foundry drops an update without an error when another module vetoes it.
  const vetoed = present().find(({ token, entry }) => Object.keys(differences(token, entry)).length);
  if (vetoed) throw new Error(`Foundry did not store the update of token ${vetoed.token.id}`);
}

/**
 * @param {Feed} feed
 * @param {Record<string, any>} verdicts
 */
export async function applyBatch(feed, { scene, batch, writes = [], requests = [] }) {
  try {
    await write(feed, writes);
  } catch (error) {
    feed.send({ type: "ack", scene, batch, ok: false, error: messageOf(error) });
    return;
  }
  feed.send({ type: "ack", scene, batch, ok: true });
  // The writes record these as done, so no other tab will be asked: they go ahead even if the lease has just moved.
  await carryOut(feed.scene, requests);
}
