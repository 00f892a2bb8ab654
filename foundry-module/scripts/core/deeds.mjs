import { flagOf, flagsOf, isRecord, MODULE_ID, replaceFlags, sneakOf } from "./flags.mjs";
import { leaseHolder } from "./lease.mjs";
import { browserRules } from "./rule-set.mjs";
import { rulings } from "./rulings.mjs";
import { updateTokens } from "./tokens.mjs";

/**
 * Update data that adds deeds to those which the service has yet to judge.
 * @param {TokenDoc} token
 * @param {Record<string, unknown>[]} deeds  One with an `id` is stored under it.
 * @returns {Record<string, unknown>}
 */
export function addDeeds(token, deeds) {
  if (!deeds.length) return {};
  const added = Object.fromEntries(deeds.map(({ id, ...deed }) => (
    [id ?? foundry.utils.randomID(), { ...deed, time: Date.now() }]
  )));
  // A merge, so that the service can delete other entries meanwhile. Only nonsense in the flag is replaced.
  return isRecord(flagOf(token, "deeds") ?? {})
    ? { [`flags.${MODULE_ID}.deeds`]: added }
    : replaceFlags({ deeds: added });
}

/**
 * @param {TokenDoc} token
 * @param {Stealth.Deed} deed
 */
export async function storeDeed(token, deed) {
  if (!token.parent || !token.isOwner) return;
  await updateTokens(token.parent, [[token, addDeeds(token, [{ ...deed, sneak: sneakOf(token)?.id ?? null }])]]);
}

/**
 * Notes something that a token has done, if the rules care what this token does.
 * @param {TokenDoc | undefined} token
 * @param {Stealth.Deed} deed
 */
export async function recordDeed(token, deed) {
  if (!token) return;
  /** @param {string} flag */
  const has = (flag) => (flag === "sneak" ? sneakOf(token) : flagsOf(token)?.[flag]);
  const { deedsCountWith, noisyDeeds } = browserRules();
  // With no service, a noise would be heard long after it was made.
  const isNoise = noisyDeeds.includes(deed.kind) && deed.verbal !== false && rulings().reactions !== "never";
  if (deedsCountWith.some(has) || (isNoise && leaseHolder())) await storeDeed(token, deed);
}
