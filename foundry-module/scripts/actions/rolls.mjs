import { adapter } from "../adapters/index.mjs";
import { perceptionHint } from "../adapters/hints.mjs";
import { reportError } from "../errors.mjs";
import { replaceFlags } from "../flags.mjs";
import { updateTokens } from "../tokens.mjs";
import { addDeeds } from "./deeds.mjs";

/**
 * @typedef {object} RollRequest  A roll, as the link protocol defines it.
 * @property {string} token
 * @property {string | null} check
 * @property {number} [total]
 * @property {string} [mode]
 * @property {number} [atMost]
 * @property {boolean} secret
 * @property {object} [sneak]
 * @property {object} [deed]
 *
 * @typedef {{token: TokenDocument, roll: RollRequest, total?: number, die?: number}} MadeRoll
 */

/**
 * @param {TokenDocument} token
 * @param {RollRequest} roll
 * @returns {Promise<MadeRoll | null>}  Null if the roll was cancelled.
 */
async function make(token, roll) {
  const { check, secret } = roll;
  /** @param {number} total */
  const capped = (total) => Math.min(total, roll.atMost ?? Infinity);
  if (!check) return { token, roll, total: typeof roll.total === "number" ? capped(roll.total) : undefined };
  const { mode, ...floors } = check === "perception" ? perceptionHint(token) : {};
  const result = await adapter().roll(token, { check, secret, modes: [roll.mode, mode], ...floors });
  if (!result) return null;
  return { token, roll, die: result.die, total: capped(Math.max(result.total, floors.minimumTotal ?? -Infinity)) };
}

/**
 * @param {TokenDocument} token
 * @param {MadeRoll[]} made  Its own.
 */
function updateFor(token, made) {
  const hide = made.findLast(({ roll }) => roll.sneak);
  const result = hide?.total === undefined ? {} : { result: hide.total };
  const deeds = made.filter(({ roll }) => roll.deed).map(({ roll, total, die }) => (
    { ...roll.deed, ...(total !== undefined && { total }), ...(die !== undefined && { die }) }
  ));
  return {
    ...(hide && replaceFlags({ sneak: { ...hide.roll.sneak, id: foundry.utils.randomID(), ...result } })),
    ...addDeeds(token, deeds),
  };
}

/**
 * Has the game system make the rolls, and stores them all in one update, so that they make one card.
 * @param {Scene} scene
 * @param {RollRequest[]} rolls
 */
export async function makeRolls(scene, rolls) {
  /** @type {MadeRoll[]} */
  const made = [];
  for (const roll of rolls) {
    const token = scene.tokens.get(roll.token);
    const result = token?.isOwner && await make(token, roll).catch(reportError);
    if (result) made.push(result);
  }
  const tokens = [...new Set(made.map(({ token }) => token))];
  await updateTokens(scene, tokens.map((token) => [token, updateFor(token, made.filter((m) => m.token === token))]));
  return made;
}
